"""Cutting corpora of any format into shards, and reading a shard as a word table."""

import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import polars as pl
from spacy.strings import StringStore
from spacy.tokens import Doc, DocBin

from spacy_mwe.corpus import alpino, conllu_table
from spacy_mwe.corpus.folders import Format
from spacy_mwe.corpus.inputs import Input, text_of
from spacy_mwe.corpus.sources import open_parsed, reading
from spacy_mwe.corpus.word_table import (
    DOC_ATTRIBUTES,
    check_annotation,
    from_doc_array,
    join_tables,
    with_source,
)
from spacy_mwe.errors import InputError
from spacy_mwe.jobs.run import TEXT_SHARD_CHARS, Shard, batches

# Each is at most a few seconds of work.
BLOCK_BYTES = 16_000_000
DOCBIN_SHARD_WORDS = 200_000


class Content(NamedTuple):
    format: Format
    data: Any


def cut_shards(files: Iterable[tuple[Path, Format]]) -> Iterator[Shard]:
    """Shards of parsed corpora, in order. How they are cut depends on nothing but the files."""
    streams = (stream for path, format in files for stream in open_parsed(path, format))
    for format, same in groupby(streams, key=lambda stream: stream[1]):
        opened = ((source, file) for source, _, file in same)
        yield from _cut_docbin(opened) if format == "docbin" else _cut_marked_up(format, opened)


def cut_texts(paths: Iterable[Path], column: str | None) -> Iterator[Shard]:
    """Shards of raw text, each a list of passages that a pipeline has yet to parse."""
    for path in paths:
        texts = map(text_of, Input(path, column).items())
        for batch, size in batches(texts, len, TEXT_SHARD_CHARS):
            yield Shard(str(path), size, Content("text", batch))


def _cut_marked_up(format: Format, files: Iterable[tuple[str, IO[bytes]]]) -> Iterator[Shard]:
    cut = alpino.cut_documents
    if format == "conllu":
        cut = partial(conllu_table.cut_blocks, size=BLOCK_BYTES)

    def pieces() -> Iterator[tuple[bytes, str, int]]:
        for source, file in files:
            with reading(source):
                yield from ((data, source, line) for data, line in cut(file, source))

    # A treebank may have a file for each sentence, so a shard spans files.
    for batch, size in batches(pieces(), lambda piece: len(piece[0]), BLOCK_BYTES // 2):
        yield Shard(batch[0][1], size, Content(format, batch))


def _cut_docbin(files: Iterable[tuple[str, IO[bytes]]]) -> Iterator[Shard]:
    for source, file in files:
        with reading(source):
            data = file.read()
        try:
            stored = DocBin().from_bytes(data)
            strings = StringStore(stored.strings)
            # Its arrays are read as they are, because building Docs would take ten times as long.
            for arrays, _ in batches(_docbin_arrays(stored), len, DOCBIN_SHARD_WORDS):
                content = _with_strings(arrays, strings)
                yield Shard(source, content[0].nbytes, Content("docbin", content))
        except (ValueError, KeyError, TypeError, zlib.error):
            raise InputError("not a DocBin, or a damaged one", source) from None


def _docbin_arrays(stored: DocBin) -> Iterator[np.ndarray]:
    columns = [stored.attrs.index(name) if name in stored.attrs else -1 for name in DOC_ATTRIBUTES]
    present = np.array(columns) >= 0
    for tokens, spaces in zip(stored.tokens, stored.spaces, strict=True):
        array = tokens[:, columns] * present
        array[:, -1:] = spaces
        yield array


def _with_strings(
    arrays: list[np.ndarray], strings: StringStore
) -> tuple[np.ndarray, dict[int, str]]:
    array = np.concatenate(arrays)
    return array, {key: strings[key] for key in np.unique(array[:, :4]).tolist()}


def docs_table(docs: list[Doc]) -> pl.DataFrame:
    """The word table of Docs that share a vocabulary."""
    arrays = [doc.to_array(DOC_ATTRIBUTES) for doc in docs]
    return from_doc_array(*_with_strings(arrays, docs[0].vocab.strings))


def read_shard(shard: Shard, by_lemma: bool) -> tuple[pl.DataFrame, str | None]:
    """The words of a shard from `cut_shards`, and their language if the format tells it."""
    format, data = shard.content
    if format == "conllu":
        tables, lang = [(conllu_table.read_block(*piece), piece[1]) for piece in data], None
    elif format == "alpino":
        tables, lang = [(alpino.read_documents(data), shard.source)], "nl"
    else:
        tables, lang = [(from_doc_array(*data), shard.source)], None
    for words, source in tables:
        check_annotation(words, source, by_lemma)
    named = [table if format == "alpino" else with_source(table, name) for table, name in tables]
    return join_tables(named), lang
