"""Ranking a corpus's pairs, judging the ranking against known lists, and writing the result."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from spacy_mwe.association import fitting, ranking
from spacy_mwe.association.counts import Counts
from spacy_mwe.association.evidence import gather_evidence
from spacy_mwe.association.measures import DEFAULT, MEASURES
from spacy_mwe.association.weights import Weights
from spacy_mwe.evaluate.gold_lists import GoldLists
from spacy_mwe.evaluate.ranking import compare_rankings, precision_curve
from spacy_mwe.files import format_suffix, open_output
from spacy_mwe.render.discovery_report import draw_candidates
from spacy_mwe.tables import write_table


class Discovery:
    """The pairs seen `min_count` times or more, with their scores.

    With `lists`, each measure can be judged by how it ranks the known pairs, and `refit` fits the
    default ranking's `weights` to them.
    """

    def __init__(
        self,
        counts: Counts,
        weights: Weights,
        min_count: int = 1,
        lists: GoldLists | None = None,
        refit: bool = False,
    ) -> None:
        self.counts, self.weights = counts, weights
        scored = ranking.add_default_score(gather_evidence(counts), weights)
        self.pairs = ranking.frequent_enough(scored, min_count)
        self._scores: dict[str, np.ndarray] = {}
        if lists:
            known, rejected = lists.match(self.pairs, counts.lang)
            # A list of objects says nothing of how prepositional pairs are ranked.
            kinds = self.pairs["kind"]
            rows = kinds.is_in(kinds.filter(known | rejected).implode()) | (not known.any())
            judged = self.pairs.filter(rows)
            self._marks = known[rows], rejected[rows]
            self._scores = {name: judged[name].to_numpy() for name in (DEFAULT, *MEASURES)}
            if refit:
                self._refit(judged)

    def _refit(self, judged: pl.DataFrame) -> None:
        self.weights = {**self.weights, **fitting.fit_weights(judged, *self._marks)}
        held_out = fitting.cross_validate(judged, *self._marks)
        self._scores = {"refit, cross-validated": held_out, **self._scores}
        self.pairs = ranking.add_default_score(self.pairs, self.weights)

    def candidates(self, measure: str, top: int) -> pl.DataFrame:
        """The best `top` by `measure`, or all for 0."""
        return ranking.list_candidates(self.pairs, self.counts, measure, top)

    def comparison(self) -> Any:
        """How well each measure ranks the known pairs."""
        return compare_rankings(self._scores, *self._marks)

    def write(self, output: Path | None, measure: str, top: int, inputs: list[Path]) -> None:
        """The candidates as a table, or as a report that is titled after the `inputs`."""
        if output is None or format_suffix(output) != ".html":
            write_table(self.candidates(measure, top), output)
            return
        candidates = ranking.list_candidates(self.pairs, self.counts, measure, top, marked=True)
        curves = {name: precision_curve(s, self._marks[0]) for name, s in self._scores.items()}
        title = ", ".join(path.name for path in inputs[:3]) + ", …" * (len(inputs) > 3)
        with open_output(output) as file:
            file.writelines(
                draw_candidates(candidates, self.counts, title, measure, curves or None)
            )
