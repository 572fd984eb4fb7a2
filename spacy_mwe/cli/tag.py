"""`spacy-mwe tag`."""

import sys
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_mwe.cli.options import Column, GpuId, Jobs, Lang, Scheduler
from spacy_mwe.corpus.inputs import Input
from spacy_mwe.embedded import EMBEDDED, model_for
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, open_output
from spacy_mwe.jobs.loader import Loader
from spacy_mwe.jobs.run import resume_folder
from spacy_mwe.pipelines import language_to_check, load_finder
from spacy_mwe.tagging.output import WRITERS, choose_format, choose_writer
from spacy_mwe.tagging.sharded import tag_in_shards
from spacy_mwe.tagging.stream import read_sources, tag_items


def tag(
    files: Annotated[
        list[Path] | None,
        Argument(
            metavar="[FILE]...", help="Text, tables, pages, subtitles or corpora; default stdin."
        ),
    ] = None,
    text: Annotated[str | None, Option(help="Text to tag.")] = None,
    model: Annotated[str, Option(help="A pipeline; by default that of --lang.")] = EMBEDDED,
    format: Annotated[str | None, Option(help=f"{', '.join(WRITERS)}.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="File to write; its extension picks the format.")
    ] = None,
    patterns: Annotated[Path | None, Option(help="Also find the expressions in this list.")] = None,
    threshold: Annotated[
        float | None, Option(min=0, max=1, help="Lowest score to keep; default the model's own.")
    ] = None,
    categories: Annotated[
        list[str] | None,
        Option(help="Keep only these of the model's categories, such as VPC,VID or verbal."),
    ] = None,
    retokenize: Annotated[
        bool, Option("--retokenize", help="Give the model a corpus's raw text, not its words.")
    ] = False,
    column: Column = None,
    lang: Lang = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    gpu_id: GpuId = -1,
) -> None:
    """Find MWEs in text, or in the words of a corpus file."""
    format, model = choose_format(format, output), model_for(model, lang)
    if not files and text is None:
        if sys.stdin.isatty():
            raise InputError("nothing to tag: give files, --text, or text on standard input")
        files = [STDIN]
    for path in files or ():
        if path != STDIN and (path.is_dir() or not path.exists()):
            raise InputError("is a folder" if path.is_dir() else "no such file", path)
    inputs = [Input(path, column) for path in files or ()]
    sources = read_sources(text or "", inputs, language_to_check(model, lang), model)
    with_rows = any(file.has_rows for file in inputs)
    if output or jobs > 1 or scheduler:
        with resume_folder(output) as folder, open_output(output) as file:
            tag_in_shards(
                Loader.of(load_finder, model, patterns, threshold, gpu_id, categories),
                sources,
                format,
                file,
                with_rows=with_rows,
                retokenize=retokenize,
                jobs=jobs,
                scheduler=scheduler,
                resume_folder=folder,
            )
        return
    # A reader of standard output should not wait for a whole shard.
    nlp = load_finder(model, patterns, threshold, gpu_id, categories)
    first = list(islice(sources, 1))  # Input that is refused at its start gets no header.
    results = (
        result
        for source, items in chain(first, sources)
        for result in tag_items(nlp, items, source, retokenize)
    )
    choose_writer(format, with_rows)(results, sys.stdout)
