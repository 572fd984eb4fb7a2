"""`spacy-mwe concordance`."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from spacy_mwe.cli.options import Column, Jobs, Lang, Parser, Scheduler, TableOrPage
from spacy_mwe.embedded import EMBEDDED
from spacy_mwe.files import format_suffix, open_output
from spacy_mwe.tables import check_output_suffix, write_table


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
    from spacy_mwe.discovery.concordance import concordance
    from spacy_mwe.jobs.run import resume_folder
    from spacy_mwe.render.concordance import draw_concordance, print_concordance
    from spacy_mwe.render.templating import corpus_title

    check_output_suffix(output, [".html"])
    with resume_folder(output) as folder:
        lines = concordance(
            expression,
            files,
            sort=sort,
            limit=limit,
            model=model,
            lang=lang,
            column=column,
            jobs=jobs,
            scheduler=scheduler,
            resume_folder=folder,
        )
        if output and format_suffix(output) == ".html":
            with open_output(output) as file:
                file.writelines(draw_concordance(lines, expression, corpus_title(files)))
        elif output or not sys.stdout.isatty():
            write_table(lines.drop("pieces"), output)
        else:
            print_concordance(lines)
    typer.echo(f"{lines.height:,} line{'s' * (lines.height != 1)}", err=True)
