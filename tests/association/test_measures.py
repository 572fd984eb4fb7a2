import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mwe import InputError
from spacy_mwe.association.measures import MEASURES, Frequencies, measure_name

# Pair, verb, noun, total; then verb, noun and total in the corpus.
ROWS = [
    (8, 20, 30, 1000, 90, 70, 50_000),
    (1, 1, 1, 9, 2, 1, 40),
    (2, 400, 300, 999, 500, 800, 9999),
]
TABLE = Frequencies(*np.array(ROWS, float).T)


def test_against_nltk():
    nltk = pytest.importorskip("nltk.metrics").BigramAssocMeasures
    for name, theirs in {"pmi": nltk.pmi, "t_score": nltk.student_t}.items():
        assert MEASURES[name](TABLE) == pytest.approx([theirs(r[0], r[1:3], r[3]) for r in ROWS])
    assert abs(MEASURES["log_likelihood"](TABLE)) == pytest.approx(
        [nltk.likelihood_ratio(r[0], r[1:3], r[3]) for r in ROWS]
    )
    assert MEASURES["pmi_large"](TABLE) == pytest.approx(
        [nltk.pmi(r[0], r[4:6], r[6]) for r in ROWS]
    )
    for name, words in {"salience": slice(1, 3), "salience_large": slice(4, 6)}.items():
        assert 2 ** MEASURES[name](TABLE) == pytest.approx(
            [nltk.mi_like(r[0], r[words], r[3], power=2) for r in ROWS]
        )


def test_against_association_measures():
    theirs = pytest.importorskip("association_measures.measures")
    import pandas as pd

    table = pd.DataFrame([row[:4] for row in ROWS], columns=["f", "f1", "f2", "N"])
    scores = theirs.score(table, ["log_likelihood", "dice", "t_score"], digits=None)
    assert MEASURES["log_likelihood"](TABLE) == pytest.approx(scores["log_likelihood"].to_numpy())
    assert MEASURES["t_score"](TABLE) == pytest.approx(scores["t_score"].to_numpy())
    assert MEASURES["log_dice"](TABLE) == pytest.approx(14 + np.log2(scores["dice"].to_numpy()))


def test_the_others_by_their_definitions():
    assert MEASURES["delta_p"](TABLE)[0] == pytest.approx(8 / 30 - 12 / 970)
    assert MEASURES["delta_p_noun"](TABLE)[0] == pytest.approx(8 / 20 - 22 / 980)
    assert MEASURES["npmi"](TABLE)[:2] == pytest.approx([np.log(8 / 0.6) / np.log(125), 1])


CELL = st.sampled_from([0, 1, 2]) | st.integers(0, 10**11)


@settings(derandomize=True, deadline=None)
@given(CELL, CELL, CELL, CELL)
def test_finite_on_any_table(both, verb_only, noun_only, neither):
    pair = both + 1
    margins = [pair + verb_only, pair + noun_only, pair + verb_only + noun_only + neither]
    table = Frequencies(*np.array([[pair, *margins, *margins]], float).T)
    with np.errstate(all="raise"):
        assert all(np.isfinite(measure(table)).all() for measure in MEASURES.values())


def test_names_as_people_type_them():
    typed = ["logDice", "t-score", "PMI_small", "salience-large"]
    assert [*map(measure_name, typed)] == ["log_dice", "t_score", "pmi", "salience_large"]
    with pytest.raises(InputError, match="choose from default, frequency"):
        measure_name("magic")
