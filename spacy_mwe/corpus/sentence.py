"""The one sentence type that every corpus format is read into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple


@dataclass(slots=True)
class Word:
    """A syntactic word. Missing values are empty; a root's `head` is its own position."""

    form: str
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    head: int | None = None
    deprel: str = ""
    space_after: bool = True
    is_empty_node: bool = False


class Annotation(NamedTuple):
    """An MWE as a corpus marks it: ascending word positions, from 0, and a category.

    `lemma` is its headword, which few corpora give.
    """

    indices: tuple[int, ...]
    category: str
    lemma: str = ""


class Contraction(NamedTuple):
    """The words `start` to `end` (exclusive), written as the one token `form`."""

    start: int
    end: int
    form: str


@dataclass(frozen=True, slots=True)
class Source:
    """The lines that a sentence came from, so that it can be written back unchanged."""

    path: Path
    line: int
    columns: tuple[str, ...]
    lines: list[str]


@dataclass(slots=True)
class Sentence:
    """`mwes` is None where nobody annotated MWEs, and empty where there are none.

    A corpus may mark less than we want. `judged` then lists the only words that its annotators
    looked at, and `guideline` names their rules if those differ from the main corpus's.
    """

    words: list[Word]
    mwes: list[Annotation] | None = None
    contractions: list[Contraction] = field(default_factory=list)
    source: Source | None = None
    judged: tuple[int, ...] | None = None
    guideline: str = ""
    lang: str = ""  # Only where it is not that of the pipeline that learns it.
    notes: tuple[str, ...] = ()  # Comments to write above a sentence that came from no corpus.

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def is_parsed(self) -> bool:
        return any(word.head is not None for word in self.words)

    @property
    def fingerprint(self) -> str:
        """Equal for copies of a sentence that differ in case, spacing or punctuation."""
        text = "".join(word.form for word in self.words if not word.is_empty_node).casefold()
        return "".join(filter(str.isalnum, text)) or text

    def spoken_positions(self) -> list[int]:
        """The positions of all words but the empty nodes."""
        return [i for i, word in enumerate(self.words) if not word.is_empty_node]

    def without_empty_nodes(self) -> "Sentence":
        kept = self.spoken_positions()
        if len(kept) == len(self.words):
            return self
        new = {old: i for i, old in enumerate(kept)}
        contractions = [
            Contraction(new[start], new[end - 1] + 1, form)
            for start, end, form in self.contractions
        ]
        return self.renumbered([self.words[i] for i in kept], new, contractions)

    def renumbered(
        self, words: Sequence[Word], new: dict[int, int], contractions: Iterable[Contraction] = ()
    ) -> "Sentence":
        """A sentence of `words`, with heads and MWEs moved from old positions to `new` ones."""

        def move(positions: Iterable[int]) -> tuple[int, ...]:
            return tuple(sorted({new[i] for i in positions if i in new}))

        words = [replace(w, head=None if w.head is None else new.get(w.head)) for w in words]
        mwes = None
        if self.mwes is not None:
            moved = (mwe._replace(indices=move(mwe.indices)) for mwe in self.mwes)
            mwes = distinct(mwe for mwe in moved if mwe.indices)
        judged = self.judged and move(self.judged)
        return replace(self, words=words, mwes=mwes, contractions=list(contractions), judged=judged)


def distinct(mwes: Iterable[Annotation]) -> list[Annotation]:
    """The MWEs in text order; of those on the same words, the first."""
    first: dict[tuple[int, ...], Annotation] = {}
    for mwe in mwes:
        first.setdefault(mwe.indices, mwe)
    return sorted(first.values())
