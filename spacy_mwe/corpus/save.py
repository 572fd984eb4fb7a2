"""Writing a corpus, in any format."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

from spacy.tokens import Doc

from spacy_mwe.corpus.exchange import bio, docbin, doccano, prodigy, sheet, webanno
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.corpus.write import write_cupt, write_parsemetsv
from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, format_suffix, open_output

_WRITERS: dict[str, Callable[[Iterable[Sentence], IO[str]], None]] = {
    "cupt": write_cupt,
    "parsemetsv": lambda sentences, file: write_parsemetsv(_annotated(sentences), file),
    "sheet": sheet.write_sheet,
    "prodigy": prodigy.write_prodigy,
    "doccano": doccano.write_doccano,
    "webanno": webanno.write_webanno,
    "bio": bio.write_bio,
    "dimsum": bio.write_dimsum,
}
FORMATS = (*_WRITERS, "docbin")
# These show guesses, and keep a record of which sentences someone has checked.
FOR_ANNOTATORS = ("sheet", "prodigy", "doccano", "webanno")
BY_SUFFIX = {
    **{f".{name}": name for name in ("cupt", "parsemetsv", "bio", "dimsum")},
    **{".iob": "bio", ".csv": "sheet", ".tsv": "sheet", docbin.SUFFIX: "docbin"},
}


def write_corpus(
    sentences: Iterable[Sentence | Doc], path: str | Path, format: str | None = None
) -> None:
    """Write sentences or Docs in `format`, or else in the one that the extension names.

    The file appears whole or not at all. `-` is standard output.
    """
    path = Path(path)
    format = corpus_format(format, path)
    sentences = docbin.as_sentences([sentences] if isinstance(sentences, Doc) else sentences)
    if format == "docbin":
        docbin.write_docbin(sentences, path)
        return
    with open_output(path) as file:
        if format == "sheet" and format_suffix(path) == ".tsv":
            sheet.write_sheet(sentences, file, "\t")
        else:
            _WRITERS[format](sentences, file)


def corpus_format(name: str | None, path: Path) -> str:
    """The format that was asked for, or else the one that the extension names."""
    suffix = format_suffix(path)
    chosen = name.lower() if name else BY_SUFFIX.get(suffix)
    if chosen is None or chosen not in FORMATS:
        what = f"unknown format '{name}'" if name else "the extension names no corpus format"
        raise InputError(f"{what}; choose {', '.join(FORMATS)}", None if name else path)
    if (chosen == "docbin") != (suffix == docbin.SUFFIX):
        cause = f"a DocBin, and nothing else, needs a file that ends in {docbin.SUFFIX}"
        raise InputError(cause, None if path == STDIN else path)
    return chosen


def _annotated(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    for sentence in sentences:
        if sentence.mwes is None:
            cause = "parsemetsv cannot say that a sentence is not annotated; choose cupt"
            raise sentence.error(cause)
        yield sentence
