"""CoNLL-U and cupt straight into a word table, with no Python object for each word."""

import re
from collections.abc import Iterator
from typing import IO

import numpy as np
import polars as pl

from spacy_mwe.corpus.formats import CONLLU, declared_columns, unquote
from spacy_mwe.errors import InputError
from spacy_mwe.file_kinds import NOT_UTF8, describe_bytes

NEEDED = ("ID", "FORM", "LEMMA", "UPOS", "HEAD", "DEPREL")
MAX_SENTENCE_BYTES = 50_000_000
MAX_RANGE = 10  # Words in one token.
_BOM = b"\xef\xbb\xbf"
_NOT_A_WORD = r"^\x{FEFF}?\s*(#|$|\d+[-.]\d+$)"
_UP_TO_BLANK_LINE = re.compile(rb'.*\n[ \t\r"]*\n', re.DOTALL)
_QUOTED_CELL = re.compile(rb'"(?<=[\t\n]")[^\t\r\n]')  # The quote is first, for a quick search.


def cut_blocks(file: IO[bytes], source: str, size: int) -> Iterator[tuple[bytes, int]]:
    """Blocks of whole sentences, each under a header row, with the number of its first line."""
    rest, line, header = b"", 1, b""
    while fresh := file.read(size):
        if not header:
            fresh = fresh.removeprefix(_BOM)
            header = _header(fresh, source)
        sentences = _UP_TO_BLANK_LINE.match(fresh) if len(fresh) + len(_BOM) >= size else None
        if sentences:
            block = b"".join([header, rest, memoryview(fresh)[: sentences.end()]])
            yield block, line
            # NumPy counts five times as fast as `bytes.count`.
            line += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))) - 1
            rest = fresh[sentences.end() :]
        elif len(rest) > MAX_SENTENCE_BYTES:
            raise InputError(f"no empty line in {MAX_SENTENCE_BYTES:,} bytes", source, line)
        else:
            rest += fresh
    if not header:
        raise InputError("is empty", source)
    if rest:
        yield header + rest, line


def _header(start: bytes, source: str) -> bytes:
    if b"\0" in start[:1000]:
        raise InputError(describe_bytes(start[:8192]), source, 1)
    if b"\r" in start and b"\n" not in start:
        raise InputError("lines end in CR alone; save the file with LF or CRLF", source, 1)
    top = start[:10_000].decode(errors="replace").splitlines()
    names = next(filter(None, map(declared_columns, map(unquote, top))), CONLLU)
    if missing := [name for name in NEEDED if name not in names]:
        raise InputError(f"global.columns lacks {', '.join(missing)}, which pairs need", source, 1)
    return "\t".join(names).encode() + b"\n"


