"""The output formats of `spacy-mwe tag`."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import IO

from spacy_mwe.corpus import save
from spacy_mwe.corpus.write import write_cupt, write_parsemetsv
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, format_suffix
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
# The other corpus formats are written in one piece, from `tagging.drafts`.
FORMATS = tuple(dict.fromkeys([*WRITERS, *save.FORMATS]))
_BY_SUFFIX = {"": "table", ".txt": "table", ".tsv": "table"} | {
    f".{name}": name for name in WRITERS
}


def choose_writer(format: str, with_rows: bool) -> Writer:
    """`with_rows` says that some input is a table, so that a table needs columns for its rows."""
    writer: Callable = WRITERS[format]
    return partial(writer, with_rows=with_rows) if format in ("table", "csv") else writer


def choose_format(name: str | None, output: Path | None, to_annotate: bool = False) -> str:
    """The format that was asked for, or else the one that the output's extension names.

    Sentences `to_annotate` need a corpus format, so `.csv` is then a sheet.
    """
    suffix = format_suffix(output) if output else ""
    if name is None:
        corpora = {"": "sheet"} | save.BY_SUFFIX
        name = (corpora if to_annotate else corpora | _BY_SUFFIX).get(suffix)
    choices = save.FORMATS if to_annotate else FORMATS
    if name is None:
        raise InputError(f"unknown output format; give --format {'|'.join(choices)}", output)
    if name.lower() not in choices:
        what = "sentences to annotate cannot have" if name.lower() in FORMATS else "unknown"
        raise InputError(f"{what} format '{name}'; choose {', '.join(choices)}")
    return name.lower() if name.lower() in WRITERS else save.corpus_format(name, output or STDIN)
