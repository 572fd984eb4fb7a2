"""A shard's words together with the file and line that each came from."""

from collections.abc import Iterator

import polars as pl
from polars import col

from spacy_mwe.corpus import alpino, conllu_table
from spacy_mwe.corpus.text import Passage
from spacy_mwe.corpus.word_table import from_doc_array, join_tables
from spacy_mwe.jobs.run import Shard


def read_placed(shard: Shard) -> pl.DataFrame:
    """The word table of a shard from `cut_shards`, with `source`, `line` and a `sentence` number.

    It is the text as written: no word stands twice, and `zur` is one word. `head` counts from the
    start of the sentence. A DocBin has no lines.
    """
    format, data = shard.content
    if format == "conllu":
        tables = [
            conllu_table.read_block(block, name, line, placed=True) for block, name, line in data
        ]
        words = _as_written(join_tables(tables))
    elif format == "alpino":
        words = alpino.read_documents(data, placed=True)
    else:
        place = {"source": pl.lit(shard.source), "line": pl.lit(None, pl.Int64)}
        words = from_doc_array(*data).with_columns(**place)
    is_kept = col("word") == pl.int_range(pl.len())
    row = is_kept.cum_sum().cast(pl.Int64) - 1
    first = pl.when("start").then(row).forward_fill()
    return words.with_columns(
        head=row.gather("word").gather("head") - first, sentence=col("start").cum_sum()
    ).filter(is_kept)


def _as_written(words: pl.DataFrame) -> pl.DataFrame:
    """Make `zu` and `der` one `word` again. `do` and `n't` spell their token, so they stay two."""
    if (words["written"] != "").all():
        return words
    words = words.with_columns(token=(col("written") != "").cum_sum())
    ranges = words.with_row_index("row").filter(col("token").is_duplicated())
    is_fused = (col("form").str.join() != col("written").first()).over("token")
    # The word whose head lies outside the token attaches the whole.
    outward = (~col("head").is_between(col("word").first(), col("word").last())).arg_max()
    fused = ranges.filter(is_fused).select(
        "row",
        col("word").first().over("token"),
        col("lemma").str.join(" ").over("token"),
        col("head", "dep").get(outward).over("token"),
        form="written",
    )
    apart = ranges.filter(~is_fused).select("row", col("space").reverse().over("token"))
    return words.with_row_index("row").update(fused, "row").update(apart, "row").drop("row")


def split_by_parse(words: pl.DataFrame) -> Iterator[tuple[bool, pl.DataFrame]]:
    """Runs of whole files, each with whether they have tags and trees."""
    tagged, attached = (~col(name).is_in(["_", ""]) for name in ("pos", "dep"))
    if words.select((tagged & attached).all()).item():
        yield True, words
        return
    for part in words.partition_by("source"):
        yield part.select(tagged.any() & attached.any()).item(), part


def passages_of(words: pl.DataFrame) -> Iterator[tuple[str, list[Passage]]]:
    """Each file with its sentences as raw text."""
    spaced = col("form") + pl.when("space").then(pl.lit(" ")).otherwise(pl.lit(""))
    for part in words.partition_by("source"):
        rows = part.group_by("sentence", maintain_order=True).agg(
            spaced.str.join(), col("line").first()
        )
        yield part["source"][0], [Passage(text, None, line) for _, text, line in rows.iter_rows()]
