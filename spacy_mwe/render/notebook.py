"""Results that show in Jupyter."""

from typing import Any

import polars as pl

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
