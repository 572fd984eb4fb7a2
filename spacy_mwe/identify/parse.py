"""A parsed Doc as plain lists, which matching reads many times faster than Tokens."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count
from operator import not_
from typing import Any, Generic, TypeVar

import numpy
from spacy.attrs import DEP, HEAD, IS_SPACE, LEMMA, ORTH, POS, SENT_START, TAG
from spacy.strings import StringStore
from spacy.tokens import Doc

from spacy_mwe.doc.mwe import MWE
from spacy_mwe.errors import InputError
from spacy_mwe.lang.particles import joined_lemma
from spacy_mwe.lang.relations import CONJUNCT
from spacy_mwe.lang.spelling import normalize

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V], Generic[K, V]):
    """A bounded cache that is as quick to read as a dict."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self.compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) > 200_000:
            self.clear()
        value = self[key] = self.compute(key)
        return value


# A string's hash is the same in every StringStore, so all pipelines can share these.
_labels: dict[int, str] = {}
_words: dict[int, str] = {}


def _texts(
    hashes: list[int], cache: dict[int, str], strings: StringStore, change: Callable[[str], str]
) -> list[str]:
    texts: list[Any] = list(map(cache.get, hashes))
    if not all(texts):
        if len(cache) > 200_000:
            cache.clear()
        for i in compress(count(), map(not_, texts)):
            texts[i] = cache[hashes[i]] = change(strings[hashes[i]])
    return texts


class Parse:
    """The words of a Doc, less its whitespace tokens. Forms and lemmas are normalized.

    `pos` is the universal tag, or the corpus's own where it has none. A root is its own head.
    """

    def __init__(self, doc: Doc) -> None:
        self.doc, self.lang = doc, doc.lang_
        array = doc.to_array([ORTH, LEMMA, POS, DEP, TAG, HEAD, SENT_START, IS_SPACE])
        heads = (array[:, 5].astype("int64") + numpy.arange(len(doc))).tolist()
        self.positions: Sequence[int] = range(len(doc))
        self._word_at: dict[int, int] | None = None
        sentence_ids = (array[:, 6] == 1).cumsum()
        if array[:, 7].any():
            kept = array[:, 7] == 0
            self.positions = kept.nonzero()[0].tolist()
            self._word_at = {position: i for i, position in enumerate(self.positions)}
            heads = [self._head_word(position, heads) for position in self.positions]
            array, sentence_ids = array[kept], sentence_ids[kept]
        forms, lemmas, pos, deps = array[:, :4].T.tolist()
        strings = doc.vocab.strings
        self.heads = heads
        self.forms = _texts(forms, _words, strings, normalize)
        self.lemmas = _texts(lemmas, _words, strings, normalize)
        self._tags = array[:, 4]
        self.deps = _texts(deps, _labels, strings, str)
        self.pos = _texts(pos, _labels, strings, str)
        if not all(pos):
            self.pos = [universal or self.tag(i) for i, universal in enumerate(self.pos)]
        self.first_conjunct: dict[int, int] = {}
        self._sentence_ids = sentence_ids

    def _head_word(self, position: int, heads: list[int]) -> int:
        assert self._word_at is not None
        head = heads[position]
        while head not in self._word_at and heads[head] != head:
            head = heads[head]
        return self._word_at.get(head, self._word_at[position])

    def require_syntax(self, component: str) -> None:
        if self.forms and not (any(self.deps) and any(self.lemmas)):
            lacks = "lemmatizer" if any(self.deps) else "parser"
            raise InputError(f"'{component}' needs lemmas and a parse: put a {lacks} before it")

    def word_at(self, position: int) -> int | None:
        """The word at a token position; None for whitespace."""
        return position if self._word_at is None else self._word_at.get(position)

    def words_at(self, positions: Iterable[int]) -> tuple[int, ...]:
        return tuple(i for position in positions if (i := self.word_at(position)) is not None)

    def sentences(self) -> Iterator[range]:
        ids = self._sentence_ids
        starts = [0, *((ids[1:] != ids[:-1]).nonzero()[0] + 1).tolist(), len(ids)]
        return map(range, starts, starts[1:])

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for i, head in enumerate(self.heads):
            if head != i:
                children[head].append(i)
        return children

    def share_conjuncts(self) -> None:
        """Give each coordinated noun the head and relation of the first, to share its verb."""
        heads, deps, pos = self.heads, self.deps, self.pos
        for i in compress(count(), map(CONJUNCT.__contains__, deps)):
            if pos[i] == "NOUN" == pos[first := heads[i]] and first < i:
                first = self.first_conjunct.get(first, first)
                if heads[first] != first:
                    heads[i], deps[i], self.first_conjunct[i] = heads[first], deps[first], first

    def tag(self, i: int) -> str:
        return self.doc.vocab.strings[int(self._tags[i])]

    def lemma(self, i: int) -> str:
        """A word's lemma, or its form where it has none."""
        return joined_lemma(self.lemmas[i], self.lang) or self.forms[i]

    @cached_property
    def verbs(self) -> set[int]:
        # Tagsets other than the universal one start their verb tags with V as well.
        tags = {tag for tag in set(self.pos) if tag[:1] == "V" or tag == "AUX"}
        return set(compress(count(), map(tags.__contains__, self.pos)))

    def is_verb(self, i: int) -> bool:
        return i in self.verbs

    def make_mwe(
        self,
        words: Sequence[int],
        category: str,
        lemma: str,
        score: float = 1.0,
        id: str | None = None,
    ) -> MWE:
        positions = [self.positions[i] for i in words]
        return MWE.from_indices(self.doc, positions, category, lemma, score, id)
