"""A word's profile on a terminal, and as a page."""

from collections.abc import Iterator

import polars as pl

from spacy_mwe.render.templating import template
from spacy_mwe.render.terminal import console, highlighted, keep_end, plain

_MAX_EXPRESSION_WIDTH = 40


def print_profile(partners: pl.DataFrame, measure: str) -> None:
    """Each group under its heading, with as much of an example as fits on the line."""
    screen = console()
    width = min(max(plain(text).cell_len for text in partners["expression"]), _MAX_EXPRESSION_WIDTH)
    for group in partners.partition_by("group"):
        heading = f"{group['group'][0]} ({group['group_count'][0]:,})"
        names = f" {'count':>{max(width + 9 - len(heading), 0)}} {measure:>9}"
        screen.print(plain("") + plain(heading, "bold") + plain(names, "dim"))
        for row in group.iter_rows(named=True):
            line = plain(f"  {row['expression']}")
            line.pad_right(width + 2 - line.cell_len)
            line += plain(f" {row['count']:7,} {row['score']:9.2f}  ")
            if row["pieces"]:
                left, *rest = row["pieces"][0]
                room = max((screen.width - line.cell_len) // 3, 1)
                line += highlighted([keep_end(left, room).lstrip(), *rest])
            line.truncate(screen.width, overflow="ellipsis")
            screen.print(line)
        screen.print()


def draw_profile(partners: pl.DataFrame, word: str, corpus: str, measure: str) -> Iterator[str]:
    """A page with a card for each group. A partner opens to show its sentences."""
    groups = [group.to_dicts() for group in partners.partition_by("group")]
    return template("profile/page.html").generate(
        word=word, corpus=corpus, measure=measure, groups=groups
    )
