"""Features as 64-bit integers, worked out for a whole batch of candidates at once.

A feature is a tuple such as `("gap", True, 2)`. Its number is a polynomial in the hashes of its
parts, so all the combinations that a template makes of a table's columns are one matrix product.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy
from spacy.strings import hash_string  # type: ignore[attr-defined]

from spacy_mwe.memo import Memo

_BASE, _MODULUS = 0x9E3779B97F4A7C15, 1 << 64


def _number(part: Any) -> int:
    if isinstance(part, tuple):  # As the last part of a feature, it counts as several parts.
        number = 0
        for inner in reversed(part):
            number = (number * _BASE + NUMBERS[inner]) % _MODULUS
        return number
    return hash_string(
        part if isinstance(part, str) else f"\0{None if part is None else int(part)}"
    )


# Stored weights go by these numbers, so they must never change.
NUMBERS = Memo(_number)


class Templates:
    """The features that each row of a table has.

    A row holds its candidate's number, the `parts`, and then the `values`. A template is written as
    `name: part part * value`; without a value it has 1.
    """

    def __init__(self, parts: str, values: str, templates: str) -> None:
        part_names, value_names = parts.split(), ["1", *values.split()]
        lines = [line.strip() for line in templates.strip().splitlines()]
        self.width = len(part_names)
        self.factors = numpy.zeros((self.width, len(lines)), "uint64")
        self.names = numpy.zeros(len(lines), "uint64")
        self.value_columns = numpy.zeros(len(lines), "intp")
        for column, line in enumerate(lines):
            line, _, value = line.partition(" * ")
            name, _, used = line.partition(":")
            self.names[column] = NUMBERS[name] if name else 0
            self.value_columns[column] = value_names.index(value or "1")
            for power, part in enumerate(used.split(), bool(name)):
                self.factors[part_names.index(part), column] = pow(_BASE, power, _MODULUS)


class Features(NamedTuple):
    """Equally long arrays: each feature's candidate, number and value."""

    owners: numpy.ndarray
    numbers: numpy.ndarray
    values: numpy.ndarray


def compute(tables: Iterable[tuple[Templates, Sequence[tuple]]]) -> Features:
    found = []
    for templates, rows in tables:
        if not rows:
            continue
        owners, *columns = zip(*rows, strict=True)
        hashes = map(NUMBERS.__getitem__, chain.from_iterable(columns[: templates.width]))
        parts = numpy.fromiter(hashes, "uint64", templates.width * len(rows)).reshape(-1, len(rows))
        numbers = parts.T @ templates.factors + templates.names
        values = numpy.array([owners, *columns[templates.width :]], "float64").T
        owned = values[:, 0].astype("intp").repeat(len(templates.names))
        values[:, 0] = 1
        found.append((owned, numbers.ravel(), values[:, templates.value_columns].ravel()))
    return Features(*map(numpy.concatenate, zip(*found, strict=True)))


class Weights:
    """A weight for each feature number; any other feature has none."""

    def __init__(self, numbers: numpy.ndarray, weights: numpy.ndarray) -> None:
        order = numbers.argsort(kind="stable")
        # The last row takes the features that sort after all others.
        self._numbers = numpy.append(numbers[order], numpy.uint64(_MODULUS - 1))
        self._weights = numpy.append(weights[order], 0).astype("float32")

    @classmethod
    def by_feature(cls, weights: Mapping[tuple, float]) -> "Weights":
        numbers = numpy.array([_number(feature) for feature in weights], "uint64")
        return cls(numbers, numpy.array(list(weights.values())))

    def __len__(self) -> int:
        return len(self._numbers) - 1

    def __getitem__(self, numbers: numpy.ndarray) -> numpy.ndarray:
        rows = self._numbers.searchsorted(numbers)
        return self._weights[rows] * (self._numbers[rows] == numbers)

    def logits(self, features: Features) -> numpy.ndarray:
        """Each candidate's sum of weights."""
        return numpy.bincount(features.owners, self[features.numbers] * features.values)

    def to_dict(self) -> dict[str, bytes]:
        numbers, weights = self._numbers[:-1].astype("<u8"), self._weights[:-1].astype("<f4")
        return {"numbers": numbers.tobytes(), "weights": weights.tobytes()}

    @classmethod
    def from_dict(cls, stored: Mapping[str, bytes]) -> "Weights":
        numbers, weights = stored["numbers"], stored["weights"]
        return cls(numpy.frombuffer(numbers, "<u8"), numpy.frombuffer(weights, "<f4"))


def probabilities(logits: numpy.ndarray) -> list[float]:
    """SciPy has this function too, but is too slow to import for a pipeline that only tags."""
    return (1 / (1 + numpy.exp(-logits.clip(-30)))).tolist()
