"""WebAnno TSV 3, as INCEpTION imports and exports it.

The header lists layers and their features, and each feature is a column. A span's value stands on
each of its tokens, with a number in brackets if it has several tokens or shares one: `VID[3]`.
A relation stands on its target's first token, and names its source: `1-2[3_4]`.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

from spacy_mwe.corpus.exchange.layout import Laid, lay_out, utf16_length
from spacy_mwe.corpus.exchange.spans import (
    LINK,
    Link,
    MarkedSpan,
    Start,
    cut_sentences,
    join_pieces,
    split_mwes,
)
from spacy_mwe.corpus.formats import unquote
from spacy_mwe.corpus.sentence import Sentence, Word
from spacy_mwe.errors import InputError

# These are the layers of INCEpTION's project template for spans and relations.
_HEADER = """#FORMAT=WebAnno TSV 3.3
#T_SP=custom.Span|label
#T_RL=custom.Relation|label|BT_custom.Span

"""
_RESERVED = re.compile(r"[\\\[\]|_;*]|->")
_ESCAPED = re.compile(r"\\(.)")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_VALUE = re.compile(r"((?:\\.|[^\\\[])*)(?:\[(\d+)\])?")
_TOKEN = re.compile(r"\d+-\d+(\.\d+)?\t(\d{1,12})-(\d{1,12})\t")
_REFERENCE = re.compile(r"(\d+-[\d.]+)(?:\[(\d+)(?:_(\d+))?\])?")
_MWE_LAYER = re.compile(r"mwe|multi_?word|idiom", re.IGNORECASE)
_BUILT_IN = "de.tudarmstadt."
_CATEGORY = re.compile(r"categ|type|class|label|value", re.IGNORECASE)


class _Layer(NamedTuple):
    kind: str  # SP for spans, CH for chains of them, RL for relations.
    name: str
    columns: dict[str, int]  # Of each feature.


class _Columns(NamedTuple):
    """Where the MWEs are. Pieces are joined by relations, by slots, or by sharing a number."""

    width: int
    category: int
    number: int | None
    relations: list[int]
    slots: list[int]


def write_webanno(sentences: Iterable[Sentence], file: IO[str]) -> None:
    file.write(_HEADER)
    offset, ids = 0, count(1)
    for number, laid in enumerate(lay_out(sentences), 1):
        id, text = (line.replace("\\", "\\\\") for line in (laid.id, laid.text))
        file.write(f"\n#Sentence.id={id}\n#Text={text}\n")
        previous = 0
        rows = zip(laid.forms, laid.bounds, _marks(laid, number, ids), strict=True)
        for place, (form, (start, end), marks) in enumerate(rows, 1):
            offset += start - previous
            length = utf16_length(form)
            cells = f"{number}-{place}", f"{offset}-{offset + length}", _escape(form), *marks
            file.write("\t".join(cells) + "\t\n")
            offset, previous = offset + length, end
        offset += 1


def _marks(laid: Laid, number: int, ids: Iterator[int]) -> list[list[str]]:
    """For each word: its spans, the relations that end there, and their sources."""
    pieces, links = split_mwes(laid)
    cells: list[tuple[list[str], ...]] = [([], [], []) for _ in laid.bounds]
    stacked = [0] * len(cells)
    for first, last, _ in pieces:
        for i in range(first, last + 1):
            stacked[i] += 1
    own = [next(ids) if first < last or stacked[first] > 1 else 0 for first, last, _ in pieces]
    for (first, last, label), id in zip(pieces, own, strict=True):
        for i in range(first, last + 1):
            cells[i][0].append(_escape(label) + (f"[{id}]" if id else ""))
    for source, target in links:
        which = f"[{own[source]}_{own[target]}]" if own[source] or own[target] else ""
        cells[pieces[target].first][1].append(LINK)
        cells[pieces[target].first][2].append(f"{number}-{pieces[source].first + 1}{which}")
    return [["|".join(values) or "_" for values in word] for word in cells]


def starts_as_webanno(top: list[str]) -> bool:
    return any(line.lstrip('" ').upper().startswith("#FORMAT=WEBANNO TSV") for line in top[:5])


def read_webanno(lines: Iterable[str], path: Path) -> Iterator[Sentence]:
    layers: list[_Layer] = []
    document = None
    id: str | None = ""  # Of the sentence to come; None inside one.
    for number, raw in enumerate(lines, 1):
        line = unquote(raw).rstrip("\r\n\t").lstrip(" ")
        if line.startswith("#FORMAT="):
            if not line.startswith("#FORMAT=WebAnno TSV 3"):
                raise InputError("only version 3 of WebAnno TSV can be read", path, number)
            yield from document.sentences() if document else ()  # Files were joined.
            layers, document = [], None
        elif re.match("#T_(SP|CH|RL)=", line):
            name, *features = line[6:].strip().split("|")
            first = 3 + sum(len(layer.columns) for layer in layers)
            layers.append(_Layer(line[3:5], name, dict(zip(features or [""], count(first)))))
        elif line.startswith("#Sentence.id="):
            id = _unescape(line.partition("=")[2].strip())
        elif line.startswith("#") or not line.strip():
            id = id or ("" if line.startswith("#Text") else id)
        elif token := _TOKEN.match(line):
            document = document or _Document(_find_columns(layers, path), path)
            document.add(token, line.split("\t"), number, id)
            id = None
        else:
            raise InputError("not a token's row, such as '1-1<tab>0-4<tab>This'", path, number)
    yield from document.sentences() if document else ()


def _find_columns(layers: list[_Layer], path: Path) -> _Columns:
    """The layer that is named for MWEs; else the project's own; else that of named entities."""
    marking = [layer for layer in layers if layer.kind != "RL"]
    choices = (
        [layer for layer in marking if _MWE_LAYER.search(layer.name)]
        or [layer for layer in marking if not layer.name.startswith(_BUILT_IN)]
        or [layer for layer in marking if layer.name.endswith(".NamedEntity")]
    )
    if len(choices) != 1:
        names = ", ".join(layer.name.rpartition(".")[2] for layer in choices or marking) or "none"
        cause = f"cannot tell which layer has the MWEs (its layers: {names}); name that one MWE"
        raise InputError(cause, path)
    _, name, columns = choices[0]
    roles = [column for feature, column in columns.items() if feature.startswith("ROLE_")]
    plain = {f: c for f, c in columns.items() if c not in roles and c - 1 not in roles}
    number = next((c for f, c in plain.items() if re.fullmatch(r"(?i)(mwe_?)?id", f)), None)
    options = sorted(plain, key=lambda f: (plain[f] == number, not _CATEGORY.search(f)))
    return _Columns(
        3 + sum(len(layer.columns) for layer in layers),
        plain[options[0]] if options else roles[0],
        number,
        [layer.columns[f"BT_{name}"] for layer in layers if f"BT_{name}" in layer.columns],
        [column for feature, column in columns.items() if feature == name],
    )


