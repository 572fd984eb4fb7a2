"""A word encoder that sees prefixes and suffixes, and never sees whitespace tokens."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy
from spacy.attrs import IS_SPACE, ORTH
from spacy.lang.lex_attrs import word_shape
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc
from spacy.training import minibatch_by_words
from spacy.util import registry
from thinc.api import HashEmbed, Linear, Maxout, Model, add, chain, concatenate

from spacy_mwe.lang.spelling import normalize

# Long prefixes show the particle of `aufgeben`; long suffixes show inflection and clitics.
_PREFIXES, _SUFFIXES = (2, 3, 5), (1, 2, 3, 4)
# Hiding a word's identity now and then teaches the network to read unknown words by their affixes.
_WORD_DROPOUT = 0.1
_TENSOR_DROPOUT = 0.2
# Matrices for this many words stay in the processor's cache.
_GROUP_WORDS = 800


@lru_cache(maxsize=100_000)
def _features(text: str) -> tuple[int, ...]:
    word = normalize(BASE_NORMS.get(text, text))
    affixes = [f"{word[:n]}-" for n in _PREFIXES] + [f"-{word[-n:]}" for n in _SUFFIXES]
    return tuple(map(hash_string, (word, word_shape(text), *affixes)))


@registry.architectures("spacy_mwe.AffixEncoder.v1")
def build_affix_encoder(
    width: int, word_rows: int, affix_rows: int, encode: Model, read_tensor: bool = False
) -> Model:
    """Docs to one vector a token. Each word type is embedded once; `encode` adds context.

    With `read_tensor`, the vectors that a transformer left in `doc.tensor` are added in.
    """

    def table(rows: int, columns: range) -> Model:
        tables: list[Model] = [HashEmbed(width // 2, rows, column=i, seed=i + 1) for i in columns]
        return add(*tables) if len(tables) > 1 else tables[0]

    first_suffix = 2 + len(_PREFIXES)
    tables: Model = concatenate(
        HashEmbed(width, word_rows, column=0, seed=1),
        table(200, range(1, 2)),
        table(affix_rows, range(2, first_suffix)),
        table(affix_rows, range(first_suffix, first_suffix + len(_SUFFIXES))),
    )
    embed: Model = chain(tables, Maxout(width, width + 3 * (width // 2), nP=2, normalize=True))
    layers = [embed, encode, *([Linear(width)] if read_tensor else [])]
    return Model("affix_encoder", _forward, init=_initialize, layers=layers, dims={"nO": width})


def set_tensor_width(encoder: Model, width: int) -> None:
    """Tell an encoder with `read_tensor` how wide the transformer is, before it is initialized."""
    for projection in encoder.layers[2:]:
        projection.set_dim("nI", width)


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize()


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Any], Callable]:
    embed, encode, *project = model.layers
    ops: Any = model.ops
    width = model.get_dim("nO")
    columns = [doc.to_array([ORTH, IS_SPACE]) for doc in docs]
    is_word = [column[:, 1] == 0 for column in columns]
    words = [column[kept, 0] for column, kept in zip(columns, is_word, strict=True)]
    outputs = [ops.alloc2f(len(doc), width) for doc in docs]
    filled = [i for i, found in enumerate(words) if len(found)]
    if not filled:
        return outputs, lambda d_outputs: []

    types, type_of_word = numpy.unique(numpy.concatenate(words), return_inverse=True)
    strings = docs[0].vocab.strings
    keys = numpy.array([_features(strings[key]) for key in types.tolist()], dtype="uint64")
    if is_train:
        keys[numpy.random.random(len(keys)) < _WORD_DROPOUT, 0] = 0
    type_vectors, backprop_embed = embed(ops.asarray(keys), is_train)
    rows = ops.asarray1i(type_of_word.astype("int32"))
    ends = numpy.cumsum([len(words[i]) for i in filled])
    vectors = type_vectors[rows]
    if project:
        tensors = ops.asarray2f(numpy.concatenate([docs[i].tensor[is_word[i]] for i in filled]))
        if is_train:
            tensors *= ops.get_dropout_mask(tensors.shape, _TENSOR_DROPOUT)
        projected, backprop_project = project[0](tensors, is_train)
        vectors += projected
    inputs = dict(zip(filled, ops.xp.split(vectors, ends[:-1].tolist()), strict=True))
    groups = minibatch_by_words(filled, _GROUP_WORDS, get_length=lambda i: len(words[i]))
    for group in [filled] if is_train else groups:
        encoded, backprop_encode = encode([inputs[i] for i in group], is_train)
        for i, found in zip(group, encoded, strict=True):
            outputs[i][is_word[i]] = found

    def backprop(d_outputs: list[Any]) -> list[Any]:
        d_words = ops.xp.concatenate(backprop_encode([d_outputs[i][is_word[i]] for i in filled]))
        d_types = ops.alloc2f(len(types), width)
        ops.scatter_add(d_types, rows, d_words)
        backprop_embed(d_types)
        if project:
            backprop_project(d_words)
        return []

    return outputs, backprop
