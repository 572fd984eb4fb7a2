"""Writing a table in the format that its file's extension names."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, format_suffix, open_output, replacing

if TYPE_CHECKING:
    import polars as pl

OUTPUT_SUFFIXES = (".tsv", ".csv", ".jsonl", ".parquet", ".txt")
# A spreadsheet runs a cell that starts with one of these, and `#` would start a comment.
# An apostrophe in front keeps the cell text.
NEEDS_APOSTROPHE = r"^'*[=+\-@#\t\r]"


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
        buffer = io.BytesIO()  # Polars would turn a full disk into an error of its own.
        table.write_parquet(buffer)
        with replacing(path) as scratch:
            scratch.write_bytes(buffer.getbuffer())
        return
    with open_output(path) as file:
        if suffix == ".jsonl":
            file.writelines(part.write_ndjson() for part in table.iter_slices())
            return
        table = table.with_columns(pl.col(pl.List(pl.String)).list.join(" | "))
        table = table.with_columns(pl.col(pl.String).str.replace(NEEDS_APOSTROPHE, "'$0"))
        table = table.with_columns(pl.col(pl.String).replace("", None))  # Or it is written `""`.
        separator = "," if suffix == ".csv" else "\t"
        file.write(table.clear().write_csv(separator=separator))
        for part in table.iter_slices():
            file.write(part.write_csv(separator=separator, include_header=False))
