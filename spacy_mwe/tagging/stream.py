"""Running a pipeline over text files, corpus files and stdin, as a stream."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_mwe.corpus.docs import span_to_sentence
from spacy_mwe.corpus.formats import declared_columns, is_corpus_file
from spacy_mwe.corpus.read import parse_corpus
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.corpus.text import Passage, split_paragraphs
from spacy_mwe.files import read_lines
from spacy_mwe.jobs.run import batches
from spacy_mwe.tagging.sentences import tag_sentences

# Small batches stay in the processor's cache, and keep the output flowing.
BATCH_CHARS = 50_000
_FIRST_ROW = re.compile(r"1(-\d+)?(\t[^\t]*){3}")


class Tagged(NamedTuple):
    """A paragraph of text or a sentence of a corpus, with its MWEs."""

    doc: Doc
    source: str
    line: int
    offset: int | None = None  # Characters before a paragraph, in its file.
    sentence: Sentence | None = None  # The corpus's own sentence, with the predicted MWEs.

    def to_dict(self) -> dict[str, Any]:
        place = {"source": self.source, "line": self.line, "offset": self.offset}
        return {**place, "text": self.doc.text, "mwes": [mwe.to_dict() for mwe in self.doc._.mwes]}

    def sentences(self) -> Iterator[Sentence]:
        """The same as corpus sentences."""
        if self.sentence:
            return iter([self.sentence])
        doc = self.doc
        spans = doc.sents if doc.has_annotation("SENT_START") else [doc[:]]
        return (sentence for sentence in map(span_to_sentence, spans) if sentence.words)


def tag_file(nlp: Language, path: Path, *, retokenize: bool = False) -> Iterator[Tagged]:
    """Find the MWEs in a text or corpus file; `-` is stdin."""
    is_corpus, lines = sniff_corpus(path, read_lines(path))
    if is_corpus:
        return tag_corpus(nlp, parse_corpus(lines, path), str(path), retokenize=retokenize)
    return tag_passages(nlp, split_paragraphs(lines), str(path))


def tag_text(nlp: Language, text: str) -> Iterator[Tagged]:
    """Find the MWEs in a string."""
    return tag_passages(nlp, split_paragraphs(iter(text.splitlines(keepends=True))), "")


def tag_passages(nlp: Language, passages: Iterable[Passage], source: str) -> Iterator[Tagged]:
    for batch, _ in batches(passages, lambda passage: len(passage.text), BATCH_CHARS):
        docs = nlp.pipe((passage.text for passage in batch), batch_size=len(batch))
        for doc, passage in zip(docs, batch, strict=True):
            yield Tagged(doc, source, passage.line, passage.offset)


def tag_corpus(
    nlp: Language, sentences: Iterable[Sentence], source: str, *, retokenize: bool = False
) -> Iterator[Tagged]:
    for sentence, doc in tag_sentences(nlp, sentences, retokenize=retokenize):
        yield Tagged(doc, source, sentence.source.line if sentence.source else 1, None, sentence)


def sniff_corpus(path: Path, lines: Iterator[str]) -> tuple[bool, Iterator[str]]:
    """Whether the extension, or else the first row, is that of a corpus; and all the lines."""
    top = []
    for line in () if is_corpus_file(path) else lines:
        top.append(line)
        if declared_columns(line) or not (line.isspace() or line.startswith("#")):
            break
    first = top[-1] if top else ""
    is_corpus = is_corpus_file(path) or declared_columns(first) or _FIRST_ROW.match(first)
    return bool(is_corpus), chain(top, lines)
