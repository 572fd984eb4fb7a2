"""Load a list from `discover` into `mwe_ruler`, and see whether each row finds its own examples.

Usage: python benchmarks/own_examples.py MODEL candidates.parquet

The examples are parsed anew, each on its own, so their trees may differ from the corpus's.
"""

import sys
from pathlib import Path

import polars as pl

from spacy_mwe.association.counts import KIND
from spacy_mwe.pipelines import load_pipeline


def main(model: str, path: Path) -> None:
    nlp = load_pipeline(model)
    for name in {"ner", "mwe_selector"} & set(nlp.pipe_names):
        nlp.disable_pipe(name)
    nlp.add_pipe("mwe_ruler").load_patterns(path)  # type: ignore[attr-defined]
    rows = pl.read_parquet(path).select("expression", KIND, "examples").explode("examples")
    docs = zip(rows["expression"], nlp.pipe(rows["examples"]), strict=True)
    rows = rows.with_columns(
        found=pl.Series([any(mwe.lemma == name for mwe in doc._.mwes) for name, doc in docs])
    )
    found = pl.col("found")
    for (kind,), some in rows.group_by("kind", maintain_order=True):
        any_found = some.group_by("expression").agg(found.any())["found"]
        print(
            f"{kind:10} {len(any_found):4} rows: {any_found.mean():.1%} find an example; "  # type: ignore[str-bytes-safe]
            f"{some['found'].mean():.1%} of the examples are found"
        )
    for name, examples in rows.filter(~found.any().over("expression")).group_by("expression"):
        print(f"  missed {name[0]}: {examples['examples'][0]}", file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
