"""How typical a pair is of one corpus against another, and how evenly its files have it."""

import numpy as np
import polars as pl
from polars import col
from scipy.special import betaincinv

from spacy_mwe.association.counts import PAIR, Counts
from spacy_mwe.errors import InputError

KEYNESS = "keyness"
COLUMNS = [KEYNESS, "reference_count", "files", "dispersion"]
# A field's terms are mostly noun phrases.
TERM_RELATIONS = ("obj", "prep", "amod", "compound")
# How much denser in a pair one file may be than the rest of its corpus.
MAX_BURST = 3
DOUBT = 0.05


def comparable(counts: Counts, reference: Counts, relations: tuple[str, ...] | None) -> Counts:
    """The counts of these `relations`, or else of those of terms that both corpora have."""
    if counts.settings.forms != reference.settings.forms:
        raise InputError("only one of corpus and reference was counted with --forms")
    if counts.lang and reference.lang and counts.lang != reference.lang:
        raise InputError(
            f"the corpus's language is '{counts.lang}', but the reference's is '{reference.lang}'"
        )
    own = counts.settings.choose(relations, TERM_RELATIONS)
    shared = tuple(name for name in own if name in reference.settings.relations)
    return counts.only(reference.settings.choose(relations or shared or own, ()))


def compare(counts: Counts, reference: Counts) -> pl.DataFrame:
    """A row for each `pair` of `counts`, with `COLUMNS`."""
    theirs = pl.concat(
        [reference.pairs.select(*PAIR, "count"), spread(reference)], how="horizontal"
    )
    theirs = theirs.select(*PAIR, reference_count="count", reference_steady="steady")
    both = (
        pl.concat([counts.pairs.select(PAIR), spread(counts)], how="horizontal")
        .join(theirs, PAIR, "left", maintain_order="left")
        .fill_null(0)
    )
    ratio = lowest_ratio(both["steady"].to_numpy(), both["reference_steady"].to_numpy())
    keyness = np.log2(ratio * reference.tokens / counts.tokens)
    return both.with_columns(pl.Series(KEYNESS, keyness)).select("pair", col(COLUMNS).round(3))


def lowest_ratio(own: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The lower confidence limit of `own / other`, from that of the binomial `own / (own + other)`.

    Unlike the plain ratio it is finite where `other` is 0, and low where the counts are small.
    """
    # Few distinct pairs of counts occur, and the function is slow.
    distinct, places = np.unique(own.astype(np.int64) << 32 | other, return_inverse=True)
    share = betaincinv(distinct >> 32, (distinct & 0xFFFFFFFF) + 1, DOUBT)
    return (share / (1 - share))[places]


def spread(counts: Counts) -> pl.DataFrame:
    """For each `pair`, in order: its number of `files`, its `dispersion`, and a `steady` count.

    Dispersion is 1 - DP (Gries 2008): the share of the pair's uses that lie where the files' sizes
    would put them. In the steady count, no file has more than `MAX_BURST` times what the other
    files lead one to expect of it, so a document that repeats a phrase adds little.
    """
    size = pl.lit(counts.files["tokens"] / counts.files["tokens"].sum()).gather(col("file"))
    total = col("count").sum().over("pair")
    expected = (total - col("count") + 1) * size / (1 - size)
    return (
        counts.spread.with_columns(
            steady=pl.min_horizontal("count", (MAX_BURST * expected).ceil()).cast(pl.Int64),
            dispersion=pl.min_horizontal(col("count") / total, size),
        )
        .group_by("pair")
        .agg(pl.len().alias("files"), col("dispersion", "steady").sum())
        .sort("pair")
    )
