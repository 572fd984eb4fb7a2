"""Text in tables, pages and subtitles, and files that hold none."""

import csv
import io
import json
import zipfile

import polars as pl
import pytest
from helpers import ROOT, SAMPLE, fails, run, write
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mwe import InputError
from spacy_mwe.association.counting import count_files
from spacy_mwe.corpus.inputs import Input
from spacy_mwe.corpus.read import read_corpus

TEXTS = ["Calm down, dear", "She made a decision."]


def read(path, column=None):
    return [(item.text, item.row, item.id) for item in Input(path, column).items()]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'id,review,stars\n7,"{}",5\n8,{},1\n'),
        ("a.csv", '7,"{}",5\n8,{},1\n'),
        ("a.CSV", "\ufeffReviews;;\r\n;;\r\nID;What did you think?;Author\r\n7;{};Ann Lee\r\n\r\n8;{};Bo Ek\r\n"),
        ("a.csv", 'Shop,Customer,\nid,review,stars\n7,"{}",5\n8,{},1\n'),
        ("a.csv", "7;{};5\n8;{};1\n"),
        ("a.csv", ',body,date\n7,"{}",2020-01-01 10:00\n8,{},2020-01-02 10:00\n'),
        ("a.tsv", "7\t{}\t5\tgood\n8\t{}\t1\tbad\n"),
        ("a.tsv", 'user_id\treview_id\ttext\n1\t7\t"{}"\n1\t8\t{}\n'),
        ("a.jsonl", '{{"id": "7", "text": "{}"}}\n\n{{"id": "8", "text": "{}"}}\n'),
        ("a.txt", '{{"id": "7", "post": {{"body": "{}"}}}}\n{{"id": "8", "post": {{"body": ["{}"]}}}}\n'),
        ("a.json", '[\n{{"id": "7", "text": "{}"}},\n{{"id": "8", "text": "{}"}}\n]'),
    ],
)  # fmt: skip
def test_the_text_column_is_found(tmp_path, name, text):
    path = write(tmp_path / name, text.format(*TEXTS))
    assert read(path) == [(TEXTS[0], 1, "7"), (TEXTS[1], 2, "8")]


@pytest.mark.parametrize("header", ["", "text\n", "Tweet\n"])
def test_one_column_keeps_its_commas(tmp_path, header):
    path = write(tmp_path / "a.csv", header + "\n".join(TEXTS))
    assert read(path) == [(TEXTS[0], 1, None), (TEXTS[1], 2, None)]


def test_a_four_column_table_is_no_parsemetsv(tmp_path):
    assert read(write(tmp_path / "a.tsv", "1\tCalm down\t5\tgood\n")) == [("Calm down", 1, "1")]
    assert Input(write(tmp_path / "a.txt", "1\tCalm down\t5\tgood\n")).kind == "prose"
    assert Input(write(tmp_path / "b.tsv", "1\tCalm\t_\t1:VPC\n2\tdown\t_\t1\n")).kind == "corpus"


def test_column_chooses_among_several(tmp_path):
    path = write(tmp_path / "a.csv", "Title,Body,n\nA good day,,1\nA bad day,Calm down,2\n")
    assert "a.csv: several columns hold text; choose one with --column: Title, Body" in fails("tag", path)  # fmt: skip
    assert read(path, "body") == read(path, "2") == [("Calm down", 2, None)]
    assert "has no column 'txt'" in fails("tag", path, "--column", "txt")
    with pytest.raises(InputError, match="a.csv:3: 3 cells, but the header names 2"):
        read(write(path, "id,text\n1,Give up\n2,Calm down, dear\n"))


CELLS = st.text('ab ,;"\né#', min_size=1).map(lambda text: f"x{text}y")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(CELLS, min_size=1, max_size=4), st.sampled_from(",;\t|"), st.booleans())
def test_any_text_that_a_spreadsheet_saves_reads_back(tmp_path_factory, texts, separator, quote):
    path = tmp_path_factory.getbasetemp() / "texts.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL * quote)
        writer.writerows([("id", "text"), *enumerate(texts)])
    assert read(path, "text") == [(text, i + 1, str(i)) for i, text in enumerate(texts)]


