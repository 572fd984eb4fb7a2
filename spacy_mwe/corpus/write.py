"""Writing cupt and parsemetsv. A sentence that was read in that format changes only its MWEs."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import IO

from spacy_mwe.corpus import formats
from spacy_mwe.corpus.codes import format_codes
from spacy_mwe.corpus.sentence import Provenance, Sentence


def write_cupt(sentences: Iterable[Sentence], file: IO[str]) -> None:
    """Write sentences as cupt. Those read from cupt keep their own columns."""
    previous = None
    for sentence in sentences:
        own = sentence.source.columns if sentence.source else formats.CUPT
        columns = own if formats.MWE in own and own != formats.PARSEMETSV else formats.CUPT
        lines = _format(sentence, columns, "_" if sentence.mwes is None else "*")
        headers = [line for line in lines if formats.declared_columns(line)]
        if headers and formats.declared_columns(headers[0]) != columns:
            lines, headers = [line for line in lines if line not in headers], []
        if columns != previous and not headers:
            file.write(f"# global.columns = {' '.join(columns)}{_line_end(lines[0])}")
        previous = columns
        file.writelines(lines)


def write_parsemetsv(sentences: Iterable[Sentence], file: IO[str]) -> None:
    """Write sentences in the four columns of PARSEME 1.0."""
    for sentence in sentences:
        file.writelines(_format(sentence, formats.PARSEMETSV, "_"))


def _format(sentence: Sentence, columns: tuple[str, ...], none: str) -> list[str]:
    source = sentence.source
    lines = _own_lines(source, columns) if source and source.lines else None
    if lines is None:
        rows = ("\t".join(row.get(name) or "_" for name in columns) for row in _new_rows(sentence))
        lines = [line + "\n" for line in (*_comments(sentence), *rows)]
    codes = iter(format_codes(sentence.mwes or [], len(sentence.words), none))
    id_column, mwe_column = columns.index("ID"), columns.index(formats.MWE)
    for i, line in enumerate(lines):
        if formats.is_row(line):
            cells = formats.split_row(line)
            cells[mwe_column] = none if "-" in cells[id_column] else next(codes)
            lines[i] = "\t".join(cells) + _line_end(line)
    # Without a blank line here, the next file's first sentence would join this one.
    end = _line_end(lines[0])
    lines[-1] += "" if lines[-1].endswith(("\n", "\r")) else end
    last_row = max(i for i, line in enumerate(lines) if formats.is_row(line))
    return lines if any(line.isspace() for line in lines[last_row:]) else [*lines, end]


def _own_lines(source: Provenance, columns: tuple[str, ...]) -> list[str] | None:
    """The sentence's lines as they were read, if they can be put in these columns."""
    if source.columns == columns:
        return list(source.lines)
    if formats.PARSEMETSV in (columns, source.columns):
        return None
    lines = list(source.lines)
    for i, line in enumerate(lines):
        if formats.is_row(line):
            row = dict(zip(source.columns, formats.split_row(line), strict=False))
            lines[i] = "\t".join(row.get(name, "_") for name in columns) + _line_end(line)
    return lines


def _comments(sentence: Sentence) -> list[str]:
    if sentence.source is None or not sentence.source.lines:
        named = [f"sent_id = {' '.join(sentence.id.split())}"] if sentence.id else []
        text = "".join(word.form + " " * word.space_after for word in sentence.words)
        spelled = [] if sentence.contractions else [f"text = {text.strip()}"]
        return [f"# {note}" for note in (*named, *sentence.notes, *spelled)]
    comments = (line for line in sentence.source.lines if line.startswith("#"))
    return [line.rstrip("\r\n") for line in comments if not formats.declared_columns(line)]


def _new_rows(sentence: Sentence) -> Iterator[dict[str, str]]:
    ids = list(accumulate(int(not word.is_empty_node) for word in sentence.words))
    contractions = {contraction.start: contraction for contraction in sentence.contractions}
    inside_until = empty_nodes = 0
    for i, word in enumerate(sentence.words):
        if i in contractions:
            _, inside_until, form = contractions[i]
            spacing = _spacing(sentence.words[inside_until - 1].space_after)
            yield {"ID": f"{ids[i]}-{ids[inside_until - 1]}", "FORM": form, **spacing}
        empty_nodes = empty_nodes + 1 if word.is_empty_node else 0
        yield {
            "ID": f"{ids[i]}.{empty_nodes}" if empty_nodes else str(ids[i]),
            "FORM": word.form,
            "LEMMA": word.lemma,
            "UPOS": word.upos,
            "XPOS": word.xpos,
            "FEATS": word.feats,
            "HEAD": "" if word.head is None else "0" if word.head == i else str(ids[word.head]),
            "DEPREL": word.deprel,
            **_spacing(word.space_after or i < inside_until),
        }


def _spacing(space_after: bool) -> dict[str, str]:
    return {} if space_after else {"MISC": "SpaceAfter=No", "NSP": "nsp"}


def _line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :] or "\n"
