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
    """A stretch of a file. `offset` counts the characters before it; `line` starts at 1."""

    text: str
    offset: int
    line: int


def read_paragraphs(path: Path) -> Iterator[Passage]:
    """The paragraphs between blank lines. One that is very long is cut between sentences."""
    return split_paragraphs(read_lines(path))


def split_paragraphs(lines: Iterator[str]) -> Iterator[Passage]:
    """`read_paragraphs` for lines that still have their line ends."""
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
