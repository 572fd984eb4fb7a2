"""Docs with `Doc._.mwes`, in memory or as a DocBin."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_mwe.corpus.docs import annotated_doc, sentence_spans, span_to_sentence, words_to_doc
from spacy_mwe.corpus.sentence import Provenance, Sentence
from spacy_mwe.corpus.trees import with_regular_tree
from spacy_mwe.doc.mwe import MWE, set_mwes
from spacy_mwe.doc.notes import notes_of
from spacy_mwe.errors import InputError
from spacy_mwe.files import READ_ERRORS, open_file, replacing

SUFFIX = ".spacy"
_ID = "sent_id"


def as_sentences(items: Iterable[Sentence | Doc]) -> Iterator[Sentence]:
    """Sentences as they are, and each Doc's own. A Doc without `spans["mwes"]` is not annotated."""
    for item in items:
        if isinstance(item, Sentence):
            yield item
            continue
        if not isinstance(item, Doc):
            raise InputError(f"expected sentences or Docs, not {type(item).__name__}")
        spans = sentence_spans(item)
        id = str(item.user_data.get(_ID, "")) if len(spans) == 1 else ""
        sentences = (span_to_sentence(span, headwords=True) for span in spans)
        yield from (replace(sentence, id=id) for sentence in sentences if sentence.words)


def read_docbin(path: Path) -> Iterator[Sentence]:
    """A Doc's number stands for its line."""
    try:
        with open_file(path, "rb") as file:
            stored = DocBin(store_user_data=True).from_bytes(file.read())
    except FileNotFoundError:
        raise InputError("no such file", path) from None
    except (*READ_ERRORS, zlib.error, ValueError, KeyError, TypeError):
        raise InputError("not a DocBin, or a damaged one", path) from None
    for number, doc in enumerate(stored.get_docs(Vocab()), 1):
        if "mwe_version" in notes_of(doc):
            cause = "give the corpus, or a whole folder that `convert -o DIR` wrote"
            raise InputError(f"has merged labels, for `spacy train`; {cause}", path)
        yield from (replace(s, source=Provenance(path, number)) for s in as_sentences([doc]))


def write_docbin(sentences: Iterable[Sentence], path: Path) -> None:
    """A Doc for each sentence."""
    stored, vocab = DocBin(store_user_data=True), Vocab()
    for whole in sentences:
        sentence = whole.without_empty_nodes()
        if sentence.is_parsed:
            doc = annotated_doc(vocab, [with_regular_tree(sentence)])
        else:
            doc = words_to_doc(vocab, sentence)
            if (mwes := sentence.mwes) is not None:
                set_mwes(
                    doc, [MWE.from_indices(doc, at, c, lemma or None) for at, c, lemma in mwes]
                )
        doc.user_data.update({_ID: sentence.id} if sentence.id else {})
        stored.add(doc)
    with replacing(path) as scratch, open_file(scratch, "wb") as file:
        file.write(stored.to_bytes())
