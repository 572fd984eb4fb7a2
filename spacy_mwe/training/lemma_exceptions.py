"""Listing the words of a large text whose lemmas a trained network gets wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from spacy.language import Language

from spacy_mwe.corpus.sentence import Sentence, Word
from spacy_mwe.training.lemmas import InflectionMender, LemmaMender

_WORD = re.compile(r"[^\W\d]+")
_OPEN_CLASSES = ("ADJ", "AUX", "NOUN", "VERB")


def add_exceptions(
    nlp: Language, texts: Iterable[str], treebank: Iterable[Sentence], table_lemmas: bool
) -> None:
    """Have the pipeline's lemmatizer remember the words of these texts that it gets wrong.

    A small network cannot learn the lemma of every rare word, but a list of them is short.
    `table_lemmas` says that it has learned the inflection table's conventions.
    """
    later = nlp.pipe_names[nlp.pipe_names.index("lemmatizer") + 1 :]
    counts = Counter(
        (token.text, token.lemma_, token.pos_, str(token.morph))
        for doc in nlp.pipe(_with_new_words(texts), disable=later)
        for token in doc
        if token.pos_ in _OPEN_CLASSES and token.is_alpha
    )
    words = [
        (Word(form, lemma, tag, feats=feats), count)
        for (form, lemma, tag, feats), count in counts.items()
    ]
    lang = nlp.lang or "xx"
    mend = LemmaMender(lang, treebank) if table_lemmas else InflectionMender(lang, treebank, words)
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    wrong = set()
    for word, count in words:
        votes[word.upos, word.form][lemma := mend.lemma_of(word)] += count
        if lemma != word.lemma and not mend.is_ambiguous(word):
            wrong.add((word.upos, word.form))
    exceptions: dict[str, dict[str, str]] = {tag: {} for tag in _OPEN_CLASSES}
    for tag, form in sorted(wrong):
        exceptions[tag][form] = votes[tag, form].most_common(1)[0][0]
    nlp.get_pipe("lemmatizer").exceptions = exceptions  # type: ignore[attr-defined]


def _with_new_words(texts: Iterable[str]) -> Iterator[str]:
    """The texts that have a word which fewer than two before them had."""
    seen: Counter[str] = Counter()
    for text in texts:
        words = _WORD.findall(text)
        if any(seen[word] < 2 for word in words):
            seen.update(words)
            yield text
