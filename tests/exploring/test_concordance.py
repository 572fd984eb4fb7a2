import csv
import gzip
import io

import polars as pl
import pytest
import spacy
from helpers import SAMPLE, cupt, fails, parsed, run, write
from spacy.tokens import DocBin
from trees import clause, conllu

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.discovery import search
from spacy_mwe.discovery.concordance import concordance
from spacy_mwe.render.concordance import print_concordance

PASSIVE = (
    "The//DET/2/det beans/bean/NOUN/4/nsubj:pass were/be/AUX/4/aux:pass spilt/spill/VERB/0/root"
)
CORPUS = [
    clause("spill", "milk"),
    clause("spill", "bean", ending="s", adjective="whole", tense="ed"),
    PASSIVE,
    clause("cook", "bean", ending="s"),
]
TEXT = """It rained all week. She gave the
plan up on Friday. He gave her a cup.

Nobody was surprised.
They never give up, but they calm down.
"""


def kwic(lines):
    return lines.select("left", "node", "right").rows()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_parsed_corpus_gives_inflected_and_gapped_uses_with_their_lines(tmp_path, newline):
    path = tmp_path / "corpus.conllu.gz"
    path.write_bytes(gzip.compress(conllu(*CORPUS).replace("\n", newline).encode("utf-8-sig")))
    # No model is loaded, so that this one's absence does not matter.
    lines = concordance("spill the beans", path, model="absent")
    assert kwic(lines) == [("she", "spilled the whole beans", ""), ("", "The beans were spilt", "")]
    assert lines["words"].to_list() == ["spilled the beans", "the beans spilt"]
    assert lines.select("source", "line").rows() == [(str(path), 9), (str(path), 15)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_sentences_that_may_match_are_parsed(tmp_path, monkeypatch, newline):
    seen = []

    def parse_texts(nlp, texts, parse=search.parse_texts):
        seen.extend(texts)
        return parse(nlp, seen)

    monkeypatch.setattr(search, "parse_texts", parse_texts)
    lines = concordance("give up", write(tmp_path / "a.txt", TEXT.replace("\n", newline)))
    assert kwic(lines) == [
        ("She", "gave the plan up", "on Friday."),
        ("They never", "give up", ", but they calm down."),
    ]
    assert lines["line"].to_list() == [1, 5]
    assert not any("rained" in text or "Nobody" in text for text in seen)


@pytest.mark.parametrize(
    ("lang", "expression", "text"),
    [
        ("en", "do not", "I DON’T."),
        ("en", "make up one's mind", "She made her mind up."),
        ("en", "fly off the handle", "He ﬂew off the han\u00addle."),
        ("en", "ice cream", "Two ice-creams."),
        ("en", "rizz up", "He rizzed them up."),
        ("nl", "opbellen", "Ik bel je op."),
        ("nl", "rekening houden met", "Daarmee hield hij rekening."),
        ("nl", "zich zorgen maken", "We maakten ons zorgen."),
        ("de", "zur Verfügung stellen", "Er stellte es zur Verfu\u0308gung."),
        ("es", "darse cuenta", "Está dándose cuenta."),
    ],
)
def test_the_sieve_lets_every_spelling_through(lang, expression, text):
    sieve = search.Search(spacy.blank(lang), expression)._sieve
    assert sieve(pl.Series(["Nothing here.", text])) == [1]


def test_the_sieve_loses_no_line(monkeypatch):
    path = SAMPLE / "train.cupt"
    listed = {
        " ".join(sentence.words[i].lemma for i in mwe.indices)
        for sentence in read_corpus(path)
        for mwe in sentence.mwes
    }
    expressions = sorted(listed)[::12]
    sifted = [concordance(expression, path).rows() for expression in expressions]
    monkeypatch.setattr(search.Sieve, "__call__", lambda _, texts: list(range(len(texts))))
    assert sifted == [concordance(expression, path).rows() for expression in expressions]
    assert sum(map(len, sifted)) >= len(expressions) > 2


def test_docbins_tables_and_corpora_without_trees(tmp_path):
    docs = [parsed(spacy.blank("en").vocab, sentence) for sentence in CORPUS]
    DocBin(docs=docs).to_disk(tmp_path / "a.spacy")
    words = ["They", "spilled", "the", "beans", "."]
    rows = (f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(words, 1))
    write(tmp_path / "b.conllu", "# bare\n" + "".join(rows))
    write(tmp_path / "c.csv", 'id,text\nx,It was cold.\ny,"Well.\nDo not spill the beans."\n')
    lines = concordance("spill the beans", tmp_path)
    assert lines.select("words", "line", "row", "id").rows() == [
        ("spilled the beans", None, None, None),
        ("the beans spilt", None, None, None),
        ("spilled the beans", 2, None, None),
        ("spill the beans", 3, 2, "y"),
    ]


def test_a_single_word_is_found_in_every_form_and_word_class(tmp_path):
    path = write(tmp_path / "a.conllu", conllu(clause("hand", "hand", ending="s", tense="ed")))
    assert concordance("Hand", path)["words"].to_list() == ["handed", "hands"]


def test_contractions_are_matched_and_shown_as_written(tmp_path):
    german = """Er//PRON/2/nsubj steht/stehen/VERB/0/root zur:2 zu//ADP/5/case der//DET/5/det
        Verfügung//NOUN/2/obl zum:2 zu//ADP/8/case dem/der/DET/8/det Beispiel//NOUN/2/obl"""
    path = write(tmp_path / "de.cupt", cupt(german))
    assert kwic(concordance("zur Verfügung stehen", path, lang="de")) == [
        ("Er", "steht zur Verfügung", "zum Beispiel")
    ]
    assert concordance("zum Beispiel", path, lang="de")["line"].to_list() == [9]
    english = (
        "Don't:2 Do/do/AUX/3/aux n't/not/PART/3/advmod give//VERB/0/root up//ADP/3/compound:prt"
    )
    path = write(tmp_path / "en.cupt", cupt(english))
    assert kwic(concordance("give up", path)) == [("Don't", "give up", "")]


def test_alpino_xml(tmp_path):
    xml = """<?xml version="1.0"?>\n<alpino_ds><node cat="smain" rel="top">
    <node rel="su" begin="0" word="Ik" lemma="ik" pt="vnw"/>
    <node rel="hd" begin="1" word="bel" lemma="op_bellen" pt="ww"/>
    <node rel="obj1" begin="2" word="Jan" lemma="Jan" pt="n"/>
    <node rel="svp" begin="3" word="op" lemma="op" pt="vz"/></node></alpino_ds>"""
    lines = concordance("opbellen", write(tmp_path / "1.xml", xml))
    assert lines.select("left", "node", "line").rows() == [("Ik", "bel Jan op", 4)]


def test_the_command_sorts_limits_and_leaves_its_own_output_out(tmp_path):
    nouns = ["cart", "apple", "=sum"]
    write(tmp_path / "a.conllu", conllu(*(clause("lift", noun, "") for noun in nouns)))

    def right(*options):
        table = run("concordance", "lift", tmp_path, *options).stdout
        return [row["right"] for row in csv.DictReader(io.StringIO(table), delimiter="\t")]

    for name in ("lines.tsv", "lines.csv", "lines.jsonl", "lines.parquet", "lines.html"):
        assert run("concordance", "lift", tmp_path, "-o", tmp_path / name).stderr == "3 lines\n"
    assert right() == right("--jobs", 2) == ["cart", "apple", "'=sum"]
    assert "\n\tshe\tlift cart\t" in run("concordance", "she", tmp_path).stdout
    assert right("--sort", "right", "--limit", 2) == ["apple", "cart"]
    assert run("concordance", "drop", tmp_path).stdout == "left\tnode\tright\twords\tsource\tline\n"


def test_a_terminal_gets_aligned_lines_that_fit(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    long = clause("spill", "bean", ending="s", adjective="\x1b[red]" + "x" * 60)
    path = write(tmp_path / "a.conllu", conllu(long.replace("she", "猫" * 30), *CORPUS))
    print_concordance(concordance("spill the beans", path, lang="en"))
    assert capsys.readouterr().out.splitlines() == [
        " a.conllu:3  …猫猫猫猫猫猫 spill the [red]xxxxxxx…",
        "a.conllu:16            she spilled the whole beans",
        "a.conllu:22                The beans were spilt",
    ]


def test_refusals(tmp_path):
    path = write(tmp_path / "a.conllu", conllu(*CORPUS))
    run("count", path, "-o", tmp_path / "counts.parquet")
    assert "name the corpus" in fails("concordance", "spill", tmp_path / "counts.parquet")
    assert "is empty" in fails("concordance", " ", path)
    assert "no word" in fails("concordance", "?", path)
    assert "source, left, node, right" in fails("concordance", "spill", path, "--sort", "up")
    assert "no language 'qq'" in fails("concordance", "spill", path, "--lang", "qq")
    assert "no such file" in fails("concordance", "spill", "the", "beans", path)
