"""The one sentence type that every corpus format is read into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from spacy_mwe.errors import InputError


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
class Provenance:
    """Where a sentence came from. cupt and its kin keep the lines, to write them back unchanged."""

    path: Path
    line: int
    columns: tuple[str, ...] = ()
    lines: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Sentence:
    """`mwes` is None where nobody annotated MWEs, and empty where there are none.

    A corpus may mark less than we want. `judged` then lists the only words that its annotators
    looked at, and `guideline` names their rules if those differ from the main corpus's.
    A sentence that waits for an annotator has no `mwes` yet, but a list of `guesses`.
    """

    words: list[Word]
    mwes: list[Annotation] | None = None
    contractions: list[Contraction] = field(default_factory=list)
    source: Provenance | None = None
    judged: tuple[int, ...] | None = None
    guideline: str = ""
    lang: str = ""  # Only where it is not that of the pipeline that learns it.
    notes: tuple[str, ...] = ()  # Comments to write above a sentence that came from no corpus.
    id: str = ""
    guesses: list[Annotation] | None = None

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def is_unchecked(self) -> bool:
        return self.mwes is None and self.guesses is not None

    @property
    def marked(self) -> list[Annotation]:
        """The MWEs, checked or not."""
        return (self.guesses if self.mwes is None else self.mwes) or []

    def as_unchecked(self) -> "Sentence":
        return replace(self, mwes=None, guesses=self.marked)

    def as_checked(self) -> "Sentence":
        return replace(self, mwes=self.marked, guesses=None) if self.is_unchecked else self

    @property
    def is_parsed(self) -> bool:
        return any(word.head is not None for word in self.words)

    @property
    def fingerprint(self) -> str:
        """Equal for copies of a sentence that differ in case, spacing or punctuation."""
        text = "".join(word.form for word in self.words if not word.is_empty_node).casefold()
        return "".join(filter(str.isalnum, text)) or text

    def error(self, cause: str) -> InputError:
        """An error that names the sentence's file and line, if it has them."""
        source = self.source
        return InputError(cause, source.path, source.line) if source else InputError(cause)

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

        def move_all(mwes: list[Annotation] | None) -> list[Annotation] | None:
            moved = (mwe._replace(indices=move(mwe.indices)) for mwe in mwes or ())
            return None if mwes is None else distinct(mwe for mwe in moved if mwe.indices)

        words = [replace(w, head=None if w.head is None else new.get(w.head)) for w in words]
        return replace(
            self,
            words=words,
            mwes=move_all(self.mwes),
            guesses=move_all(self.guesses),
            contractions=list(contractions),
            judged=self.judged and move(self.judged),
        )


def distinct(mwes: Iterable[Annotation]) -> list[Annotation]:
    """The MWEs in text order; of those on the same words, the first."""
    first: dict[tuple[int, ...], Annotation] = {}
    for mwe in mwes:
        first.setdefault(mwe.indices, mwe)
    return sorted(first.values())


def sentence_ranges(
    starts: Iterable[int], length: int, mwes: Iterable[Sequence[int]]
) -> list[tuple[int, int]]:
    """Each sentence's first word and end. Two sentences that share an MWE become one."""
    changes = [0] * (length + 1)
    for indices in mwes:
        changes[indices[0] + 1] += 1
        changes[indices[-1] + 1] -= 1
    crossing = list(accumulate(changes))
    return list(pairwise(sorted({0, length, *(i for i in starts if not crossing[i])})))
