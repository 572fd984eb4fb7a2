"""What the discovery report takes from a corpus's counts: its identity, and marked examples."""

import hashlib
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import polars as pl

from spacy_mwe.association.counts import PAIR, Counts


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
    pieces = [_cut(quote) for quote in quotes.iter_rows(named=True)]
    examples = quotes.select(*PAIR, examples=pl.Series(pieces, dtype=pl.List(pl.String)))
    return candidates.drop("examples").join(
        examples.group_by(PAIR).agg("examples"), PAIR, "left", maintain_order="left"
    )


def _cut(quote: dict[str, Any]) -> list[str]:
    text = quote["text"]
    cuts = [0]
    for start, end in sorted(_spans(quote)):
        if start >= cuts[-1]:
            cuts += [start, end]
    return [re.sub(r"\s+", " ", text[start:end]) for start, end in pairwise([*cuts, len(text)])]


def _spans(quote: dict[str, Any]) -> Iterator[tuple[int, int]]:
    """Where the pair's words stand in its example.

    Counts keep only the verb's and the noun's offsets. The particle of `give up` is taken to be the
    first `up` after the verb, and the preposition of `prep:into` the last `into` before the noun.
    """
    yield quote["verb_start"], quote["verb_end"]
    yield quote["noun_start"], quote["noun_end"]
    if particle := quote["verb"].partition(" ")[2]:
        yield from _find(particle, quote["text"], quote["verb_end"], len(quote["text"]))[:1]
    if preposition := quote["relation"].partition(":")[2]:
        yield from _find(preposition, quote["text"], 0, quote["noun_start"])[-1:]


def _find(word: str, text: str, start: int, end: int) -> list[tuple[int, int]]:
    pattern = re.compile(rf"\b{re.escape(word)}\b", re.IGNORECASE)
    return [match.span() for match in pattern.finditer(text, start, end)]
