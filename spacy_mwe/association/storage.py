"""Counts as a Parquet file, and as bytes on their way back from a worker."""

import io
import json
from pathlib import Path
from typing import Any

import polars as pl
import srsly

from spacy_mwe.association.counts import SCHEMAS, Counts, Settings
from spacy_mwe.errors import InputError, check_version
from spacy_mwe.files import replacing

FORMAT_VERSION = 2
METADATA_KEY = "spacy_mwe.counts"
_COLUMNS = {name: kind for schema in SCHEMAS.values() for name, kind in schema.items()}
_ROW_GROUP = 100_000


def save_counts(counts: Counts, path: Path, metadata: dict[str, str]) -> None:
    named = [table.lazy().with_columns(table=pl.lit(name)) for name, table in counts.tables.items()]
    buffer = io.BytesIO()  # Polars would turn a full disk into an error of its own.
    pl.concat(named, how="diagonal").select("table", *_COLUMNS).sink_parquet(
        buffer,
        compression="lz4",
        statistics=False,
        row_group_size=_ROW_GROUP,
        metadata={METADATA_KEY: json.dumps(_header(counts)), **metadata},
    )
    with replacing(path) as scratch:
        scratch.write_bytes(buffer.getbuffer())


def load_counts(path: str | Path, word: str | None) -> Counts:
    try:
        with open(path, "rb") as file:
            data = file.read()
        header = json.loads(pl.read_parquet_metadata(io.BytesIO(data)).get(METADATA_KEY, "{}"))
        check_version(header.get("version"), FORMAT_VERSION, "counts", path)
        if header["version"] == 1:
            from spacy_mwe.association.migration import from_version_1

            return from_version_1(header, pl.read_parquet(data), str(path))
        return _from_header(header, _read_tables(pl.scan_parquet(data), header["rows"], word))
    except (
        pl.exceptions.PolarsError,
        pl.exceptions.PanicException,
        json.JSONDecodeError,
        KeyError,
    ) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"not saved counts, or damaged ones: {cause}", path) from None


def _read_tables(
    rows: pl.LazyFrame, heights: dict[str, int], word: str | None
) -> dict[str, pl.DataFrame]:
    scans, start = {}, 0
    for name, height in heights.items():
        scans[name], start = rows.slice(start, height).select(*SCHEMAS[name]), start + height
    if word is None:
        return {name: scan.collect() for name, scan in scans.items()}
    pairs = scans.pop("pairs").collect()
    has_word = pl.any_horizontal(
        (" " + pl.col(side) + " ").str.contains(f" {word} ", literal=True)
        for side in ("verb", "noun")
    )
    wanted = pl.col("pair").is_in(pairs.select(has_word.arg_true()).to_series().implode())
    return {"pairs": pairs} | {
        name: (scan.filter(wanted) if "pair" in SCHEMAS[name] else scan).collect()
        for name, scan in scans.items()
    }


class _Encoded(bytes):
    """Bytes that still have their counts until they leave the process, to save decoding them."""

    counts: Counts

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return bytes, (bytes(memoryview(self)),)


def to_bytes(counts: Counts) -> bytes:
    tables = {name: table.write_ipc(None).getbuffer() for name, table in counts.tables.items()}
    encoded = _Encoded(srsly.msgpack_dumps([_header(counts), tables]))
    encoded.counts = counts
    return encoded


def from_bytes(data: bytes) -> Counts:
    if isinstance(data, _Encoded):
        return data.counts
    header, tables = srsly.msgpack_loads(data)
    return _from_header(header, {n: pl.read_ipc(io.BytesIO(t)) for n, t in tables.items()})


def _header(counts: Counts) -> dict[str, Any]:
    return {
        "version": FORMAT_VERSION,
        "tokens": counts.tokens,
        "lang": counts.lang,
        "forms": counts.settings.forms,
        "relations": counts.settings.relations,
        "rows": {name: table.height for name, table in counts.tables.items()},
    }


def _from_header(header: dict[str, Any], tables: dict[str, pl.DataFrame]) -> Counts:
    settings = Settings(header["forms"], tuple(header["relations"]))
    return Counts(settings, header["lang"], header["tokens"], **tables)
