"""`spacy-mwe count`."""

import gc
from pathlib import Path
from typing import Annotated

import typer

import spacy_mwe
from spacy_mwe.cli.options import (
    Column,
    Corpora,
    Forms,
    Jobs,
    Lang,
    Parser,
    Prepositions,
    Relations,
    Scheduler,
)
from spacy_mwe.embedded import EMBEDDED


def count(
    files: Corpora,
    output: Annotated[Path, typer.Option("--output", "-o", help="The Parquet file to write.")],
    relations: Relations = None,
    model: Parser = EMBEDDED,
    forms: Forms = False,
    prepositions: Prepositions = False,
    lang: Lang = None,
    column: Column = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Count pairs of words in corpora, by default in every relation, and save the counts."""
    gc.freeze()  # Or the collector would search spaCy's modules again and again.
    counts = spacy_mwe.count(
        files,
        output,
        relations=relations,
        forms=forms,
        prepositions=prepositions or None,
        model=model,
        lang=lang,
        column=column,
        jobs=jobs,
        scheduler=scheduler,
    )
    pairs = counts.pairs["count"].sum()
    typer.echo(f"{pairs:,} pairs in {counts.tokens:,} words, saved to {output}", err=True)
