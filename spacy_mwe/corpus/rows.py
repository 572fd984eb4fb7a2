"""Parsing the rows of cupt, CoNLL-U, parsemetsv and conllulex into sentences."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from conllu.exceptions import ParseException
from conllu.parser import parse_dict_value, parse_id_value

from spacy_mwe.corpus import formats
from spacy_mwe.corpus.codes import Cell, parse_codes, streusle_code
from spacy_mwe.corpus.sentence import Contraction, Provenance, Sentence, Word
from spacy_mwe.errors import InputError

MAX_SENTENCE_LINES = 200_000


def parse_rows(lines: Iterable[str], path: Path, gold: bool = False) -> Iterator[Sentence]:
    """The sentences in these lines; `path` gives the format and is named in errors."""
    columns = None
    for start, block in _blocks(map(formats.unquote, lines), path):
        first = next(i for i, line in enumerate(block) if formats.is_row(line))
        if columns is None or any(map(formats.declared_columns, block[:first])):
            width = len(formats.split_row(block[first]))
            columns = formats.find_columns(path, block[:first], width, start + first)
        yield _parse_sentence(Provenance(path, start, columns, block), gold)


def _blocks(lines: Iterable[str], path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each sentence's first line number and lines: comments, rows, and the blank lines after."""
    block: list[str] = []
    start, end, has_rows = 1, 0, False
    for line in lines:
        if formats.is_row(line):
            if end:
                yield start, block[:end]
                start, block, end = start + end, block[end:], 0
            has_rows = True
        elif has_rows and line.isspace() and end in (0, len(block)):
            end = len(block) + 1
        block.append(line)
        if len(block) > MAX_SENTENCE_LINES:
            cause = f"sentence of over {MAX_SENTENCE_LINES:,} lines; a blank line must end each one"
            raise InputError(cause, path, start)
    if has_rows:
        yield start, block


def _rows(source: Provenance) -> Iterator[tuple[int, dict[str, str]]]:
    width = len(source.columns)
    for number, line in enumerate(source.lines, source.line):
        if formats.is_row(line):
            cells = formats.split_row(line)
            # Spreadsheets pad rows with empty cells.
            if len(cells) < width or any(cell.strip() for cell in cells[width:]):
                cause = f"row has {len(cells)} tab-separated columns, expected {width}"
                raise InputError(f"{cause} ({' '.join(source.columns)})", source.path, number)
            yield number, dict(zip(source.columns, map(str.strip, cells), strict=False))


def _parse_sentence(source: Provenance, gold: bool) -> Sentence:
    path = source.path
    words: list[Word] = []
    positions: list[int] = []  # of the word with each ID, less one
    heads: list[tuple[int, str, int]] = []
    ranges: list[tuple[int, int, dict[str, str], int]] = []
    cells: list[Cell] = []
    for line, row in _rows(source):
        id = _parse_id(row["ID"], path, line)
        # spaCy has no empty words, and the pipeline skips those that are only whitespace.
        row["FORM"] = row["FORM"] or "_"
        if isinstance(id, tuple) and id[1] == "-":
            ranges.append((id[0], id[2], row, line))
            continue
        if isinstance(id, int):
            if id != len(positions) + 1:
                cause = f"word ID {id} where {len(positions) + 1} was expected"
                raise InputError(cause + "; is a blank line missing?" * (id == 1), path, line)
            positions.append(len(words))
            heads.append((len(words), row.get("HEAD", "_"), line))
        cells.append(Cell(_mwe_code(row), [len(words)], line))
        words.append(_parse_word(row, is_empty_node=not isinstance(id, int)))
    if not positions:
        raise InputError("sentence has no words", path, source.line)

    for i, head, line in heads:
        if head in ("_", "-", ""):
            continue
        if not head.isdecimal() or len(head) > 9 or int(head) > len(positions):
            cause = f"head '{head}' is out of range: the sentence has {len(positions)} words"
            raise InputError(cause, path, line)
        words[i].head = positions[int(head) - 1] if int(head) else i

    # In parsemetsv and conllulex `_` is "no MWE"; in cupt it is "not annotated".
    annotated = source.columns in (formats.PARSEMETSV, formats.CONLLULEX) or any(
        cell.text != "_" for cell in cells
    )
    contractions: list[Contraction] = []
    for first, last, row, line in ranges:
        if not 1 <= first <= last <= len(positions):
            raise InputError(f"range {first}-{last} is outside the sentence", path, line)
        start, end = positions[first - 1], positions[last - 1] + 1
        if contractions and start < contractions[-1].end:
            raise InputError(f"range {first}-{last} overlaps the one before it", path, line)
        contractions.append(Contraction(start, end, row["FORM"]))
        words[end - 1].space_after &= _space_after(row)
        cells.append(Cell(_mwe_code(row), range(start, end), line))
    mwes = parse_codes(cells, path, gold or source.columns != formats.PARSEMETSV)
    name = formats.sentence_id(source.lines)
    return Sentence(words, mwes if annotated or mwes else None, contractions, source, id=name)


def _parse_id(text: str, path: Path, line: int) -> int | tuple[int, str, int]:
    try:
        id = parse_id_value(text)
    except (ParseException, ValueError):
        id = None
    if id is None:
        raise InputError(f"'{text[:40]}' is no word ID", path, line)
    return id


def _parse_word(row: dict[str, str], is_empty_node: bool) -> Word:
    lemma, upos, xpos, feats, deprel = (
        "" if (value := row.get(column, "")) == "_" else value
        for column in ("LEMMA", "UPOS", "XPOS", "FEATS", "DEPREL")
    )
    return Word(
        row["FORM"], lemma, upos, xpos, feats, None, deprel, _space_after(row), is_empty_node
    )


def _space_after(row: dict[str, str]) -> bool:
    if "NSP" in row:
        return row["NSP"].lower() != "nsp"
    misc = row.get("MISC", "_")
    return "SpaceAfter" not in misc or (parse_dict_value(misc) or {}).get("SpaceAfter") != "No"


def _mwe_code(row: dict[str, str]) -> str:
    if "SMWE" in row and "LEXCAT" in row:
        return streusle_code(row["SMWE"], row["LEXCAT"])
    return row.get(formats.MWE, "_")
