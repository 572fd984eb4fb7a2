"""Running a pipeline over text, tables and corpus files, as a stream."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_mwe.corpus.docs import sentence_spans, span_to_sentence
from spacy_mwe.corpus.inputs import Input, Item, in_language, text_of
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.corpus.text import Passage, split_paragraphs
from spacy_mwe.jobs.run import batches
from spacy_mwe.tagging.sentences import tag_sentences

# Small batches stay in the processor's cache, and keep the output flowing.
BATCH_CHARS = 50_000

OpenInputs = Iterator[tuple[str, Iterator[Item]]]  # Each file's name, and what it holds.


class Tagged(NamedTuple):
    """A passage of text or a sentence of a corpus, with its MWEs. See `Passage` for its place."""

    doc: Doc
    source: str
    line: int | None
    offset: int | None = None
    row: int | None = None
    id: str | int | None = None
    sentence: Sentence | None = None  # The corpus's own sentence, with the predicted MWEs.

    def to_dict(self) -> dict[str, Any]:
        place: dict[str, Any] = {"source": self.source, "line": self.line, "offset": self.offset}
        if self.row:
            place.update(row=self.row, id=self.id)
        return {**place, "text": self.doc.text, "mwes": [mwe.to_dict() for mwe in self.doc._.mwes]}

    def sentences(self) -> Iterator[Sentence]:
        """The same as corpus sentences."""
        return (sentence for sentence, _ in self.placed_sentences())

    def placed_sentences(self, mend_quotes: bool = False) -> Iterator[tuple[Sentence, Span]]:
        """Each sentence and its part of the Doc. Its id is its place, unless a corpus named it."""
        name = "_".join(Path(self.source).name.partition(".")[0].strip("-").split()) or "text"
        if self.sentence:
            yield replace(self.sentence, id=self.sentence.id or f"{name}-{self.line}"), self.doc[:]
            return
        place = {"row": self.row, "id": self.id}.items()
        notes = tuple(f"{k} = {' '.join(str(v).split())}" for k, v in place if v is not None)
        passage = self.row or (self.line if self.offset is None else None)
        prefix = f"{name}-{passage}" if passage else name
        for span in sentence_spans(self.doc, mend_quotes=mend_quotes):
            if (sentence := span_to_sentence(span, headwords=True)).words:
                id = f"{prefix}-{(self.offset or 0) + span.start_char}"
                yield replace(sentence, notes=notes, id=id), span


def read_sources(text: str, inputs: Sequence[Input], lang: str | None, model: str) -> OpenInputs:
    """`text` and then the files. With `lang`, they are refused if they are in another language."""
    typed = ("", split_paragraphs(iter(text.splitlines(keepends=True))))
    sources = chain([typed], ((str(file.path), file.items()) for file in inputs))
    parts = (((name, item), text_of(item)) for name, items in sources for item in items)
    for name, group in groupby(in_language(parts, lang, model), key=lambda part: part[0]):
        yield name, (item for _, item in group)


def tag_items(
    nlp: Language, items: Iterable[Any], source: str, retokenize: bool = False
) -> Iterator[Tagged]:
    """Find the MWEs in passages, or in corpus sentences."""
    for kind, same in groupby(items, type):
        if kind is Sentence:
            for sentence, doc in tag_sentences(nlp, same, retokenize=retokenize):
                line = sentence.source.line if sentence.source else 1
                yield Tagged(doc, source, line, sentence=sentence)
        else:
            yield from _tag_passages(nlp, same, source)


def _tag_passages(nlp: Language, passages: Iterable[Passage], source: str) -> Iterator[Tagged]:
    for batch, _ in batches(passages, lambda passage: len(passage.text), BATCH_CHARS):
        docs = nlp.pipe((passage.text for passage in batch), batch_size=len(batch))
        for doc, (_, offset, line, row, id) in zip(docs, batch, strict=True):
            yield Tagged(doc, source, line, offset, row, id)
