"""Annotated corpora: reading and writing them, training on them, and scoring against them."""

import re
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_mwe.api.arguments import File, as_path
from spacy_mwe.errors import InputError
from spacy_mwe.pipelines import finds_mwes, load_pipeline

if TYPE_CHECKING:
    from spacy_mwe.corpus.sentence import Sentence
    from spacy_mwe.evaluate.comparison import AnnotatedCorpus
    from spacy_mwe.render.notebook import Scores, Sentences


def read_corpus(path: File, *, lang: str | Language | None = None) -> "Sentences":
    """The sentences of an annotated corpus, in any format, as a list.

    `lang`, a language code or a pipeline, splits the words of a format that holds raw text.
    """
    from spacy_mwe.corpus import read
    from spacy_mwe.render.notebook import Sentences

    return Sentences(read.read_corpus(Path(path), lang=lang))


def write_corpus(
    sentences: "Iterable[Sentence | Doc]", path: File, format: str | None = None
) -> None:
    """Write sentences or Docs in `format`, or else in the one that the extension names."""
    from spacy_mwe.corpus import save

    save.write_corpus(sentences, Path(path), format)


def train(
    corpus: "AnnotatedCorpus | None" = None,
    output: File | None = None,
    *,
    base: File | Language | None = None,
    lang: str | None = None,
    recipe: File | None = None,
    data: File = ".",
    work: File | None = None,
    gpu_id: int = -1,
    report: Callable[[str], None] = print,
    **settings: Any,
) -> Language:
    """A pipeline trained on files, sentences or Docs. `output` is a folder to save it in.

    It needs a `base` to build on, a `lang` to start from nothing, or a `recipe`. `settings` are
    any others that a recipe has, such as `dev`, `test` and `dictionary`, and replace the file's.
    `report` gets each line of progress.
    """
    from spacy_mwe.training import workflow
    from spacy_mwe.training.recipe import recipe_from

    with tempfile.TemporaryDirectory() as scratch:
        if isinstance(base, Language):
            base.to_disk(Path(scratch, "base"))
            base = Path(scratch, "base")
        settings |= {"train": corpus, "lang": lang, "base": base and str(base)}
        for role in ("train", "dev", "test"):
            settings[role] = _as_files(settings.get(role), Path(scratch, role))
        chosen = recipe_from(as_path(recipe), Path(data), **settings)
        folder = as_path(output) or Path(scratch, "model")

        def tell(line: str) -> None:
            if scratch not in line:
                report(line)

        try:
            workflow.train(chosen, folder, as_path(work), gpu_id=gpu_id, report=tell)
        except InputError as error:
            # The caller gave no such files, and knows them only by their role.
            error.args = (re.sub(rf"{re.escape(scratch)}.(\w+)(\.\w+)?", r"\1", str(error)),)
            raise
        return load_pipeline(folder.absolute())


def evaluate(
    gold: "AnnotatedCorpus",
    predicted: "AnnotatedCorpus | Language",
    *,
    train: "AnnotatedCorpus | None" = None,
    lang: str | Language | None = None,
    html: File | None = None,
) -> "Scores":
    """The PARSEME scores of `predicted`: files, sentences, Docs, or a pipeline to run on `gold`.

    `train` is what the system learned from, for the scores of seen and unseen MWEs.
    `html` is a file for a report of the errors.
    """
    from spacy_mwe.corpus.guard import check_outputs
    from spacy_mwe.evaluate.comparison import Comparison, sentences_of
    from spacy_mwe.files import open_output
    from spacy_mwe.render.error_report import draw_mistakes
    from spacy_mwe.render.notebook import Scores
    from spacy_mwe.tagging.sentences import tag_sentences

    if html:
        check_outputs([Path(html)], _paths_among(gold, predicted, train))
    name = Path(predicted).name if isinstance(predicted, str | PathLike) else "Predictions"
    if isinstance(nlp := predicted, Language):
        if not finds_mwes(nlp):
            raise InputError("the pipeline has no component that finds MWEs")
        lang = lang or nlp
        gold = sentences = list(sentences_of(gold, lang, gold=True))
        predicted = [sentence for sentence, _ in tag_sentences(nlp, sentences)]
    comparison = Comparison(gold, predicted, train, lang)  # type: ignore[arg-type]
    scores = Scores(comparison.scores())
    if html:
        with open_output(Path(html)) as file:
            file.writelines(draw_mistakes(comparison.mistakes(), scores, name))
    return scores


def _paths_among(*corpora: Any) -> list[Path]:
    parts = (p for corpus in corpora for p in (corpus if isinstance(corpus, list) else [corpus]))
    return [Path(part) for part in parts if isinstance(part, str | PathLike)]


def _as_files(corpus: Any, stem: Path) -> list[Any]:
    """Sources for a recipe. Training reads files, so sentences and Docs are saved at `stem`."""
    from spacy_mwe.corpus.sentence import Sentence

    is_one = isinstance(corpus, str | PathLike | dict | Sentence | Doc)
    parts = [corpus] if is_one else list(() if corpus is None else corpus)
    sources = [part for part in parts if not isinstance(part, Sentence | Doc)]
    # Without its source, a sentence is written as it is now, and not as it was read.
    sentences = [replace(part, source=None) for part in parts if isinstance(part, Sentence)]
    docs = [part for part in parts if isinstance(part, Doc)]
    for suffix, items in ((".cupt", sentences), (".spacy", docs)):
        if items:
            write_corpus(items, stem.with_suffix(suffix))
            sources.append(stem.with_suffix(suffix))
    return sources
