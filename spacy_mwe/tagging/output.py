"""The output formats of `spacy-mwe tag`."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import IO

from spacy_mwe.corpus.write import write_cupt, write_parsemetsv
from spacy_mwe.errors import InputError
from spacy_mwe.files import format_suffix
from spacy_mwe.render.page import draw_records
from spacy_mwe.tagging.stream import Tagged
from spacy_mwe.tagging.table import write_table

Writer = Callable[[Iterable[Tagged], IO[str]], None]


def write_jsonl(results: Iterable[Tagged], file: IO[str]) -> None:
    """A line for each passage or corpus sentence. Offsets in `mwes` count from its `text`."""
    file.writelines(json.dumps(result.to_dict(), ensure_ascii=False) + "\n" for result in results)


def write_html(results: Iterable[Tagged], file: IO[str]) -> None:
    file.writelines(draw_records(result.to_dict() for result in results))


def _as_corpus(write: Callable) -> Writer:
    return lambda results, file: write((s for r in results for s in r.sentences()), file)


WRITERS: dict[str, Writer] = {
    "table": write_table,
    "csv": partial(write_table, separator=","),
    "jsonl": write_jsonl,
    "html": write_html,
    "cupt": _as_corpus(write_cupt),
    "parsemetsv": _as_corpus(write_parsemetsv),
}
_BY_SUFFIX = {"": "table", ".txt": "table", ".tsv": "table"} | {
    f".{name}": name for name in WRITERS
}


def choose_writer(format: str, with_rows: bool) -> Writer:
    """`with_rows` says that some input is a table, so that a table needs columns for its rows."""
    writer: Callable = WRITERS[format]
    return partial(writer, with_rows=with_rows) if format in ("table", "csv") else writer


def choose_format(name: str | None, output: Path | None) -> str:
    """The format that was asked for, or else the one that the output's extension names."""
    if name is None:
        name = _BY_SUFFIX.get(format_suffix(output) if output else "")
        if name is None:
            raise InputError(f"unknown output format; give --format {'|'.join(WRITERS)}", output)
    if name.lower() not in WRITERS:
        raise InputError(f"unknown format '{name}'; choose {', '.join(WRITERS)}")
    return name.lower()
