"""The templates of the HTML pages. Whatever goes into them is escaped."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_mwe.render.glossary import explain
from spacy_mwe.render.palette import INKS, colour

if TYPE_CHECKING:
    from jinja2 import Environment, Template


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("spacy_mwe.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        explain=explain, colour=colour, file_name=lambda path: Path(path).name
    )
    environment.globals.update(inks=INKS)
    return environment


def template(name: str) -> "Template":
    return _environment().get_template(name)


def corpus_title(inputs: Sequence[Path]) -> str:
    """What a page calls these files. Version 1 of the report's marks is found by it."""
    return ", ".join(path.name for path in inputs[:3]) + ", …" * (len(inputs) > 3)
