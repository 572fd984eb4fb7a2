"""Parsed text as one table with a row a word, the form in which large corpora are counted.

Columns: `form`, `lemma`, `pos`, `dep`; `head`, a row number (a root's own); `start`, true on a
sentence's first word; `space`, true if a space follows. A word with several heads stands again
after its sentence for each further one, and `word` then holds the row that the copy stands for.

A shard's table also has `source`, each word's file. Where a corpus splits tokens into words (`zur`
into `zu` and `der`), `written` holds the token for its first word and is empty for the others.
"""

from collections.abc import Mapping
from itertools import accumulate

import numpy as np
import polars as pl
from spacy.attrs import DEP, HEAD, LEMMA, ORTH, POS, SPACY

from spacy_mwe.errors import InputError

DOC_ATTRIBUTES: list[int | str] = [ORTH, LEMMA, POS, DEP, HEAD, SPACY]
SCHEMA = {
    "form": pl.String,
    "lemma": pl.String,
    "pos": pl.String,
    "dep": pl.String,
    "head": pl.Int64,
    "start": pl.Boolean,
    "space": pl.Boolean,
    "word": pl.Int64,
}


def from_doc_array(array: np.ndarray, strings: Mapping[int, str]) -> pl.DataFrame:
    """The table for `doc.to_array(DOC_ATTRIBUTES)`, or for several such arrays end to end."""
    columns: dict[str, pl.Series | np.ndarray] = {}
    for number, name in enumerate(["form", "lemma", "pos", "dep"]):
        keys, places = np.unique(array[:, number], return_inverse=True)
        distinct = pl.Series([strings[key] for key in keys.tolist()], dtype=pl.String)
        columns[name] = distinct.gather(places)
    rows = np.arange(len(array))
    head = rows + array[:, 4].astype(np.int64)
    # A sentence starts where no arc crosses from the words before it.
    reach = np.maximum(head, rows)
    np.maximum.at(reach, head, rows)
    start = np.concatenate([[True], np.maximum.accumulate(reach)[:-1] < rows[1:]])[: len(rows)]
    columns.update(head=head, start=start, space=array[:, 5].astype(bool), word=rows)
    return pl.DataFrame(columns).cast(SCHEMA)  # type: ignore[arg-type]


def join_tables(tables: list[pl.DataFrame]) -> pl.DataFrame:
    starts = accumulate((table.height for table in tables), initial=0)
    return pl.concat(
        table.with_columns(pl.col("head", "word") + start) if start else table
        for table, start in zip(tables, starts, strict=False)
    )


def with_source(words: pl.DataFrame, source: str) -> pl.DataFrame:
    return words.with_columns(source=pl.lit(source, pl.Categorical))


def check_annotation(words: pl.DataFrame, source: str, by_lemma: bool) -> None:
    """Refuse words that lack a layer, which would otherwise just yield no pairs."""
    layers = {"dep": "dependency parse", "pos": "part-of-speech tags", "lemma": "lemmas"}
    for column, layer in layers.items():
        blank = (pl.col(column) == "_") | (pl.col(column) == "")
        needed = words.height and (by_lemma or column != "lemma")
        # The first words nearly always settle it.
        if needed and all(part.select(blank.all()).item() for part in (words.head(), words)):
            remedy = "; count word forms with --forms" if column == "lemma" else ""
            raise InputError(f"has no {layer}, which pairs need{remedy}", source)
