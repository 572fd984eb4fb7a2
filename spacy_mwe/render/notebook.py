"""Results that show in Jupyter."""

from typing import Any

import polars as pl

from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.corpus.surface import Surface
from spacy_mwe.render.layout import Highlight, Tip, lay_out
from spacy_mwe.render.scores import score_rows
from spacy_mwe.render.templating import template

_ROWS = 50
# What a reader wants to see of a table that has these columns. All others show whole.
_MAIN_COLUMNS = (
    ["left", "node", "right", "source", "line"],
    ["group", "expression", "count", "score", "examples"],
    ["expression", "relation", "count", "reference_count", "score", "why", "examples"],
    ["expression", "relation", "count", "score", "why", "examples"],
)


class Table(pl.DataFrame):
    """A Polars DataFrame that shows its main columns with their text uncut.

    `comparison` is set by `discover` with a gold list.
    """

    comparison: dict[str, Any] | None = None

    def _repr_html_(self, **_: Any) -> str:
        names = next((c for c in _MAIN_COLUMNS if set(c) <= set(self.columns)), self.columns)
        shown = self.head(_ROWS).select(names).with_columns(pl.col(pl.List(pl.String)).list.first())
        return template("notebook/table.html").render(
            names=names,
            rows=shown.with_columns(pl.col(pl.Float64).round(3)).rows(),
            numeric=[kind.is_numeric() for kind in shown.dtypes],
            height=self.height,
            others=[name for name in self.columns if name not in names],
        )


class _HasTable:
    @property
    def table(self) -> Table:
        raise NotImplementedError

    def to_pandas(self) -> Any:
        return self.table.to_pandas()


class Scores(dict[str, Any], _HasTable):
    """The scores as `evaluate --json` writes them."""

    @property
    def table(self) -> Table:
        """A row for each precision, recall and F1."""
        return Table([{"score": name, **figures} for name, figures in score_rows(self)])

    def _repr_html_(self) -> str:
        return self.table._repr_html_()


class Sentences(list[Sentence], _HasTable):
    """A corpus's sentences. The first of them show with their MWEs."""

    @property
    def table(self) -> Table:
        """A row for each MWE. `sentence` is a place in the list, and `indices` are in that."""
        rows = [
            (number, " ".join(s.words[i].form for i in m.indices), m.category, list(m.indices))
            for number, s in enumerate(self)
            for m in s.mwes or ()
        ]
        schema = {"sentence": int, "text": str, "category": str, "indices": pl.List(pl.Int64)}
        return Table(rows, schema, orient="row")  # type: ignore[arg-type]

    def _repr_html_(self) -> str:
        lines, categories = [], set()
        for sentence in (sentence.without_empty_nodes() for sentence in self[:_ROWS]):
            surface, marks = Surface(sentence), []
            for indices, category, lemma in sentence.marked:
                spans = sorted({(surface.starts[i], surface.ends[i]) for i in indices})
                marks.append(Highlight(spans, category, category, Tip(lemma, "", "", [])))
                categories.add(category)
            lines.append(lay_out(surface.text, marks))
        view = template("text/view.html").render(lines=lines, categories=categories)
        return f"{view}<small>Showing {len(lines)} of {len(self):,} sentences.</small>"
