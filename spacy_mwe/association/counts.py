"""Counts of pairs and of their evidence: adding them up, and saving them as Parquet."""

import io
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl
import srsly

from spacy_mwe.errors import InputError, check_version
from spacy_mwe.files import replacing
from spacy_mwe.lang.guess import other_language

FORMAT_VERSION = 1
METADATA_KEY = "spacy_mwe.counts"
MAX_EXAMPLES = 3

PAIR = ["verb", "relation", "noun"]
VARIANT = [*PAIR, "verb_form", "noun_form", "determiner"]
TALLIES = ["count", "passive", "noun_first", "distance", "modified", "extended"]
OFFSETS = ["verb_start", "verb_end", "noun_start", "noun_end"]
# For each table, its text columns and its integer columns.
_TABLES = {
    "variants": (VARIANT, TALLIES),
    "words": (["pos", "word"], ["count"]),
    "conjuncts": (["pos", "word", "other"], ["count"]),
    "examples": ([*PAIR, "text"], ["penalty", *OFFSETS]),
}


@dataclass(frozen=True)
class Settings:
    """What was counted. Counts add up only if their settings agree."""

    forms: bool = False
    prepositions: bool = False


@dataclass(frozen=True, eq=False)
class Counts:
    """All that ranking needs to know of a corpus."""

    settings: Settings
    tokens: int
    variants: pl.DataFrame  # Each way in which a pair was written, with tallies of its syntax.
    words: pl.DataFrame  # Every verb and noun, in a pair or not.
    conjuncts: pl.DataFrame  # "x and y", for verbs and for nouns.
    examples: pl.DataFrame  # A few sentences a pair; a lower penalty is a better example.

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {name: getattr(self, name) for name in _TABLES}

    @property
    def rows(self) -> int:
        return sum(table.height for table in self.tables.values())

    def pairs(self) -> pl.DataFrame:
        """A row a pair, in alphabetical order, with its tallies."""
        return self.variants.group_by(PAIR).agg(pl.col(TALLIES).sum()).sort(PAIR)

    def language_other_than(self, lang: str) -> str | None:
        """The name of the corpus's language, if its examples are plainly not in `lang`."""
        texts = self.examples["text"]
        return other_language(texts.gather_every(len(texts) // 2000 + 1), lang)

    def save(self, path: str | Path, metadata: dict[str, str] | None = None) -> None:
        """Write one Parquet file, in which the column `table` says what a row is."""
        named = [
            table.select(pl.lit(n).alias("table"), pl.all()) for n, table in self.tables.items()
        ]
        buffer = io.BytesIO()  # Polars would turn a full disk into an error of its own.
        pl.concat(named, how="diagonal").write_parquet(
            buffer,
            compression_level=1,
            statistics=False,
            metadata={METADATA_KEY: json.dumps(self._header()), **(metadata or {})},
        )
        with replacing(Path(path)) as scratch:
            scratch.write_bytes(buffer.getbuffer())

    @classmethod
    def load(cls, path: str | Path) -> "Counts":
        try:
            with open(path, "rb") as file:
                header = json.loads(pl.read_parquet_metadata(file).get(METADATA_KEY, "{}"))
                check_version(header.get("version"), FORMAT_VERSION, "counts", path)
                file.seek(0)
                rows = pl.read_parquet(file)
            tables = {
                name: rows.filter(table=name).select(*texts, *numbers)
                for name, (texts, numbers) in _TABLES.items()
            }
            return cls._from_header(header, tables)
        except (
            pl.exceptions.PolarsError,
            pl.exceptions.PanicException,
            json.JSONDecodeError,
            KeyError,
        ) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"not saved counts, or damaged ones: {cause}", path) from None

    def to_bytes(self) -> bytes:
        """A quick encoding for the way back from a worker."""
        tables = {name: table.write_ipc(None).getvalue() for name, table in self.tables.items()}
        return srsly.msgpack_dumps([self._header(), tables])

    @classmethod
    def from_bytes(cls, data: bytes) -> "Counts":
        header, tables = srsly.msgpack_loads(data)
        return cls._from_header(header, {n: pl.read_ipc(io.BytesIO(t)) for n, t in tables.items()})

    def _header(self) -> dict[str, Any]:
        return {"version": FORMAT_VERSION, "tokens": self.tokens, **asdict(self.settings)}

    @classmethod
    def _from_header(cls, header: dict[str, Any], tables: dict[str, pl.DataFrame]) -> "Counts":
        return cls(Settings(header["forms"], header["prepositions"]), header["tokens"], **tables)


def merge(parts: Iterable[Counts], slack: int = 1_000_000) -> Counts:
    """The sum of one or more counts. Memory stays within twice the result, plus `slack` rows."""
    waiting: list[Counts] = []
    rows = 0
    for part in parts:
        if waiting and part.settings != waiting[0].settings:
            raise InputError("counts made with different --forms or --prepositions do not add up")
        waiting.append(part)
        rows += part.rows
        if rows > 2 * waiting[0].rows + slack:
            # Polars' strings point into the parts' buffers; the round trip lets those go.
            waiting = [Counts.from_bytes(_sum(waiting).to_bytes())]
            rows = waiting[0].rows
    if not waiting:
        raise InputError("the input is empty")
    return _sum(waiting)


def _sum(parts: list[Counts]) -> Counts:
    tables = {}
    for name, (texts, numbers) in _TABLES.items():
        rows = pl.concat(getattr(part, name) for part in parts)
        if name == "examples":
            tables[name] = _best_examples(rows)
        else:
            tables[name] = rows.group_by(texts, maintain_order=True).agg(pl.col(numbers).sum())
    return replace(parts[0], tokens=sum(part.tokens for part in parts), **tables)  # type: ignore[arg-type]


def _best_examples(rows: pl.DataFrame) -> pl.DataFrame:
    """For each pair, the different sentences with the lowest penalty; of equal ones, the first."""
    return (
        rows.sort("penalty", maintain_order=True)
        .filter(pl.struct(*PAIR, "text").is_first_distinct())
        .filter(pl.int_range(pl.len()).over(PAIR) < MAX_EXAMPLES)
    )
