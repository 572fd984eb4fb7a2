"""A table to correct in a spreadsheet: a row for each sentence, and below it one for each word.

    checked  word  mwe    guess  start  sentence
    x                                   [book-0] Give it up.
             Give  1:VPC  1:VPC  0
             it                  5
             up    1      1      8
             .                   10

A spreadsheet turns `1-2` into a date and `true` into `WAHR`. It leaves whole numbers alone, and
text that starts with a bracket. So a word is read from the sentence, at its `start`.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import IO, NamedTuple

from spacy_mwe.corpus.codes import Cell, format_codes, parse_codes
from spacy_mwe.corpus.exchange.layout import lay_out, words_at
from spacy_mwe.corpus.sentence import Provenance, Sentence, distinct
from spacy_mwe.errors import InputError
from spacy_mwe.tables import NEEDS_APOSTROPHE
from spacy_mwe.tables.header import TOP_LINES, column_name
from spacy_mwe.tables.rows import SEPARATORS, split_rows

COLUMNS = ("checked", "word", "mwe", "guess", "start", "sentence")
NEEDED = tuple(name for name in COLUMNS if name != "guess")
# A spreadsheet writes a tick box in its own language.
_TRUE = {"true", "wahr", "vrai", "waar", "verdadero", "vero", "verdadeiro"}
_FALSE = {"false", "falsch", "faux", "onwaar", "falso"}
_YES = _TRUE | {"x", "1", "y", "yes", "ok", "done", "ja", "oui", "si", "sí", "✓", "✔"}
_NO = _FALSE | {"0", "n", "no", "skip", "?", "nein", "nee", "non"}
_NEEDS_APOSTROPHE = re.compile(rf"{NEEDS_APOSTROPHE}|^\W*\d")
_SENTENCE = re.compile(r"\[(.*?)\]\s(.+)")
# A column of numbers may be saved with decimals, or with its thousands set apart.
_NUMBER_FORMAT = re.compile(r"(?<=\d)(?:[.,]00?$|[.,' \xa0\u202f](?=\d{3}))")


class _Row(NamedTuple):
    line: int
    checked: str
    word: str
    mwe: str
    guess: str
    start: str
    sentence: str


def write_sheet(sentences: Iterable[Sentence], file: IO[str], separator: str = ",") -> None:
    file.write("\ufeff")  # Without this mark, Excel does not read the file as UTF-8.
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(COLUMNS)
    for laid in lay_out(sentences):
        is_checked = laid.sentence.mwes is not None
        shown = "[{}] {}".format(re.sub(r"\](?=\s)", ")", laid.id), laid.text)
        writer.writerow(["x" * is_checked, "", "", "", "", shown])
        codes = format_codes(laid.mwes, len(laid.bounds), "")
        for form, code, (start, _) in zip(laid.forms, codes, laid.bounds, strict=True):
            word = "'" + form if _NEEDS_APOSTROPHE.match(form) else form
            writer.writerow(["", word, code, "" if is_checked else code, start, ""])


def find_header(top: list[str]) -> tuple[int, str, list[str]] | None:
    """The header's line, the separator and the columns' names; None if this is no sheet."""
    for number, line in enumerate(top, 1):
        for separator in SEPARATORS if len(line) < 1000 else ():
            names = [*map(column_name, line.split(separator))]
            if set(NEEDED) <= set(names):
                return number, separator, names
    return None


def read_sheet(lines: Iterator[str], path: Path) -> Iterator[Sentence]:
    rows: list[_Row] = []
    for row in _rows(lines, path):
        if row.sentence and rows:
            yield _sentence(rows, path)
            rows = []
        if not rows and not row.sentence:
            raise InputError(
                "a word with no sentence above it; were the rows sorted?", path, row.line
            )
        rows.append(row)
    if rows:
        yield _sentence(rows, path)


def _rows(lines: Iterator[str], path: Path) -> Iterator[_Row]:
    top = list(islice(lines, TOP_LINES))
    header = find_header(top)
    assert header
    above, separator, names = header
    for line, cells in split_rows(chain(top[above:], lines), separator, path, above + 1):
        named = dict(zip(names, map(str.strip, cells), strict=False))
        if column_name(named.get("sentence", "")) == "sentence":  # Two sheets were joined.
            continue
        if "guess" not in names:
            named["guess"] = named.get("mwe", "")
        row = _Row(line, *(named.get(name, "") for name in COLUMNS))
        if any(row[1:]):
            yield row


def _sentence(rows: list[_Row], path: Path) -> Sentence:
    head, *below = rows
    if not (shown := _SENTENCE.fullmatch(head.sentence)):
        raise InputError("a sentence must start with its id, as in '[1] Hello.'", path, head.line)
    if head.word or head.mwe:
        cause = "a sentence's own row takes no word or MWE; put the code beside its words"
        raise InputError(cause, path, head.line)
    id, text = shown.groups()
    below = [row for row in below if row.word or row.start or row.mwe]
    starts = [*_starts(head, below, len(text), path), len(text)]
    words = words_at(text, ((a, a + len(text[a:b].rstrip())) for a, b in pairwise(starts)))
    for word, row in zip(words, below, strict=True):
        if not _could_be(row.word, word.form):
            cause = f"the word is '{row.word}', but its sentence has '{word.form[:40]}' there"
            raise InputError(f"{cause}; change only 'mwe' and 'checked'", path, row.line)
    cells = [Cell(_code(row.mwe), [i], row.line) for i, row in enumerate(below)]
    mwes = distinct(parse_codes(cells, path, need_categories=True))
    sentence = Sentence(words, mwes, source=Provenance(path, head.line), id=id)
    return sentence if _is_checked(rows, path) else sentence.as_unchecked()


def _starts(head: _Row, rows: list[_Row], length: int, path: Path) -> list[int]:
    numbers = (_NUMBER_FORMAT.sub("", row.start.lstrip("'")) for row in rows)
    starts = [int(text) if text.isdecimal() and len(text) < 10 else -1 for text in numbers]
    if starts[:1] != [0]:
        raise InputError("the row below a sentence must be its first word", path, head.line)
    for (before, start), row in zip(pairwise(starts), rows[1:], strict=True):
        if not before < start < length:
            cause = f"start '{row.start}' does not fit the sentence above; were rows moved?"
            raise InputError(cause, path, row.line)
    return starts


def _could_be(cell: str, form: str) -> bool:
    """Whether a spreadsheet, and not a slip of the hand, may have made this cell of the word."""
    cell, form = (text.lstrip("'").casefold() for text in (cell, form))
    if cell == form:
        return True
    if form.isalpha():
        return form in _TRUE | _FALSE or not cell  # pandas takes `null` for an empty cell.
    return bool(form) and " " not in form and not cell.isalpha()


def _code(cell: str) -> str:
    return re.sub(r"\s*:\s*", ":", _NUMBER_FORMAT.sub("", cell.lstrip("'")))


def _is_checked(rows: list[_Row], path: Path) -> bool:
    """A mark on any of its rows decides. Without one, a sentence is checked if it was corrected."""
    marks = set()
    for row in rows:
        if mark := _code(row.checked).casefold():
            if mark not in _YES | _NO:
                raise InputError(f"checked is '{row.checked}'; write x, or no", path, row.line)
            marks.add(mark in _YES)
    return any(marks) if marks else any(_code(row.mwe) != _code(row.guess) for row in rows)
