"""The colour of each category. It is the same on every page."""

from zlib import crc32

from spacy_mwe.render.glossary import usual_name

# Spread as far apart in the Oklab colour space as readable text on white allows (contrast 4.5).
INKS = {
    "VID": "#008200",
    "VPC.full": "#dc0000",
    "VPC.semi": "#a0465a",
    "LVC.full": "#006edc",
    "LVC.cause": "#001ebe",
    "IAV": "#966e00",
    "MVC": "#643c14",
    "IRV": "#3c1e78",
    "NID": "#6432dc",
    "AdjID": "#dc0082",
    "AdvID": "#288278",
    "AdpID": "#82008c",
    "ConjID": "#00506e",
    "DetID": "#786ea0",
    "PronID": "#b43cd2",
    "IntjID": "#64003c",
    "MWE": "#004600",
}
_PLACES = {category: place for place, category in enumerate(INKS)}


def colour(category: str) -> int:
    """The place of a category's colour in `INKS`. Users' own categories borrow one."""
    name = usual_name(category)
    borrowed = crc32(name.encode(errors="replace")) % len(INKS)
    return _PLACES.get(name, _PLACES.get(f"{name}.full", borrowed))
