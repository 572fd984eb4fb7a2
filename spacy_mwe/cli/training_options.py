"""Options that `convert` and `train` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Language = Annotated[str, Option("--lang", help="Language code, such as de; xx for any other.")]
Dev = Annotated[Path | None, Option(help="Dev corpus. By default a tenth of the data is held out.")]
Treebank = Annotated[
    list[Path] | None, Option(help="CoNLL-U file to learn missing syntax from. May be repeated.")
]
SyntaxModel = Annotated[
    str | None, Option(help="spaCy pipeline that fills in missing lemmas and trees.")
]
Scheme = Annotated[str, Option(help="How labels carry MWEs: marks, or uszeged (the 2017 paper).")]
ConfigFile = Annotated[Path | None, Option("--config", help="A spaCy config for the network.")]
Words = Annotated[
    int | None,
    Option(min=0, help="Words to train on, counting repeats. By default, or if 0, by corpus size."),
]
Silver = Annotated[
    list[Path] | None,
    Option(help="cupt file that a teacher pipeline labelled, to learn from too. May be repeated."),
]
