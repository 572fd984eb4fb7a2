"""The three HTML pages, in headless Chromium."""

import shutil

import pytest
import spacy
from helpers import SAMPLE, cupt, run, write
from trees import clause, conllu, idiom_corpus

import spacy_mwe
from spacy_mwe import MWE

HOSTILE = "<img/src=x/onerror=alert(1)>"
FLAGS = (
    "disable-gpu disable-quic disable-background-networking disable-component-update disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("Chromium is not on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=[f"--{f}" for f in FLAGS.split()]
        )


@pytest.fixture
def open_page(browser):
    context, problems = browser.new_context(), []

    def open_page(path):
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("request", lambda request: request.url == path.as_uri() or problems.append(request))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert problems == []


def tip(mark):
    return mark.evaluate("node => getComputedStyle(node, '::after').content")


def test_text_view(open_page, tmp_path):
    text = f"She made a quick decision and gave the plan up. {HOSTILE}"
    run("tag", "--text", text, "-o", tmp_path / "page.html")
    page = open_page(tmp_path / "page.html")
    assert page.inner_text(".mwe-line") == text
    assert page.locator("mark").all_inner_texts() == ["made", "decision", "gave", "up"]
    assert page.locator(".mwe-stroke:not(.mwe-member)").all_inner_texts() == [
        " a quick ",
        " the plan ",
    ]
    assert "the noun carries the meaning" in page.inner_text(".mwe-legend")
    first, last = page.locator("mark").first, page.locator("mark").last
    assert tip(first) == "none"
    page.keyboard.press("Tab")
    assert "make decision · LVC.full · score 0." in tip(first)
    last.hover()
    assert "give up" in tip(last)
    assert (
        run("tag", "--text", text, "--format", "html").stdout
        == (tmp_path / "page.html").read_text()
    )


def test_overlaps_and_right_to_left(open_page, tmp_path):
    doc = spacy.blank("he")("היא קיבלה החלטה ואחריות")
    doc._.mwes = [MWE.from_indices(doc, [1, 2], "LVC.full"), MWE.from_indices(doc, [1, 3], HOSTILE)]
    page = open_page(write(tmp_path / "page.html", spacy_mwe.render(doc, page=True)))
    one, two = (stroke.bounding_box() for stroke in page.locator("[data-label]").all())
    assert two["height"] - one["height"] > 10
    lefts = [mark.bounding_box()["x"] for mark in page.locator("mark").all()]
    assert lefts == sorted(lefts, reverse=True)
    assert page.locator("img").count() == 0


def test_a_span_shows_in_jupyter(english):
    doc = english("Hello there. We gave it up.")
    markup = spacy_mwe.render(list(doc.sents)[1])._repr_html_()
    assert ">gave</mark>" in markup and "Hello" not in markup and "<html" not in markup


def test_error_report(open_page, tmp_path):
    def corpus(name, *codes):
        words = [["give", "up", "<b>"], ["take", "a", "walk"], ["rely", "on", "it"]]
        rows = (
            zip(forms, row.split(), strict=True) for forms, row in zip(words, codes, strict=True)
        )
        return write(
            tmp_path / name, cupt(*(" ".join(f"{w}//X/0/root/{c}" for w, c in r) for r in rows))
        )

    gold = corpus("gold.cupt", "1:VPC.full 1 *", "1:LVC.full * 1", "* * *")
    predicted = corpus("pred.cupt", "* * *", "1:LVC.full 1 1", "1:IAV 1 *")
    run(
        "evaluate", gold, predicted, "--train", SAMPLE / "train.cupt", "--html", tmp_path / "e.html"
    )
    page = open_page(tmp_path / "e.html")

    def shown():
        return page.locator(".mistake:visible header b").all_inner_texts()

    assert shown() == ["missed", "partly right", "spurious"]
    assert page.locator(".mwe-line").first.inner_text() == "give up <b>"
    page.select_option("[name=category]", "LVC.full")
    assert shown() == ["partly right"]
    page.select_option("[name=seen]", "unseen")
    assert (shown(), page.inner_text("#shown")) == ([], "0 of 3 errors")


def test_discovery_report(open_page, tmp_path):
    sentences, idioms = idiom_corpus()
    corpus = write(tmp_path / "c.conllu", conllu(*sentences, clause("=sum", "<!--<script>")))
    gold = write(tmp_path / "gold.txt", "".join(f"{noun} {verb}\n" for verb, noun in idioms))
    run("discover", corpus, "--gold", gold, "-o", tmp_path / "report.html")
    page = open_page(tmp_path / "report.html")
    assert page.locator("#curves polyline").count() > 5
    best = (page.locator("td.verb").first.inner_text(), page.locator("td.noun").first.inner_text())
    assert best in idioms

    page.locator(".open").first.click()
    assert best[1] in page.inner_text(".details li") and "fixed determiner" in page.inner_text(
        ".details"
    )
    page.locator("[data-mark=accept]").first.click()
    page.click("th >> text=verb")
    verbs = page.locator("td.verb").all_inner_texts()
    assert verbs == sorted(verbs)
    page.fill("#search", "SCRIPT")
    assert page.locator("td.noun").all_inner_texts() == ["<!--<script>"]
    page.click("[data-mark=reject]")

    page.reload()
    for name in ("expressions", "known", "rejected"):
        with page.expect_download() as download:
            page.click(f"[data-export={name}]")
        download.value.save_as(tmp_path / f"{name}.tsv")
    ruler = spacy.blank("en").add_pipe("mwe_ruler")
    ruler.load_patterns(tmp_path / "expressions.tsv")
    assert [(entry["verb"], entry["noun"]) for entry in ruler.patterns] == [best]
    assert "\n'=sum\t" in (tmp_path / "rejected.tsv").read_text()
    lists = ("--gold", tmp_path / "known.tsv", "--rejected", tmp_path / "rejected.tsv")
    assert "1 known, 1 rejected" in run("discover", corpus, *lists).stdout


def test_ten_thousand_rows_are_drawn_a_page_at_a_time(open_page, tmp_path):
    names = [a + b + "x" for a in "abcdefghij" for b in "abcdefghij"]
    corpus = write(tmp_path / "c.conllu", conllu(*(clause(v, n) for v in names for n in names)))
    run("discover", corpus, "--top", 0, "-o", tmp_path / "report.html")
    page = open_page(tmp_path / "report.html")
    page.click("#next")
    assert (page.inner_text("#range"), page.locator("tbody tr").count()) == (
        "101–200 of 10000",
        100,
    )
