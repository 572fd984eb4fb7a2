"""The work folder, where finished stages of training wait for the next run.

A stage's folder is named after a hash of all that went into it. So a run takes up whatever an
earlier one finished, of any recipe, and never takes a result whose inputs have changed.
"""

import hashlib
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from operator import attrgetter
from pathlib import Path

import srsly

from spacy_mwe.corpus.sentence import Annotation, Contraction, Sentence, Word
from spacy_mwe.errors import InputError
from spacy_mwe.files import replacing

# Raise this when the same inputs come to give another result, so that stages are made anew.
STAGE_VERSION = 1
_word_values = attrgetter(*(field.name for field in fields(Word)))


@dataclass
class Work:
    """`reused_seconds` is the CPU time that earlier runs spent on the stages that this one took."""

    folder: Path
    report: Callable[[str], None] = print
    reused_seconds: float = 0.0

    def __post_init__(self) -> None:
        self._met: set[Path] = set()

    def stage(self, name: str, inputs: Iterable[object], make: Callable[[Path], object]) -> Path:
        """The stage's folder. Unless it is there, `make` first fills an empty one."""
        folder = self.folder / f"{name}-{digest([STAGE_VERSION, *inputs])}"
        if not folder.exists():
            start = time.process_time()
            with replacing(folder) as scratch:
                scratch.mkdir()
                make(scratch)
                srsly.write_json(scratch / "seconds.json", time.process_time() - start)
        elif folder not in self._met:
            self.report(f"Taking the finished stage {folder}")
            self.reused_seconds += srsly.read_json(folder / "seconds.json")
        self._met.add(folder)
        return folder

    def sentences(
        self, name: str, inputs: Iterable[object], make: Callable[[], Iterable[Sentence]]
    ) -> list[Sentence]:
        """A stage whose result is sentences."""

        def write(folder: Path) -> None:
            srsly.write_msgpack(folder / "sentences.msgpack", list(map(_to_values, make())))

        stored = srsly.read_msgpack(self.stage(name, inputs, write) / "sentences.msgpack")
        return [_from_values(*values) for values in stored]


@contextmanager
def work_for(output: Path, folder: Path | None, report: Callable[[str], None]) -> Iterator[Work]:
    """The work folder. Unless one is named, it lies beside the output until that is written."""
    output = output.resolve()
    own = output.with_name(f".{output.name}.work")
    if folder and folder.resolve().is_relative_to(output):
        raise InputError("the work folder must lie outside the output", folder)
    try:
        yield Work(folder or own, report)
    finally:
        if not folder and own.is_dir() and not any(own.iterdir()):
            own.rmdir()
    if not folder and own.is_dir():
        shutil.rmtree(own)


def digest(inputs: Iterable[object]) -> str:
    """A hash of plain values, sentences, and the contents of files and folders."""
    whole = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path):
            for path in sorted(filter(Path.is_file, item.rglob("*"))) if item.is_dir() else [item]:
                with path.open("rb") as file:
                    whole.update(hashlib.file_digest(file, "sha256").digest())
        else:
            whole.update(ascii(_to_values(item) if isinstance(item, Sentence) else item).encode())
        whole.update(b"\n")
    return whole.hexdigest()[:16]


def _to_values(sentence: Sentence) -> tuple:
    """All of a sentence but where it was read from, as plain values."""
    words = list(map(_word_values, sentence.words))
    mwes = None if sentence.mwes is None else [tuple(mwe) for mwe in sentence.mwes]
    return words, mwes, list(map(tuple, sentence.contractions)), sentence.judged, sentence.guideline


def _from_values(
    words: list, mwes: list | None, contractions: list, judged: list | None, guideline: str
) -> Sentence:
    return Sentence(
        [Word(*values) for values in words],
        None if mwes is None else [Annotation(tuple(indices), *rest) for indices, *rest in mwes],
        [Contraction(*values) for values in contractions],
        judged=None if judged is None else tuple(judged),
        guideline=guideline,
    )
