"""`spacy-mwe convert`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from spacy_mwe.cli import training_options as options


def convert(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Annotated corpora.")],
    output: Annotated[
        Path,
        Option("--output", "-o", help="A .spacy file, or a folder for train.spacy and dev.spacy."),
    ],
    lang: options.Language = "xx",
    dev: options.Dev = None,
    treebank: options.Treebank = None,
    syntax_model: options.SyntaxModel = None,
    silver: options.Silver = None,
    scheme: options.Scheme = "marks",
    config: options.ConfigFile = None,
    words: options.Words = None,
) -> None:
    """Write a corpus as Docs with merged labels, for `spacy train` or `spacy-mwe train`."""
    from spacy_mwe.training.workflow import Recipe, convert_corpus

    recipe = Recipe(lang, scheme, config, words, treebank or [], syntax_model, silver or [])
    echo(convert_corpus(recipe, files, dev, output))
