"""Evidence from what a pair's sentences are about.

*Spill the beans* stands among other words than *beans* does elsewhere; *cook the beans* does not.
A word's topic is a short vector, from the leading eigenvectors of how words share sentences.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from spacy_mwe.association.counts import Counts
from spacy_mwe.association.distinct import distinct_rows
from spacy_mwe.association.samples import WORD_END

# Words by frequency rank: those before the first say nothing of a topic, and those after the
# second are too rare to have a vector.
FUNCTION_WORDS, VOCABULARY = 150, 10_000
DIMENSIONS = 48
ROUNDS = 4  # Of the power iteration.
MAX_SENTENCES, MAX_WORDS = 200_000, 100  # What topics are learned from.
CONTEXT_EVIDENCE = [
    *("general_pair", "odd_context_verb", "general_verb", "odd_context_noun", "general_noun")
]


def weigh_contexts(counts: Counts) -> pl.DataFrame:
    """A row for each pair, with its `CONTEXT_EVIDENCE`."""
    words, starts = _number_words(counts.sentences["text"])
    frequencies = np.bincount(words)
    by_frequency = np.argsort(-frequencies, kind="stable")[FUNCTION_WORDS:VOCABULARY]
    size = len(by_frequency)
    if size < 10 * DIMENSIONS:  # Too little text to have topics.
        return pl.DataFrame(dict.fromkeys(CONTEXT_EVIDENCE, np.zeros(counts.pairs.height)))
    column = np.full(len(frequencies), size)  # One more, for all other words.
    column[by_frequency] = np.arange(size)
    column = column[words]
    bags = csr_array((np.ones(len(column), "f4"), column, starts))[:, :size]
    rarity = np.log1p(bags.shape[0] / frequencies[by_frequency]).astype("f4")
    topics = _topics(bags, frequencies[by_frequency]) * rarity[:, None]
    sentences, topics = bags @ topics, np.pad(topics, [(0, 1), (0, 0)])

    pair, sentence = (counts.samples[name].to_numpy() for name in ("pair", "sentence"))
    contexts = sentences[sentence]
    for name in ("verb_at", "noun_at"):
        contexts -= topics[column[starts[sentence] + counts.samples[name].to_numpy()]]
    of_pair, samples = _sum_by(pair, _unit(contexts)), np.bincount(pair)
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


def _number_words(sentences: pl.Series, batch: int = 20_000) -> tuple[np.ndarray, np.ndarray]:
    """A number for each word, whatever its case, and where each sentence starts and ends."""
    hashes, lengths = [pl.Series(dtype=pl.UInt64)], [np.zeros(1, np.int64)]
    for start in range(0, len(sentences), batch):
        split = sentences.slice(start, batch).str.to_lowercase().str.split(WORD_END)
        hashes.append(split.explode().str.strip_chars_end(" ").hash())
        lengths.append(split.list.len().to_numpy().astype(np.int64))
    _, numbers = distinct_rows(pl.concat(hashes), expected=500_000)
    return numbers, np.concatenate(lengths).cumsum()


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
