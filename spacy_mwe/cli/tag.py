"""`spacy-mwe tag`."""

import sys
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_mwe.cli.options import Column, GpuId, Jobs, Lang, Scheduler
from spacy_mwe.corpus.inputs import Input
from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.save import write_corpus
from spacy_mwe.embedded import EMBEDDED, model_for
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, open_output
from spacy_mwe.jobs.loader import Loader
from spacy_mwe.jobs.run import resume_folder
from spacy_mwe.pipelines import language_to_check, load_finder
from spacy_mwe.tagging.drafts import as_written, choose_drafts, load_splitter, make_drafts
from spacy_mwe.tagging.output import FORMATS, WRITERS, choose_format, choose_writer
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
    format: Annotated[str | None, Option(help=f"{', '.join(FORMATS)}.")] = None,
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
    blank: Annotated[
        bool, Option("--blank", help="Write sentences to annotate, without first guesses.")
    ] = False,
    unsure_first: Annotated[
        bool, Option("--unsure-first", help="Start with the sentences that the model doubts most.")
    ] = False,
    limit: Annotated[int | None, Option(min=1, help="Write at most this many sentences.")] = None,
    skip: Annotated[
        list[Path] | None,
        Option(help="Leave out the sentences that this corpus has annotated. May be repeated."),
    ] = None,
    column: Column = None,
    lang: Lang = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    gpu_id: GpuId = -1,
) -> None:
    """Find MWEs in text, or in the words of a corpus file."""
    to_annotate = bool(blank or unsure_first or limit or skip)
    format = choose_format(format, output, to_annotate)
    if not files and text is None:
        if sys.stdin.isatty():
            raise InputError("nothing to tag: give files, --text, or text on standard input")
        files = [STDIN]
    for path in files or ():
        if path != STDIN and (path.is_dir() or not path.exists()):
            raise InputError("is a folder" if path.is_dir() else "no such file", path)
    inputs = [Input(path, column) for path in files or ()]
    # A blank file needs only the language's rules, so that it can start a new language.
    by_rules = blank and not unsure_first and lang is not None and model == EMBEDDED
    model = model if by_rules else model_for(model, lang)
    expected = None if by_rules else language_to_check(model, lang)
    sources = read_sources(text or "", inputs, expected, model)
    if to_annotate or format not in WRITERS:
        done = [s for path in skip or () for s in read_corpus(path) if s.mwes is not None]
        if blank and not unsure_first:
            loader = Loader.of(load_splitter, lang if lang and by_rules else model, by_rules)
        else:
            loader = Loader.of(load_finder, model, patterns, threshold, gpu_id, categories)
        with resume_folder(output) as folder:
            drafts = make_drafts(
                loader,
                sources,
                with_doubts=unsure_first,
                retokenize=retokenize,
                jobs=jobs,
                scheduler=scheduler,
                resume_folder=folder,
            )
            with closing(drafts):
                chosen = choose_drafts(drafts, unsure_first=unsure_first, limit=limit, skip=done)
                write_corpus(
                    (as_written(s, format, blank) for s in chosen), output or STDIN, format
                )
        return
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
