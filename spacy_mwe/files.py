"""Reading plain or compressed files, and writing output that is whole or absent."""

import bz2
import gzip
import lzma
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, Any

from spacy_mwe.errors import InputError
from spacy_mwe.file_kinds import NOT_UTF8, describe_bytes, describe_document

STDIN = Path("-")
MAX_LINE_CHARS = 50_000_000
OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError)


def format_suffix(path: Path) -> str:
    """The extension that names the format: `.cupt` for `train.CUPT.gz`."""
    name = Path(path.name.lower())
    return Path(name.stem).suffix if name.suffix in OPENERS else name.suffix


def open_file(path: Path, mode: str, **options: Any) -> IO[Any]:
    """`open`, through the compression that the extension names."""
    return OPENERS.get(path.suffix.lower(), open)(path, mode, **options)


def as_paths(paths: str | PathLike[str] | Iterable[str | PathLike[str]]) -> list[Path]:
    """One path or several, so that a lone name is not read as its letters."""
    return [Path(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file (`-` is stdin), with their line ends as they were saved."""
    # Undecodable bytes are kept as surrogates until their line is known.
    options: dict[str, Any] = {"encoding": "utf-8-sig", "errors": "surrogateescape", "newline": ""}
    number, line = 0, ""
    if cause := describe_document(format_suffix(path)):
        raise InputError(cause, path)
    try:
        with _open_stdin(options) if path == STDIN else open_file(path, "rt", **options) as file:
            while line := file.readline(MAX_LINE_CHARS + 1):
                number += 1
                if len(line) > MAX_LINE_CHARS:
                    raise InputError(f"line of over {MAX_LINE_CHARS:,} characters", path, number)
                if number == 1 and (cause := describe_document("", line)):
                    raise InputError(cause, path)
                if "\0" in line:
                    raise _not_text(path, line, number)
                line.encode()
                yield line
    except UnicodeEncodeError:
        raise _not_text(path, line, number) from None
    except READ_ERRORS as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {reason}", path) from error


def _not_text(path: Path, line: str, number: int) -> InputError:
    start = line.encode(errors="surrogateescape")  # A pipe cannot be read again.
    if path != STDIN and path.is_file():
        with open_file(path, "rb") as file:
            start = file.read(8192)
    cause = describe_bytes(start)
    return InputError(cause, path, number if cause == NOT_UTF8 else None)


@contextmanager
def _open_stdin(options: dict[str, Any]) -> Iterator[IO[str]]:
    sys.stdin.reconfigure(**options)  # type: ignore[union-attr]
    yield sys.stdin


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of the file or folder `path` if the block succeeds."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        yield path  # A device or pipe, such as /dev/stdout, must not be replaced.
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".unfinished-") as folder:
        scratch = Path(folder) / path.name
        yield scratch
        if target.exists():
            if scratch.is_dir() != target.is_dir():
                raise InputError("is a folder" if target.is_dir() else "is not a folder", path)
            shutil.copymode(target, scratch)
        old = scratch.with_name(f"{path.name}.old")
        try:
            if target.is_dir():
                target.rename(old)
            os.replace(scratch, target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[str]]:
    """A text stream to `path`, which changes only if the block succeeds; stdout for None."""
    if path is None or path == STDIN:
        yield sys.stdout
        return
    if path.is_dir():
        raise InputError("is a folder", path)
    with replacing(path) as scratch, open_file(scratch, "wt", encoding="utf-8", newline="") as file:
        yield file
