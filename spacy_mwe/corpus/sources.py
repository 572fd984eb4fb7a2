"""Finding the corpus files among paths, folders and archives, and what format each has."""

import sys
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path, PurePosixPath
from typing import IO, Any

from isal import igzip, isal_zlib

from spacy_mwe.corpus.folders import (
    FORMATS,
    PARSED,
    Format,
    corpus_files,
    holds_counts,
    is_hidden,
    visible_files,
    without_copies,
)
from spacy_mwe.corpus.formats import starts_as_corpus
from spacy_mwe.corpus.inputs import KINDS, TABLE_KINDS, Input
from spacy_mwe.corpus.text_table import NoTextColumn
from spacy_mwe.errors import InputError
from spacy_mwe.file_kinds import describe_document
from spacy_mwe.files import OPENERS, READ_ERRORS, STDIN, format_suffix

_UNREADABLE = {
    ".dact": "a Dact database; export it as XML files or as a compact corpus",
    ".index": "the index of a compact corpus; name its .data.dz file",
    ".parsemetsv": "parsemetsv, which has no parse; name the .conllu file beside it",
}
# ISA-L unzips about twice as fast as zlib, and unzipping is a third of the time to count.
_OPENERS = OPENERS | dict.fromkeys([".gz", ".tgz", ".dz"], igzip.open)
_ERRORS: tuple[Any, ...] = (
    *READ_ERRORS,
    isal_zlib.error,
    tarfile.TarError,
    zipfile.BadZipFile,
    NotImplementedError,
)


def find_files(path: Path, column: str | None = None) -> list[tuple[Path, Format]]:
    """The file itself, or all of a folder's corpora and texts, or its saved counts."""
    if not path.is_dir():
        return [(path, _format_of(path))]
    files = [(f, _format_of(f)) for f in without_copies(corpus_files(path))]
    tables = [f for f, format in files if format == "text" and _is_table(f)]
    # Beside other corpora, a table with no plain text column is taken for their description.
    unread = {f: _why_unread(f, column) for f in tables} if len(tables) < len(files) else {}
    files = [(file, format) for file, format in files if not unread.get(file)]
    for file in visible_files(path):
        if format_suffix(file) not in FORMATS and (cause := describe_document(format_suffix(file))):
            unread[file] = f"{file}: {cause}"
    causes = [cause for cause in unread.values() if cause]
    if not files:
        raise InputError("; ".join(["the folder holds no corpus files", *causes[:1]]), path)
    counts = [file for file, format in files if format == "counts"]
    if counts and len(counts) < len(files):
        cause = f"the folder holds both corpora and saved counts ({counts[0].name})"
        raise InputError(f"{cause}, which may be of the same text; name the files", path)
    if causes:
        print(f"Leaving out {len(causes)} of the folder's files: {causes[0]}", file=sys.stderr)
    return files


def _is_table(path: Path) -> bool:
    return KINDS.get(format_suffix(path)) in TABLE_KINDS


def _why_unread(table: Path, column: str | None) -> str | None:
    try:
        next(Input(table, column).items(), None)
    except NoTextColumn as error:
        return str(error)
    return None


def _format_of(path: Path) -> Format:
    if path != STDIN and not path.exists():
        raise InputError("no such file or folder", path)
    suffix = format_suffix(path)
    if suffix in _UNREADABLE:
        raise InputError(f"is {_UNREADABLE[suffix]}", path)
    if suffix in FORMATS:
        return FORMATS[suffix]
    if suffix == ".parquet":
        return "counts" if holds_counts(path) else "text"
    if path != STDIN and not path.is_file():
        return "text"  # Looking into a pipe would use up its start.
    with open_binary(path) as file:
        start = file.peek(8192) if path == STDIN else file.read(8192)  # type: ignore[attr-defined]
    if start.startswith(b"PAR1"):
        return "counts"
    if starts_as_corpus(start.decode("utf-8-sig", "replace").splitlines(keepends=True)):
        return "conllu"
    return "alpino" if b"<alpino_ds" in start else "text"


@contextmanager
def reading(source: str | Path) -> Iterator[None]:
    """Turn a failure to read or unpack into an error that names the file."""
    try:
        yield
    except _ERRORS as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {cause}", source) from error


@contextmanager
def open_binary(path: Path) -> Iterator[IO[bytes]]:
    opener = _OPENERS.get(path.suffix.lower(), open)
    with reading(path), nullcontext(sys.stdin.buffer) if path == STDIN else opener(path, "rb") as f:
        yield f


def open_parsed(path: Path, format: Format) -> Iterator[tuple[str, Format, IO[bytes]]]:
    """The name, format and unpacked bytes of a parsed corpus, or of each one in an archive."""
    if format != "archive":
        with open_binary(path) as file:
            yield str(path), format, file
        return
    found = False
    for name, member in _members(path):
        inner = FORMATS.get(format_suffix(Path(name)))
        if inner and inner in PARSED and not is_hidden(PurePosixPath(name)):
            found = True
            opener = _OPENERS.get(Path(name).suffix.lower())
            yield f"{path}/{name}", inner, opener(member, "rb") if opener else member
    if not found:
        raise InputError("the archive holds no CoNLL-U, Alpino XML or DocBin files", path)


def _members(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """An archive's files as streams. Nothing is written to disk."""
    with open_binary(path) as file:
        if format_suffix(path) == ".zip":
            with zipfile.ZipFile(file) as zipped:
                for entry in zipped.infolist():
                    if entry.flag_bits & 1:
                        raise InputError("is encrypted; unpack it first", path)
                    yield entry.filename, zipped.open(entry)
            return
        with tarfile.open(fileobj=file, mode="r|") as tar:
            while member := tar.next():
                if member.isfile() and (stream := tar.extractfile(member)):
                    yield member.name, stream
                tar.members.clear()  # type: ignore[attr-defined]  # It would list millions.
        while file.read(1 << 20):  # The checksum comes last.
            pass
