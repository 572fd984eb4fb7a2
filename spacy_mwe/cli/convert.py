"""`spacy-mwe convert`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from spacy_mwe.cli import training_options as options


def convert(
    output: Annotated[
        Path,
        Option("--output", "-o", help="A .spacy file, or a folder for train.spacy and dev.spacy."),
    ],
    files: Annotated[
        list[Path] | None, Argument(metavar="FILE...", help="Annotated corpora.")
    ] = None,
    lang: options.Language = None,
    recipe: options.RecipeFile = None,
    data: options.Data = Path(),
    work: options.Work = None,
    dev: options.Dev = None,
    test: options.Test = None,
    treebank: options.Treebank = None,
    syntax_model: options.SyntaxModel = None,
    silver: options.Silver = None,
    scheme: options.Scheme = None,
    config: options.ConfigFile = None,
    words: options.WordBudget = None,
) -> None:
    """Write a corpus as Docs with merged labels, for `spacy train` or `spacy-mwe train`."""
    from spacy_mwe.training.workflow import convert_corpus

    chosen = options.recipe_from(
        recipe,
        data,
        lang=lang if lang or recipe else "xx",
        train=files,
        dev=dev,
        test=test,
        treebank=treebank,
        syntax_model=syntax_model,
        silver=silver,
        scheme=scheme,
        config=config,
        words=words,
    )
    convert_corpus(chosen, output, work, echo)
