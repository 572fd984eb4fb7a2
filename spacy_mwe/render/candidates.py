"""What the discovery report takes from a corpus's counts: its identity, and marked examples."""

import hashlib
import re
from collections.abc import Iterable
from itertools import pairwise

import polars as pl

from spacy_mwe.association.counts import OFFSETS, PAIR, Counts


def corpus_identity(counts: Counts) -> str:
    """The name under which a browser keeps a corpus's marks.

    It comes from the corpus's size and its verbs' and nouns' frequencies, which file names and the
    choice of pairs leave alone. Computing it in another way would cut users off from their marks.
    """
    words = counts.words.filter(pl.col("pos").is_in(["VERB", "NOUN"]))
    listing = words.select("pos", "word", "count").sort(pl.all()).write_csv(quote_style="never")
    return hashlib.sha256(f"{counts.tokens}\n{listing}".encode()).hexdigest()[:16]


def with_cut_examples(candidates: pl.DataFrame, counts: Counts) -> pl.DataFrame:
    """Each example becomes a list of pieces, in which every second one is a word of the pair."""
    quotes = counts.examples.join(candidates.select(PAIR), PAIR, "semi", maintain_order="left")
    pieces = [
        _cut(text, zip(offsets[::2], offsets[1::2], strict=True))
        for text, *offsets in quotes.select("text", *OFFSETS).iter_rows()
    ]
    examples = quotes.select(*PAIR, examples=pl.Series(pieces, dtype=pl.List(pl.String)))
    return candidates.drop("examples").join(
        examples.group_by(PAIR).agg("examples"), PAIR, "left", maintain_order="left"
    )


def _cut(text: str, spans: Iterable[tuple[int, int]]) -> list[str]:
    cuts = [0, *(offset for span in sorted(set(spans)) for offset in span), len(text)]
    return [re.sub(r"\s+", " ", text[start:end]) for start, end in pairwise(cuts)]
