"""Reading a table whose columns are not known beforehand, such as an export of reviews."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy_mwe.errors import InputError
from spacy_mwe.tables.header import TOP_LINES, column_name
from spacy_mwe.tables.read import check_width, unique_names
from spacy_mwe.tables.rows import SEPARATORS, split_rows

_USUAL_NAME = re.compile(
    r"(\w+ )?(text|id|body|content|sentence|review|comment|message|title|name|label)( \w+)?"
)
_NUMERIC = re.compile(r"[-+]?\d[\d.,:/ TZ-]*")  # Dates too.


def read_columns(
    lines: Iterator[str], path: Path, wanted: str | None = None
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row's line, and its cells by name. Without a header, the names are 1, 2, 3, ...

    A row that holds the name `wanted` is taken for the header.
    """
    top = list(islice(lines, TOP_LINES))
    separator, header_line, header = _layout(top, path, wanted)
    names = unique_names(header)
    for line, cells in split_rows(chain(top, lines), separator, path):
        if line > header_line and (len(cells) > 1 or "".join(cells).strip()):
            if header:
                check_width(cells, len(names), separator, path, line)
            keys = names or map(str, range(1, len(cells) + 1))
            yield line, dict(zip(keys, cells, strict=False))


def _layout(top: list[str], path: Path, wanted: str | None) -> tuple[str, int, list[str]]:
    """The separator, the header's line, and its names."""
    options = []
    for separator in SEPARATORS:
        rows = []
        with suppress(InputError):  # The lines may end inside a quoted cell.
            for line, cells in split_rows(top, separator, path):
                if any(map(str.strip, cells)):
                    rows.append((line, [cell.strip() for cell in cells]))
        line, header = _find_header(rows, wanted)
        widths = Counter(len(cells) for number, cells in rows if number >= line)
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        # Prose has commas too, but a space after each.
        tight = any(re.search(re.escape(separator) + r"\S", text) for text in top)
        regular = count / widths.total() if width > 1 and (tight or header) else 0
        # With one column, a tab is the separator that splits nothing.
        if separator == "\t" or len(header) > 1 or (regular > 0.6 and not header):
            fits = len(header) == width > 1
            rank = (fits, -line * fits, len(header) > 1, bool(header) or regular > 0.6, regular)
            options.append((rank, (separator, line, header)))
    return max(options, key=lambda option: option[0])[1]


def _find_header(rows: list[tuple[int, list[str]]], wanted: str | None) -> tuple[int, list[str]]:
    for place, (line, cells) in enumerate(rows[:5]):
        below = [other for _, other in rows[place + 1 :]]
        names = [*map(column_name, cells)]
        is_named = _count_usual(cells) > 0
        is_wanted = wanted and not wanted.isdecimal() and column_name(wanted) in names
        # A title fills only the first cell, above rows that fill more.
        wider = sum(any(other[1:]) for other in below) > len(below) / 2
        if not any(cells[1:]) and wider and not (is_wanted or names == ["text"]):
            continue
        is_above_header = below and not is_wanted and _count_usual(below[0]) > _count_usual(cells)
        if (
            is_above_header
            and _is_header(below[0], below[1:], True)
            and _is_header(cells, below, is_named)
        ):
            continue
        if is_wanted or _is_header(cells, below, is_named):
            return line, cells
        break
    return 0, []


def _count_usual(cells: list[str]) -> int:
    return sum(bool(_USUAL_NAME.fullmatch(column_name(cell))) for cell in cells)


def _is_header(cells: list[str], below: list[list[str]], is_named: bool) -> bool:
    if any(_NUMERIC.fullmatch(cell) for cell in cells) or any(c[-1:] in ".!" for c in cells if c):
        return False
    for place, cell in enumerate(cells):
        column = [row[place] for row in below if place < len(row) and row[place]]
        if cell and column and all(map(_NUMERIC.fullmatch, column)):
            return True
    are_words = all(" " not in cell and len(cell.encode()) <= 20 for cell in cells)
    return is_named or (are_words and bool(below))
