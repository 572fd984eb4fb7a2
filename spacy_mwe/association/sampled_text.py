"""The sentences of the samples as one array of words."""

from typing import NamedTuple

import numpy as np
import polars as pl

from spacy_mwe.association.counts import Counts
from spacy_mwe.association.distinct import distinct_rows
from spacy_mwe.association.samples import WORD_END

# This many of a corpus's commonest words are taken for function words.
FUNCTION_WORDS = 150
_BATCH = 20_000  # Sentences.


class SampledText(NamedTuple):
    """An empty word ends each sentence, so every real word has a neighbour on either side."""

    # With an item a word.
    words: np.ndarray  # A number for its spelling, whatever the case: 0 for the commonest.
    is_mark: np.ndarray  # Punctuation, or the end of a sentence.
    # With an item a sentence, and one more for the end.
    starts: np.ndarray
    # With an item a sample.
    pair: np.ndarray
    sentence: np.ndarray
    verb: np.ndarray  # A place in `words`.
    noun: np.ndarray

    @classmethod
    def of(cls, counts: Counts) -> "SampledText":
        texts = counts.sentences["text"]
        batches, lengths = [pl.Series(dtype=pl.Categorical)], [np.zeros(1, np.int64)]
        for start in range(0, len(texts), _BATCH):
            split = texts.slice(start, _BATCH).str.split(WORD_END)
            batches.append(split.explode().cast(pl.Categorical))
            lengths.append(split.list.len().to_numpy().astype(np.int64))
        written, starts = pl.concat(batches), np.concatenate(lengths).cumsum()
        firsts, places = distinct_rows(written.to_physical(), expected=500_000)
        spellings = written.gather(firsts).cast(pl.String)
        _, folded = distinct_rows(spellings.str.to_lowercase().str.strip_chars_end(" "))
        by_frequency = np.argsort(-np.bincount(folded, np.bincount(places)), kind="stable")
        pair, sentence, verb, noun = (
            counts.samples[name].to_numpy() for name in ("pair", "sentence", "verb_at", "noun_at")
        )
        return cls(
            by_frequency.argsort().astype(np.uint32)[folded][places],
            ~spellings.str.contains(r"[\p{L}\d]").to_numpy()[places],
            starts,
            pair,
            sentence,
            starts[sentence] + verb,
            starts[sentence] + noun,
        )
