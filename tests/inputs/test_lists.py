import datetime

import polars as pl
import pytest
from helpers import write
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mwe import InputError
from spacy_mwe.lexicon.lists import check_entry, read_entries


def entries(path):
    return [check_entry(entry) for _, entry in read_entries(path, "en")]


@pytest.mark.parametrize(
    "typed",
    ["1. stub out", "12) stub out", "(3) stub out", "1.stub out", "- stub out", "•stub out",
     "* **stub out**", "stub_out", "stub out (informal)", "(chiefly US, slang) stub out",
     "stub out [fig.]", '"stub out",', "a) stub\u00a0out", "[[stub]] [[out]]", "<b>stub out</b>&nbsp;"],
)  # fmt: skip
def test_what_stands_around_an_expression_is_taken_off(typed):
    assert check_entry(typed) == {"pattern": "stub out"}


@pytest.mark.parametrize(
    "typed",
    ["give sb/sth up", "rely on (sth)", "keep (close) tabs on", "11. September", ".22 caliber",
     "'s avonds", "24/7 service", "let (us) see", "iron(II) sulfate", "3.5 inch disk", "a lot"],
)  # fmt: skip
def test_what_a_dictionary_writes_inside_one_stays(typed):
    assert check_entry(typed) == {"pattern": typed}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '["stub out", "give up"]'),
        ("a.json", '[\n {"Idiom": "stub out"},\n\n {"Idiom": "give up"}\n]\n'),
        ("a.json", '{"idioms": ["stub out", "give up"]}'),
        ("a.json", '{"pattern": "stub out"}\n{"pattern": "give up"}\n'),
        ("a.jsonl", '["stub out", "give up"]\n'),
        ("a.txt", '["stub out",\n"give up"]\n'),
        ("a.csv", "No,Idiom\n1,stub out\n2,give up\n"),
        ("a.csv", "#,Idiom\n1,stub out\n2,give up\n"),
        ("a.csv", ",Idiom\n0,stub out\n1,give up\n"),
        ("a.csv", "Level,Phrasal verb\nB2,stub out\nA2,give up\n"),
        ("a.csv", "Nr;Uitdrukking\r\n1;stub out\r\n;\r\n2;give up\r\n"),
        ("a.csv", "Wendung,Bedeutung\nstub out,ausdrücken\ngive up,aufgeben\n"),
        ("a.csv", "1,stub out\n2,give up\n"),
        ("a.csv", "stub out,idiom\ngive up,phrasal verb\n"),
        ("a.tsv", "stub out\tverb\ngive up\tverb\n"),
        ("a.txt", "stub out, VPC\ngive up, VPC\n"),
        ("a.txt", "Idioms\n1. stub out\n2. give up\n"),
        ("a.txt", "1. stub out - put out\n2. give up - stop, quit\n"),
        ("a.csv", "```csv\nNo,Idiom\n1,stub out\n2,give up\n```\n"),
        ("a.md", "# Verbs\n\n- **stub out**: put out\n- **give up**: stop\n"),
    ],
)
def test_lists_as_people_save_them(tmp_path, name, text):
    assert [e["pattern"] for e in entries(write(tmp_path / name, text))] == ["stub out", "give up"]


@pytest.mark.parametrize(
    "lines", [["easy come, easy go", "first come, first served"], ["well, well", "there, there"]]
)
def test_commas_in_every_line_are_still_punctuation(tmp_path, lines):
    path = write(tmp_path / "a.txt", "\n".join(lines))
    assert entries(path) == [{"pattern": line} for line in lines]


def test_other_columns_become_data(tmp_path):
    text = 'No,Entry,Part of speech,Meaning,Note\n7,give up,v.,"stop,\n# quit",\n'
    data = {"No": "7", "Meaning": "stop,\n# quit"}
    assert entries(write(tmp_path / "a.csv", text)) == [
        {"pattern": "give up", "pos": "v.", "data": data}
    ]
    text = '{"lemma": "x", "pattern": "give up", "Level": 2, "tags": ["a"], "data": 0, "n": null}'
    (entry,) = entries(write(tmp_path / "a.jsonl", text))
    assert entry["data"] == {"lemma": "x", "Level": 2, "tags": ["a"], "data": 0}
    table = pl.DataFrame({"idiom": ["give up"], "added": [datetime.date(2020, 1, 2)]})
    table.write_parquet(tmp_path / "a.parquet")
    assert entries(tmp_path / "a.parquet")[0]["data"] == {"added": "2020-01-02"}


def test_stray_quotes_in_tsv_are_text_and_a_spreadsheets_are_not(tmp_path):
    text = (
        'entry\tgloss\na b\t"open\nc d\t"so" to say\n« »\tmarks\ne f\tshut"\n'
        'g h\t"two\n""lines"""\ni j\t"open\n'
    )
    found = list(read_entries(write(tmp_path / "a.tsv", text), "en"))
    assert [(line, entry["gloss"]) for line, entry in found] == [
        (2, '"open'), (3, '"so" to say'), (5, 'shut"'), (6, 'two\n"lines"'), (8, '"open')
    ]  # fmt: skip


def test_a_number_is_no_expression():
    with pytest.raises(InputError, match="is a number"):
        check_entry("12")


PIECES = st.sampled_from(["1.", "-", "*", "_", " ", "go", "Up", "(", ")", "(fig.)", '"', ",", "[["])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(PIECES), st.lists(PIECES), st.sampled_from(["data", "Pattern", "POS", "note"]))
def test_checking_twice_changes_nothing(before, after, column):
    entry = check_entry({"pattern": "".join([*before, "word", *after]), column: " x "})
    assert check_entry(entry) == entry
