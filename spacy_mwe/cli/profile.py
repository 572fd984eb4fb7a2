"""`spacy-mwe profile`."""

import sys
from typing import Annotated

from typer import Argument, Option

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
from spacy_mwe.files import format_suffix, open_output
from spacy_mwe.tables import check_output_suffix, write_table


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
    from spacy_mwe.discovery.profile import counts_for, profile, profile_measure
    from spacy_mwe.jobs.run import resume_folder
    from spacy_mwe.render.profile import draw_profile, print_profile
    from spacy_mwe.render.templating import corpus_title

    measure = profile_measure(measure)
    check_output_suffix(output, [".html"])
    with resume_folder(output) as folder:
        counts = counts_for(
            word,
            files,
            relations,
            forms=forms,
            model=model,
            lang=lang,
            column=column,
            jobs=jobs,
            scheduler=scheduler,
            resume_folder=folder,
        )
        partners = profile(word, counts, top=top, min_count=min_count, measure=measure)
        if output and format_suffix(output) == ".html":
            with open_output(output) as file:
                file.writelines(draw_profile(partners, word, corpus_title(files), measure))
        elif output or not sys.stdout.isatty():
            write_table(partners.drop("pieces"), output)
        else:
            print_profile(partners, measure)
