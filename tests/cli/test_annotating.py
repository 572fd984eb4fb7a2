"""The annotation loop, through the command line."""

import json
import re

import pytest
from helpers import SAMPLE, fails, run, write

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.pipelines import load_finder
from spacy_mwe.tagging.doubt import doubt_of, with_near_misses

TEXT = (
    'She gave the plan up. "They made a decision," he said.\n\nThe sky is blue. We frob it over.\n'
)


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write(tmp_path / "book.txt", TEXT)


def ok(*args):
    result = run(*args)
    assert result.exit_code == 0, result.output
    return result


def mwes(path):
    found = read_corpus(path)
    return [s.mwes and [" ".join(s.forms[i] for i in m.indices) for m in s.mwes] for s in found]


def correct_sheet(text):
    text = re.sub(r"(?m)^,(,,,,\"?\[book-(0|22)\])", r"x,\1", text)
    return text.replace(",frob,,", ",frob,9:VPC,").replace(",over,,", ",over,9,")


def correct_webanno(text):
    done, _, rest = text.partition("#Text=The sky")
    skipped, _, last = rest.partition("#Text=We frob")
    last = last.replace("frob\t_", "frob\tVPC").replace("over\t_\t_\t_", "over\tVPC\t*\t4-2")
    done, last = done.replace("TODO", "_"), last.replace("TODO", "_")
    return f"{done}#Text=The sky{skipped}#Text=We frob{last}"


def correct_doccano(text):
    rows = list(map(json.loads, text.splitlines()))
    for row in (rows[0], rows[1], rows[3]):
        row["entities"] = [span for span in row["entities"] if span["label"] != "TODO"]
    for start, end in ((3, 7), (11, 15)):
        span = {"id": 90 + start, "label": "VPC", "start_offset": start, "end_offset": end}
        rows[3]["entities"].append(span)
    rows[3]["relations"].append({"id": 1, "from_id": 93, "to_id": 101, "type": "MWE"})
    return "".join(json.dumps({"id": 5, **row, "Comments": []}) + "\n" for row in rows)


def correct_prodigy(text):
    rows = [{**json.loads(line), "answer": "accept"} for line in text.splitlines()]
    rows[2]["answer"] = "ignore"
    spans = [{"start": 3, "end": 7, "label": "VPC"}, {"start": 11, "end": 15, "label": "VPC"}]
    link = {"head_span": spans[0], "child_span": spans[1], "label": "MWE"}
    rows[3].update(spans=spans, relations=[link])
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("format", "name", "correct"),
    [
        ("sheet", "todo.csv", correct_sheet),
        ("webanno", "todo.tsv", correct_webanno),
        ("doccano", "todo.jsonl", correct_doccano),
        ("prodigy", "todo.jsonl", correct_prodigy),
    ],
)
def test_a_file_goes_out_is_corrected_and_comes_back(book, format, name, correct):
    path = book.with_name(name)
    ok("tag", book, "--format", format, "-o", path)
    assert [s.id for s in read_corpus(path)] == ["book-0", "book-22", "book-56", "book-73"]
    assert "no sentence is marked as checked" in fails("train", path, "--lang", "en", "-o", "m")

    write(path, correct(path.read_text("utf-8")))
    ok("convert", path, "-o", "done.cupt")
    assert mwes("done.cupt") == [["gave up"], ["made decision"], None, ["frob over"]]

    ok("tag", path, "-o", "again.cupt")
    result = ok("evaluate", path, "again.cupt", "--json")
    assert "Leaving out 1 of 4 sentences" in result.stderr
    scores = json.loads(result.stdout)["mwe"]
    assert (scores["correct"], scores["predicted"], scores["gold"]) == (2, 2, 3)

    assert json.loads(ok("evaluate", "done.cupt", "again.cupt", "--json").stdout)["mwe"] == scores

    ok("tag", book, "--skip", path, "-o", "next.csv")
    assert [s.id for s in read_corpus("next.csv")] == ["book-56"]


@pytest.mark.parametrize("name", ["a.jsonl", "a.spacy", "a.bio", "a.dimsum"])
def test_tags_own_output_is_a_corpus(book, name):
    ok("tag", book, "-o", name)
    assert mwes(name) == [["gave up"], ["made decision"], [], []]
    ok("tag", book, "--format", "sheet", "-o", "guesses.csv")
    assert json.loads(ok("evaluate", name, "guesses.csv", "--json").stdout)["mwe"]["f"] == 1


