"""MWEs as a table: aligned in a terminal, and tab-separated in a pipe or file."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import IO

from spacy_mwe.corpus.text import count_line_ends
from spacy_mwe.doc.mwe import MWE
from spacy_mwe.tables import NEEDS_APOSTROPHE
from spacy_mwe.tagging.stream import Tagged

COLUMNS = ("text", "lemma", "category", "score", "source", "line", "context")
_CONTEXT_WORDS = 8
_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_FORMULA = re.compile(NEEDS_APOSTROPHE)


def write_table(
    results: Iterable[Tagged], file: IO[str], separator: str = "\t", with_rows: bool = False
) -> None:
    """A row for each MWE. `with_rows` adds the number and id of the input's row."""
    if file.isatty() and separator == "\t":
        _write_aligned(results, file)
        return
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(COLUMNS + ("row", "id") * with_rows)
    for result in results:
        for mwe, line in _with_lines(result):
            cells = [*_cells(mwe), result.source, str(line or ""), _context(mwe)]
            if with_rows:
                cells += ["" if value is None else str(value) for value in (result.row, result.id)]
            writer.writerow(_FORMULA.sub(r"'\g<0>", _one_line(cell)) for cell in cells)


def _write_aligned(results: Iterable[Tagged], file: IO[str]) -> None:
    layout = "{:<22} {:<22} {:<10} {:<5}  {}\n"
    file.write(layout.format(*COLUMNS[:4], "context"))
    for result in results:
        for mwe, line in _with_lines(result):
            where = f" row {result.row}" if result.row else line
            place = (
                _one_line(f"{result.source}:{where}: ") if result.source not in ("", "-") else ""
            )
            context = _context(mwe, "\x1b[1;4m{}\x1b[0m")
            file.write(layout.format(*map(_one_line, _cells(mwe)), place + context))


def _cells(mwe: MWE) -> list[str]:
    return [mwe.text, mwe.lemma, mwe.category, f"{mwe.score:.2f}"]


def _with_lines(result: Tagged) -> Iterator[tuple[MWE, int | None]]:
    mwes = result.doc._.mwes
    # A row's line is the one where it starts, whatever line breaks its text has.
    text = result.doc.text if mwes and not result.row else ""
    for mwe in mwes:
        yield mwe, result.line and result.line + count_line_ends(text[: mwe.tokens[0].idx])


def _context(mwe: MWE, emphasis: str = "{}") -> str:
    """The words around an MWE, within its sentence."""
    doc, members = mwe.head.doc, mwe.indices
    start, end = members[0], members[-1] + 1
    while start > max(0, members[0] - _CONTEXT_WORDS) and not doc[start].is_sent_start:
        start -= 1
    while end < min(len(doc), members[-1] + 1 + _CONTEXT_WORDS) and not doc[end].is_sent_start:
        end += 1
    pieces = (
        (emphasis if token.i in members else "{}").format(_one_line(token.text)) + token.whitespace_
        for token in doc[start:end]
    )
    return re.sub(" +", " ", "".join(pieces)).strip()


def _one_line(text: str) -> str:
    return _CONTROL.sub(" ", text)
