"""The templates of the HTML pages. Whatever goes into them is escaped."""

from functools import cache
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
    environment.filters.update(explain=explain, colour=colour)
    environment.globals.update(inks=INKS)
    return environment


def template(name: str) -> "Template":
    return _environment().get_template(name)
