"""A concordance on a terminal, and as a page."""

import os
from collections.abc import Iterator

import polars as pl

from spacy_mwe.render.templating import template
from spacy_mwe.render.terminal import console, highlighted, keep_end, plain

_MAX_PLACE_WIDTH = 28


def print_concordance(lines: pl.DataFrame) -> None:
    """One line each, with the nodes starting in one column."""
    screen, places = console(), _places(lines)
    place_width = min(max(map(len, places), default=0), _MAX_PLACE_WIDTH, screen.width // 4)
    left_width = (screen.width - place_width) * 2 // 5
    for place, (left, *rest) in zip(places, lines["pieces"].to_list(), strict=True):
        line = plain("") + plain(keep_end(place, max(place_width, 1)), "dim")
        line += highlighted([" " + keep_end(left, max(left_width, 1)), *rest])
        line.truncate(screen.width, overflow="ellipsis")
        screen.print(line)


def draw_concordance(lines: pl.DataFrame, expression: str, corpus: str) -> Iterator[str]:
    """A page on which the lines can be searched, sorted, and filtered by the expression's form."""
    forms = lines.group_by("words").len().sort("len", "words", descending=[True, False])
    data = list(zip(lines["pieces"].to_list(), lines["words"], _places(lines), strict=True))
    return template("concordance/page.html").generate(
        expression=expression, corpus=corpus, forms=forms.rows(), data=data
    )


def _places(lines: pl.DataFrame) -> list[str]:
    """`file:line`, without the folders that all the files share."""
    shared = os.path.dirname(os.path.commonprefix(lines["source"].unique().to_list()))
    rows = lines["row"] if "row" in lines.columns else [None] * lines.height
    return [
        source.removeprefix(shared).lstrip("/\\")
        + (f": row {row}" if row else f":{line}" if line else "")
        for source, line, row in zip(lines["source"], lines["line"], rows, strict=True)
    ]
