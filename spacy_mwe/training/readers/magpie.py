"""MAGPIE (Haagsma et al. 2020): one use of an idiom a sentence, idiomatic or literal."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from spacy_mwe.corpus.sentence import Annotation, Sentence, Word
from spacy_mwe.errors import InputError
from spacy_mwe.files import read_lines
from spacy_mwe.training.readers.words import with_hyphens, words_at

_COLUMNS = ["idiom", "label", "start", "end", "sentence"]
_IS_IDIOMATIC = {"idiomatic": True, "literal": False}
_OPEN_PLACES = {"someone", "someone's", "something", "your"}
_STEM = 4


def is_held_out(idiom: str) -> bool:
    """Whether the idiom is in the half that only measures."""
    return hashlib.sha256(idiom.encode()).digest()[0] % 2 == 1


def read_magpie(path: Path, *, held_out: bool) -> Iterator[Sentence]:
    """One half's sentences. The idiom's words are `judged`; it has no category."""
    for number, line in enumerate(read_lines(path), 1):
        cells = line.rstrip().split("\t")
        if cells in (_COLUMNS, [""]):
            continue
        if len(cells) != len(_COLUMNS) or cells[1] not in _IS_IDIOMATIC:
            raise InputError(f"expected the tab-separated {', '.join(_COLUMNS)}", path, number)
        idiom, label, start, end, text = cells
        words = [Word(form) for form in text.split()]
        spans = [(int(start), int(end))] if start.isdecimal() and end.isdecimal() else []
        if not (span := words_at(words, text, spans)):
            raise InputError(f"'{start}' to '{end}' marks no word of the sentence", path, number)
        if is_held_out(idiom) == held_out:
            members = _members(idiom, words, span)
            mwes = [Annotation(members, "", idiom.replace("your ", "one's "))]
            yield Sentence(words, mwes if _IS_IDIOMATIC[label] else [], judged=members)


def _members(idiom: str, words: list[Word], span: tuple[int, ...]) -> tuple[int, ...]:
    """The span's ends, and the words between that are the idiom's own, each once."""
    fixed = [word for word in idiom.lower().split() if word not in _OPEN_PLACES]
    wanted = [stem for word in fixed for stem in _stems(word)][1:-1]
    members = {span[0], span[-1]}
    for i in span[1:-1]:
        if (stem := words[i].form.lower()[:_STEM]) in wanted:
            wanted.remove(stem)
            members.add(i)
    return with_hyphens(words, members)


def _stems(word: str) -> list[str]:
    """How the tokens start that MAGPIE makes of a word."""
    tokens = word.strip(",?").replace("n't", " n't").replace("'s", " 's").split()
    return [token[:_STEM] for token in tokens]
