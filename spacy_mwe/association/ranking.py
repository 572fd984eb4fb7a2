"""Ranking pairs: by a measure, or by a weighted sum of their evidence."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl
from polars import col

from spacy_mwe.association.counts import PAIR, Counts
from spacy_mwe.association.evidence import gather_evidence
from spacy_mwe.association.expressions import cite
from spacy_mwe.association.features import FEATURES
from spacy_mwe.association.measures import DEFAULT, MEASURES, measure_name
from spacy_mwe.association.relations import DEFAULT_RELATIONS, RELATIONS, choose_relations
from spacy_mwe.association.weights import Weights, load_weights
from spacy_mwe.errors import InputError

GUARDED_RANKS = 1000
REASONS = 3
# A noun of fewer Latin letters is nearly always an abbreviation or a fragment (`no`, `re`).
_NOUN = r"^\D*((\p{L}\D*){3}|[\p{L}--\p{Latin}]\D*)$"
_VERB = r"^\D*\p{L}\D*$"
_WITH_NOUN = [name for name, relation in RELATIONS.items() if relation.sides[1] == "NOUN"]
# A pair whose verb inflects this much less than is usual comes from one repeated sentence.
BOILERPLATE = 0.15
# Which weights rank a row.
GROUP = col("kind").replace_strict({name: r.ranked_like for name, r in RELATIONS.items()})


def rank(
    counts: Counts,
    *,
    relations: str | Iterable[str] | None = None,
    measure: str = DEFAULT,
    min_count: int = 1,
    top: int = 0,
    weights: Weights | None = None,
) -> pl.DataFrame:
    """The candidates, best first, with their evidence and examples. `top` 0 gives all.

    Without `relations` they are the verb-noun pairs, if those were counted.
    """
    counts = counts.only(counts.settings.choose(choose_relations(relations), DEFAULT_RELATIONS))
    scored = add_default_score(gather_evidence(counts), weights or load_weights())
    return list_candidates(frequent_enough(scored, min_count), counts, measure_name(measure), top)


def frequent_enough(pairs: pl.DataFrame, min_count: int) -> pl.DataFrame:
    if not (kept := pairs.filter(col("count") >= min_count)).is_empty():
        return kept
    raise InputError(f"no pair occurs {min_count} times or more; lower --min-count")


def feature_matrix(evidence: pl.DataFrame) -> np.ndarray:
    """The evidence as departures from a typical occurrence of the same relation."""
    typical = (col(FEATURES) * col("count")).sum() / col("count").sum()
    return evidence.select(col(FEATURES) - typical.over("kind")).fill_null(0).to_numpy()


def add_default_score(evidence: pl.DataFrame, weights: Weights) -> pl.DataFrame:
    """Add the default ranking's score, and `why`: the evidence that adds most to it."""
    table = np.array([[some.get(name, 0) for name in FEATURES] for some in weights.values()])
    groups = evidence.select(GROUP.replace_strict(list(weights), range(len(weights))))
    terms = feature_matrix(evidence) * table[groups.to_series().to_numpy()]
    largest = np.argsort(-terms, axis=1, kind="stable")[:, :REASONS]
    largest[np.take_along_axis(terms, largest, axis=1) < 1e-9] = -1
    names = pl.Series([*FEATURES, None])
    why = pl.concat_str([names[place] for place in largest.T], separator=" ", ignore_nulls=True)
    score = hold_back_doubtful(evidence, terms.sum(axis=1))
    return evidence.with_columns(pl.Series(DEFAULT, score), why=why)


def hold_back_doubtful(evidence: pl.DataFrame, score: np.ndarray) -> np.ndarray:
    """Keep pairs seen once, boilerplate and non-words below the best thousand of the others."""
    repeated, inflecting = col("count") > 1, col("inflecting_verb")
    plausible = evidence.select(
        repeated
        & (inflecting >= BOILERPLATE * inflecting.mean().over("kind"))
        & col("verb").str.contains(_VERB)
        & pl.when(col("kind").is_in(_WITH_NOUN))
        .then(col("noun").str.contains(_NOUN))
        .otherwise(col("noun").str.contains(_VERB))
    ).to_series()
    sound = (plausible if plausible.any() else evidence.select(repeated).to_series()).to_numpy()
    if not sound.any():
        return score
    ceiling = np.sort(score[sound])[-GUARDED_RANKS:][0] - 0.01
    # A soft minimum, which keeps their order and leaves low scores as they are.
    return np.where(sound, score, -np.logaddexp(-score, -ceiling))


def list_candidates(
    scored: pl.DataFrame,
    counts: Counts,
    measure: str,
    top: int,
    marked: bool = False,
    extra: Sequence[str] = (),
) -> pl.DataFrame:
    """The table that people read. Equal scores stand in alphabetical order.

    `marked` leaves the examples and `parts` as `cite` gives them. `extra` are columns to keep.
    """
    ranked = cite(counts, scored.sort(measure, descending=True, maintain_order=True), top)
    plain = col("examples").list.eval(pl.element().list.join(""))
    return ranked.select(
        "expression",
        "pos",
        *PAIR,
        "count",
        col(measure).round(6).alias("score"),
        *extra,
        "usual",
        "why",
        "other_nouns",
        "other_verbs",
        *(["examples", "parts"] if marked else [plain]),
        col(name for name in FEATURES if scored[name].count()).round(3),
        col(name for name in MEASURES if name != "frequency").round(6),
    )
