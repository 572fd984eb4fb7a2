import polars as pl
import pytest
import spacy
from helpers import ROOT, fails, run, write
from trees import clause, conllu, count_sentences

from spacy_mwe.association.counting import count_files
from spacy_mwe.association.evidence import measure_pairs
from spacy_mwe.association.measures import MEASURES
from spacy_mwe.discovery.profile import profile
from spacy_mwe.render.profile import print_profile

BY_HAND = "she//PRON/2/nsubj wrote/write/VERB/0/root by//ADP/4/case hand//NOUN/2/obl"
HAND_IN = "they//PRON/2/nsubj hand//VERB/0/root it//PRON/2/obj in//ADP/2/compound:prt"
SENTENCES = [
    *[clause("shake", "hand", "", "s")] * 4,
    *[clause("see", "hand", adjective="left")] * 2,
    *[clause("see", noun) for noun in ["bird", "tree", "handle"] * 3],
    BY_HAND,
    HAND_IN,
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write(tmp_path_factory.mktemp("profile") / "a.conllu", conllu(*SENTENCES))


@pytest.fixture(scope="module")
def counts(corpus):
    return count_files(corpus, lang="en")


def test_partners_are_grouped_by_relation_and_side(counts):
    partners = profile(" Hand", counts)
    assert partners.select("group", "group_count", "partner", "count").rows() == [
        ("object of", 6, "shake", 4),
        ("object of", 6, "see", 2),
        ("adjectives", 2, "left", 2),
        ("particles", 1, "in", 1),
        ("prepositional object of", 1, "write by", 1),
        ("prepositional phrases", 1, "by", 1),
    ]
    best = partners.row(0, named=True)
    assert (best["expression"], best["examples"]) == ("shake hands", ["she shake hands"])
    assert best["pieces"][0][1::2] == ["shake", "hands"]
    assert best["score"] == pytest.approx(13.678072)  # 14 + log2(2 * 4 / (4 + 6))


def test_a_word_with_many_partners_lists_the_repeated_and_no_preposition_leads_by_rarity(tmp_path):
    verbs = [f"{a}{b}x" for a in "abcd" for b in "abcde"]
    rare = BY_HAND.replace("by", "despite").replace("write", "wink")
    sentences = [clause(verb, "hand") for verb in verbs] * 2 + [BY_HAND] * 9 + [rare]
    counts = count_sentences(
        tmp_path, *sentences, BY_HAND.replace("hand", "post"), relations="obj prep"
    )
    assert profile("hand", counts, top=0)["count"].min() == 2
    assert profile("hand", counts, top=2, min_count=1)["partner"][2:].to_list() == [
        "write by",
        "wink despite",
    ]


@pytest.mark.parametrize("measure", MEASURES)
def test_objects_score_as_in_discover(counts, measure):
    ranked = measure_pairs(counts.only(["obj"])).filter(verb="see").sort("noun")
    partners = profile("see", counts, measure=measure).sort("noun")
    assert partners["score"].to_list() == pytest.approx(ranked[measure].to_list(), abs=1e-6)


def test_options_cut_the_list_but_not_the_totals(counts):
    partners = profile("see", counts, top=2, min_count=3, measure="frequency")
    assert partners.select("group", "group_count", "partner", "score").rows() == [
        ("objects", 11, "bird", 3),
        ("objects", 11, "handle", 3),
    ]


def test_saved_counts_give_what_the_corpus_gives(corpus, tmp_path):
    run("count", corpus, "-o", tmp_path / "counts.parquet")
    for options in ([], ["--relation", "amod"]):
        table = run("profile", "hand", corpus, *options).stdout
        assert "left hand" in table and ("shake hands" in table) == (not options)
        assert run("profile", "hand", tmp_path / "counts.parquet", *options).stdout == table


def test_counts_of_version_1(tmp_path):
    saved = ROOT / "tests" / "association" / "samples" / "counts-v1.parquet"
    verb = pl.read_parquet(saved)["verb"].drop_nulls()[0]
    run("profile", verb, saved, "-o", tmp_path / "p.parquet")
    assert set(pl.read_parquet(tmp_path / "p.parquet")["verb"]) == {verb}


def test_the_table_is_a_list_for_the_ruler_and_no_part_of_the_corpus(tmp_path):
    write(tmp_path / "a.conllu", conllu(*SENTENCES))
    before = run("profile", "hand", tmp_path).stdout
    for name in ("p.tsv", "p.csv", "p.jsonl", "p.parquet", "p.html"):
        run("profile", "hand", tmp_path, "-o", tmp_path / name)
    again = run("profile", "hand", tmp_path)
    assert (again.stdout, again.stderr) == (before, "")
    ruler = spacy.blank("en").add_pipe("mwe_ruler")
    ruler.load_patterns(tmp_path / "p.tsv")
    assert ruler.patterns[0]["pattern"] == "shake hands"


def test_a_terminal_gets_lines_that_fit(counts, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    print_profile(profile("hand", counts), "log_dice")
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split() == ["object", "of", "(6)", "count", "log_dice"]
    assert lines[1].split()[:4] == ["shake", "hands", "4", "13.68"]
    assert max(map(len, lines)) <= 50


def test_refusals(corpus):
    assert "did you mean 'shake'?" in fails("profile", "shook", corpus, "--lang", "en")
    assert "did you mean 'hand'" in fails("profile", "hnad", corpus)
    assert "run `concordance`" in fails("profile", "by and large", corpus)
    assert "lower --min-count" in fails("profile", "hand", corpus, "--min-count", 9)
    assert "one of frequency" in fails("profile", "hand", corpus, "--measure", "default")
