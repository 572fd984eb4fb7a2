"""Ranking a corpus's pairs, judging the ranking against known lists, and drawing the result."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from spacy_mwe.association import fitting, ranking
from spacy_mwe.association.counts import Counts
from spacy_mwe.association.evidence import gather_evidence
from spacy_mwe.association.measures import DEFAULT, MEASURES
from spacy_mwe.association.relations import choose_relations
from spacy_mwe.association.weights import Weights, load_weights
from spacy_mwe.discovery import keyness
from spacy_mwe.evaluate.gold_lists import GoldLists
from spacy_mwe.evaluate.ranking import compare_rankings, precision_curve
from spacy_mwe.render.discovery_report import draw_candidates
from spacy_mwe.render.templating import corpus_title


def typical(
    counts: Counts,
    reference: Counts,
    *,
    relations: str | Iterable[str] | None = None,
    min_count: int = 1,
    top: int = 0,
) -> pl.DataFrame:
    """The candidates that are most typical of one corpus against another. `top` 0 gives all."""
    counts = keyness.comparable(counts, reference, choose_relations(relations))
    found = Discovery(counts, load_weights(), min_count, reference=reference)
    return found.candidates(keyness.KEYNESS, top)


class Discovery:
    """The pairs seen `min_count` times or more, with their scores.

    With `lists`, each measure can be judged by how it ranks the known pairs, and `refit` fits the
    default ranking's `weights` to them. A `reference` corpus adds the measure `keyness`.
    """

    def __init__(
        self,
        counts: Counts,
        weights: Weights,
        min_count: int = 1,
        lists: GoldLists | None = None,
        refit: bool = False,
        reference: Counts | None = None,
    ) -> None:
        self.counts, self.weights = counts, weights
        scored = ranking.add_default_score(gather_evidence(counts), weights)
        measures, self._extra = [DEFAULT, *MEASURES], []
        if reference:
            scored = scored.join(keyness.compare(counts, reference), "pair", maintain_order="left")
            measures, self._extra = [keyness.KEYNESS, *measures], keyness.COLUMNS
        self.pairs = ranking.frequent_enough(scored, min_count)
        self._scores: dict[str, np.ndarray] = {}
        if lists:
            known, rejected = lists.match(self.pairs, counts.lang)
            # A list of objects says nothing of how prepositional pairs are ranked.
            kinds = self.pairs["kind"]
            rows = kinds.is_in(kinds.filter(known | rejected).implode()) | (not known.any())
            judged = self.pairs.filter(rows)
            self._marks = known[rows], rejected[rows]
            self._scores = {name: judged[name].to_numpy() for name in measures}
            if refit:
                self._refit(judged)

    def _refit(self, judged: pl.DataFrame) -> None:
        self.weights = {**self.weights, **fitting.fit_weights(judged, *self._marks)}
        held_out = fitting.cross_validate(judged, *self._marks)
        self._scores = {"refit, cross-validated": held_out, **self._scores}
        self.pairs = ranking.add_default_score(self.pairs, self.weights)

    def candidates(self, measure: str, top: int, marked: bool = False) -> pl.DataFrame:
        """The best `top` by `measure`, or all for 0."""
        return ranking.list_candidates(self.pairs, self.counts, measure, top, marked, self._extra)

    def comparison(self) -> Any:
        """How well each measure ranks the known pairs."""
        return compare_rankings(self._scores, *self._marks)

    def page(self, measure: str, top: int, inputs: list[Path]) -> Iterable[str]:
        """The candidates as a report that is titled after the `inputs`."""
        candidates = self.candidates(measure, top, marked=True)
        curves = {name: precision_curve(s, self._marks[0]) for name, s in self._scores.items()}
        title = corpus_title(inputs)
        return draw_candidates(candidates, self.counts, title, measure, curves or None)
