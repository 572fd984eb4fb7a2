"""`spacy-mwe profile`."""

import sys
from typing import Annotated

from typer import Argument, Option

import spacy_mwe
from spacy_mwe.association.measures import MEASURES
from spacy_mwe.cli.options import (
    Column,
    Corpora,
    Forms,
    Jobs,
    Lang,
    Parser,
    Relations,
    Scheduler,
    TableOrPage,
)
from spacy_mwe.embedded import EMBEDDED
from spacy_mwe.tables import write_table


def profile(
    word: Annotated[str, Argument(metavar="WORD", help="A lemma.")],
    files: Corpora,
    output: TableOrPage = None,
    top: Annotated[int, Option(min=0, help="Partners to list in each group; 0 for all.")] = 10,
    min_count: Annotated[
        int | None, Option(min=0, help="Keep partners seen this often: 2, or 1 for a rare word.")
    ] = None,
    measure: Annotated[str, Option(help=f"One of {', '.join(MEASURES)}.")] = "log_dice",
    relations: Relations = None,
    model: Parser = EMBEDDED,
    forms: Forms = False,
    lang: Lang = None,
    column: Column = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """List a word's partners in each relation, with counts, scores and examples."""
    from spacy_mwe.discovery.profile import profile_measure
    from spacy_mwe.render.profile import print_profile

    partners = spacy_mwe.profile(
        word,
        files,
        output,
        relations=relations,
        measure=measure,
        min_count=min_count,
        top=top,
        forms=forms,
        model=model,
        lang=lang,
        column=column,
        jobs=jobs,
        scheduler=scheduler,
    )
    if not output and sys.stdout.isatty():
        print_profile(partners, profile_measure(measure))
    elif not output:
        write_table(partners.drop("pieces"), None)
