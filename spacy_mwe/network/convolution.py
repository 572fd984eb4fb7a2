"""thinc's maxout layers for prediction alone, in few passes over blocks that fit in the cache."""

from typing import Any

import numpy
from thinc.api import Model

_BLOCK_WORDS = 768
_LAYER = ["expand_window", "maxout", "layernorm", "dropout"]


class NormedMaxout:
    """The first `Maxout(normalize=True)` in `model`."""

    def __init__(self, model: Model) -> None:
        maxout, norm = (
            next(node for node in model.walk() if node.name == name)
            for name in ("maxout", "layernorm")
        )
        weights: Any = maxout.get_param("W")
        self.width, self.pieces, inputs = weights.shape
        # Each piece gets adjacent columns, so that the maximum runs over whole rows.
        self.weights = weights.transpose(2, 1, 0).reshape(inputs, -1).copy()
        self.bias = maxout.get_param("b").T.ravel()
        # `__call__` divides by a row's length, which is this many times its standard deviation.
        self.gain = norm.get_param("G") * self.width**0.5
        self.shift = norm.get_param("b")
        self.averager = numpy.full((self.width, 1), 1 / self.width, dtype="float32")

    def __call__(self, inputs: Any) -> Any:
        pieces = inputs @ self.weights
        pieces += self.bias
        best = pieces[:, : self.width]
        for start in range(self.width, self.pieces * self.width, self.width):
            best = numpy.maximum(best, pieces[:, start : start + self.width])
        best -= best @ self.averager
        squares = numpy.einsum("ij,ij->i", best, best)
        squares += 1e-8 * self.width
        best *= (squares**-0.5)[:, None]
        best *= self.gain
        best += self.shift
        return best


class Convolution:
    """What `spacy.MaxoutWindowEncoder.v2` computes, with a window of one word on each side."""

    def __init__(self, encode: Model) -> None:
        self.layers = [NormedMaxout(node) for node in _residuals(encode)]
        self.reach = len(self.layers)

    @staticmethod
    def computes(encode: Model) -> bool:
        depth = len(_residuals(encode))
        leaves = [node for node in encode.walk(order="dfs_pre") if not node.layers]
        return (
            [node.name for node in leaves] == _LAYER * depth
            and encode.attrs.get("pad") == depth
            and leaves[0].attrs["window_size"] == 1
        )

    def __call__(self, vectors: Any) -> Any:
        """Vectors in context. The first and last `reach` rows are only context, and get none."""
        margins = 2 * self.reach
        output = numpy.empty((len(vectors) - margins, vectors.shape[1]), dtype="float32")
        for start in range(0, len(output), _BLOCK_WORDS):
            block = vectors[start : start + _BLOCK_WORDS + margins]
            for layer in self.layers:
                middle = block[1:-1]
                block = layer(numpy.concatenate((block[:-2], middle, block[2:]), axis=1))
                block += middle
            output[start : start + _BLOCK_WORDS] = block
        return output


def _residuals(encode: Model) -> list[Model]:
    nodes = encode.walk(order="dfs_pre")
    return [n for n in nodes if len(n.layers) == 1 and n.name.startswith("residual(")]
