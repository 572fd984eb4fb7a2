"""Syntactic candidates: words that stand in a relation that the corpus's MWEs often have."""

from collections.abc import Collection, Iterator

from spacy_mwe.identify.parse import Parse

Words = tuple[int, ...]
Shape = tuple[str, ...]


def shapes(
    parse: Parse, sentence: range, deps: Collection[str] | None = None
) -> Iterator[tuple[Shape, Words]]:
    """Each word alone, with its head, with its grandparent, and with both.

    A shape ends in the word's relation; `deps` are the only ones worth looking at.
    """
    heads, pos, labels = parse.heads, parse.pos, parse.deps
    alone = deps is None or "" in deps
    for i in sentence if alone or deps is None else [i for i in sentence if labels[i] in deps]:
        if alone:
            yield ("word", pos[i], parse.forms[i][:2], ""), (i,)
        dep, head = labels[i], heads[i]
        if head == i or (deps is not None and dep not in deps):
            continue
        yield ("pair", pos[head], pos[i], dep), (head, i)
        if (top := heads[head]) != head:
            path = (pos[top], labels[head], pos[i], dep)
            yield ("skip", *path), (top, i)
            yield ("chain", *path), (top, head, i)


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
