"""`spacy-mwe train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from spacy_mwe.cli import training_options as options


def train(
    files: Annotated[
        list[Path],
        Argument(metavar="TRAIN...", help="Annotated corpora, or a folder that `convert` wrote."),
    ],
    lang: options.Language,
    output: Annotated[Path, Option("--output", "-o", help="Folder for the pipeline.")],
    dev: options.Dev = None,
    treebank: options.Treebank = None,
    syntax_model: options.SyntaxModel = None,
    scheme: options.Scheme = "marks",
    config: options.ConfigFile = None,
    words: options.Words = None,
    dictionary: Annotated[
        Path | None, Option(help="A list of known expressions, as further evidence.")
    ] = None,
    keep_dev_out: Annotated[
        bool, Option("--keep-dev-out", help="Do not let the selector learn the dev set's MWEs.")
    ] = False,
) -> None:
    """Train a pipeline that finds MWEs."""
    from spacy_mwe.training.workflow import Recipe, train_pipeline

    recipe = Recipe(lang, scheme, config, words, treebank or [], syntax_model)
    train_pipeline(
        recipe, files, dev, output, dictionary=dictionary, learn_dev=not keep_dev_out, report=echo
    )
