"""What our pipeline components share: a scorer, and versioned state that is plain data."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.pipeline import Pipe

from spacy_mwe.errors import check_version


class Component(Pipe):
    """A component whose state is saved as msgpack, so loading it never runs code."""

    format_version = 1

    def __init__(self, name: str, scorer: Callable[..., dict[str, Any]] | None = None) -> None:
        self.name = name
        self.scorer = scorer

    def dump_state(self) -> dict[str, Any]:
        raise NotImplementedError

    def load_state(self, state: dict[str, Any]) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps({"version": self.format_version, **self.dump_state()})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        state = srsly.msgpack_loads(data, use_list=False)
        check_version(state.pop("version", None), self.format_version, f"component '{self.name}'")
        self.load_state(state)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / "state.msgpack").write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes((Path(path) / "state.msgpack").read_bytes())
