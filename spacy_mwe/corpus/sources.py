"""Finding the corpus files among paths, folders and archives, and what format each has."""

import sys
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path, PurePosixPath
from typing import IO, Any, Literal

from isal import igzip, isal_zlib

from spacy_mwe.corpus.conllu_table import looks_like_conllu
from spacy_mwe.errors import InputError
from spacy_mwe.files import OPENERS, READ_ERRORS, STDIN, format_suffix

Format = Literal["conllu", "alpino", "docbin", "archive", "counts", "text"]
_FORMATS: dict[str, Format] = {
    **dict.fromkeys([".conllu", ".cupt", ".conll", ".conllup", ".conllulex"], "conllu"),
    **dict.fromkeys([".xml", ".dz", ".data"], "alpino"),
    **dict.fromkeys([".tar", ".tgz", ".zip"], "archive"),
    ".spacy": "docbin",
    ".parquet": "counts",
}
_UNREADABLE = {
    ".dact": "a Dact database; export it as XML files or as a compact corpus",
    ".index": "the index of a compact corpus; name its .data.dz file",
    ".parsemetsv": "parsemetsv, which has no parse; name the .conllu file beside it",
}
_PARSED = ("conllu", "alpino", "docbin")
# ISA-L unzips about twice as fast as zlib, and unzipping is a third of the time to count.
_OPENERS = OPENERS | dict.fromkeys([".gz", ".tgz", ".dz"], igzip.open)
_ERRORS: tuple[Any, ...] = (
    *READ_ERRORS,
    isal_zlib.error,
    tarfile.TarError,
    zipfile.BadZipFile,
    NotImplementedError,
)


def find_files(path: Path) -> list[tuple[Path, Format]]:
    """The file itself; or a folder's parsed corpora, else its saved counts or its texts."""
    if not path.is_dir():
        return [(path, _format_of(path))]
    files = sorted(f for f in path.rglob("*") if f.is_file() and not _hidden(f.relative_to(path)))
    named = [(file, _FORMATS.get(format_suffix(file), "text")) for file in files]
    if parsed := [(file, format) for file, format in named if format in (*_PARSED, "archive")]:
        return parsed
    counts: list[tuple[Path, Format]] = [
        (file, format) for file, format in named if format == "counts"
    ]
    texts = [(file, _format_of(file)) for file in files if format_suffix(file) == ".txt"]
    if counts and texts:
        raise InputError("the folder holds both texts and saved counts; name the files", path)
    if not counts and not texts:
        raise InputError("the folder holds no corpus files", path)
    return counts or texts


def _hidden(path: Path | PurePosixPath) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != ".." for part in path.parts)


def _format_of(path: Path) -> Format:
    if path != STDIN and not path.exists():
        raise InputError("no such file or folder", path)
    suffix = format_suffix(path)
    if suffix in _UNREADABLE:
        raise InputError(f"is {_UNREADABLE[suffix]}", path)
    if suffix in _FORMATS:
        return _FORMATS[suffix]
    if path != STDIN and not path.is_file():
        return "text"  # Looking into a pipe would use up its start.
    with open_binary(path) as file:
        start = file.peek(8192) if path == STDIN else file.read(8192)  # type: ignore[attr-defined]
    if start.startswith(b"PAR1"):
        return "counts"
    return "conllu" if looks_like_conllu(start) else "alpino" if b"<alpino_ds" in start else "text"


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
        inner = _FORMATS.get(format_suffix(Path(name)))
        if inner and inner in _PARSED and not _hidden(PurePosixPath(name)):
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
