"""Choosing the words of a sentence that stand for an entry's members."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, repeat
from math import inf

from spacy_mwe.doc.parse import Parse
from spacy_mwe.lang import schemes
from spacy_mwe.lexicon.entry import HEAD, LINK, OWNER, Entry, Member, Slot
from spacy_mwe.lexicon.word_keys import holds_several, spellings

# The words that stand for one member: one word, or a verb and its separate particle.
Place = tuple[int, ...]

MAX_DISTANCE = 30
# Of a key that a sentence repeats, only this many occurrences on either side are tried.
_NEAREST = 4
_MAX_SLOT_WORDS, _MAX_LINK_DISTANCE = 4, 7


class Offers(dict[str, list[Place]]):
    """The places in a sentence that offer each key."""

    def __init__(
        self, sentence: range, keys: Sequence[frozenset[str]], separated: Mapping[str, list[Place]]
    ) -> None:
        self._sentence, self._separated = sentence, separated
        self._keys = keys[sentence.start : sentence.stop]

    def __missing__(self, key: str) -> list[Place]:
        has_key = map(frozenset.__contains__, self._keys, repeat(key))
        places = self[key] = list(zip(compress(self._sentence, has_key), strict=True))
        if key in self._separated:
            places[:] = sorted(places + self._separated[key])
        return places

    def __bool__(self) -> bool:
        return True


def _is_spelt(parse: Parse, member: Member, i: int) -> bool:
    """Whether a word that offers the member's key also has a form that the member allows."""
    form = parse.forms[i]
    if member.inflects or form == member.key or member.key in spellings(form, parse.language):
        return True
    clitics = parse.language.clitics  # The noun `pilas` holds no `las`.
    return member.key in clitics and form.endswith(tuple(clitics)) and parse.is_verb(i)


def place_in_order(
    parse: Parse, entry: Entry, start: int, keys: Sequence[frozenset[str]]
) -> list[Place] | None:
    """The members from `start` on, with nothing between them but hyphens and what fills a slot."""
    places: list[Place] = []
    i = start
    for position, member in enumerate(entry.members):
        if position and parse.forms[i] == "-":
            i += 1
        if position and entry.slots and (slot := _slot_before(entry, position)):
            i = _end_of_slot(parse, slot, i, member.key, keys)
        if i < 0 or member.key not in keys[i] or not _is_spelt(parse, member, i):
            return None
        places.append((i,))
        i += 1
    return None if parse.has_break(start, i - 1) else places


def _slot_before(entry: Entry, position: int) -> Slot | None:
    return next((slot for slot in entry.slots if slot.position == position), None)


def _end_of_slot(
    parse: Parse, slot: Slot, start: int, key: str, keys: Sequence[frozenset[str]]
) -> int:
    """The first word after the slot that offers `key`, or -1."""
    for i in range(start, start + _MAX_SLOT_WORDS):
        if not parse.forms[i] or parse.is_verb(i) or parse.classes[i] == schemes.PUNCTUATION:
            break
        if key in keys[i + 1] and (slot.kind != OWNER or ends_owner(parse, i)):
            return i + 1
    return -1


def ends_owner(parse: Parse, i: int) -> bool:
    """Whether a word is a possessive, or the `'s` of one."""
    roles = parse.roles
    marked = roles[i] == schemes.CASE and roles[parse.heads[i]] == schemes.POSSESSOR
    return marked or roles[i] == schemes.POSSESSOR or parse.forms[i] in parse.language.possessives


def place_loosely(parse: Parse, entry: Entry, offers: Offers) -> Iterator[list[Place]]:
    """For each occurrence of the longest member, the places that hang together best with it."""
    members = entry.members
    if not (options := _options(parse, members, offers)):
        return
    if len(options) == 2 and len(options[0]) == 1 == len(options[1]):
        # By far the commonest case, and there is nothing to choose.
        (one,), (other,) = options
        if abs(one[0] - other[0]) <= MAX_DISTANCE and one[0] not in other and one[-1] not in other:
            yield [one, other]
            return
    keys = entry.keys
    first = keys.index(max(keys, key=len))
    for anchor in options[first]:
        near = {k: _near(places, anchor[0]) for k, places in enumerate(options) if k != first}
        if placed := _grow(parse, keys, {first: anchor}, near):
            yield [placed[k] for k in range(len(keys))]


def _options(parse: Parse, members: Sequence[Member], offers: Offers) -> list[list[Place]]:
    """The places that each member can take; nothing if one of them has none."""
    options: list[list[Place]] = []
    verbs: list[Place] = []
    for member in members:
        key, kind, inflects = member
        places = offers[key]
        if kind == HEAD:
            verbs = places
        elif kind == LINK and verbs and parse.language.fixed_order:
            reach = _MAX_LINK_DISTANCE + len(options)
            places = [p for p in places if _follows(p, verbs, reach)]
        if not inflects:
            places = [place for place in places if _is_spelt(parse, member, place[0])]
        if not places:
            return []
        options.append(places)
    return options


def _follows(place: Place, verbs: list[Place], reach: int) -> bool:
    before = bisect_left(verbs, place)
    return before > 0 and place[0] - verbs[before - 1][0] <= reach


def _grow(
    parse: Parse, keys: Sequence[str], placed: dict[int, Place], options: dict[int, list[Place]]
) -> dict[int, Place] | None:
    """Place one member after another, each time the one that is closest to those placed."""
    ((first, anchor),) = placed.items()
    words = list(anchor)
    while options:
        best, lowest = None, inf
        for k, places in options.items():
            for place in places:
                i = place[0]
                if (i in words or place[-1] in words) and not _shares(parse, i, k, keys, placed):
                    continue
                # Of equally good places, that on the side where the entry has it.
                cost = 0.01 * ((i > anchor[0]) != (k > first))
                cost += min([_cost(parse, i, word) for word in words])
                if cost < lowest:
                    best, lowest = (k, place), cost
        if best is None:
            return None
        placed[best[0]] = best[1]
        words += best[1]
        del options[best[0]]
    return placed


def _near(places: list[Place], word: int) -> list[Place]:
    if len(places) > _NEAREST:
        middle = bisect_left(places, (word,))
        places = places[max(0, middle - _NEAREST) : middle + _NEAREST + 1]
    return [place for place in places if abs(place[0] - word) <= MAX_DISTANCE]


def _shares(parse: Parse, i: int, k: int, keys: Sequence[str], placed: dict[int, Place]) -> bool:
    """Whether a word that stands for one member can stand for member `k` as well."""
    taken = (keys[j] for j, place in placed.items() if i in place)
    return holds_several(parse.forms[i], parse.lemmas[i], parse.language) and keys[k] not in taken


def _cost(parse: Parse, a: int, b: int) -> float:
    distance = abs(a - b)
    return min(parse.link_length(a, b), 2 if distance == 1 else 4) + distance / 20
