"""Containers that open in milliseconds, since each value is unpacked when it is first read."""

import json
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Any

import numpy
from isal import isal_zlib

_decode = json.JSONDecoder().raw_decode
_encode = json.JSONEncoder(separators=(",", ":")).encode
Restore = Callable[[Any], Any] | None


class PackedList:
    """Lists or dicts, packed as compressed lines of JSON. `restore` rebuilds one from its JSON."""

    def __init__(self, packed: bytes = b"", restore: Restore = None) -> None:
        self._restore = restore
        self._lines = b"\n" + (isal_zlib.decompress(packed) if packed else b"")
        self._ends = (numpy.frombuffer(self._lines, "uint8") == ord("\n")).nonzero()[0]
        self._values: list[Any] = [None] * (len(self._ends) - 1)

    def _line(self, number: int) -> str:
        return self._lines[self._ends.item(number) + 1 : self._ends.item(number + 1)].decode()

    def __getitem__(self, number: int) -> Any:
        if (value := self._values[number]) is None:
            value = _decode(self._line(number))[0]
            value = self._values[number] = self._restore(value) if self._restore else value
        return value

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def append(self, value: Any) -> None:
        self._values.append(value)

    def pack(self) -> bytes:
        lines = (self._line(n) if v is None else _encode(v) for n, v in enumerate(self._values))
        return isal_zlib.compress("\n".join([*lines, ""]).encode(), 3)


class PackedTable(Mapping[str, Any]):
    """The same with a string for each value's key."""

    def __init__(self, packed: tuple[bytes, bytes] | None = None, restore: Restore = None) -> None:
        keys, values = packed or (b"", b"")
        self._values = PackedList(values, restore)
        self._numbers = dict(zip(json.loads(isal_zlib.decompress(keys)) if keys else (), count()))

    def get(self, key: str, default: Any = None) -> Any:
        number = self._numbers.get(key)
        return default if number is None else self._values[number]

    def __getitem__(self, key: str) -> Any:
        return self._values[self._numbers[key]]

    def setdefault(self, key: str, value: Any) -> Any:
        if key not in self._numbers:
            self._numbers[key] = len(self._values)
            self._values.append(value)
        return self[key]

    def __contains__(self, key: object) -> bool:
        return key in self._numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def pack(self) -> tuple[bytes, bytes]:
        return isal_zlib.compress(_encode(list(self._numbers)).encode(), 3), self._values.pack()
