"""What the discovery report takes from a corpus's counts: its identity, and marked examples."""

import hashlib

import polars as pl

from spacy_mwe.association.counts import Counts


def corpus_identity(counts: Counts) -> str:
    """The name under which a browser keeps a corpus's marks.

    It comes from the corpus's size and its verbs' and nouns' frequencies, which file names and the
    choice of pairs leave alone. Computing it in another way would cut users off from their marks.
    """
    words = counts.words.filter(pl.col("pos").is_in(["VERB", "NOUN"]))
    listing = words.select("pos", "word", "count").sort(pl.all()).write_csv(quote_style="never")
    return hashlib.sha256(f"{counts.tokens}\n{listing}".encode()).hexdigest()[:16]
