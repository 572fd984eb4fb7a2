"""Telling workers which pipeline to load, in a form that is cheap to send with every shard."""

import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from isal.isal_zlib import crc32
from spacy.language import Language
from spacy.util import get_package_path, is_package

# A pipeline keeps every string that it has seen, so past this many it is loaded afresh.
MAX_NEW_STRINGS = 500_000

_loaded = threading.local()


class Loader(NamedTuple):
    load: Callable[..., Language]
    arguments: tuple[Any, ...]
    # Of what the files hold, so that a resumed run does not mix two models' or lists' results.
    checksum: int

    @classmethod
    def of(cls, load: Callable[..., Language], name: str, *options: Any) -> "Loader":
        """`load(name, *options)`. Paths become absolute, for workers that start elsewhere."""
        files = pipeline_files(name)
        if not is_package(name) and Path(name).is_dir():
            name = str(Path(name).resolve())
        options = tuple(o.absolute() if isinstance(o, Path) else o for o in options)
        for path in (option for option in options if isinstance(option, Path)):
            files += sorted(path.rglob("*")) if path.is_dir() else [path]
        return cls(load, (name, *options), _checksum(filter(Path.is_file, files)))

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


def pipeline_files(name: str) -> list[Path]:
    """What spaCy reads when it loads this package or folder."""
    folder = get_package_path(name) if is_package(name) else Path(name)
    configs = folder.rglob("config.cfg") if is_package(name) else folder.glob("config.cfg")
    return sorted(
        file
        for config in configs
        for pattern in ("config.cfg", "meta.json", "tokenizer", "[!.]*/**/*")
        for file in config.parent.glob(pattern)
    )


def _checksum(files: Iterable[Path]) -> int:
    crc = 0
    for path in files:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                crc = crc32(block, crc)
    return crc
