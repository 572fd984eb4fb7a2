"""`spacy-mwe discover`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from spacy_mwe.association.measures import DEFAULT, MEASURES, measure_name
from spacy_mwe.cli.options import Corpora, Forms, Jobs, Lang, Parser, Prepositions, Scheduler
from spacy_mwe.errors import InputError
from spacy_mwe.files import check_not_input, format_suffix, open_output
from spacy_mwe.pipelines import EMBEDDED
from spacy_mwe.tables import check_output_suffix, write_table

if TYPE_CHECKING:
    import polars as pl

TERMINAL_COLUMNS = ["verb", "relation", "noun", "count", "score", "usual", "why"]


def discover(
    files: Corpora,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .tsv, .csv, .jsonl, .parquet or .html file.")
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
    model: Parser = EMBEDDED,
    forms: Forms = False,
    prepositions: Prepositions = False,
    lang: Lang = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Rank a corpus's verb-noun pairs as candidate expressions."""
    from spacy_mwe.association import fitting, ranking
    from spacy_mwe.association.counting import count_files
    from spacy_mwe.association.evidence import gather_evidence
    from spacy_mwe.evaluate.gold_lists import GoldLists
    from spacy_mwe.evaluate.ranking import compare_rankings, format_comparison, precision_curve
    from spacy_mwe.jobs.run import resume_folder
    from spacy_mwe.render.discovery_report import draw_candidates

    # Everything that can be refused is, before the long count.
    measure, refit = measure_name(measure), refit or save_weights is not None
    check_output_suffix(output, [".html"])
    for path in (output, save_weights):
        check_not_input(path, [*files, gold, rejected])
    if gold is None and (rejected or refit or as_json):
        raise InputError("--rejected, --refit, --save-weights and --json need --gold")
    lists = GoldLists(gold, rejected) if gold else None
    fitted = ranking.load_weights(weights or ranking.DEFAULT_WEIGHTS)

    with resume_folder(output) as folder:
        counts = count_files(
            files,
            forms=forms,
            prepositions=prepositions,
            model=model,
            lang=lang,
            jobs=jobs,
            scheduler=scheduler,
            resume_folder=folder,
        )
        evidence = gather_evidence(counts)
        pairs = ranking.frequent_enough(ranking.add_default_score(evidence, fitted), min_count)
        if lists:
            marks = lists.match(pairs)
            scores = {name: pairs[name].to_numpy() for name in (DEFAULT, *MEASURES)}
            if refit:
                fitted = fitting.fit_weights(pairs, *marks)
                scores = {"refit, cross-validated": fitting.cross_validate(pairs, *marks), **scores}
                pairs = ranking.add_default_score(pairs, fitted)
            if save_weights:
                ranking.save_weights(fitted, save_weights, source=lists.known.name)
        if output and format_suffix(output) == ".html":
            curves = {n: precision_curve(s, marks[0]) for n, s in scores.items()} if lists else None
            candidates = ranking.list_candidates(pairs, counts, measure, top)
            title = ", ".join(path.name for path in files[:3]) + ", …" * (len(files) > 3)
            with open_output(output) as file:
                file.writelines(draw_candidates(candidates, counts, title, measure, curves))
        elif output or not lists:
            _write(ranking.list_candidates(pairs, counts, measure, top), output)
    if lists:
        comparison = compare_rankings(scores, *marks)
        typer.echo(json.dumps(comparison, indent=2) if as_json else format_comparison(comparison))


def _write(candidates: "pl.DataFrame", output: Path | None) -> None:
    """A terminal gets the main columns, aligned; a pipe or a file gets them all."""
    import polars as pl

    if output or not sys.stdout.isatty():
        write_table(candidates, output)
        return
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
        typer.echo(candidates.select(TERMINAL_COLUMNS))
