import json

import pytest
import spacy
from helpers import cupt, fails, run, write
from spacy.training import Example

from spacy_mwe import MWE, InputError
from spacy_mwe.corpus.sentence import Annotation
from spacy_mwe.evaluate.parseme import Evaluation
from spacy_mwe.evaluate.scorers import score_mwes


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
