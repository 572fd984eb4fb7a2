"""Plain text as a stream of paragraphs that a pipeline can take."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_mwe.files import read_lines

# Far below spaCy's `max_length`, which keeps a batch of passages small in memory.
MAX_PASSAGE_CHARS = 10_000
# Where to cut a longer paragraph, best first: a sentence end at a line end, any other, a space.
_CUTS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r".*[.!?。؟]['\"”’»)]*[ \t]*(?:\r\n|\r|\n)",
        r".*(?:[^\W\dA-Z]{2}[.!?؟]['\"”’»)]*\s+|。)",
        r".*\s",
        r".*",
    )
]


class Passage(NamedTuple):
    """A stretch of text and its place, as far as the file's format has one. Numbers start at 1."""

    text: str
    offset: int | None  # The characters before it, in a text file or in a table's cell.
    line: int | None
    row: int | None = None
    id: str | int | None = None


def read_paragraphs(path: Path) -> Iterator[Passage]:
    """`split_paragraphs` for a file."""
    return split_paragraphs(read_lines(path))


def cut_passage(passage: Passage) -> Iterator[Passage]:
    """The passage, in pieces if it is very long, and not at all if it is blank."""
    if len(passage.text) > MAX_PASSAGE_CHARS:
        for piece in split_paragraphs(iter(passage.text.splitlines(keepends=True))):
            offset = None if passage.offset is None else piece.offset
            yield passage._replace(text=piece.text, offset=offset)
    elif passage.text.strip():
        yield passage


def split_paragraphs(lines: Iterator[str]) -> Iterator[Passage]:
    """The paragraphs between blank lines. One that is very long is cut between sentences."""
    text, offset, line_number = "", 0, 1

    def take(start: int, end: int) -> Iterator[Passage]:
        nonlocal offset, line_number
        piece = text[start:end]
        if piece.strip():
            yield Passage(piece.rstrip(), offset, line_number)
        offset += len(piece)
        line_number += count_line_ends(piece)

    for line in lines:
        text += line
        start = 0
        while len(text) - start > MAX_PASSAGE_CHARS:
            matches = (cut.match(text, start, start + MAX_PASSAGE_CHARS) for cut in _CUTS)
            end = next(match for match in matches if match).end()
            end += text[end - 1 : end + 1] == "\r\n"
            yield from take(start, end)
            start = end
        if line.isspace():
            yield from take(start, len(text))
            start = len(text)
        text = text[start:]
    yield from take(0, len(text))


def count_line_ends(text: str) -> int:
    """The number of LF, CRLF and CR line ends."""
    return text.count("\n") + text.count("\r") - text.count("\r\n")
