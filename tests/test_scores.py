import json
import re
import tracemalloc
from itertools import permutations

import pytest
import spacy
from helpers import cupt, fails, run, write
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy
from spacy.training import Example

from spacy_mwe import MWE, InputError
from spacy_mwe.corpus.sentence import Annotation, Sentence, Word
from spacy_mwe.evaluate.diversity import diversity
from spacy_mwe.evaluate.mistakes import find_mistakes
from spacy_mwe.evaluate.overlap import best_overlap
from spacy_mwe.evaluate.parseme import Evaluation, score_pairs
from spacy_mwe.evaluate.scorers import score_mwes
from spacy_mwe.render.error_report import draw_mistakes


def corpus(path, *sentences):
    """Each sentence is words with an optional `=code`; the lemma is the word less a final s."""
    words = ([(word + "=*").split("=")[:2] for word in s.split()] for s in sentences)
    rows = (" ".join(f"{w}/{w.rstrip('s')}/X/0/root/{code}" for w, code in s) for s in words)
    return write(path, cupt(*rows))


def counts(score):
    return score["correct"], score["predicted"], score["gold"]


def test_every_breakdown(tmp_path):
    train = corpus(tmp_path / "train.cupt", "give=1:VPC up=1")
    gold = corpus(
        tmp_path / "gold.cupt", "gives=1:VPC it up=1", "give=1:VPC up=1 go=2:VID on=2 now=2"
    )
    pred = corpus(tmp_path / "pred.cupt", "gives=1:VID it up=1", "give up go=1:VID on=1 now=2:VPC")
    scores = json.loads(run("evaluate", gold, pred, "--train", train, "--json").stdout)
    assert scores["mwe"]["f"] == pytest.approx(1 / 3)
    assert counts(scores["token"]) == (4, 5, 7)
    assert counts(scores["categories"]["VID"]["mwe"]) == (0, 2, 1)
    assert counts(scores["categories"]["VID"]["token"]) == (2, 4, 3)
    expected = {
        "continuous": (0, 2, 2), "discontinuous": (1, 1, 1), "single_token": (0, 1, 0),
        "multi_token": (1, 2, 3), "seen": (1, 1, 2), "unseen": (0, 2, 1), "identical": (0, 0, 1),
        "variant": (1, 1, 1),
    }  # fmt: skip
    assert {name: counts(scores[name]) for name in expected} == expected
    assert run("evaluate", gold, pred).stdout.splitlines()[1].split()[:4] == [
        "MWE-based",
        *["0.3333"] * 3,
    ]


def test_token_pairs_are_optimal_not_greedy():
    evaluation = Evaluation()
    gold = [Annotation((0, 1, 2, 3, 4), "A"), Annotation((0, 1), "A"), Annotation((0, 1), "B")]
    evaluation.add(gold, [Annotation((0, 1, 2), "A"), Annotation((3, 4), "A")], None)
    assert counts(evaluation.token.to_dict()) == (4, 5, 7)


def test_files_that_do_not_pair(tmp_path):
    gold = corpus(tmp_path / "gold.cupt", "a b", "c")
    assert "gold.cupt:5: sentence 2 has no counterpart" in fails(
        "evaluate", gold, corpus(tmp_path / "p.cupt", "a b")
    )
    assert "p.cupt:1: sentence 1 has 1 words, but 2" in fails(
        "evaluate", gold, corpus(tmp_path / "p.cupt", "a", "c")
    )
    assert "blind" in fails("evaluate", corpus(tmp_path / "b.cupt", "a=_ b=_", "c=_"), gold)


def test_the_spacy_scorer_works_on_the_references_words():
    nlp = spacy.blank("es")
    predicted, reference = nlp("quedarse ya"), spacy.tokens.Doc(nlp.vocab, ["quedar", "se", "ya"])
    predicted._.mwes = [MWE.from_indices(predicted, [0], "IRV")]
    with pytest.raises(InputError, match="no reference Doc has gold MWEs"):
        score_mwes([Example(predicted, reference)])
    reference._.mwes = [MWE.from_indices(reference, [0, 1], "IRV")]
    assert score_mwes([Example(predicted, reference)])["mwe_f"] == 1.0


MEMBERS = st.lists(st.sets(st.integers(0, 7), min_size=1, max_size=4).map(tuple), max_size=5)


@given(MEMBERS, MEMBERS)
def test_the_best_overlap_is_that_of_the_best_permutation(gold, predicted):
    totals = (
        sum(len(set(a) & set(b)) for a, b in zip(gold, order, strict=False))
        for order in permutations(predicted + [()] * (len(gold) - len(predicted)))
    )
    assert best_overlap(gold, predicted) == max(totals)


@pytest.mark.parametrize("step", [2, 3], ids=["one chain", "separate"])
def test_memory_and_the_page_grow_in_step_with_a_sentence(step):
    def measure(size):
        gold, predicted = (
            [Annotation((i + shift, i + shift + 1), "VID") for i in range(0, size * step, step)]
            for shift in (0, 1)
        )
        gold.append(Annotation((0, size * step), "VID"))
        pairs = [(Sentence([Word("w")] * (size * step + 1), gold), predicted)]
        tracemalloc.start()
        scores = score_pairs(pairs)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert scores["token"]["correct"] == size
        return peak, sum(map(len, draw_mistakes(find_mistakes(pairs, None), scores, "")))

    measure(3)  # Imports and templates take memory too.
    assert all(large < 6 * small for small, large in zip(measure(200), measure(800), strict=True))


def test_diversity_counts_the_expressions_that_were_found(tmp_path):
    found = ["a=1:VID b=1", "b=1:VID a=1", "a=1:VID b=1", "c=1:VID d=1"]
    gold = corpus(tmp_path / "gold.cupt", *found, "e=1:VID f=1", "g=* h=*")
    predicted = corpus(tmp_path / "p.cupt", *found, "e=* f=*", "g=1:VID h=1")
    scores = json.loads(run("evaluate", gold, predicted, "--json").stdout)["diversity"]
    for side, counts in {"correct": [3, 1], "gold": [3, 1, 1]}.items():
        expected = {"entropy": entropy(counts), "evenness": entropy(counts, base=len(counts))}
        assert scores[side] == pytest.approx({"richness": len(counts), **expected})
    nothing = {"richness": 0, "evenness": 0, "entropy": 0}
    assert diversity([]) == nothing and diversity([7]) == {**nothing, "richness": 1}
    assert re.search(r"Correct MWEs +2 +0.8113 +0.5623", run("evaluate", gold, predicted).stdout)


def test_the_same_text_is_scored_however_it_was_cut_or_sorted(tmp_path):
    def f1(gold, predicted):
        return json.loads(run("evaluate", gold, predicted, "--json").stdout)["mwe"]["f"]

    gold = corpus(tmp_path / "gold.cupt", "a=* hot=1:NID -=1 dog=1", "give=1:VPC up=1")
    assert f1(gold, corpus(tmp_path / "p.cupt", "a=* hot-dog=1:NID give=2:VPC up=2")) == 1
    assert f1(gold, corpus(tmp_path / "p.cupt", "a=1:NID hot-dog=1 give=2:VPC up=2")) == 0.5
    parts = [
        f"# sent_id = {i}\n{word}\tB\nup\tI\n\n" for i, word in enumerate(["go", "give", "eat"])
    ]
    some = write(tmp_path / "some.bio", parts[2] + parts[0])
    assert f1(some, write(tmp_path / "all.bio", "".join(parts))) == 1
