"""The `spacy-mwe` program: one module a command."""

import functools
import gc
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from spacy_mwe.cli.concordance import concordance
from spacy_mwe.cli.convert import convert
from spacy_mwe.cli.count import count
from spacy_mwe.cli.discover import discover
from spacy_mwe.cli.evaluate import evaluate
from spacy_mwe.cli.extend import extend
from spacy_mwe.cli.package import package
from spacy_mwe.cli.profile import profile
from spacy_mwe.cli.tag import tag
from spacy_mwe.cli.train import train
from spacy_mwe.corpus.guard import check_outputs
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN
from spacy_mwe.jobs.loader import pipeline_files

OUTPUT_OPTIONS = ("output", "html", "save_weights")

app = typer.Typer(
    help="Find, train on and discover multiword expressions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _guard_inputs(options: dict[str, Any]) -> None:
    """Every path that a command is given is one that it reads, but for `OUTPUT_OPTIONS`."""
    outputs: list[Path] = []
    inputs: list[Path] = []
    for name, value in options.items():
        values = value if isinstance(value, list | tuple) else [value]
        paths = [path for path in values if isinstance(path, Path)]
        (outputs if name in OUTPUT_OPTIONS else inputs).extend(paths)
    if "text" in options and options["text"] is None and not options["files"]:
        inputs.append(STDIN)
    if not options.get("output"):
        outputs.append(STDIN)  # `>> input.txt` would feed a command its own output.
    if (patterns := options.get("patterns")) and patterns.is_dir():
        inputs += patterns.iterdir()  # WordNet's database
    if model := options.get("model"):
        inputs += pipeline_files(str(model))
    check_outputs(outputs, inputs)


def _with_plain_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Turn what the user can mend into one line on stderr and a non-zero exit."""

    @functools.wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        try:
            _guard_inputs(kwargs)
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
    profile,
    concordance,
    extend,
]
for _command in COMMANDS:
    app.command()(_with_plain_errors(_command))


def main() -> None:
    gc.freeze()  # Or every later import would make the collector search spaCy's modules.
    # Polars would hand each large buffer back to the system, and pay to get it again.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "oversize_threshold:0,dirty_decay_ms:3000")
    # On Windows, a redirected stream would get the local code page, and CRLF doubled to CRCRLF.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    app(prog_name="spacy-mwe")
