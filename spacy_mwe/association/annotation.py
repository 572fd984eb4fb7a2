"""The `associations` extensions of Doc and Span.

A Doc that stores its pairs gives those. Any other Doc that was parsed and searched for MWEs is
scored when it is first asked, by the counts embedded for its language. Every installation has
those, so the embedded pipelines need neither compute nor store what nobody reads.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, SpanGroup

from spacy_mwe.association.pair_table import Measures, embedded_table
from spacy_mwe.association.scoring import missing_layer, score_pairs
from spacy_mwe.doc import records
from spacy_mwe.doc.association import SPANS_KEY, Association, PairRecord, read_pairs, write_pairs
from spacy_mwe.doc.hooks import AFTER_RETOKENIZING, Annotations


class _Known(NamedTuple):
    """A Doc's pairs, and the span group that they were read from, if any."""

    pairs: list[PairRecord]
    group: SpanGroup | None


# Kept, so that asking every MWE of a book for its pairs takes linear time.
_known: WeakKeyDictionary[Doc, _Known] = WeakKeyDictionary()


def forget_pairs(doc: Doc) -> None:
    """Drop what was worked out for a Doc whose tokens or parse have changed."""
    _known.pop(doc, None)


def _pairs(doc: Doc) -> list[PairRecord]:
    group, known = doc.spans.get(SPANS_KEY), _known.get(doc)
    if known is not None and known.group is group:
        return known.pairs
    if group is not None:
        pairs = read_pairs(doc)
    elif records.SPANS_KEY not in doc.spans or missing_layer(doc, by_form=False):
        return []
    else:
        table = embedded_table(doc.lang_)
        pairs = [] if table is None else score_pairs([doc], table, doc.lang_)[0]
    _known[doc] = _Known(pairs, group)
    return pairs


def _association(doc: Doc, pair: PairRecord) -> Association:
    verb, noun, relation, score, frequencies = pair
    scores = Measures(score, frequencies)
    return Association(
        score, frequencies, scores, verb=doc[verb], noun=doc[noun], relation=relation
    )


def _doc_associations(doc: Doc) -> list[Association]:
    return Annotations([_association(doc, pair) for pair in _pairs(doc)])


def _span_associations(span: Span) -> list[Association]:
    pairs = _pairs(span.doc)
    first, last = (bisect_left(pairs, i, key=lambda p: p.verb) for i in (span.start, span.end))
    return [_association(span.doc, p) for p in pairs[first:last] if span.start <= p.noun < span.end]


def _set_associations(doc: Doc, pairs: Iterable[Association | Mapping[str, Any]]) -> None:
    """Store pairs, given as they are read or as their `to_dict()`, which `Doc.from_json` passes."""
    plain = [pair.to_dict() if isinstance(pair, Association) else pair for pair in pairs]
    write_pairs(doc, [PairRecord(*(pair[name] for name in PairRecord._fields)) for pair in plain])


AFTER_RETOKENIZING.append(forget_pairs)
Doc.set_extension("associations", getter=_doc_associations, setter=_set_associations, force=True)
Span.set_extension("associations", getter=_span_associations, force=True)
