"""A parse reduced to the few distinctions that pairs need, whatever scheme labelled it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from spacy_mwe.lang import relations

# Plain integers, because NumPy compares them faster than enum members.
OTHER = 0
NOUN, VERB, AUXILIARY, ADPOSITION, ADJECTIVE, ARTICLE = range(1, 7)
OBJECT, SUBJECT, PASSIVE_SUBJECT, PASSIVE_AUXILIARY, VERB_COMPLEMENT, PARTICLE = range(1, 7)
CASE, OBLIQUE, AFTER_PREPOSITION, CONJUNCT, COORDINATOR = range(7, 12)
DETERMINER, POSSESSOR, MODIFIER, CLAUSE = range(12, 16)

_CLASSES = {
    **{"NOUN": NOUN, "VERB": VERB, "AUX": AUXILIARY, "ADP": ADPOSITION},
    **{"ADJ": ADJECTIVE, "NUM": ADJECTIVE, "DET": ARTICLE},
    **{"N": NOUN, "S": NOUN, "V": VERB},  # Treebanks from before UD; Italian has S for nouns.
}
_LABELS = {
    OBJECT: relations.OBJECT,
    SUBJECT: relations.ACTIVE_SUBJECT,
    PASSIVE_SUBJECT: relations.PASSIVE_SUBJECT,
    PASSIVE_AUXILIARY: relations.PASSIVE_AUXILIARY,
    VERB_COMPLEMENT: {"oc"},
    PARTICLE: relations.PARTICLE,
    CASE: relations.CASE_MARKER,
    OBLIQUE: {"obl", "nmod", "prep", "dative", "mo", "op", "cvc", "mnr", "ag", "pg"},
    # Dutch treebanks make the noun of `tot stand (komen)` a `fixed` dependent of the preposition.
    AFTER_PREPOSITION: relations.PREPOSITION_OBJECT | {"fixed"},
    CONJUNCT: relations.CONJUNCT,
    COORDINATOR: {"cd"},
    DETERMINER: {"det"},
    POSSESSOR: {"nmod:poss", "det:poss", "poss"},
    MODIFIER: {"amod", "nummod", "compound"},
    CLAUSE: relations.RELATIVE_CLAUSE | {"acl"},
    OTHER: {"obl:agent"},
}
_ROLES = {label.lower(): role for role, labels in _LABELS.items() for label in labels}


@lru_cache(maxsize=10_000)
def role_of(label: str) -> int:
    """The role of a dependency label; an unknown subtype (`obl:arg`) has its main type's."""
    label = label.lower()
    return _ROLES.get(label, _ROLES.get(label.partition(":")[0], OTHER))


def class_of(tag: str) -> int:
    return _CLASSES.get(tag.upper(), OTHER)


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
