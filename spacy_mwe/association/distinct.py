"""Telling equal rows by their hashes, which is several times faster than comparing their text."""

import numpy as np
import polars as pl


def distinct_rows(
    rows: pl.DataFrame | pl.Series, expected: int = 1 << 22
) -> tuple[np.ndarray, np.ndarray]:
    """The first row of each kind, in order, and for every row which of those it equals.

    It is quicker when told that few kinds are `expected`.
    """
    hashes = (rows.hash() if isinstance(rows, pl.Series) else rows.hash_rows()).to_numpy()
    first, waiting = np.empty(len(hashes), np.int32), np.arange(len(hashes), dtype=np.int32)
    # `np.unique` would sort them all. A table settles all but the few that share a slot, and
    # those try again with other bits of their hash.
    while len(waiting):
        bits = min(len(waiting), expected).bit_length() + 1
        slots = (hashes >> np.uint64(64 - bits)).view(np.int64)
        table = np.empty(1 << bits, np.int32)
        table[slots[::-1]] = np.arange(len(waiting) - 1, -1, -1, dtype=np.int32)
        winner = table.take(slots)
        if len(waiting) == len(first):
            first = winner
        else:
            first[waiting] = waiting[winner]
        clashes = (hashes.take(winner) != hashes).nonzero()[0]
        waiting, hashes = waiting[clashes], hashes[clashes] * np.uint64(0x9E3779B97F4A7C15)
    firsts = (first == np.arange(len(first), dtype=np.int32)).nonzero()[0]
    number = np.empty(len(first), np.uint32)
    number[firsts] = np.arange(len(firsts))
    return firsts, number.take(first)
