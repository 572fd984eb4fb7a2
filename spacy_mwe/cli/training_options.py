"""Options that `convert` and `train` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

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
