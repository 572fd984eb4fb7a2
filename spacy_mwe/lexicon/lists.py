"""Users' lists of expressions, as files and as Python values."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy_mwe.errors import InputError
from spacy_mwe.lexicon.cleaning import NUMBERING, clean_expression
from spacy_mwe.lexicon.dictionaries import read_dictionary
from spacy_mwe.tables import Row, read_table
from spacy_mwe.tables.header import TOP_LINES, column_name, is_number
from spacy_mwe.tables.read import unique_names

# Each field, and the names of the columns that may fill it. The earliest name in a table wins.
_NAMES = {
    "pattern": """pattern, expression, mwe, phrase, idiom, phrasal verb, multiword expression,
        collocation, proverb, patterns, expressions, mwes, phrases, idioms, phrasal verbs,
        collocations, proverbs, headword, entry, term, lemma""",
    "category": "category, label",
    "id": "id",
    "pos": "pos, upos, word class, wordclass, part of speech, partofspeech",
    "verb": "verb",
    "relation": "relation",
    "noun": "noun",
}
COLUMNS = {name.strip(): field for field, names in _NAMES.items() for name in names.split(",")}
_POSITIONAL = ("pattern", "category", "id")
_BEFORE_MEANING = re.compile(r" [-–—=] |: ")
_has_word = re.compile(r"\w").search


def check_entry(entry: object) -> dict[str, Any]:
    """An entry's non-empty fields under their own names, and all else that it has in `data`."""
    given = {"pattern": entry} if isinstance(entry, str) else entry
    if not isinstance(given, Mapping):
        raise InputError(f"an entry is a string or a dict, not {entry!r}")
    fields: dict[str, Any] = {}
    data: dict[str, Any] = {}
    field_of = _fields_of(tuple(given))
    for column, value in given.items():
        if _is_empty(value):
            continue
        if field := field_of.get(column):
            if not isinstance(value, str) and not (field == "id" and isinstance(value, int)):
                raise InputError(f"'{column}' must be text, not {value!r}")
            text = str(value)
            if text := clean_expression(text) if field == "pattern" else " ".join(text.split()):
                fields[field] = text
        elif column == "data" and isinstance(value, Mapping):
            data.update((str(key), _plain(inner)) for key, inner in value.items())
        else:
            data[str(column)] = _plain(value)
    if "pattern" not in fields and not ("verb" in fields and "noun" in fields):
        raise InputError("the entry has no expression: give 'pattern', or 'verb' and 'noun'")
    if is_number(fields.get("pattern", "")):
        raise InputError(f"'{fields['pattern']}' is a number; head the expressions with 'pattern'")
    relation = fields.get("relation", "obj")
    if "pattern" not in fields and relation != "obj" and not relation.startswith("prep:"):
        raise InputError(f"relation '{relation}' is neither 'obj' nor 'prep:' and a preposition")
    return {**fields, "data": data} if data else fields


@lru_cache(maxsize=256)
def _fields_of(columns: tuple[Any, ...]) -> dict[Any, str]:
    """The field that each known column fills."""
    typed = {column_name(str(column)): column for column in reversed(columns)}
    chosen = {field: typed[name] for name, field in reversed(COLUMNS.items()) if name in typed}
    return {column: field for field, column in chosen.items()}


def _is_empty(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and value != value)  # pandas' NaN


def _plain(value: Any) -> Any:
    """A value that can be stored as JSON. A date, for one, becomes its text."""
    return value if type(value) is str else json.loads(json.dumps(value, default=_unwrap))


def _unwrap(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)  # NumPy's numbers


def read_entries(path: Path, lang: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    """A file's entries with their lines, ready for `check_entry`."""
    if dictionary := read_dictionary(path, lang):
        yield from dictionary
        return
    rows = read_table(path, COLUMNS)
    top = list(islice(rows, TOP_LINES))
    bare = [row.cells for row in top if row.record is None]
    has_header = _starts_with_header(bare)
    names = _name_columns(bare, has_header)
    lines = [cells[0] for cells in bare if len(cells) == 1]
    glossed = sum(bool(_BEFORE_MEANING.search(NUMBERING.sub("", x))) for x in lines) > len(top) / 2
    numbered = sum(bool(NUMBERING.match(cells[0])) for cells in bare) > max(len(top) / 2, 1)
    for row in chain(top[has_header:], rows):
        if row.record is not None:
            if not _is_punctuation(row):
                yield row.line, row.record
            continue
        first, *others = row.cells
        if len(row.cells) > len(names):
            cause = f"{len(row.cells)} cells, but a row holds at most {', '.join(names)}"
            raise InputError(f"{cause}; add a header that names the columns", path, row.line)
        if numbered and not is_number(first):
            first = NUMBERING.sub("", first)
        if glossed and not others:
            parts = _BEFORE_MEANING.split(first, maxsplit=1)
            yield row.line, dict(zip(("pattern", "meaning"), parts, strict=False))
        else:
            yield row.line, dict(zip(names, [first, *others], strict=False))


def _starts_with_header(rows: list[list[str]]) -> bool:
    """Whether the first row names the columns in words that we do not know (`Nr;Uitdrukking`)."""
    if len(rows) < 2 or len(rows[0]) < 2:
        return False
    first, *below = rows
    if all(is_number(cells[0]) for cells in below):
        return not is_number(first[0])
    is_name = all(cell.isalpha() and cell.istitle() for cell in first)
    return is_name and sum(" " in cells[0] for cells in below) > len(below) / 2


def _name_columns(rows: list[list[str]], has_header: bool) -> list[str]:
    """The expression is the first column that does not just number the rows."""
    body = rows[has_header:]
    numbers = bool(body) and all(is_number(cells[0]) and len(cells) > 1 for cells in body)
    if has_header:
        return unique_names([*rows[0][:numbers], "pattern", *rows[0][numbers + 1 :]])
    return ["id", "pattern", "category"] if numbers else list(_POSITIONAL)


def _is_punctuation(row: Row) -> bool:
    """Dictionaries explain marks such as `« »` too, which are no expressions."""
    first = row.cells[0]
    if not first or _has_word(first) or not any(row.cells[1:]) or row.record is None:
        return False
    return _fields_of(tuple(row.record)).get(next(iter(row.record))) == "pattern"
