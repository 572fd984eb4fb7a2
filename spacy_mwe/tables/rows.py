"""Splitting a file into rows of cells, or into records, before anything is known of its columns."""

import csv
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy_mwe.errors import InputError
from spacy_mwe.files import MAX_LINE_CHARS, format_suffix, read_lines

SEPARATORS = "\t,;|"
RECORD_SUFFIXES = (".jsonl", ".ndjson", ".json", ".parquet")
_PARQUET_BATCH_ROWS = 50_000
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_TAB_CELL = re.compile(rf" *{_QUOTED.pattern} *(?=\t|$)|[^\t]*")
_OPEN_QUOTE = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*+\Z')
_INSIDE_QUOTES = re.compile(r'(?:[^"\t]|"")*+')


def is_comment(line: str) -> bool:
    """A line that starts with `#`, or the fence around a list that was pasted from Markdown."""
    return line.lstrip(" ").startswith(("#", "```"))


def split_rows(
    lines: Iterable[str], separator: str, path: Path, first_line: int = 1, comments: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its cells. With `comments`, rows that start with `#` are empty."""
    if separator == "\t":
        yield from _split_at_tabs(iter(lines), first_line, comments)
        return
    number = first_line

    def without_comments() -> Iterator[str]:
        for place, line in enumerate(lines, first_line):
            yield "\n" if comments and place == number and is_comment(line) else line

    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARS))
    reader = csv.reader(without_comments(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield number, cells
            number = first_line + reader.line_num
    except csv.Error as error:
        raise InputError(f"unbalanced quotes or a broken row: {error}", path, number) from None


def _split_at_tabs(
    lines: Iterator[str], number: int, comments: bool
) -> Iterator[tuple[int, list[str]]]:
    """Spreadsheets quote cells and most programs do not, so a quote that closes no cell is text."""
    ahead: deque[str] = deque()
    while line := ahead.popleft() if ahead else next(lines, ""):
        first, number = number, number + 1
        if comments and is_comment(line):
            continue
        last = line
        while '"' in last and _OPEN_QUOTE.search(line) and (more := _rest_of_cell(ahead, lines)):
            line, last, number = line + "".join(more), more[-1], number + len(more)
        yield first, split_tabs(line.rstrip("\r\n"))


def _rest_of_cell(ahead: deque[str], lines: Iterator[str]) -> list[str]:
    """The further lines of a quoted cell; none if a tab or a stray quote comes before its end."""
    taken = []
    while line := ahead.popleft() if ahead else next(lines, ""):
        taken.append(line)
        if rest := _INSIDE_QUOTES.sub("", line, count=1):
            if rest[:2].rstrip("\t\r\n") == '"':
                return taken
            break
    ahead.extendleft(reversed(taken))
    return []


def split_tabs(row: str) -> list[str]:
    """The cells between tabs. One that is quoted from end to end loses its quotes."""
    if '"' not in row:
        return row.split("\t")
    cells, start = [], 0
    while start <= len(row) and (cell := _TAB_CELL.match(row, start)):
        cells.append(cell[0] if cell[1] is None else cell[1].replace('""', '"'))
        start = cell.end() + 1
    return cells


def read_records(path: Path) -> Iterator[tuple[int, Any]]:
    """The rows of Parquet and the items of a JSON list, by number; the values of JSONL, by line."""
    suffix = format_suffix(path)
    return _read_parquet(path) if suffix == ".parquet" else parse_json(read_lines(path), path)


def parse_json(lines: Iterator[str], path: Path) -> Iterator[tuple[int, Any]]:
    """`read_records` for lines of JSON or JSONL. Either is often saved under the other's name."""
    filled = ((n, line) for n, line in enumerate(lines, 1) if line.strip() and not is_comment(line))
    top = list(islice(filled, 2))
    start = top[0][1].strip() if top else ""
    alone = len(top) == 1 and format_suffix(path) == ".json"
    if not (alone or start.startswith("[") or start.endswith(("{", "[", ","))):
        yield from ((number, _load(line, path, number)) for number, line in chain(top, filled))
        return
    pieces, previous = [], top[0][0]
    for number, line in chain(top, filled):
        pieces.append("\n" * (number - previous) + line.rstrip("\r\n"))
        previous = number
    value = _load("".join(pieces), path, top[0][0])
    if isinstance(value, dict):  # {"version": 2, "idioms": [...]}
        lists = [inner for inner in value.values() if isinstance(inner, list)]
        if len(lists) == 1 and (len(value) == 1 or all(isinstance(i, dict) for i in lists[0])):
            value = lists[0]
    yield from enumerate(value if isinstance(value, list) else [value], 1)


def _load(text: str, path: Path, first_line: int) -> Any:
    try:
        return json.loads(text.rstrip())
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InputError(f"not JSON: {getattr(error, 'msg', error)}", path, line) from None


def _read_parquet(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    import polars as pl

    with reading_parquet(path), path.open("rb") as file:
        parts = pl.scan_parquet(file).collect_batches(chunk_size=_PARQUET_BATCH_ROWS)
        yield from enumerate((row for part in parts for row in part.iter_rows(named=True)), 1)


@contextmanager
def reading_parquet(path: Path) -> Iterator[None]:
    """Turn Polars' complaints into an error that names the file."""
    import polars as pl

    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise InputError(f"not a readable Parquet file: {error}", path) from error
