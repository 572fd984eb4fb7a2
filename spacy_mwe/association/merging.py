"""Adding counts up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import polars as pl

from spacy_mwe.association.counts import PAIR, TALLIES, TRAITS, Counts, typed, with_sentences
from spacy_mwe.association.distinct import distinct_rows
from spacy_mwe.association.samples import MAX_SAMPLES
from spacy_mwe.errors import InputError


def merge(parts: Iterable[Counts], slack: int = 4_000_000) -> Counts:
    """The sum of one or more counts. Memory stays within twice the result, plus `slack` rows."""
    waiting: list[Counts] = []
    languages: Counter[str] = Counter()
    rows = 0
    for part in parts:
        if waiting and part.settings != waiting[0].settings:
            raise InputError("counts made with different --forms or --relation do not add up")
        waiting.append(part)
        languages[part.lang] += part.tokens if part.lang else 0
        rows += part.rows
        if rows > 2 * waiting[0].rows + slack:
            waiting = [_sum(waiting, "")]
            rows = waiting[0].rows
    if not waiting:
        raise InputError("the input is empty")
    total = _sum(waiting, languages.most_common(1)[0][0])
    return replace(total, **{name: typed(name, table) for name, table in total.tables.items()})  # type: ignore[arg-type]


def _sum(parts: list[Counts], lang: str) -> Counts:
    """Empties `parts`, so that each table's memory is free as soon as it is summed."""
    settings, tokens = parts[0].settings, sum(part.tokens for part in parts)
    tables = [part.tables for part in parts]
    parts.clear()
    numbers: dict[str, list[np.ndarray]] = {}  # For each part, the new numbers of its rows.

    def stack(name: str) -> pl.DataFrame:
        return pl.concat(
            [_renumber(part.pop(name), numbers, place) for place, part in enumerate(tables)],
            how="vertical_relaxed",
            rechunk=True,
        )

    def add(name: str, keys: list[str], sums: list[str], known_as: str = "") -> pl.DataFrame:
        ends = np.cumsum([part[name].height for part in tables])
        rows = stack(name)
        firsts, places = distinct_rows(rows.select(keys))
        if known_as:
            numbers[known_as] = np.split(places, ends[:-1])
        totals = {
            column: np.bincount(places, rows[column].to_numpy(), len(firsts)).astype(np.int64)
            for column in sums
        }
        return rows.drop(sums)[firsts].with_columns(**totals)

    summed = {
        "files": add("files", ["name"], ["tokens"], known_as="file"),
        "pairs": add("pairs", PAIR, TALLIES, known_as="pair"),
        "variants": add("variants", ["pair", *TRAITS], ["count"]),
        "spread": add("spread", ["pair", "file"], ["count"]),
        "words": add("words", ["pos", "word"], ["count"]),
        "conjuncts": add("conjuncts", ["pos", "word", "other"], ["count"]),
    }
    sentences = add("sentences", ["text"], [], known_as="sentence")
    summed["samples"], summed["sentences"] = _draw_samples(stack("samples"), sentences)
    return Counts(settings, lang, tokens, **summed)


def _renumber(table: pl.DataFrame, numbers: dict[str, list[np.ndarray]], part: int) -> pl.DataFrame:
    references = numbers.keys() & set(table.columns)
    return table.with_columns(**{n: numbers[n][part][table[n].to_numpy()] for n in references})


def _draw_samples(
    samples: pl.DataFrame, sentences: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Up to `MAX_SAMPLES` occurrences a pair, from different sentences, and those sentences.

    The sentences with the lowest hashes win. That is a fair draw, however the corpus was cut.
    """
    lot = sentences["text"].hash().arg_sort().arg_sort().to_numpy()
    pair, sentence = samples["pair"].to_numpy().astype(np.int64), samples["sentence"].to_numpy()
    keys = pair << 32 | lot[sentence]
    order = pl.Series(keys).arg_sort().to_numpy()
    order = order[np.diff(keys[order], prepend=-1) != 0]
    in_time = np.ones(len(order), bool)
    in_time[MAX_SAMPLES:] = pair[order[MAX_SAMPLES:]] != pair[order[:-MAX_SAMPLES]]
    samples, sentences = with_sentences(samples[order[in_time]], sentences)
    # Polars' strings point into their shard's buffer. Copying those that stay lets that go.
    return samples, sentences.with_columns(pl.col("text") + "")
