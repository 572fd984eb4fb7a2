"""A sentence as raw text, where a token such as `du` or `quedarse` stands for several words."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from spacy.tokens import Doc, Token

from spacy_mwe.corpus.sentence import Annotation, Sentence, Word, distinct
from spacy_mwe.corpus.trees import with_regular_tree
from spacy_mwe.doc.mwe import MWE


class Surface:
    """The text of a sentence without empty nodes, and each word's place in it."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.starts: list[int] = []
        self.ends: list[int] = []
        contractions = {contraction.start: contraction for contraction in sentence.contractions}
        pieces, length, i = [], 0, 0
        while i < len(sentence.words):
            _, end, form = contractions.get(i, (i, i + 1, sentence.words[i].form))
            parts = [word.form for word in sentence.words[i:end]]
            spelled_out = "".join(parts) == form
            start = length
            for part in parts:
                self.starts.append(start)
                self.ends.append(start + len(part if spelled_out else form))
                start += len(part) * spelled_out
            pieces.append(form + " " * sentence.words[end - 1].space_after)
            length, i = length + len(pieces[-1]), end
        self.text = "".join(pieces).rstrip()

    def words_of(self, token: Token) -> range:
        """The words that share characters with a token of this text."""
        end = token.idx + len(token)
        return range(bisect_right(self.ends, token.idx), bisect_left(self.starts, end))

    def annotations(self, doc: Doc) -> list[Annotation]:
        """The MWEs found in this text, on the sentence's own words."""
        return distinct(
            Annotation(
                tuple(sorted({i for token in mwe.tokens for i in self._members(mwe, token)})),
                mwe.category,
            )
            for mwe in doc._.mwes
        )

    def _members(self, mwe: MWE, token: Token) -> list[int]:
        """Of a contraction, the words that belong to the MWE: `faire face au` leaves out `le`."""
        words, lemmas = list(self.words_of(token)), token.lemma_.lower().split()
        if len(mwe) == 1 or len(words) != len(lemmas) or token.i == mwe.head.i:
            return words
        named = set(mwe.lemma.lower().split())
        forms = [self.sentence.words[i].form.lower() for i in words]
        pairs = zip(words, lemmas, forms, strict=True)
        return [i for i, lemma, form in pairs if lemma in named or form in named] or words


def collapse_contractions(sentence: Sentence, tokenize: Callable[[str], Doc]) -> Sentence | None:
    """The sentence with one word for each token that holds several; None if there is no such token.

    That word has the annotation of its highest part, and all parts' lemmas with spaces between.
    """
    words = sentence.words
    glued = any(
        not word.space_after and word.form[-1].isalpha() and after.form.lstrip("-")[:1].isalpha()
        for word, after in zip(words, words[1:], strict=False)
    )
    if not glued and not sentence.contractions:
        return None
    surface = Surface(sentence)
    leader = list(range(len(words)))
    forms: dict[int, str] = {}
    for token in tokenize(surface.text):
        covered = surface.words_of(token)
        if len(covered) > 1 and leader[covered[0]] == covered[0] and covered[0] not in forms:
            forms[covered[0]] = surface.text[surface.starts[covered[0]] : surface.ends[covered[-1]]]
            for i in covered:
                leader[i] = covered[0]
    if not forms:
        return None

    merged: list[Word] = []
    new: dict[int, int] = {}
    for first, group in groupby(range(len(words)), key=leader.__getitem__):
        parts = list(group)
        top = next((i for i in parts if words[i].head == i), None)
        if top is None:
            top = next((i for i in parts if words[i].head not in parts), first)
        new.update(dict.fromkeys(parts, len(merged)))
        lemmas = [words[i].lemma for i in parts]
        merged.append(
            replace(
                words[top],
                form=forms.get(first, words[top].form),
                lemma=" ".join(lemmas) if all(lemmas) else "",
                space_after=words[parts[-1]].space_after,
            )
        )
    return with_regular_tree(sentence.renumbered(merged, new))
