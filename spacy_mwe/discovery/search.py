"""Finding one expression's lines in raw text and in parsed corpora."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import polars as pl
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_POS
from spacy.tokens import Doc

from spacy_mwe.corpus.text import Passage, count_line_ends
from spacy_mwe.discovery.sieve import Sieve
from spacy_mwe.doc.records import read_records
from spacy_mwe.errors import InputError
from spacy_mwe.identify.ruler import Ruler
from spacy_mwe.lang.spelling import clean
from spacy_mwe.lexicon.entry import NOUN
from spacy_mwe.lexicon.index import Index
from spacy_mwe.pipelines import parse_texts

MAX_CONTEXT_WORDS = 40
# Only where a sentence surely ends: not after `Mrs.`, unless the line ends there too.
_SENTENCE_END = re.compile(
    r"(?:(?<=[^\WA-Z]{4})[.!?]['\"”’»)]*\s+|[.!?]['\"”’»)]*[ \t]*[\r\n]\s*)(?=[^\sa-z])|。"
)
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class Line(NamedTuple):
    """`pieces` is a sentence, cut so that every second piece is a word of the expression."""

    pieces: list[str]
    source: str
    line: int | None
    row: int | None = None
    id: str | None = None


class Search:
    """An expression, matched as `mwe_ruler` would match it in the pipeline `nlp`."""

    def __init__(self, nlp: Language, expression: str) -> None:
        self._nlp, self._ruler = nlp, Ruler(nlp, "concordance", overwrite=True)
        entries = [{"pattern": expression}]
        if len(expression.split()) == 1:
            # The ruler would take `hand` only as a verb. As a noun, it matches in any role.
            entries.append({"pattern": expression, "pos": NOUN})
        try:
            self._ruler.add_patterns(entries)
        except InputError as error:
            raise InputError(str(error).removeprefix("entry 1: ")) from None
        self._sieve = Sieve(Index(nlp.lang or "xx", self._ruler.dump_state()["index"]))
        self._has_stop = re.search(r"[.!?。]\s*\w", expression)

    def in_text(self, passages: Sequence[Passage], source: str) -> Iterator[Line]:
        """The lines in raw text. Only the sentences that may match are parsed."""
        kept = self._sift(passages)
        if not self._has_stop:
            kept = self._sift([sentence for passage in kept for sentence in _sentences(passage)])
        docs = self._ruler.pipe(parse_texts(self._nlp, (passage.text for passage in kept)))
        for passage, doc in zip(kept, docs, strict=True):
            id = None if passage.id is None else str(passage.id)
            for mwe in read_records(doc):
                line = _line_at(passage, doc[mwe.indices[0]].idx)
                sentence = doc[mwe.indices[0]].sent.start, doc[mwe.indices[-1]].sent.end
                yield Line(_cut(doc, mwe.indices, *sentence), source, line, passage.row, id)

    def in_parse(self, words: pl.DataFrame) -> Iterator[Line]:
        """The lines in a table from `read_placed`."""
        sentences = words.with_row_index().group_by("sentence", maintain_order=True)
        bounds = sentences.agg(
            pl.col("index").first(), pl.len(), pl.col("form", "lemma").str.join(" ")
        )
        kept = bounds[self._sieve(bounds["form"] + " " + bounds["lemma"])].select("index", "len")
        docs = (self._doc(words.slice(start, length)) for start, length in kept.iter_rows())
        sources, lines = words["source"], words["line"]
        for start, doc in zip(kept["index"], self._ruler.pipe(docs), strict=True):
            for mwe in read_records(doc):
                first = start + mwe.indices[0]
                yield Line(_cut(doc, mwe.indices, 0, len(doc)), sources[first], lines[first])

    def _sift(self, passages: Sequence[Passage]) -> list[Passage]:
        texts = pl.Series([passage.text for passage in passages], dtype=pl.String)
        return [passages[i] for i in self._sieve(texts)]

    def _doc(self, sentence: pl.DataFrame) -> Doc:
        words = sentence.to_dict(as_series=False)
        return Doc(
            self._nlp.vocab,
            words=[form or "_" for form in words["form"]],
            spaces=words["space"],
            lemmas=["" if lemma == "_" else lemma for lemma in words["lemma"]],
            pos=[tag if tag in UNIVERSAL_POS else "" for tag in words["pos"]],
            tags=words["pos"],
            heads=words["head"],
            deps=["ROOT" if dep == "root" else dep for dep in words["dep"]],
        )


def _sentences(passage: Passage) -> Iterator[Passage]:
    ends = [match.end() for match in _SENTENCE_END.finditer(passage.text)]
    for start, end in pairwise([0, *ends, len(passage.text)]):
        yield passage._replace(text=passage.text[start:end].rstrip(), line=_line_at(passage, start))


def _line_at(passage: Passage, offset: int) -> int | None:
    """A table's row is at the line where it starts, whatever line breaks its text has."""
    if passage.line is None or passage.row:
        return passage.line
    return passage.line + count_line_ends(passage.text[:offset])


def _cut(doc: Doc, members: Sequence[int], start: int, end: int) -> list[str]:
    start = max(start, members[0] - MAX_CONTEXT_WORDS)
    pieces = [""]
    for token in doc[start : min(end, members[-1] + 1 + MAX_CONTEXT_WORDS)]:
        if token.i in members:
            pieces += [token.text, token.whitespace_]
        else:
            pieces[-1] += token.text_with_ws
    pieces[0], pieces[-1] = pieces[0].lstrip(), pieces[-1].rstrip()
    return [_BLANKS.sub(" ", clean(piece)) for piece in pieces]
