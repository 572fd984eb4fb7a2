import csv
import json

import numpy as np
import polars as pl
import pytest
import spacy
from helpers import parsed, write
from sklearn.metrics import average_precision_score
from trees import clause, conllu, count_sentences, idiom_corpus
from typer.testing import CliRunner

from spacy_mwe import InputError
from spacy_mwe.association.features import FEATURES
from spacy_mwe.association.ranking import rank
from spacy_mwe.association.weights import load_weights
from spacy_mwe.cli import app
from spacy_mwe.evaluate.gold_lists import GoldLists
from spacy_mwe.evaluate.ranking import score_ranking
from spacy_mwe.tables import read_table

SENTENCES, IDIOMS = idiom_corpus()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("discover")
    corpus = write(folder / "corpus.conllu", conllu(*SENTENCES))
    assert run("count", corpus, "-o", folder / "counts.parquet").exit_code == 0
    assert {file.name for file in folder.iterdir()} == {"corpus.conllu", "counts.parquet"}
    return folder / "counts.parquet"


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)


def rows(output):
    return list(csv.DictReader(output.splitlines(), delimiter="\t"))


def test_rigid_pairs_lead_free_ones_that_are_as_frequent(saved):
    ranked = rows(run("discover", saved).stdout)
    assert {(row["verb"], row["noun"]) for row in ranked[:12]} == set(IDIOMS)
    best, free = ranked[0], ranked[20]
    for evidence in ("fixed_number", "fixed_determiner", "unmodified", "close"):
        assert float(best[evidence]) > float(free[evidence])
    assert set(best["why"].split()) < set(FEATURES)
    assert best["examples"].startswith(f"she {best['verb']} {best['noun']}")


def test_a_pair_seen_once_leads_by_pmi_but_not_by_default(saved):
    assert rows(run("discover", saved, "--measure", "pmi").stdout)[0]["noun"] == "typo"
    assert rows(run("discover", saved).stdout)[-1]["noun"] == "typo"


def test_min_count_is_inclusive_and_top_cuts(saved):
    assert len(rows(run("discover", saved, "--min-count", 6, "--top", 0).stdout)) == 48
    assert len(rows(run("discover", saved, "--top", 5).stdout)) == 5
    assert "no pair occurs 7 times" in run("discover", saved, "--min-count", 7).stderr


def test_a_corpus_of_one_pair_ranks(tmp_path):
    ranked = rank(count_sentences(tmp_path, clause("make", "plan")))
    assert np.isfinite(ranked.select(pl.col(pl.Float64)).to_numpy()).all()


def test_word_order_and_passives_are_evidence(tmp_path):
    passive = "tea//NOUN/2/nsubj:pass made/make/VERB/0/root"
    sentences = [clause("make", "way"), clause("make", "way"), clause("make", "tea"), passive]
    way, tea = (
        rank(count_sentences(tmp_path, *sentences * 3)).sort("noun").reverse().rows(named=True)
    )
    assert way["fixed_order"] > tea["fixed_order"] and way["active"] > tea["active"]


def test_a_coordinated_noun_is_tried_as_a_substitute(tmp_path):
    conjuncts = ["tea//NOUN/0/root coffee//NOUN/1/conj", "bean//NOUN/0/root tea//NOUN/1/conj"]
    pairs = [clause("brew", "tea"), clause("brew", "coffee"), clause("spill", "bean")]
    ranked = {
        r["noun"]: r for r in rank(count_sentences(tmp_path, *conjuncts, *pairs)).rows(named=True)
    }
    assert (ranked["coffee"]["other_nouns"], ranked["bean"]["other_nouns"]) == (["tea"], [])
    assert ranked["bean"]["fixed_noun"] > ranked["coffee"]["fixed_noun"]


def test_a_verb_with_the_same_objects_is_tried_as_a_substitute(tmp_path):
    pairs = [(v, n) for v in ("buy", "sell") for n in ("car", "house")] + [("pull", "rank")]
    ranked = rank(count_sentences(tmp_path, *[clause(*pair) for pair in pairs] * 5))
    assert ranked.filter(verb="buy")["other_verbs"].to_list() == [["sell"], ["sell"]]


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".jsonl", ".parquet"])
def test_output_reads_back_and_formulas_stay_text(tmp_path, suffix):
    corpus = write(tmp_path / "a.conllu", conllu(clause("@cmd", "=SUM(A1)")))
    output = tmp_path / f"out{suffix}"
    assert run("discover", corpus, "-o", output).exit_code == 0
    [row] = read_table(output, ["verb", "relation", "noun"])
    assert row.named == {"verb": "@cmd", "relation": "obj", "noun": "=sum(a1)"}
    if suffix in (".tsv", ".csv"):
        assert "'@cmd" in output.read_text() and "'=sum(a1)" in output.read_text()


