"""`spacy-mwe discover`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

import spacy_mwe
from spacy_mwe.association.measures import DEFAULT, MEASURES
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
from spacy_mwe.tables import write_table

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
    from spacy_mwe.evaluate.ranking import format_comparison

    if as_json and gold is None:
        raise InputError("--json needs --gold")
    table = spacy_mwe.discover(
        files,
        output,
        reference=reference or None,
        relations=relations,
        measure=measure,
        min_count=min_count,
        top=top,
        gold=gold,
        rejected=rejected,
        refit=refit,
        save_weights=save_weights,
        weights=weights,
        forms=forms,
        prepositions=prepositions or None,
        model=model,
        lang=lang,
        column=column,
        jobs=jobs,
        scheduler=scheduler,
    )
    if comparison := table.comparison:
        typer.echo(json.dumps(comparison, indent=2) if as_json else format_comparison(comparison))
    elif not output and sys.stdout.isatty():
        _show(table)
    elif not output:
        write_table(table, None)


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
