"""`spacy-mwe evaluate`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.errors import InputError
from spacy_mwe.evaluate import parseme
from spacy_mwe.evaluate.mistakes import find_mistakes
from spacy_mwe.files import format_suffix, open_output
from spacy_mwe.render.error_report import draw_mistakes
from spacy_mwe.render.scores import format_scores


def evaluate(
    gold: Annotated[Path, Argument(help="The annotated corpus.")],
    pred: Annotated[Path, Argument(help="A system's MWEs for the same sentences.")],
    train: Annotated[
        list[Path] | None,
        Option(help="A file that the system learned from, for the seen rows. May be repeated."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Write JSON in place of a table.")] = False,
    html: Annotated[
        Path | None, Option(metavar="PAGE", help="Also write a report of the errors here.")
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="File to write.")] = None,
) -> None:
    """Score predictions with the official PARSEME metrics."""
    seen = parseme.Seen(s for path in train for s in read_corpus(path)) if train else None
    pairs = list(parseme.pair_sentences(read_corpus(gold, gold=True), read_corpus(pred)))
    if not pairs:
        raise InputError("has no sentences", gold)
    scores = parseme.score_pairs(pairs, seen)
    if html:
        with open_output(html) as file:
            file.writelines(draw_mistakes(find_mistakes(pairs, seen), scores, pred.name))
    as_json = as_json or (output is not None and format_suffix(output) == ".json")
    with open_output(output) as file:
        file.write((json.dumps(scores, indent=2) if as_json else format_scores(scores)) + "\n")
