"""The multiword entries of a WordNet database, in the format of its manual page `wndb`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from spacy_mwe.errors import InputError
from spacy_mwe.files import OPENERS, read_lines

_WORD_CLASSES = ("noun", "verb", "adj", "adv")
_FILE_NAME = re.compile(rf"(index|data)\.({'|'.join(_WORD_CLASSES)})(\.gz|\.bz2|\.xz)?", re.I)
_POSITION = re.compile(r"\((a|p|ip)\)$")  # Where an adjective may stand.
_EXAMPLES = re.compile(r'(?:^|[;:] *)".*')


class _Sense(NamedTuple):
    line: int
    spelling: str
    gloss: str


def is_wordnet(path: Path) -> bool:
    return path.is_dir() or bool(_FILE_NAME.fullmatch(path.name))


def read_wordnet(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """The entries of a database's folder, or those of one word class from either of its files."""
    if name := None if path.is_dir() else _FILE_NAME.fullmatch(path.name):
        files = {kind: _find(path.parent, kind, name[2].lower()) for kind in ("index", "data")}
        yield from _read_class(name[2].lower(), **{**files, name[1].lower(): path})
        return
    folder = path / "dict" if (path / "dict").is_dir() else path
    classes = [(c, _find(folder, "index", c), _find(folder, "data", c)) for c in _WORD_CLASSES]
    if not any(index or data for _, index, data in classes):
        raise InputError("is a folder, but has no WordNet files such as index.noun", path)
    for word_class, index, data in classes:
        yield from _read_class(word_class, index, data)


def _find(folder: Path, kind: str, word_class: str) -> Path | None:
    paths = (folder / f"{kind}.{word_class}{suffix}" for suffix in ("", *OPENERS))
    return next((path for path in paths if path.is_file()), None)


def _read_class(
    word_class: str, index: Path | None, data: Path | None
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Only the data file has capitals and glosses, and only the index ranks a word's senses."""
    senses = _read_senses(data) if data else {}
    chosen = (
        (
            senses.get(word, {}).get(offset) or _Sense(line, word, "")
            for line, word, offset in _read_first_senses(index)
        )
        if index
        else (next(iter(by_offset.values())) for by_offset in senses.values())
    )
    for line, spelling, gloss in chosen:
        entry = {"pattern": spelling.replace("_", " "), "pos": word_class}
        yield line, {**entry, "data": {"gloss": gloss}} if gloss else entry


def _rows(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that may hold a multiword entry. Those of the licence start with a space."""
    lines = enumerate(read_lines(path), 1)
    return ((number, line) for number, line in lines if "_" in line and not line.startswith(" "))


def _read_first_senses(path: Path) -> Iterator[tuple[int, str, str]]:
    """A row is a word, its class, its number of senses, other fields, and the senses' offsets."""
    for number, line in _rows(path):
        fields = line.split()
        if len(fields) < 7 or not fields[2].isdecimal() or not 0 < int(fields[2]) < len(fields):
            raise InputError("not a row of a WordNet index file", path, number)
        yield number, fields[0], fields[-int(fields[2])]


def _read_senses(path: Path) -> dict[str, dict[str, _Sense]]:
    """A row is an offset, two fields, the number of words in hex, and a word and an id for each."""
    senses: dict[str, dict[str, _Sense]] = {}
    for number, line in _rows(path):
        head, _, gloss = line.partition("|")
        fields = head.split()
        if len(fields) < 6 or not re.fullmatch("[0-9a-fA-F]+", fields[3]):
            raise InputError("not a row of a WordNet data file", path, number)
        definition = _EXAMPLES.sub("", gloss.strip()).rstrip(";: ")
        for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
            if "_" in word:
                sense = _Sense(number, _POSITION.sub("", word), definition)
                senses.setdefault(sense.spelling.lower(), {}).setdefault(fields[0], sense)
    return senses
