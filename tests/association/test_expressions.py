"""Every relation, from a parse to the expression that a dictionary prints, and into a ruler."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest
import spacy
from helpers import parsed, write
from trees import conllu, count_sentences, pair_counts

from spacy_mwe import InputError
from spacy_mwe.association import patterns
from spacy_mwe.association.counting import count_docs, count_files
from spacy_mwe.association.counts import Counts
from spacy_mwe.association.expressions import cite
from spacy_mwe.association.ranking import rank
from spacy_mwe.association.weights import load_weights
from spacy_mwe.evaluate.gold_lists import GoldLists

SAMPLES = Path(__file__).parent / "samples"
# `X` becomes a different word in each of four sentences.
CASES = {
    "in goede banen leiden": (
        "nl prep",
        "X//PROPN/2/nsubj leidt/leiden/VERB/0/root het//PRON/2/obj in//ADP/6/case "
        "goede/goed/ADJ/6/amod banen/baan/NOUN/2/obl",
    ),
    "ten koste gaan van": (
        "nl prep",
        "Dat//PRON/2/nsubj gaat/gaan/VERB/0/root ten/te/ADP/2/compound:prt koste//NOUN/3/fixed "
        "van//ADP/6/case X//PROPN/2/obl",
    ),
    "olie op het vuur gooien": (
        "nl obj,prep",
        "X//PROPN/2/nsubj gooit/gooien/VERB/0/root olie//NOUN/2/obj op//ADP/6/case het//DET/6/det "
        "vuur//NOUN/2/obl",
    ),
    "onder stoelen of banken steken": (
        "nl prep",
        "X//PROPN/2/nsubj stak/steken/VERB/0/root het//PRON/2/obj onder//ADP/5/case "
        "stoelen/stoel/NOUN/2/obl of//CCONJ/7/cc banken/bank/NOUN/5/conj",
    ),
    "zich zorgen maken": (
        "nl obj",
        "X//PROPN/2/nsubj maakt/maken/VERB/0/root zich//PRON/2/expl:pv zorgen/zorg/NOUN/2/obj",
    ),
    "wachten op": (
        "nl verb-prep",
        "Ik//PRON/2/nsubj wacht/wachten/VERB/0/root op//ADP/4/case X//PROPN/2/obl",
    ),
    "opbellen": (
        "nl particle",
        "Ik//PRON/2/nsubj bel/bellen/VERB/0/root X//PROPN/2/obj op//ADP/2/compound:prt",
    ),
    "in ieder geval": (
        "nl pp",
        "X//PROPN/2/nsubj komt/komen/VERB/0/root in//ADP/5/case ieder//DET/5/det geval//NOUN/2/obl",
    ),
    "have an impact on": (
        "en obj",
        "It//PRON/2/nsubj had/have/VERB/0/root an/a/DET/4/det impact//NOUN/2/dobj on//ADP/4/prep "
        "X//PROPN/5/pobj",
    ),
    "fall out of favor": (
        "en prep",
        "X//PROPN/2/nsubj fell/fall/VERB/0/root out//ADP/5/case of//ADP/5/case favor//NOUN/2/obl",
    ),
    "make up one's mind": (
        "en obj",
        "X//PROPN/2/nsubj made/make/VERB/0/root her//PRON/4/nmod:poss mind//NOUN/2/obj "
        "up//ADP/2/compound:prt",
    ),
    "hot dog": ("en amod", "Hot/hot/ADJ/2/amod dog//NOUN/0/root X//PROPN/2/appos"),
    "ice cream": ("en compound", "X//PROPN/0/root ice//NOUN/3/compound cream//NOUN/1/appos"),
    "by and large": (
        "en phrase",
        "By/by/ADP/5/advmod and//CCONJ/3/cc large//ADJ/1/conj X//PROPN/5/nsubj won/win/VERB/0/root",
    ),
    "zur Verfügung stellen": (
        "de prep",
        "X//PROPN/2/sb stellt/stellen/VERB/0/root es//PRON/2/oa zur/zu/ADP/2/cvc Verfügung//NOUN/4/nk",
    ),
    "pomme de terre": (
        "fr compound",
        "X//PROPN/0/root pomme//NOUN/1/appos de//ADP/4/case terre//NOUN/2/nmod",
    ),
}


def varied(sentence):
    return [sentence.replace("X/", f"{name}/") for name in ("Ann", "Bob", "Eva", "Tom")]


def cited(counts):
    return cite(counts, counts.pairs.with_row_index("pair"))


@pytest.mark.parametrize("expression", CASES)
def test_one_row_has_the_whole_expression_and_finds_its_examples(expression):
    (lang, relations), sentence = CASES[expression][0].split(), CASES[expression][1]
    nlp = spacy.blank("xx" if lang == "fr" else lang)  # French's tokenizer takes seconds to build.
    docs = [parsed(nlp.vocab, text) for text in varied(sentence)]
    [row] = cited(count_docs(docs, relations=relations)).rows(named=True)
    assert (row["expression"], row["count"], len(row["examples"])) == (expression, 4, 3)
    ruler = nlp.add_pipe("mwe_ruler")
    ruler.add_patterns([{name: row[name] for name in ("expression", "pos", "verb", "noun")}])
    [found] = ruler(docs[0])._.mwes
    assert found.lemma == expression
    assert {token.text for token in found.tokens} <= set(row["examples"][0][1::2])


def test_a_word_that_is_only_sometimes_there_is_left_out(tmp_path):
    plain = "X//PROPN/2/nsubj plays/play/VERB/0/root a//DET/4/det role//NOUN/2/obj"
    longer = "X//PROPN/2/nsubj plays/play/VERB/0/root an//DET/5/det {}//ADJ/5/amod role//NOUN/2/obj"
    sentences = [plain, *(longer.format(word) for word in ("odd", "active", "iconic"))]
    assert cited(count_sentences(tmp_path, *sentences, relations="obj"))["expression"].item() == (
        "play a role"
    )
    # Never `play an role`, which nobody wrote.
    only_longer = count_sentences(tmp_path, longer.format("odd"), relations="obj")
    assert cited(only_longer)["expression"].item() == "play an odd role"


def test_a_verbs_two_prepositions_are_printed_together(tmp_path):
    sentence = "We//PRON/2/nsubj ran/run/VERB/0/root out//ADP/5/case of//ADP/5/case X//NOUN/2/obl"
    counts = count_sentences(tmp_path, *varied(sentence), relations="verb-prep")
    assert cited(counts)["expression"].to_list() == ["run out of"]


def test_a_phrase_opens_with_both_its_prepositions(tmp_path):
    sentence = (
        "X//PROPN/2/nsubj stays/stay/VERB/0/root out//ADP/5/case of//ADP/5/case town//NOUN/2/obl"
    )
    counts = count_sentences(tmp_path, *varied(sentence))
    assert rank(counts, relations="pp")["expression"].to_list() == ["out of town"]
    # Here it never occurs without its verb, so among all relations it has no row of its own.
    assert rank(counts, relations="all")["expression"].to_list() == ["stay out of town"]


def test_capitals_are_those_inside_a_sentence(tmp_path):
    opening = "Bell/bell/NOUN/2/compound Labs/lab/NOUN/0/root X//PROPN/2/appos"
    inside = "X//PROPN/0/root Bell/bell/NOUN/3/compound Labs/lab/NOUN/1/appos"
    counts = count_sentences(tmp_path, *varied(opening), *varied(inside)[:2], relations="compound")
    assert cited(counts)["expression"].item() == "Bell Labs"


def test_german_contractions_make_one_pair_however_a_corpus_splits_them(tmp_path):
    start = "Er//PRON/2/nsubj stellt/stellen/VERB/0/root "
    joined = [f"{start}zur/{lemma}/ADP/4/case Verfügung//NOUN/2/obl" for lemma in ("zur", "zu+der")]
    split = conllu(f"{start}zu//ADP/5/case der//DET/5/det Verfügung//NOUN/2/obl")
    split = split.replace("\n3\t", "\n3-4\tzur" + "\t_" * 8 + "\n3\t")
    for text, count in ((split, 1), (conllu(*joined) + split, 3)):
        counts = count_files(write(tmp_path / "a.conllu", text), relations="prep", lang="de")
        assert pair_counts(counts) == {("stellen", "prep:zu", "verfügung"): count}
        assert cited(counts)["expression"].item() == "zur Verfügung stellen"


def test_a_pronominal_adverb_counts_for_its_preposition(tmp_path):
    sentence = "Ik//PRON/2/nsubj wacht/wachten/VERB/0/root daarop//ADV/2/advmod"
    counts = count_sentences(tmp_path, sentence, relations="verb-prep", lang="nl")
    assert pair_counts(counts, ["verb-prep"]) == {("wachten", "verb-prep", "op"): 1}


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    folder = tmp_path_factory.mktemp("relations")
    for name, (kind, sentence) in CASES.items():
        if kind.startswith("en"):
            write(folder / f"{name}.conllu", conllu(*varied(sentence)))
    return count_files(folder, lang="en")


def test_all_relations_rank_together_and_each_can_be_judged(english, tmp_path):
    ranked = rank(english, relations="all")
    wanted = {name for name, (kind, _) in CASES.items() if kind.startswith("en")}
    assert wanted <= set(ranked["expression"])
    gold = write(tmp_path / "gold.txt", "hot dog\nice cream\nby and large\nmake up\n")
    known, _ = GoldLists(gold).match(english.pairs)
    assert set(english.pairs.filter(known)["relation"]) == {
        "amod",
        "compound",
        "phrase",
        "particle",
    }


def test_counts_know_each_pairs_files(english, tmp_path):
    english.save(tmp_path / "counts.parquet")
    counts = Counts.load(tmp_path / "counts.parquet", word="dog")
    [(pair, file, count)] = counts.spread.rows()
    assert (counts.pairs["noun"][pair], count) == ("dog", 4)
    assert Path(counts.files["name"][file]).name == "hot dog.conllu"
    assert counts.files["tokens"].sum() == counts.tokens


def test_a_relation_that_is_unknown_or_was_not_counted_is_refused():
    with pytest.raises(InputError, match="unknown relation 'noun'; choose from obj, prep"):
        count_files(SAMPLES / "counts-v1.parquet", relations=["noun"])
    with pytest.raises(InputError, match="without --relation amod.*what it has: obj"):
        count_files(SAMPLES / "counts-v1.parquet", relations=["amod"])


def test_stored_counts_of_each_version_rank():
    old = rank(count_files(SAMPLES / "counts-v1.parquet"))
    assert old.select("verb", "noun", "count").rows()[0] == ("make", "plan", 2)
    assert "hold the café" in old["expression"]
    new = Counts.load(SAMPLES / "counts-v2.parquet")
    nominal = cited(new.only(["amod", "compound"])).filter(pl.col("count") == 4)
    assert set(nominal["expression"]) == {"hot dog", "ice cream"}


def test_stored_weights_of_each_version_load():
    old, shipped = load_weights(SAMPLES / "weights-v1.json"), load_weights()
    assert (old["verb-noun"]["close"], old["nominal"]) == (1.684, shipped["nominal"])
    assert load_weights(SAMPLES / "weights-v2.json")["verb-prep"]["frequent"] > 0


def test_short_subtrees_are_those_that_a_walk_down_the_tree_finds():
    random = np.random.default_rng(0)
    for size in random.integers(1, 12, 300):
        order = random.permutation(size)
        head = np.empty(size, int)
        head[order] = order[[random.integers(max(n - 2, 0), max(n, 1)) for n in range(size)]]
        below = {word: {word} for word in order}
        for word in order[:0:-1]:
            below[head[word]] |= below[word]
        expected = {
            (min(words), max(words), top)
            for top, words in below.items()
            if 1 < len(words) == max(words) - min(words) + 1 <= patterns.MAX_RUN
        }
        assert set(zip(*patterns._short_subtrees(head), strict=True)) == expected
