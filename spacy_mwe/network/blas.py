"""Faster matrix products for our own pipelines, with no process-wide setting changed."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model, NumpyOps

from spacy_mwe.network.taggers import use_array_taggers
from spacy_mwe.network.threads import one_thread
from spacy_mwe.network.tokenizer import use_clean_tokenizer


class OneThreadOps(NumpyOps):
    """NumPy's BLAS, which is about three times as fast as thinc's BLIS."""

    def __init__(self) -> None:
        super().__init__(use_blis=False)

    def gemm(self, *args: Any, **kwargs: Any) -> Any:
        with one_thread():
            return super().gemm(*args, **kwargs)


def use_numpy_blas(nlp: Language) -> Language:
    """Give every CPU layer of the pipeline the faster ops."""
    ops = OneThreadOps()
    for _, component in nlp.components:
        model = getattr(component, "model", None)
        if isinstance(model, Model):
            for layer in model.walk():
                if layer.ops.device_type == "cpu":
                    layer.ops = ops
    return nlp


def speed_up(nlp: Language) -> Language:
    """What every config of ours runs on its pipeline. Stored configs fix the registered name."""
    use_array_taggers(nlp)
    use_clean_tokenizer(nlp)  # The earliest configs have no callback for the tokenizer.
    return use_numpy_blas(nlp)


@registry.callbacks("spacy_mwe.use_numpy_blas.v1")
def make_blas_callback() -> Callable[[Language], Language]:
    return speed_up
