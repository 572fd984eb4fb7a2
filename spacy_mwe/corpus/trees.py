"""Making a corpus's dependency trees regular enough to train a parser on."""

from dataclasses import replace

from spacy_mwe.corpus.sentence import Sentence

ROOT = "ROOT"


def with_regular_tree(sentence: Sentence) -> Sentence:
    """The sentence with one root, labelled ROOT, and no cycle.

    Further roots and words without a head hang from the root, as `dep` if they have no relation.
    """
    words = [replace(word, deprel=word.deprel.replace("|", "/")) for word in sentence.words]
    heads = heads_of(sentence)
    _cut_cycles(heads)
    tops = [i for i, head in enumerate(heads) if head == i]
    root = min(tops, key=lambda i: (words[i].head != i, words[i].deprel.upper() != ROOT))
    for i, word in enumerate(words):
        if i == root:
            word.deprel = ROOT
        elif word.deprel.upper() in (ROOT, ""):
            word.deprel = "dep"
        word.head = root if heads[i] == i else heads[i]
    return replace(sentence, words=words)


def heads_of(sentence: Sentence) -> list[int]:
    """Each word's head; a word without one is its own."""
    return [i if word.head is None else word.head for i, word in enumerate(sentence.words)]


def _cut_cycles(heads: list[int]) -> None:
    reached_from = [-1] * len(heads)
    for start in range(len(heads)):
        i = start
        while reached_from[i] == -1:
            reached_from[i] = start
            i = heads[i]
        if reached_from[i] == start:
            heads[i] = i
