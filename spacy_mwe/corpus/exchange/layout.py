"""A sentence as these formats show it: one line of text, and each word's place in it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_mwe.corpus.codes import NO_CATEGORY, plain_category
from spacy_mwe.corpus.sentence import Annotation, Sentence, Word

Bounds = tuple[int, int]  # The first character, and the one after the last.


class Laid(NamedTuple):
    """`id` is never empty, and every MWE has a category."""

    sentence: Sentence
    id: str
    text: str
    bounds: list[Bounds]
    mwes: list[Annotation]

    @property
    def forms(self) -> list[str]:
        return [self.text[start:end] for start, end in self.bounds]


def lay_out(sentences: Iterable[Sentence]) -> Iterator[Laid]:
    """Sentences without an id are numbered. A contraction shows as its words: `de le` for `du`."""
    for number, whole in enumerate(sentences, 1):
        sentence = whole.without_empty_nodes()
        spaces = [word.space_after for word in sentence.words]
        for start, end, form in sentence.contractions:
            is_fused = "".join(word.form for word in sentence.words[start:end]) != form
            spaces[start : end - 1] = [is_fused] * (end - 1 - start)
        pieces, bounds, length = [], [], 0
        for word, space in zip(sentence.words, spaces, strict=True):
            form = _one_line(word.form) or "_"
            pieces.append(form + " " * space)
            bounds.append((length, length + len(form)))
            length += len(form) + space
        mwes = [
            mwe._replace(category=plain_category(mwe.category) or NO_CATEGORY)
            for mwe in sentence.marked
        ]
        id = _one_line(sentence.id) or str(number)
        yield Laid(sentence, id, "".join(pieces).rstrip(), bounds, mwes)


def words_at(text: str, bounds: Iterable[Bounds]) -> list[Word]:
    """The words of a text at these places."""
    return [
        Word(_one_line(text[start:end]), space_after=not text[end : end + 1].strip())
        for start, end in bounds
    ]


def locate(text: str, forms: Iterable[str]) -> list[Bounds] | None:
    """Where each word is; None unless the text is just these words, with or without spaces."""
    bounds, end = [], 0
    for form in forms:
        start = text.find(form, end)
        if start < 0 or not form or text[end:start].strip():
            return None
        bounds.append((start, end := start + len(form)))
    return None if text[end:].strip() else bounds


def utf16_length(text: str) -> int:
    """Java and JavaScript count an emoji as two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _one_line(text: str) -> str:
    return re.sub(r"[^\S\xa0\u202f]+", " ", text).strip()
