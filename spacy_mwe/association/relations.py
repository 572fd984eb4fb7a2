"""The relations that `count` gathers. To add one, write its pattern and give it a line here."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from spacy_mwe.association import patterns as p
from spacy_mwe.association.syntax import Syntax
from spacy_mwe.errors import InputError
from spacy_mwe.lexicon import entry as e


class Relation(NamedTuple):
    """How two words belong together. Counts call them `verb` and `noun`, whatever they are."""

    description: str
    pattern: Callable[[Syntax], p.Matches]
    word_class: str  # Of the whole expression.
    sides: tuple[str, str]  # Under which `pos` the table of words has each of the two.
    ranked_like: str  # Relations that are ranked alike share their weights.


# `FORM` is any word as it is written, in lower case.
RELATIONS = {
    "obj": Relation("a verb and its object", p.objects, e.VERB, ("VERB", "NOUN"), "verb-noun"),
    "prep": Relation(
        "a verb, a preposition and its noun", p.obliques, e.VERB, ("VERB", "NOUN"), "verb-noun"
    ),
    "verb-prep": Relation(
        "a verb and its fixed preposition", p.prepositions, e.VERB, ("VERB", "FORM"), "verb-prep"
    ),
    "particle": Relation(
        "a verb and its particle", p.particles, e.VERB, ("VERB", "FORM"), "particle"
    ),
    "amod": Relation("an adjective and its noun", p.adjectives, e.NOUN, ("ADJ", "NOUN"), "nominal"),
    "compound": Relation("a compound of nouns", p.compounds, e.NOUN, ("NOUN", "NOUN"), "nominal"),
    "pp": Relation("a prepositional phrase", p.phrases, e.ADVERB, ("FORM", "NOUN"), "fixed"),
    "phrase": Relation("a fixed run of words", p.runs, e.PHRASE, ("FORM", "FORM"), "fixed"),
}
ALL_RELATIONS = tuple(RELATIONS)
DEFAULT_RELATIONS = ("obj", "prep")  # The verb-noun pairs.


def choose_relations(names: str | Iterable[str] | None) -> tuple[str, ...] | None:
    """The relations that a user named, in their usual order; None if there are none."""
    given = [names] if isinstance(names, str) else names or ()
    chosen = {name.lower() for text in given for name in text.replace(",", " ").split()}
    if unknown := chosen - {*RELATIONS, "all"}:
        raise InputError(
            f"unknown relation '{min(unknown)}'; choose from {', '.join(RELATIONS)}, all"
        )
    return tuple(name for name in RELATIONS if chosen & {name, "all"}) or None


def kind_of(relation: str) -> str:
    """The name in `RELATIONS` of a pair's relation: `prep` for `prep:into`."""
    return relation.partition(":")[0]
