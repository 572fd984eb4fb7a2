"""The functions at the top of the package."""

import json
import subprocess
import sys

import pandas
import polars as pl
import pytest
from helpers import SAMPLE, found, run, write
from trees import conllu, idiom_corpus

import spacy_mwe
from spacy_mwe import MWE, InputError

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


def test_a_corpus_is_read_shown_and_written(tmp_path):
    sentences = spacy_mwe.read_corpus(str(SAMPLE / "dev.cupt"))
    frame = sentences.to_pandas()
    assert len(frame) == sum(len(sentence.mwes) for sentence in sentences)
    assert frame["category"][0] in sentences._repr_html_()
    spacy_mwe.write_corpus(sentences, tmp_path / "copy.cupt")
    assert (tmp_path / "copy.cupt").read_bytes() == (SAMPLE / "dev.cupt").read_bytes()


def test_a_pipeline_is_scored_as_the_commands_score_it(english, tmp_path):
    gold, train = SAMPLE / "test.cupt", SAMPLE / "train.cupt"
    run("tag", gold, "-o", tmp_path / "found.cupt")
    printed = run("evaluate", gold, tmp_path / "found.cupt", "--train", train, "--json").stdout
    scores = spacy_mwe.evaluate(gold, english, train=train, html=tmp_path / "errors.html")
    assert scores == json.loads(printed) and (tmp_path / "errors.html").exists()
    assert scores.to_pandas().set_index("score")["f"]["MWE-based"] == scores["mwe"]["f"]
    assert "Unseen" in scores._repr_html_()
    with pytest.raises(InputError, match="is also the output"):
        spacy_mwe.evaluate(gold, tmp_path / "found.cupt", html=tmp_path / "found.cupt")


def test_training_on_docs_and_a_loaded_base_leaves_no_files(english, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    doc, lines, names = english("They flipped the flux valves."), [], english.pipe_names
    doc._.mwes = [MWE.from_indices(doc, [1, 2, 3, 4], "VID")]
    nlp = spacy_mwe.train([doc], base=english, report=lines.append)
    assert found(nlp("She flips the flux valves.")) == ["flips the flux valves"]
    assert nlp("She flips the flux valves.")._.mwes[0].lemma == "flip the flux valves"
    assert lines[0] == "1 sentences, 1 MWEs." and "Saved" not in lines[-1]
    assert english.pipe_names == names and not list(tmp_path.iterdir())
    with pytest.raises(InputError, match="^train: is blind"):
        spacy_mwe.train(english.make_doc("Hello."), base="spacy_mwe")
    with pytest.raises(InputError, match="epochs: no such setting"):
        spacy_mwe.train([doc], lang="en", epochs=3)


def test_the_subpackages_that_share_a_functions_name_still_import():
    from spacy_mwe.evaluate import ranking
    from spacy_mwe.render import page

    assert callable(spacy_mwe.evaluate) and callable(ranking.compare_rankings)
    assert spacy_mwe.render is page.render


def test_the_imports_that_earlier_releases_documented(english, corpus, tmp_path):
    from spacy_mwe.association.counting import count_docs, count_files
    from spacy_mwe.association.counts import Counts
    from spacy_mwe.association.ranking import rank
    from spacy_mwe.discovery.concordance import concordance
    from spacy_mwe.discovery.profile import profile
    from spacy_mwe.discovery.workflow import typical

    count_files([corpus]).save(tmp_path / "counts.parquet")
    counts = Counts.load(tmp_path / "counts.parquet")
    assert rank(counts, min_count=3, top=5).equals(spacy_mwe.discover(corpus, min_count=3, top=5))
    assert profile("bean", counts, top=5).equals(spacy_mwe.profile("bean", counts, top=5))
    assert typical(counts, counts, top=5).height == 5
    assert concordance("bean", corpus).equals(spacy_mwe.concordance("bean", corpus))
    assert "decision" in rank(count_docs(english.pipe(TEXTS)), relations="all")["noun"]
