"""Ranking pairs: by a measure, or by a weighted sum of their evidence."""

import json
import math
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import polars as pl
from polars import col

from spacy_mwe.association.counts import PAIR, Counts
from spacy_mwe.association.evidence import PAIR_EVIDENCE, WORD_EVIDENCE, gather_evidence
from spacy_mwe.association.measures import DEFAULT, MEASURES, measure_name
from spacy_mwe.association.pairs import OBJECT_RELATION
from spacy_mwe.errors import InputError, check_version
from spacy_mwe.files import open_output, read_lines

WEIGHTS_VERSION = 1
DEFAULT_WEIGHTS = Path(__file__).with_name("weights.json")
FEATURES = [*PAIR_EVIDENCE, *WORD_EVIDENCE]
GUARDED_RANKS = 1000
REASONS = 3
# A noun of fewer Latin letters is nearly always an abbreviation or a fragment (`no`, `re`).
_NOUN = r"^\D*((\p{L}\D*){3}|[\p{L}--\p{Latin}]\D*)$"
_VERB = r"^\D*\p{L}\D*$"
# A pair whose verb inflects this much less than is usual comes from one repeated sentence.
BOILERPLATE = 0.15

Weights = Mapping[str, float]


def rank(
    counts: Counts,
    *,
    measure: str = DEFAULT,
    min_count: int = 1,
    top: int = 0,
    weights: Weights | None = None,
) -> pl.DataFrame:
    """The candidates, best first, with their evidence and examples. `top` 0 gives all."""
    scored = add_default_score(gather_evidence(counts), weights or load_weights())
    return list_candidates(frequent_enough(scored, min_count), counts, measure_name(measure), top)


def frequent_enough(pairs: pl.DataFrame, min_count: int) -> pl.DataFrame:
    if not (kept := pairs.filter(col("count") >= min_count)).is_empty():
        return kept
    raise InputError(f"no pair occurs {min_count} times or more; lower --min-count")


def feature_matrix(evidence: pl.DataFrame) -> np.ndarray:
    """The evidence as departures from a typical occurrence of the same kind of pair."""
    typical = (col(FEATURES) * col("count")).sum() / col("count").sum()
    is_object = col("relation") == OBJECT_RELATION
    return evidence.select(col(FEATURES) - typical.over(is_object)).to_numpy()


def add_default_score(evidence: pl.DataFrame, weights: Weights) -> pl.DataFrame:
    """Add the default ranking's score, and `why`: the evidence that adds most to it."""
    terms = feature_matrix(evidence) * [weights[name] for name in FEATURES]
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
        & (inflecting >= BOILERPLATE * inflecting.mean())
        & col("verb").str.contains(_VERB)
        & col("noun").str.contains(_NOUN)
    ).to_series()
    sound = (plausible if plausible.any() else evidence.select(repeated).to_series()).to_numpy()
    if not sound.any():
        return score
    ceiling = np.sort(score[sound])[-GUARDED_RANKS:][0] - 0.01
    # A soft minimum, which keeps their order and leaves low scores as they are.
    return np.where(sound, score, -np.logaddexp(-score, -ceiling))


def list_candidates(scored: pl.DataFrame, counts: Counts, measure: str, top: int) -> pl.DataFrame:
    """The table that people read. Equal scores stand in alphabetical order."""
    ranked = scored.sort(measure, descending=True, maintain_order=True)
    ranked = ranked.head(top) if top else ranked
    examples = (
        counts.examples.join(ranked.select(PAIR), on=PAIR, how="semi", maintain_order="left")
        .with_columns(examples=col("text").str.replace_all(r"\s+", " ").str.strip_chars())
        .group_by(PAIR)
        .agg("examples")
    )
    return ranked.join(examples, on=PAIR, how="left", maintain_order="left").select(
        *PAIR,
        "count",
        col(measure).round(6).alias("score"),
        "usual",
        "why",
        "other_nouns",
        "other_verbs",
        "examples",
        col(FEATURES).round(3),
        col(name for name in MEASURES if name != "frequency").round(6),
    )


def load_weights(path: str | Path = DEFAULT_WEIGHTS) -> Weights:
    try:
        stored = json.loads("".join(read_lines(Path(path))))
        check_version(stored.get("version"), WEIGHTS_VERSION, "ranking weights", path)
        weights = {name: float(stored["weights"][name]) for name in FEATURES}
    except InputError:
        raise
    except (ValueError, AttributeError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"not ranking weights from --save-weights: {error!r}", path) from None
    if not all(map(math.isfinite, weights.values())):
        raise InputError("a weight is not a finite number", path)
    return weights


def save_weights(weights: Weights, path: str | Path, source: str) -> None:
    """`source` says what they were fitted on."""
    rounded = {name: round(weight, 3) for name, weight in weights.items()}
    with open_output(Path(path)) as file:
        json.dump(
            {"version": WEIGHTS_VERSION, "source": source, "weights": rounded}, file, indent=2
        )
        file.write("\n")
