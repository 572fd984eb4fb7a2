"""A reviewer's marks in the discovery report, opened as a local file."""

import json
import shutil

import pytest
from helpers import ROOT, run, write
from trees import clause, conllu

from .browsing import export, exported, keys, mark

STORED = ROOT / "tests" / "stored"
COUNTS = ROOT / "tests" / "association" / "samples" / "counts-v1.parquet"
NO_STORAGE = """Object.defineProperty(window, "localStorage",
    {get() { throw new DOMException("denied", "SecurityError") }})"""
FULL_STORAGE = (
    """Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }"""
)


def discover(folder, corpus, *options):
    folder.mkdir(exist_ok=True)
    assert run("discover", corpus, *options, "-o", folder / "report.html").exit_code == 0
    return folder / "report.html"


def other_corpus(folder, name):
    counts = folder / name
    source = write(folder / "other.conllu", conllu(clause("aax", "aax"), clause("see", "bird")))
    run("count", source, "-o", counts)
    return counts


def wait_for_totals(page, text):
    page.locator("#marked", has_text=text).wait_for()


def test_two_tabs_merge_their_marks(open_page, report, tmp_path):
    one, two = open_page(report), open_page(report)
    accepted = [mark(one, 0), mark(two, 1)]
    wait_for_totals(one, "2 accepted")
    assert one.locator("tr.accept").count() == 2
    assert exported(one, "known", tmp_path) == exported(two, "known", tmp_path) == accepted
    mark(two, 0)
    mark(one, 2, "reject")
    wait_for_totals(open_page(report), "1 accepted, 1 rejected")


def test_marks_follow_the_content_and_all_are_exported(open_page, corpus, report, tmp_path):
    page = open_page(report)
    accepted, rejected = [mark(page, 0), mark(page, 50)], [mark(page, 60, "reject")]
    run("count", corpus, "--prepositions", "-o", tmp_path / "renamed.parquet")
    options = ("--top", 5, "--min-count", 2, "--measure", "pmi")
    page = open_page(discover(tmp_path, tmp_path / "renamed.parquet", *options))
    assert len(keys(page)) == 5 and "not in this report" in page.inner_text("#marked")
    for name, expected in {
        "expressions": accepted,
        "known": accepted,
        "rejected": rejected,
    }.items():
        assert sorted(exported(page, name, tmp_path)) == sorted(expected)


def test_corpora_of_one_name_keep_their_own_marks_until_copied(open_page, corpus, tmp_path):
    run("count", corpus, "-o", tmp_path / "counts.parquet")
    one = open_page(discover(tmp_path / "one", tmp_path / "counts.parquet"))
    two = open_page(discover(tmp_path / "two", other_corpus(tmp_path / "one", "counts.parquet")))
    for page, kind in ((one, "accept"), (two, "reject")):
        page.fill("#search", "aax")
        mark(page, keys(page).index("aax\tobj\taax"), kind)
    one.fill("#search", "bbx")
    mark(one, 0)
    for page, totals in ((one, "2 accepted, 0 rejected"), (two, "0 accepted, 1 rejected")):
        page.reload()
        assert page.inner_text("#marked") == totals
    two.click("#others summary")
    two.click("#others button")
    assert "1 of 2 marks added. 1 marked otherwise here stayed" in two.inner_text("#messages")
    assert two.inner_text("#marked").startswith("1 accepted, 1 rejected")


@pytest.mark.parametrize("version", [1, 2])
def test_stored_marks_open(open_page, tmp_path, version):
    """The samples are the storage that each version's page left. Never regenerate them."""
    items = json.loads((STORED / f"marks-v{version}.json").read_text(encoding="utf-8"))
    report = discover(tmp_path, shutil.copy(COUNTS, tmp_path / "counts.parquet"))
    page = open_page(report)
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.reload()
    assert page.inner_text("#marked") == "1 accepted, 1 rejected"
    page.click("tr.reject [data-mark=reject]")

    # They stay with this corpus under any name, and pass to no other corpus of the same name.
    renamed = open_page(discover(tmp_path / "renamed", COUNTS))
    assert renamed.inner_text("#marked") == "1 accepted, 0 rejected"
    other = open_page(discover(tmp_path / "other", other_corpus(tmp_path, "counts.parquet")))
    assert other.inner_text("#marked") == "0 accepted, 0 rejected"
    assert "counts-v1.parquet: 1 marks" in other.text_content("#others")


@pytest.mark.parametrize("script", [NO_STORAGE, FULL_STORAGE], ids=["refused", "full"])
def test_without_storage_the_page_says_so_and_guards_the_marks(open_page, report, tmp_path, script):
    page = open_page(report, script=script)
    assert page.is_visible("#unsaved") and not page.is_visible("#kept")
    accepted = mark(page, 0)
    may_leave = "dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert not page.evaluate(may_leave)
    assert exported(page, "known", tmp_path) == [accepted]
    assert page.evaluate(may_leave)


def test_exports_are_read_back(open_page, tmp_path):
    nouns = ["=sum", '"quoted"', "a,b;c", "'tis", "café"]
    corpus = write(tmp_path / "c.conllu", conllu(*(clause("see", noun) for noun in nouns)))
    page = open_page(discover(tmp_path, corpus))
    for row in range(5):
        mark(page, row, "accept" if row else "reject")
    files = [export(page, name, tmp_path) for name in ("known", "rejected")]
    page.evaluate("localStorage.clear()")
    page.reload()
    page.set_input_files("#files", files)
    wait_for_totals(page, "4 accepted, 1 rejected")
    page.reload()
    assert (page.locator("tr.accept").count(), page.locator("tr.reject").count()) == (4, 1)


def test_lists_that_were_edited_or_renamed(open_page, report, tmp_path):
    page = open_page(report)
    text = (
        '\ufeffMy list;;;\r\n\r\n;Noun;Verb;Relation\r\n;"abx";aax;obj\r\n;;;\r\nhm; Acx ;aax;OBJ'
    )
    page.set_input_files("#files", write(tmp_path / "not rejected.csv", text))
    page.click("#messages >> text=accepted")
    assert sorted(exported(page, "known", tmp_path)) == ["aax\tobj\tabx", "aax\tobj\tacx"]
    for content, cause in {
        b"give up\n": "no header with verb, relation, noun",
        b"verb,relation,noun\na,obj,b\nc\n": "line 3 lacks",
        b"verb,relation,noun\na,obj,caf\xe9\n": "save it as UTF-8",
    }.items():
        page.set_input_files("#files", {"name": "known.csv", "mimeType": "", "buffer": content})
        page.locator("#messages", has_text=cause).wait_for()
    assert page.inner_text("#marked") == "2 accepted, 0 rejected"
