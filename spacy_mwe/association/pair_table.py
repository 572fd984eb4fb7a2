"""The part of the counts that a pipeline carries. Reading it needs NumPy only."""

import zlib
from typing import TYPE_CHECKING, Any

import numpy as np

from spacy_mwe.association.annotation import PairScores
from spacy_mwe.association.measures import DEFAULT, Frequencies

if TYPE_CHECKING:
    from spacy_mwe.association.counts import Counts
    from spacy_mwe.association.ranking import Weights

SCORE_SCALE = 100  # Scores are kept to two decimals.
_KEY_COLUMNS = 3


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

        pairs = ranking.add_default_score(
            gather_evidence(counts), weights or ranking.load_weights()
        )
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
        return cls(words.to_list(), array, settings.forms, settings.prepositions)

    def __len__(self) -> int:
        return len(self.rows)

    def _key(self, verb: Any, relation: Any, noun: Any) -> Any:
        return (verb * len(self.words) + relation) * len(self.words) + noun

    def look_up(self, verb: str, relation: str, noun: str) -> PairScores:
        numbers = [self._numbers.get(word) for word in (verb, relation, noun)]
        if None not in numbers:
            key = self._key(*numbers)
            place = self._keys.searchsorted(key)
            if place < len(self) and self._keys[place] == key:
                score, *frequencies = self.rows[place, _KEY_COLUMNS:].tolist()
                return PairScores(score / SCORE_SCALE, tuple(frequencies))
        return PairScores()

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
