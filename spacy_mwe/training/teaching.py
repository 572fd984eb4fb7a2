"""Letting a teacher pipeline supply the trees and MWEs that text or sentences lack."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy.language import Language
from tqdm import tqdm

from spacy_mwe.corpus.docs import span_to_sentence, words_to_doc
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.training.syntax import with_syntax_of


def label_text(teacher: Language, passages: Sequence[str]) -> Iterator[Sentence]:
    """The passages' sentences, as the teacher splits and labels them."""
    for doc in teacher.pipe(tqdm(passages, desc="Labelling text", unit="passage", mininterval=1)):
        sentences = (span_to_sentence(span, headwords=True) for span in doc.sents)
        yield from (sentence for sentence in sentences if sentence.words)


def label_sentences(teacher: Language, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """The sentences with whatever they have of their own, and the rest from the teacher."""
    progress = tqdm(sentences, desc="Labelling a corpus", unit="sentence", mininterval=1)
    docs = teacher.pipe(words_to_doc(teacher.vocab, sentence) for sentence in progress)
    for doc, sentence in zip(docs, sentences, strict=True):
        labelled = span_to_sentence(doc[:], headwords=True)
        mwes = labelled.mwes if sentence.mwes is None else sentence.mwes
        yield replace(with_syntax_of(sentence, labelled.words), mwes=mwes)
