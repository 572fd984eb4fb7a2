"""A run's teacher, and the stages in which it labels text."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from spacy.tokens import DocBin

from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.errors import InputError
from spacy_mwe.pipelines import finds_mwes
from spacy_mwe.training.loading import load_for_language, on_device, pipeline_key
from spacy_mwe.training.recipe import Recipe, expand, read_recipe
from spacy_mwe.training.teaching import ToLabel, labelled_sentences, run_teacher

if TYPE_CHECKING:
    from spacy_mwe.training.run import Run


def teachers_recipe(student: Recipe) -> Recipe:
    """The recipe that the student names as its teacher, as this student needs it."""
    recipe = read_recipe(Path(student.teacher or ""), student.data)
    # What the teacher has learned reaches the student, so it must not see these tests either.
    unknown = [source for source in student.test if source not in recipe.test]
    recipe = recipe.changed(test=recipe.test + unknown)
    if recipe.lang != student.lang and not recipe.dictionary:
        return recipe.changed(dictionary=student.dictionary)
    return recipe


class Teacher:
    """`run` makes the teacher, unless the student's recipe names a finished pipeline or none."""

    def __init__(self, student: "Run", run: "Run | None") -> None:
        self.student, self.run, self.work = student, run, student.work

    @cached_property
    def model(self) -> str:
        """The name or folder of its pipeline."""
        if not (run := self.run):
            return self.student.recipe.teacher or ""
        inputs = [run.network.name + run.serves, *expand(run.recipe.dictionary)]
        folder = self.work.stage("teacher", inputs, lambda to: run.pipeline().to_disk(to / "model"))
        return str(folder / "model")

    @property
    def parser(self) -> str:
        """A transformer that is tuned in one run keeps its parser's trees, and is slower."""
        run = self.run
        return run.parser if run and run.has_transformer and run.recipe.held_out else self.model

    def label(self, items: list[ToLabel]) -> list[Sentence]:
        # Left out only here, so that a new test set does not redo the slow proposals.
        kept_out = self.student.data.kept_out
        tests = {item for item in items if isinstance(item, str) and kept_out.overlaps(item)}

        def make() -> Iterator[Sentence]:
            if not finds_mwes(nlp := self.student.load(self.model)):
                raise InputError(f"teacher '{self.model}' has no component that finds MWEs")
            if self.run:
                stored = DocBin(store_user_data=True).from_disk(self._proposals(self.run, items))
                network = nlp.pipe_names[: nlp.pipe_names.index("mwe_decoder") + 1]
                docs = nlp.pipe(stored.get_docs(nlp.vocab), disable=network)
            else:
                docs = run_teacher(nlp, items)
            return labelled_sentences(items, docs, tests)

        inputs = [pipeline_key(self.model), sorted(tests), *items]
        return self.work.sentences("labels", inputs, make)

    def _proposals(self, run: "Run", items: list[ToLabel]) -> Path:
        """The file of Docs as its network leaves them for its selector."""

        def make(folder: Path) -> None:
            nlp = on_device(load_for_language(run.network / "network", run.serves), run.gpu_id)
            docs = run_teacher(nlp, items)
            DocBin(docs=docs, store_user_data=True).to_disk(folder / "docs.spacy")

        return self.work.stage("proposals", [run.network.name, *items], make) / "docs.spacy"
