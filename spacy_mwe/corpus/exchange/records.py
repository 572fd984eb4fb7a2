"""JSON records of raw text and character spans: Prodigy's, doccano's, and those of `tag`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from spacy.lang.lex_attrs import LEX_ATTRS
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.vocab import Vocab

from spacy_mwe.corpus.docs import join_at_ordinals, sentence_spans, words_to_doc
from spacy_mwe.corpus.exchange import doccano, prodigy
from spacy_mwe.corpus.exchange.layout import Bounds, words_at
from spacy_mwe.corpus.exchange.spans import (
    Marked,
    MarkedSpan,
    Start,
    check_offsets,
    check_words,
    cut_sentences,
    join_pieces,
)
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.errors import InputError
from spacy_mwe.lang.blank import blank_pipeline
from spacy_mwe.tables.rows import is_comment, parse_json

_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can hold half an emoji, which spaCy cannot.


def starts_as_json(top: list[str]) -> bool:
    start = "".join(line[:1000] for line in top if not is_comment(line))
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', start))


def read_records(
    lines: Iterator[str], path: Path, lang: str | Language | None
) -> Iterator[Sentence]:
    """A record with a `sent_id` is one sentence. Others are cut at full stops and blank lines."""
    pipeline = cache(lambda: lang if isinstance(lang, Language) else blank_pipeline(lang or "xx"))
    for line, record in parse_json(lines, path):
        try:
            marked, id = _parse(record), _sentence_id(record)
        except KeyError as error:
            raise InputError(f"a record, span or link lacks {error}", path, line) from None
        except (TypeError, ValueError, AttributeError) as error:
            raise InputError(f"not a text with spans: {error}", path, line) from None
        text = _SURROGATE.sub("\ufffd", marked.text)
        bounds = _find_words(text, marked, pipeline)
        starts, ends = [start for start, _ in bounds], [end for _, end in bounds]
        pieces = {
            key: MarkedSpan(range(bisect_right(ends, start), bisect_left(starts, end)), label, line)
            for key, (start, end, label) in marked.spans.items()
        }
        firsts = [0] if id else _sentence_starts(text, bounds)
        id = id or str(record.get("id") or line)
        named = {
            first: Start(line, id if len(firsts) == 1 else f"{id}.{number}")
            for number, first in enumerate(firsts, 1)
        }
        mwes = join_pieces(pieces, marked.links, path)
        sentences = list(cut_sentences(words_at(text, bounds), mwes, named, path))
        if marked.is_checked is None:
            yield from (replace(sentence, mwes=None) for sentence in sentences)
        elif not marked.is_checked or any(sentence.is_unchecked for sentence in sentences):
            yield from (sentence.as_unchecked() for sentence in sentences)
        else:
            yield from sentences


def _parse(record: Any) -> Marked:
    if not isinstance(record, dict):
        raise TypeError("expected a JSON object")
    text = record["text"] if "text" in record or "data" not in record else record["data"]
    if not isinstance(text, str):
        raise TypeError("'text' must be a string")
    if "mwes" in record:
        marked = _parse_ours(text, record)
    elif any(key in record for key in prodigy.KEYS):
        marked = prodigy.parse_task(text, record)
    elif any(key in record for key in doccano.KEYS):
        marked = doccano.parse_example(text, record)
    else:
        marked = Marked(text, {}, [], None)
    for start, end, *_ in (*marked.spans.values(), *(marked.words or ())):
        check_offsets(start, end, len(text))
    if any(one[1] > other[0] for one, other in pairwise(marked.words or ())):
        raise ValueError("its tokens overlap")
    if unknown := [key for link in marked.links for key in link if key not in marked.spans]:
        raise ValueError(f"a link names span {unknown[0]}, which it does not have")
    return marked


def _parse_ours(text: str, record: dict[str, Any]) -> Marked:
    marked = Marked(text, {}, [])
    for number, mwe in enumerate(record["mwes"]):
        for place, (start, end) in enumerate(mwe["spans"]):
            check_offsets(start, end, len(text))
            marked.spans[number, place] = start, end, str(mwe.get("category") or "")
            marked.links.append(((number, 0), (number, place)))
        check_words(text, mwe["spans"], mwe.get("text"))
    return marked


def _sentence_id(record: dict[str, Any]) -> str:
    meta = record.get("meta")
    return str(record.get("sent_id") or (isinstance(meta, dict) and meta.get("sent_id")) or "")


def _find_words(text: str, marked: Marked, pipeline: Callable[[], Language]) -> list[Bounds]:
    """The tokens, cut where a span ends at a hyphen or the like.

    A span that ends between two letters is a slip of the mouse, and takes the whole word.
    """
    tokens = marked.words or [(t.idx, t.idx + len(t)) for t in pipeline().tokenizer(text)]
    edges = {edge for start, end, _ in marked.spans.values() for edge in (start, end)}
    cuts = sorted(edge for edge in edges if edge and not text[edge - 1 : edge + 1].isalnum())
    pieces = (
        piece
        for start, end in tokens
        for piece in pairwise(
            [start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end]
        )
    )
    return [(start, end) for start, end in pieces if text[start:end].strip()]


def _sentence_starts(text: str, bounds: list[Bounds]) -> list[int]:
    doc = words_to_doc(Vocab(LEX_ATTRS), Sentence(words_at(text, bounds)))
    gaps = (text[one[1] : other[0]] for one, other in pairwise(bounds))
    after_blank = {i for i, gap in enumerate(gaps, 1) if gap.count("\n") > 1}
    spans = sentence_spans(join_at_ordinals(Sentencizer(overwrite=True)(doc)), mend_quotes=True)
    return sorted({0, *after_blank, *(span.start for span in spans)})
