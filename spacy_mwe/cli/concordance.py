"""`spacy-mwe concordance`."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import spacy_mwe
from spacy_mwe.cli.options import Column, Jobs, Lang, Parser, Scheduler, TableOrPage
from spacy_mwe.embedded import EMBEDDED
from spacy_mwe.tables import write_table


def concordance(
    expression: Annotated[str, Argument(metavar="EXPRESSION", help="As a dictionary prints it.")],
    files: Annotated[
        list[Path],
        Argument(metavar="FILE...", help="Parsed corpora, text, tables, pages, folders, archives."),
    ],
    output: TableOrPage = None,
    sort: Annotated[str, Option(help="One of source, left, node, right.")] = "source",
    limit: Annotated[int, Option(min=0, help="Stop after this many lines; 0 for all.")] = 0,
    model: Parser = EMBEDDED,
    lang: Lang = None,
    column: Column = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """List every use of an expression, inflected and across gaps."""
    from spacy_mwe.render.concordance import print_concordance

    lines = spacy_mwe.concordance(
        expression,
        files,
        output,
        sort=sort,
        limit=limit,
        model=model,
        lang=lang,
        column=column,
        jobs=jobs,
        scheduler=scheduler,
    )
    if not output and sys.stdout.isatty():
        print_concordance(lines)
    elif not output:
        write_table(lines.drop("pieces"), None)
    typer.echo(f"{lines.height:,} line{'s' * (lines.height != 1)}", err=True)
