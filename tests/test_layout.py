import re
import tomllib

from helpers import ROOT

# Lowest first, as in docs/contributing.md.
LAYERS = """lang doc jobs corpus network lexicon association identify transformer evaluate render tagging
discovery training api cli"""


def test_imports_point_one_way():
    layers = LAYERS.split()
    for height, layer in enumerate(layers):
        for path in (ROOT / "spacy_mwe" / layer).glob("*.py"):
            imported = set(re.findall(r"from spacy_mwe\.(\w+)", path.read_text(encoding="utf-8")))
            assert not imported.intersection(layers[height + 1 :]), path


def test_the_wheel_lists_every_package():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = {f"spacy_mwe.{path.parent.name}" for path in ROOT.glob("spacy_mwe/*/__init__.py")}
    assert folders < set(settings["tool"]["setuptools"]["packages"])
