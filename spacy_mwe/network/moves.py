"""A parser that first chooses a kind of move, and only then a label for the arc that it made.

spaCy scores every pair of kind and label at every step. Merged labels make hundreds of pairs, which
would cost more than the rest of the parser. Here a step scores five kinds, and training learns
P(move) = P(kind) * P(label | kind).
"""

from collections.abc import Callable
from typing import Any

import numpy
from spacy.ml.models.parser import build_tb_parser_model
from spacy.util import registry
from thinc.api import Model, NumpyOps

# Shift, reduce, left arc, right arc and sentence break, as spaCy numbers and abbreviates them.
KINDS = "SDLRB"
# A kind's score is the best of this many. With one, the parser loses what the labels told it.
KIND_PIECES = 8


@registry.architectures("spacy_mwe.KindFirstParser.v1")
def build_kind_first_parser(tok2vec: Model, hidden_width: int, maxout_pieces: int) -> Model:
    """`spacy.TransitionBasedParser.v2` with an output layer for the kinds, for `mwe_parser`."""
    model = build_tb_parser_model(tok2vec, "parser", False, hidden_width, maxout_pieces, True)
    shape = hidden_width, len(KINDS) * KIND_PIECES
    weights: Any = numpy.random.normal(0, 0.01, shape).astype("float32")
    kinds: Model = Model("kinds", _score_kinds, params={"W": weights}, ops=NumpyOps())
    # spaCy looks for its own layers at the two ends of this list.
    model.layers.insert(-1, kinds)
    model.set_ref("kinds", kinds)
    return model


def _score_kinds(model: Model, hidden: Any, is_train: bool) -> tuple[Any, Callable]:
    weights: Any = model.get_param("W")
    ops: Any = model.ops
    scores, best = ops.maxout((hidden @ weights).reshape(-1, len(KINDS), KIND_PIECES))

    def backprop(d_scores: Any) -> Any:
        d_pieces = ops.backprop_maxout(d_scores, best, KIND_PIECES).reshape(len(hidden), -1)
        model.inc_grad("W", hidden.T @ d_pieces)
        return d_pieces @ weights.T

    return scores, backprop


class Moves:
    """A transition system's moves: the kind and the label of each."""

    def __init__(self, system: Any) -> None:
        names = [system.get_class_name(i) for i in range(system.n_moves)]
        self.labels = [name[2:] for name in names]
        self.kinds = numpy.array([KINDS.index(name[0]) for name in names])
        # The moves by kind, and where each kind starts among them.
        self.order = self.kinds.argsort(kind="stable")
        self.starts = self.kinds[self.order].searchsorted(range(len(KINDS)))

    def of_kind(self, kind: str) -> Any:
        return (self.kinds == KINDS.index(kind)).nonzero()[0]

    def sum_by_kind(self, values: Any) -> Any:
        return numpy.add.reduceat(values[:, self.order], self.starts, axis=1)

    def given_kind(self, scores: Any) -> tuple[Any, Any]:
        """How far each move's score is below the best of its kind, and log P(label | kind)."""
        best = numpy.maximum.reduceat(scores[:, self.order], self.starts, axis=1)
        below = scores - best.take(self.kinds, axis=1)
        totals = numpy.log(self.sum_by_kind(numpy.exp(below)))
        return below, below - totals.take(self.kinds, axis=1)
