"""Copies of sentences as headlines and chat write them, with the labels of the originals."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from spacy_mwe.corpus.sentence import Sentence, Word


def restyled_copies(sentences: Sequence[Sentence], share: float) -> list[Sentence]:
    """Copies of this share of the sentences: half as chat, the rest in Title Case or capitals."""
    chance, styles = random.Random(0), (in_title_case, in_capitals, as_chat, as_chat)
    return [chance.choice(styles)(s) for s in sentences if chance.random() < share]


def in_title_case(sentence: Sentence) -> Sentence:
    """A word that is written on to the last one, such as `n't`, gets no capital."""
    words = list(sentence.words)
    for i, word in enumerate(words):
        if not i or words[i - 1].space_after or not words[i - 1].form[-1].isalnum():
            words[i] = _with_form(word, word.form[0].upper() + word.form[1:])
    return replace(sentence, words=words, contractions=[])


def in_capitals(sentence: Sentence) -> Sentence:
    return _respelled(sentence, str.upper)


def as_chat(sentence: Sentence) -> Sentence:
    """In lower case, and without the punctuation that stands between words."""
    words = sentence.words
    needed = {word.head for word in words} | {i for m in sentence.mwes or () for i in m.indices}
    kept = [i for i in range(len(words)) if i in needed or not _is_loose_punctuation(words, i)]
    if not kept:
        return _respelled(sentence, str.lower)
    new = {old: i for i, old in enumerate(kept)}
    spaced = [replace(words[i], space_after=words[i].space_after or i + 1 not in new) for i in kept]
    return _respelled(sentence.renumbered(spaced, new), str.lower)


def _is_loose_punctuation(words: Sequence[Word], i: int) -> bool:
    is_inside_word = words[i].form == "-" and not words[i].space_after
    return not (is_inside_word or any(map(str.isalnum, words[i].form)))


def _respelled(sentence: Sentence, change: Callable[[str], str]) -> Sentence:
    words = [_with_form(word, change(word.form)) for word in sentence.words]
    return replace(sentence, words=words, contractions=[])


def _with_form(word: Word, form: str) -> Word:
    """A respelled word teaches no lemma, or each would need an edit tree of its own."""
    return word if form == word.form else replace(word, form=form, lemma="")
