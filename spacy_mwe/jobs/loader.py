"""Telling workers which pipeline to load, in a form that is cheap to send with every shard."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.util import get_package_path, is_package

# A pipeline keeps every string that it has seen, so past this many it is loaded afresh.
MAX_NEW_STRINGS = 500_000

_loaded = threading.local()


class Loader(NamedTuple):
    load: Callable[..., Language]
    arguments: tuple[Any, ...]
    # When its files were saved, so that a resumed run does not mix two models' results.
    stamps: tuple[int, ...]

    @classmethod
    def of(cls, load: Callable[..., Language], name: str, *options: Any) -> "Loader":
        """`load(name, *options)`. Paths become absolute, for workers that start elsewhere."""
        if is_package(name):
            folder = get_package_path(name)
        elif (folder := Path(name)).is_dir():
            name = str(folder.resolve())
        options = tuple(o.absolute() if isinstance(o, Path) else o for o in options)
        files = [*sorted(folder.rglob("config.cfg")), *(o for o in options if isinstance(o, Path))]
        return cls(load, (name, *options), tuple(f.stat().st_mtime_ns for f in files if f.exists()))

    @property
    def name(self) -> str:
        return self.arguments[0]

    def pipeline(self) -> Language:
        """Loaded once for each worker thread."""
        if (
            getattr(_loaded, "loader", None) != self
            or len(_loaded.nlp.vocab.strings) > _loaded.limit
        ):
            _loaded.nlp = self.load(*self.arguments)
            _loaded.loader, _loaded.limit = self, len(_loaded.nlp.vocab.strings) + MAX_NEW_STRINGS
        return _loaded.nlp
