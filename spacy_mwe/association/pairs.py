"""The rules that find verb-noun pairs, for corpus files and Docs alike."""

from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from spacy_mwe.doc.tree import Tree
from spacy_mwe.lang import profile
from spacy_mwe.lang import schemes as t
from spacy_mwe.lang.contractions import inner_preposition
from spacy_mwe.lang.particles import bare_verb, joined_noun, joins_particles, particle_verb

OBJECT_RELATION = "obj"
PREPOSITION_PREFIX = "prep:"
MAX_AUXILIARIES = 3


class Pairs(NamedTuple):
    """Word positions, with an item a pair."""

    verb: np.ndarray
    noun: np.ndarray
    preposition: np.ndarray  # -1 for a direct object or a passive subject.


def find_pairs(tree: Tree, prepositions: bool = False) -> Pairs:
    """Verbs with their objects and passive subjects, and on request their prepositional phrases."""
    nouns = (tree.word_class == t.NOUN).nonzero()[0]
    role, head = tree.role[nouns], tree.head[nouns]
    verb = np.where((role == t.OBJECT) | (role == t.PASSIVE_SUBJECT), head, -1)
    subjects = role == t.SUBJECT
    verb[subjects] = _passive_verbs(tree)[head[subjects]]
    preposition = np.full(len(nouns), -1)
    if prepositions:
        preposition, phrase = find_phrases(tree, nouns)
        # Dutch parsers call the phrase in `in aanmerking komen` a particle.
        attached = (tree.role[phrase] == t.OBLIQUE) | (tree.role[phrase] == t.PARTICLE)
        # A copula heads its phrase in some schemes only, and makes no expression with it.
        preposition[~attached | (tree.word_class[tree.head[phrase]] != t.VERB)] = -1
        verb = np.where(preposition >= 0, tree.head[phrase], verb)
    kept = (verb >= 0) & tree.is_verb(verb)
    return Pairs(verb[kept], nouns[kept], preposition[kept])


def find_phrases(tree: Tree, nouns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each noun's preposition (or -1), and the word by which its phrase hangs in the tree."""
    markers = tree.where(t.CASE)
    marker = tree.child_among(markers[tree.word_class[markers] == t.ADPOSITION])[nouns]
    head = tree.head[nouns]
    below = (tree.role[nouns] == t.AFTER_PREPOSITION) & (tree.word_class[head] == t.ADPOSITION)
    return np.where(below, head, marker), np.where(below, head, nouns)


def _passive_verbs(tree: Tree) -> np.ndarray:
    """For every word, the passive verb of which its plain subject is the patient, or -1."""
    passive = np.full(len(tree.head), -1)
    marked = tree.head[tree.where(t.PASSIVE_AUXILIARY)]
    passive[marked] = marked
    verbs = tree.where(t.VERB_COMPLEMENT)
    if not len(verbs):
        return passive
    # spaCy's German scheme has no passive label. The participle hangs from `werden`, and the
    # subject from the highest auxiliary. An infinitive there, equal to its lemma, is a future.
    verbs = verbs[tree.word_class[verbs] == t.VERB]
    words = zip(tree.lemmas(tree.head[verbs]), tree.forms(verbs), tree.lemmas(verbs), strict=True)
    verbs = verbs[np.array([aux == "werden" and form != lemma for aux, form, lemma in words], bool)]
    top = tree.head[verbs]
    for _ in range(MAX_AUXILIARIES):
        passive[top] = verbs
        climbs = (tree.role[top] == t.VERB_COMPLEMENT) & (tree.word_class[top] == t.AUXILIARY)
        verbs, top = verbs[climbs], tree.head[top[climbs]]
    return passive


def find_particles(tree: Tree) -> np.ndarray:
    """For every word, its separate particle, or -1."""
    particles = tree.where(t.PARTICLE)
    if len(particles):
        in_phrase = ((tree.role == t.CASE) | (tree.role == t.AFTER_PREPOSITION)).nonzero()[0]
        word_class = tree.word_class[particles]
        alone = tree.child_among(in_phrase)[particles] < 0
        particles = particles[alone & (word_class != t.VERB) & (word_class != t.ARTICLE)]
    return tree.child_among(particles)


@lru_cache(maxsize=200_000)
def verb_name(lang: str, form: str, lemma: str, particle: str) -> str:
    """A verb as pairs name it: one name for a separable verb, whether joined or not."""
    form, lemma = _fold(form), _fold(form if lemma in ("", "_") else lemma)
    return particle_verb(form, lemma, particle, lang) if particle else bare_verb(form, lemma, lang)


@lru_cache(maxsize=200_000)
def noun_name(lang: str, form: str, lemma: str) -> str:
    if "_" in lemma and lemma != "_" and joins_particles(lang):
        return joined_noun(_fold(form), _fold(lemma))
    return _fold(form if lemma in ("", "_") else lemma)


def _fold(word: str) -> str:
    return normalize("NFC", word).lower()


def preposition_name(lang: str, form: str, lemma: str) -> str:
    """One name for a preposition and its contractions: `zu` for `zur`, `zu+der` and `dazu`."""
    return inner_preposition(_fold(form), profile(lang)) or noun_name("", form, lemma)
