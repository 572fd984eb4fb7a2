"""Fewer numbers a word, for a classifier that has hundreds of labels."""

from spacy.util import registry
from thinc.api import Linear, Model, chain, with_array


@registry.architectures("spacy_mwe.Bottleneck.v1")
def build_bottleneck(tok2vec: Model, width: int) -> Model:
    """The vectors of `tok2vec`, projected to `width`. Each label then costs that much less."""
    projection = Linear(width, tok2vec.get_dim("nO"))
    model: Model = chain(tok2vec, with_array(projection))
    model.set_dim("nO", width)
    model.set_ref("source", tok2vec)
    model.set_ref("projection", projection)
    return model


def bottleneck_parts(model: Model) -> tuple[Model, list[Model]]:
    """The layer that gives the vectors, and the projections, if any, that follow it."""
    if model.has_ref("projection"):
        return model.get_ref("source"), [model.get_ref("projection")]
    return model, []
