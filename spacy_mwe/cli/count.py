"""`spacy-mwe count`."""

import gc
from pathlib import Path
from typing import Annotated

import typer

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
from spacy_mwe.corpus.folders import origin_note
from spacy_mwe.embedded import EMBEDDED
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, format_suffix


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
    from spacy_mwe.association.counting import count_files
    from spacy_mwe.jobs.run import resume_folder

    if (
        output == STDIN
        or output.is_dir()
        or format_suffix(output) not in (".parquet", ".counts", "")
    ):
        raise InputError("counts are saved as one file, such as counts.parquet", output)
    gc.freeze()  # Or the collector would search spaCy's modules again and again.
    with resume_folder(output) as folder:
        counts = count_files(
            files,
            relations=relations,
            forms=forms,
            prepositions=prepositions or None,
            model=model,
            lang=lang,
            column=column,
            jobs=jobs,
            scheduler=scheduler,
            resume_folder=folder,
        )
        counts.save(output, origin_note(output, files))
    pairs = counts.pairs["count"].sum()
    typer.echo(f"{pairs:,} pairs in {counts.tokens:,} words, saved to {output}", err=True)
