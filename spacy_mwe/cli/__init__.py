"""The `spacy-mwe` program: one module a command."""

import functools
import os
import sys
from collections.abc import Callable
from typing import Any

import typer

from spacy_mwe.cli.convert import convert
from spacy_mwe.cli.count import count
from spacy_mwe.cli.discover import discover
from spacy_mwe.cli.evaluate import evaluate
from spacy_mwe.cli.extend import extend
from spacy_mwe.cli.package import package
from spacy_mwe.cli.tag import tag
from spacy_mwe.cli.train import train
from spacy_mwe.errors import InputError

app = typer.Typer(
    help="Find, train on and discover multiword expressions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _with_plain_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Turn what the user can mend into one line on stderr and a non-zero exit."""

    @functools.wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        try:
            command(*args, **kwargs)
            sys.stdout.flush()
        except BrokenPipeError:
            # The reader (`head`, say) has seen enough. Python would complain again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except (InputError, OSError) as error:
            typer.echo(f"Error: {error}", err=True)
            raise typer.Exit(1) from None

    return run


COMMANDS: list[Callable[..., None]] = [
    tag,
    train,
    convert,
    evaluate,
    package,
    count,
    discover,
    extend,
]
for _command in COMMANDS:
    app.command()(_with_plain_errors(_command))


def main() -> None:
    app(prog_name="spacy-mwe")
