"""A batch of parsed Docs as plain lists, which are many times faster to read than Tokens."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, compress, count, pairwise, repeat
from operator import is_, is_not
from typing import Any

import numpy
from spacy.attrs import DEP, HEAD, LEMMA, ORTH, POS, SENT_START, SPACY, TAG
from spacy.tokens import Doc, Token

from spacy_mwe.doc.records import Record, choose_head
from spacy_mwe.doc.tree import Tree
from spacy_mwe.errors import InputError
from spacy_mwe.lang import profile, schemes
from spacy_mwe.lang.particles import joined_lemma
from spacy_mwe.lang.spelling import normalize
from spacy_mwe.memo import Memo

# Ascending positions in a Parse.
Words = tuple[int, ...]

_ATTRIBUTES: list[Any] = [ORTH, LEMMA, POS, DEP, HEAD, SENT_START, TAG, SPACY]
_ORTH, _LEMMA, _POS, _DEP, _HEAD, _SENT_START, _TAG, _SPACY = range(8)
_BORDER = numpy.zeros((1, len(_ATTRIBUTES)), "uint64")
_BORDER[0, _SENT_START] = 1
_MAX_CACHED = 60_000
_MAX_CHILDREN = 50  # Repetitive text may give one word thousands.

# A string's hash is the same in every StringStore, so all pipelines can share these.
_labels: dict[int, str] = {}
_words: dict[int, str] = {}
_roles, _classes = Memo(schemes.role_of), Memo(schemes.class_of)
_BLANK = " "


class Parse:
    """The words of some Docs, end to end, less whitespace tokens.

    An empty word follows each Doc, so that looking one word ahead or back is always safe. Forms and
    lemmas are normalized. `pos` is the universal tag, or else the corpus's own.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs, self.lang = docs, docs[0].lang_
        self.language, self._strings = profile(self.lang), docs[0].vocab.strings
        array = numpy.concatenate([a for doc in docs for a in (doc.to_array(_ATTRIBUTES), _BORDER)])
        self._doc_starts = [0, *accumulate(len(doc) + 1 for doc in docs)]
        # Each word's row in that array, and the reverse where the two differ.
        self._rows: Sequence[int] = range(len(array))
        self._word_at: numpy.ndarray | None = None
        heads = array[:, _HEAD].view("int64") + numpy.arange(len(array))
        self.forms = self._texts(array[:, _ORTH], _words, _spell)
        if _BLANK in self.forms:
            array, heads = self._drop_blanks(array, heads)
        self._array = array
        self.heads: list[int] = heads.tolist()  # A root is its own head.
        self.lemmas = self._texts(array[:, _LEMMA], _words, _spell)
        self.deps = self._texts(array[:, _DEP], _labels, str)
        universal = array[:, _POS]
        self.pos = self._texts(numpy.where(universal, universal, array[:, _TAG]), _labels, str)
        self.roles = list(map(_roles.__getitem__, self.deps))
        self.classes = list(map(_classes.__getitem__, self.pos))
        self.first_conjunct: dict[int, int] = {}

    def _texts(self, keys: numpy.ndarray, cache: dict[int, str], change: Callable) -> list[str]:
        hashes = keys.tolist()
        texts: list[Any] = list(map(cache.get, hashes))
        if None in texts:
            if len(cache) > _MAX_CACHED:
                cache.clear()
            for i in compress(count(), map(is_, texts, repeat(None))):
                key = hashes[i]
                texts[i] = cache[key] = cache.get(key) or change(self._strings[key])
        return texts

    def _drop_blanks(self, array: numpy.ndarray, heads: numpy.ndarray) -> tuple[Any, Any]:
        kept = numpy.fromiter(map(is_not, self.forms, repeat(_BLANK)), bool, len(array))
        rows = kept.nonzero()[0]
        self.forms, self._rows = list(compress(self.forms, kept.tolist())), rows.tolist()
        self._word_at = numpy.where(kept, kept.cumsum() - 1, -1)
        # Other parsers hang words from whitespace, and start sentences with it.
        above = heads[rows]
        while (climbing := ~kept[above] & (heads[above] != above)).any():
            above[climbing] = heads[above[climbing]]
        sentences = (array[:, _SENT_START] == 1).cumsum()[rows]
        array = array[rows]
        array[:, _SENT_START] = numpy.diff(sentences, prepend=0) > 0
        array[:-1, _SPACY] |= numpy.diff(rows) > 1
        return array, self._word_at[numpy.where(kept[above], above, rows)]

    @property
    def tree(self) -> Tree:
        """The same words as arrays."""
        return Tree(
            numpy.array(self.heads),
            numpy.array(self.roles, "int8"),
            numpy.array(self.classes, "int8"),
            forms=lambda rows: [self.forms[i] for i in rows.tolist()],
            lemmas=lambda rows: [self.lemmas[i] for i in rows.tolist()],
        )

    def require_parse(self, component: str) -> None:
        if not any(self.deps) and any(self.forms):
            raise InputError(f"'{component}' needs a parse: put a parser before it")

    def locate(self, words: Sequence[int]) -> tuple[int, Words]:
        """The number of the Doc that has these words, and their token positions in it."""
        number = bisect_right(self._doc_starts, self._rows[words[0]]) - 1
        start, rows = self._doc_starts[number], self._rows
        return number, tuple([rows[i] - start for i in words])

    def words_at(self, number: int, positions: Iterable[int]) -> Words:
        """The words at these token positions of a Doc; whitespace has none."""
        start = self._doc_starts[number]
        rows = [start + position for position in positions]
        if self._word_at is None:
            return tuple(rows)
        return tuple([i for i in self._word_at[rows].tolist() if i >= 0])

    def token(self, i: int) -> Token:
        number, (position,) = self.locate([i])
        return self.docs[number][position]

    @cached_property
    def sentences(self) -> list[range]:
        starts = (self._array[1:, _SENT_START] == 1).nonzero()[0] + 1
        bounds = pairwise([0, *starts.tolist(), len(self.forms)])
        return [range(a, b) for a, b in bounds if b - a > 1 or self.forms[a]]

    @cached_property
    def children(self) -> Mapping[int, list[int]]:
        return _Children(self.heads)

    def share_conjuncts(self) -> None:
        """Give each coordinated noun the head and relation of the first, to share its verb."""
        heads, deps, roles, pos = self.heads, self.deps, self.roles, self.pos
        for i in compress(count(), map(schemes.CONJUNCT.__eq__, roles)):
            if pos[i] == "NOUN" == pos[first := heads[i]] and first < i:
                first = self.first_conjunct.get(first, first)
                if heads[first] != first:
                    heads[i], deps[i], roles[i] = heads[first], deps[first], roles[first]
                    self.first_conjunct[i] = first

    def text(self, i: int) -> str:
        """A word as it is written."""
        return self._strings[self._array.item(i, _ORTH)]

    def tag(self, i: int) -> str:
        return self._strings[self._array.item(i, _TAG)]

    def has_space(self, i: int) -> bool:
        return bool(self._array.item(i, _SPACY))

    def has_break(self, first: int, last: int) -> bool:
        """Whether the layout parts two words: whitespace where the parser starts a sentence, or
        a blank line before a capital, which parsers often miss."""
        if self._rows[last] - self._rows[first] == last - first:
            return False
        return 1 in self._array[first + 1 : last + 1, _SENT_START] or any(
            self.text(i)[:1].isupper() and self.token(i).nbor(-1).text.count("\n") > 1
            for i in range(first + 1, last + 1)
            if self._rows[i] - self._rows[i - 1] > 1 and self.forms[i - 1] and self.forms[i]
        )

    def lemma(self, i: int) -> str:
        """A word's lemma, or its form where it has none."""
        lemma = self.lemmas[i]
        if self.language.particles:
            lemma = joined_lemma(lemma, self.lang)
        return lemma or self.forms[i]

    def record(self, words: Words, *fields: Any) -> tuple[int, Record]:
        """A Doc's number, and an MWE of it. `fields` are those of a Record, from `category` on."""
        head = choose_head(
            words,
            self.heads.__getitem__,
            lambda i: self.classes[i] == schemes.VERB,
            lambda i: self.roles[i] in (schemes.CLAUSE, schemes.RELATIVE_CLAUSE),
        )
        number, positions = self.locate(words)
        return number, Record(positions, positions[words.index(head)], *fields)

    def is_verb(self, i: int) -> bool:
        return self.classes[i] in schemes.VERBS

    def link_length(self, a: int, b: int) -> int:
        """The number of arcs between two words, or 4 if there are more than three."""
        heads = self.heads
        a1, b1 = heads[a], heads[b]
        if a1 == b or b1 == a or a == b:
            return 1
        a2, b2 = heads[a1], heads[b1]
        if a1 == b1 or a2 == b or b2 == a:
            return 2
        return 3 if a2 == b1 or a1 == b2 or heads[a2] == b or heads[b2] == a else 4

    def loosest_link(self, words: Iterable[int]) -> int:
        """The longest link that is needed to connect the words: 1 if they form a subtree."""
        first, *rest = words
        if len(rest) == 1:
            return self.link_length(first, rest[0])
        reach = {word: self.link_length(first, word) for word in rest}
        longest = 1
        while reach:
            nearest = min(reach, key=reach.__getitem__)
            longest = max(longest, reach.pop(nearest))
            reach = {word: min(n, self.link_length(nearest, word)) for word, n in reach.items()}
        return longest

    def closeness(self, words: Words) -> int:
        """1 for words that are adjacent or form a subtree, up to 4 for unrelated ones."""
        return 1 if words[-1] - words[0] < len(words) else self.loosest_link(words)


class _Children(dict[int, list[int]]):
    """Each word's dependents. Few words are asked, so each list is cut out when it is needed."""

    def __init__(self, heads: list[int]) -> None:
        above = numpy.array(heads)
        above[above == numpy.arange(len(heads))] = len(heads)
        self._by_head = above.argsort(kind="stable").tolist()
        self._ends = numpy.bincount(above, minlength=len(heads)).cumsum().tolist()

    def __missing__(self, i: int) -> list[int]:
        start = self._ends[i - 1] if i else 0
        found = self[i] = self._by_head[start : min(self._ends[i], start + _MAX_CHILDREN)]
        return found


def _spell(text: str) -> str:
    word = normalize(text)
    return word if word.strip() or not text else _BLANK
