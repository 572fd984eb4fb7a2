"""A vector for each word type, from its spelling: the word itself, its shape and its affixes."""

from threading import Lock
from typing import Any

import numpy
from spacy.lang.lex_attrs import word_shape
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.strings import StringStore, hash_string  # type: ignore[attr-defined]
from thinc.api import HashEmbed, Maxout, Model, add, chain, concatenate

from spacy_mwe.lang.spelling import clean, normalize
from spacy_mwe.network.convolution import NormedMaxout

# Long prefixes show the particle of `aufgeben`; long suffixes show inflection and clitics.
_PREFIXES, _SUFFIXES = (2, 3, 5), (1, 2, 3, 4)
_CACHED_TYPES = 30_000
_TYPES_AT_A_TIME = 500


def spelling_keys(text: str) -> list[int]:
    text = clean(text)
    word = normalize(BASE_NORMS.get(text, text))
    affixes = [f"{word[:n]}-" for n in _PREFIXES] + [f"-{word[-n:]}" for n in _SUFFIXES]
    return list(map(hash_string, (word, word_shape(text), *affixes)))


def build_embedding(width: int, word_rows: int, affix_rows: int) -> Model:
    """Rows of `spelling_keys` to vectors."""

    def table(rows: int, columns: range) -> Model:
        tables: list[Model] = [HashEmbed(width // 2, rows, column=i, seed=i + 1) for i in columns]
        return add(*tables) if len(tables) > 1 else tables[0]

    first_suffix = 2 + len(_PREFIXES)
    tables: Model = concatenate(
        HashEmbed(width, word_rows, column=0, seed=1),
        table(200, range(1, 2)),
        table(affix_rows, range(2, first_suffix)),
        table(affix_rows, range(first_suffix, first_suffix + len(_SUFFIXES))),
    )
    return chain(tables, Maxout(width, width + 3 * (width // 2), nP=2, normalize=True))


class TypeCache:
    """The vectors of the word types met lately. When it is full, it starts again.

    It knows a type by its hash alone, so it outlives a memory zone and serves any Vocab.
    """

    def __init__(self, embedding: Model) -> None:
        groups = embedding.layers[0].layers
        self._ops: Any = embedding.ops
        self._tables = [
            [node for node in group.walk(order="dfs_pre") if node.name == "hashembed"]
            for group in groups
        ]
        self._mix = NormedMaxout(embedding)
        self._lock = Lock()
        self._start(0)

    def __len__(self) -> int:
        return len(self._rows) - 1

    def _start(self, types: int) -> None:
        # Hash 0 stands for no word. A new array, since other threads may still read the old one.
        self._rows = {0: 0}
        self._vectors = numpy.zeros((1 + max(types, _CACHED_TYPES), self._mix.width), "float32")

    def __call__(self, orths: Any, strings: StringStore) -> Any:
        """A row for each hash; zeros for hash 0."""
        keys = orths.tolist()
        with self._lock:
            rows = list(map(self._rows.get, keys))
            if None in rows:
                self._add(keys, rows, strings)
                rows = list(map(self._rows.__getitem__, keys))
            vectors = self._vectors
        return vectors.take(numpy.array(rows), axis=0)

    def _add(self, keys: list[int], rows: list[int | None], strings: StringStore) -> None:
        new = list({key for key, row in zip(keys, rows, strict=True) if row is None})
        if len(self._rows) + len(new) > len(self._vectors):
            new = list(set(keys) - {0})
            self._start(len(new))
        for start in range(0, len(new), _TYPES_AT_A_TIME):
            some = new[start : start + _TYPES_AT_A_TIME]
            first, end = len(self._rows), len(self._rows) + len(some)
            self._vectors[first:end] = self._embed([strings[key] for key in some])
            self._rows.update(zip(some, range(first, end), strict=True))

    def _embed(self, texts: list[str]) -> Any:
        """What the embedding layer gives, without the cost of calling its thirty parts."""
        columns = iter(numpy.array(list(map(spelling_keys, texts)), dtype="uint64").T.copy())
        sums: list[Any] = []
        for group in self._tables:
            total = None
            for table in group:
                vectors = table.get_param("E")
                rows = self._ops.hash(next(columns), table.attrs["seed"]) % len(vectors)
                found = self._ops.gather_add(vectors, rows)
                total = found if total is None else total + found
            sums.append(total)
        return self._mix(numpy.concatenate(sums, axis=1))
