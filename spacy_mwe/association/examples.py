"""Example sentences for pairs."""

import numpy as np
import polars as pl

IDEAL_WORDS = 14
MAX_CONTEXT_WORDS = 25
MAX_CHARS = 1000


def quote_sentences(words: pl.DataFrame, verb: np.ndarray, noun: np.ndarray) -> pl.DataFrame:
    """For each pair its sentence, the two words' offsets in it, and a penalty as an example."""
    forms, space = words["form"], words["space"].to_numpy()
    # Joining every word once and cutting bytes is several times faster than joining sentences.
    joined = np.frombuffer(forms.str.join(" ").cast(pl.Binary).item() + b" ", np.uint8)
    sizes, lengths = forms.str.len_bytes().to_numpy(), forms.str.len_chars().to_numpy()
    text = np.delete(joined, np.cumsum(sizes + 1, dtype=np.int64)[~space] - 1).tobytes()
    byte_ends, ends = (np.cumsum(n + space, dtype=np.int64) - space for n in (sizes, lengths))

    # A sentence ends where the next begins, or where its copied words do.
    is_copy = words["word"].to_numpy() != np.arange(words.height)
    bounds = np.append((words["start"].to_numpy() | is_copy).nonzero()[0], words.height)
    sentence = np.searchsorted(bounds, verb, side="right")
    first = np.maximum(bounds[sentence - 1], np.minimum(verb, noun) - MAX_CONTEXT_WORDS)
    last = np.minimum(bounds[sentence] - 1, np.maximum(verb, noun) + MAX_CONTEXT_WORDS)
    begin, byte_begin = ends[first] - lengths[first], byte_ends[first] - sizes[first]
    quotes = pl.lit(text).bin.slice(pl.Series(byte_begin), pl.Series(byte_ends[last] - byte_begin))
    return pl.DataFrame(
        {
            # Short sentences with the two words close together show a pair best.
            "penalty": abs(last + 1 - first - IDEAL_WORDS) + abs(verb - noun),
            "verb_start": ends[verb] - lengths[verb] - begin,
            "verb_end": ends[verb] - begin,
            "noun_start": ends[noun] - lengths[noun] - begin,
            "noun_end": ends[noun] - begin,
        }
    ).select(quotes.cast(pl.String).str.head(MAX_CHARS).alias("text"), pl.all())
