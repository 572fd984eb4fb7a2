"""Keeping the sentences of test sets out of training."""

from collections.abc import Iterable, Iterator

from spacy_mwe.corpus.sentence import Sentence, Word

# About nine words. Letters are counted, since corpora split the same text into different words.
SHARED_LETTERS = 40


class KeptOut:
    """Sentences that nothing may learn from: not as copies, nor cut, joined or slightly edited."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self._parts = {part for sentence in sentences for part in _parts(sentence)}

    def __contains__(self, sentence: Sentence) -> bool:
        return bool(self._parts) and not self._parts.isdisjoint(_parts(sentence))

    def remove_from(self, sentences: Iterable[Sentence]) -> list[Sentence]:
        return [sentence for sentence in sentences if sentence not in self]

    def overlaps(self, text: str) -> bool:
        """Text is checked whole, as a pipeline may split it into pieces too short to know."""
        return Sentence(list(map(Word, text.split()))) in self


def without(sentences: Iterable[Sentence], others: Iterable[Sentence]) -> list[Sentence]:
    """The sentences whose whole text is not among the others."""
    texts = {sentence.fingerprint for sentence in others}
    return [sentence for sentence in sentences if sentence.fingerprint not in texts]


def _parts(sentence: Sentence) -> Iterator[str]:
    """The whole text, and the long run of letters that starts at each word."""
    text, start = sentence.fingerprint, 0
    yield text
    for word in sentence.words:
        if start + SHARED_LETTERS > len(text):
            break
        yield text[start : start + SHARED_LETTERS]
        start += sum(map(str.isalnum, word.form.casefold()))