def test_rows_and_ids_reach_every_output(tmp_path):
    path = tmp_path / "a.parquet"
    texts = [None, "She made a decision.", "Half an emoji"]
    pl.DataFrame({"id": [7, 8, 9], "text": texts}).write_parquet(path)
    (row,) = csv.DictReader(io.StringIO(run("tag", path, "--format", "csv").stdout))
    assert (row["row"], row["id"], row["line"]) == ("2", "8", "")
    assert count_files(path).tokens == 8
    lines = '{"id": 7}\n{"id": 8, "a": "She made a decision. \\ud83d", "b": "Other text here"}\n'
    run("tag", "--column", "a", "-o", tmp_path / "out.jsonl", stdin=lines)
    record = json.loads((tmp_path / "out.jsonl").read_text(encoding="utf-8"))
    assert (record["row"], record["id"], record["line"], len(record["mwes"])) == (2, 8, 2, 1)
    assert "# row = 2\n# id = 8\n# text = She" in run("tag", path, "--format", "cupt").stdout


def test_a_page_gives_only_what_a_browser_shows(tmp_path):
    page = """<!DOCTYPE html><title>Tips</title><style>p {}</style>
        <script>if (a <b) give_up("</p>")</script><!-- give in -->
        <p>C<b>alm</b>&nbsp;down,<br>de&#97;r<p>
        She made
        a decision.<table><tr><td>give<td>up</table>"""
    for name in ("a.html", "a"):
        passages = Input(write(tmp_path / name, page)).items()
        assert [(passage.text, passage.line) for passage in passages] == [
            ("Tips", 1), (TEXTS[0], 3), (TEXTS[1], 4), ("give", 5), ("up", 5)
        ]  # fmt: skip
    assert count_files(tmp_path / "a.html", relations="obj").pairs["noun"].to_list() == ["decision"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.srt", "1\r\n00:00:01,000 --> 00:00:02,000\r\n<i>Calm</i>\r\n\r\n2\r\n00:00:02,000 --> 00:00:03,000\r\ndown, dear\r\n\r\n3\r\n00:00:09,000 --> 00:00:10,000\r\nShe made\r\na decision.\r\n"),
        ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000 align:start\n<v Ann>Calm\n\nNOTE give up\n\n00:02.000 --> 00:03.000\ndown, dear\n\nlast\n00:09.000 --> 00:10.000\nShe made\na decision.\n"),
    ],
)  # fmt: skip
def test_a_sentence_runs_on_across_subtitles(tmp_path, name, text):
    found = read(write(tmp_path / name, text))
    assert found == [(TEXTS[0], 1, "0:00:01.000"), (TEXTS[1], 3, "0:00:09.000")]


def zipped(*members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in members:
            archive.writestr(name, text)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pdf", b"%PDF-1.4\n", "is a PDF document"),
        ("a.txt", b"%PDF-1.4\n1 0 obj\n", "is a PDF document"),
        ("a.txt", b"{\\rtf1 Calm down}", "is an RTF document"),
        ("a.docx", zipped(("word/document.xml", "")), "is a Word document"),
        ("a.csv", zipped(("[Content_Types].xml", ""), ("xl/workbook.xml", "")), "is a workbook"),
        ("book", zipped(("mimetype", "application/epub+zip")), "is an EPUB e-book"),
        ("a.png", (ROOT / "docs" / "view.png").read_bytes()[:500], "is an image (PNG)"),
        ("a.bin", bytes(range(256)), "is a binary file"),
        ("a.txt", "BMW café".encode("latin-1"), "save the file as UTF-8"),
        ("a.txt", "Calm down".encode("utf-16"), "save the file as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named_for_what_they_are(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    assert message in fails("tag", tmp_path / name, "-o", tmp_path / "out.tsv")
    assert message in fails("count", tmp_path / name, "-o", tmp_path / "out.parquet")


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_cupt_saved_by_a_spreadsheet(tmp_path, quoting):
    marks = "".join(
        f"{i}\t{form}\t{form}\tX\t_\t_\t0\troot\t_\t_\t*\n"
        for i, form in enumerate(['"', '"so"', '""', ","], 1)
    )
    text = (SAMPLE / "test.cupt").read_text(encoding="utf-8") + f'# text = " "so",\n{marks}\n'
    plain, saved = write(tmp_path / "plain.cupt", text), tmp_path / "saved.cupt"
    with saved.open("w", encoding="utf-8", newline="") as file:
        rows = ((line.split("\t") + [""] * 10)[:11] for line in text.splitlines())
        csv.writer(file, delimiter="\t", quoting=quoting).writerows(rows)
    before, after = ([(s.words, s.mwes) for s in read_corpus(path)] for path in (plain, saved))
    assert after == before and [word.form for word in after[-1][0]] == ['"', '"so"', '""', ","]
    assert count_files(saved).variants.equals(count_files(plain).variants)
