"""The model-labelled sentences of assets/everyday, whose README describes the files.

The sentences are not ours to publish, so a row only says where its sentence stands.
"""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Annotation, Sentence, Word, distinct
from spacy_mwe.errors import InputError
from spacy_mwe.files import format_suffix, read_lines
from spacy_mwe.training.readers.words import tokenize, words_at

_SOURCE, _LANG = "# source = ", "# lang = "
_PLACE = re.compile(r"([1-9]\d{0,8}):(\d{1,9})-(\d{1,9}) ([0-9a-f]{4})")
_MWE = re.compile(r"(\S+) (\d{1,9}-\d{1,9}(?:,\d{1,9}-\d{1,9})*) (.+)")
_NODE = re.compile(r"(\d{1,3}) (\S+) ([A-Z]+) (\S+) (\d{1,3})(\D.*)?")


class _Row(NamedTuple):
    number: int
    text: str
    sentence: Sentence  # Its words alone.
    cells: list[str]


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()) & 0xFFFF:04x}"


def read_everyday(path: Path, data: Path) -> Iterator[Sentence]:
    """The sentences with their MWEs. Their text comes from the corpora in the folder `data`."""
    for row in _rows(path, data):
        yield replace(row.sentence, mwes=distinct(_read_mwe(cell, row, path) for cell in row.cells))


def read_everyday_trees(path: Path, data: Path) -> Iterator[Sentence]:
    """The same for a file that has a cell for each word, with its head, tags and lemma."""
    for number, _, sentence, cells in _rows(path, data):
        nodes = list(map(_NODE.fullmatch, cells))
        are_nodes = all(node and int(node[1]) < len(nodes) for node in nodes)
        if len(nodes) != len(sentence.words) or not are_nodes:
            cause = f"expected {len(sentence.words)} cells such as '0 obj NOUN Number=Plur 4'"
            raise InputError(cause, path, number)
        for word, node in zip(sentence.words, filter(None, nodes), strict=True):
            head, word.deprel, word.upos, feats, kept, ending = node.groups("")
            word.head, word.feats = int(head), feats.strip("_")
            word.lemma = word.form[: int(kept)] + ending
        yield sentence


def _rows(path: Path, data: Path) -> Iterator[_Row]:
    source, lang = None, "en"
    for number, line in enumerate(read_lines(path), 1):
        first, *cells = (cell.strip() for cell in line.strip().split("\t"))
        if first.startswith(_SOURCE):
            source = data / first.removeprefix(_SOURCE)
        elif first.startswith(_LANG):
            lang = first.removeprefix(_LANG)
        elif first and not first.startswith("#"):
            if not (source and (place := _PLACE.fullmatch(first))):
                cause = f"expected '{_SOURCE}FILE', and then rows that start like '12:0-40 9f3a'"
                raise InputError(cause, path, number)
            at, start, end = map(int, place.groups()[:3])
            text = "".join(_lines(source)[at - 1 : at])[start:end]
            if checksum(text) != place[4]:
                raise InputError(f"line {at} of {source} is not the labelled text", path, number)
            words = _treebank_words(source).get(at) or tokenize(text, lang)
            yield _Row(number, text, Sentence(words, lang=lang), cells)


def _read_mwe(cell: str, row: _Row, path: Path) -> Annotation:
    if not (match := _MWE.fullmatch(cell)):
        cause = f"'{cell}' is no MWE such as 'VPC.full 4-8,12-14 give up'"
        raise InputError(cause, path, row.number)
    spans = [(int(a), int(b)) for a, b in (span.split("-") for span in match[2].split(","))]
    if not (indices := words_at(row.sentence.words, row.text, spans)):
        raise InputError(f"'{cell}' marks no word of its sentence", path, row.number)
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
