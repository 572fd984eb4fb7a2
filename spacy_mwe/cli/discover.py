"""`spacy-mwe discover`."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from spacy_mwe.association.measures import DEFAULT, MEASURES, measure_name
from spacy_mwe.association.relations import DEFAULT_RELATIONS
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
    TableOrPage,
)
from spacy_mwe.embedded import EMBEDDED
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN
from spacy_mwe.tables import check_output_suffix

if TYPE_CHECKING:
    import polars as pl

TERMINAL_COLUMNS = ["expression", "relation", "count", "reference_count", "files", "score", "why"]


def discover(
    files: Corpora,
    output: TableOrPage = None,
    reference: Annotated[
        list[Path] | None,
        Option(help="Rank by keyness: what is typical against this corpus. May be repeated."),
    ] = None,
    measure: Annotated[str, Option(help=f"One of {', '.join([DEFAULT, *MEASURES])}.")] = DEFAULT,
    min_count: Annotated[int, Option(min=0, help="Keep pairs seen at least this often.")] = 1,
    top: Annotated[int, Option(min=0, help="How many candidates to list; 0 for all.")] = 1000,
    gold: Annotated[
        Path | None, Option(help="Known expressions. Prints how well each measure ranks them.")
    ] = None,
    rejected: Annotated[Path | None, Option(help="Pairs known to be no expressions.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the --gold figures as JSON.")] = False,
    refit: Annotated[bool, Option("--refit", help="Fit the default ranking to --gold.")] = False,
    save_weights: Annotated[Path | None, Option(help="Refit, and save the weights here.")] = None,
    weights: Annotated[Path | None, Option(help="Rank with weights saved before.")] = None,
    relations: Relations = None,
    model: Parser = EMBEDDED,
    forms: Forms = False,
    prepositions: Prepositions = False,
    lang: Lang = None,
    column: Column = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Rank a corpus's candidate expressions, by default those of a verb and a noun."""
    from spacy_mwe.association import weights as stored
    from spacy_mwe.association.counting import count_files
    from spacy_mwe.discovery.keyness import KEYNESS, TERM_RELATIONS, comparable
    from spacy_mwe.discovery.workflow import Discovery
    from spacy_mwe.evaluate.gold_lists import GoldLists
    from spacy_mwe.evaluate.ranking import format_comparison
    from spacy_mwe.jobs.run import resume_folder

    # Everything that can be refused is, before the long count.
    if measure.lower() == KEYNESS and not reference:
        raise InputError("--measure keyness needs --reference")
    is_keyness = reference and measure.lower() in (DEFAULT, KEYNESS)
    measure = KEYNESS if is_keyness else measure_name(measure)
    refit = refit or save_weights is not None
    if absent := [path for path in reference or () if path != STDIN and not path.exists()]:
        raise InputError("no such file or folder", absent[0])
    check_output_suffix(output, [".html"])
    if gold is None and (rejected or refit or as_json):
        raise InputError("--rejected, --refit, --save-weights and --json need --gold")
    lists = GoldLists(gold, rejected) if gold else None
    fitted = stored.load_weights(weights or stored.DEFAULT_WEIGHTS)

    with resume_folder(output) as folder:
        count = partial(
            count_files,
            relations=relations,
            prepositions=prepositions or None,
            model=model,
            lang=lang,
            column=column,
            jobs=jobs,
            scheduler=scheduler,
            resume_folder=folder,
        )
        usual, other = TERM_RELATIONS if reference else DEFAULT_RELATIONS, None
        counts = count(files, forms=forms, default_relations=usual)
        if reference:
            own = counts.settings
            other = count(reference, forms=own.forms, default_relations=own.relations)
            counts = comparable(counts, other, own.relations if relations else None)
        found = Discovery(counts, fitted, min_count, lists, refit, other)
        if gold and save_weights:
            stored.save_weights(found.weights, save_weights, source=gold.name)
        if output or not (lists or sys.stdout.isatty()):
            found.write(output, measure, top, files)
        elif not lists:
            _show(found.candidates(measure, top))
    if lists:
        comparison = found.comparison()
        typer.echo(json.dumps(comparison, indent=2) if as_json else format_comparison(comparison))


def _show(candidates: "pl.DataFrame") -> None:
    """A terminal gets only the main columns, aligned."""
    import polars as pl

    with pl.Config(
        tbl_formatting="NOTHING",
        tbl_hide_column_data_types=True,
        tbl_hide_dataframe_shape=True,
        tbl_cell_numeric_alignment="RIGHT",
        tbl_rows=-1,
        tbl_width_chars=-1,
        fmt_str_lengths=60,
        float_precision=2,
    ):
        typer.echo(candidates.select(name for name in TERMINAL_COLUMNS if name in candidates))
