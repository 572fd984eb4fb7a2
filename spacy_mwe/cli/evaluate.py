"""`spacy-mwe evaluate`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import spacy_mwe
from spacy_mwe.files import format_suffix, open_output
from spacy_mwe.render.scores import format_scores


def evaluate(
    gold: Annotated[Path, Argument(help="The annotated corpus.")],
    pred: Annotated[Path, Argument(help="A system's MWEs for the same sentences.")],
    train: Annotated[
        list[Path] | None,
        Option(help="A file that the system learned from, for the seen rows. May be repeated."),
    ] = None,
    lang: Annotated[
        str | None, Option(help="The language, to split the words of a format with raw text.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Write JSON in place of a table.")] = False,
    html: Annotated[
        Path | None, Option(metavar="PAGE", help="Also write a report of the errors here.")
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="File to write.")] = None,
) -> None:
    """Score predictions with the official PARSEME metrics."""
    scores = spacy_mwe.evaluate(gold, pred, train=train, lang=lang, html=html)
    as_json = as_json or (output is not None and format_suffix(output) == ".json")
    with open_output(output) as file:
        file.write((json.dumps(scores, indent=2) if as_json else format_scores(scores)) + "\n")
