"""What the functions of the API take for a corpus, and for the options of reading one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from os import PathLike
from os.path import exists, splitext
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from spacy.tokens import Doc

from spacy_mwe.embedded import EMBEDDED
from spacy_mwe.errors import InputError

if TYPE_CHECKING:
    from spacy_mwe.association.counts import Counts

File = str | PathLike[str]
Text = File | Doc | Iterable[File] | Iterable[Doc]
Relations = str | Iterable[str] | None


class Reading(TypedDict, total=False):
    """How files are read, as the commands' options of these names say."""

    model: File
    lang: str | None
    column: str | None
    jobs: int
    scheduler: str | None


def as_path(file: File | None) -> Path | None:
    return None if file is None else Path(file)


@contextmanager
def reading_options(
    reading: Reading, output: Path | None, inputs: Iterable[Path], *others: Path | None
) -> Iterator[dict[str, Any]]:
    """The options for reading `inputs`, which no output may replace. Work resumes by `output`."""
    from spacy_mwe.corpus.guard import check_outputs
    from spacy_mwe.jobs.run import resume_folder

    if unknown := sorted(reading.keys() - Reading.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument '{unknown[0]}'")
    if not isinstance(model := reading.get("model") or EMBEDDED, str | PathLike):
        raise InputError("model is a name or a folder; to use a loaded one, give nlp.pipe(texts)")
    check_outputs([path for path in (output, *others) if path], inputs)
    with resume_folder(output) as folder:
        yield {**reading, "model": str(model), "resume_folder": folder}


class GivenCorpus:
    """A corpus as the caller gave it: `paths`, a stream of `docs` in `lang`, or `counts`."""

    def __init__(self, corpus: "Text | Counts") -> None:
        from spacy_mwe.association.counts import Counts

        self.paths: list[Path] = []
        self.docs: Iterable[Doc] = ()
        self.lang: str | None = None
        self.counts: Counts | None = None
        if isinstance(corpus, Counts):
            self.counts = corpus
            return
        items: Iterator[Any] = iter(
            [corpus] if isinstance(corpus, str | PathLike | Doc) else corpus
        )
        if (first := next(items, None)) is None:
            raise InputError("the corpus is empty: it has no files and no Docs")
        if isinstance(first, Doc):
            self.docs, self.lang = chain([first], items), first.lang_ or None
        elif isinstance(first, str) and _is_running_text(first):
            raise InputError("a string names a file; to give texts, pass nlp.pipe(texts)")
        elif isinstance(first, str | PathLike):
            self.paths = list(map(Path, [first, *items]))
        else:
            raise InputError(f"a corpus is files, Docs or counts, not {type(first).__name__}")

    def count(
        self,
        relations: Relations,
        default: tuple[str, ...] | None = None,
        *,
        forms: bool,
        prepositions: bool | None = None,
        **options: Any,
    ) -> "Counts":
        """The counts of `relations`; else of the `default` ones, or of all."""
        from spacy_mwe.association.counting import count_docs, count_files
        from spacy_mwe.association.relations import ALL_RELATIONS, choose_relations

        default = default or ALL_RELATIONS
        if self.counts is not None:
            if forms and not self.counts.settings.forms:
                raise InputError("the counts are of lemmas; count again with forms=True")
            return self.counts.only(
                self.counts.settings.choose(choose_relations(relations), default)
            )
        options |= {"forms": forms, "prepositions": prepositions}
        if self.paths:
            return count_files(
                self.paths, relations=relations, default_relations=default, **options
            )
        return count_docs(
            self.docs, relations=relations or default, forms=forms, prepositions=prepositions
        )


def _is_running_text(name: str) -> bool:
    """Whether a string is plainly a sentence, and no file's name."""
    return len(name.split()) > 3 and not splitext(name)[1][1:].isalnum() and not exists(name)
