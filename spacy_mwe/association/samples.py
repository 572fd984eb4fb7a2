"""Samples: occurrences of a pair, each with its sentence and the words that stand by it there.

They show what else belongs to the expression, how it is written, and its examples. `verb_at` and
`noun_at` are places among the sentence's words. A companion is a distance from `noun_at`, or 0.
"""

import numpy as np
import polars as pl

from spacy_mwe.association.patterns import Matches
from spacy_mwe.association.syntax import Syntax
from spacy_mwe.lang import schemes as t

MAX_SAMPLES = 20
WORD_END = "\x1f"  # In a stored sentence it follows each word, and that word's space.
MAX_REACH = 127
# Prepositional phrases: the noun's own, and the verb's nearest on either side. Each has a second
# companion for its last word.
PHRASES = ("noun_phrase", "phrase_before", "phrase_after")
COMPANIONS = (
    *("preposition", "article", "possessor", "modifier", "conjunct"),  # Of the noun.
    *("particle", "reflexive", "first_adverb", "last_adverb", "object", "object_end"),
    *(name + end for name in PHRASES for end in ("", "_end")),
)


def find_companions(s: Syntax, found: Matches) -> dict[str, np.ndarray]:
    """The companions of matches that have a verb."""
    verb, noun = found.verb, s.original[found.noun]
    preposition = np.full(len(verb), -1) if found.preposition is None else found.preposition
    own = noun if found.preposition is None else preposition
    determiner = s.determiner[noun]
    other = np.where(s.object[verb] == found.noun, -1, s.object[verb])
    opening = [np.where(w < 0, other, w) for w in (s.determiner[other], s.modifier[other], other)]
    words = {
        "preposition": preposition,
        "article": determiner,
        "possessor": np.where(s.tree.role[determiner] == t.POSSESSOR, determiner, -1),
        "modifier": s.modifier[noun],
        "conjunct": s.conjunct[noun],
        "particle": s.particle[verb],
        "reflexive": s.reflexive[verb],
        "first_adverb": s.adverbs[0][verb],
        "last_adverb": s.adverbs[1][verb],
        "object": np.minimum.reduce(opening),
        "object_end": other,
    }
    phrases = (
        s.phrase_beside(noun, noun, after=True) if found.filler is None else (noun, found.filler),
        s.phrase_beside(verb, own, after=False),
        s.phrase_beside(verb, own, after=True),
    )
    for name, (start, end) in zip(PHRASES, phrases, strict=True):
        words |= {name: start, f"{name}_end": end}
    places = np.array(list(words.values()))
    distances = s.original[places] - noun
    distances *= (places >= 0) & (abs(distances) <= MAX_REACH)
    return dict(zip(words, distances.astype(np.int8), strict=True))


def write_sentences(written: pl.Series, space: np.ndarray, lengths: np.ndarray) -> pl.Series:
    """The text of each sentence, from all their words and how many each has."""
    if not len(lengths):
        return pl.Series(dtype=pl.String)
    # Joining every word once and cutting bytes is several times faster than joining sentences.
    joined = written.str.join(" " + WORD_END).cast(pl.Binary).item() + (" " + WORD_END).encode()
    ends = (np.frombuffer(joined, np.uint8) == ord(WORD_END)).nonzero()[0]
    if len(ends) > len(written):
        return write_sentences(written.str.replace_all(WORD_END, " "), space, lengths)
    spare = ends[~space] - 1
    text = np.delete(np.frombuffer(joined, np.uint8), spare).tobytes()
    bounds = np.append(0, ends[lengths.cumsum() - 1] + 1)
    bounds -= spare.searchsorted(bounds)
    pieces = pl.lit(text).bin.slice(pl.Series(bounds[:-1]), pl.Series(np.diff(bounds)))
    return pl.select(pieces.cast(pl.String)).to_series()
