"""Finding an index's entries in parsed text, at a cost that hardly depends on how many there are.

Each word offers a few keys. An unbroken entry is tried where two neighbours offer its first
keys, and any other where one sentence offers its rarest.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count, islice
from operator import itemgetter, not_
from typing import NamedTuple

from spacy_mwe.doc.parse import Parse
from spacy_mwe.lang import schemes
from spacy_mwe.lang.particles import joined_lemma
from spacy_mwe.lexicon.entry import FIXED, Entry
from spacy_mwe.lexicon.index import END, Index
from spacy_mwe.lexicon.placement import MAX_DISTANCE, Offers, Place, place_in_order, place_loosely
from spacy_mwe.memo import Memo

# Numbers of entries, by their second and third key.
Filed = dict[str, dict[str, list[int]]]
_NO_KEYS: frozenset[str] = frozenset()


class Match(NamedTuple):
    """An entry's words in a sentence. Whether they are in their roles is not yet known."""

    number: int
    entry: Entry
    places: Sequence[Place]  # One for each member.


class _Word(NamedTuple):
    """What the index has for one form and lemma."""

    keys: frozenset[str]
    unbroken: Filed  # The entries that start with it, by their second key.
    next_keys: frozenset[str]
    loose: Filed
    whole: Sequence[int]  # The entries that it is by itself, such as `ice-cream`.


_FIELDS = [itemgetter(n) for n in range(len(_Word._fields))]
_UNLISTED = _Word(_NO_KEYS, {}, _NO_KEYS, {}, ())


