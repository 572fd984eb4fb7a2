"""Tagging in shards. Workers also write their own output, and the pieces are joined in order."""

import io
import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from spacy.language import Language

from spacy_mwe.corpus.read import parse_corpus
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.corpus.text import Passage, split_paragraphs
from spacy_mwe.files import read_lines
from spacy_mwe.jobs.loader import Loader
from spacy_mwe.jobs.run import TEXT_SHARD_CHARS, Shard, batches, run_shards
from spacy_mwe.render.page import draw_records
from spacy_mwe.tagging.output import WRITERS
from spacy_mwe.tagging.stream import Tagged, sniff_corpus, tag_corpus, tag_passages

Item = Passage | Sentence


class Content(NamedTuple):
    items: list[Item]
    # The end of the shard before. Writing it first, and dropping that, leaves the writer as it
    # would be in one long run, so headers are not repeated.
    lead_in: list[Item]


def tag_in_shards(
    loader: Loader,
    text: str,
    paths: Sequence[Path],
    format: str,
    file: IO[str],
    *,
    retokenize: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    resume_folder: Path | None = None,
) -> None:
    """Write the MWEs of `text`, then those of the files."""
    # A page cannot be joined from pieces, so it is drawn here, from the workers' records.
    work = partial(_tag_shard, loader, "jsonl" if format == "html" else format, retokenize)
    shards = _cut_shards(text, paths)
    results = run_shards(work, shards, jobs=jobs, scheduler=scheduler, folder=resume_folder)
    if format == "html":
        records = (json.loads(line) for result in results for line in result.splitlines())
        file.writelines(draw_records(records))
    else:
        file.writelines(result.decode(errors="surrogateescape") for result in results)


def _cut_shards(text: str, paths: Sequence[Path]) -> Iterator[Shard]:
    lead_in: list[Item] = []
    for source, items in _read(text, paths):
        for batch, size in batches(items, _size, TEXT_SHARD_CHARS):
            yield Shard(source, size, Content(batch, lead_in))
            last = batch[-1]
            lead_in = [last._replace(text=".") if isinstance(last, Passage) else last]
    if not lead_in:
        yield Shard("", 0, Content([], []))  # Empty input still gets its header.


def _read(text: str, paths: Sequence[Path]) -> Iterator[tuple[str, Iterator[Item]]]:
    yield "", split_paragraphs(iter(text.splitlines(keepends=True)))
    for path in paths:
        is_corpus, lines = sniff_corpus(path, read_lines(path))
        yield str(path), parse_corpus(lines, path) if is_corpus else split_paragraphs(lines)


def _size(item: Item) -> int:
    return len(item.text if isinstance(item, Passage) else " ".join(item.forms))


def _tag_shard(loader: Loader, format: str, retokenize: bool, shard: Shard) -> bytes:
    nlp, buffer = loader.pipeline(), io.StringIO(newline="")

    def results() -> Iterator[Tagged]:
        if shard.content.lead_in:
            yield from _tag(nlp, shard.content.lead_in, shard.source, retokenize)
            buffer.seek(0)
            buffer.truncate()
        yield from _tag(nlp, shard.content.items, shard.source, retokenize)

    WRITERS[format](results(), buffer)
    return buffer.getvalue().encode(errors="surrogateescape")


def _tag(nlp: Language, items: list[Any], source: str, retokenize: bool) -> Iterator[Tagged]:
    if items and isinstance(items[0], Sentence):
        return tag_corpus(nlp, items, source, retokenize=retokenize)
    return tag_passages(nlp, items, source)
