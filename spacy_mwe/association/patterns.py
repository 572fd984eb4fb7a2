"""Each relation's pattern over the tree."""

from typing import NamedTuple

import numpy as np

from spacy_mwe.association import pairs
from spacy_mwe.association.syntax import Syntax
from spacy_mwe.lang import schemes as t

MAX_RUN = 5  # Words of a `phrase`.
MAX_PHRASE = 4  # Words of a `pp` or a compound.


class Matches(NamedTuple):
    """Word positions, with an item a match.

    A verb is in `verb` and the noun that heads the phrase in `noun`, and each one's partner takes
    the other place. Without a verb, a `pp` or `phrase` is all the words from one to the other.
    """

    verb: np.ndarray
    noun: np.ndarray
    preposition: np.ndarray | None = None  # It names the relation: `prep:into`.
    # The word whose form and determiner show how fixed the pair is, if that is not `noun`.
    filler: np.ndarray | None = None


def objects(s: Syntax) -> Matches:
    """*take steps*, *steps were taken*"""
    return Matches(*s.verb_noun_pairs[:2])


def obliques(s: Syntax) -> Matches:
    """*take into account*"""
    found = pairs.find_pairs(s.tree, prepositions=True)
    return Matches(*(words[found.preposition >= 0] for words in found))


def prepositions(s: Syntax) -> Matches:
    """*wachten op*, whatever follows, and also in *wacht daarop*"""
    tree, (verb, preposition, noun) = s.tree, s.phrases
    top = np.where(tree.head[preposition] == noun, noun, preposition)
    kept = (tree.word_class[verb] == t.VERB) & (verb != top)
    # The `ten` of `ten koste van` is only a part of a preposition.
    is_part = tree.child_among(tree.where(t.AFTER_PREPOSITION))[preposition] >= 0
    kept &= (top == preposition) | ((tree.role[top] == t.OBLIQUE) & ~is_part)
    return Matches(verb[kept], preposition[kept], filler=noun[kept])


def particles(s: Syntax) -> Matches:
    """*give up*, *belt ... op*"""
    verbs = s.words((t.VERB,))
    verbs = verbs[s.particle[verbs] >= 0]
    return Matches(verbs, s.particle[verbs])


def adjectives(s: Syntax) -> Matches:
    """*hot dog*, *carte blanche*, *boiling point*"""
    tree = s.tree
    words = s.words((t.ADJECTIVE, t.VERB), (t.MODIFIER, t.AFTER_PREPOSITION))
    words = words[~s.is_number[words] & (tree.word_class[tree.head[words]] == t.NOUN)]
    return Matches(words, tree.head[words])


def compounds(s: Syntax) -> Matches:
    """*ice cream*, *mot clé*, *pomme de terre*"""
    tree, (head, preposition, noun) = s.tree, s.phrases
    bare = s.words((t.NOUN,), (t.MODIFIER, t.OBLIQUE))
    is_adjacent = abs(tree.head[bare] - bare) == 1
    bare = bare[(tree.role[bare] == t.MODIFIER) | is_adjacent]
    # Only an article may stand between the preposition and the second noun.
    gap = noun - preposition - (s.determiner[noun] == noun - 1)
    linked = (preposition == head + 1) & (gap == 1) & (tree.word_class[noun] == t.NOUN)
    modifier = np.concatenate([bare, noun[linked]])
    head = np.concatenate([tree.head[bare], head[linked]])
    preposition = np.concatenate([np.full(len(bare), -1), preposition[linked]])
    kept = (tree.word_class[head] == t.NOUN) & (modifier != head)
    return Matches(modifier[kept], head[kept], preposition[kept])


def phrases(s: Syntax) -> Matches:
    """*in ieder geval*, *ten koste van*"""
    nouns = s.words((t.NOUN,))
    preposition, _ = pairs.find_phrases(s.tree, nouns)
    kept = (preposition >= 0) & s.is_unbroken(preposition, nouns, MAX_PHRASE)
    preposition, nouns = preposition[kept], nouns[kept]
    kept = _lacks(_is_unfit(s), preposition, nouns)
    return Matches(preposition[kept], nouns[kept])


def runs(s: Syntax) -> Matches:
    """*by and large*, *at least*, *law and order*: a word and all that hangs from it"""
    tree, word_class = s.tree, s.tree.word_class
    first, last, top = _short_subtrees(tree.head)
    kept = s.is_unbroken(first, last, MAX_RUN)
    # The `and large` of `by and large` is a subtree too.
    kept &= (tree.role[top] != t.CONJUNCT) & (word_class[first] != t.CONJUNCTION)
    first, last = first[kept], last[kept]
    is_verb = (word_class == t.VERB) | (word_class == t.AUXILIARY)
    # Nouns have relations of their own, but for "x and y".
    has_no_noun = _lacks(word_class == t.NOUN, first, last)
    is_binomial = (last - first == 2) & (word_class[first + 1] == t.CONJUNCTION)
    kept = _lacks(_is_unfit(s) | is_verb, first, last) & (has_no_noun | is_binomial)
    return Matches(first[kept], last[kept])


def _short_subtrees(head: np.ndarray) -> np.ndarray:
    """The first, last and top word of each subtree that is a run of two to `MAX_RUN` words.

    In such a run every word but one has its head inside, and no other word has.
    """
    step = head - np.arange(len(head))
    has_head = step != 0
    children = np.bincount(head[has_head], minlength=len(head)).clip(0, MAX_RUN).astype(np.int8)
    step = step.clip(-MAX_RUN, MAX_RUN).astype(np.int8)
    found = [np.zeros((3, 0), int)]
    for size in range(2, min(MAX_RUN, len(head)) + 1):
        # Row n has the nth word of every run of this size.
        nth = [slice(n, len(head) - size + n + 1) for n in range(size)]
        inside = np.array(
            [has_head[w] & (step[w] >= -n) & (step[w] < size - n) for n, w in enumerate(nth)]
        )
        arcs = inside.sum(axis=0, dtype=np.int8)
        first = ((arcs == size - 1) & (sum(children[w] for w in nth) == arcs)).nonzero()[0]
        found.append(np.array([first, first + size - 1, first + inside[:, first].argmin(axis=0)]))
    return np.hstack(found)


def _is_unfit(s: Syntax) -> np.ndarray:
    word_class = s.tree.word_class
    return (word_class == t.NAME) | (word_class == t.PUNCTUATION) | s.is_number


def _lacks(is_marked: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Whether each run of words has no marked one."""
    seen = is_marked.cumsum(dtype=np.int32)
    return (seen[last] == seen[first]) & ~is_marked[first]
