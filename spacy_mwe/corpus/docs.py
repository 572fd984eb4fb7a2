"""Sentences to spaCy Docs and back."""

import re
from collections.abc import Sequence
from itertools import pairwise

from spacy.parts_of_speech import IDS as UNIVERSAL_POS
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_mwe.corpus.sentence import Annotation, Sentence, Word, sentence_ranges
from spacy_mwe.corpus.trees import heads_of
from spacy_mwe.doc.mwe import MWE, SPANS_KEY, set_mwes
from spacy_mwe.doc.records import read_records

_ENDS_IN_ORDINAL = re.compile(r"\d\.\W*$")
_FEATURE = re.compile(r"[^=|]+=[^=|]+")


def words_to_doc(vocab: Vocab, sentence: Sentence) -> Doc:
    """A Doc of one sentence's words, with no annotation that could leak into predictions."""
    return Doc(
        vocab,
        words=sentence.forms,
        spaces=[word.space_after for word in sentence.words],
        sent_starts=[i == 0 for i in range(len(sentence.words))],
    )


def annotated_doc(vocab: Vocab, sentences: Sequence[Sentence]) -> Doc:
    """A Doc with all that these sentences say. They must have regular trees."""
    words: list[Word] = []
    heads: list[int] = []
    mwes: list[tuple[list[int], Annotation]] = []
    spaces: list[bool] = []
    for sentence in sentences:
        offset = len(words)
        words += sentence.words
        heads += [offset + head for head in heads_of(sentence)]
        mwes += [([offset + i for i in mwe.indices], mwe) for mwe in sentence.mwes or ()]
        spaces += [word.space_after for word in sentence.words[:-1]] + [True]
    doc = Doc(
        vocab,
        words=[word.form for word in words],
        spaces=spaces,
        lemmas=[word.lemma for word in words],
        pos=[word.upos if word.upos in UNIVERSAL_POS else "" for word in words],
        tags=[word.xpos for word in words],
        morphs=["|".join(_FEATURE.findall(word.feats)) or "_" for word in words],
        heads=heads,
        deps=[word.deprel for word in words],
    )
    if all(sentence.mwes is not None for sentence in sentences):
        set_mwes(doc, [MWE.from_indices(doc, at, m.category, m.lemma or None) for at, m in mwes])
    return doc


def sentence_spans(doc: Doc, *, mend_quotes: bool = False) -> list[Span]:
    """A Doc's sentences, none of which ends inside an MWE.

    Parsers often leave a quotation mark with the wrong sentence. `mend_quotes` moves it.
    """
    starts = [span.start for span in doc.sents] if doc.has_annotation("SENT_START") else []
    starts = [_start_by_spaces(doc, i) for i in starts] if mend_quotes else starts
    mwes = (record.indices for record in read_records(doc))
    return [doc[start:end] for start, end in sentence_ranges(starts, len(doc), mwes)]


def _start_by_spaces(doc: Doc, i: int) -> int:
    """Where the sentence starts, if a mark at its edge belongs to the word that it touches."""
    if i == 0 or doc[i - 1].whitespace_:
        return i
    if i > 1 and doc[i - 1].is_left_punct and (doc[i - 2].whitespace_ or doc[i - 2].is_space):
        return i - 1
    return i + 1 if doc[i].is_quote and doc[i].whitespace_ else i


def span_to_sentence(span: Span, *, headwords: bool = False) -> Sentence:
    """A sentence of a Doc, without its whitespace tokens. `headwords` keeps the MWEs' lemmas."""
    tokens = [token for token in span if not token.is_space]
    position = {token.i: i for i, token in enumerate(tokens)}
    doc = span.doc
    words = [
        Word(
            token.text,
            token.lemma_,
            token.pos_,
            token.tag_,
            str(token.morph),
            position.get(token.head.i) if token.dep else None,
            "root" if token.dep_ == "ROOT" else token.dep_,
            bool(token.whitespace_) or token.i + 1 == len(doc) or doc[token.i + 1].is_space,
        )
        for token in tokens
    ]
    if SPANS_KEY not in doc.spans:
        return Sentence(words)
    found = [
        Annotation(indices, mwe.category, mwe.lemma if headwords else "")
        for mwe in span._.mwes
        if (indices := tuple(position[i] for i in mwe.indices if i in position))
    ]
    return Sentence(words, found)


def join_at_ordinals(doc: Doc) -> Doc:
    """Many languages write an ordinal with a full stop, which ends nothing: `u 2009. godini`."""
    for before, after in pairwise(list(doc.sents)):
        if _ENDS_IN_ORDINAL.search(before[-5:].text) and after.text.lstrip()[:1].islower():
            after[0].is_sent_start = False
    return doc


def annotations_of(doc: Doc) -> list[Annotation]:
    """A Doc's MWEs by token position."""
    return [Annotation(mwe.indices, mwe.category) for mwe in doc._.mwes]
