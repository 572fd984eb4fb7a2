"""A parse reduced to word classes and roles, whatever scheme labelled it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from spacy_mwe.lang.schemes import AUXILIARY, VERB


@dataclass(frozen=True)
class Tree:
    """Any number of sentences, as arrays with an item a word."""

    head: np.ndarray  # A root is its own head.
    role: np.ndarray
    word_class: np.ndarray
    # Strings are costly, so they are fetched only for the words that need them.
    forms: Callable[[np.ndarray], list[str]]
    lemmas: Callable[[np.ndarray], list[str]]

    def where(self, role: int) -> np.ndarray:
        return (self.role == role).nonzero()[0]

    def is_verb(self, words: np.ndarray) -> np.ndarray:
        """`have` may be tagged as an auxiliary even where it has an object."""
        word_class = self.word_class[words]
        return (word_class == VERB) | (word_class == AUXILIARY)

    def child_among(self, children: np.ndarray) -> np.ndarray:
        """For every word, the last of these that depends on it, or -1."""
        child = np.full(len(self.head), -1)
        child[self.head[children]] = children
        return child
