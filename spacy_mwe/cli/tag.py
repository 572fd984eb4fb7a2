"""`spacy-mwe tag`."""

import sys
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_mwe.cli.options import GpuId, Jobs, Scheduler
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, check_not_input, open_output
from spacy_mwe.jobs.loader import Loader
from spacy_mwe.jobs.run import resume_folder
from spacy_mwe.pipelines import EMBEDDED, load_finder
from spacy_mwe.tagging.output import WRITERS, choose_format
from spacy_mwe.tagging.sharded import tag_in_shards
from spacy_mwe.tagging.stream import tag_file, tag_text


def tag(
    files: Annotated[
        list[Path] | None,
        Argument(metavar="[FILE]...", help="Text or corpus files; default stdin."),
    ] = None,
    text: Annotated[str | None, Option(help="Text to tag.")] = None,
    model: Annotated[str, Option(help="A pipeline's name or folder.")] = EMBEDDED,
    format: Annotated[str | None, Option(help=f"{', '.join(WRITERS)}.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="File to write; its extension picks the format.")
    ] = None,
    patterns: Annotated[Path | None, Option(help="Also find the expressions in this list.")] = None,
    threshold: Annotated[
        float | None, Option(min=0, max=1, help="Lowest score to keep; default the model's own.")
    ] = None,
    retokenize: Annotated[
        bool, Option("--retokenize", help="Give the model a corpus's raw text, not its words.")
    ] = False,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    gpu_id: GpuId = -1,
) -> None:
    """Find MWEs in text, or in the words of a corpus file."""
    format = choose_format(format, output)
    if not files and text is None:
        if sys.stdin.isatty():
            raise InputError("nothing to tag: give files, --text, or text on standard input")
        files = [STDIN]
    for path in files or ():
        if path != STDIN and (path.is_dir() or not path.exists()):
            raise InputError("is a folder" if path.is_dir() else "no such file", path)
    check_not_input(output, [*(files or ()), patterns])
    if output or jobs > 1 or scheduler:
        with resume_folder(output) as folder, open_output(output) as file:
            tag_in_shards(
                Loader.of(load_finder, model, patterns, threshold, gpu_id),
                text or "",
                files or [],
                format,
                file,
                retokenize=retokenize,
                jobs=jobs,
                scheduler=scheduler,
                resume_folder=folder,
            )
        return
    # A reader of standard output should not wait for a whole shard.
    nlp = load_finder(model, patterns, threshold, gpu_id)
    results = chain(
        tag_text(nlp, text or ""),
        chain.from_iterable(tag_file(nlp, path, retokenize=retokenize) for path in files or ()),
    )
    WRITERS[format](results, sys.stdout)
