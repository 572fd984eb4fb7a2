"""The columns of each corpus format, and how to tell which format a file has."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from conllu.parser import parse_comment_line

from spacy_mwe.errors import InputError
from spacy_mwe.files import MAX_LINE_CHARS, format_suffix

MWE = "PARSEME:MWE"
CONLLU = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
CUPT = (*CONLLU, MWE)
PARSEMETSV = ("ID", "FORM", "NSP", MWE)
CONLLULEX = (*CONLLU, "SMWE", "LEXCAT", "LEXLEMMA", "SS", "SS2", "WMWE", "WCAT", "WLEMMA", "LEXTAG")
BY_SUFFIX = {".conllu": CONLLU, ".cupt": CUPT, ".parsemetsv": PARSEMETSV, ".conllulex": CONLLULEX}
_BY_WIDTH = {len(columns): columns for columns in BY_SUFFIX.values()}
# Word 1, then the other cells of parsemetsv, or those of CoNLL-U up to the head.
_FIRST_ROW = re.compile(
    r"1(-\d+)?\t[^\t]*\t((_|nsp|)\t([_*]|\d+(:[\w.]+)?(;\S*)?)\s*$|([^\t]*\t){4}[\d_-]+\t\S+\t)",
    re.IGNORECASE,
)
# PARSEME's `source_sent_id` has a treebank's address and file before the id.
_SENTENCE_ID = re.compile(r"#\s*(?:sent_id\s*=|source_sent_id\s*=\s*\S+ \S+ )\s*(.*\S)")
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
# Some programs quote the cells that hold a quote or a separator, and others quote all text.
_NEEDED_QUOTES = re.compile(r'"(?:[_*]"|.*[",;].)')


def starts_as_corpus(top: list[str]) -> bool:
    """Whether a file's first lines are a corpus's, and not those of some other numbered table."""
    lines = [*map(unquote, with_tabs(top, iter(top)))]
    first = next(filter(is_row, lines), "")
    return any(map(declared_columns, lines)) or bool(_FIRST_ROW.match(first))


def unquote(line: str) -> str:
    """A line as it was before a spreadsheet put quotes around its cells."""
    if '"' not in line:
        return line
    row = line.rstrip("\r\n ")
    cells = row.split("\t")
    if not all(_QUOTED.fullmatch(cell) for cell in cells if '"' in cell):
        return line
    # A word may have quotes of its own, as in `"so"`; a spreadsheet would not have added those.
    if not any(map(_NEEDED_QUOTES.match, cells)) and cells[0][:1] != '"':
        return line
    plain = (cell[1:-1].replace('""', '"') if '"' in cell else cell for cell in cells)
    text = "\t".join(plain)
    return (text.rstrip("\t") if text.startswith("#") else text) + line[len(row) :].lstrip(" ")


def with_tabs(top: list[str], lines: Iterator[str]) -> Iterator[str]:
    """The lines of a cupt file, which starts with `top`, even if it was saved as CSV."""
    first = next((line for line in top if not line.lstrip('"').startswith("#")), "")
    saved = re.match(r'"?1(?:-\d+)?"?([,;])', first)
    if not saved or not any(declared_columns(line.lstrip('"')) for line in top):
        return lines
    rows = (split_csv(line, saved[1]) for line in lines)
    return ((saved[1] if row[:1] and row[0][:1] == "#" else "\t").join(row) + "\n" for row in rows)


def split_csv(line: str, separator: str) -> list[str]:
    """One line's cells, less the empty ones that a spreadsheet pads it with."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARS))
    cells = next(csv.reader([line.rstrip("\r\n")], delimiter=separator), [])
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def declared_columns(line: str) -> tuple[str, ...] | None:
    """The columns that a `# global.columns` line names; None for any other line."""
    if line.startswith("#") and "global.columns" in line.lower():
        for key, value in parse_comment_line(line.strip()):
            if key.lower() == "global.columns" and value:
                return tuple(value.upper().split())
    return None


def sentence_id(lines: Iterable[str]) -> str:
    """The id that a sentence's comments give it, or else nothing."""
    ids = (_SENTENCE_ID.match(line) for line in takewhile(lambda line: not is_row(line), lines))
    return next((id[1] for id in ids if id), "")


def find_columns(path: Path, comments: Iterable[str], width: int, line: int) -> tuple[str, ...]:
    """A file's columns, from its first comments, its extension and the width of its first row."""
    suffix = format_suffix(path)
    # Files converted from cupt to parsemetsv often keep the cupt header.
    if suffix == ".parsemetsv" and width == len(PARSEMETSV):
        return PARSEMETSV
    columns = next(filter(None, map(declared_columns, comments)), None)
    if columns is None and suffix in (".cupt", ".conllulex"):
        columns = BY_SUFFIX[suffix]
    if columns is None and (suffix not in BY_SUFFIX or width >= len(CONLLU)):
        columns = _BY_WIDTH.get(width)
    columns = columns or BY_SUFFIX.get(suffix)
    if columns is None:
        cause = (
            f"a row of {width} tab-separated columns is not cupt, CoNLL-U, parsemetsv or conllulex"
        )
        raise InputError(cause, path, line)
    if "ID" not in columns or "FORM" not in columns:
        raise InputError("global.columns must name ID and FORM", path, line)
    return columns


def split_row(line: str) -> list[str]:
    """A row's cells."""
    return line.rstrip("\r\n").split("\t")


def is_row(line: str) -> bool:
    return not line.isspace() and not line.startswith("#")
