"""Training on a base: a pipeline that keeps all its components, and gains one that knows MWEs.

A base that finds no MWEs gains a selector, and one that does gains a corrector.
"""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.language import Language
from spacy.training import Example

from spacy_mwe.doc.categories import choose_categories
from spacy_mwe.embedded import model_for
from spacy_mwe.errors import InputError
from spacy_mwe.evaluate.parseme import evaluate
from spacy_mwe.identify.corrector import Corrector
from spacy_mwe.identify.guest import Guest
from spacy_mwe.identify.ruler import Ruler
from spacy_mwe.identify.selector import Selector
from spacy_mwe.lang.blank import blank_pipeline
from spacy_mwe.pipelines import check_language, load_pipeline, use_gpu
from spacy_mwe.tagging.sentences import tag_sentences
from spacy_mwe.training.base_examples import read_with_base
from spacy_mwe.training.corrections import fit_corrector, unmarked_categories
from spacy_mwe.training.data import RecipeData
from spacy_mwe.training.lexicon import read_dictionaries
from spacy_mwe.training.parts import split_into_parts
from spacy_mwe.training.recipe import Recipe, expand
from spacy_mwe.training.selector import fit_selector
from spacy_mwe.transformer.factory import find_transformer

_SHOWN = 10
_BASES_OWN_META = ("author", "email", "url")


def train_on_base(data: RecipeData, gpu_id: int, report: Callable[[str], None]) -> Language:
    """The recipe's base with its new component, and any held-out scores in `meta`."""
    recipe = data.recipe
    sentences = data.annotated(recipe.train) + ([] if recipe.keep_dev_out else data.dev)
    sentences = [sentence for sentence in sentences if sentence.mwes is not None]
    blank = blank_pipeline(recipe.lang)
    dictionary = read_dictionaries(blank, expand(recipe.dictionary))
    name = model_for(recipe.base or "", blank.lang)
    nlp = load_pipeline(name)
    check_language(name, nlp.lang, blank.lang)
    use_gpu(nlp, gpu_id)
    later = _later_components(nlp)
    corrects = any(_sets_mwes(nlp, pipe) for pipe in nlp.pipe_names if pipe not in later)
    mwes = sum(len(sentence.mwes or ()) for sentence in sentences)
    if not corrects and not mwes:
        raise InputError("the training data marks no MWEs", recipe.train[0].path[0])
    if not corrects and recipe.marked:
        raise InputError(f"marked: base '{recipe.base}' has no trained MWEs to correct")

    report(f"{len(sentences):,} sentences, {mwes:,} MWEs.")
    with nlp.select_pipes(disable=later):
        _check_parser(nlp, recipe, " ".join(sentences[0].forms))
        examples = read_with_base(nlp, sentences)
    scores = {}
    if corrects:
        labels = _labels(nlp, later, examples)
        unmarked = _unmarked(recipe, labels, examples, report)
        corrector: Corrector = _add(nlp, "mwe_corrector", later)
        corrector.earlier_labels = sorted(labels)
        if rejected := fit_corrector(corrector, examples, unmarked, dictionary, recipe.threshold):
            more = f" and {len(rejected) - _SHOWN:,} more" * (len(rejected) > _SHOWN)
            report(f"Found by the base, but struck out: {', '.join(rejected[:_SHOWN])}{more}.")
    else:
        selector = _add(nlp, "mwe_selector", later)
        scores = fit_selector(selector, split_into_parts(examples), dictionary, recipe.threshold)
        report(f"Cross-validated: MWE-based F1 {100 * scores['f']:.1f}")
    if recipe.keep_dev_out and (dev := [s for s in data.dev if s.mwes is not None]):
        scores = evaluate(dev, (sentence for sentence, _ in tag_sentences(nlp, dev)))["mwe"]
        report(f"On dev: MWE-based F1 {100 * scores['f']:.1f}")
    _describe(nlp, recipe, scores)
    return nlp


def _later_components(nlp: Language) -> list[str]:
    """The last components, which are to follow the new one.

    A user's list has the last word, and tokens are best merged once the MWEs are known.
    """
    later: list[str] = []
    tail: list[str] = []
    for name, component in reversed(nlp.pipeline):
        meta = nlp.get_pipe_meta(name)
        is_list = isinstance(component, Ruler) and not component.overwrite
        if not is_list and (_sets_mwes(nlp, name) or "token.dep" in meta.assigns):
            break
        tail = [name, *tail]
        if is_list or meta.retokenizes:
            later = tail
    return later


def _sets_mwes(nlp: Language, name: str) -> bool:
    return "doc._.mwes" in nlp.get_pipe_meta(name).assigns


def _check_parser(nlp: Language, recipe: Recipe, text: str) -> None:
    if not nlp(text).has_annotation("DEP"):
        guests = [pipe.source for _, pipe in nlp.pipeline if isinstance(pipe, Guest)]
        remedy = f"its MWE model, '{guests[0]}'" if guests else "a pipeline that has one"
        raise InputError(
            f"base '{recipe.base}' has no parser; take as the base {remedy}, or train without one"
        )


def _add(nlp: Language, factory: str, later: Sequence[str]) -> Any:
    """A base that was itself corrected already has a component of this name."""
    numbered = (f"{factory}_{n}" for n in range(2, len(nlp.component_names) + 2))
    name = next(name for name in (factory, *numbered) if name not in nlp.component_names)
    return nlp.add_pipe(factory, name, before=later[0] if later else None)


def _labels(nlp: Language, later: Sequence[str], examples: Sequence[Example] = ()) -> set[str]:
    """The categories that the components before the `later` ones can give."""
    labels = {mwe.category for example in examples for mwe in example.predicted._.mwes}
    for name, component in nlp.pipeline:
        if isinstance(component, Guest):
            labels |= _labels(component.nlp, ())
        elif isinstance(component, Selector | Ruler) and name not in later:
            labels.update(component.labels)
    return labels


def _unmarked(
    recipe: Recipe, labels: set[str], examples: Sequence[Example], report: Callable[[str], None]
) -> set[str]:
    if recipe.marked == ["all"]:
        return set()
    if recipe.marked:
        own = {mwe.category for example in examples for mwe in example.reference._.mwes}
        return labels.difference(choose_categories(recipe.marked, labels | own) or ())
    if unmarked := unmarked_categories(examples):
        report(
            f"The corpus marks no {', '.join(sorted(unmarked))}, so the base's finds of these "
            "stay. If you meant to strike them out, give --marked all."
        )
    return unmarked


def _describe(nlp: Language, recipe: Recipe, scores: dict[str, float]) -> None:
    """Under the base's name, its wheel would replace the base's when it is installed."""
    meta = nlp.meta
    base = f"{nlp.lang}_{meta['name']} {meta['version']}"
    kept = {k: v for k, v in meta.get("performance", {}).items() if not k.startswith("mwe_")}
    meta.update(
        dict.fromkeys(_BASES_OWN_META, ""),
        name="mwe_trf" if find_transformer(nlp) else "mwe_sm",
        version="0.0.0",
        description=f"{base}, trained further to find multiword expressions.",
        performance=kept | {f"mwe_{key}": scores[key] for key in "prf" if scores},
    )
    meta.update(recipe.meta)
