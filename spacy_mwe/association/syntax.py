"""What the patterns ask of a parse. Each answer is an array, worked out when it is first needed.

Words are positions in the tree, and -1 is no word.
"""

from collections.abc import Callable
from functools import cached_property, reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from spacy_mwe.association import pairs
from spacy_mwe.doc.tree import Tree
from spacy_mwe.lang import Profile
from spacy_mwe.lang import schemes as t
from spacy_mwe.lang.contractions import inner_preposition


class Phrases(NamedTuple):
    """Prepositional phrases, by governor and then from left to right."""

    governor: np.ndarray
    preposition: np.ndarray
    noun: np.ndarray  # Or any other word. In `daarop` and a stranded `for`, the preposition itself.


class Syntax:
    """A tree, and what only the word table knows of its words."""

    def __init__(
        self,
        tree: Tree,
        language: Profile,
        original: np.ndarray,
        is_number: np.ndarray,
        test_forms: Callable[[np.ndarray, Callable[[str], bool]], np.ndarray],
    ) -> None:
        """`original` is the word that a copy stands for.

        `test_forms` says of each of some words whether its form, in lower case, passes a test.
        """
        self.tree, self.language, self.test_forms = tree, language, test_forms
        self.original, self.is_number = original, is_number
        self.size = len(tree.head)

    def words(self, classes: tuple[int, ...] = (), roles: tuple[int, ...] = ()) -> np.ndarray:
        """The words that have one of these classes and one of these roles; none given is any."""
        tests = [(self.tree.word_class, classes), (self.tree.role, roles)]
        masks = [reduce(or_, [codes == c for c in some]) for codes, some in tests if some]
        return reduce(and_, masks).nonzero()[0]

    @cached_property
    def verb_noun_pairs(self) -> pairs.Pairs:
        return pairs.find_pairs(self.tree)

    @cached_property
    def particle(self) -> np.ndarray:
        return pairs.find_particles(self.tree)

    @cached_property
    def determiner(self) -> np.ndarray:
        return self._dependent((t.DETERMINER, t.POSSESSOR), t.ARTICLE)

    @cached_property
    def modifier(self) -> np.ndarray:
        return self._dependent((t.MODIFIER,), t.ADJECTIVE)

    def is_modified(self, nouns: np.ndarray, but: np.ndarray) -> np.ndarray:
        """Whether each noun has an adjective, other than the word in `but`."""
        return (self.modifier[nouns] >= 0) & (self.modifier[nouns] != but)

    def is_extended(self, nouns: np.ndarray, but: np.ndarray) -> np.ndarray:
        """Whether a phrase or a clause modifies each noun, other than the word in `but`."""
        return (self._extension[nouns] >= 0) & (self._extension[nouns] != but)

    @cached_property
    def _extension(self) -> np.ndarray:
        return self._dependent((t.OBLIQUE, t.CLAUSE, t.RELATIVE_CLAUSE))

    def _dependent(self, roles: tuple[int, ...], word_class: int | None = None) -> np.ndarray:
        tree, children = self.tree, self.words(roles=roles)
        # spaCy's German scheme has one label for all that belongs to a noun.
        if word_class is not None:
            more = self.words((word_class,), (t.AFTER_PREPOSITION,))
            children = np.sort(np.concatenate([children, more]))
        child = tree.child_among(children)
        # Where the noun hangs from its preposition, its dependents may hang there too.
        flat = self._below_prepositions
        child[flat] = np.maximum(child[flat], child[tree.head[flat]])
        return child

    @cached_property
    def _below_prepositions(self) -> np.ndarray:
        words = self.tree.where(t.AFTER_PREPOSITION)
        return words[self.tree.word_class[self.tree.head[words]] == t.ADPOSITION]

    @cached_property
    def conjuncts(self) -> tuple[np.ndarray, np.ndarray]:
        """The first and the second word of each "x and y"."""
        tree = self.tree
        second = tree.where(t.CONJUNCT)
        head = tree.head[second]
        # In spaCy's German scheme the second conjunct hangs from `und`.
        return np.where(tree.role[head] == t.COORDINATOR, tree.head[head], head), second

    @cached_property
    def conjunct(self) -> np.ndarray:
        first, second = self.conjuncts
        return self._by_head(first, second)

    @cached_property
    def object(self) -> np.ndarray:
        return self._by_head(*self.verb_noun_pairs[:2])

    def _by_head(self, heads: np.ndarray, words: np.ndarray) -> np.ndarray:
        found = np.full(self.size, -1)
        found[heads] = words
        return found

    @cached_property
    def reflexive(self) -> np.ndarray:
        # Alpino's pronouns come without a class.
        words = self.words((t.PRONOUN, t.OTHER), (t.OBJECT, t.OBLIQUE, t.OTHER))
        is_reflexive = self.test_forms(words, self.language.reflexives.__contains__)
        return self.tree.child_among(words[is_reflexive])

    @cached_property
    def adverbs(self) -> tuple[np.ndarray, np.ndarray]:
        """For every verb, its first and its last adverb or predicate: `niet`, `hoog`."""
        words = self.words((t.ADVERB, t.ADJECTIVE), (t.OTHER, t.PREDICATE, t.OBLIQUE))
        words = words[np.isin(words, self._pronominal_adverbs, invert=True, kind="table")]
        return self.tree.child_among(words[::-1]), self.tree.child_among(words)

    @cached_property
    def _pronominal_adverbs(self) -> np.ndarray:
        if not self.language.pronominal_prefixes:
            return np.zeros(0, int)
        words = self.words((t.ADVERB, t.PRONOUN, t.OTHER), (t.OTHER, t.OBLIQUE))
        return words[
            self.test_forms(words, lambda form: bool(inner_preposition(form, self.language)))
        ]

    @cached_property
    def phrases(self) -> Phrases:
        tree = self.tree
        markers = self.words((t.ADPOSITION,), (t.CASE,))
        # The other schemes hang the noun from its preposition.
        tops = self.words((t.ADPOSITION,), (t.OBLIQUE, t.PARTICLE))
        below = self._below_prepositions
        is_noun = tree.word_class[below] == t.NOUN
        noun = tree.child_among(np.concatenate([below[~is_noun], below[is_noun]]))[tops]
        kept = (noun >= 0) | (tree.role[tops] != t.PARTICLE)
        tops, noun = tops[kept], np.where(noun >= 0, noun, tops)[kept]
        marked, whole = tree.head[markers], self._pronominal_adverbs
        governor = tree.head[np.concatenate([marked, tops, whole])]
        preposition = np.concatenate([markers, tops, whole])
        order = np.argsort(governor * self.size + preposition)
        return Phrases(
            governor[order], preposition[order], np.concatenate([marked, noun, whole])[order]
        )

    @cached_property
    def _phrase_keys(self) -> np.ndarray:
        return self.phrases.governor * self.size + self.phrases.preposition

    def phrase_beside(
        self, governor: np.ndarray, word: np.ndarray, after: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """The preposition and the noun of each governor's nearest phrase on one side of a word."""
        phrases = self.phrases
        if not len(phrases.governor):
            return np.full(len(word), -1), np.full(len(word), -1)
        keys = self._phrase_keys
        place = keys.searchsorted(governor * self.size + word + after) - (not after)
        nearest = place.clip(0, len(keys) - 1)
        found = (place == nearest) & (phrases.governor[nearest] == governor)
        return (
            np.where(found, phrases.preposition[nearest], -1),
            np.where(found, phrases.noun[nearest], -1),
        )

    def is_unbroken(self, first: np.ndarray, last: np.ndarray, longest: int) -> np.ndarray:
        """Whether two words are the ends of a run of at most `longest` words."""
        are_written = (self.original[first] == first) & (self.original[last] == last)
        return are_written & (first < last) & (last - first < longest)
