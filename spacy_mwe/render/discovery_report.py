"""The HTML report in which a lexicographer reviews ranked candidates."""

import hashlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl

from spacy_mwe.association.counts import PAIR, Counts
from spacy_mwe.association.evidence import PAIR_EVIDENCE, WORD_EVIDENCE
from spacy_mwe.association.measures import MEASURES
from spacy_mwe.render.candidates import corpus_identity
from spacy_mwe.render.templating import template

_CURVE_POINTS = 80


def draw_candidates(
    candidates: pl.DataFrame,
    counts: Counts,
    title: str,
    measure: str,
    curves: Mapping[str, np.ndarray] | None = None,
) -> Iterator[str]:
    """A page for `discover`'s table. `curves` holds each measure's precision by rank."""
    table = candidates.drop("parts")
    rounded = pl.col(pl.Float32, pl.Float64).cast(pl.Float64).round(3)
    # For each measure, the column that holds it. That of the ranking comes first.
    others = {name: name if name in table.columns else "count" for name in MEASURES}
    measures = {measure: "score"} | {name: c for name, c in others.items() if name != measure}
    data = {
        "title": title,
        "corpus": corpus_identity(counts),
        # Version 1 of the marks was kept under this name.
        "titleHash": hashlib.sha256(title.encode(errors="replace")).hexdigest()[:16],
        "keyColumns": PAIR,
        "columns": table.columns,
        "rows": table.with_columns(rounded).rows(),
        "evidence": PAIR_EVIDENCE | WORD_EVIDENCE,
        "measures": [name for name in MEASURES if name in table.columns],
    }
    return template("discovery/page.html").generate(
        title=title, measures=measures, data=data, chart=_chart(curves) if curves else None
    )


def _chart(curves: Mapping[str, np.ndarray]) -> dict[str, Any]:
    """Each curve's points as shares of the plot's size. The rank axis is logarithmic."""
    last = len(next(iter(curves.values())))
    first = 10 if last >= 100 else 1
    ranks = np.unique(np.geomspace(first, last, _CURVE_POINTS).round().astype(int))
    top = max(0.1, np.ceil(10 * max(curve[ranks - 1].max() for curve in curves.values())) / 10)

    def across(rank: Any) -> Any:
        return np.log(rank / first) / np.log(max(last / first, 2))

    return {
        "curves": {
            name: list(zip(across(ranks).tolist(), (curve[ranks - 1] / top).tolist(), strict=True))
            for name, curve in curves.items()
        },
        "ranks": {f"{10**n:,}": across(10**n) for n in range(10) if first <= 10**n <= last},
        "precisions": {f"{p:.0%}": p / top for p in np.arange(0, top + 0.01, 0.1)},
    }
