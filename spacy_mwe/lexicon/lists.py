"""Users' lists of expressions, as files and as Python values."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from spacy_mwe.errors import InputError
from spacy_mwe.tables import read_table

# Each column name that a list may use, and the field that it fills.
COLUMNS = {
    **dict.fromkeys(("pattern", "expression", "mwe", "phrase"), "pattern"),
    **dict.fromkeys(("category", "label"), "category"),
    **{name: name for name in ("id", "verb", "relation", "noun")},
}
_POSITIONAL = ("pattern", "category", "id")


def check_entry(entry: object) -> dict[str, str]:
    """An entry as a dict of non-empty strings under the fields' own names."""
    given = {"pattern": entry} if isinstance(entry, str) else entry
    if not isinstance(given, Mapping):
        raise InputError(f"an entry is a string or a dict, not {entry!r}")
    fields = {}
    for column, value in given.items():
        name = COLUMNS.get(str(column).lower())
        if name and value is not None:
            if not isinstance(value, str) and not (name == "id" and isinstance(value, int)):
                raise InputError(f"'{column}' must be text, not {value!r}")
            if text := " ".join(str(value).split()):
                fields[name] = text
    if "pattern" not in fields and not ("verb" in fields and "noun" in fields):
        raise InputError("the entry has no expression: give 'pattern', or 'verb' and 'noun'")
    relation = fields.get("relation", "obj")
    if "pattern" not in fields and relation != "obj" and not relation.startswith("prep:"):
        raise InputError(f"relation '{relation}' is neither 'obj' nor 'prep:' and a preposition")
    return fields


def read_entries(path: Path, lang: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    """A file's entries with their lines. Without a header, columns are expression, category, id."""
    for line, cells, named in read_table(path, COLUMNS):
        if named is None and len(cells) > len(_POSITIONAL):
            cause = (
                f"{len(cells)} cells, but a row holds at most an expression, a category and an id"
            )
            raise InputError(cause, path, line)
        yield line, dict(zip(_POSITIONAL, cells, strict=False)) if named is None else named
