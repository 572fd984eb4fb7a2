"""`spacy-mwe package`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo


def package(
    model: Annotated[Path, Argument(help="A pipeline's folder.")],
    output: Annotated[Path, Option("--output", "-o", help="Folder for the wheel.")],
    name: Annotated[
        str, Option(help="Name, without the language code; default the pipeline's own.")
    ] = "",
    version: Annotated[str, Option(help="The model's version.")] = "0.1.0",
    licence: Annotated[str, Option(help="The licence of the corpora behind it.")] = "",
) -> None:
    """Build an installable wheel of a pipeline, with `spacy package`."""
    from spacy_mwe.training.package import build_wheel

    echo(build_wheel(model, output, name, version, licence))
