"""A table that opens in milliseconds, since each value is unpacked only when it is first read."""

import json
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Any

import numpy
from isal import isal_zlib

_decode = json.JSONDecoder().raw_decode
_encode = json.JSONEncoder(separators=(",", ":")).encode


class PackedTable(Mapping[str, Any]):
    """Strings to lists or dicts. `restore` rebuilds a value from what JSON made of it.

    Packed, it is compressed lines of JSON: the list of keys, and then each value.
    """

    def __init__(self, packed: bytes = b"", restore: Callable[[Any], Any] | None = None) -> None:
        self._restore = restore
        self._lines = isal_zlib.decompress(packed) if packed else b"[]\n"
        self._ends = (numpy.frombuffer(self._lines, "uint8") == ord("\n")).nonzero()[0]
        # A value that is still packed is its number here.
        self._values: dict[str, Any] = dict(zip(json.loads(self._lines[: self._ends[0]]), count()))

    def _line(self, number: int) -> str:
        return self._lines[self._ends.item(number) + 1 : self._ends.item(number + 1)].decode()

    def get(self, key: str, default: Any = None) -> Any:
        value = self._values.get(key, default)
        if type(value) is int:
            value = _decode(self._line(value))[0]
            value = self._values[key] = self._restore(value) if self._restore else value
        return value

    def __getitem__(self, key: str) -> Any:
        if (value := self.get(key)) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: Any) -> None:
        self._values[key] = value

    def setdefault(self, key: str, value: Any) -> Any:
        self._values.setdefault(key, value)
        return self.get(key)

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def pack(self) -> bytes:
        values = (self._line(v) if type(v) is int else _encode(v) for v in self._values.values())
        return isal_zlib.compress("\n".join([_encode(list(self._values)), *values, ""]).encode(), 3)
