import json
import tracemalloc
from itertools import permutations

import pytest
import spacy
from helpers import cupt, fails, run, write
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Example

from spacy_mwe import MWE, InputError
from spacy_mwe.corpus.sentence import Annotation, Sentence, Word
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
