"""Which of a folder's files belong to the corpus."""

import json
import os
import re
from pathlib import Path, PurePath
from typing import Literal

from spacy_mwe.corpus.inputs import KINDS
from spacy_mwe.files import OPENERS, READ_ERRORS, format_suffix, open_file

Format = Literal["conllu", "alpino", "docbin", "archive", "counts", "text"]
FORMATS: dict[str, Format] = {
    **dict.fromkeys([".conllu", ".cupt", ".conll", ".conllup", ".conllulex"], "conllu"),
    **dict.fromkeys([".xml", ".dz", ".data"], "alpino"),
    **dict.fromkeys([".tar", ".tgz", ".zip"], "archive"),
    ".spacy": "docbin",
}
PARSED = ("conllu", "alpino", "docbin")
_ORIGIN_KEY = "spacy_mwe.made_from"
_MAX_ORIGINS = 100
_ABOUT_THE_CORPUS = re.compile(r"(readme|licen[cs]e|copying|changelog|contributing)\b", re.I)
# How the tables, records, weights and pages that our commands write start.
_OUR_OUTPUT = re.compile(
    rb"(\w+[\t,]){0,2}verb[\t,]relation[\t,]noun[\t,]|text[\t,]lemma[\t,]category[\t,]score[\t,]"
    rb'|\{("\w+":"[^"]*",){0,2}"verb":"[^"]*","relation":'
    rb'|\{"source": "[^"]*", "line": \w+, "offset":'
    rb'|left[\t,]node[\t,]right[\t,]words[\t,]|\{"left":"(\\.|[^"\\])*","node":'
    rb'|\{\s*"version": \d+,\s*"source": .*\s*"weights":'
    rb'|<!DOCTYPE html>(?s:.*)<meta name="generator" content="spacy-mwe">'
)
_OUR_COLUMNS = [{"verb", "relation", "noun", "score"}, {"left", "node", "right", "words"}]


def corpus_files(folder: Path) -> list[Path]:
    """The files, at any depth, that could be read as a corpus, less what we made of them."""
    files = [file for file in visible_files(folder) if _is_readable(file)]
    present = set(map(os.path.abspath, files))
    return [f for f in files if not _is_our_output(f) and present.isdisjoint(_made_from(f))]


def visible_files(folder: Path) -> list[Path]:
    files = (file for file in folder.rglob("*") if not is_hidden(file.relative_to(folder)))
    return sorted(file for file in files if file.is_file())


def origin_note(output: Path, inputs: list[Path]) -> dict[str, str]:
    """Parquet metadata by which counts that lie beside their own inputs are not added to them."""
    home = output.parent.resolve()
    files = (f for path in inputs for f in (corpus_files(path) if path.is_dir() else [path]))
    placed = [file.parent.resolve() / file.name for file in files]
    folders = [home, *(path.resolve() for path in inputs if home.is_relative_to(path.resolve()))]
    if not all(any(map(file.is_relative_to, folders)) for file in placed):
        return {}
    sample = placed[:: len(placed) // _MAX_ORIGINS + 1]
    return {
        _ORIGIN_KEY: json.dumps([Path(os.path.relpath(file, home)).as_posix() for file in sample])
    }


def _made_from(file: Path) -> list[str]:
    if format_suffix(file) != ".parquet":
        return []
    names = json.loads(_footer(file)[1].get(_ORIGIN_KEY, "[]"))
    return [os.path.abspath(file.parent / name) for name in names]


def is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != ".." for part in path.parts)


def without_copies(files: list[Path]) -> list[Path]:
    """Treebanks come with a README, a licence, and `train.txt` beside `train.conllu`."""
    parsed = {_bare_name(f) for f in files if FORMATS.get(format_suffix(f)) in PARSED}
    return [
        file
        for file in files
        if format_suffix(file) in FORMATS
        or not (_bare_name(file) in parsed or _ABOUT_THE_CORPUS.match(file.name))
    ]


def _bare_name(file: Path) -> Path:
    return (file.with_suffix("") if file.suffix.lower() in OPENERS else file).with_suffix("")


def _is_readable(file: Path) -> bool:
    suffix = format_suffix(file)
    return suffix in FORMATS or suffix == ".txt" or KINDS.get(suffix, "corpus") != "corpus"


def _is_our_output(file: Path) -> bool:
    suffix = format_suffix(file)
    if suffix == ".parquet":
        return any(map(_footer(file)[0].issuperset, _OUR_COLUMNS))
    if suffix in FORMATS:
        return False
    try:
        with open_file(file, "rb") as stream:
            return bool(_OUR_OUTPUT.match(stream.read(1000)))
    except READ_ERRORS:
        return False  # Whoever reads it will say what is wrong.


def holds_counts(file: Path) -> bool:
    """Whether a Parquet file is saved counts, or damaged, rather than a table of text."""
    columns, _ = _footer(file)
    return not columns or {"verb", "relation", "noun"} <= columns


def _footer(file: Path) -> tuple[set[str], dict[str, str]]:
    """A Parquet file's columns and metadata; none if it is damaged."""
    import polars as pl

    try:
        with file.open("rb") as stream:
            return set(pl.read_parquet_schema(stream)), pl.read_parquet_metadata(stream)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        return set(), {}
