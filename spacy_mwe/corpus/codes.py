"""The MWE column: PARSEME's codes (`1:VID;2`) and STREUSLE's (`1:2`)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_mwe.corpus.sentence import Annotation
from spacy_mwe.errors import InputError

_CODE = re.compile(r"([0-9]{1,9})(?::([^|:\s]+))?")
REJECTED = "NotMWE"
NO_CATEGORY = "MWE"  # For formats in which an MWE need not have one.


class Cell(NamedTuple):
    """An MWE cell, with the words that its row stands for."""

    text: str
    positions: Sequence[int]
    line: int


def parse_codes(cells: Iterable[Cell], path: Path, need_categories: bool) -> list[Annotation]:
    """The MWEs that a sentence's cells mark. A missing category is an error, or else empty."""
    members: dict[int, set[int]] = defaultdict(set)
    categories: dict[int, str] = {}
    first_lines: dict[int, int] = {}
    for text, positions, line in cells:
        if text in ("*", "_", ""):
            continue
        for code in text.split(";"):
            match = _CODE.fullmatch(code.strip())
            if not match:
                raise InputError(f"'{code}' is no MWE code such as '1:VID' or '1'", path, line)
            number, category = int(match[1]), match[2]
            members[number].update(positions)
            first_lines.setdefault(number, line)
            if category and categories.setdefault(number, category) != category:
                cause = f"MWE {number} is both {categories[number]} and {category}"
                raise InputError(cause, path, line)
    if need_categories and (bare := members.keys() - categories.keys()):
        number = min(bare)
        cause = f"MWE {number} has no category; its first word needs a code such as '{number}:VID'"
        raise InputError(cause, path, first_lines[number])
    return [
        Annotation(tuple(sorted(members[number])), categories.get(number, ""))
        for number in sorted(members)
        if categories.get(number) != REJECTED
    ]


def format_codes(mwes: Iterable[Annotation], length: int, none: str) -> list[str]:
    """One cell a word; `none` for a word in no MWE."""
    codes: list[list[str]] = [[] for _ in range(length)]
    for number, (indices, category, _) in enumerate(mwes, 1):
        category = plain_category(category)
        codes[indices[0]].append(f"{number}:{category}" if category else str(number))
        for i in indices[1:]:
            codes[i].append(str(number))
    return [";".join(cell) or none for cell in codes]


def plain_category(label: str) -> str:
    """A ruler's or an annotation tool's label may be any text, but codes and tags need one word."""
    return re.sub(r"[\s|:;]+", "_", label.strip())


def streusle_code(smwe: str, lexcat: str) -> str:
    """STREUSLE's strong MWE as a PARSEME code. `V.VID` becomes `VID`; `N`, `P` and so on stay."""
    number, _, position = smwe.partition(":")
    return f"{number}:{lexcat.removeprefix('V.')}" if position == "1" and lexcat != "_" else number
