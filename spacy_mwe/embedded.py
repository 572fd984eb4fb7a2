"""The pipelines that come with the package: their languages, names and folders."""

from pathlib import Path

import spacy

from spacy_mwe.errors import InputError

# As a model's name, this is English unless a language is given beside it.
EMBEDDED = "spacy_mwe"
LANGUAGES = ("en", "de", "nl", "fr", "es")
_MODELS = Path(__file__).parent / "models"


def embedded_path(lang: str) -> Path:
    """The folder of a language's pipeline."""
    if (code := lang.lower()) not in LANGUAGES:
        raise InputError(
            f"there is no embedded pipeline for language '{lang}', only for "
            f"{', '.join(LANGUAGES)}. Train one with `spacy-mwe train CORPUS --lang {lang} -o "
            "FOLDER`, and name that folder as the model"
        )
    return _MODELS / f"{code}_mwe_sm"


def model_for(name: str, lang: str | None) -> str:
    """The name, unless it is the default: then that of the language's embedded pipeline."""
    if name != EMBEDDED or not lang or lang.lower() in ("en", "xx"):
        return name
    embedded_path(lang)
    return f"{EMBEDDED}:{lang.lower()}"


def find_embedded(name: str) -> Path | None:
    """The folder that `spacy_mwe`, `spacy_mwe:de` or `de_mwe_sm` stands for.

    A user's own pipeline may have the last kind of name too, and then it goes first.
    """
    package, _, lang = name.partition(":")
    if package == EMBEDDED:
        return embedded_path(lang or "en")
    folder = next((path for path in map(embedded_path, LANGUAGES) if path.name == name), None)
    return None if not folder or Path(name).exists() or spacy.util.is_package(name) else folder
