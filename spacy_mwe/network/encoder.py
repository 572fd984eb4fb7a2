"""A word encoder that sees prefixes and suffixes, and never sees whitespace tokens."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy
from spacy.tokens import Doc
from spacy.training import minibatch_by_words
from spacy.util import registry
from thinc.api import Linear, Model

from spacy_mwe.errors import check_version
from spacy_mwe.network.convolution import Convolution
from spacy_mwe.network.embedding import TypeCache, build_embedding, spelling_keys
from spacy_mwe.network.prepared import Prepared
from spacy_mwe.network.threads import one_thread
from spacy_mwe.network.words import WordBatch, split

# Hiding a word's identity now and then teaches the network to read unknown words by their affixes.
_WORD_DROPOUT = 0.1
_TENSOR_DROPOUT = 0.2
# Matrices for this many words stay in the processor's cache.
_GROUP_WORDS = 800

_training_keys = lru_cache(maxsize=100_000)(spelling_keys)


class AffixEncoder(Model):
    """Its layers train as thinc's do. Prediction takes a faster road to the same vectors."""

    # Version 1 was thinc's own format. Version 2 has 16-bit weights, which halves a pipeline.
    format_version = 2

    def __init__(self, layers: list[Model], width: int) -> None:
        super().__init__(
            "affix_encoder", _forward, init=_initialize, layers=layers, dims={"nO": width}
        )
        self._fast: Prepared[tuple[TypeCache, Convolution] | None] = Prepared()
        self._mixer = next(node for node in layers[0].walk() if node.name == "maxout")

    def fast_layers(self) -> tuple[TypeCache, Convolution] | None:
        """None on a GPU, and where a config has named another layer as `encode`."""
        embed, encode = self.layers[:2]

        def prepare() -> tuple[TypeCache, Convolution] | None:
            fits = self.ops.device_type == "cpu" and Convolution.computes(encode)
            return (TypeCache(embed), Convolution(encode)) if fits else None

        return self._fast.get(self._mixer.get_param("W"), prepare)

    def to_dict(self) -> dict[str, Any]:
        return {**_with_type(super().to_dict(), "float16"), "version": self.format_version}

    def from_dict(self, msg: dict[str, Any]) -> Model:
        check_version(msg.get("version", 1), self.format_version, "the encoder's weights")
        return super().from_dict(_with_type(msg, "float32"))


def _with_type(state: dict[str, Any], dtype: str) -> dict[str, Any]:
    params = [
        {name: None if array is None else array.astype(dtype, copy=False) for name, array in node}
        for node in map(dict.items, state["params"])
    ]
    return {**state, "params": params}


@registry.architectures("spacy_mwe.AffixEncoder.v1")
def build_affix_encoder(
    width: int, word_rows: int, affix_rows: int, encode: Model, read_tensor: bool = False
) -> Model:
    """Docs to one vector a token. Each word type is embedded once; `encode` adds context.

    With `read_tensor`, the vectors that a transformer left in `doc.tensor` are added in.
    """
    embed = build_embedding(width, word_rows, affix_rows)
    return AffixEncoder([embed, encode, *([Linear(width)] if read_tensor else [])], width)


def set_tensor_width(encoder: Model, width: int) -> None:
    """Tell an encoder with `read_tensor` how wide the transformer is, before it is initialized."""
    for projection in encoder.layers[2:]:
        projection.set_dim("nI", width)


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize()


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Any], Callable]:
    ops: Any = model.ops
    if not docs or not len(words := WordBatch(docs)):
        return [ops.alloc2f(len(doc), model.get_dim("nO")) for doc in docs], lambda d_outputs: []
    # `Model.copy` gives a plain Model.
    fast = not is_train and isinstance(model, AffixEncoder) and model.fast_layers()
    if fast:
        with one_thread():
            return _predict(model, words, *fast), lambda d_outputs: []
    return _run_layers(model, words, is_train)


def _predict(model: Model, words: WordBatch, embed: TypeCache, encode: Convolution) -> list[Any]:
    # As in thinc, rows of zeros around each paragraph keep it out of its neighbours' reach.
    lengths = [end - start for start, end in pairwise(words.bounds)]
    gaps = numpy.arange(0, encode.reach * len(lengths), encode.reach).repeat(lengths)
    rows = gaps + numpy.arange(len(words))
    orths = numpy.zeros(len(words) + encode.reach * (len(lengths) + 1), dtype="uint64")
    orths[encode.reach :][rows] = words.orths
    vectors = embed(orths, words.docs[0].vocab.strings)
    for project in model.layers[2:]:
        vectors[encode.reach :][rows] += project.predict(_tensors(model, words))
    encoded = encode(vectors)
    del vectors
    by_doc = (encoded.take(rows[start:end], axis=0) for start, end in pairwise(words.doc_bounds))
    masks = split(words.is_word, words.docs)
    return [_among_spaces(model, *pair) for pair in zip(by_doc, masks, strict=True)]


def _among_spaces(model: Model, vectors: Any, is_word: Any) -> Any:
    """A row for each token: the words' vectors, and zeros for whitespace."""
    if len(vectors) == len(is_word):
        return vectors
    rows = model.ops.alloc2f(len(is_word), vectors.shape[1])
    rows[is_word] = vectors
    return rows


def _tensors(model: Model, words: WordBatch) -> Any:
    pairs = zip(words.docs, split(words.is_word, words.docs), strict=True)
    tensors = [doc.tensor[is_word] for doc, is_word in pairs if is_word.any()]
    joined: Any = numpy.concatenate(tensors)
    return model.ops.asarray2f(joined)


def _run_layers(model: Model, words: WordBatch, is_train: bool) -> tuple[list[Any], Callable]:
    embed, encode, *project = model.layers
    ops: Any = model.ops
    types, type_of_word = numpy.unique(words.orths, return_inverse=True)
    strings, keys_of = words.docs[0].vocab.strings, _training_keys if is_train else spelling_keys
    keys = numpy.array([keys_of(strings[key]) for key in types.tolist()], dtype="uint64")
    if is_train:
        keys[numpy.random.random(len(keys)) < _WORD_DROPOUT, 0] = 0
    type_vectors, backprop_embed = embed(ops.asarray(keys), is_train)
    rows = ops.asarray1i(type_of_word.astype("int32"))
    vectors = type_vectors[rows]
    if project:
        tensors = _tensors(model, words)
        if is_train:
            tensors *= ops.get_dropout_mask(tensors.shape, _TENSOR_DROPOUT)
        projected, backprop_project = project[0](tensors, is_train)
        vectors += projected
    paragraphs, encoded = ops.xp.split(vectors, words.bounds[1:-1]), []
    for group in [paragraphs] if is_train else minibatch_by_words(paragraphs, _GROUP_WORDS):
        found, backprop_encode = encode(group, is_train)
        encoded += found
    by_doc = ops.xp.split(ops.xp.concatenate(encoded), words.doc_bounds[1:-1])
    masks = split(words.is_word, words.docs)

    def backprop(d_outputs: list[Any]) -> list[Any]:
        d_encoded = ops.xp.concatenate(d_outputs)[words.is_word]
        d_words = ops.xp.concatenate(backprop_encode(ops.xp.split(d_encoded, words.bounds[1:-1])))
        d_types = ops.alloc2f(len(types), vectors.shape[1])
        ops.scatter_add(d_types, rows, d_words)
        backprop_embed(d_types)
        if project:
            backprop_project(d_words)
        return []

    return [_among_spaces(model, *pair) for pair in zip(by_doc, masks, strict=True)], backprop
