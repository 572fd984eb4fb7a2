"""Reading people's lists and writing tables: TSV, CSV, JSONL, Parquet, plain lines."""

import csv
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, format_suffix, open_output, read_lines, replacing

if TYPE_CHECKING:
    import polars as pl

OUTPUT_SUFFIXES = (".tsv", ".csv", ".jsonl", ".parquet", ".txt")
SEPARATORS = "\t,;|"
MAX_TITLE_LINES = 50
# A spreadsheet runs a cell that starts with one of these, and `#` would start a comment.
# An apostrophe in front keeps the cell text.
NEEDS_APOSTROPHE = r"^'*[=+\-@#\t\r]"
_needs_apostrophe = re.compile(NEEDS_APOSTROPHE).match


class Row(NamedTuple):
    """One entry of a list."""

    line: int
    cells: list[str]  # In the file's order. A plain line is one cell.
    named: dict[str, str] | None  # The known columns' non-empty cells; None without a header.


def read_table(path: Path, columns: Collection[str]) -> Iterator[Row]:
    """The entries of a list. `columns` are the lower-case names by which a header is known."""
    suffix = format_suffix(path)
    if suffix in (".xlsx", ".xls", ".ods"):
        raise InputError("is a workbook; save the sheet as CSV (UTF-8)", path)
    if suffix == ".parquet":
        return _read_parquet(path, columns)
    if suffix in (".jsonl", ".ndjson"):
        return _read_jsonl(path, columns)
    return _read_separated(path, columns)


def has_header(path: Path, columns: Collection[str]) -> bool:
    """A header without rows is a list that is empty on purpose, such as a report's export."""
    if format_suffix(path) == ".parquet":
        return True
    top = list(islice(read_lines(path), MAX_TITLE_LINES))
    return _find_header(top, columns) is not None


def _read_parquet(path: Path, columns: Collection[str]) -> Iterator[Row]:
    import polars as pl

    try:
        with path.open("rb") as file:
            table = pl.read_parquet(file)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise InputError(f"not a readable Parquet file: {error}", path) from error
    known = table.select(name for name in table.columns if _column_name(name) in columns)
    for number, record in enumerate((known if known.width else table).iter_rows(named=True), 1):
        yield _record_row(record, columns, path, number)


def _read_jsonl(path: Path, columns: Collection[str]) -> Iterator[Row]:
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip() or _is_comment(line):
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not JSON: {getattr(error, 'msg', error)}", path, number) from None
        if isinstance(record, str):
            yield Row(number, [record.strip()], None)
        elif isinstance(record, dict):
            yield _record_row(record, columns, path, number)
        else:
            raise InputError("expected a JSON object or string", path, number)


def _record_row(record: Mapping[str, Any], columns: Collection[str], path: Path, line: int) -> Row:
    known = {name: value for key, value in record.items() if (name := _column_name(key)) in columns}
    if not known:
        raise InputError(f"has none of the columns {', '.join(columns)}", path, line)
    for name, value in known.items():
        if isinstance(value, list | dict):
            raise InputError(f"'{name}' must be text", path, line)
    cells = {name: "" if value is None else str(value).strip() for name, value in known.items()}
    return Row(line, list(cells.values()), {name: cell for name, cell in cells.items() if cell})


def _read_separated(path: Path, columns: Collection[str]) -> Iterator[Row]:
    lines = read_lines(path)
    top = list(islice(lines, MAX_TITLE_LINES))
    start, separator, header = _find_header(top, columns) or (0, _separator(top, path), None)
    body = ("\n" if _is_comment(line) else line for line in chain(top[start:], lines))
    if separator == " ":
        body = (line.strip() for line in body)
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        for cells in reader:
            cells = [_unescape(cell.strip()) for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells and header is None:
                yield Row(number, cells, None)
            elif cells and header is not None and not _repeats(cells, header):
                if len(cells) > len(header):
                    cause = f"{len(cells)} cells, but the header names {len(header)}"
                    raise InputError(
                        f"{cause}; quote a cell that holds '{separator}'", path, number
                    )
                pairs = zip(header, cells, strict=False)
                yield Row(number, cells, {n: cell for n, cell in pairs if cell and n in columns})
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"unbalanced quotes or a broken row: {error}", path, number) from None


def _find_header(top: list[str], columns: Collection[str]) -> tuple[int, str, list[str]] | None:
    """The header's line number, the separator, and the column names."""
    above: list[str] = []
    for number, line in enumerate(top, 1):
        splits = {separator: _names(line, separator) for separator in SEPARATORS + " "}
        # `noun phrase` and `expression` could be entries, so only a title may stand above them.
        only_title = len(above) <= 1 and not any("\t" in other.strip() for other in above)
        set_apart = not above or not top[number - 2].strip()
        if not all(name in columns for name in splits[" "]) or not (only_title and set_apart):
            del splits[" "]
        known = {separator: len(set(names) & set(columns)) for separator, names in splits.items()}
        best = max(known, key=known.__getitem__)
        if known[best] > 1:
            return number, best, splits[best]
        if line.strip() and not _is_comment(line):
            if only_title and splits[best][0] in columns:
                return number, best, splits[best]
            above.append(line)
    return None


def _names(line: str, separator: str) -> list[str]:
    cells = line.split() if separator == " " else line.split(separator)
    return [_column_name(cell) for cell in cells]


def _column_name(cell: str) -> str:
    return cell.strip().strip("\"'#*: ").lower()


def _repeats(cells: list[str], header: list[str]) -> bool:
    """Lists that were joined with `cat` hold their header again."""
    return cells[0].lower() == header[0] and [*map(_column_name, cells)] == header


def _separator(top: list[str], path: Path) -> str:
    """The separator of a file without a header."""
    rows = [line for line in top if line.strip() and not _is_comment(line)]
    counts = {separator: sum(separator in row for row in rows) for separator in SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    # A plain list may hold the odd comma (`easy come, easy go`).
    everywhere = counts[best] == len(rows) > 1
    return best if everywhere or format_suffix(path) == ".csv" else "\t"


def _is_comment(line: str) -> bool:
    return line.lstrip(" ").startswith("#")


def _unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell) else cell


def check_output_suffix(path: Path | None, others: Iterable[str] = ()) -> None:
    """Refuse an extension that names no format, before the work is done."""
    known = [*OUTPUT_SUFFIXES, *others]
    if path is not None and format_suffix(path) not in ("", *known):
        raise InputError(f"unknown output format; use one of {', '.join(known)}", path)


def write_table(table: "pl.DataFrame", path: Path | None) -> None:
    """Write the format that the extension names; TSV for stdout (None)."""
    import polars as pl

    check_output_suffix(path)
    suffix = format_suffix(path or STDIN)
    if path is not None and suffix == ".parquet":
        with replacing(path) as scratch, scratch.open("wb") as binary:
            table.write_parquet(binary)
        return
    with open_output(path) as file:
        if suffix == ".jsonl":
            file.writelines(part.write_ndjson() for part in table.iter_slices())
            return
        table = table.with_columns(pl.col(pl.List(pl.String)).list.join(" | "))
        table = table.with_columns(pl.col(pl.String).str.replace(NEEDS_APOSTROPHE, "'$0"))
        separator = "," if suffix == ".csv" else "\t"
        file.write(table.clear().write_csv(separator=separator))
        for part in table.iter_slices():
            file.write(part.write_csv(separator=separator, include_header=False))
