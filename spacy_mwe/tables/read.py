"""Reading people's lists, whatever table format they are saved in."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from spacy_mwe.errors import InputError
from spacy_mwe.files import format_suffix, read_lines
from spacy_mwe.tables.header import TOP_LINES, column_name, find_layout
from spacy_mwe.tables.rows import RECORD_SUFFIXES, parse_json, read_records, split_rows
from spacy_mwe.tables.write import NEEDS_APOSTROPHE

_needs_apostrophe = re.compile(NEEDS_APOSTROPHE).match
_looks_like_json = re.compile(r'\s*(\[\s*\{?|\{)\s*"').match
_column_name = lru_cache(maxsize=1024)(column_name)


class Row(NamedTuple):
    """One entry of a list."""

    line: int
    cells: list[str]  # In the file's order. A plain line is one cell.
    named: dict[str, str] | None  # The known columns' non-empty cells; None without a header.
    record: Mapping[str, Any] | None = None  # Every column, under its name as it was typed.


def read_table(path: Path, columns: Collection[str]) -> Iterator[Row]:
    """The entries of a list. `columns` are the lower-case names by which a header is known."""
    if format_suffix(path) in RECORD_SUFFIXES:
        return _record_rows(read_records(path), columns, path)
    lines = read_lines(path)
    top = list(islice(lines, TOP_LINES))
    if _looks_like_json("".join(top[:5])):
        return _record_rows(parse_json(chain(top, lines), path), columns, path)
    return _separated_rows(top, lines, columns, path)


def has_header(path: Path, columns: Collection[str]) -> bool:
    """A header without rows is a list that is empty on purpose, such as a report's export."""
    if format_suffix(path) == ".parquet":
        return True
    return find_layout(list(islice(read_lines(path), TOP_LINES)), columns, False).header is not None


def _record_rows(
    records: Iterable[tuple[int, Any]], columns: Collection[str], path: Path
) -> Iterator[Row]:
    for line, record in records:
        if isinstance(record, str):
            yield Row(line, [record.strip()], None)
            continue
        if not isinstance(record, dict):
            raise InputError("expected a JSON object or string", path, line)
        known = {n: value for key, value in record.items() if (n := _column_name(key)) in columns}
        if not known:
            names = ", ".join(islice(columns, 7))
            raise InputError(f"has none of the columns {names}", path, line)
        cells = {
            name: "" if value is None or isinstance(value, list | dict) else str(value).strip()
            for name, value in known.items()
        }
        yield Row(line, list(cells.values()), {n: c for n, c in cells.items() if c}, record)


def _separated_rows(
    top: list[str], rest: Iterator[str], columns: Collection[str], path: Path
) -> Iterator[Row]:
    separator, start, header = find_layout(top, columns, format_suffix(path) == ".csv")
    lines: Iterable[str] = chain(top[start:], rest)
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    names = [*map(column_name, header or ())]
    known = [(place, name) for place, name in enumerate(names) if name in columns]
    typed = unique_names(header or [])
    for line, cells in split_rows(lines, separator, path, start + 1, comments=True):
        cells = [_unescape(cell) if "'" in cell else cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells and header is None:
            yield Row(line, cells, None)
        elif cells and not _repeats(cells, names):
            check_width(cells, len(names), separator, path, line)
            named = {name: cells[i] for i, name in known if i < len(cells) and cells[i]}
            yield Row(line, cells, named, dict(zip(typed, cells, strict=False)))


def unique_names(header: list[str]) -> list[str]:
    """The header, with a column's number added where its name is missing or taken."""
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        names[name if name and name not in names else f"{name or 'column'} {number}"] = None
    return list(names)


def check_width(cells: list[str], width: int, separator: str, path: Path, line: int) -> None:
    """Refuse a row with more cells than the header names."""
    if any(cells[width:]):
        cause = f"{len(cells)} cells, but the header names {width}"
        raise InputError(f"{cause}; quote a cell that holds {separator!r}", path, line)


def _repeats(cells: list[str], names: list[str]) -> bool:
    """Lists that were joined with `cat` hold their header again."""
    return cells[0].lower() == names[0] and [*map(column_name, cells)] == names


def _unescape(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell) else cell
