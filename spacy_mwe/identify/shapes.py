"""Syntactic candidates: words that stand in a relation that the corpus's MWEs often have."""

from collections.abc import Iterable, Iterator
from itertools import compress, count

from spacy_mwe.doc.parse import Parse, Words

Shape = tuple[str, ...]


def shapes(parse: Parse, wanted: frozenset[Shape] | None = None) -> Iterator[tuple[Shape, Words]]:
    """Each word alone, with its head, with its grandparent, and with both.

    `wanted` comes from `endings`, and saves building most shapes that are of no interest.
    """
    heads, pos, labels = parse.heads, parse.pos, parse.deps
    words: Iterable[int] = compress(count(), parse.forms)
    if wanted is None or ("",) in wanted:
        forms = enumerate(parse.forms)
        yield from ((("word", pos[i], form[:2], ""), (i,)) for i, form in forms if form)
    if wanted is not None:
        words = compress(count(), map(wanted.__contains__, zip(pos, labels, strict=True)))
    for i in words:
        if (head := heads[i]) == i:
            continue
        end = pos[head], pos[i], labels[i]
        if wanted is None or end in wanted:
            yield ("pair", *end), (head, i)
        end = labels[head], pos[i], labels[i]
        if (wanted is None or end in wanted) and (top := heads[head]) != head:
            yield ("skip", pos[top], *end), (top, i)
            yield ("chain", pos[top], *end), (top, head, i)


def endings(found: Iterable[Shape]) -> frozenset[Shape]:
    return frozenset(shape[-n:] for shape in found for n in (1, 2, 3))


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
