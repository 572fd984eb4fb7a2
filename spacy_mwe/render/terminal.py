"""Sentences on a terminal: an expression's words stand out, and lines fit the width."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def console() -> Console:
    """Prints a corpus's text as it is, whatever in it looks like markup."""
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def plain(text: str, style: str = "") -> Text:
    """Text without the characters that would steer a terminal."""
    return Text(_CONTROL.sub(" ", text), style)


def highlighted(pieces: Sequence[str]) -> Text:
    """Every second piece is a word of the expression."""
    return Text().join(plain(text, "bold underline" * (i % 2)) for i, text in enumerate(pieces))


def keep_end(text: str, width: int) -> str:
    """The text, aligned to the right, and with its start cut off if it is wider."""
    if cell_len(text) > width:
        text = text[-width:]
        while cell_len(text) >= width:
            text = text[1:]
        text = f"…{text}"
    return " " * (width - cell_len(text)) + text
