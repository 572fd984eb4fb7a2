"""Every line of an expression in a corpus: the work of `spacy-mwe concordance`."""

import io
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, groupby
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl
import spacy
from spacy.language import Language

from spacy_mwe.corpus.folders import Format
from spacy_mwe.corpus.inputs import Input, Item, in_language, text_of
from spacy_mwe.corpus.placed import passages_of, read_placed, split_by_parse
from spacy_mwe.corpus.shards import Content, cut_shards
from spacy_mwe.corpus.sources import find_files
from spacy_mwe.corpus.text import Passage
from spacy_mwe.discovery.search import Line, Search
from spacy_mwe.embedded import EMBEDDED, LANGUAGES, model_for
from spacy_mwe.errors import InputError
from spacy_mwe.files import as_paths
from spacy_mwe.jobs.loader import Loader
from spacy_mwe.jobs.run import TEXT_SHARD_CHARS, Shard, batches, run_shards
from spacy_mwe.lang.guess import likeliest_language
from spacy_mwe.pipelines import check_language, language_to_check, load_pipeline

_LINE: dict[str, Any] = {
    "pieces": pl.List(pl.String),
    "source": pl.String,
    "line": pl.Int64,
    "row": pl.Int64,
    "id": pl.String,
}
_LANGUAGE_SAMPLE_WORDS = 20_000


def _words(column: str) -> pl.Expr:
    return pl.col(column).str.to_lowercase().str.extract_all(r"\w+")


# The left context is sorted from the node outwards, which brings like neighbours together.
ORDERS = {
    "source": pl.int_range(pl.len()),
    "left": _words("left").list.reverse().list.join(" "),
    "node": _words("node").list.join(" "),
    "right": _words("right").list.join(" "),
}


def concordance(
    expression: str,
    paths: str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    sort: str = "source",
    limit: int = 0,
    model: str = EMBEDDED,
    lang: str | None = None,
    column: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    resume_folder: Path | None = None,
) -> pl.DataFrame:
    """A row for each use of `expression`, or for the first `limit`. `model` parses any raw text.

    `node` runs from the expression's first word to its last, and `words` leaves out the gaps.
    `pieces` is the whole line, cut so that every second piece is one of those words.
    """
    if not expression.strip():
        raise InputError("the expression is empty")
    if sort not in ORDERS:
        raise InputError(f"cannot sort by '{sort}'; choose one of {', '.join(ORDERS)}")
    given = as_paths(paths)
    files = [file for path in given for file in find_files(path, column)]
    if saved := [path for path, format in files if format == "counts"]:
        raise InputError("saved counts do not hold the text; name the corpus itself", saved[0])
    # A parsed corpus needs no pipeline, so its language may be one that we lack.
    if (lang or "").lower() in LANGUAGES or any(format == "text" for _, format in files):
        model = model_for(model, lang)
    work = partial(_search_shard, expression, Loader.of(load_pipeline, model))
    shards = _cut_shards(files, model, lang and lang.lower(), column)
    parts, found = [pl.DataFrame(schema=_LINE)], 0
    for result in run_shards(work, shards, jobs=jobs, scheduler=scheduler, folder=resume_folder):
        parts.append(pl.read_ipc(io.BytesIO(result)))
        found += parts[-1].height
        if 0 < limit <= found:
            break
    return _columns(pl.concat(parts).head(limit or found)).sort(ORDERS[sort], maintain_order=True)


def _columns(lines: pl.DataFrame) -> pl.DataFrame:
    pieces = pl.col("pieces").list
    return lines.select(
        pieces.first().str.strip_chars().alias("left"),
        pieces.slice(1, pieces.len() - 2).list.join("").alias("node"),
        pieces.last().str.strip_chars().alias("right"),
        pieces.gather_every(2, 1).list.join(" ").str.to_lowercase().alias("words"),
        "source",
        "line",
        *(name for name in ("row", "id") if lines[name].is_not_null().any()),
        "pieces",
    )


def _cut_shards(
    files: list[tuple[Path, Format]], model: str, lang: str | None, column: str | None
) -> Iterator[Shard]:
    """Shards in the order of the files. Each holds its content and, if parsed, its language."""
    for is_text, same in groupby(files, key=lambda file: file[1] == "text"):
        if is_text:
            cut = (shard for path, _ in same for shard in _cut_text(path, column))
            texts = ((s, " ".join(p.text for p in s.content[0].data)) for s in cut)
            yield from in_language(texts, language_to_check(model, lang), model)
            continue
        shards = cut_shards(same)
        if first := next(shards, None):
            own = lang or _language_of(first)
            yield from (s._replace(content=(s.content, own)) for s in chain([first], shards))


def _cut_text(path: Path, column: str | None) -> Iterator[Shard]:
    passages = map(_as_passage, Input(path, column).items())
    for batch, size in batches(passages, lambda passage: len(passage.text), TEXT_SHARD_CHARS):
        yield Shard(str(path), size, (Content("text", batch), None))


def _as_passage(item: Item) -> Passage:
    if isinstance(item, Passage):
        return item
    return Passage(text_of(item), None, item.source.line if item.source else None)


def _language_of(shard: Shard) -> str:
    if shard.content.format == "alpino":
        return "nl"
    return likeliest_language(read_placed(shard)["form"].head(_LANGUAGE_SAMPLE_WORDS))


def _search_shard(expression: str, model: Loader, shard: Shard) -> bytes:
    content, lang = shard.content
    lines: list[Line] = []
    if content.format == "text":
        lines += _search(model.pipeline(), expression).in_text(content.data, shard.source)
    else:
        words = read_placed(shard._replace(content=content))
        for is_parsed, part in split_by_parse(words):
            if is_parsed:
                lines += _search(_blank(lang), expression).in_parse(part)
            else:
                check_language(model.name, model.pipeline().lang, lang)
                for source, passages in passages_of(part):
                    lines += _search(model.pipeline(), expression).in_text(passages, source)
    return pl.DataFrame(lines, schema=_LINE, orient="row").write_ipc(None).getvalue()


# Looking up an expression's forms takes a second, so a worker does it once.
_search = lru_cache(maxsize=2)(Search)


@lru_cache(maxsize=1)
def _blank(lang: str) -> Language:
    """It only splits the expression. Japanese and others would need a further package for text."""
    try:
        return spacy.blank(
            lang, config={"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}
        )
    except ImportError:
        raise InputError(f"spaCy has no language '{lang}'; use --lang xx") from None
