"""Greedy parsing with spaCy's transition system, scored by NumPy.

This is the module that leans on the inner parts of spaCy's parser. A test holds it to the trees of
spaCy's own loop.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain
from types import SimpleNamespace
from typing import Any

import numpy
from spacy.attrs import SENT_START
from spacy.ml.parser_model import ParserStepModel
from spacy.pipeline import DependencyParser
from spacy.pipeline._parser_internals.nonproj import is_decorated
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model, noop, to_numpy

from spacy_mwe.network.classifier import Affine, token_vectors
from spacy_mwe.network.moves import KIND_PIECES, KINDS, Moves
from spacy_mwe.network.words import WordBatch, join

# Larger groups take fewer steps, but their table of features leaves the processor's cache.
_GROUP_WORDS = 4000
# Where spaCy lists the first word of the buffer and the top of the stack, among a state's words.
_BUFFER, _STACK = 0, 2
_STAND_IN_VOCAB = Vocab()


class GreedyParse:
    """A parser's weights, laid out for few NumPy calls a move.

    It builds trees without labels. An arc then gets the best label of the state that made it.
    """

    def __init__(self, model: Model, system: Any, strings: Any) -> None:
        self.tok2vec, *_, projection = model.get_ref("tok2vec").layers
        self.project = Affine.of(projection)
        weights, bias, pad = (
            to_numpy(model.get_ref("lower").get_param(name)) for name in ("W", "b", "pad")
        )
        roles, self.width, _, inputs = weights.shape
        # Each maxout piece gets adjacent columns, so that the maximum runs over whole rows.
        self.weights = weights.transpose(0, 3, 2, 1).reshape(roles, inputs, -1).copy()
        self.pad = pad[0].transpose(0, 2, 1).reshape(roles, -1)
        self.bias = bias.T.ravel()
        self.ones = numpy.ones(roles, dtype="float32")
        # All that `ParserStepModel.get_token_ids` reads from its model.
        self.step_model: Any = SimpleNamespace(state2vec=SimpleNamespace(nF=roles))

        moves, output = Moves(system), _output_layer(model, system.n_moves)
        self.score: Callable[[Any], Any] = output.__call__
        kinds = moves.kinds.tolist()
        if model.has_ref("kinds"):
            weights = model.get_ref("kinds").get_param("W")
            self.score = lambda hidden: hidden.dot(weights)
            kinds = [kind for kind in range(len(KINDS)) for _ in range(KIND_PIECES)]
        self.parser = _parser_of(kinds)
        self.arc_moves = [(m, output.only(m)) for m in map(moves.of_kind, "LR")]
        # The label of each move, then that of a root. Lifted arcs were not projective.
        labels = [*moves.labels, "ROOT"]
        hashes = [strings.add(label, allow_transient=False) for label in labels]
        self.labels = numpy.array(hashes, dtype="uint64")
        self.lifted = numpy.array(list(map(is_decorated, labels)))

    def __call__(self, words: WordBatch) -> tuple[Any, bytes]:
        """A row (offset to the head, label) for each word, and a byte: 1 if its arc was lifted."""
        arcs = numpy.empty((len(words), 2), dtype="uint64")
        moves = numpy.empty(len(words), dtype="int64")
        if len(words):
            vectors = token_vectors(self.tok2vec, words.docs)
            vectors = vectors[words.is_word] if words.has_spaces else vectors
            for group in _groups(words.pieces()):
                docs = [_stand_in(words.starts[start + 1 : end].tobytes()) for start, end in group]
                rows = join([numpy.arange(start, end) for start, end in group])
                arcs[rows, 0], moves[rows] = self._parse(docs, vectors.take(rows, axis=0))
        arcs[:, 1] = self.labels.take(moves)
        return arcs, self.lifted.take(moves).tobytes()

    def _parse(self, docs: list[Doc], vectors: Any) -> tuple[Any, Any]:
        """For each word, the offset to its head, and the move that attached it (-1 for none)."""
        states = self.parser.moves.init_batch(docs)
        words, hidden = self._finish(states, self._table(vectors))
        all_heads = chain.from_iterable(map(state.H, range(state.length)) for state in states)
        all_places = chain.from_iterable(range(state.length) for state in states)
        heads, places = (numpy.fromiter(i, "int64", len(vectors)) for i in (all_heads, all_places))
        offsets = numpy.where(heads < 0, 0, heads - places)
        moves = numpy.full(len(vectors), -1)
        # A left arc takes its child off the stack, and a right arc takes it out of the buffer.
        # So the arc was made in the last state that had the child there.
        steps, last = numpy.arange(len(words)), numpy.empty(len(vectors) + 1, dtype="int64")
        for role, is_child, (choices, score) in zip(
            (_STACK, _BUFFER), (offsets > 0, offsets < 0), self.arc_moves, strict=True
        ):
            last[words[:, role]] = steps
            scores = score(hidden.take(last[:-1][is_child], axis=0))
            moves[is_child] = choices.take(scores.argmax(axis=1))
        return offsets, moves

    def _table(self, vectors: Any) -> Any:
        """What each word adds to the hidden layer in each role, such as top of the stack."""
        table = numpy.empty((len(self.weights), len(vectors) + 1, len(self.bias)), dtype="float32")
        table[:, 0] = self.pad  # For no word, which spaCy numbers -1.
        numpy.matmul(self.project(vectors), self.weights, out=table[:, 1:])
        table[0] += self.bias
        return table

    def _finish(self, states: list[Any], table: Any) -> tuple[Any, Any]:
        """Move until all states are final. Returns the words and hidden layer at every step."""
        roles, size, columns = table.shape
        table, first_rows = table.reshape(-1, columns), numpy.arange(1, roles * size, size)[:, None]
        words_of, move = ParserStepModel.get_token_ids, self.parser.transition_states
        all_words, all_hidden = [], []
        while count := len(states):
            # These views are made again only when a state ends, since every call counts here.
            sums = numpy.empty((count, columns), dtype="float32")
            flat_sums = sums.ravel()
            first, *others = (sums[:, i : i + self.width] for i in range(0, columns, self.width))
            others = others or [first]
            while len(states) == count:
                words = words_of(self.step_model, states)
                rows = table.take(words.T + first_rows, axis=0)
                self.ones.dot(rows.reshape(roles, -1), out=flat_sums)
                hidden = first
                for piece in others:
                    hidden = numpy.maximum(hidden, piece)
                states = move(states, self.score(hidden))
                all_words.append(words)
                all_hidden.append(hidden)
        return numpy.concatenate(all_words), numpy.concatenate(all_hidden)


def _output_layer(model: Model, moves: int) -> Affine:
    if model.attrs["has_upper"]:
        output = Affine.of(model.get_ref("upper"))
    else:
        output = Affine(numpy.eye(moves, dtype="float32"), numpy.zeros(moves, dtype="float32"))
    # Labels that were added after training have no weights yet.
    bias = output.bias.copy()
    bias[list(model.attrs["unseen_classes"])] = -1e30
    return Affine(output.weights, bias)


def _parser_of(kinds: list[int]) -> Any:
    """spaCy's transition system, with a move of each of these kinds in turn, and no weights."""
    parser: Any = DependencyParser(Vocab(), noop())
    for i, kind in enumerate(kinds):
        parser.moves.add_action(kind, f"label{i}")
    return parser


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
