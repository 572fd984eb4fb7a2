"""Finding listed expressions in a parsed sentence, in any order and across gaps.

An expression is a tuple of keys: lemmas or word forms. Each word of a sentence offers a few keys.
A trie yields the expressions whose keys are all on offer, at a cost that depends on the sentence
and not on the length of the list. Each is then placed on the words that hang together best.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from math import inf
from typing import Any, Generic, TypeVar

from spacy_mwe.identify.parse import Memo, Parse
from spacy_mwe.lang import relations
from spacy_mwe.lang.particles import PARTICLES, bare_verb, joined_lemma
from spacy_mwe.lang.words import POSSESSIVES, REFLEXIVES

T = TypeVar("T")
Keys = tuple[str, ...]
# The words that stand for one key: one word, or a verb and its separate particle.
Place = tuple[int, ...]

MAX_DISTANCE = 30
# Of a key that a sentence repeats, only this many occurrences on either side are tried.
_NEAREST = 4
_ENTRIES = ""


def word_keys(form: str, lemma: str, lang: str) -> set[str]:
    """The keys that a word offers in any list: its form, its lemma, and a contraction's parts."""
    lemma = bare_verb(form, lemma, lang) if lang in PARTICLES else lemma
    keys = {form, lemma, *lemma.split(" ")}
    reflexive, forms = REFLEXIVES.get(lang, ("", ()))
    if form in forms or (" " in lemma and form.endswith(tuple(forms))):
        keys.add(reflexive)
    possessive, forms = POSSESSIVES.get(lang, ("", ()))
    if form in forms:
        keys.add(possessive)
    keys.discard("")
    return keys


class Matcher(Generic[T]):
    """An index of expressions. `keys_of` gives the keys of a word from its form and lemma."""

    def __init__(self, lang: str, keys_of: Callable[[str, str], Iterable[str]]) -> None:
        self.lang, self.keys_of = lang, keys_of
        self._trie: dict[str, Any] = {}
        self._keys: set[str] = set()
        self._offered = Memo(self._listed_keys)

    def add(self, keys: Keys, entry: T) -> None:
        node = self._trie
        # Long keys are rare ones, so most walks end at their first step.
        for key in sorted(set(keys), key=lambda key: (-len(key), key)):
            node = node.setdefault(key, {})
        node.setdefault(_ENTRIES, []).append((keys, keys.index(max(keys, key=len)), entry))
        self._keys.update(keys)
        self._offered.clear()

    def __call__(self, parse: Parse, sentence: range) -> Iterator[tuple[T, list[Place]]]:
        """Each entry that occurs, with the place of each of its keys, in no particular order."""
        offers = self._offers(parse, sentence)
        offered, nodes = offers.keys(), [self._trie]
        while nodes:
            node = nodes.pop()
            for key in node.keys() & offered:
                child = node[key]
                entries = child.get(_ENTRIES, ())
                for keys, anchor, entry in entries:
                    for places in _placements(parse, keys, anchor, offers):
                        yield entry, places
                if not entries or len(child) > 1:
                    nodes.append(child)

    def _listed_keys(self, word: tuple[str, str]) -> Keys:
        return tuple(self._keys.intersection(self.keys_of(*word)))

    def _offers(self, parse: Parse, sentence: range) -> dict[str, list[Place]]:
        offers: dict[str, list[Place]] = {}
        offered, start, stop = self._offered, sentence.start, sentence.stop
        words = zip(parse.forms[start:stop], parse.lemmas[start:stop], strict=True)
        found = list(map(offered.__getitem__, words))
        for i, keys in compress(enumerate(found, start), found):
            for key in keys:
                if key in offers:
                    offers[key].append((i,))
                else:
                    offers[key] = [(i,)]
        if self.lang in PARTICLES:
            for verb, particle in _separated_verbs(parse, sentence):
                lemma = joined_lemma(parse.lemmas[verb], self.lang)
                for key in {
                    lemma.removeprefix(parse.forms[particle]),
                    *self.keys_of(parse.forms[verb], lemma),
                }:
                    if (joined := parse.forms[particle] + key) in self._keys:
                        offers.setdefault(joined, []).append((verb, particle))
                        offers[joined].sort()
        return offers


