"""STREUSLE's strong MWEs under our categories, and without names."""

from collections.abc import Iterator
from pathlib import Path

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Annotation, Sentence

# The verbal categories are ours already.
_CATEGORIES = {
    **dict.fromkeys(("N", "NUM", "SYM"), "NID"),
    **dict.fromkeys(("ADV", "PP", "DISC", "INF.P"), "AdvID"),
    **dict.fromkeys(("CCONJ", "SCONJ"), "ConjID"),
    "ADJ": "AdjID",
    "AUX": "VID",
    "DET": "DetID",
    "INTJ": "IntjID",
    "P": "AdpID",
    "PRON": "PronID",
}


def is_name(mwe: Annotation, sentence: Sentence) -> bool:
    """Whether the corpus tags one of the MWE's words as a proper noun."""
    return any(sentence.words[i].upos == "PROPN" for i in mwe.indices)


def read_streusle(path: Path) -> Iterator[Sentence]:
    for sentence in read_corpus(path, gold=True):
        sentence.mwes = [
            mwe._replace(category=_CATEGORIES.get(mwe.category, mwe.category))
            for mwe in sentence.mwes or ()
            if not is_name(mwe, sentence)
        ]
        yield sentence
