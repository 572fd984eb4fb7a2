"""MWEs as plain records, and their storage in `doc.spans["mwes"]`.

Only a span's label and `kb_id` survive every kind of spaCy serialization, so they hold everything.
Each unbroken piece of an MWE is a span, labelled with the category. displaCy shows a `kb_id` as
HTML, so it is the escaped lemma, and what readers need not see is in a comment:

    give up<!--2 0 0.93-->    the first piece: format version, head, score, and any id and data
    … give up                 each later piece

The head is in characters from the MWE's start. In version 1, the first piece had the JSON list
`[1, head, score, lemma, id]`, and the later ones had nothing.
"""

import html
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from spacy.tokens import Doc, Span

from spacy_mwe.doc.hooks import AFTER_RETOKENIZING
from spacy_mwe.doc.notes import notes_of
from spacy_mwe.doc.spans import Piece, positions, store_spans, stored_pieces
from spacy_mwe.errors import check_version

SPANS_KEY = "mwes"
FORMAT_VERSION = 2
NO_DATA: Mapping[str, Any] = MappingProxyType({})
_CONTINUED = "… "
_OPEN, _CLOSE = "<!--", "-->"


class Record(NamedTuple):
    """An MWE by token positions. Components use it, since Token and MWE objects cost time."""

    indices: tuple[int, ...]  # Ascending.
    head: int
    category: str
    lemma: str
    score: float = 1.0
    id: str | None = None
    data: Mapping[str, Any] = NO_DATA


def write_records(doc: Doc, records: Iterable[Record]) -> None:
    """Replace the Doc's MWEs. Of two on the same tokens, the later one stays."""
    by_tokens = {record.indices: record for record in records}
    _store(doc, [by_tokens[indices] for indices in sorted(by_tokens)])


def read_records(doc: Doc) -> list[Record]:
    """The Doc's MWEs in text order."""
    group = doc.spans.get(SPANS_KEY)
    if not group:
        return []
    stored = stored_pieces(group)
    # Version 1 training Docs gained spaces when saved, so only their token positions are true.
    if doc.has_unknown_spaces and "mwe_version" in notes_of(doc) and stored[0][1].endswith("]"):
        spans = (doc[span.start : span.end] for span in group)
        stored = [(*p[:2], s.start_char, s.end_char) for p, s in zip(stored, spans, strict=True)]
    mwes: list[list[Piece]] = []
    for piece in stored:
        if not mwes or _starts_an_mwe(piece[1]):
            mwes.append([])
        mwes[-1].append(piece)
    return sorted((_read(doc, pieces) for pieces in mwes), key=lambda record: record.indices)


def choose_head(
    indices: Sequence[int],
    head_of: Callable[[int], int],
    is_verb: Callable[[int], bool],
    modifies_noun: Callable[[int], bool],
) -> int:
    """The highest member in the tree, but a verb before the noun that its clause modifies.

    So the head of "the decision that we made" is `made`. A root is its own head.
    """
    tops = [i for i in indices if (head := head_of(i)) == i or head not in indices] or indices
    for i in tops:
        if is_verb(i):
            return i
    return next((i for i in indices if is_verb(i) and modifies_noun(i)), tops[0])


def head_in(doc: Doc, indices: Sequence[int]) -> int:
    """`choose_head` by the Doc's own tags and tree."""
    return choose_head(
        indices,
        lambda i: doc[i].head.i,
        lambda i: doc[i].pos_ == "VERB",
        lambda i: doc[i].dep_.startswith(("acl", "relcl")),
    )


def runs(indices: Sequence[int]) -> list[tuple[int, int]]:
    """The start and end of each stretch of consecutive positions."""
    found: list[tuple[int, int]] = []
    for i in indices:
        if found and found[-1][1] == i:
            found[-1] = (found[-1][0], i + 1)
        else:
            found.append((i, i + 1))
    return found


def _store(doc: Doc, records: Iterable[Record]) -> None:
    spans = []
    for indices, head, category, lemma, score, id, data in records:
        shown = html.escape(lemma)
        offset = 0 if head == indices[0] else doc[head].idx - doc[indices[0]].idx
        extra = (
            " " + quote(json.dumps([id, {**data}], default=str)) if data or id is not None else ""
        )
        # Every distinct string stays in the StringStore, so the score is rounded.
        note = f"{shown}{_OPEN}{FORMAT_VERSION} {offset} {score:.2f}{extra}{_CLOSE}"
        for start, end in runs(indices):
            spans.append(Span(doc, start, end, category, kb_id=note))
            note = _CONTINUED + shown
    store_spans(doc, SPANS_KEY, spans)


def _starts_an_mwe(note: str) -> bool:
    return note.endswith(_CLOSE) or (bool(note) and not note.startswith(_CONTINUED))


def _read(doc: Doc, pieces: list[Piece]) -> Record:
    category, note, first_char, _ = pieces[0]
    offset, score, lemma, id, data = _read_note(note)
    # After a merge, two pieces may lie in one token.
    indices = tuple({i: None for _, _, start, end in pieces for i in positions(doc, start, end)})
    head = indices[0]
    if offset:
        reaching = (i for i in indices if doc[i].idx + len(doc[i]) > first_char + offset)
        head = next(reaching, indices[-1])
    return Record(indices, head, category, lemma, score, id, data)


def _read_note(note: str) -> tuple[int, float, str, str | None, Mapping[str, Any]]:
    """The head's offset, score, lemma, id and data."""
    what = f"doc.spans['{SPANS_KEY}']"
    if not note.endswith(_CLOSE):
        version, *fields = json.loads(note) if note[:1] + note[-1:] == "[]" else [None]
        check_version(version, 1, what)
        return (*fields, NO_DATA)  # type: ignore[return-value]
    shown, _, comment = note.removesuffix(_CLOSE).partition(_OPEN)
    version, *fields = comment.split(" ")
    check_version(int(version) if version.isdecimal() else None, FORMAT_VERSION, what)
    offset, score, *extra = fields
    id, data = json.loads(unquote(extra[0])) if extra else (None, None)
    frozen = MappingProxyType(data) if data else NO_DATA
    return int(offset), float(score), html.unescape(shown), id, frozen


def _realign(doc: Doc) -> None:
    if records := read_records(doc):
        _store(doc, records)


AFTER_RETOKENIZING.append(_realign)
