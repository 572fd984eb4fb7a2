"""A copy of a Doc without its whitespace tokens, and a tree over the words put back among them."""

from typing import Any

import numpy
from spacy.attrs import SENT_START
from spacy.tokens import Doc

from spacy_mwe.lang.spelling import clean
from spacy_mwe.network.words import WordBatch


def without_spaces(doc: Doc) -> Doc:
    """The Doc's words as a reader sees them. Each paragraph starts a sentence."""
    words = WordBatch([doc])
    texts = [doc.vocab.strings[orth] for orth in words.orths.tolist()]
    cleaned = [clean(text) or text for text in texts]
    if not words.has_spaces and cleaned == texts:
        return doc
    copy = Doc(doc.vocab, words=cleaned)
    if cleaned:
        starts: Any = words.starts.astype("uint64")
        starts[words.bounds[:-1]] = 1
        copy.from_array([SENT_START], starts)
        copy.tensor = doc.tensor[words.is_word] if doc.tensor.size else doc.tensor
    return copy


def attach_spaces(doc: Doc, is_word: Any, arcs: Any) -> Any:
    """Extend the words' rows of (offset to the head, label) to all the Doc's tokens."""
    positions = is_word.nonzero()[0]
    heads = numpy.zeros(len(doc), dtype="int64")
    labels = numpy.full(len(doc), doc.vocab.strings.add("dep"), dtype="uint64")
    if len(positions):
        # Whitespace hangs from the word before it, or from the first word.
        heads = positions[numpy.maximum(is_word.cumsum() - 1, 0)]
        heads[positions] = positions[numpy.arange(len(arcs)) + arcs[:, 0].astype("int64")]
        labels[positions] = arcs[:, 1]
    else:
        labels[0] = doc.vocab.strings.add("ROOT")
    return numpy.stack([(heads - numpy.arange(len(doc))).astype("uint64"), labels], axis=1)


def tag_spaces(doc: Doc, is_word: Any) -> None:
    for i in (~is_word).nonzero()[0].tolist():
        token = doc[i]
        token.tag_, token.pos_, token.lemma_ = "_SP", "SPACE", token.text
        token.set_morph("")
