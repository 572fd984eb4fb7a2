"""Alpino and LASSY XML as a word table: phrases become arcs between their lexical heads."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any
from xml.parsers import expat

import polars as pl

from spacy_mwe.corpus.word_table import SCHEMA
from spacy_mwe.errors import InputError

MAX_DEPTH = 200
MAX_DOCUMENT_BYTES = 500_000_000
_DECLARATION = re.compile(rb"(?=<\?xml\s)")
# The daughter that heads a phrase, by preference.
_HEADS = ("hd", "cnj", "nucl", "body", "mwp", "dp")
_RELATIONS = {"su": "nsubj", "svp": "compound:prt", "cnj": "conj", "mwp": "fixed", "det": "det"}
# CGN tags (`pt`), and the Alpino tags (`pos`) of files that have no others.
_TAGS = {
    **{"n": "NOUN", "ww": "VERB", "vz": "ADP", "lid": "DET", "adj": "ADJ", "tw": "NUM"},
    **{"noun": "NOUN", "verb": "VERB", "prep": "ADP", "det": "DET", "num": "NUM"},
}


@dataclass(eq=False)
class _Node:
    attributes: dict[str, str]
    line: int
    daughters: list["_Node"] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.attributes.get(name, "")

    def walk(self) -> Iterator["_Node"]:
        yield self
        for daughter in self.daughters:
            yield from daughter.walk()

    @property
    def head_daughter(self) -> "_Node":
        preferred = (d for relation in _HEADS for d in self.daughters if d["rel"] == relation)
        return next(preferred, self.daughters[0])

    @property
    def head_leaf(self) -> "_Node":
        return self.head_daughter.head_leaf if self.daughters else self


def cut_documents(file: IO[bytes], source: str) -> Iterator[tuple[bytes, int]]:
    """Each XML document and its first line. A compact corpus holds many, end to end."""
    rest, line = b"", 1
    # Reading as much again as is waiting keeps one huge document linear.
    while fresh := file.read(max(1 << 20, len(rest))):
        *documents, rest = _DECLARATION.split(rest + fresh)
        if len(rest) > MAX_DOCUMENT_BYTES:
            raise InputError(f"XML document of over {MAX_DOCUMENT_BYTES:,} bytes", source, line)
        for document in documents:
            if document.strip(b"\xef\xbb\xbf \t\r\n"):
                yield document, line
            line += document.count(b"\n")
    yield rest, line


def read_documents(
    documents: Iterable[tuple[bytes, str, int]], placed: bool = False
) -> pl.DataFrame:
    """The word table of XML documents, each given with its file's name and its first line.

    `placed` adds each word's `line`.
    """
    rows: list[tuple[Any, ...]] = []
    for document, source, first_line in documents:
        _read_document(document, source, first_line, rows)
    words = pl.DataFrame(rows, SCHEMA | {"source": pl.String, "line": pl.Int64}, orient="row")
    return words if placed else words.drop("line").cast({"source": pl.Categorical})


def _read_document(document: bytes, source: str, first_line: int, rows: list[Any]) -> None:
    parser = expat.ParserCreate()
    path: list[_Node] = []
    trees = 0

    def line() -> int:
        return first_line + parser.CurrentLineNumber - 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag == "node":
            if len(path) >= MAX_DEPTH:
                raise InputError(f"nodes are nested over {MAX_DEPTH} deep", source, line())
            node = _Node(attributes, line())
            if path:
                path[-1].daughters.append(node)
            path.append(node)

    def end(tag: str) -> None:
        nonlocal trees
        trees += tag == "alpino_ds"
        if tag == "node" and (top := path.pop()) and not path:
            rows.extend(_sentence_rows(top, len(rows), source))

    def refuse_entity(*_: object) -> None:
        raise InputError("XML entities are not read; remove the declaration", source, line())

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(document, True)
    except InputError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:
        cause = str(error).partition(": line")[0]
        raise InputError(f"not well-formed XML: {cause}", source, line()) from None
    if not trees:
        raise InputError("not Alpino XML: there is no <alpino_ds> element", source, first_line)


def _sentence_rows(top: _Node, offset: int, source: str) -> Iterator[tuple[Any, ...]]:
    nodes = list(top.walk())
    words = [node for node in nodes if "word" in node.attributes and not node.daughters]
    for word in words:
        if not word["begin"].isdecimal() or len(word["begin"]) > 9:
            raise InputError("a word's `begin` is not a position", source, word.line)
    words.sort(key=lambda word: int(word["begin"]))
    original = {word: word for word in words} | _resolve_indices(nodes, source)
    row = {leaf: offset + number for number, leaf in enumerate(original)}
    subjects = {node["index"] for node in nodes if node["rel"] == "su" and node["index"]}
    arcs = {}
    for phrase in nodes:
        head = phrase.head_leaf
        for daughter in phrase.daughters:
            if head in row and (leaf := daughter.head_leaf) is not head:
                passive = phrase["cat"] == "ppart" and daughter["index"] in subjects
                arcs[leaf] = row[head], _label(daughter, original[head], passive)
    for leaf, word in original.items():
        head_row, label = arcs.get(leaf, (row[leaf], "root"))
        first = row[leaf] == offset
        tree = label, head_row, first, True, row[word]
        yield word["word"], _lemma(word), _tag(word), *tree, source, word.line


def _resolve_indices(nodes: list[_Node], source: str) -> dict[_Node, _Node]:
    """For each empty node, the word that heads the phrase with the same index."""
    indexed = [node for node in nodes if node["index"]]
    filled = {node["index"]: node for node in indexed if node.daughters or node["word"]}
    resolved = {}
    for node in indexed:
        if node.daughters or node["word"]:
            continue
        word = node
        # The phrase's own head may be an empty node, and a corrupt file may hold a circle.
        for _ in range(MAX_DEPTH):
            if word["word"] or word["index"] not in filled:
                break
            word = filled[word["index"]].head_leaf
        if not word["word"]:
            raise InputError(f"index {node['index']} leads to no word", source, node.line)
        resolved[node] = word
    return resolved


def _label(daughter: _Node, head: _Node, passive: bool) -> str:
    relation = daughter["rel"]
    if relation == "obj1":
        return "pobj" if _tag(head) == "ADP" else "nsubj:pass" if passive else "obj"
    if relation == "det" and daughter["vwtype"] == "bez":
        return "nmod:poss"
    if relation in _RELATIONS:
        return _RELATIONS[relation]
    if daughter["cat"] == "pp" or (daughter["cat"] == "mwu" and _tag(daughter.head_leaf) == "ADP"):
        return "prep"
    if relation == "mod" and _tag(head) == "NOUN":
        return "acl:relcl" if daughter["cat"] == "rel" else "amod"
    return "dep"


def _tag(word: _Node) -> str:
    return "PROPN" if word["ntype"] == "eigen" else _TAGS.get(word["pt"] or word["pos"], "X")


def _lemma(word: _Node) -> str:
    if word["lemma"]:
        return word["lemma"]
    # Older files have only `root`, which puts the particle last (`bel_op`).
    parts = word["root"].removesuffix("_DIM").split("_")
    return "_".join(reversed(parts) if _tag(word) == "VERB" else parts) or "_"
