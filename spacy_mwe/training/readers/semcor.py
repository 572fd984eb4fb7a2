"""SemCor 3.0: the uses of WordNet's multiword entries, each joined as one token by `_`."""

from collections.abc import Iterator
from pathlib import Path

from spacy_mwe.corpus.sentence import Annotation, Sentence, Word
from spacy_mwe.errors import InputError
from spacy_mwe.files import read_lines
from spacy_mwe.lang.spelling import is_blank
from spacy_mwe.training.readers.words import tokenize

_COLUMNS = ("ID", "FORM", "POS", "LEMMA", "LEXSN", "RDF", "PN")
_QUOTES = {"``": '"', "''": '"'}
# WordNet does not tell the kinds of verbal MWE apart, so those get no category.
_CATEGORIES = {"NN": "NID", "JJ": "AdjID", "RB": "AdvID"}
# A gapped use is marked on one word, and its other words follow within this many.
_REACH = 6


def read_semcor(path: Path) -> Iterator[Sentence]:
    """The sentences, without names as MWEs. The part `brownv` marks only verbs."""
    rows: list[list[str]] = []
    guideline = "semcor"
    for number, line in enumerate(read_lines(path), 1):
        if line.startswith("# sent_id"):
            guideline = "semcor-verbs" if "brownv" in line else "semcor"
        elif line.isspace() and rows:
            yield _sentence(rows, guideline)
            rows = []
        elif line.strip() and not line.startswith("#"):
            rows.append(line.rstrip().split("\t"))
            if len(rows[-1]) != len(_COLUMNS) or is_blank(rows[-1][1]):
                raise InputError(f"expected the tab-separated {' '.join(_COLUMNS)}", path, number)
    if rows:
        yield _sentence(rows, guideline)


def _sentence(rows: list[list[str]], guideline: str) -> Sentence:
    words: list[Word] = []
    marked = []
    for _, form, tag, lemma, _, whole, name in rows:
        start = len(words)
        words += tokenize(_QUOTES.get(form, form).replace("_", " ").strip() or form)
        words[-1].space_after = True
        if "_" in lemma.strip("_") and name == "_" and tag != "NNP":
            missing = [] if "_" in form else whole.strip("_").split("_")[1:]
            marked.append((list(range(start, len(words))), missing, tag, lemma))
    mwes = []
    for members, missing, tag, lemma in marked:
        for i in range(members[-1] + 1, min(len(words), members[-1] + 1 + _REACH)):
            if missing and words[i].form.lower() == missing[0]:
                members.append(i)
                missing.pop(0)
        if len(members) > 1 and not missing:
            category = _CATEGORIES.get(tag[:2], "")
            mwes.append(Annotation(tuple(members), category, lemma.replace("_", " ")))
    return Sentence(words, mwes, guideline=guideline)
