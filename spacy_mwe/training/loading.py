"""Loading the pipelines that a training run learns from."""

from importlib.metadata import version
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_mwe.embedded import find_embedded
from spacy_mwe.pipelines import check_language, load_pipeline, use_gpu
from spacy_mwe.transformer.factory import find_transformer


def load_checked(name: str, lang: str, gpu_id: int) -> Language:
    """A pipeline that must be for this language."""
    nlp = load_pipeline(name)
    check_language(name, nlp.lang, lang)
    return on_device(nlp, gpu_id)


def load_for_language(folder: Path, lang: str = "") -> Language:
    """A saved network. With `lang`, it takes that language's tokenizer in place of its own."""
    if not lang:
        return spacy.load(folder)
    nlp = spacy.load(folder, config={"nlp": {"lang": lang}}, exclude=["tokenizer"])
    nlp.meta["lang"] = lang
    return nlp


def on_device(nlp: Language, gpu_id: int) -> Language:
    use_gpu(nlp, gpu_id if find_transformer(nlp) else -1)
    return nlp


def pipeline_key(name: str) -> object:
    """What tells this pipeline from others: an installed one's version, or a folder's contents."""
    if folder := find_embedded(name):
        return folder
    if name.isidentifier() and spacy.util.is_package(name):
        return name, version(name)
    return Path(name) if Path(name).is_dir() else name
