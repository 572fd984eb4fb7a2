"""The MWE type, its storage on a Doc, and the `mwes` extensions of Doc, Span and Token.

MWEs live in `doc.spans["mwes"]`, which every kind of spaCy serialization keeps. Each contiguous
piece is a span labelled with the category. An MWE's first span has the JSON list
`[version, head, score, lemma, id]` as its `kb_id`; the spans after it have none.
"""

import json
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, SpanGroup, Token

from spacy_mwe.doc.spans import store_spans, stored_pieces
from spacy_mwe.errors import check_version

SPANS_KEY = "mwes"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class MWE:
    """One occurrence of a multiword expression. It may have gaps, or be a single token."""

    tokens: tuple[Token, ...]
    category: str
    lemma: str
    head: Token
    score: float = 1.0
    id: str | None = None

    @classmethod
    def from_indices(
        cls,
        doc: Doc,
        indices: Iterable[int],
        category: str,
        lemma: str | None = None,
        score: float = 1.0,
        id: str | None = None,
    ) -> "MWE":
        """The MWE of these token positions. `lemma` defaults to the tokens' lemmas in order."""
        tokens = tuple(doc[i] for i in sorted(set(indices)))
        if lemma is None:
            lemma = " ".join(token.lemma_ or token.text for token in tokens)
        return cls(tokens, category, lemma, _choose_head(tokens), score, id)

    @property
    def indices(self) -> tuple[int, ...]:
        """The members' positions in the Doc."""
        return tuple(token.i for token in self.tokens)

    @property
    def spans(self) -> tuple[Span, ...]:
        """The contiguous pieces."""
        return tuple(
            Span(self.head.doc, start, end, self.category) for start, end in runs(self.indices)
        )

    @property
    def text(self) -> str:
        """The members as written, with a space for each gap."""
        return " ".join(span.text for span in self.spans)

    @property
    def associations(self) -> list[Any]:
        """The scored verb-noun pairs that lie within the expression."""
        members = self.indices
        pairs = self.head.doc[members[0] : members[-1] + 1]._.associations
        return [pair for pair in pairs if pair.verb.i in members and pair.noun.i in members]

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON: token positions and character offsets in place of tokens."""
        return {
            "text": self.text,
            "lemma": self.lemma,
            "category": self.category,
            "score": self.score,
            "id": self.id,
            "tokens": list(self.indices),
            "head": self.head.i,
            "spans": [[span.start_char, span.end_char] for span in self.spans],
        }

    def __len__(self) -> int:
        return len(self.tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def __repr__(self) -> str:
        return f"MWE({self.text!r}, {self.category}, lemma={self.lemma!r}, score={self.score})"


def set_mwes(doc: Doc, mwes: Iterable[MWE]) -> None:
    """Replace the Doc's MWEs. Of two on the same tokens, the later one stays."""
    spans = []
    for indices, mwe in sorted({mwe.indices: mwe for mwe in mwes}.items()):
        # A character offset, unlike a position, survives retokenizing.
        head = mwe.head.idx - mwe.tokens[0].idx
        # Every distinct string stays in the StringStore, so the score is rounded.
        note = _write_note(head, round(float(mwe.score), 2), mwe.lemma, mwe.id)
        for start, end in runs(indices):
            spans.append(Span(doc, start, end, label=mwe.category, kb_id=note))
            note = ""
    store_spans(doc, SPANS_KEY, spans)


def _choose_head(tokens: tuple[Token, ...]) -> Token:
    """The highest member in the tree, but a verb before the noun that its clause modifies."""
    members = {token.i for token in tokens}
    tops = [t for t in tokens if t.head.i == t.i or t.head.i not in members] or list(tokens)
    verbs = [t for t in tokens if t.dep_.startswith(("acl", "relcl")) and t.pos_ == "VERB"]
    return next((t for t in tops if t.pos_ == "VERB"), (verbs or tops)[0])


def runs(indices: tuple[int, ...]) -> list[tuple[int, int]]:
    """The start and end of each stretch of consecutive positions."""
    found: list[tuple[int, int]] = []
    for i in indices:
        if found and found[-1][1] == i:
            found[-1] = (found[-1][0], i + 1)
        else:
            found.append((i, i + 1))
    return found


@lru_cache(maxsize=10_000)
def _write_note(head: int, score: float, lemma: str, id: str | None) -> str:
    return json.dumps([FORMAT_VERSION, head, score, lemma, id], ensure_ascii=False)


@lru_cache(maxsize=10_000)
def _read_note(note: str) -> tuple[int, float, str, str | None]:
    version, *fields = json.loads(note) if note.startswith("[") else [None]
    check_version(version, FORMAT_VERSION, f"doc.spans['{SPANS_KEY}']")
    return tuple(fields)  # type: ignore[return-value]


class _Record(NamedTuple):
    """A stored MWE by character offsets, which stay true when tokens are merged or split."""

    pieces: list[tuple[int, int]]
    category: str
    note: str

    def resolve(self, doc: Doc) -> MWE:
        head_offset, score, lemma, id = _read_note(self.note)
        found: dict[int, Token] = {}
        for start, end in self.pieces:
            span = doc.char_span(start, end, alignment_mode="expand")
            found.update((token.i, token) for token in span or ())
        tokens = tuple(found.values())
        head_char = self.pieces[0][0] + head_offset
        head = next((t for t in reversed(tokens) if t.idx <= head_char), tokens[0])
        return MWE(tokens, self.category, lemma, head, score, id)


class _Index:
    """A Doc's records, so that asking every token for its MWEs takes linear time."""

    def __init__(self, doc: Doc, group: SpanGroup) -> None:
        self.group, self.size = group, len(group)
        self.records: list[_Record] = []
        for label, note, start, end in stored_pieces(doc, group):
            if note or not self.records:
                self.records.append(_Record([], label, note))
            self.records[-1].pieces.append((start, end))
        self.records.sort(key=lambda record: record.pieces[0][0])
        self.reach = list(accumulate((record.pieces[-1][1] for record in self.records), max))

    def near(self, start: int, end: int) -> list[_Record]:
        """At least the records that touch these characters."""
        last = bisect_left(self.records, end, key=lambda record: record.pieces[0][0])
        return self.records[bisect_left(self.reach, start) : last]


_indexes: WeakKeyDictionary[Doc, _Index] = WeakKeyDictionary()


def _index(doc: Doc) -> _Index | None:
    group = doc.spans.get(SPANS_KEY)
    if not group:
        return None
    index = _indexes.get(doc)
    if index is None or index.group is not group or index.size != len(group):
        index = _indexes[doc] = _Index(doc, group)
    return index


def _doc_mwes(doc: Doc) -> list[MWE]:
    index = _index(doc)
    return [record.resolve(doc) for record in index.records] if index else []


def _mwes_near(doc: Doc, start: int, end: int) -> list[MWE]:
    index = _index(doc)
    return [record.resolve(doc) for record in index.near(start, end)] if index else []


def _span_mwes(span: Span) -> list[MWE]:
    near = _mwes_near(span.doc, span.start_char, span.end_char)
    return [mwe for mwe in near if span.start <= mwe.tokens[0].i and mwe.tokens[-1].i < span.end]


def _token_mwes(token: Token) -> list[MWE]:
    near = _mwes_near(token.doc, token.idx, token.idx + len(token))
    return [mwe for mwe in near if token.i in mwe.indices]


Doc.set_extension("mwes", getter=_doc_mwes, setter=set_mwes, force=True)
Span.set_extension("mwes", getter=_span_mwes, force=True)
Token.set_extension("mwes", getter=_token_mwes, force=True)
