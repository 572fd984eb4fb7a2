"""The `mwe_transformer` factory. Every spaCy process imports it, so it must not import torch."""

from importlib.util import find_spec
from typing import Any

from spacy.language import Language

from spacy_mwe.errors import InputError

FACTORY = "mwe_transformer"
DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
REQUIREMENTS = ["spacy-transformers>=2,<3", "transformers>=5"]


def require_extra() -> None:
    if not find_spec("spacy_transformers"):
        raise InputError("a transformer needs more packages: pip install 'spacy-mwe[transformers]'")


def find_transformer(nlp: Language) -> Any:
    """The pipeline's `mwe_transformer` component, or None."""
    return next((nlp.get_pipe(n) for n, f in nlp.pipe_factories.items() if f == FACTORY), None)


@Language.factory(
    FACTORY,
    default_config={
        "encoder": DEFAULT_ENCODER,
        "frozen": 0.67,
        "tuned": 0.17,
        "int8": True,
        "tuning": {
            "learn_rate": 0.0001,
            "epochs": 2,
            "max_words": 60_000,
            "step_words": 200,
            "dropout": 0.6,
        },
    },
    assigns=["doc.tensor"],
)
def make_transformer(
    nlp: Language,
    name: str,
    encoder: str,
    frozen: float,
    tuned: float,
    int8: bool,
    tuning: dict[str, Any],
) -> Any:
    require_extra()
    from spacy_mwe.transformer.component import MWETransformer
    from spacy_mwe.transformer.encoder import Encoder

    return MWETransformer(name, Encoder(nlp.vocab, encoder, frozen, tuned, int8), tuning)
