"""A bounded cache that is as quick to read as a dict."""

from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V], Generic[K, V]):
    """`memo[key]` is `compute(key)`. A full memo starts afresh."""

    def __init__(self, compute: Callable[[K], V], limit: int = 60_000) -> None:
        self.compute, self.limit = compute, limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.compute(key)
        return value

    def __reduce__(self) -> tuple[type, tuple[Callable[[K], V], int]]:
        return Memo, (self.compute, self.limit)
