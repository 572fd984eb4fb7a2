"""Counting a corpus, and asking it for expressions, a word's partners and an expression's lines."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from spacy.tokens import DocBin

from spacy_mwe.api.arguments import (
    File,
    GivenCorpus,
    Reading,
    Relations,
    Text,
    as_path,
    reading_options,
)
from spacy_mwe.errors import InputError

if TYPE_CHECKING:
    from spacy_mwe.association.counts import Counts
    from spacy_mwe.render.notebook import Table


def count(
    corpus: "Text | Counts",
    output: File | None = None,
    *,
    relations: Relations = None,
    forms: bool = False,
    prepositions: bool | None = None,
    **reading: Unpack[Reading],
) -> "Counts":
    """Count pairs of words in files, folders or parsed Docs, by default in every relation.

    `output` saves the counts, and lets an interrupted count go on where it stopped.
    """
    from spacy_mwe.corpus.folders import origin_note
    from spacy_mwe.files import STDIN, format_suffix

    source, to = GivenCorpus(corpus), as_path(output)
    if to and (to == STDIN or to.is_dir() or format_suffix(to) not in (".parquet", ".counts", "")):
        raise InputError("counts are saved as one file, such as counts.parquet", to)
    with reading_options(reading, to, source.paths) as options:
        counts = source.count(relations, forms=forms, prepositions=prepositions, **options)
        if to:
            counts.save(to, origin_note(to, source.paths))
    return counts


def discover(
    corpus: "Text | Counts",
    output: File | None = None,
    *,
    reference: "Text | Counts | None" = None,
    relations: Relations = None,
    measure: str | None = None,
    min_count: int = 1,
    top: int = 1000,
    gold: File | None = None,
    rejected: File | None = None,
    refit: bool = False,
    save_weights: File | None = None,
    weights: File | None = None,
    forms: bool = False,
    prepositions: bool | None = None,
    **reading: Unpack[Reading],
) -> "Table":
    """The `top` candidate expressions of a corpus or its counts, or all for 0.

    With a `reference`, they are those most typical of the corpus against it. With a `gold` list,
    the table's `comparison` says how well each measure ranks the known expressions.
    `output` also gets the table, or as `.html` a report.
    """
    from spacy_mwe.association import weights as stored
    from spacy_mwe.association.measures import DEFAULT, measure_name
    from spacy_mwe.association.relations import DEFAULT_RELATIONS
    from spacy_mwe.discovery.keyness import KEYNESS, TERM_RELATIONS, comparable
    from spacy_mwe.discovery.workflow import Discovery
    from spacy_mwe.evaluate.gold_lists import GoldLists
    from spacy_mwe.files import STDIN
    from spacy_mwe.render.notebook import Table

    # Everything that can be refused is, before the long count.
    source, other = GivenCorpus(corpus), None if reference is None else GivenCorpus(reference)
    measure, to = measure or DEFAULT, _table_or_page(output, top=top, min_count=min_count)
    if measure.lower() == KEYNESS and not other:
        raise InputError("--measure keyness needs --reference")
    measure = KEYNESS if other and measure.lower() in (DEFAULT, KEYNESS) else measure_name(measure)
    others = other.paths if other else []
    if absent := [path for path in others if path != STDIN and not path.exists()]:
        raise InputError("no such file or folder", absent[0])
    refit = refit or save_weights is not None
    if gold is None and (rejected or refit):
        raise InputError("--rejected, --refit and --save-weights need --gold")
    lists = GoldLists(Path(gold), as_path(rejected)) if gold else None
    fitted = stored.load_weights(as_path(weights) or stored.DEFAULT_WEIGHTS)

    read = [*source.paths, *others, *(Path(path) for path in (gold, rejected, weights) if path)]
    with reading_options(reading, to, read, as_path(save_weights)) as options:
        options["prepositions"] = prepositions
        usual, background = TERM_RELATIONS if other else DEFAULT_RELATIONS, None
        counts = source.count(relations, usual, forms=forms, **options)
        if other:
            own = counts.settings
            background = other.count(relations, own.relations, forms=own.forms, **options)
            counts = comparable(counts, background, own.relations if relations else None)
        found = Discovery(counts, fitted, min_count, lists, refit, background)
        if gold and save_weights:
            stored.save_weights(found.weights, Path(save_weights), source=Path(gold).name)
        table = Table(found.candidates(measure, top))
        _write(table, to, lambda: found.page(measure, top, source.paths))
    table.comparison = found.comparison() if lists else None
    return table


def profile(
    word: str,
    corpus: "Text | Counts",
    output: File | None = None,
    *,
    relations: Relations = None,
    measure: str = "log_dice",
    min_count: int | None = None,
    top: int = 10,
    forms: bool = False,
    **reading: Unpack[Reading],
) -> "Table":
    """A lemma's best `top` partners in each relation, or all for 0, in a corpus or its counts.

    `output` also gets the table, or as `.html` a page.
    """
    from spacy_mwe.association.relations import choose_relations
    from spacy_mwe.discovery import profile as profiles
    from spacy_mwe.render.notebook import Table
    from spacy_mwe.render.profile import draw_profile
    from spacy_mwe.render.templating import corpus_title

    source, measure = GivenCorpus(corpus), profiles.profile_measure(measure)
    to = _table_or_page(output, top=top, min_count=min_count or 0)
    with reading_options(reading, to, source.paths) as options:
        if source.paths:
            chosen = list(choose_relations(relations) or ()) or None
            counts = profiles.counts_for(word, source.paths, chosen, forms=forms, **options)
        else:
            counts = source.count(relations, forms=forms)
        table = Table(profiles.profile(word, counts, top=top, min_count=min_count, measure=measure))
        _write(table, to, lambda: draw_profile(table, word, corpus_title(source.paths), measure))
    return table


def concordance(
    expression: str,
    corpus: Text,
    output: File | None = None,
    *,
    sort: str = "source",
    limit: int = 0,
    **reading: Unpack[Reading],
) -> "Table":
    """A row for each use of an expression in files or parsed Docs, or for the first `limit`.

    `output` also gets the table, or as `.html` a page.
    """
    import polars as pl

    from spacy_mwe.discovery.concordance import concordance as find_lines
    from spacy_mwe.render.concordance import draw_concordance
    from spacy_mwe.render.notebook import Table
    from spacy_mwe.render.templating import corpus_title

    source, to = GivenCorpus(corpus), _table_or_page(output, limit=limit)
    if source.counts is not None:
        raise InputError("counts do not hold the text; give the corpus itself")
    with reading_options(reading, to, source.paths) as options:
        options |= {"sort": sort, "limit": limit}
        if source.paths:
            lines = find_lines(expression, source.paths, **options)
        else:
            with tempfile.TemporaryDirectory() as scratch:
                DocBin(docs=source.docs).to_disk(stored := Path(scratch, "docs.spacy"))
                options["lang"] = options.get("lang") or source.lang
                lines = find_lines(expression, stored, **options).with_columns(source=pl.lit(""))
        table = Table(lines)
        _write(table, to, lambda: draw_concordance(table, expression, corpus_title(source.paths)))
    return table


def _table_or_page(output: File | None, **numbers: int) -> Path | None:
    """The output, once it and the `numbers` are known to be usable."""
    from spacy_mwe.tables import check_output_suffix

    for name, number in numbers.items():
        if number < 0:
            raise InputError(f"{name} must be 0 or more, not {number}")
    check_output_suffix(as_path(output), [".html"])
    return as_path(output)


def _write(table: "Table", output: Path | None, page: Callable[[], Iterable[str]]) -> None:
    from spacy_mwe.files import format_suffix, open_output
    from spacy_mwe.tables import write_table

    if output and format_suffix(output) == ".html":
        with open_output(output) as file:
            file.writelines(page())
    elif output:
        write_table(table.drop("pieces", strict=False), output)
