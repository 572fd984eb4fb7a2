"""The HTML report in which a lexicographer reviews ranked candidates."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl

from spacy_mwe.association.counts import PAIR, Counts
from spacy_mwe.association.features import PAIR_EVIDENCE, WORD_EVIDENCE
from spacy_mwe.association.measures import MEASURES
from spacy_mwe.association.relations import RELATIONS, kind_of
from spacy_mwe.render.templating import template

_CURVE_POINTS = 80
_COMPARISON = ("reference_count", "files", "dispersion")


def draw_candidates(
    table: pl.DataFrame,
    counts: Counts,
    title: str,
    measure: str,
    curves: Mapping[str, np.ndarray] | None = None,
) -> Iterator[str]:
    """A page for `discover`'s table. `curves` holds each measure's precision by rank."""
    rounded = pl.col(pl.Float32, pl.Float64).cast(pl.Float64).round(3)
    # For each measure, the column that holds it. That of the ranking comes first.
    others = {name: name if name in table.columns else "count" for name in MEASURES}
    measures = {measure: "score"} | {name: c for name, c in others.items() if name != measure}
    data = {
        "title": title,
        "corpus": _corpus_identity(counts),
        # Version 1 of the marks was kept under this name.
        "titleHash": hashlib.sha256(title.encode(errors="replace")).hexdigest()[:16],
        "keyColumns": PAIR,
        "entryColumns": ["expression", "pos"],
        "comparison": [name for name in _COMPARISON if name in table.columns],
        "numbers": ["rank", *(name for name, kind in table.schema.items() if kind.is_numeric())],
        "columns": table.columns,
        "rows": table.with_columns(rounded).rows(),
        "evidence": PAIR_EVIDENCE | WORD_EVIDENCE,
        "measures": [name for name in MEASURES if name in table.columns],
    }
    sizes = Counter(map(kind_of, table["relation"]))
    relations = [(name, r.description, sizes[name]) for name, r in RELATIONS.items() if sizes[name]]
    return template("discovery/page.html").generate(
        title=title,
        measures=measures,
        relations=relations,
        data=data,
        chart=_chart(curves) if curves else None,
    )


def _corpus_identity(counts: Counts) -> str:
    """The name under which a browser keeps a corpus's marks.

    It comes from the corpus's size and its verbs' and nouns' frequencies, which file names and the
    choice of pairs leave alone. Computing it in another way would cut users off from their marks.
    """
    words = counts.words.filter(pl.col("pos").is_in(["VERB", "NOUN"]))
    listing = words.select("pos", "word", "count").sort(pl.all()).write_csv(quote_style="never")
    return hashlib.sha256(f"{counts.tokens}\n{listing}".encode()).hexdigest()[:16]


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
