"""Whether a word's near-synonyms can take its place in a pair."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, diags_array

NEIGHBOURS = 10
MIN_COUNT = 5  # A rarer word has no distribution to compare.
MAX_CANDIDATES = 5000  # Neighbours come from the most frequent words, which bounds the work.
BLOCK = 1000
SHOWN = 3


def find_substitutes(pairs: pl.DataFrame, conjuncts: pl.DataFrame) -> pl.DataFrame:
    """For each row of `word`, `partner` and `count`: how many neighbours the word has, how many
    of them also occur with the partner, and the most frequent of those `substitutes`.

    `conjuncts` has the columns `word`, `other` and `count`.
    """
    names = pairs["word"].unique().sort()
    word, partner = (pairs[name].rank("dense").to_numpy() - 1 for name in ("word", "partner"))
    counts = csr_array((pairs["count"].cast(float).to_numpy(), (word, partner)))
    neighbours = pl.concat([_by_distribution(counts), _by_coordination(conjuncts, names)]).unique()

    rows = pl.DataFrame({"word": word, "partner": partner, "count": pairs["count"]})
    rows = rows.cast(pl.Int64).with_row_index("row")
    others = rows.lazy().select("partner", "count", other="word")
    attested = (
        rows.lazy()
        .drop("count")
        .join(neighbours.lazy(), on="word")
        .join(others, on=["other", "partner"])
        .group_by("row")
        .agg(pl.col("other").top_k_by(["count", "other"], SHOWN), attested=pl.len())
        .collect(engine="streaming")
    )
    name = pl.element().replace_strict(pl.int_range(len(names), eager=True), names)
    return (
        rows.join(neighbours.group_by("word").len(), on="word", how="left")
        .join(attested, on="row", how="left")
        .sort("row")
        .select(
            neighbours=pl.col("len").fill_null(0),
            attested=pl.col("attested").fill_null(0),
            substitutes=pl.col("other").fill_null([]).list.eval(name).cast(pl.List(pl.String)),
        )
    )


def _by_distribution(counts: csr_array) -> pl.DataFrame:
    """Words that have the same partners: the cosine of their positive PMI vectors."""
    totals, cells = counts.sum(axis=1), counts.tocoo()
    expected = totals[cells.row] * counts.sum(axis=0)[cells.col] / totals.sum()
    # PMI overrates what was seen once or twice.
    weights = np.log(cells.data / expected).clip(0) * cells.data / (cells.data + 1)
    vectors = csr_array((weights, (cells.row, cells.col)), shape=counts.shape)
    vectors.eliminate_zeros()
    vectors = diags_array(1 / np.sqrt(vectors.power(2).sum(axis=1)).clip(1e-9)) @ vectors
    words = np.argsort(-totals, kind="stable")[: (totals >= MIN_COUNT).sum()]
    candidates = words[:MAX_CANDIDATES]
    targets = vectors[candidates].T.tocsr()
    found = [pl.DataFrame(schema={"word": pl.Int64, "other": pl.Int64, "likeness": pl.Float64})]
    for start in range(0, len(words), BLOCK):
        block = words[start : start + BLOCK]
        cosines = (vectors[block] @ targets).toarray()
        kept = min(NEIGHBOURS + 1, len(candidates))  # One more, for the word itself.
        best = np.argpartition(-cosines, kept - 1, axis=1)[:, :kept]
        likeness = np.take_along_axis(cosines, best, axis=1).ravel()
        columns = [block.repeat(kept), candidates[best].ravel(), likeness]
        found.append(pl.DataFrame(columns, schema=found[0].schema, orient="col"))
    return _nearest(pl.concat(found))


def _by_coordination(conjuncts: pl.DataFrame, names: pl.Series) -> pl.DataFrame:
    """Words that stand together in "x and y", discounting those that stand with anything."""
    numbers = pl.int_range(len(names), eager=True)
    known = conjuncts.with_columns(
        pl.col("word", "other").replace_strict(names, numbers, default=None, return_dtype=pl.Int64)
    ).drop_nulls()
    both_ways = pl.concat([known, known.with_columns(word="other", other="word")])
    summed = both_ways.group_by("word", "other").agg(pl.col("count").sum())
    count = pl.col("count")
    return _nearest(summed.with_columns(likeness=count / count.sum().over("other").sqrt()))


def _nearest(links: pl.DataFrame) -> pl.DataFrame:
    return (
        links.filter(pl.col("word") != pl.col("other"), pl.col("likeness") > 0)
        .sort("likeness", "other", descending=True)
        .filter(pl.int_range(pl.len()).over("word") < NEIGHBOURS)
        .select("word", "other")
    )
