"""Evidence from where a pair stands: between which words, and in which parts of the corpus.

A dictionary's *school year* turns up all over a corpus, after many different words. The *school
student* of *high school student* does not.
"""

import numpy as np
import polars as pl

from spacy_mwe.association.sampled_text import FUNCTION_WORDS, SampledText

PARTS = 30  # Into which the corpus is cut. Files would not do, as many corpora are one file.
SHORTEST_PART = 5  # Sentences. Those of one passage are not dispersed, however small the corpus.


def describe_surroundings(text: SampledText) -> pl.DataFrame:
    """A row for each pair: some of its evidence, and sums over its `samples` for the rest."""
    first, last = np.minimum(text.verb, text.noun), np.maximum(text.verb, text.noun)
    lengths = np.diff(text.starts)

    def is_content(places: np.ndarray) -> np.ndarray:
        return (text.words[places] >= FUNCTION_WORDS) & ~text.is_mark[places]

    sums = {
        "samples": np.ones(len(first), bool),
        "length": np.log(lengths[text.sentence]),
        "ends": text.is_mark.take(last + 1, mode="clip"),
        "after_function_word": ~is_content(first - 1) & ~text.is_mark[first - 1],
        "after_content_word": is_content(text.noun - 1),
        "hyphenated": (last - first == 2) & text.is_mark[last - 1],
    }
    part = text.sentence.astype(np.int64) * PARTS // max(len(lengths), PARTS * SHORTEST_PART)
    pairs = pl.DataFrame({name: np.bincount(text.pair, values) for name, values in sums.items()})
    return pairs.with_columns(
        dispersed=np.log(_variety(text.pair, part)),
        free_standing=np.log(_variety(text.pair, text.words[first - 1])),
        gaps=_variety(text.pair, last - first),
        neighbouring=_neighbouring(text, first, last),
    )


def _variety(pair: np.ndarray, values: np.ndarray) -> np.ndarray:
    """How many different values each pair's samples have."""
    return np.bincount(pl.Series(pair.astype(np.int64) << 32 | values).unique().to_numpy() >> 32)


def _neighbouring(text: SampledText, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """How often each pair's two words are neighbours in the text, however they were parsed."""

    def keys(left: np.ndarray, right: np.ndarray) -> pl.Series:
        return pl.Series("key", left.astype(np.int64) << 32 | right)

    spellings = keys(text.words[first], text.words[last]).to_frame().with_columns(pair=text.pair)
    neighbours = keys(text.words[:-1], text.words[1:])
    met = neighbours.filter(neighbours.is_in(spellings["key"].implode())).value_counts()
    met = spellings.unique().join(met, on="key")
    return np.bincount(met["pair"], met["count"], minlength=text.pair.max(initial=0) + 1)
