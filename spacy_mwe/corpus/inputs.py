"""Telling what kind of text a file holds, and reading it: prose, a table, a page or a corpus."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Literal, TypeVar

from spacy_mwe.corpus import formats
from spacy_mwe.corpus.markup import read_html, read_subtitles
from spacy_mwe.corpus.read import SUFFIXES, parse_corpus, starts_as_tokenized
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.corpus.text import Passage, split_paragraphs
from spacy_mwe.corpus.text_table import read_text_column
from spacy_mwe.embedded import LANGUAGES
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, format_suffix, read_lines
from spacy_mwe.lang.guess import other_language
from spacy_mwe.tables.columns import read_columns
from spacy_mwe.tables.header import column_name
from spacy_mwe.tables.rows import parse_json, read_records

Kind = Literal["prose", "corpus", "table", "json", "parquet", "html", "subtitles"]
KINDS: dict[str, Kind] = {
    **dict.fromkeys(SUFFIXES, "corpus"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "table"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "json"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".xml"], "html"),
    **dict.fromkeys([".srt", ".vtt", ".ass", ".ssa", ".sub"], "subtitles"),
    ".parquet": "parquet",
}
TABLE_KINDS = ("table", "json", "parquet")
# How a file of each kind starts, for standard input and for other extensions.
_STARTS: dict[Kind, re.Pattern[str]] = {
    "json": re.compile(r'(\[\s*)?\{\s*"[^"\n]*"\s*:'),
    "html": re.compile(r"<(!doctype html|html|\?xml)", re.IGNORECASE),
    "subtitles": re.compile(r"WEBVTT|\d+\s+\d+:\d\d:\d\d,\d+ --> "),
}
# The language is judged on the first of these many characters. Text that seems wrong is read on,
# so that a foreword in another language does not condemn a book.
_LANGUAGE_CHECKPOINTS = (20_000, 200_000, 2_000_000)

Item = Passage | Sentence
T = TypeVar("T")


class Input:
    """A file, or `-`, whose text is wanted. `column` says where a table has it."""

    def __init__(self, path: Path, column: str | None = None) -> None:
        self.path, self.column = path, column
        self._started: Iterator[str] | None = None
        self.kind: Kind = KINDS.get(format_suffix(path), "prose")
        if self.kind in ("prose", "table"):
            lines, top = read_lines(path), []
            filled = 0
            while filled < 3 and (line := next(lines, "")):
                top.append(line)
                filled += formats.is_row(line)
            self.kind = self._sniff(top)
            if path == STDIN or not path.is_file():  # A pipe cannot be opened again.
                self._started = chain(top, lines)

    def _sniff(self, top: list[str]) -> Kind:
        if starts_as_tokenized(top):
            return "corpus"
        if self.kind == "table":
            return "table"
        start = "".join(line[:1000] for line in top).lstrip()
        for kind, pattern in _STARTS.items():
            if pattern.match(start):
                return kind
        names = map(column_name, re.split(r"[\t,;|\n]", start))
        is_table = self.column and (self.column.isdecimal() or column_name(self.column) in names)
        return "table" if is_table or (self.column and self.path == STDIN) else "prose"

    @property
    def has_rows(self) -> bool:
        """Whether its passages have a `row` and an `id`."""
        return self.kind in (*TABLE_KINDS, "subtitles")

    def items(self) -> Iterator[Item]:
        """A corpus's sentences, or any other file's passages."""
        path, lines = self.path, self._started or read_lines(self.path)
        match self.kind:
            case "corpus":
                return parse_corpus(lines, path)
            case "html":
                return read_html(lines)
            case "subtitles":
                return read_subtitles(lines, path)
            case "table":
                return read_text_column(read_columns(lines, path, self.column), path, self.column)
            case "json" | "parquet":
                records = parse_json(lines, path) if self.kind == "json" else read_records(path)
                # Only in JSONL is a record's number its line.
                has_lines = self.kind == "json" and format_suffix(path) != ".json"
                placed = ((n if has_lines else None, record) for n, record in records)
                return read_text_column(placed, path, self.column)
        return split_paragraphs(lines)


def text_of(item: Item) -> str:
    return item.text if isinstance(item, Passage) else " ".join(item.forms)


def in_language(parts: Iterable[tuple[T, str]], lang: str | None, model: str) -> Iterator[T]:
    """The values of `(value, text)` pairs, unless the text is plainly not in the model's `lang`."""
    rest = iter(parts)
    held: list[tuple[T, str]] = []
    size, found = 0, None
    for checkpoint in _LANGUAGE_CHECKPOINTS if lang else ():
        while size < checkpoint and (part := next(rest, None)):
            held.append(part)
            size += len(part[1])
        if not (found := other_language((text for _, text in held), lang or "")):
            break
    if found:
        raise InputError(
            f"the text is in {found}, but model '{model}' is for '{lang}'; choose an embedded "
            f"pipeline with --lang ({', '.join(LANGUAGES)}), name another with --model, or "
            f"insist with --lang {lang}"
        )
    yield from (value for value, _ in chain(held, rest))
