"""Options that `convert` and `train` share, and the recipe that they make."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from spacy_mwe.errors import InputError

if TYPE_CHECKING:
    from spacy_mwe.training.recipe import Recipe

Language = Annotated[
    str | None, Option("--lang", help="Language code, such as de; xx for any other.")
]
RecipeFile = Annotated[
    Path | None, Option("--recipe", help="A TOML file of settings. Other options replace its own.")
]
Data = Annotated[Path, Option(help="The folder that holds the recipe's corpora.")]
Work = Annotated[
    Path | None, Option(help="Keep finished stages in this folder, for later runs to take up.")
]
Dev = Annotated[Path | None, Option(help="Dev corpus. By default a tenth of the data is held out.")]
Test = Annotated[
    list[Path] | None, Option(help="Test corpus, whose sentences are kept out. May be repeated.")
]
Treebank = Annotated[
    list[Path] | None, Option(help="CoNLL-U file to learn missing syntax from. May be repeated.")
]
SyntaxModel = Annotated[
    str | None, Option(help="spaCy pipeline that fills in missing lemmas and trees.")
]
Scheme = Annotated[
    str | None, Option(help="How labels carry MWEs: marks (default), or uszeged (the 2017 paper).")
]
ConfigFile = Annotated[Path | None, Option("--config", help="A spaCy config for the network.")]
WordBudget = Annotated[
    int | None,
    Option(min=0, help="Words to train on, counting repeats. By default, or if 0, by corpus size."),
]
Silver = Annotated[
    list[Path] | None,
    Option(help="cupt file that a teacher pipeline labelled, to learn from too. May be repeated."),
]


def recipe_from(file: Path | None, data: Path, **options: Any) -> "Recipe":
    """The recipe of the options that were given, over that of the file if there is one."""
    from spacy_mwe.training.recipe import make_recipe, read_recipe

    given = {name: value for name, value in options.items() if value not in (None, False, "", [])}
    if file:
        return read_recipe(file, data).changed(**given)
    if "train" not in given or given.keys().isdisjoint({"lang", "base"}):
        raise InputError("give a corpus and --lang, or --recipe")
    return make_recipe(**given)