def _separated_verbs(parse: Parse, sentence: range) -> Iterator[tuple[int, int]]:
    """The verbs that each particle may belong to. The parser is often wrong about them."""
    particles = PARTICLES[parse.lang]
    for i in sentence:
        labelled = parse.deps[i] in relations.PARTICLE
        if not labelled and parse.forms[i] not in particles:
            continue
        head = parse.heads[i]
        verbs = {head} if head != i and (labelled or parse.is_verb(head)) else set()
        if i + 1 == sentence.stop or parse.pos[i + 1] in ("PUNCT", "CCONJ"):
            before = range(i - 1, max(sentence.start, i - MAX_DISTANCE) - 1, -1)
            verbs.update([j for j in before if parse.is_verb(j)][:2])
        yield from ((verb, i) for verb in sorted(verbs))


def _placements(
    parse: Parse, keys: Keys, first: int, offers: dict[str, list[Place]]
) -> Iterator[list[Place]]:
    """For each occurrence of the key at `first`, the best places for the others."""
    if len(keys) == 2 and len(offers[keys[0]]) == 1 == len(offers[keys[1]]):
        # By far the commonest case, and there is nothing to choose.
        (one,), (other,) = offers[keys[0]], offers[keys[1]]
        if abs(one[0] - other[0]) <= MAX_DISTANCE and set(one).isdisjoint(other):
            yield [one, other]
            return
    for anchor in offers[keys[first]]:
        placed, words = {first: anchor}, list(anchor)
        options = {k: _near(offers[key], anchor[0]) for k, key in enumerate(keys) if k != first}
        while options:
            best, lowest = None, inf
            for k, places in options.items():
                for place in places:
                    i = place[0]
                    if (i in words or place[-1] in words) and not _shares(
                        parse, i, k, keys, placed
                    ):
                        continue
                    # Of equally good places, that on the side where the entry has it.
                    cost = 0.01 * ((i > anchor[0]) != (k > first))
                    cost += min([_cost(parse, i, word) for word in words])
                    if cost < lowest:
                        best, lowest = (k, place), cost
            if best is None:
                break
            placed[best[0]] = best[1]
            words += best[1]
            del options[best[0]]
        else:
            yield [placed[k] for k in range(len(keys))]


def _near(places: list[Place], word: int) -> list[Place]:
    if len(places) > _NEAREST:
        middle = bisect_left(places, (word,))
        places = places[max(0, middle - _NEAREST) : middle + _NEAREST + 1]
    return [place for place in places if abs(place[0] - word) <= MAX_DISTANCE]


def _shares(parse: Parse, word: int, k: int, keys: Keys, placed: dict[int, Place]) -> bool:
    """Only a contraction, whose lemma has several parts, can stand for several keys."""
    taken = (keys[j] for j, place in placed.items() if word in place)
    return " " in parse.lemmas[word] and keys[k] not in taken


def _cost(parse: Parse, a: int, b: int) -> float:
    distance = abs(a - b)
    return min(link_length(parse, a, b), 2 if distance == 1 else 4) + distance / 20


def link_length(parse: Parse, a: int, b: int) -> int:
    """The number of arcs between two words, or 4 if there are more than three."""
    heads = parse.heads
    a1, b1 = heads[a], heads[b]
    if a1 == b or b1 == a or a == b:
        return 1
    a2, b2 = heads[a1], heads[b1]
    if a1 == b1 or a2 == b or b2 == a:
        return 2
    return 3 if a2 == b1 or a1 == b2 or heads[a2] == b or heads[b2] == a else 4


def loosest_link(parse: Parse, words: Iterable[int]) -> int:
    """The longest link that is needed to connect the words: 1 if they form a subtree."""
    first, *rest = words
    if len(rest) == 1:
        return link_length(parse, first, rest[0])
    reach = {word: link_length(parse, first, word) for word in rest}
    longest = 1
    while reach:
        nearest = min(reach, key=reach.__getitem__)
        longest = max(longest, reach.pop(nearest))
        reach = {word: min(n, link_length(parse, nearest, word)) for word, n in reach.items()}
    return longest
