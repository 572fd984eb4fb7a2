"""`spacy-mwe convert`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from spacy_mwe.cli import training_options as options
from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.save import BY_SUFFIX, FORMATS, write_corpus
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, format_suffix


def convert(
    output: Annotated[
        Path,
        Option(
            "--output", "-o", help="A .spacy file, a folder for train and dev, or a corpus file."
        ),
    ],
    files: Annotated[
        list[Path] | None, Argument(metavar="FILE...", help="Annotated corpora.")
    ] = None,
    format: Annotated[
        str | None, Option(help=f"Write a corpus, without merged labels: {', '.join(FORMATS)}.")
    ] = None,
    all_checked: Annotated[
        bool, Option("--all-checked", help="Take unchecked sentences as right, too.")
    ] = False,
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
    """Write a corpus in another format, or as Docs with merged labels for training."""
    suffix = format_suffix(output)
    if format or output == STDIN or (suffix != ".spacy" and suffix in (*BY_SUFFIX, ".jsonl")):
        for_training = (
            recipe,
            work,
            dev,
            test,
            treebank,
            syntax_model,
            silver,
            scheme,
            config,
            words,
        )
        if any(for_training) or not files:
            raise InputError("to write a corpus, give only its files, --lang and --all-checked")
        write_corpus(_joined(files, lang, all_checked), output, format)
        return
    if all_checked:
        raise InputError("--all-checked is for writing a corpus, such as -o checked.cupt")

    from spacy_mwe.training.recipe import recipe_from
    from spacy_mwe.training.workflow import convert_corpus

    chosen = recipe_from(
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


def _joined(files: list[Path], lang: str | None, all_checked: bool) -> Iterator[Sentence]:
    for path in files:
        sentence = None
        for sentence in read_corpus(path, lang=lang):
            yield sentence.as_checked() if all_checked else sentence
        if sentence is None:
            raise InputError("has no sentences", path)
