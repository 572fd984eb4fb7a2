"""How well rankings put known expressions first."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

TOP = 1000
CUTOFFS = (10, 100, 1000)


def score_ranking(score: np.ndarray, known: np.ndarray, rejected: np.ndarray) -> dict[str, Any]:
    """The figures for one ranking. The arrays have an item a pair; a higher score is better.

    Equal scores share their mean rank, and count as one step of the average precision.
    """
    order = np.argsort(-score, kind="stable")
    ranks = pl.Series(score).rank("average", descending=True).to_numpy()
    known_rank, rejected_rank = (
        float(ranks[listed].mean()) if listed.any() else None for listed in (known, rejected)
    )
    top = order[:TOP]
    return {
        "average_precision": _average_precision(score[order], known[order]),
        "precision_at": {str(k): float(known[order[:k]].mean()) for k in CUTOFFS},
        "top_known": int(known[top].sum()),
        "top_rejected": int(rejected[top].sum()),
        "top_unknown": int((~known & ~rejected)[top].sum()),
        "mean_rank_known": known_rank,
        "mean_rank_rejected": rejected_rank,
        "mean_rank_difference": rejected_rank - known_rank
        if known_rank and rejected_rank
        else None,
    }


def _average_precision(sorted_score: np.ndarray, known: np.ndarray) -> float | None:
    if not known.any():
        return None
    # For each known pair, how many pairs score at least as high.
    reached = np.searchsorted(-sorted_score, -sorted_score[known], side="right")
    return float((known.cumsum()[reached - 1] / reached).mean())


def precision_curve(score: np.ndarray, known: np.ndarray) -> np.ndarray:
    """For each rank, the share of known pairs up to it."""
    return known[np.argsort(-score, kind="stable")].cumsum() / np.arange(1, len(known) + 1)


def compare_rankings(
    scores: Mapping[str, np.ndarray], known: np.ndarray, rejected: np.ndarray
) -> dict[str, Any]:
    return {
        "pairs": len(known),
        "known": int(known.sum()),
        "rejected": int(rejected.sum()),
        "measures": {name: score_ranking(score, known, rejected) for name, score in scores.items()},
    }


def format_comparison(comparison: dict[str, Any]) -> str:
    """The two tables of De Graaf (2013), and one of precision, as Markdown."""
    pairs, figures = comparison["pairs"], comparison["measures"]

    def table(title: str, columns: dict[str, str], style: str) -> str:
        rows = [["measure", *columns]]
        for name, row in figures.items():
            values = [(row | row["precision_at"])[key] for key in columns.values()]
            rows.append([name, *("-" if v is None else format(v, style) for v in values)])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
        padded = [[row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows]
        return "\n".join([title, "", *(f"| {' | '.join(row)} |" for row in padded)])

    kinds = ("known", "rejected")
    parts = [
        f"{pairs:,} pairs: {comparison['known']:,} known, {comparison['rejected']:,} rejected",
        table(f"In the top {min(TOP, pairs):,}", {k: f"top_{k}" for k in (*kinds, "unknown")}, ","),
        table(
            f"Mean rank (chance: {(pairs + 1) / 2:,.0f})",
            {kind: f"mean_rank_{kind}" for kind in (*kinds, "difference")},
            ",.0f" if pairs > TOP else ".1f",
        ),
        table(
            f"Precision (chance: {comparison['known'] / pairs:.3f})",
            {"average": "average_precision", **{f"at {k:,}": str(k) for k in CUTOFFS}},
            ".3f",
        ),
    ]
    return "\n\n".join(parts)
