"""`spacy-mwe package`."""

import re
from pathlib import Path
from typing import Annotated

from srsly import read_json
from typer import Argument, Option, echo

from spacy_mwe.embedded import embedded_path


def package(
    model: Annotated[
        Path, Argument(help="A pipeline's folder, or the language code of an embedded one.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="Folder for the wheel.")] = Path(),
    name: Annotated[
        str, Option(help="Name, without the language code; default the pipeline's own.")
    ] = "",
    version: Annotated[
        str, Option(help="The model's version: 0.1.0, or an embedded pipeline's own.")
    ] = "",
    licence: Annotated[str, Option(help="The licence of the corpora behind it.")] = "",
) -> None:
    """Build an installable wheel of a pipeline, with `spacy package`."""
    from spacy_mwe.training.package import build_wheel

    if not (model / "meta.json").is_file() and re.fullmatch("[A-Za-z]{2}", str(model)):
        model = embedded_path(str(model))
        version = version or read_json(model / "meta.json")["version"]
    echo(build_wheel(model, output, name, version or "0.1.0", licence))