def read_block(block: bytes, source: str, first_line: int, placed: bool = False) -> pl.DataFrame:
    """The word table of one block from `cut_blocks`. `placed` adds `source` and `line`."""
    lines = _split_lines(block, source, first_line)
    ids = lines["ID"].cast(pl.Int32, strict=False)
    is_word = ids.is_not_null()
    # Long columns of text are costly to copy, so the others become numbers first.
    words = lines.select(
        *("FORM", "LEMMA", "UPOS", "DEPREL"),
        head=pl.col("HEAD").cast(pl.Int32, strict=False),
        short=pl.last().is_null(),
        space=_spaces(lines["MISC" if "MISC" in lines.columns else "ID"]),
    )
    words = words.filter(is_word).rechunk()

    def refuse(wrong: np.ndarray | pl.Series, cause: str, among: pl.Series = is_word) -> None:
        if wrong.any():
            line = first_line + among.arg_true()[int(np.argmax(np.asarray(wrong)))]
            raise InputError(cause, source, line)

    understood = lines["ID"].filter(~is_word).str.contains(_NOT_A_WORD).fill_null(True)
    refuse(~understood, "not a CoNLL-U row: expected a word number and a tab", ~is_word)
    refuse(words["short"], "too few columns; the file may have been cut short")
    number = ids.drop_nulls().to_numpy()
    start = number == 1
    refuse(~start & (np.diff(number, prepend=-1) != 1), "word numbers must run 1, 2, 3, ...")
    heads = words["head"]
    if heads.has_nulls():
        unparsed = lines["HEAD"].filter(is_word).is_in(["_", "-"]).fill_null(False)
        refuse(heads.is_null() & ~unparsed, "HEAD is not a number")
    head = heads.fill_null(0).to_numpy()
    lengths = np.diff(np.flatnonzero(start), append=len(number))
    refuse((head < 0) | (head > np.repeat(lengths, lengths)), "HEAD is outside the sentence")
    rows = np.arange(len(number))
    dep = words["DEPREL"].fill_null("_")
    form = words["FORM"].fill_null("_")
    written, space = _join_ranges(lines, is_word, form, words["space"].to_numpy())
    table = pl.DataFrame(
        {
            "form": form,
            "lemma": words["LEMMA"].fill_null("_"),
            "pos": words["UPOS"].fill_null("_"),
            "dep": dep.clear(len(dep)).fill_null("_") if heads.is_null().all() else dep,
            "head": np.where(head == 0, rows, rows + (head - number)),
            "start": start,
            "space": space,
            "word": rows,
            "written": written,
        }
    )
    if not placed:
        return table
    numbers = is_word.arg_true().cast(pl.Int64) + first_line
    return table.with_columns(source=pl.lit(source), line=numbers)


def _join_ranges(
    lines: pl.DataFrame, is_word: pl.Series, form: pl.Series, space: np.ndarray
) -> tuple[pl.Series, np.ndarray]:
    """The words as the text has them, and their spaces. A row `3-4` gives two words one token."""
    others = (~is_word).arg_true()
    ids = lines["ID"].gather(others)
    is_range = ids.str.contains(r"^\d{1,9}-\d{1,9}$").fill_null(False)
    if not is_range.any():
        return form, space
    first = (others.to_numpy() - np.arange(len(others)))[is_range.to_numpy()]
    bounds = ids.filter(is_range).str.split("-").cast(pl.Array(pl.Int64, 2)).to_numpy()
    sizes = bounds[:, 1] - bounds[:, 0] + 1
    tokens = lines[others.filter(is_range)]
    fits = (sizes > 1) & (sizes <= MAX_RANGE) & (first + sizes <= len(form))
    first, sizes, tokens = first[fits], sizes[fits], tokens.filter(fits)
    rest = np.unique(np.concatenate([first[sizes > n] + n for n in range(1, MAX_RANGE)]))
    written = form.clone().scatter(rest, "").scatter(first, tokens["FORM"].fill_null("_"))
    space = space.copy()
    space[rest] = False
    space[first] = _spaces(tokens["MISC" if "MISC" in tokens.columns else "ID"])
    return written, space


def _spaces(misc: pl.Series) -> np.ndarray:
    space = np.ones(len(misc), bool)
    filled = (misc != "_").arg_true()
    space[filled.to_numpy()] = ~misc[filled].str.contains("SpaceAfter=No", literal=True).to_numpy()
    return space


def _split_lines(block: bytes, source: str, first_line: int) -> pl.DataFrame:
    """A row for every line, comments and empty ones too, so that rows give line numbers."""
    names = block[: block.index(b"\n")].decode().split("\t")
    if _QUOTED_CELL.search(block):
        lines = block.decode(errors="surrogateescape").split("\n")
        block = "\n".join(map(unquote, lines)).encode(errors="surrogateescape")
    try:
        return pl.read_csv(
            block,
            separator="\t",
            quote_char=None,
            schema=dict.fromkeys(names, pl.String),
            columns=[name for name in names if name in (*NEEDED, "MISC")],
            truncate_ragged_lines=True,
        )
    except pl.exceptions.PolarsError as error:
        try:
            block.decode()
        except UnicodeDecodeError as undecodable:
            line = first_line + block.count(b"\n", 0, undecodable.start) - 1
            raise InputError(NOT_UTF8, source, line) from None
        raise InputError(f"not CoNLL-U: {error}", source, first_line) from None