class Matcher:
    """`keys_of` gives a word's keys from its form and lemma. The index must no longer change."""

    def __init__(self, index: Index, keys_of: Callable[[str, str], set[str]]) -> None:
        self.index, self.keys_of = index, keys_of
        index.complete()
        self._words = Memo(self._look_up)
        self._entries = Memo(self._entry)

    def __call__(self, parse: Parse) -> Iterator[Match]:
        words = list(map(self._words.__getitem__, zip(parse.forms, parse.lemmas, strict=True)))
        keys, unbroken, next_keys, loose, whole = (list(map(field, words)) for field in _FIELDS)
        yield from self._unbroken(parse, keys, unbroken, next_keys)
        for i in compress(count(), whole):
            for number in whole[i]:
                entry = self._entries[number][0]
                yield Match(number, entry, [(i,)] * len(entry.members))
        for sentence in parse.sentences:
            yield from self._loose(parse, sentence, keys, loose)

    def _entry(self, number: int) -> tuple[Entry, frozenset[str]]:
        entry = self.index[number]
        return entry, frozenset(entry.keys)

    def _look_up(self, word: tuple[str, str]) -> _Word:
        form, table = word[0], self.index.keys
        keys = sorted([key for key in self.keys_of(*word) if key in table]) if form else []
        whole = self._hyphenated(form) if "-" in form else []
        if not keys and not whole:
            return _UNLISTED
        unbroken, loose = table[keys[0]] if keys else (_UNLISTED.unbroken, _UNLISTED.loose)
        for key in keys[1:]:
            unbroken, loose = map(_joined, (unbroken, loose), table[key])
        whole += unbroken[END][END] if END in unbroken else ()
        return _Word(frozenset(keys), unbroken, frozenset(unbroken), loose, whole)

    def _hyphenated(self, form: str) -> list[int]:
        parts = [self.keys_of(part, part) for part in form.split("-") if part]
        if len(parts) < 2:
            return []
        starts = (self.index.keys[key][0] for key in sorted(parts[0]) if key in self.index.keys)
        thirds = (filed.get(key, {}) for filed in starts for key in sorted(parts[1]))
        numbers = [n for filed in thirds for found in filed.values() for n in found]
        return [
            n
            for n in numbers
            if len(keys := self.index[n].keys) == len(parts)
            and all(map(set.__contains__, parts, keys))
        ]

    def _unbroken(
        self,
        parse: Parse,
        keys: Sequence[frozenset[str]],
        unbroken: Sequence[Filed],
        next_keys: Sequence[frozenset[str]],
    ) -> Iterator[Match]:
        following = list(islice(keys, 1, None))
        for i in compress(count(), map("-".__eq__, islice(parse.forms, 1, None))):
            following[i] = keys[i + 2]
        for i in compress(count(), map(not_, map(frozenset.isdisjoint, next_keys, following))):
            after = following[i + 1 + (parse.forms[i + 1] == "-")]
            for second in sorted(next_keys[i] & following[i]):
                filed = unbroken[i][second]
                for third in (END, *sorted(filed.keys() & after)):
                    for number in filed.get(third, ()):
                        entry, _ = self._entries[number]
                        if places := place_in_order(parse, entry, i, keys):
                            yield Match(number, entry, places)

    def _loose(
        self, parse: Parse, sentence: range, keys: Sequence[frozenset[str]], loose: Sequence[Filed]
    ) -> Iterator[Match]:
        part = slice(sentence.start, sentence.stop)
        filed = list(filter(None, loose[part]))
        separated = self._separated_verbs(parse, sentence) if self.index.particles else {}
        filed += (self.index.keys[key][1] for key in separated)
        if not filed:
            return
        offered = {END}.union(*keys[part], separated)
        thirds = [one[second] for one in filed for second in one.keys() & offered]
        numbers = {n for one in thirds for third in one.keys() & offered for n in one[third]}
        offers = None
        for number in sorted(numbers):
            entry, needed = self._entries[number]
            if needed <= offered:
                offers = offers or Offers(sentence, keys, separated)
                if entry.freedom == FIXED:
                    starts = (start for start, *_ in offers[entry.members[0].key])
                    found = (place_in_order(parse, entry, start, keys) for start in starts)
                    yield from (Match(number, entry, places) for places in found if places)
                else:
                    for places in place_loosely(parse, entry, offers):
                        yield Match(number, entry, places)

    def _separated_verbs(self, parse: Parse, sentence: range) -> dict[str, list[Place]]:
        """The places of keys such as `anrufen` that the sentence writes in two parts."""
        found: dict[str, list[Place]] = {}
        for verb, particle in _verbs_with_particles(parse, sentence, self.index.particles):
            lemma = joined_lemma(parse.lemmas[verb], parse.lang)
            start = parse.forms[particle].removesuffix(".")
            for key in {lemma.removeprefix(start), *self.keys_of(parse.forms[verb], lemma)}:
                if start + key in self.index.keys:
                    found.setdefault(start + key, []).append((verb, particle))
        return found


def _joined(one: Filed, other: Filed) -> Filed:
    if not (one and other):
        return one or other
    joined = {**one, **other}
    for second in one.keys() & other.keys():
        a, b = one[second], other[second]
        joined[second] = {third: a.get(third, []) + b.get(third, []) for third in {**a, **b}}
    return joined


def _verbs_with_particles(
    parse: Parse, sentence: range, particles: frozenset[str]
) -> Iterator[tuple[int, int]]:
    """The verbs that each particle may belong to. The parser is often wrong about them."""
    for i in sentence:
        labelled = parse.roles[i] == schemes.PARTICLE
        if not labelled and parse.forms[i].removesuffix(".") not in particles:
            continue
        head = parse.heads[i]
        verbs = {head} if head != i and (labelled or parse.is_verb(head)) else set()
        ends_clause = parse.pos[i + 1] in ("PUNCT", "CCONJ") or parse.roles[i + 1] == schemes.MARKER
        if i + 1 == sentence.stop or ends_clause:
            before = range(i - 1, max(sentence.start, i - MAX_DISTANCE) - 1, -1)
            # An imperative that opens the sentence is often taken for a noun.
            verbs.update([j for j in before if parse.is_verb(j)][:2] or before[-1:])
        yield from ((verb, i) for verb in sorted(verbs))
