"""From a word table to its counts."""

from collections.abc import Callable
from functools import partial

import numpy as np
import polars as pl

from spacy_mwe.association.counts import TALLIES, VARIANT, Counts, Settings
from spacy_mwe.association.examples import quote_sentences
from spacy_mwe.association.pairs import (
    OBJECT_RELATION,
    Pairs,
    find_pairs,
    find_particles,
    noun_name,
    relation_name,
    verb_name,
)
from spacy_mwe.doc.tree import Tree
from spacy_mwe.lang import schemes as t
from spacy_mwe.lang.guess import guess_language

POSSESSIVE = "[poss]"
MAX_DISTANCE = 10
WORDS_TO_GUESS_FROM = 2000


def tally(words: pl.DataFrame, settings: Settings, lang: str | None = None) -> Counts:
    """Count the words' pairs. Without `lang`, the words tell how to spell separable verbs."""
    if lang is None:
        lang = guess_language(words["form"].gather_every(words.height // WORDS_TO_GUESS_FROM + 1))
    tree = Tree(
        words["head"].to_numpy(),
        _encode(words["dep"], t.role_of),
        _encode(words["pos"], t.class_of),
        forms=lambda rows: words["form"].gather(rows).to_list(),
        lemmas=lambda rows: words["lemma"].gather(rows).to_list(),
    )
    original = words["word"].to_numpy()
    is_original = original == np.arange(words.height)
    pairs = find_pairs(tree, settings.prepositions)
    is_verb, is_noun = tree.word_class == t.VERB, tree.word_class == t.NOUN
    is_verb[pairs.verb] = True

    lemma = words["form" if settings.forms else "lemma"]
    particle = find_particles(tree)
    verbs = _Names(
        is_verb,
        lambda rows: [words["form"][rows], lemma[rows], _forms(words, particle[rows])],
        partial(verb_name, lang),
    )
    nouns = _Names(
        is_noun,
        lambda rows: [words["form"][rows], lemma[rows]],
        partial(noun_name, lang),
    )
    named = pl.DataFrame(
        {
            "verb": verbs[pairs.verb],
            "relation": _relations(words["form"], lemma, pairs.preposition),
            "noun": nouns[pairs.noun],
        }
    )
    verb, noun = original[pairs.verb], original[pairs.noun]
    occurrences = named.with_columns(
        verb_form=_forms(words, verb).str.to_lowercase(),
        noun_form=_forms(words, noun).str.to_lowercase(),
        count=1,
        passive=(pairs.preposition < 0) & (tree.role[pairs.noun] != t.OBJECT),
        noun_first=noun < verb,
        distance=np.minimum(abs(noun - verb), MAX_DISTANCE),
        **_noun_phrases(words, tree, pairs._replace(noun=noun)),
    )
    first, second = _conjuncts(tree)
    frequencies, conjuncts = [], []
    for pos, names, among in (("VERB", verbs, is_verb), ("NOUN", nouns, is_noun)):
        frequencies.append(_count(pos, word=names[(among & is_original).nonzero()[0]]))
        both = among[first] & among[second]
        conjuncts.append(_count(pos, word=names[first[both]], other=names[second[both]]))
    return Counts(
        settings,
        int(is_original.sum()),
        occurrences.select(*VARIANT, pl.col(TALLIES).cast(pl.Int64)),
        pl.concat(frequencies),
        pl.concat(conjuncts),
        named.hstack(quote_sentences(words, verb, noun)),
    )


def _encode(labels: pl.Series, code_of: Callable[[str], int]) -> np.ndarray:
    samples, places = _distinct(labels.hash().to_numpy())
    return np.array([code_of(label) for label in labels[samples]], np.int8)[places]


def _distinct(hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A row for each distinct hash, and for every row which of those it equals.

    `np.unique` would sort them all. A hash table settles all but the few that share a slot.
    """
    slots = hashes.astype(np.uint16)
    row_in_slot = np.full(1 << 16, -1)
    row_in_slot[slots] = np.arange(len(hashes))
    used = row_in_slot >= 0
    samples, places = row_in_slot[used], (used.cumsum() - 1)[slots]
    clashes = (hashes[samples][places] != hashes).nonzero()[0]
    _, more, their_places = np.unique(hashes[clashes], return_index=True, return_inverse=True)
    places[clashes] = len(samples) + their_places
    return np.concatenate([samples, clashes[more]]), places


def _forms(words: pl.DataFrame, rows: np.ndarray) -> pl.Series:
    """The words at `rows`, and an empty string for -1."""
    return words["form"][rows].zip_with(pl.Series(rows >= 0), pl.Series([""]))


class _Names:
    """Names for the chosen words, with one Python call for each distinct spelling."""

    def __init__(
        self,
        chosen: np.ndarray,
        spelling: Callable[[np.ndarray], list[pl.Series]],
        name: Callable[..., str],
    ) -> None:
        rows = chosen.nonzero()[0]
        columns = pl.DataFrame({str(n): column for n, column in enumerate(spelling(rows))})
        samples, places = _distinct(columns.hash_rows().to_numpy())
        spellings = columns[samples].to_dict(as_series=False).values()
        self.names = pl.Series(list(map(name, *spellings)), dtype=pl.String)
        self.places = np.zeros(len(chosen), np.uint32)
        self.places[rows] = places

    def __getitem__(self, rows: np.ndarray) -> pl.Series:
        return self.names[self.places[rows]]


def _relations(form: pl.Series, lemma: pl.Series, preposition: np.ndarray) -> pl.Series:
    phrases = (preposition >= 0).nonzero()[0]
    names = list(map(relation_name, form[preposition[phrases]], lemma[preposition[phrases]]))
    relations = pl.repeat(OBJECT_RELATION, len(preposition), eager=True)
    return relations.scatter(phrases, names) if names else relations


def _noun_phrases(words: pl.DataFrame, tree: Tree, pairs: Pairs) -> dict[str, pl.Series]:
    """Each noun's determiner, and whether an adjective or a phrase or clause modifies it."""
    # Where the noun hangs from its preposition, its determiner and adjectives may hang there too.
    flat = np.where(tree.head[pairs.noun] == pairs.preposition, pairs.preposition, pairs.noun)

    def dependent(*roles: int, word_class: int | None = None) -> np.ndarray:
        chosen = np.logical_or.reduce([tree.role == role for role in roles])
        if word_class is not None:
            chosen |= (tree.role == t.AFTER_PREPOSITION) & (tree.word_class == word_class)
        child = tree.child_among(chosen.nonzero()[0])
        return np.maximum(child[pairs.noun], child[flat])

    determiner = dependent(t.DETERMINER, t.POSSESSOR, word_class=t.ARTICLE)
    # `my`, `her` and `John's` fill the same slot.
    other = pl.Series((determiner < 0) | (tree.role[determiner] != t.POSSESSOR))
    determiners = _forms(words, determiner).str.to_lowercase()
    return {
        "determiner": determiners.zip_with(other, pl.Series([POSSESSIVE])),
        "modified": pl.Series(dependent(t.MODIFIER, word_class=t.ADJECTIVE) >= 0),
        "extended": pl.Series(dependent(t.OBLIQUE, t.CLAUSE, t.RELATIVE_CLAUSE) >= 0),
    }


def _conjuncts(tree: Tree) -> tuple[np.ndarray, np.ndarray]:
    second = tree.where(t.CONJUNCT)
    head = tree.head[second]
    # In spaCy's German scheme the second conjunct hangs from `und`.
    return np.where(tree.role[head] == t.COORDINATOR, tree.head[head], head), second


def _count(pos: str, **columns: pl.Series) -> pl.DataFrame:
    counted = pl.DataFrame(columns).group_by(*columns, maintain_order=True).len()
    return counted.select(pl.lit(pos).alias("pos"), *columns, count=pl.col("len").cast(pl.Int64))
