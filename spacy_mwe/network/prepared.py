"""What is worked out from a network's weights once, and again only when they change."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Prepared(Generic[T]):
    """Holds one such value. A copy or a pickle starts empty."""

    def __init__(self) -> None:
        self._held: tuple[Any, bytes, T] | None = None

    def get(self, weights: Any, prepare: Callable[[], T]) -> T:
        """`weights` is an array that changes whenever the network does.

        Loading replaces the array. Training writes into it, which its first row gives away.
        """
        held, sample = self._held, weights[0].tobytes()
        if held is None or held[0] is not weights or held[1] != sample:
            held = self._held = weights, sample, prepare()
        return held[2]

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Prepared, ()
