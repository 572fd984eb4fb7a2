"""Letting a teacher pipeline supply the trees and MWEs that text or sentences lack."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from spacy_mwe.corpus.docs import span_to_sentence, words_to_doc
from spacy_mwe.corpus.sentence import Annotation, Sentence, distinct
from spacy_mwe.training.syntax import with_syntax_of

# A passage of raw text, or a corpus's sentence.
ToLabel = str | Sentence


def run_teacher(teacher: Language, items: Sequence[ToLabel]) -> Iterator[Doc]:
    progress = tqdm(items, desc="Labelling", unit="text", mininterval=1)
    return teacher.pipe(
        item if isinstance(item, str) else words_to_doc(teacher.vocab, item) for item in progress
    )


def labelled_sentences(
    items: Sequence[ToLabel], docs: Iterable[Doc], skipped: Container[str] = ()
) -> Iterator[Sentence]:
    """Text as the teacher split it, and sentences with what they lack from the teacher's Docs."""
    corpus = (item for item in items if isinstance(item, Sentence))
    marked = {mwe.category for sentence in corpus for mwe in sentence.mwes or ()}
    for item, doc in zip(items, docs, strict=True):
        if isinstance(item, str):
            spans = () if item in skipped else doc.sents
            sentences = (span_to_sentence(span, headwords=True) for span in spans)
            yield from (sentence for sentence in sentences if sentence.words)
        else:
            labelled = span_to_sentence(doc[:], headwords=True)
            mwes = _completed(item, labelled.mwes or [], marked)
            yield replace(with_syntax_of(item, labelled.words), mwes=mwes, guideline="")


def is_complete(item: ToLabel) -> bool:
    """Whether the item lacks no MWEs."""
    return isinstance(item, Sentence) and item.mwes is not None and not item.guideline


def _completed(sentence: Sentence, found: list[Annotation], marked: set[str]) -> list[Annotation]:
    """A corpus with another guideline gets the teacher's MWEs of the categories that it lacks."""
    own = sentence.mwes or []
    if is_complete(sentence):
        return own
    taken = {i for mwe in own for i in mwe.indices}
    unknown = (mwe for mwe in found if sentence.mwes is None or mwe.category not in marked)
    return distinct([*own, *(mwe for mwe in unknown if taken.isdisjoint(mwe.indices))])
