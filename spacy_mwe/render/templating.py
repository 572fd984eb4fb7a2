"""The templates of the HTML pages. Whatever goes into them is escaped."""

from functools import cache
from typing import TYPE_CHECKING
from zlib import crc32

from spacy_mwe.render.glossary import explain

if TYPE_CHECKING:
    from jinja2 import Environment, Template

_COLOURS = {
    "LVC": 0,
    "VPC": 1,
    "IVPC": 1,
    "VID": 2,
    "ID": 2,
    "IRV": 3,
    "IReflV": 3,
    "IAV": 4,
    "MVC": 5,
}


def colour(category: str) -> int:
    """The number of a category's colour in text.css. It is the same on every page."""
    family = category.partition(".")[0]
    return _COLOURS.get(family, crc32(family.encode(errors="replace")) % 7)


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
    return environment


def template(name: str) -> "Template":
    return _environment().get_template(name)
