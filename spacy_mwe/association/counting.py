"""Counting whole corpora: files of any format, saved counts, or Docs."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path

from spacy.tokens import Doc

from spacy_mwe.association.counts import Counts, Settings
from spacy_mwe.association.merging import merge
from spacy_mwe.association.relations import ALL_RELATIONS, DEFAULT_RELATIONS, choose_relations
from spacy_mwe.association.storage import from_bytes, to_bytes
from spacy_mwe.association.tally import tally
from spacy_mwe.corpus.inputs import in_language
from spacy_mwe.corpus.shards import (
    DOCBIN_SHARD_WORDS,
    cut_shards,
    cut_texts,
    docs_table,
    read_shard,
)
from spacy_mwe.corpus.sources import find_files
from spacy_mwe.corpus.word_table import check_annotation, with_source
from spacy_mwe.embedded import EMBEDDED, model_for
from spacy_mwe.errors import InputError
from spacy_mwe.files import as_paths
from spacy_mwe.jobs.loader import Loader
from spacy_mwe.jobs.run import Shard, batches, run_shards
from spacy_mwe.pipelines import language_to_check, load_pipeline, parse_texts


def count_files(
    paths: str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    relations: str | Iterable[str] | None = None,
    default_relations: tuple[str, ...] = ALL_RELATIONS,
    forms: bool = False,
    prepositions: bool | None = None,
    model: str = EMBEDDED,
    lang: str | None = None,
    column: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    resume_folder: Path | None = None,
) -> Counts:
    """The counts of corpora and saved counts together.

    Without `relations`, they are those of `default_relations` that saved counts have.
    `model` parses any raw text, which a table has in `column`. Text in another language than the
    model's is refused, unless `lang` insists on the model's.
    """
    chosen = _wanted(relations, prepositions)
    given = as_paths(paths)
    files = [file for path in given for file in find_files(path, column)]
    saved = [path for path, format in files if format == "counts"]
    texts = [path for path, format in files if format == "text"]
    corpora = [file for file in files if file[1] not in ("counts", "text")]
    shards, parser = cut_shards(corpora), None
    if texts:
        model = model_for(model, lang)
        parser = Loader.of(load_pipeline, model)
        pieces = ((shard, " ".join(shard.content.data)) for shard in cut_texts(texts, column))
        shards = chain(shards, in_language(pieces, language_to_check(model, lang), model))
    settings = Settings(forms, chosen or default_relations)

    def parts() -> Iterator[Counts]:
        nonlocal settings
        for number, path in enumerate(saved):
            counts = Counts.load(path)
            if number == 0:
                # Saved counts bring their settings, so that these need not be given again.
                found = counts.settings
                settings = Settings(
                    forms or found.forms, found.choose(chosen, default_relations, path)
                )
            _check_settings(counts.settings, settings, path)
            yield counts.only(settings.relations)
        work = partial(_count_shard, settings, parser, lang)
        results = run_shards(work, shards, jobs=jobs, scheduler=scheduler, folder=resume_folder)
        yield from map(from_bytes, results)

    source = given[0] if len(given) == 1 else None
    return _with_pairs(merge(parts()), source)


def count_docs(
    docs: Iterable[Doc],
    *,
    relations: str | Iterable[str] | None = None,
    forms: bool = False,
    prepositions: bool | None = None,
) -> Counts:
    """The counts of parsed Docs, such as those from `nlp.pipe`."""
    settings = Settings(forms, _wanted(relations, prepositions) or ALL_RELATIONS)

    def parts() -> Iterator[Counts]:
        for batch, _ in batches(docs, len, DOCBIN_SHARD_WORDS):
            words = docs_table(batch)
            check_annotation(words, "the Docs", by_lemma=not forms)
            yield tally(words, settings, batch[0].lang_ or None)

    return _with_pairs(merge(parts()), None)


def _wanted(
    relations: str | Iterable[str] | None, prepositions: bool | None
) -> tuple[str, ...] | None:
    """The relations that the caller insists on. `prepositions` says whether `prep` is one."""
    chosen = choose_relations(relations)
    if prepositions is None:
        return chosen
    others = [name for name in chosen or DEFAULT_RELATIONS if name != "prep"]
    return choose_relations(others + ["prep"] * prepositions)


def _count_shard(settings: Settings, model: Loader | None, lang: str | None, shard: Shard) -> bytes:
    if model and shard.content.format == "text":
        nlp = model.pipeline()
        words = docs_table(list(parse_texts(nlp, shard.content.data)))
        check_annotation(words, f"the output of model '{model.name}'", not settings.forms)
        words, known_lang = with_source(words, shard.source), nlp.lang
    else:
        words, known_lang = read_shard(shard, by_lemma=not settings.forms)
    return to_bytes(tally(words, settings, lang or known_lang))


def _check_settings(found: Settings, wanted: Settings, path: Path) -> None:
    if found.forms != wanted.forms:
        how = "with" if found.forms else "without"
        raise InputError(f"was counted {how} --forms, unlike this run; count it again", path)
    found.choose(wanted.relations, (), path)


def _with_pairs(counts: Counts, source: str | Path | None) -> Counts:
    if counts.pairs.is_empty():
        names = counts.settings.relations
        kind = "verb-noun" if names[0] in DEFAULT_RELATIONS else " or ".join(names)
        raise InputError(
            f"no {kind} pairs in {counts.tokens:,} words; pairs need UD part-of-speech tags, "
            "and UD relations or those of spaCy's English or German pipelines",
            source,
        )
    return counts
