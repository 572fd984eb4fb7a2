"""Evidence from the words that stand by a pair in its samples."""

import numpy as np
import polars as pl

from spacy_mwe.association.counts import Counts
from spacy_mwe.association.samples import PHRASES, WORD_END

PRIOR = 2  # As if this many more samples had no companion.


def weigh_companions(counts: Counts) -> pl.DataFrame:
    """A row for each pair: the share of its samples that have its commonest companion of a kind."""
    pair = counts.samples["pair"].to_numpy()
    sizes = np.bincount(pair, minlength=counts.pairs.height)
    samples = counts.samples.filter(sizes[pair] > 1)
    words, starts = _hash_words(counts.sentences["text"])
    nouns = starts[samples["sentence"].to_numpy()] + samples["noun_at"].to_numpy()

    def commonest(*names: str, by_word: bool = True) -> np.ndarray:
        found = []
        for name in names:
            has = samples[name].to_numpy() != 0
            word = words[nouns[has] + samples[name].to_numpy()[has]]
            found.append(samples.filter(has).select("pair", "sentence", word=word * by_word))
        votes = pl.concat(found).unique().group_by("pair", "word").len()
        best = votes.group_by("pair").agg(pl.col("len").max())
        # One sample always agrees with itself.
        others = np.bincount(best["pair"].to_numpy(), best["len"].to_numpy() - 1, len(sizes))
        return others / (sizes - 1 + PRIOR)

    ends = [f"{name}_end" for name in ("object", *PHRASES)]
    return pl.DataFrame(
        {
            "completed": commonest(*ends, "conjunct"),
            "fixed_preposition": commonest(*PHRASES),
            "reflexive": commonest("reflexive", by_word=False),
        }
    )


def _hash_words(sentences: pl.Series, batch: int = 20_000) -> tuple[np.ndarray, np.ndarray]:
    """The words of all the sentences, end to end, and where each sentence starts."""
    hashes, lengths = [np.zeros(0, np.uint64)], [np.zeros(1, np.int64)]
    for start in range(0, len(sentences), batch):
        split = sentences.slice(start, batch).str.to_lowercase().str.split(WORD_END)
        hashes.append(split.explode().str.strip_chars_end(" ").hash().to_numpy())
        lengths.append(split.list.len().to_numpy().astype(np.int64))
    return np.concatenate(hashes), np.concatenate(lengths).cumsum()
