"""The sentences of assets/examples, whose verbal MWEs are marked inline: `gave/P it up/P`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy_mwe.corpus.sentence import Annotation, Sentence, distinct
from spacy_mwe.errors import InputError
from spacy_mwe.files import read_lines
from spacy_mwe.training.readers.words import tokenize, words_at

_CATEGORIES = {
    "P": "VPC.full",
    "S": "VPC.semi",
    "L": "LVC.full",
    "C": "LVC.cause",
    "I": "VID",
    "A": "IAV",
    "M": "MVC",
}
_MARK = re.compile(rf"(?<=\S)/([{''.join(_CATEGORIES)}]\d?)\b")


def read_examples(path: Path) -> Iterator[Sentence]:
    for number, line in enumerate(read_lines(path), 1):
        parts = _MARK.split(line.strip())
        text, spans, end = "".join(parts[::2]), defaultdict(list), 0
        for before, mark in zip(parts[::2], parts[1::2], strict=False):
            end += len(before)
            spans[mark].append((end - len(before.split()[-1]), end))
        words = tokenize(text)
        mwes = [Annotation(words_at(words, text, spans[m]), _CATEGORIES[m[0]]) for m in spans]
        if any(len(mwe.indices) < 2 for mwe in mwes):
            raise InputError("a mark stands on one word alone", path, number)
        if words:
            yield Sentence(words, distinct(mwes))
