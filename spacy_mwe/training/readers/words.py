"""Sentences of spaCy's tokens, from text with marked characters."""

from collections.abc import Iterable, Sequence

from spacy_mwe.corpus.sentence import Word
from spacy_mwe.lang.blank import shared_blank_pipeline
from spacy_mwe.lang.spelling import is_blank

Spans = Sequence[tuple[int, int]]


def tokenize(text: str, lang: str = "en") -> list[Word]:
    """The tokens, less those that show nothing, which no pipeline of ours parses."""
    doc = shared_blank_pipeline(lang).make_doc(" ".join(text.split()))
    return [
        Word(token.text, space_after=bool(token.whitespace_))
        for token in doc
        if not is_blank(token.text)
    ]


def words_at(words: Sequence[Word], text: str, spans: Spans) -> tuple[int, ...]:
    """The positions of the words that share characters with these spans of their text."""
    found, end = [], 0
    for i, word in enumerate(words):
        # A treebank may spell a word otherwise than its text does.
        if (start := text.find(word.form, end)) >= 0:
            end = start + len(word.form)
            if any(start < last and first < end for first, last in spans):
                found.append(i)
    return with_hyphens(words, found)


def with_hyphens(words: Sequence[Word], members: Iterable[int]) -> tuple[int, ...]:
    """The members, and each hyphen or comma between two of them, as in a proverb."""
    known = set(members)
    hyphens = {i + 1 for i in known if i + 2 in known and words[i + 1].form in ("-", ",")}
    return tuple(sorted(known | hyphens))
