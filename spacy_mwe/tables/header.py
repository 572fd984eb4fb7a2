"""Finding the header and the separator of a list, from its first lines."""

import re
from collections.abc import Collection
from typing import NamedTuple

from spacy_mwe.tables.rows import SEPARATORS, is_comment

TOP_LINES = 50
_NUMBER = re.compile(r"\d+[.)]?")


class Layout(NamedTuple):
    separator: str
    start: int  # The lines before the first row: the header, and any title above it.
    header: list[str] | None  # The names as they were typed.


def column_name(typed: str) -> str:
    """One spelling for `Word_Class:` and `word class`."""
    return " ".join(re.sub("[_-]", " ", typed).strip("\"'#*: \t\r\n").lower().split())


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def find_layout(top: list[str], columns: Collection[str], is_csv: bool) -> Layout:
    """`columns` are the names by which a header is known."""
    above: list[str] = []
    for number, line in enumerate(top, 1):
        splits = {separator: _cells(line, separator) for separator in SEPARATORS + " "}
        names = {separator: [*map(column_name, cells)] for separator, cells in splits.items()}
        # `noun phrase` and `expression` could be entries, so only a title may stand above them.
        only_title = len(above) <= 1 and not any("\t" in other.strip() for other in above)
        set_apart = not above or not top[number - 2].strip()
        if not all(name in columns for name in names[" "]) or not (only_title and set_apart):
            del names[" "]
        known = {separator: len(set(found) & set(columns)) for separator, found in names.items()}
        best = max(known, key=known.__getitem__)
        is_row = bool(line.strip()) and (not is_comment(line) or names[best][0] == "")
        if known[best] > 1 or (known[best] and is_row and only_title):
            below = [_cells(row, best) for row in _rows(top[number:]) if row != line]
            if _is_header(names[best], below, columns):
                return Layout(best, number, splits[best])
        above += _rows([line])
    return Layout(_separator(_rows(top), is_csv), 0, None)


def _is_header(names: list[str], below: list[list[str]], columns: Collection[str]) -> bool:
    """`No,Idiom` is a header, but `spill the beans,idiom` is an entry with its category."""
    if names[0] in columns:
        return True
    places = [place for place, name in enumerate(names) if name in columns]
    cells = [row[place] for row in below for place in places if place < len(row)]
    if sum(column_name(cell) in columns for cell in cells) > len(cells) / 3:
        return False
    numbered = bool(below) and not is_number(names[0]) and all(is_number(r[0]) for r in below)
    return len(places) > 1 or numbered or sum(" " in cell for cell in cells) > len(cells) / 2


def _rows(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip(SEPARATORS + " \r\n") and not is_comment(line)]


def _cells(line: str, separator: str) -> list[str]:
    cells = line.split() if separator == " " else line.split(separator)
    return [cell.strip().strip('"') for cell in cells] or [""]


def _separator(rows: list[str], is_csv: bool) -> str:
    """The separator of a file without a header."""
    counts = {separator: sum(separator in row for row in rows) for separator in SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    if is_csv:
        return best if counts[best] else ","
    # In `easy come, easy go` the comma is punctuation: a space follows, and no label (`VID`).
    punctuation = re.compile(r"(?<!\d)[,;] (?![A-Z]{2}|\d)")
    everywhere = counts[best] == len(rows) > 1
    return best if everywhere and not any(map(punctuation.search, rows)) else "\t"
