"""Evidence from what a pair's sentences are about.

*Spill the beans* stands among other words than *beans* does elsewhere; *cook the beans* does not.
A word's topic is a short vector, from the leading eigenvectors of how words share sentences.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from spacy_mwe.association.counts import Counts
from spacy_mwe.association.sampled_text import FUNCTION_WORDS, SampledText

VOCABULARY = 10_000  # Words past this frequency rank are too rare to have a vector.
DIMENSIONS = 48
ROUNDS = 4  # Of the power iteration.
MAX_SENTENCES, MAX_WORDS = 200_000, 100  # What topics are learned from.
CONTEXT_EVIDENCE = [
    *("general_pair", "odd_context_verb", "general_verb", "odd_context_noun", "general_noun")
]


def weigh_contexts(counts: Counts, text: SampledText) -> pl.DataFrame:
    """A row for each pair, with its `CONTEXT_EVIDENCE`."""
    frequencies = np.bincount(text.words)[FUNCTION_WORDS:VOCABULARY]
    size = len(frequencies)
    if size < 10 * DIMENSIONS:  # Too little text to have topics.
        return pl.DataFrame(dict.fromkeys(CONTEXT_EVIDENCE, np.zeros(counts.pairs.height)))
    column = text.words.astype(np.int32) - FUNCTION_WORDS
    column[(column < 0) | (column > size)] = size  # One more, for all other words.
    bags = csr_array((np.ones(len(column), "f4"), column, text.starts))[:, :size]
    rarity = np.log1p(bags.shape[0] / frequencies).astype("f4")
    topics = _topics(bags, frequencies) * rarity[:, None]
    sentences, topics = bags @ topics, np.pad(topics, [(0, 1), (0, 0)])

    contexts = sentences[text.sentence]
    for places in (text.verb, text.noun):
        contexts -= topics[column[places]]
    of_pair, samples = _sum_by(text.pair, _unit(contexts)), np.bincount(text.pair)
    evidence = {"general_pair": -_agreement(of_pair, samples, 6)}
    for side in ("verb", "noun"):
        word = counts.pairs[side].rank("dense").to_numpy() - 1
        of_word, uses = _sum_by(word, of_pair), np.bincount(word, samples)
        others = uses[word] - samples
        likeness = np.einsum("ij,ij->i", of_pair, _unit(of_word[word] - of_pair))
        # The added numbers pull what few samples show toward zero.
        evidence[f"odd_context_{side}"] = -likeness / (samples + 2) * others / (others + 3)
        evidence[f"general_{side}"] = -np.sqrt(_agreement(of_word, uses, 20).clip(0))[word]
    return pl.DataFrame(evidence).cast(pl.Float64)


def _agreement(sums: np.ndarray, sizes: np.ndarray, prior: int) -> np.ndarray:
    """The mean cosine between two of the unit vectors in each sum, as if `prior` more were 0."""
    return (np.einsum("ij,ij->i", sums, sums) - sizes) / (sizes * (sizes - 1) + prior)


def _topics(bags: csr_array, frequencies: np.ndarray) -> np.ndarray:
    """A vector for each word, from its positive PMI with the words of its sentences."""
    bags = bags[(np.diff(bags.indptr) <= MAX_WORDS).nonzero()[0][:MAX_SENTENCES]]
    met = (bags.T @ bags).tocoo()
    totals = met.sum(axis=1)
    kept = (met.data > 1) & (met.row != met.col)
    row, column = met.row[kept], met.col[kept]
    pmi = np.log(met.data[kept] * totals.sum() / totals[row] / totals[column]).clip(0)
    links = csr_array((pmi, (row, column)), shape=met.shape)
    vectors = np.random.default_rng(0).normal(size=(len(totals), DIMENSIONS)).astype("f4")
    for _ in range(ROUNDS):
        vectors = np.linalg.qr(links @ vectors)[0]
    vectors = _unit(vectors[:, 1:])  # The first only tells how common a word is.
    return vectors - np.average(vectors, axis=0, weights=frequencies).astype("f4")


def _sum_by(groups: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return csr_array((np.ones(len(groups), "f4"), (groups, np.arange(len(groups))))) @ rows


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(1e-6)[:, None]
