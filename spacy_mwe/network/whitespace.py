"""A copy of a Doc without its whitespace tokens, and the way back."""

from typing import Any

import numpy
from spacy.attrs import DEP, HEAD, IS_SPACE, SENT_START
from spacy.tokens import Doc


def without_spaces(doc: Doc) -> Doc:
    is_word = doc.to_array(IS_SPACE) == 0
    if is_word.all():
        return doc
    words = [token for token in doc if not token.is_space]
    starts: Any = doc.to_array(SENT_START)[is_word]
    for i, word in enumerate(words):
        before = doc[word.i - 1]
        if word.i and before.is_space and starts[i] == 0:
            # A blank line before a capital ends a heading or paragraph, even without a full stop.
            new_paragraph = before.text.count("\n") > 1 and word.text[0].isupper()
            starts[i] = new_paragraph or before.is_sent_start is True
    starts[:1] = 1
    copy = Doc(doc.vocab, words=[word.text for word in words])
    if words:
        copy.from_array([SENT_START], starts)
        copy.tensor = doc.tensor[is_word] if doc.tensor.size else doc.tensor
    return copy


def copy_tree(copy: Doc, doc: Doc) -> None:
    is_word = doc.to_array(IS_SPACE) == 0
    positions, everywhere = is_word.nonzero()[0], numpy.arange(len(doc))
    heads = numpy.zeros(len(doc), dtype="int64")
    deps = numpy.full(len(doc), doc.vocab.strings.add("dep"), dtype="uint64")
    if len(copy):
        # Whitespace hangs from the word before it, or from the first word.
        heads = positions[numpy.maximum(is_word.cumsum() - 1, 0)]
        tree = copy.to_array([HEAD, DEP])
        heads[positions] = positions[numpy.arange(len(copy)) + tree[:, 0].astype("int64")]
        deps[positions] = tree[:, 1]
    else:
        deps[0] = doc.vocab.strings.add("ROOT")
    arcs: Any = numpy.stack([(heads - everywhere).astype("uint64"), deps], axis=1)
    doc.from_array([HEAD, DEP], arcs)
    for i in everywhere[~is_word].tolist():
        token = doc[i]
        token.tag_, token.pos_, token.lemma_ = "_SP", "SPACE", token.text
        token.set_morph("")
