"""From a recipe to a saved pipeline: what `train`, the project and the benchmarks all run."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_mwe.embedded import find_embedded
from spacy_mwe.errors import InputError
from spacy_mwe.evaluate.parseme import evaluate
from spacy_mwe.lang.blank import blank_pipeline
from spacy_mwe.tagging.sentences import tag_sentences
from spacy_mwe.training.base import train_on_base
from spacy_mwe.training.convert import convert, write_docs
from spacy_mwe.training.dataset import Dataset, check_dataset_folder
from spacy_mwe.training.package import check_model_folder, save_pipeline
from spacy_mwe.training.recipe import Recipe
from spacy_mwe.training.run import Run
from spacy_mwe.training.stages import work_for


def train(
    recipe: Recipe,
    output: Path,
    work: Path | None = None,
    *,
    gpu_id: int = -1,
    report: Callable[[str], None] = print,
) -> Run:
    """Train the recipe's pipeline, score it on its test sets, and save it in `output`.

    Finished stages stay in `work`. Without one, they stay only until the pipeline is saved.
    """
    check_model_folder(output)
    with work_for(output, work, report) as stages:
        run = Run(recipe, stages, gpu_id)
        _check(run, output)
        nlp = train_on_base(run.data, gpu_id, report) if recipe.base else run.pipeline()
        if scores := _test_scores(nlp, run):
            first = {f"mwe_{key}": value for key, value in next(iter(scores.values())).items()}
            nlp.meta["performance"] |= {**first, "mwe_per_test_set": scores}
        elif not recipe.keep_dev_out:
            report("The pipeline learned from dev too, so measure it on a test set (--test).")
        save_pipeline(nlp, output)
    report(f"Saved the pipeline in {output}")
    return run


def convert_corpus(
    recipe: Recipe, output: Path, work: Path | None = None, report: Callable[[str], None] = print
) -> None:
    """Write the recipe's data as one `.spacy` file, or as a folder with train and dev."""
    if recipe.base:
        raise InputError("base: needs no converted Docs; give the recipe to `train` itself")
    nlp, is_file = blank_pipeline(recipe.lang), output.suffix == ".spacy"
    if is_file and recipe.dev:
        raise InputError("with --dev, the output must be a folder", output)
    if not is_file:
        check_dataset_folder(output)
    with work_for(output, work, report) as stages:
        corpus = Run(recipe.changed(keep_dev_out=True), stages).corpus
        if is_file:
            conversion = convert(nlp, corpus.train, recipe.scheme, silver=corpus.silver)
            write_docs(conversion.docs, output)
            report(str(conversion))
        else:
            dataset = Dataset.from_corpus(nlp, corpus, recipe.scheme)
            dataset.to_disk(output)
            report(dataset.summary)


def _check(run: Run, output: Path) -> None:
    """Refuse now what would otherwise fail, or go wrong, after much of the work."""
    runs = [run]
    while teacher := runs[-1].teacher.run:
        runs.append(teacher)
    if run.gpu_id >= 0 and not (run.recipe.base or run.recipe.teacher or run.has_transformer):
        raise InputError("--gpu-id is for transformer pipelines; the others run on the CPU")
    for recipe in (each.recipe for each in runs):
        if missing := [path for path in recipe.files if not path.exists()]:
            raise InputError("no such file", missing[0])
        for name in filter(None, (recipe.base, recipe.teacher, recipe.syntax_model)):
            if (find_embedded(name) or Path(name)).resolve() == output.resolve():
                cause = "is both learned from and replaced, so the run could never be repeated"
                raise InputError(f"model '{name}' {cause}; choose another output")


def _test_scores(nlp: Language, run: Run) -> dict[str, dict[str, Any]]:
    """The MWE-based scores on each test set that marks MWEs, by its name."""
    scores = {}
    for source, sentences in run.data.tests:
        if source.score and (gold := [s for s in sentences if s.mwes is not None]):
            found = evaluate(gold, (sentence for sentence, _ in tag_sentences(nlp, gold)))["mwe"]
            path = source.path[0]
            name = source.name or f"{path.absolute().parent.name}/{path.name}"
            scores[name] = {key: found[key] for key in "prf"}
            run.work.report(f"On {name}: MWE-based F1 {100 * found['f']:.1f}")
    return scores
