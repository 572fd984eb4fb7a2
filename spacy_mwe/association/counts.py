"""Counts of pairs and of their evidence."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from spacy_mwe.association.relations import ALL_RELATIONS
from spacy_mwe.association.samples import COMPANIONS, WORD_END
from spacy_mwe.errors import InputError
from spacy_mwe.lang.guess import other_language

PAIR = ["verb", "relation", "noun"]
TRAITS = ["verb_form", "noun_form", "determiner"]
TALLIES = ["count", "passive", "noun_first", "distance", "modified", "extended", "pronominal"]
# A pair's relation as `--relation` names it: `prep` for `prep:into`.
KIND = pl.col("relation").str.split_exact(":", 0).struct[0].alias("kind")

_Text, _Row, _Sum = pl.String, pl.UInt32, pl.Int64
# `pair`, `file` and `sentence` are row numbers in the table of that name.
SCHEMAS: dict[str, dict[str, type[pl.DataType]]] = {
    "pairs": dict.fromkeys(PAIR, _Text) | dict.fromkeys(TALLIES, _Sum),
    "variants": {"pair": _Row, **dict.fromkeys(TRAITS, _Text), "count": _Sum},
    "files": {"name": _Text, "tokens": _Sum},
    "spread": {"pair": _Row, "file": _Row, "count": _Sum},
    "words": {"pos": _Text, "word": _Text, "count": _Sum},
    "conjuncts": {"pos": _Text, "word": _Text, "other": _Text, "count": _Sum},
    "sentences": {"file": _Row, "text": _Text},
    "samples": dict.fromkeys(["pair", "sentence", "verb_at", "noun_at"], _Row)
    | dict.fromkeys(COMPANIONS, pl.Int8),
}


@dataclass(frozen=True)
class Settings:
    """What was counted. Counts add up only if their settings agree."""

    forms: bool = False
    relations: tuple[str, ...] = ALL_RELATIONS

    def choose(
        self, wanted: tuple[str, ...] | None, default: tuple[str, ...], path: Path | None = None
    ) -> tuple[str, ...]:
        """All the relations that are `wanted`, or else those of `default` that there are."""
        if missing := [name for name in wanted or () if name not in self.relations]:
            raise InputError(
                f"was counted without --relation {missing[0]}; count it again, or ask only for "
                f"what it has: {', '.join(self.relations)}",
                path or "the corpus",
            )
        return wanted or tuple(name for name in default if name in self.relations) or self.relations


@dataclass(frozen=True, eq=False)
class Counts:
    """All that ranking needs to know of a corpus."""

    settings: Settings
    lang: str  # Empty if neither the user nor the words told it.
    tokens: int
    pairs: pl.DataFrame  # With tallies of their syntax.
    variants: pl.DataFrame  # Each way in which a pair was written.
    files: pl.DataFrame
    spread: pl.DataFrame  # How often each file has a pair.
    words: pl.DataFrame  # Every verb and noun, in a pair or not, and what other relations need.
    conjuncts: pl.DataFrame  # "x and y", for verbs and for nouns.
    sentences: pl.DataFrame  # Those of the samples.
    samples: pl.DataFrame  # Some occurrences of each pair; see `samples.py`.

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {name: getattr(self, name) for name in SCHEMAS}

    @property
    def rows(self) -> int:
        return sum(table.height for table in self.tables.values())

    def __repr__(self) -> str:
        sizes = f"{self.pairs.height:,} different pairs in {self.tokens:,} words"
        return f"<Counts of {sizes}: {', '.join(self.settings.relations)}>"

    def only(self, relations: Iterable[str]) -> "Counts":
        """The counts of those of these relations that there are."""
        kept = tuple(name for name in self.settings.relations if name in relations)
        if kept == self.settings.relations:
            return self
        is_kept = self.pairs.select(KIND.is_in(kept)).to_series()
        numbers = pl.Series("pair", is_kept.to_numpy().cumsum(dtype=np.uint32) - np.uint32(1))
        tables = {"pairs": self.pairs.filter(is_kept)}
        for name in ("variants", "spread", "samples"):
            table = self.tables[name].filter(is_kept.gather(self.tables[name]["pair"]))
            tables[name] = table.with_columns(numbers.gather(table["pair"]))
        tables["samples"], tables["sentences"] = with_sentences(tables["samples"], self.sentences)
        return replace(self, settings=replace(self.settings, relations=kept), **tables)  # type: ignore[arg-type]

    def language_other_than(self, lang: str) -> str | None:
        """The name of the corpus's language, if its sentences are plainly not in `lang`."""
        texts = self.sentences["text"].gather_every(self.sentences.height // 2000 + 1)
        return other_language(texts.str.replace_all(WORD_END, "", literal=True), lang)

    def save(self, path: str | Path, metadata: dict[str, str] | None = None) -> None:
        """Write one Parquet file, in which the column `table` says what a row is."""
        from spacy_mwe.association.storage import save_counts

        save_counts(self, Path(path), metadata or {})

    @staticmethod
    def load(path: str | Path, word: str | None = None) -> "Counts":
        """Saved counts of any version.

        With `word`, only the pairs that have it get their variants, spread and samples.
        """
        from spacy_mwe.association.storage import load_counts

        return load_counts(path, word)


def with_sentences(
    samples: pl.DataFrame, sentences: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The samples, and only the sentences that they need."""
    sentence = samples["sentence"].to_numpy()
    is_used = np.bincount(sentence, minlength=sentences.height) > 0
    number = is_used.cumsum(dtype=np.uint32) - np.uint32(1)
    return samples.with_columns(sentence=number[sentence]), sentences.filter(is_used)


def typed(name: str, table: pl.DataFrame, loosely: bool = False) -> pl.DataFrame:
    """The table with just the columns that it has in counts.

    `loosely` leaves words and tallies in the smaller types that they have until `merge`.
    """
    return pl.DataFrame(
        [
            table[column] if loosely and kind in (_Text, _Sum) else table[column].cast(kind)
            for column, kind in SCHEMAS[name].items()
        ]
    )
