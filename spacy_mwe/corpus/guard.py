"""Refusing an output that would replace something that the same command reads."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO

from spacy_mwe.corpus.folders import corpus_files
from spacy_mwe.corpus.read import find_companion
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN


def check_outputs(outputs: Sequence[Path], inputs: Iterable[Path]) -> None:
    """Inputs may be files, folders or `-`, and outputs `-` too. Links are seen through."""
    named = [path for path in outputs if path != STDIN and (path.is_file() or not path.exists())]
    if len({path.resolve() for path in named}) < len(named):
        raise InputError("is named for two outputs", named[-1])
    if taken := {identity for path in outputs if (identity := _identity(path, sys.stdout))}:
        for path in _files_read(inputs):
            if _identity(path, sys.stdin) in taken:
                name = "standard input" if path == STDIN else path
                raise InputError("is also the output, which would replace it", name)


def _files_read(inputs: Iterable[Path]) -> Iterator[Path]:
    for path in inputs:
        if path.is_dir():
            yield from corpus_files(path)
        else:
            yield from filter(None, [path, find_companion(path)])


def _identity(path: Path, stream: IO[str]) -> tuple[int, int] | None:
    """What tells a file from all others; None unless it is a plain file with something to lose."""
    try:
        status = os.fstat(stream.fileno()) if path == STDIN else path.stat()
    except (OSError, ValueError, AttributeError):
        return None
    has_content = stat.S_ISREG(status.st_mode) and status.st_size
    return (status.st_dev, status.st_ino) if has_content else None
