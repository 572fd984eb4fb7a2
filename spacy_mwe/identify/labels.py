"""Merged labels: MWEs written into tags and relations, and read out of them again.

The default scheme, `marks`, appends marks to the plain label and leaves the tree alone:

    VERB|mwe:VPC.full   on a tag: the word is an MWE by itself
    obj|mwe:LVC.full    the word and its head are in one MWE
    case|mwe^:IAV       each `^` points one step higher, here at the grandparent
    obj|mwe~:VID        the word pointed at is no member; all that point at it with `~` are
    conj|mwe2^:LVC.full a number keeps apart MWEs of one category that share a word

The `uszeged` scheme is that of Simkó, Kovács and Vincze (2017): the category replaces the tag of a
one-word MWE, and the relation of every member below the highest in a longer one.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy_mwe.corpus.sentence import Annotation, distinct
from spacy_mwe.errors import InputError

SCHEMES = ("marks", "uszeged")
MAX_STEPS = 3
# More than any real expression has. On repetitive text, a parser may chain marks without end.
MAX_MEMBERS = 30
_SEPARATOR = "|mwe"
_MARK = re.compile(r"([0-9]*)(\^*)(~?):(.+)")


class Mark(NamedTuple):
    """A link from a word to the ancestor `steps` above it."""

    category: str
    steps: int = 1
    joins_ancestor: bool = True
    slot: str = ""

    def __str__(self) -> str:
        direction = "^" * (self.steps - 1) + "~" * (not self.joins_ancestor)
        return f"{_SEPARATOR}{self.slot}{direction}:{self.category}"


def check_scheme(scheme: str) -> None:
    if scheme not in SCHEMES:
        raise InputError(f"unknown scheme '{scheme}'; choose {' or '.join(SCHEMES)}")


@lru_cache(maxsize=10_000)
def split_label(label: str) -> tuple[str, tuple[Mark, ...]]:
    """A merged label's plain part and its marks."""
    plain, *rest = label.split(_SEPARATOR)
    matches = filter(None, map(_MARK.fullmatch, rest))
    return plain, tuple(Mark(m[4], len(m[2]) + 1, not m[3], m[1]) for m in matches)


def read_label(label: str, categories: Collection[str] = ()) -> tuple[str, tuple[Mark, ...]]:
    """`split_label` for both schemes. A bare label in `categories` has no plain part left."""
    return ("", (Mark(label),)) if label in categories else split_label(label)


def encode(
    tags: Sequence[str],
    heads: Sequence[int],
    deps: Sequence[str],
    mwes: Iterable[Annotation],
    scheme: str = "marks",
) -> tuple[list[str], list[str]]:
    """The merged tags and relations of a sentence. A root's head is its own position."""
    merged_tags, merged_deps = list(tags), list(deps)
    taken: dict[tuple[str, int], set[int]] = defaultdict(set)
    for indices, category, _ in distinct(mwes):
        if len(indices) == 1:
            i = indices[0]
            merged_tags[i] = (
                category if scheme == "uszeged" else f"{tags[i] or 'X'}{Mark(category)}"
            )
        elif scheme == "uszeged":
            highest = min(indices, key=lambda i: len(_ancestors(i, heads, len(heads))))
            for i in indices:
                if i != highest and heads[i] != i:
                    merged_deps[i] = category
        elif links := _links(indices, heads):
            touched = {*indices, *(_climb(i, heads, steps) for i, steps, _ in links)}
            slot = 1
            while taken[category, slot] & touched:
                slot += 1
            taken[category, slot] |= touched
            for i, steps, joins in links:
                mark = Mark(category, steps, joins, str(slot) if slot > 1 else "")
                merged_deps[i] = f"{merged_deps[i] or 'dep'}{mark}"
    return merged_tags, merged_deps


def decode(
    tags: Sequence[str], heads: Sequence[int], deps: Sequence[str], categories: Collection[str] = ()
) -> list[Annotation]:
    """The MWEs in merged labels. `categories` are the bare labels of the `uszeged` scheme."""
    return join_marks(
        [(i, mark) for i, tag in enumerate(tags) for mark in read_label(tag, categories)[1]],
        [(i, mark) for i, dep in enumerate(deps) for mark in read_label(dep, categories)[1]],
        heads,
    )


def join_marks(
    on_tags: Iterable[tuple[int, Mark]], on_deps: Iterable[tuple[int, Mark]], heads: Sequence[int]
) -> list[Annotation]:
    """The MWEs that marks connect."""
    Node = tuple[str, str, int]
    parent: dict[Node, Node] = {}
    members: set[Node] = set()

    def find(node: Node) -> Node:
        while parent.setdefault(node, node) != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for i, mark in on_deps:
        target = _climb(i, heads, mark.steps)
        word, ancestor = (mark.category, mark.slot, i), (mark.category, mark.slot, target)
        parent[find(word)] = find(ancestor)
        members.update((word, ancestor) if mark.joins_ancestor else (word,))
    groups: dict[Node, list[int]] = defaultdict(list)
    for node in sorted(members):
        groups[find(node)].append(node[2])
    found = [
        Annotation(tuple(group), top[0])
        for top, group in groups.items()
        if 1 < len(group) <= MAX_MEMBERS
    ]
    return distinct(found + [Annotation((i,), mark.category) for i, mark in on_tags])


def _links(indices: Sequence[int], heads: Sequence[int]) -> list[tuple[int, int, bool]] | None:
    """(word, steps, joins_ancestor) for each member that needs a mark; None if out of reach."""
    links, tops = [], {}
    for i in indices:
        above = _ancestors(i, heads, MAX_STEPS)
        steps = next((n for n, ancestor in enumerate(above, 1) if ancestor in indices), None)
        if steps:
            links.append((i, steps, True))
        else:
            tops[i] = above
    if len(tops) > 1:
        first, *others = tops.values()
        shared = next((a for a in first if all(a in above for above in others)), None)
        if shared is None:
            return None
        links += [(i, above.index(shared) + 1, False) for i, above in tops.items()]
    return links


def _ancestors(i: int, heads: Sequence[int], limit: int) -> list[int]:
    above: list[int] = []
    while heads[i] != i and len(above) < limit:
        i = heads[i]
        above.append(i)
    return above


def _climb(i: int, heads: Sequence[int], steps: int) -> int:
    for _ in range(steps):
        i = heads[i]
    return i
