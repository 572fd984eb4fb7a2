"""Greedy parsing with spaCy's transition system, scored by NumPy.

This is the one module that leans on the inner parts of spaCy's parser. A test holds it to the
trees of spaCy's own loop.
"""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from types import SimpleNamespace
from typing import Any

import numpy
from spacy.attrs import SENT_START
from spacy.ml.parser_model import ParserStepModel
from spacy.pipeline._parser_internals.nonproj import is_decorated
from spacy.pipeline._parser_internals.stateclass import StateClass
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import to_numpy

from spacy_mwe.network.classifier import Affine, token_vectors
from spacy_mwe.network.words import Words

# Larger groups take fewer steps, but their table of features leaves the processor's cache.
_GROUP_WORDS = 3000
_STAND_IN_VOCAB = Vocab()


class GreedyParse:
    """The weights of a `spacy.TransitionBasedParser`, laid out for few NumPy calls a move."""

    def __init__(self, parser: Any) -> None:
        self.parser, model, strings = parser, parser.model, parser.vocab.strings
        self.tok2vec, *_, projection = model.get_ref("tok2vec").layers
        self.project = Affine(projection)

        weights, bias, pad = (
            to_numpy(model.get_ref("lower").get_param(name)) for name in ("W", "b", "pad")
        )
        features, self.width, self.pieces, inputs = weights.shape
        # Each maxout piece gets adjacent columns, so that the maximum runs over whole rows.
        self.weights = weights.transpose(0, 3, 2, 1).reshape(features, inputs, -1).copy()
        self.pad = pad[0].transpose(0, 2, 1).reshape(features, -1)
        self.bias = bias.T.ravel()
        self.ones = numpy.ones(features, dtype="float32")
        # All that `ParserStepModel.get_token_ids` reads from its model.
        self.step_model: Any = SimpleNamespace(state2vec=SimpleNamespace(nF=features))

        # The last row is the bias, which a hidden unit that is always 1 adds at no cost.
        if model.attrs["has_upper"]:
            upper = Affine(model.get_ref("upper"))
            self.output = numpy.vstack([upper.weights, upper.bias])
        else:
            self.output = numpy.eye(self.width + 1, self.width, dtype="float32")
        self.output[-1, list(model.attrs["unseen_classes"])] = -1e30

        labels = {label for counts in parser.moves.labels.values() for label in counts}
        hashes = {label: strings.add(label, allow_transient=False) for label in labels}
        self.lifted_labels = {hashes[label] for label in labels if is_decorated(label)}
        self.root = strings.add("ROOT")

    def __call__(self, words: Words) -> Any:
        """A row for each word: the offset to its head, and its label."""
        arcs = numpy.zeros((len(words), 2), dtype="uint64")
        arcs[:, 1] = self.root
        if not len(words):
            return arcs
        vectors = self.project(token_vectors(self.tok2vec, words.docs))
        vectors = vectors[words.is_word] if words.has_spaces else vectors
        for group in _groups(words.pieces()):
            docs = [_stand_in(words.starts[start + 1 : end].tobytes()) for start, end in group]
            states = self.parser.moves.init_batch(docs)
            self._finish(states, numpy.concatenate([vectors[start:end] for start, end in group]))
            found = [state.arcs for state in states]
            flat = [arc for own in found for arc in own]
            children, heads, labels = (
                numpy.fromiter(map(itemgetter(key), flat), "uint64", len(flat))
                for key in ("child", "head", "label")
            )
            firsts = numpy.array([start for start, _ in group], dtype="uint64")
            rows = children + firsts.repeat(list(map(len, found)))
            arcs[rows, 0], arcs[rows, 1] = heads - children, labels
        return arcs

    def _finish(self, states: list[StateClass], vectors: Any) -> None:
        """Make moves until every state is final."""
        # What each word adds to the hidden layer in each role, such as top of the stack.
        # A role's first row is for no word, which spaCy numbers -1.
        features, size = len(self.weights), len(vectors) + 1
        table = numpy.empty((features, size, len(self.bias)), dtype="float32")
        table[:, 0] = self.pad
        numpy.matmul(vectors, self.weights, out=table[:, 1:])
        table[0] += self.bias
        table = table.reshape(features * size, -1)
        offsets = numpy.arange(1, features * size, size)[:, None]

        tokens_of, move = ParserStepModel.get_token_ids, self.parser.transition_states
        hidden = numpy.ones((len(states), self.width + 1), dtype="float32")
        while states:
            # The views are made again only when a state ends, since each call counts.
            count = len(states)
            hidden, sums = hidden[:count], numpy.empty((count, len(self.bias)), dtype="float32")
            best, flat_sums = hidden[:, :-1], sums.ravel()
            first, *others = (
                sums[:, i : i + self.width] for i in range(0, len(self.bias), self.width)
            )
            second, *others = others or [first]
            while len(states) == count:
                rows = table.take(tokens_of(self.step_model, states).T + offsets, axis=0)
                self.ones.dot(rows.reshape(features, -1), out=flat_sums)
                numpy.maximum(first, second, out=best)
                for piece in others:
                    numpy.maximum(best, piece, out=best)
                states = move(states, hidden.dot(self.output))


def _groups(pieces: list[tuple[int, int]]) -> Iterator[list[tuple[int, int]]]:
    """Pieces of like length, which end at about the same step."""
    group, size = [], 0
    for start, end in sorted(pieces, key=lambda piece: piece[1] - piece[0]):
        group.append((start, end))
        size += end - start
        if size >= _GROUP_WORDS:
            yield group
            group, size = [], 0
    if group:
        yield group


@lru_cache(maxsize=256)
def _stand_in(starts: bytes) -> Doc:
    """A Doc for a state to read. It needs only the sentence starts, here after the first word."""
    column = numpy.frombuffer(b"\x01" + starts, dtype="int8").astype("uint64")
    doc = Doc(_STAND_IN_VOCAB, words=["x"] * len(column))
    return doc.from_array([SENT_START], column)  # type: ignore[arg-type]
