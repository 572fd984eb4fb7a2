import io
from math import log2

import numpy as np
import polars as pl
import pytest
from helpers import ROOT, fails, run, write
from scipy.stats import binomtest
from trees import clause, conllu

from spacy_mwe.discovery.keyness import lowest_ratio

EVERYDAY = [clause("drink", "tea")] * 10
TERM = [clause("lodge", "appeal", adjective="formal")] * 3


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    """Every file of the field has the term. One also repeats a notice ten times as often."""
    field, general = (tmp_path_factory.mktemp(name) for name in ("field", "general"))
    for n in range(20):
        notice = [clause("accept", "cookie")] * 600 * (n == 0)
        write(field / f"{n}.conllu", conllu(*EVERYDAY * 20, *TERM, *notice))
    write(general / "a.conllu", conllu(*EVERYDAY * 300, clause("see", "bird", adjective="red")))
    return field, general


def discover(*arguments):
    return pl.read_csv(io.StringIO(run("discover", *arguments).stdout), separator="\t")


def test_terms_rank_above_a_repeated_notice_and_everyday_pairs(corpora):
    field, general = corpora
    table = discover(field, "--reference", general)
    rows = {row["noun"]: row for row in table.iter_rows(named=True)}
    assert table["noun"][0] == "appeal" and table["score"].equals(
        table["keyness"], check_names=False
    )
    assert rows["appeal"]["keyness"] > 3 and rows["appeal"]["dispersion"] > 0.8
    assert max(rows["cookie"]["keyness"], rows["tea"]["keyness"]) < 0
    assert [rows["cookie"][name] for name in ("count", "reference_count", "files")] == [600, 0, 1]
    assert rows["cookie"]["dispersion"] == pytest.approx(
        3215 / 18700, abs=0.001
    )  # Its file's size.
    assert (rows["tea"]["reference_count"], rows["tea"]["files"]) == (3000, 20)


def test_saved_counts_keep_the_dispersion(corpora, tmp_path):
    saved = [tmp_path / "field.parquet", tmp_path / "general.parquet"]
    for corpus, path in zip(corpora, saved, strict=True):
        run("count", corpus, "-o", path)
    expected = discover(corpora[0], "--reference", corpora[1])
    assert discover(saved[0], "--reference", saved[1]).equals(expected)


def test_in_one_file_every_use_counts(corpora):
    field, general = corpora
    table = discover(general, "--reference", field, "--relation", "obj", "--measure", "frequency")
    assert table.select("noun", "score", "dispersion").rows() == [("tea", 3000, 1), ("bird", 1, 1)]
    assert table["keyness"][0] == pytest.approx(log2(3000 / 12005 / (4000 / 18700)), abs=0.07)


def test_the_limit_is_that_of_an_exact_binomial_test():
    own, other = np.array([1, 5, 40, 5]), np.array([0, 0, 7, 900])
    for a, b, ratio in zip(own, other, lowest_ratio(own, other), strict=True):
        low = binomtest(a, a + b, alternative="greater").proportion_ci().low
        assert ratio == pytest.approx(low / (1 - low))


def test_only_what_both_have_counted_is_compared(corpora, tmp_path):
    field, general = corpora
    old = ROOT / "tests" / "association" / "samples" / "counts-v1.parquet"
    assert set(discover(field, "--reference", old)["relation"]) == {"obj"}
    assert "without --relation amod" in fails(
        "discover", field, "--reference", old, "--relation", "amod"
    )
    run("count", general, "--forms", "-o", tmp_path / "forms.parquet")
    assert "--forms" in fails("discover", field, "--reference", tmp_path / "forms.parquet")
    run("count", general, "--lang", "nl", "-o", tmp_path / "nl.parquet")
    assert "language" in fails(
        "discover", field, "--lang", "en", "--reference", tmp_path / "nl.parquet"
    )
    assert "no such file" in fails("discover", field, "--reference", tmp_path / "absent")
    assert "--reference" in fails("discover", field, "--measure", "keyness")
