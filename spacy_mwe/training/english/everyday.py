"""The model-labelled sentences of assets/everyday, whose README describes the files.

The sentences are not ours to publish, so a row only says where its sentence stands.
"""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Annotation, Sentence, Word, distinct
from spacy_mwe.errors import InputError
from spacy_mwe.files import format_suffix, read_lines
from spacy_mwe.training.english.words import tokenize, words_at

_SOURCE = "# source = "
_PLACE = re.compile(r"([1-9]\d{0,8}):(\d{1,9})-(\d{1,9}) ([0-9a-f]{4})")
_MWE = re.compile(r"(\S+) (\d{1,9}-\d{1,9}(?:,\d{1,9}-\d{1,9})*) (.+)")


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()) & 0xFFFF:04x}"


def read_everyday(path: Path, data: Path) -> Iterator[Sentence]:
    """The labelled sentences, with their text from the corpora in the folder `data`."""
    source = None
    for number, line in enumerate(read_lines(path), 1):
        first, *cells = (cell.strip() for cell in line.strip().split("\t"))
        if first.startswith(_SOURCE):
            source = data / first.removeprefix(_SOURCE)
        elif first and not first.startswith("#"):
            if not (source and (place := _PLACE.fullmatch(first))):
                cause = f"expected '{_SOURCE}FILE', and then rows that start like '12:0-40 9f3a'"
                raise InputError(cause, path, number)
            at, start, end = map(int, place.groups()[:3])
            text = "".join(_lines(source)[at - 1 : at])[start:end]
            if checksum(text) != place[4]:
                raise InputError(f"line {at} of {source} is not the labelled text", path, number)
            words = _treebank_words(source).get(at) or tokenize(text)
            mwes = [_read_mwe(cell, words, text, path, number) for cell in cells]
            yield Sentence(words, distinct(mwes))


def _read_mwe(cell: str, words: list[Word], text: str, path: Path, line: int) -> Annotation:
    if not (match := _MWE.fullmatch(cell)):
        raise InputError(f"'{cell}' is no MWE such as 'VPC.full 4-8,12-14 give up'", path, line)
    spans = [(int(a), int(b)) for a, b in (span.split("-") for span in match[2].split(","))]
    if not (indices := words_at(words, text, spans)):
        raise InputError(f"'{cell}' marks no word of its sentence", path, line)
    return Annotation(indices, match[1], match[3])


@lru_cache(maxsize=1)
def _lines(path: Path) -> list[str]:
    return list(read_lines(path))


@lru_cache(maxsize=1)
def _treebank_words(path: Path) -> dict[int, list[Word]]:
    """A treebank's own words, by the line of their `# text`, so that its trees fit them."""
    found = {}
    for sentence in read_corpus(path) if format_suffix(path) == ".conllu" else ():
        assert sentence.source
        for number, line in enumerate(sentence.source.lines, sentence.source.line):
            if line.startswith("# text = "):
                words = sentence.without_empty_nodes().words
                found[number] = [Word(word.form, space_after=word.space_after) for word in words]
    return found
