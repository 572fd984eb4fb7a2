"""The functions at the top of the package."""

import subprocess
import sys

import pandas
import polars as pl
import pytest
from helpers import run, write
from trees import conllu, idiom_corpus

import spacy_mwe
from spacy_mwe import InputError

TEXTS = ["She gave the <b>plan</b> up.", "We made a decision.", "They make decisions for $5 or $6."]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write(tmp_path_factory.mktemp("api") / "corpus.conllu", conllu(*idiom_corpus()[0]))


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, spacy_mwe; print({'polars', 'scipy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_files_counts_and_the_command_give_one_table(corpus, tmp_path):
    counts = spacy_mwe.count(str(corpus), tmp_path / "counts.parquet")
    assert repr(counts).startswith("<Counts of ")
    run("discover", corpus, "--top", 5, "-o", tmp_path / "top.parquet")
    expected = pl.read_parquet(tmp_path / "top.parquet")
    run("profile", "bean", corpus, "-o", tmp_path / "bean.parquet")
    partners = pl.read_parquet(tmp_path / "bean.parquet")
    for source in (counts, corpus, [tmp_path / "counts.parquet"]):
        assert spacy_mwe.discover(source, top=5).equals(expected)
        assert spacy_mwe.profile("bean", source).drop("pieces").equals(partners)
    assert "keyness" in spacy_mwe.discover(counts, reference=counts).columns


def test_a_gold_list_adds_a_comparison(corpus, tmp_path):
    gold = write(tmp_path / "gold.tsv", "verb\tnoun\nspill\tbean\n")
    assert spacy_mwe.discover(corpus, gold=str(gold)).comparison["known"] == 1


def test_docs_serve_as_a_corpus(english, tmp_path):
    assert spacy_mwe.discover(english.pipe(TEXTS), measure="frequency")["noun"][0] == "decision"
    assert spacy_mwe.profile("decision", english.pipe(TEXTS))["count"].to_list() == [2]
    lines = spacy_mwe.concordance("make a decision", english.pipe(TEXTS), tmp_path / "lines.html")
    assert lines["node"].to_list() == ["made a decision", "make decisions"]
    assert "made" in (tmp_path / "lines.html").read_text(encoding="utf-8")
    assert spacy_mwe.concordance("decision", english(TEXTS[1])).height == 1


def test_tables_convert_to_pandas_even_when_filtered(corpus):
    table = spacy_mwe.discover(corpus)
    frame = table.filter(pl.col("noun") == "bean").to_pandas()
    assert isinstance(frame, pandas.DataFrame) and set(frame["noun"]) == {"bean"}
    assert table.to_pandas().shape == table.shape


def test_tables_show_in_jupyter_with_whole_and_escaped_text(english, corpus):
    text = "It is a very long way to the end of this <b> line, where we made a decision."
    html = spacy_mwe.concordance("make a decision", english(text))._repr_html_()
    assert "It is a very long way to the end of this &lt;b&gt; line" in html and "<b>" not in html
    for table in (spacy_mwe.discover(corpus), spacy_mwe.profile("bean", corpus)):
        assert "spill" in table._repr_html_()
        assert "Showing 0 of 0" in table.head(0)._repr_html_()


def test_misuse_is_named(english, corpus):
    gold = write(corpus.with_name("gold.tsv"), "verb\tnoun\nspill\tbean\n")
    for cause, call in {
        "pass nlp.pipe": lambda: spacy_mwe.count(TEXTS),
        "is empty": lambda: spacy_mwe.count([]),
        "not int": lambda: spacy_mwe.count([1]),
        "no such file": lambda: spacy_mwe.count("absent.txt"),
        "a name or a folder": lambda: spacy_mwe.count(corpus, model=english),
        "top must be 0 or more": lambda: spacy_mwe.discover(corpus, top=-1),
        "is also the output": lambda: spacy_mwe.discover(corpus, gold, gold=gold),
        "do not hold the text": lambda: spacy_mwe.concordance("x", spacy_mwe.count(corpus)),
    }.items():
        with pytest.raises(InputError, match=cause):
            call()
    with pytest.raises(TypeError, match="colum"):
        spacy_mwe.count(corpus, colum="text")
