"""Loading the embedded pipeline, and others by name or path."""

from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_mwe.errors import InputError

EMBEDDED = "spacy_mwe"
EMBEDDED_PATH = Path(__file__).parent / "models" / "en_mwe_sm"


def load(**overrides: Any) -> Language:
    """Load the embedded English pipeline. `spacy.load("spacy_mwe")` calls this."""
    return spacy.util.load_model_from_path(EMBEDDED_PATH, **overrides)


def load_pipeline(name: str | Path, **overrides: Any) -> Language:
    """`spacy.load`, with a short message when `name` is no pipeline."""
    name = str(name)
    if not spacy.util.is_package(name) and not (Path(name) / "config.cfg").is_file():
        raise InputError(
            f"model '{name}' is neither an installed spaCy pipeline nor a folder that holds one"
        )
    try:
        return spacy.load(name, **overrides)
    except (OSError, ValueError, AttributeError, TypeError, ImportError) as error:
        raise InputError(f"model '{name}' cannot be loaded: {error}") from error