def test_a_blank_file_needs_no_pipeline(book):
    write(book, "Karar verdik. Sonra gittik.")
    ok("tag", book, "--blank", "--lang", "tr", "-o", "todo.csv")
    found = list(read_corpus("todo.csv"))
    assert [(s.forms[0], s.mwes, s.guesses) for s in found] == [
        ("Karar", None, []),
        ("Sonra", None, []),
    ]
    ok("tag", book, "--blank", "--lang", "tr", "--limit", 1, "-o", "todo.cupt")
    assert mwes("todo.cupt") == [None]
    assert "cannot say that a sentence is not" in fails("convert", "todo.csv", "-o", "a.parsemetsv")
    ok("convert", "todo.csv", "--all-checked", "-o", "all.cupt")
    assert mwes("all.cupt") == [[], []]
    assert "cannot have format 'html'" in fails("tag", book, "--blank", "--format", "html")


def test_a_blank_file_does_not_end_a_sentence_at_an_ordinal(book):
    sentences = [
        "Stigla je 3. svibnja 2021.",
        "Ostala je do 2022.\ngodine (ili 2023.), kažu.",
        "Onda je otišla.",
        "nitko ne zna kamo.",
    ]
    write(book, " ".join(sentences))
    ok("tag", book, "--blank", "--lang", "hr", "-o", "todo.csv")
    assert [s.forms[0] for s in read_corpus("todo.csv")] == ["Stigla", "Ostala", "Onda", "nitko"]


def test_training_on_a_sheet_alone_names_every_source_of_syntax(book):
    write(book, "Karar verdik. Sonra gittik.")
    ok("tag", book, "--blank", "--lang", "tr", "-o", "todo.csv")
    ok("convert", "todo.csv", "--all-checked", "-o", "done.csv")
    message = fails("train", "done.csv", "--lang", "tr", "-o", "model")
    assert all(option in message for option in ("--base", "--treebank", "--syntax-model"))


def test_the_least_sure_sentences_come_first_with_the_same_guesses(book, english):
    corpus = SAMPLE / "train.cupt"
    ok("tag", corpus, "--format", "sheet", "-o", "plain.csv")
    ok("tag", corpus, "--unsure-first", "-o", "sorted.csv")
    ok("tag", corpus, "--unsure-first", "--limit", 5, "-o", "few.csv")
    plain, ordered, few = (list(read_corpus(f"{name}.csv")) for name in ("plain", "sorted", "few"))
    assert {s.id: s.guesses for s in plain} == {s.id: s.guesses for s in ordered}
    assert [s.id for s in few] == [s.id for s in ordered[:5]] != [s.id for s in plain[:5]]

    nlp = load_finder("spacy_mwe")
    with with_near_misses(nlp) as threshold:
        docs = [nlp(" ".join(sentence.forms)) for sentence in (ordered[0], ordered[-1])]
    first, last = (doubt_of(doc[:], doc, threshold) for doc in docs)
    assert first > 0.5 > last and nlp.get_pipe("mwe_selector").threshold is None


def test_training_takes_the_checked_sentences_of_any_format(book):
    ok("convert", SAMPLE / "train.cupt", "--format", "doccano", "-o", "train.jsonl")
    ok("tag", book, "--format", "sheet", "-o", "todo.csv")
    write(book.with_name("todo.csv"), correct_sheet(book.with_name("todo.csv").read_text("utf-8")))
    ok("convert", SAMPLE / "dev.cupt", "--format", "docbin", "-o", "dev.spacy")
    parts = [SAMPLE / "train.cupt", SAMPLE / "dev.cupt"]
    gold = [sentence for path in parts for sentence in read_corpus(path)]
    files = "dev.spacy", "train.jsonl", "todo.csv"
    result = ok("convert", *files, "--lang", "en", "--syntax-model", "spacy_mwe", "-o", "all.spacy")
    assert f"{len(gold) + 3} sentences, {sum(len(s.mwes) for s in gold) + 3} MWEs" in result.stdout
    assert "has merged labels" in fails("train", "all.spacy", "--lang", "en", "-o", "model")
