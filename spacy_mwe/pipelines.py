"""Loading the embedded pipelines, and others by name or path."""

import importlib.util
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc

from spacy_mwe.doc.categories import Categories
from spacy_mwe.embedded import embedded_path, find_embedded
from spacy_mwe.errors import InputError

_BEYOND_SYNTAX = (
    "ner",
    "mwe",
    "mwe_selector",
    "mwe_corrector",
    "mwe_ruler",
    "mwe_association",
    "merge_mwes",
)


def load(lang: str = "en", **overrides: Any) -> Language:
    """Load a language's embedded pipeline. `spacy.load("spacy_mwe")` calls this for English."""
    return spacy.util.load_model_from_path(embedded_path(lang), **overrides)


def pipeline_language(name: str) -> str | None:
    """The language of a pipeline, without loading it; None if there is no such pipeline."""
    embedded = find_embedded(name)
    folder = embedded or Path(name)
    if not embedded and name.isidentifier() and spacy.util.is_package(name):
        spec = importlib.util.find_spec(name)
        folder = Path(spec.origin).parent if spec and spec.origin else folder
    meta = folder / "meta.json"
    return srsly.read_json(meta).get("lang") if meta.is_file() else None


def check_exists(name: str) -> None:
    if pipeline_language(name) is None:
        raise InputError(
            f"model '{name}' is neither an installed spaCy pipeline nor a folder that holds one"
        )


def check_language(name: str, found: str | None, expected: str | None) -> None:
    """Refuse a pipeline for another language. `xx` stands for any."""
    if found != expected and "xx" not in (found, expected):
        raise InputError(
            f"model '{name}' is for language '{found}', not '{expected}'; "
            f"name a model that was trained on '{expected}'"
        )


def language_to_check(name: str, declared: str | None) -> str | None:
    """The language that text for this pipeline must be in; None if the user has `declared` it."""
    own = pipeline_language(name)
    if declared and own not in (None, "xx", declared.lower()):
        raise InputError(
            f"model '{name}' is for '{own}', but --lang is '{declared}'; "
            f"name a pipeline for '{declared}' with --model"
        )
    return None if declared else own


def load_pipeline(name: str | Path, **overrides: Any) -> Language:
    """`spacy.load`, with a short message when `name` is no pipeline."""
    name = str(name)
    check_exists(name)
    try:
        return spacy.load(find_embedded(name) or name, **overrides)
    except (OSError, ValueError, AttributeError, TypeError, ImportError) as error:
        raise InputError(f"model '{name}' cannot be loaded: {error}") from error


def parse_texts(nlp: Language, texts: Iterable[str]) -> Iterator[Doc]:
    """Docs with tags, lemmas and trees. Components that add only names or MWEs are skipped."""
    unused = [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory in _BEYOND_SYNTAX]
    return nlp.pipe(texts, batch_size=64, disable=unused)


def finds_mwes(nlp: Language) -> bool:
    """Whether a component of the pipeline sets `Doc._.mwes`."""
    return any("doc._.mwes" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)


def set_threshold(nlp: Language, threshold: float | None) -> None:
    """Change the lowest score that the pipeline's selector keeps, unless `threshold` is None."""
    for _, component in nlp.pipeline if threshold is not None else ():
        if hasattr(component, "set_threshold"):
            component.set_threshold(threshold)


def set_categories(nlp: Language, categories: Categories) -> None:
    """Have the pipeline's selector keep only these categories, unless `categories` is None."""
    if categories is not None:
        if not (able := [pipe for _, pipe in nlp.pipeline if hasattr(pipe, "set_categories")]):
            raise InputError("categories can only be chosen in a pipeline with mwe_selector or mwe")
        # A corrector has categories of its own, and may relabel what is found before it.
        last = max((i for i, pipe in enumerate(able) if hasattr(pipe, "corrections")), default=0)
        for component in able[last:]:
            component.set_categories(categories)


def use_gpu(nlp: Language, gpu_id: int) -> None:
    """Run the components that can use a GPU on this one. A negative number means none."""
    if gpu_id >= 0:
        if not (able := [pipe for _, pipe in nlp.pipeline if hasattr(pipe, "use_gpu")]):
            raise InputError("--gpu-id is for transformer pipelines; the others run on the CPU")
        for component in able:
            component.use_gpu(gpu_id)


def load_finder(
    name: str,
    patterns: Path | None = None,
    threshold: float | None = None,
    gpu_id: int = -1,
    categories: Categories = None,
) -> Language:
    """A pipeline that finds MWEs, and also those of the list in `patterns`."""
    nlp = load_pipeline(name)
    set_threshold(nlp, threshold)
    set_categories(nlp, categories)
    use_gpu(nlp, gpu_id)
    if patterns:
        ruler = nlp.add_pipe("mwe_ruler", name="mwe_ruler_extra")
        ruler.load_patterns(patterns)  # type: ignore[attr-defined]
    if not finds_mwes(nlp):
        raise InputError(f"model '{name}' has no component that finds MWEs")
    return nlp
