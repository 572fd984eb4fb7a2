"""Reading a corpus, whatever its format."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from pathlib import Path

from spacy.language import Language

from spacy_mwe.corpus import formats
from spacy_mwe.corpus.exchange import bio, docbin, records, sheet, webanno
from spacy_mwe.corpus.rows import parse_rows
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.errors import InputError
from spacy_mwe.files import OPENERS, format_suffix, read_lines
from spacy_mwe.tables.header import TOP_LINES

# Extensions that always mean a corpus. A table or JSON may also be plain text.
SUFFIXES = (*formats.BY_SUFFIX, *bio.SUFFIXES, docbin.SUFFIX)


def read_corpus(
    path: str | Path, *, gold: bool = False, lang: str | Language | None = None
) -> Iterator[Sentence]:
    """Stream the sentences of a plain or compressed corpus file.

    `lang`, a language code or a pipeline, splits the words of formats that hold raw text.
    A parsemetsv file takes lemmas and syntax from the `.conllu` file of the same name, if there is
    one. Edition 1.0 let systems leave out categories, so parsemetsv needs them only if `gold`.
    """
    path = Path(path)
    sentences = parse_corpus(read_lines(path), path, gold, lang)
    syntax = find_companion(path)
    return _with_syntax(sentences, path, syntax) if syntax else sentences


def parse_corpus(
    lines: Iterable[str], path: Path, gold: bool = False, lang: str | Language | None = None
) -> Iterator[Sentence]:
    """The sentences in these lines. The first of them and `path` tell the format."""
    suffix = format_suffix(path)
    if suffix == docbin.SUFFIX:
        yield from docbin.read_docbin(path)
        return
    lines = iter(lines)
    top = list(islice(lines, TOP_LINES))
    lines = formats.with_tabs(top, chain(top, lines))
    if suffix in formats.BY_SUFFIX or any(formats.declared_columns(t.lstrip('"')) for t in top):
        yield from parse_rows(lines, path, gold)
    elif webanno.starts_as_webanno(top):
        yield from webanno.read_webanno(lines, path)
    elif suffix in (".jsonl", ".ndjson", ".json") or records.starts_as_json(top):
        yield from records.read_records(lines, path, lang)
    elif sheet.find_header(top):
        yield from sheet.read_sheet(lines, path)
    elif suffix in bio.SUFFIXES or (bio.find_layout(top) and not formats.starts_as_corpus(top)):
        yield from bio.read_bio(lines, path)
    elif suffix in (".csv", ".tsv") and not formats.starts_as_corpus(top) and top:
        cause = f"no row names the columns {', '.join(sheet.NEEDED)}"
        raise InputError(f"is no corpus: {cause}; `tag --format sheet` writes such a table", path)
    else:
        yield from parse_rows(lines, path, gold)


def starts_as_tokenized(top: list[str]) -> bool:
    """Whether a file's first lines are those of a corpus with a row for each word."""
    tests = formats.starts_as_corpus, webanno.starts_as_webanno, sheet.find_header, bio.is_plain_bio
    return any(test(top) for test in tests)


def checked_only(sentences: Iterable[Sentence]) -> list[Sentence]:
    """The sentences, less those that still wait for an annotator. Says how many those are."""
    sentences = list(sentences)
    if not (waiting := [sentence for sentence in sentences if sentence.is_unchecked]):
        return sentences
    path = waiting[0].source.path if waiting[0].source else None
    if len(waiting) == len(sentences):
        cause = "no sentence is marked as checked; mark them, or use `convert --all-checked`"
        raise InputError(cause, path)
    count = f"{len(waiting):,} of {len(sentences):,} sentences"
    print(f"Leaving out {count}{f' in {path}' if path else ''}: not checked", file=sys.stderr)
    return [sentence for sentence in sentences if not sentence.is_unchecked]


def find_companion(path: Path) -> Path | None:
    """The `.conllu` file that is read along with a parsemetsv file."""
    stem, found, _ = path.name.rpartition(".parsemetsv")
    options = (path.with_name(f"{stem}.conllu{suffix}") for suffix in ("", *OPENERS))
    return next((option for option in options if option.is_file()), None) if found else None


def _with_syntax(sentences: Iterator[Sentence], path: Path, syntax: Path) -> Iterator[Sentence]:
    for sentence, parsed in zip_longest(sentences, read_corpus(syntax)):
        if sentence is None or parsed is None:
            more = "more" if sentence is None else "fewer"
            raise InputError(f"has {more} sentences than {path}, its companion", syntax)
        if len(sentence.words) != len(parsed.words):
            assert sentence.source and parsed.source
            cause = (
                f"sentence has {len(parsed.words)} words, but {len(sentence.words)} "
                f"in its companion {path}:{sentence.source.line}"
            )
            raise InputError(cause, syntax, parsed.source.line)
        sentence.words = [
            replace(other, form=word.form, space_after=word.space_after)
            for word, other in zip(sentence.words, parsed.words, strict=True)
        ]
        yield sentence
