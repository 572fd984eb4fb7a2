"""The annotated sentences, in parts that the selector's training leaves out one at a time."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.training import Example

from spacy_mwe.doc.notes import notes_of
from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.doc.records import read_records
from spacy_mwe.identify.facts import Gold
from spacy_mwe.identify.labels import split_label
from spacy_mwe.lang.schemes import role_of

PARTS = 10


class Origin(NamedTuple):
    """How far a Doc's annotation can be trusted."""

    is_copy: bool  # Another spelling of a sentence: it teaches the weights, but counts only once.
    is_silver: bool  # A teacher's labels teach the weights, but not their scale or threshold.
    is_held_out: bool  # If the network has seen it, it only adds to the lexicon.
    judged: Words | None  # The only words that its annotators looked at.

    @property
    def is_gold(self) -> bool:
        return not self.is_silver and self.judged is None

    @property
    def is_scored(self) -> bool:
        return self.is_gold and self.is_held_out and not self.is_copy


class Part:
    """Annotated Docs, and the same words as the network parses them."""

    def __init__(self, examples: Sequence[Example], seen: Sequence[Doc]) -> None:
        references = [*(example.reference for example in examples), *seen]
        self.gold = Parse(references)
        self.is_of_a_base = bool(notes_of(references[0]).get("mwe_base"))
        self.predicted = Parse([*(example.predicted for example in examples), *seen])
        for parse in (self.gold, self.predicted):
            parse.deps = [split_label(dep)[0] for dep in parse.deps]
            parse.roles = list(map(role_of, parse.deps))
            parse.share_conjuncts()
        self.marks_all_separable = False
        self.mwes: dict[Words, Gold] = {}
        self.origins: list[Origin] = []  # One for each word.
        self.settled: set[Words] = set()  # What an earlier component finds is not ours to judge.
        for number, doc in enumerate(references):
            notes = notes_of(doc)
            for record in read_records(doc):
                headword = record.lemma if notes.get("mwe_headwords") else ""
                self.mwes[self.gold.words_at(number, record.indices)] = Gold(
                    record.category, headword
                )
            self.settled.update(self.gold.words_at(number, s) for s in notes.get("mwe_settled", ()))
            judged = notes.get("mwe_judged")
            origin = Origin(
                bool(notes.get("mwe_surface")),
                bool(notes.get("mwe_silver")),
                number < len(examples),
                None if judged is None else self.gold.words_at(number, judged),
            )
            self.origins += [origin] * (len(self.gold.words_at(number, range(len(doc)))) + 1)

    def is_right(self, words: Words) -> bool | None:
        """Whether the words are an MWE; None where the annotators did not say."""
        if words in self.settled:
            return None
        judged = self.origins[words[0]].judged
        if judged is None:
            return words in self.mwes
        # They judged a phrase as a whole, not which of its words are members.
        if len(set(judged).intersection(words)) < max(2, len(words) - 1, len(judged) / 2):
            return None
        return judged in self.mwes

    def scored_mwes(self) -> list[Words]:
        return [words for words in self.mwes if self.origins[words[0]].is_scored]


def split_into_parts(examples: Iterable[Example], seen: Iterable[Doc] = ()) -> list[Part]:
    """A block of neighbouring sentences stays together, since they share their expressions."""
    held_out: list[list[Example]] = [[] for _ in range(PARTS)]
    others: list[list[Doc]] = [[] for _ in range(PARTS)]
    for example in examples:
        held_out[notes_of(example.reference)["mwe_block"] % PARTS].append(example)
    for doc in seen:
        others[notes_of(doc)["mwe_block"] % PARTS].append(doc)
    return [Part(*both) for both in zip(held_out, others, strict=True) if any(both)]