def test_a_failed_run_leaves_earlier_output_alone(tmp_path):
    output = write(tmp_path / "out.tsv", "earlier")
    result = run("discover", write(tmp_path / "a.conllu", "1\tbroken\n"), "-o", output)
    assert (result.exit_code, output.read_text()) == (1, "earlier")
    assert result.stderr.count("\n") == 1 and "a.conllu:1:" in result.stderr
    assert len(list(tmp_path.iterdir())) == 2


def test_the_list_never_replaces_its_input(saved):
    assert "is also the output" in run("discover", saved, "-o", saved).stderr


def test_gold_figures(saved, tmp_path):
    gold = write(tmp_path / "gold.txt", "".join(f"{noun} {verb}\n" for verb, noun in IDIOMS))
    options = ["--gold", gold, "--rejected", write(tmp_path / "no.csv", "verb,noun\nzap,typo\n")]
    figures = json.loads(run("discover", saved, *options, "--json").stdout)["measures"]
    assert figures["default"] == {
        "average_precision": 1,
        "precision_at": {"10": 1, "100": 12 / 49, "1000": 12 / 49},
        **{"top_known": 12, "top_rejected": 1, "top_unknown": 36},
        **{"mean_rank_known": 6.5, "mean_rank_rejected": 49, "mean_rank_difference": 42.5},
    }
    assert figures["frequency"]["average_precision"] == 12 / 48
    assert "| salience_large " in run("discover", saved, *options).stdout


def test_average_precision_is_scikit_learns():
    random = np.random.default_rng(0)
    score, known = random.integers(0, 20, 500).astype(float), random.random(500) < 0.1
    ours = score_ranking(score, known, np.zeros(500, bool))["average_precision"]
    assert ours == pytest.approx(average_precision_score(known, score))


def test_refitted_weights_are_saved_and_used(saved, tmp_path):
    gold = write(tmp_path / "gold.tsv", "".join(f"{verb}\t{noun}\n" for verb, noun in IDIOMS))
    weights, output = tmp_path / "weights.json", tmp_path / "out.tsv"
    result = run(
        "discover", saved, "--gold", gold, "--save-weights", weights, "-o", output, "--json"
    )
    assert json.loads(result.stdout)["measures"]["refit, cross-validated"]["mean_rank_known"] < 10
    assert load_weights(weights) != load_weights()
    reused = rows(run("discover", saved, "--weights", weights).stdout)[0]
    refitted = rows(output.read_text())[0]
    assert float(reused["score"]) == pytest.approx(float(refitted["score"]), abs=0.01)
    write(weights, '{"version": 3}')
    assert "version 3 is newer" in run("discover", saved, "--weights", weights).stderr


PAIRS = pl.DataFrame(
    [("give up", "obj", "hope"), ("take", "prep:into", "account"), ("pave", "obj", "way")],
    schema=["verb", "relation", "noun"],
    orient="row",
)


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("a.txt", "hope give up\ninto account take\nthe way pave\n", [0, 1, 2]),
        ("a.txt", "# mine\ngive up hope\ntake into account\n\nPave the way\n", [0, 1, 2]),
        ("a.csv", "\ufeffMy list;;\r\n\r\nNoun;Verb;Note\r\nHope;give up;x\r\n;;\r\n", [0]),
        ("a.csv", "way,pave\nhope,give up\n", [0, 2]),
        ("a.tsv", "take\tprep:into\taccount\n", [1]),
        ("a.tsv", "verb\tpreposition\tnoun\ntake\tinto\taccount\npave\t\tway\n", [1, 2]),
        ("a.jsonl", '{"verb": "pave", "noun": "way"}\n', [2]),
    ],
)
def test_gold_lists_as_people_keep_them(tmp_path, name, text, found):
    known, _ = GoldLists(write(tmp_path / name, text)).match(PAIRS)
    assert known.nonzero()[0].tolist() == found


@pytest.mark.parametrize(
    ("text", "message"),
    [("way pave\nway\n", ":2: expected a noun and a verb"), ("\n", "empty"), ("a b\n", "none of")],
)
def test_bad_gold_lists(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        GoldLists(write(tmp_path / "gold.txt", text)).match(PAIRS)


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".jsonl", ".parquet"])
def test_from_a_corpus_to_a_pipeline_that_finds_what_was_discovered(saved, tmp_path, suffix):
    found = tmp_path / f"found{suffix}"
    run("discover", saved, "--top", 12, "-o", found)
    base = spacy.blank("en")
    base.add_pipe("attribute_ruler").add([[{}]], {"LEMMA": "word", "DEP": "ROOT", "POS": "X"})
    base.to_disk(tmp_path / "base")
    options = ["--counts", saved, "--patterns", found, "-o", tmp_path / "model"]
    assert run("extend", tmp_path / "base", *options).exit_code == 0
    nlp = spacy.load(tmp_path / "model", exclude=["attribute_ruler"])
    idiom, free = (
        nlp(parsed(nlp.vocab, clause("kick", noun, tense="ed"))) for noun in ("pail", "fort")
    )
    assert ([mwe.lemma for mwe in idiom._.mwes], free._.mwes) == (["kick pail"], [])
    assert idiom._.associations[0].score > free._.associations[0].score
