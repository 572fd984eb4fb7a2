"""The word class that a dictionary's label or a corpus's category stands for."""

import re
from functools import lru_cache

from spacy_mwe.lexicon import entry as e

# How dictionaries name each word class, and the categories that imply it.
_NAMES = {
    e.VERB: "v vb vi vt vr l verb phrasal vid lvc vpc ivpc iav irv mvc ireflv",
    e.NOUN: "n noun pn prop propn proper name nid nv",
    e.ADJECTIVE: "a s adj adjective adjid av",
    e.ADVERB: "r adv adverb advid",
    e.PREPOSITION: "prep preposition postp adp adpid",
    e.CONJUNCTION: "conj conjunction cconj sconj conjid",
    e.DETERMINER: "det determiner article detid",
    e.PRONOUN: "pron pronoun pronid",
    e.INTERJECTION: "intj interj interjection proverb intjid",
}
_WORD_CLASSES = {name: kind for kind, names in _NAMES.items() for name in names.split()}


@lru_cache(maxsize=1000)
def word_class_of(label: str, *, short: bool = False) -> str:
    """`verb` for `Verb` or `LVC.full`; empty for a label that names no class, such as `A2`.

    With `short`, the label is known to be a word class, so one letter will do.
    """
    first, *others = re.findall(r"[a-z0-9]+", label.lower()) or [""]
    if first in ("prep", "prepositional") and "phrase" in others:
        return e.ADVERB
    return _WORD_CLASSES.get(first, "") if short or len(first) > 1 else ""
