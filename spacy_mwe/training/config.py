"""The spaCy config that training starts from."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import spacy
from thinc.api import Config

from spacy_mwe.errors import InputError
from spacy_mwe.lang.blank import blank_pipeline
from spacy_mwe.transformer.factory import FACTORY


def load_config(
    lang: str, path: Path | None = None, transformer: str | None = None, **overrides: Any
) -> Config:
    """The config for a language, from a file or from a folder such as `configs`.

    `transformer` names an encoder, and `overrides` have dotted names.
    """
    path = path or Path(str(files("spacy_mwe.configs")))
    if path.is_dir():
        path /= "transformer.cfg" if transformer else "cpu.cfg"
    if not path.is_file():
        raise InputError("no such config file", path)
    blank = blank_pipeline(lang)
    try:
        config = spacy.util.load_config(path, overrides={"nlp.lang": blank.lang, **overrides})
        missing = {"components", "training", "system"} - config.keys()
        if missing or "tokenizer" not in config["nlp"]:
            raise ValueError("it is not complete; start from a copy of configs/cpu.cfg")
    except ValueError as error:
        raise InputError(f"not a usable config: {' '.join(str(error).split())}", path) from None
    if transformer:
        if not has_transformer(config):
            raise InputError("has no transformer; start from configs/transformer.cfg", path)
        if transformer != "default":
            _transformer_block(config)["encoder"] = transformer
    # Chinese, Japanese and a few more bring a tokenizer of their own.
    if config["nlp"]["tokenizer"] == {"@tokenizers": "spacy.Tokenizer.v1"}:
        config["nlp"]["tokenizer"] = blank.config["nlp"]["tokenizer"]
    return config


def has_transformer(config: Config) -> bool:
    return bool(_transformer_block(config))


def _transformer_block(config: Config) -> dict[str, Any]:
    return next((c for c in config["components"].values() if c.get("factory") == FACTORY), {})
