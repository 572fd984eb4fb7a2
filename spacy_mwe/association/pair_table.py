"""The part of the counts that a pipeline carries. Reading it needs NumPy only."""

import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import srsly

from spacy_mwe.association.measures import DEFAULT, MEASURES, Frequencies
from spacy_mwe.doc.association import PairScores
from spacy_mwe.embedded import LANGUAGES, embedded_path
from spacy_mwe.errors import InputError

if TYPE_CHECKING:
    from spacy_mwe.association.counts import Counts
    from spacy_mwe.association.weights import Weights

FACTORY = "mwe_association"
SCORE_SCALE = 100  # Scores are kept to two decimals.
_KEY_COLUMNS = 3


class Measures(Mapping[str, float | None]):
    """A pair's every score by name, each worked out from its frequencies when it is read."""

    def __init__(self, score: float | None, frequencies: tuple[int, ...]) -> None:
        self._score, self._frequencies = score, frequencies

    def __getitem__(self, name: str) -> float | None:
        if name == DEFAULT:
            return self._score
        measure = MEASURES[name]
        if not self._frequencies:
            return None
        return measure(Frequencies(*np.array(self._frequencies, float)[:, None])).item()

    def __iter__(self) -> Iterator[str]:
        return iter((DEFAULT, *MEASURES))

    def __len__(self) -> int:
        return 1 + len(MEASURES)

    def __repr__(self) -> str:
        return repr(dict(self))


class PairTable:
    """A row a pair: the numbers of its three words, its score, and its frequencies."""

    def __init__(self, words: list[str], rows: np.ndarray, forms: bool, prepositions: bool) -> None:
        self.words, self.rows, self.forms, self.prepositions = words, rows, forms, prepositions
        self._numbers = {word: number for number, word in enumerate(words)}
        self._keys = self._key(*rows.T[:_KEY_COLUMNS])

    @classmethod
    def from_counts(
        cls, counts: "Counts", min_count: int, max_pairs: int | None, weights: "Weights | None"
    ) -> "PairTable":
        """Score all the pairs, then keep the most frequent."""
        import polars as pl

        from spacy_mwe.association import ranking
        from spacy_mwe.association.counts import PAIR
        from spacy_mwe.association.evidence import FREQUENCY_COLUMNS, gather_evidence
        from spacy_mwe.association.relations import DEFAULT_RELATIONS
        from spacy_mwe.association.weights import load_weights

        counts = counts.only(DEFAULT_RELATIONS)
        if counts.pairs.is_empty():
            raise InputError("the counts have no verb-noun pairs; count with --relation obj")
        pairs = ranking.add_default_score(gather_evidence(counts), weights or load_weights())
        pairs = ranking.frequent_enough(pairs, min_count)
        if max_pairs:
            pairs = pairs.sort("count", DEFAULT, descending=True, maintain_order=True).head(
                max_pairs
            )
        words = pl.concat(pairs[name] for name in PAIR).unique().sort()
        rows = pairs.select(
            pl.col(PAIR).replace_strict(words, pl.int_range(len(words), eager=True)),
            (pl.col(DEFAULT) * SCORE_SCALE).round(),
            *FREQUENCY_COLUMNS,
        )
        settings = counts.settings
        array = rows.cast(pl.Int64).sort(PAIR).to_numpy()
        return cls(words.to_list(), array, settings.forms, "prep" in settings.relations)

    def __len__(self) -> int:
        return len(self.rows)

    def has_word(self, word: str) -> bool:
        return word in self._numbers

    def _key(self, verb: Any, relation: Any, noun: Any) -> Any:
        return (verb * len(self.words) + relation) * len(self.words) + noun

    def look_up(self, verb: str, relation: str, noun: str) -> PairScores:
        numbers = [self._numbers.get(word) for word in (verb, relation, noun)]
        if None not in numbers:
            key = self._key(*numbers)
            place = self._keys.searchsorted(key)
            if place < len(self) and self._keys[place] == key:
                row = self.rows[place, _KEY_COLUMNS:].tolist()
                score, frequencies = row[0] / SCORE_SCALE, tuple(row[1:])
                return PairScores(score, frequencies, Measures(score, frequencies))
        return PairScores(None, (), Measures(None, ()))

    def to_dict(self) -> dict[str, Any]:
        # Column by column and byte by byte, the numbers compress to a tenth.
        planes = np.ascontiguousarray(self.rows, "<i8").view(np.uint8).T.tobytes()
        settings = {"forms": self.forms, "prepositions": self.prepositions}
        return {"words": self.words, "rows": zlib.compress(planes), **settings}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "PairTable":
        width = 8 * (_KEY_COLUMNS + 1 + len(Frequencies._fields))
        planes = np.frombuffer(zlib.decompress(stored["rows"]), np.uint8).reshape(width, -1)
        rows = np.ascontiguousarray(planes.T).view("<i8")
        return cls(list(stored["words"]), rows, stored["forms"], stored["prepositions"])


def embedded_state(lang: str) -> bytes | None:
    """The saved component of the language's embedded pipeline, if there is one."""
    path = embedded_path(lang) / FACTORY / "state.msgpack" if lang in LANGUAGES else None
    return path.read_bytes() if path and path.is_file() else None


@cache
def embedded_table(lang: str) -> PairTable | None:
    state = embedded_state(lang)
    return None if state is None else PairTable.from_dict(srsly.msgpack_loads(state)["table"])
