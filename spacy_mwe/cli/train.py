"""`spacy-mwe train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

import spacy_mwe
from spacy_mwe.cli import training_options as options
from spacy_mwe.cli.options import GpuId
from spacy_mwe.transformer.factory import DEFAULT_ENCODER


def train(
    output: Annotated[Path, Option("--output", "-o", help="Folder for the pipeline.")],
    files: Annotated[
        list[Path] | None,
        Argument(metavar="TRAIN...", help="Annotated corpora, or a folder that `convert` wrote."),
    ] = None,
    lang: options.Language = None,
    base: Annotated[
        str | None,
        Option(metavar="PIPELINE", help="Keep this pipeline's components, and learn only MWEs."),
    ] = None,
    marked: Annotated[
        list[str] | None,
        Option(help="With --base: the categories that the corpus marks, such as verbal or all."),
    ] = None,
    recipe: options.RecipeFile = None,
    data: options.Data = Path(),
    work: options.Work = None,
    dev: options.Dev = None,
    test: options.Test = None,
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
    scheme: options.Scheme = None,
    config: options.ConfigFile = None,
    words: options.WordBudget = None,
    dictionary: Annotated[
        list[Path] | None, Option(help="A list of known expressions. May be repeated.")
    ] = None,
    keep_dev_out: Annotated[
        bool, Option("--keep-dev-out", help="Learn nothing from dev but the best checkpoint.")
    ] = False,
) -> None:
    """Train a pipeline that finds MWEs. An interrupted run goes on where it stopped."""
    spacy_mwe.train(
        files,
        output,
        recipe=recipe,
        data=data,
        work=work,
        gpu_id=gpu_id,
        report=echo,
        lang=lang,
        base=base,
        marked=marked,
        dev=dev,
        test=test,
        treebank=treebank,
        syntax_model=syntax_model,
        silver=silver,
        transformer=transformer,
        related=related,
        scheme=scheme,
        config=config,
        words=words,
        dictionary=dictionary,
        keep_dev_out=keep_dev_out,
    )
