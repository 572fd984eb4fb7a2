"""Tagging in shards. Workers also write their own output, and the pieces are joined in order."""

import io
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from spacy_mwe.corpus.inputs import Item, text_of
from spacy_mwe.corpus.text import Passage
from spacy_mwe.jobs.loader import Loader
from spacy_mwe.jobs.run import TEXT_SHARD_CHARS, Shard, batches, run_shards
from spacy_mwe.render.page import draw_records
from spacy_mwe.tagging.output import choose_writer
from spacy_mwe.tagging.stream import OpenInputs, Tagged, tag_items


class ShardItems(NamedTuple):
    items: list[Item]
    # The end of the shard before. Writing it first, and dropping that, leaves the writer as it
    # would be in one long run, so headers are not repeated.
    lead_in: list[Item]


def tag_in_shards(
    loader: Loader,
    sources: OpenInputs,
    format: str,
    file: IO[str],
    *,
    with_rows: bool = False,
    retokenize: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    resume_folder: Path | None = None,
) -> None:
    """Write the MWEs of the sources, in their order."""
    # A page cannot be joined from pieces, so it is drawn here, from the workers' records.
    piece_format = "jsonl" if format == "html" else format
    work = partial(_tag_shard, loader, piece_format, with_rows, retokenize)
    shards = cut_shards(sources)
    results = run_shards(work, shards, jobs=jobs, scheduler=scheduler, folder=resume_folder)
    if format == "html":
        records = (json.loads(line) for result in results for line in result.splitlines())
        file.writelines(draw_records(records))
    else:
        file.writelines(result.decode(errors="surrogateescape") for result in results)


def cut_shards(sources: OpenInputs) -> Iterator[Shard]:
    lead_in: list[Item] = []
    for source, items in sources:
        for batch, size in batches(items, lambda item: len(text_of(item)), TEXT_SHARD_CHARS):
            yield Shard(source, size, ShardItems(batch, lead_in))
            last = batch[-1]
            lead_in = [last._replace(text=".") if isinstance(last, Passage) else last]
    if not lead_in:
        yield Shard("", 0, ShardItems([], []))  # Empty input still gets its header.


def _tag_shard(
    loader: Loader, format: str, with_rows: bool, retokenize: bool, shard: Shard
) -> bytes:
    nlp, buffer = loader.pipeline(), io.StringIO(newline="")

    def results() -> Iterator[Tagged]:
        if shard.content.lead_in:
            yield from tag_items(nlp, shard.content.lead_in, shard.source, retokenize)
            buffer.seek(0)
            buffer.truncate()
        yield from tag_items(nlp, shard.content.items, shard.source, retokenize)

    choose_writer(format, with_rows)(results(), buffer)
    return buffer.getvalue().encode(errors="surrogateescape")
