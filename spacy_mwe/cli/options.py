"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_mwe.association.relations import RELATIONS

Corpora = Annotated[
    list[Path],
    Argument(
        metavar="FILE...",
        help="Parsed corpora, text, tables, pages, saved counts, folders or archives.",
    ),
]
Parser = Annotated[str, Option("--model", help="The spaCy pipeline that parses raw text.")]
Forms = Annotated[bool, Option("--forms", help="Count word forms instead of lemmas.")]
Relations = Annotated[
    list[str] | None,
    Option("--relation", help=f"One of {', '.join(RELATIONS)}, or all. May be repeated."),
]
# `prep` is on by default, but scripts may still ask for it in this way.
Prepositions = Annotated[bool, Option("--prepositions", hidden=True)]
Lang = Annotated[
    str | None, Option(help="The text's language code. Without --model, it picks the pipeline.")
]
Column = Annotated[
    str | None, Option(help="The column or field of a table that holds the text, or its number.")
]
Jobs = Annotated[int, Option("--jobs", "-j", min=1, max=1024, help="Processes on this machine.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
]
TableOrPage = Annotated[
    Path | None, Option("--output", "-o", help="A .tsv, .csv, .jsonl, .parquet or .html file.")
]
GpuId = Annotated[int, Option("--gpu-id", help="The GPU for a transformer; -1 is the CPU.")]
