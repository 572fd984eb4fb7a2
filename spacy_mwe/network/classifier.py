"""The best label for each token, from a `spacy.Tagger` model, without thinc's softmax."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc
from thinc.api import Model, to_numpy

from spacy_mwe.network.bottleneck import bottleneck_parts
from spacy_mwe.network.threads import one_thread
from spacy_mwe.network.words import join

# The scores of this many tokens stay in the processor's cache.
_BLOCK_TOKENS = 256


class Affine(NamedTuple):
    """Weights with a column for each output, and a bias."""

    weights: Any
    bias: Any

    @staticmethod
    def of(layer: Model) -> "Affine":
        return Affine(to_numpy(layer.get_param("W")).T.copy(), to_numpy(layer.get_param("b")))

    def only(self, outputs: Any) -> "Affine":
        return Affine(self.weights.take(outputs, axis=1), self.bias[outputs])

    def __call__(self, vectors: Any) -> Any:
        result = vectors.dot(self.weights)
        result += self.bias
        return result


def token_vectors(tok2vec: Model, docs: Sequence[Doc]) -> Any:
    """A row for each token of the batch, on the CPU."""
    return join([to_numpy(vectors) for vectors in tok2vec.predict(docs)])


def output_weights(model: Model) -> Any:
    return model.get_ref("softmax").get_param("W")


def is_classifier(model: Model) -> bool:
    """Whether the model has the parts that spaCy's own tagger architectures have."""
    return bool(model.has_ref("tok2vec") and model.has_ref("softmax"))


class Classifier:
    def __init__(self, model: Model) -> None:
        self.tok2vec, projections = bottleneck_parts(model.get_ref("tok2vec"))
        self.layers = [Affine.of(layer) for layer in (*projections, model.get_ref("softmax"))]

    def scores(self, vectors: Any) -> Any:
        for layer in self.layers:
            vectors = layer(vectors)
        return vectors

    def best(self, vectors: Any) -> Any:
        with one_thread():
            blocks = range(0, len(vectors), _BLOCK_TOKENS)
            return join(
                [self.scores(vectors[i : i + _BLOCK_TOKENS]).argmax(axis=1) for i in blocks]
            )
