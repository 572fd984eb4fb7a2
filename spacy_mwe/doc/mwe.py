"""The MWE type, and the extensions of Doc, Span and Token that give it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, SpanGroup, Token

from spacy_mwe.doc.hooks import Annotations
from spacy_mwe.doc.records import (
    NO_DATA,
    SPANS_KEY,
    Record,
    head_in,
    read_records,
    runs,
    write_records,
)


@dataclass(frozen=True)
class MWE:
    """One occurrence of a multiword expression. It may have gaps, or be a single token."""

    tokens: tuple[Token, ...]
    category: str
    lemma: str
    head: Token
    score: float = 1.0
    id: str | None = None
    data: Mapping[str, Any] = field(default_factory=lambda: NO_DATA, hash=False)

    def __post_init__(self) -> None:
        if self.data is not NO_DATA:
            object.__setattr__(self, "data", MappingProxyType(dict(self.data)))

    @classmethod
    def from_indices(
        cls,
        doc: Doc,
        indices: Iterable[int],
        category: str,
        lemma: str | None = None,
        score: float = 1.0,
        id: str | None = None,
        data: Mapping[str, Any] | None = None,
    ) -> "MWE":
        """The MWE of these token positions. `lemma` defaults to the tokens' lemmas in order."""
        members = tuple(sorted({doc[i].i for i in indices}))
        if lemma is None:
            lemma = " ".join(doc[i].lemma_ or doc[i].text for i in members)
        head = head_in(doc, members)
        return cls.from_record(
            doc, Record(members, head, category, lemma, score, id, data or NO_DATA)
        )

    @classmethod
    def from_record(cls, doc: Doc, record: Record) -> "MWE":
        indices, head, category, lemma, score, id, data = record
        return cls(tuple([doc[i] for i in indices]), category, lemma, doc[head], score, id, data)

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

    def to_record(self) -> Record:
        fields = self.category, self.lemma, self.score, self.id, self.data
        return Record(self.indices, self.head.i, *fields)

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON: token positions and character offsets in place of tokens."""
        return {
            "text": self.text,
            "lemma": self.lemma,
            "category": self.category,
            "score": self.score,
            "id": self.id,
            "data": dict(self.data),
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


def set_mwes(doc: Doc, mwes: Iterable[MWE | Mapping[str, Any]]) -> None:
    """Replace the Doc's MWEs. Of two on the same tokens, the later one stays.

    An MWE may be given as its `to_dict()`, which is what `Doc.from_json` passes.
    """
    write_records(doc, [m.to_record() if isinstance(m, MWE) else _from_dict(m) for m in mwes])


def _from_dict(mwe: Mapping[str, Any]) -> Record:
    fields = (mwe[name] for name in ("head", "category", "lemma", "score", "id"))
    return Record(tuple(mwe["tokens"]), *fields, mwe.get("data", NO_DATA))  # type: ignore[call-arg]


def precedence(record: Record) -> tuple[float, int, int]:
    """Sorts the better of two MWEs first: the surer one, and then the longer one."""
    # Once their tokens are merged, only the lemmas show which was longer.
    return -record.score, -len(record.indices), -len(record.lemma)


class _Index:
    """A Doc's records, read once, so that asking every token for its MWEs takes linear time."""

    def __init__(self, doc: Doc, group: SpanGroup | None) -> None:
        self.group, self.sizes = group, (len(group or ()), len(doc))
        self.records = read_records(doc)

    @cached_property
    def by_token(self) -> dict[int, list[Record]]:
        found = defaultdict(list)
        for record in self.records:
            for i in record.indices:
                found[i].append(record)
        return found

    @cached_property
    def best_lemmas(self) -> dict[int, str]:
        return {i: min(records, key=precedence).lemma for i, records in self.by_token.items()}


# An index holds no token and no string hash, so it neither keeps its Doc alive nor outlives it.
_indexes: WeakKeyDictionary[Doc, _Index] = WeakKeyDictionary()


def _index(doc: Doc) -> _Index:
    group, index = doc.spans.data.get(SPANS_KEY), _indexes.get(doc)
    if index is None or index.group is not group or index.sizes != (len(group or ()), len(doc)):
        index = _indexes[doc] = _Index(doc, group)
    return index


def records_within(span: Span) -> list[Record]:
    """The MWEs that lie wholly inside a span."""
    records = _index(span.doc).records
    first, last = (
        bisect_left(records, i, key=lambda record: record.indices[0])
        for i in (span.start, span.end)
    )
    return [record for record in records[first:last] if record.indices[-1] < span.end]


def _doc_mwes(doc: Doc) -> list[MWE]:
    return Annotations([MWE.from_record(doc, record) for record in _index(doc).records])


def _span_mwes(span: Span) -> list[MWE]:
    return [MWE.from_record(span.doc, record) for record in records_within(span)]


def _token_mwes(token: Token) -> list[MWE]:
    records = _index(token.doc).by_token.get(token.i, ())
    return [MWE.from_record(token.doc, record) for record in records]


def _mwe_lemma(token: Token) -> str:
    return _index(token.doc).best_lemmas.get(token.i, "")


Doc.set_extension("mwes", getter=_doc_mwes, setter=set_mwes, force=True)
Span.set_extension("mwes", getter=_span_mwes, force=True)
Token.set_extension("mwes", getter=_token_mwes, force=True)
Token.set_extension("mwe_lemma", getter=_mwe_lemma, force=True)
