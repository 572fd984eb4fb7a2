"""doccano's sequence labelling, with or without relations. Its offsets count UTF-16 units."""

import json
from bisect import bisect_left
from collections.abc import Hashable, Iterable
from itertools import accumulate
from typing import IO, Any

from spacy_mwe.corpus.exchange.layout import lay_out, locate, utf16_length
from spacy_mwe.corpus.exchange.spans import LINK, Link, Marked, check_offsets, split_mwes
from spacy_mwe.corpus.sentence import Sentence

# What its versions and project types have called the list of spans.
KEYS = ("entities", "label", "labels", "annotations")


def write_doccano(sentences: Iterable[Sentence], file: IO[str]) -> None:
    """doccano keeps `sent_id` and `words` as metadata, and exports them again."""
    spans_before = 0  # In doccano's own exports, a span's id is unique in the file.
    for laid in lay_out(sentences):
        pieces, links = split_mwes(laid)
        units = _units_before(laid.text)
        entities = [
            {
                "id": id,
                "start_offset": units[laid.bounds[first][0]],
                "end_offset": units[laid.bounds[last][1]],
                "label": label,
            }
            for id, (first, last, label) in enumerate(pieces, spans_before)
        ]
        example = {
            "text": laid.text,
            "entities": entities,
            "relations": [
                {"from_id": spans_before + one, "to_id": spans_before + other, "type": LINK}
                for one, other in links
            ],
            "sent_id": laid.id,
            "words": laid.forms,
        }
        spans_before += len(pieces)
        file.write(json.dumps(example, ensure_ascii=False) + "\n")


def parse_example(text: str, example: dict[str, Any]) -> Marked:
    units = _units_before(text)
    spans: dict[Hashable, tuple[int, int, str]] = {}
    for number, span in enumerate(next((example[key] for key in KEYS if example.get(key)), ())):
        if isinstance(span, dict):
            start, end, label = span["start_offset"], span["end_offset"], span.get("label")
        elif isinstance(span, list) and len(span) == 3:
            start, end, label = span
        else:
            raise ValueError("a label must be [start, end, category]")
        check_offsets(start, end, units[-1])
        key = span["id"] if isinstance(span, dict) and "id" in span else ("unnamed", number)
        spans[key] = bisect_left(units, start), bisect_left(units, end), str(label or "")
    links: list[Link] = [
        (link["from_id"], link["to_id"]) for link in example.get("relations") or ()
    ]
    forms = example.get("words")  # They no longer fit if the text was edited in doccano.
    words = locate(text, map(str, forms)) if isinstance(forms, list) else None
    return Marked(text, spans, links, words=words)


def _units_before(text: str) -> list[int]:
    return list(accumulate(map(utf16_length, text), initial=0))