class _Document:
    """The tokens and spans so far. A relation may name a span that is yet to come."""

    def __init__(self, columns: _Columns, path: Path) -> None:
        self.columns, self.path = columns, path
        self.words: list[Word] = []
        self.starts: dict[int, Start] = {}
        self.pieces: dict[Hashable, MarkedSpan] = {}
        self.links: list[tuple[Link, int]] = []
        self.numbered: dict[tuple[int, str], list[str]] = defaultdict(list)
        self.keys_at: dict[str, list[str]] = {}
        self.end = -1

    def add(self, token: re.Match[str], cells: list[str], line: int, id: str | None) -> None:
        columns, address = self.columns, cells[0]
        if len(cells) < columns.width:
            cause = f"row has {len(cells)} columns, but the header names {columns.width}"
            raise InputError(cause, self.path, line)
        # A row such as 1-3.1 is a part of the word above, and its spans take that whole word.
        if not token[1] or not self.words:
            if id is not None or not self.words:
                self.starts[len(self.words)] = Start(line, id or address.partition("-")[0])
            elif int(token[2]) == self.end:
                self.words[-1].space_after = False
            self.words.append(Word(" ".join(_unescape(cells[2]).split()) or "_"))
            self.end = int(token[3])
        covered = [len(self.words) - 1] if token[2] != token[3] else []
        for key, label in self._values(cells[columns.category], address, line):
            label = "" if columns.category == columns.number else label
            self.pieces.setdefault(key, MarkedSpan([], label, line)).words.extend(covered)  # type: ignore[attr-defined]
            self.keys_at.setdefault(address, []).append(key)
        if columns.number is not None:
            for key, value in self._values(cells[columns.number], address, line):
                self.numbered[len(self.starts), value].extend([key] if value else [])
        for column in columns.relations:
            for source, source_id, target_id in _REFERENCE.findall(cells[column]):
                self.links.append(((_key(source, source_id), _key(address, target_id)), line))
        for column in columns.slots:
            own = self.keys_at.get(address, [])
            for key, targets in zip(own, cells[column].split("|"), strict=False):
                self.links += (((key, _key(a, n)), line) for a, n, _ in _REFERENCE.findall(targets))

    def _values(self, cell: str, address: str, line: int) -> Iterator[tuple[str, str]]:
        """The key and the value of each span in a cell."""
        for text in _STACKED.findall(cell.strip()) if cell.strip() != "_" else ():
            if not (value := _VALUE.fullmatch(text)):
                raise InputError(f"'{text[:40]}' is no value such as VID[1]", self.path, line)
            yield _key(address, value[2]), "" if value[1] == "*" else _unescape(value[1])

    def sentences(self) -> Iterator[Sentence]:
        links: list[Link] = [(keys[0], key) for keys in self.numbered.values() for key in keys]
        links += ((self._find(one, n), self._find(other, n)) for (one, other), n in self.links)
        mwes = join_pieces(self.pieces, links, self.path)
        return cut_sentences(self.words, mwes, self.starts, self.path)

    def _find(self, key: Hashable, line: int) -> Hashable:
        found = [key] if key in self.pieces else self.keys_at.get(str(key), [])
        if len(found) != 1:
            raise InputError(f"a relation names {key}, which is not one span", self.path, line)
        return found[0]


def _key(address: str, id: str | None) -> str:
    """What tells a span from all others: its number, or else the one token that it stands on."""
    return f"[{id}]" if id and id != "0" else address


def _escape(text: str) -> str:
    return _RESERVED.sub(r"\\\g<0>", text)


def _unescape(text: str) -> str:
    return _ESCAPED.sub(lambda found: " " if found[1] in "tnr" else found[1], text)
