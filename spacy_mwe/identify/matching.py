"""Finding listed expressions in a parsed sentence, in any order and across gaps.

An expression is a tuple of keys: lemmas or word forms. Each word of a sentence offers a few keys.
A trie yields the expressions whose keys are all on offer, at a cost that depends on the sentence
and not on the length of the list. Each is then placed on the words that hang together best.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

from spacy_mwe.identify.parse import Memo, Parse
from spacy_mwe.language import relations
from spacy_mwe.language.particles import PARTICLES, bare_verb, joined_lemma
from spacy_mwe.language.words import REFLEXIVES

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
    return keys - {""}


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
        node.setdefault(_ENTRIES, []).append((keys, entry))
        self._keys.update(keys)
        self._offered.clear()

    def __call__(self, parse: Parse, sentence: range) -> Iterator[tuple[T, list[Place]]]:
        """Each entry that occurs, with the place of each of its keys."""
        offers = self._offers(parse, sentence)
        nodes = [self._trie]
        while nodes:
            node = nodes.pop()
            for keys, entry in node.get(_ENTRIES, ()):
                for places in _placements(parse, keys, offers):
                    yield entry, places
            nodes += [node[key] for key in sorted(node.keys() & offers.keys())]

    def _listed_keys(self, word: tuple[str, str]) -> Keys:
        return tuple(key for key in self.keys_of(*word) if key in self._keys)

    def _offers(self, parse: Parse, sentence: range) -> dict[str, list[Place]]:
        offers: dict[str, list[Place]] = {}
        offered, start, stop = self._offered, sentence.start, sentence.stop
        words = zip(parse.forms[start:stop], parse.lemmas[start:stop], strict=True)
        for i, word in enumerate(words, start):
            for key in offered[word]:
                offers.setdefault(key, []).append((i,))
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


def _placements(parse: Parse, keys: Keys, offers: dict[str, list[Place]]) -> Iterator[list[Place]]:
    """For each occurrence of the longest key, the best places for the others."""
    first = max(range(len(keys)), key=lambda k: len(keys[k]))
    for anchor in offers[keys[first]]:
        placed, words = {first: anchor}, list(anchor)
        options = {k: _near(offers[key], anchor[0]) for k, key in enumerate(keys) if k != first}
        while options:
            choices = [
                (
                    min(_cost(parse, place[0], word) for word in words),
                    (place[0] > anchor[0]) != (k > first),
                    k,
                    place,
                )
                for k, places in options.items()
                for place in places
                if _is_free(parse, place, k, keys, placed)
            ]
            if not choices:
                break
            *_, k, place = min(choices)
            placed[k] = place
            words += place
            del options[k]
        else:
            yield [placed[k] for k in range(len(keys))]


def _near(places: list[Place], word: int) -> list[Place]:
    if len(places) > _NEAREST:
        middle = bisect_left(places, (word,))
        places = places[max(0, middle - _NEAREST) : middle + _NEAREST + 1]
    return [place for place in places if abs(place[0] - word) <= MAX_DISTANCE]


def _is_free(parse: Parse, place: Place, k: int, keys: Keys, placed: dict[int, Place]) -> bool:
    """Only a contraction, whose lemma has several parts, can stand for several keys."""
    return all(
        word not in other or (" " in parse.lemmas[word] and keys[j] != keys[k])
        for j, other in placed.items()
        for word in place
    )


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
    reach = {word: link_length(parse, first, word) for word in rest}
    longest = 1
    while reach:
        nearest = min(reach, key=reach.__getitem__)
        longest = max(longest, reach.pop(nearest))
        reach = {word: min(n, link_length(parse, nearest, word)) for word, n in reach.items()}
    return longest
