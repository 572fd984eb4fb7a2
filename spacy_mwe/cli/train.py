"""`spacy-mwe train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from spacy_mwe.cli import training_options as options
from spacy_mwe.cli.options import GpuId
from spacy_mwe.transformer.factory import DEFAULT_ENCODER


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
    silver: options.Silver = None,
    transformer: Annotated[
        str | None,
        Option(
            metavar="ENCODER",
            help=f"A Hugging Face encoder's name or folder; 'default' is {DEFAULT_ENCODER}.",
        ),
    ] = None,
    related: Annotated[
        list[Path] | None,
        Option(help="With a transformer: a corpus of another language. May be repeated."),
    ] = None,
    gpu_id: GpuId = -1,
    scheme: options.Scheme = "marks",
    config: options.ConfigFile = None,
    words: options.Words = None,
    dictionary: Annotated[
        Path | None, Option(help="A list of known expressions, as further candidates.")
    ] = None,
    keep_dev_out: Annotated[
        bool, Option("--keep-dev-out", help="Do not let the selector learn the dev set's MWEs.")
    ] = False,
) -> None:
    """Train a pipeline that finds MWEs."""
    from spacy_mwe.training.workflow import Recipe, train_pipeline

    recipe = Recipe(
        lang,
        scheme,
        config,
        words,
        treebank or [],
        syntax_model,
        silver or [],
        transformer=transformer,
        related=related or [],
        gpu_id=gpu_id,
    )
    train_pipeline(
        recipe, files, dev, output, dictionary=dictionary, learn_dev=not keep_dev_out, report=echo
    )
