"""The text in one column of a table, with each row's number and id."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy_mwe.corpus.text import Passage, cut_passage
from spacy_mwe.errors import InputError
from spacy_mwe.tables.header import column_name

_SAMPLE_ROWS = 1000
_WORD = re.compile(r"[^\W\d_]\S*")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]{5}")  # Thai, kana and Han
_ID = re.compile(r"(?i:(?:.*[\W_])?(?:id|uuid))|.*[a-z]I[dD]")
_PARTS_OF_TEXT = {"text", "words", "tokens.text", "spans.text", "mwes.text", "mwes.lemma"}
_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can hold half an emoji, which spaCy cannot.

Fields = dict[str, Any]


class NoTextColumn(InputError):
    """The table is sound, but which column to read is not clear."""


def read_text_column(
    records: Iterator[tuple[int | None, Any]], path: Path, column: str | None
) -> Iterator[Passage]:
    """A passage for each record that has text. `records` come with their lines, if known."""
    flat = ((line, _flatten(record, "")) for line, record in records)
    top = list(islice(flat, _SAMPLE_ROWS))
    sample = [record for _, record in top]
    names = list(dict.fromkeys(name for record in sample for name in record))
    if not names:
        return
    chosen = _find_column(column, names, path) if column else _guess_column(sample, names, path)
    if not any(isinstance(record.get(chosen), str) for record in sample):
        raise NoTextColumn(f"column '{chosen}' holds no text; {_choice(names)}", path)
    id_name = _id_column(sample, [name for name in names if name != chosen])
    for row, (line, record) in enumerate(chain(top, flat), 1):
        if isinstance(text := record.get(chosen), str):
            id = record.get(id_name)
            id = id if id is None or isinstance(id, int) else _SURROGATE.sub("\ufffd", str(id))
            yield from cut_passage(Passage(_SURROGATE.sub("\ufffd", text), 0, line, row, id))


def _flatten(value: Any, name: str) -> Fields:
    """Inner fields get dotted names (`post.body`), and a list's texts become paragraphs."""
    if isinstance(value, dict):
        parts = (_flatten(inner, f"{name}.{key}" if name else key) for key, inner in value.items())
        return {key: cell for part in parts for key, cell in part.items()}
    if isinstance(value, list):
        texts: dict[str, list[str]] = {}
        for key, cell in (pair for item in value for pair in _flatten(item, name).items()):
            if isinstance(cell, str):
                texts.setdefault(key, []).append(cell)
        return {key: "\n\n".join(cells) for key, cells in texts.items()}
    return {name or "text": value}


def _find_column(column: str, names: list[str], path: Path) -> str:
    if column in names:
        return column
    for number, name in enumerate(names, 1):
        if column_name(column) in (column_name(name), str(number)):
            return name
    raise NoTextColumn(f"has no column '{column}'; {_choice(names)}", path)


def _guess_column(sample: list[Fields], names: list[str], path: Path) -> str:
    """The only column of phrases; failing that, of capitalized phrases, or else of words."""
    levels = {name: _textiness([record.get(name) for record in sample]) for name in names}
    best = [name for name in names if levels[name] == max(levels.values()) > 0]
    # An annotation tool repeats parts of `text` in fields such as `tokens.text`.
    best = ["text"] if "text" in best and set(best) <= _PARTS_OF_TEXT else best
    if len(best) != 1:
        cause = "several columns hold text" if best else "no column holds text"
        raise NoTextColumn(f"{cause}; {_choice(best or names)}", path)
    return best[0]


def _textiness(cells: list[Any]) -> int:
    texts = [cell[:200] for cell in cells if isinstance(cell, str) and cell.strip()]
    levels = sorted(map(_level, texts))
    return levels[len(levels) * 4 // 5] if levels else 0  # A fifth of the cells are enough.


def _level(text: str) -> int:
    words = _WORD.findall(text)
    if len(words) < 2 and not _UNSPACED.search(text):
        return len(words)
    is_name = 1 < len(words) <= 4 and all(word[0].isupper() for word in words)
    return 2 if is_name else 3


def _choice(names: list[str]) -> str:
    return f"choose one with --column: {', '.join(names[:30])}"


def _id_column(sample: list[Fields], names: list[str]) -> str:
    """`id`; else a name such as `review_id`, or a nameless first column, if its values differ."""
    for name in names:
        if column_name(name) == "id":
            return name
    for name in names:
        could_be = _ID.fullmatch(name) or name in ("1", "column 1")
        if could_be and len({str(record.get(name)) for record in sample}) == len(sample):
            return name
    return ""
