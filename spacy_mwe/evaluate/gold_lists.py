"""Lists of known or rejected pairs, and which of a corpus's pairs they name."""

from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from unicodedata import normalize

import numpy as np
import polars as pl

from spacy_mwe.association.counts import PAIR
from spacy_mwe.association.pairs import OBJECT_RELATION, PREPOSITION_PREFIX
from spacy_mwe.association.relations import DEFAULT_RELATIONS, RELATIONS, kind_of
from spacy_mwe.errors import InputError
from spacy_mwe.lang.inflection import lemma_table
from spacy_mwe.lexicon.entry import VERB
from spacy_mwe.tables import Row, has_header, read_table

_COLUMNS = ["verb", "relation", "noun", "object", "preposition", "expression", "pattern"]

Pair = tuple[str, str, str]
Readings = list[Pair]  # The pairs that a row may mean, the most specific first.


class GoldLists:
    """A list of known expressions, and perhaps one of pairs that are known to be none."""

    def __init__(self, known: Path, rejected: Path | None = None) -> None:
        self.known = known
        self._known = _read_list(known)
        self._rejected = _read_list(rejected) if rejected else [[]]

    def match(self, pairs: pl.DataFrame, lang: str = "") -> tuple[np.ndarray, np.ndarray]:
        """For each pair of a corpus, whether it is known, and whether it is rejected."""
        places = {pair: place for place, pair in enumerate(pairs.select(PAIR).iter_rows())}
        # A dictionary inflects the words of `rode kaart` and `in goede banen`; counts do not.
        inflects = any(
            RELATIONS[kind_of(name)].word_class != VERB for name in set(pairs["relation"])
        )
        lemmas = lemma_table(lang) if inflects and lang else {}
        known, rejected = (_mark(lists, places, lemmas) for lists in (self._known, self._rejected))
        if any(self._known) and not known.any():
            raise InputError("none of its pairs is among the corpus's; list lemmas", self.known)
        return known, rejected & ~known


def _read_list(path: Path) -> list[list[Readings]]:
    """The rows if the noun comes first, and if the verb does. A header makes both the same."""
    rows = list(read_table(path, _COLUMNS))
    if not rows and not has_header(path, _COLUMNS):
        raise InputError("the list is empty", path)
    return [[_readings(row, verb_first, path) for row in rows] for verb_first in (False, True)]


def _mark(
    orders: list[list[Readings]], places: dict[Pair, int], lemmas: Mapping[str, str]
) -> np.ndarray:
    """The pairs that the list names, in the word order that finds most."""
    masks = np.zeros((len(orders), len(places)), bool)
    for mask, rows in zip(masks, orders, strict=True):
        for readings in rows:
            found = [pair for pair in _spellings(readings, lemmas) if pair in places]
            # A row names one verb-noun pair, but `ice cream` may be parsed in several ways.
            verb_noun = [pair for pair in found if kind_of(pair[1]) in DEFAULT_RELATIONS]
            mask[[places[pair] for pair in found if pair not in verb_noun[1:]]] = True
            mask[[places[pair] for pair in verb_noun[:1]]] = True
    return masks[masks.sum(axis=1).argmax()]


def _spellings(readings: Readings, lemmas: Mapping[str, str]) -> Iterator[Pair]:
    yield from readings
    for verb, relation, noun in readings:
        if "_" in verb + noun:  # Alpino's lemmas mark the parts of a word (`af_leggen`).
            yield verb.replace("_", ""), relation, noun.replace("_", "")
        if lemmas and RELATIONS[kind_of(relation)].word_class != VERB:
            lemma = (lemmas.get(noun) or lemmas.get(noun.capitalize(), noun)).lower()
            yield from product([verb, lemmas.get(verb, verb).lower()], [relation], [noun, lemma])


def _readings(row: Row, verb_first: bool, path: Path) -> Readings:
    if row.named is None:
        cells = [_clean(cell) for cell in row.cells if cell]
    else:
        named = {name: _clean(cell) for name, cell in row.named.items()}
        if "verb" in named and (noun := named.get("noun") or named.get("object")):
            return [
                (named["verb"], _relation(named.get("preposition") or named.get("relation")), noun)
            ]
        if named.get("verb") and named.get("preposition"):
            return [(named["verb"], "verb-prep", named["preposition"])]
        cells = [named.get("expression") or named.get("pattern", "")]
    if len(cells) > 2 and kind_of(cells[1]) in RELATIONS:
        return [(cells[0], cells[1], cells[2])]
    readings = _phrase_readings(cells[0].split(), verb_first)
    if len(cells) > 1:
        readings.insert(0, _pair(cells[0], cells[1], verb_first))
    if not readings:
        raise InputError("expected a noun and a verb", path, row.line)
    return readings + _other_readings(" ".join(cells[: 1 + (" " not in cells[0])]).split())


def _other_readings(words: list[str]) -> Readings:
    """The pairs that some words make in the relations that have no verb, or no noun."""
    readings = [(" ".join(words[:-1]), kind, words[-1]) for kind in ("pp", "phrase")]
    if len(words) == 2:
        first, second = words
        readings += [
            (first, kind, second) for kind in ("verb-prep", "particle", "amod", "compound")
        ]
        readings.append((second, "amod", first))
    elif len(words) <= 4:  # pomme de terre; state of the art
        readings.append((words[-1], f"compound:{words[1]}", words[0]))
    return readings


def _phrase_readings(words: list[str], verb_first: bool) -> Readings:
    if len(words) < 3:
        return [_pair(words[0], words[1], verb_first)] if len(words) == 2 else []
    if verb_first:  # take into account; give up hope; pave the way
        return [
            (words[0], _relation(words[1]), words[-1]),
            _pair(" ".join(words[:2]), words[-1], True),
            _pair(words[0], words[-1], True),
        ]
    return [  # in aanmerking komen; hope give up; de hand reiken
        (words[-1], _relation(words[0]), words[-2]),
        _pair(words[-3], " ".join(words[-2:]), False),
        _pair(words[-2], words[-1], False),
    ]


def _pair(first: str, second: str, verb_first: bool) -> Pair:
    return (first, OBJECT_RELATION, second) if verb_first else (second, OBJECT_RELATION, first)


def _relation(cell: str | None) -> str:
    if cell in (None, OBJECT_RELATION, "obj1", "dobj"):
        return OBJECT_RELATION
    return str(cell) if kind_of(str(cell)) in RELATIONS else PREPOSITION_PREFIX + str(cell)


def _clean(cell: str) -> str:
    return " ".join(normalize("NFC", cell).lower().split())
