"""Syntactic candidates: words that stand in a relation that the corpus's MWEs often have."""

from collections.abc import Iterable, Iterator
from itertools import compress, count

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.lang.particles import split_joined
from spacy_mwe.lang.schemes import VERBS

Shape = tuple[str, ...]
# A separable verb that is written as one word, whatever its particle: `aufgeben`, `festlegen`.
JOINED_VERB = ("joined verb",)


def shapes(parse: Parse, wanted: frozenset[Shape] | None = None) -> Iterator[tuple[Shape, Words]]:
    """Each word alone, with its head, with its grandparent, and with both.

    `wanted` comes from `endings`, and saves building most shapes that are of no interest.
    """
    words: Iterable[int] = compress(count(), parse.forms)
    if wanted is None or ("",) in wanted:
        yield from ((_alone(parse, i), (i,)) for i in compress(count(), parse.forms))
    if parse.language.particles and (wanted is None or JOINED_VERB in wanted):
        verbs = compress(count(), map(VERBS.__contains__, parse.classes))
        yield from ((JOINED_VERB, (i,)) for i in verbs if _is_joined(parse, i))
    if wanted is not None:
        arcs = zip(parse.pos, parse.deps, strict=True)
        words = compress(count(), map(wanted.__contains__, arcs))
    for i in words:
        yield from _upwards(parse, i)


def shapes_of(parse: Parse, words: Words) -> list[Shape]:
    """Those of `shapes` that have just these words."""
    if len(words) == 1:
        return [JOINED_VERB] * _is_joined(parse, words[0]) + [_alone(parse, words[0])]
    heads = parse.heads
    lowest = [i for i in words if heads[i] in words or heads[heads[i]] in words]
    return [
        shape
        for i in (lowest if len(words) <= 3 else ())
        for shape, members in _upwards(parse, i)
        if len(members) == len(words) and members[0] in words and members[1] in words
    ]


def _alone(parse: Parse, i: int) -> Shape:
    return "word", parse.pos[i], parse.forms[i][:2], ""


def _is_joined(parse: Parse, i: int) -> bool:
    return parse.is_verb(i) and bool(split_joined(parse.forms[i], parse.language))


def _upwards(parse: Parse, i: int) -> list[tuple[Shape, Words]]:
    heads, pos, labels = parse.heads, parse.pos, parse.deps
    if (head := heads[i]) == i:
        return []
    pair = ("pair", pos[head], pos[i], labels[i]), (head, i)
    if (top := heads[head]) == head:
        return [pair]
    path = pos[top], labels[head], pos[i], labels[i]
    return [pair, (("skip", *path), (top, i)), (("chain", *path), (top, head, i))]


def endings(found: Iterable[Shape]) -> frozenset[Shape]:
    return frozenset(shape[-n:] for shape in found for n in (1, 2))


def shape_of(parse: Parse, words: Words) -> str:
    """How any set of words hangs together: each one's relation, if it hangs from another."""
    heads, deps = parse.heads, parse.deps
    parts = []
    for i in words:
        head = heads[i]
        if head != i and head in words:
            parts.append(deps[i])
        elif heads[head] != head and heads[head] in words:
            parts.append(f"{deps[head]}>{deps[i]}")
        else:
            parts.append(parse.pos[i])
    return " ".join(sorted(parts))
