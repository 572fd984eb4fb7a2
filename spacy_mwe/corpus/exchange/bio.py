"""A tag for each word: plain BIO columns, and the nine columns of the DiMSUM 2016 task.

`B` begins an MWE, `I` continues it, and `O` is outside. Inside a gap, the tags are lower case:

    had/B  a/b  lot/i  of/o  trouble/I
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import IO, NamedTuple

from spacy_mwe.corpus import formats
from spacy_mwe.corpus.codes import NO_CATEGORY, plain_category
from spacy_mwe.corpus.exchange.layout import Laid, lay_out, locate, words_at
from spacy_mwe.corpus.rows import MAX_SENTENCE_LINES
from spacy_mwe.corpus.sentence import Annotation, Provenance, Sentence, Word
from spacy_mwe.errors import InputError
from spacy_mwe.tables.header import TOP_LINES

SUFFIXES = (".bio", ".iob", ".iob2", ".dimsum")
_BLIND = "_"
# Some schemes also mark an MWE's end (E, L) and one of a single word (S, U).
_TAG = re.compile(r"[Oo_]|([BIbiELSU])(?:[-_](.+))?")
_SUPERSENSE = re.compile(r"[nv]\.\w+")
_DIMSUM_TAG, _DIMSUM_LABEL, _DIMSUM_ID = 4, 7, 8


class BioLayout(NamedTuple):
    separator: str
    start: int  # The lines above the first word, such as a header.
    width: int
    word: int
    tag: int

    @property
    def is_dimsum(self) -> bool:
        return (self.word, self.tag) == (1, _DIMSUM_TAG) and self.width > _DIMSUM_TAG + 1


def write_bio(sentences: Iterable[Sentence], file: IO[str]) -> None:
    for laid in lay_out(sentences):
        file.write(f"# sent_id = {laid.id}\n# text = {laid.text}\n")
        for form, (tag, mwe) in zip(laid.forms, _tags(laid), strict=True):
            file.write(f"{_cell(form)}\t{tag}{f'-{mwe.category}' if mwe else ''}\n")
        file.write("\n")


def write_dimsum(sentences: Iterable[Sentence], file: IO[str]) -> None:
    """The category takes the place of the supersense, which a single word may have too."""
    for laid in lay_out(sentences):
        before = {b: a + 1 for mwe in laid.mwes for a, b in pairwise(mwe.indices)}
        rows = zip(laid.forms, laid.sentence.words, _tags(laid), strict=True)
        for i, (form, word, (tag, mwe)) in enumerate(rows):
            label = mwe.category if mwe and tag in "Bb" else ""
            if mwe and len(mwe.indices) == 1:
                tag = "O" if tag == "B" else "o"
            lemma = " ".join(word.lemma.lower().split()) or "_"
            cells = (
                i + 1,
                _cell(form),
                _cell(lemma),
                word.upos or "_",
                tag,
                before.get(i, 0),
                "",
                label,
                laid.id,
            )
            file.write("\t".join(map(str, cells)) + "\n")
        file.write("\n")


def _cell(word: str) -> str:
    """A word with quotes of its own is quoted again, as a spreadsheet would, to keep them."""
    return word if formats.unquote(word) == word else '"{}"'.format(word.replace('"', '""'))


def _tags(laid: Laid) -> list[tuple[str, Annotation | None]]:
    """Each word's tag and MWE."""
    if laid.sentence.mwes is None:
        return [(_BLIND, None)] * len(laid.bounds)
    tags: list[tuple[str, Annotation | None]] = [("O", None)] * len(laid.bounds)
    forms = laid.forms
    for mwe in sorted({mwe.indices: mwe for mwe in laid.mwes}.values()):
        first, last = mwe.indices[0], mwe.indices[-1]
        covered = {tag for tag, _ in tags[first : last + 1]}
        has_gap = last - first >= len(mwe.indices)
        if covered != {"O"} and (covered != {"o"} or has_gap):
            is_shared = any(tags[i][1] for i in mwe.indices)
            why = "shares a word with another" if is_shared else "has a gap and starts in another's"
            words = " ".join(forms[i] for i in mwe.indices)
            cause = f"BIO tags cannot hold the MWE '{words}', which {why}; choose another format"
            raise laid.sentence.error(f"sentence {laid.id}: {cause}")
        begin, inside = "BI" if covered == {"O"} else "bi"
        tags[first : last + 1] = [("o", None)] * (last + 1 - first)
        for i in mwe.indices:
            tags[i] = (begin if i == first else inside, mwe)
    return tags


def is_plain_bio(top: list[str]) -> bool:
    """Whether these lines can be nothing else, so that they need not be taken for prose."""
    layout = find_layout(top)
    if not layout or any(map(formats.is_row, top[: layout.start])):
        return False
    tags = [cells[layout.tag] for _, cells in _split(top, layout.separator) if _fits(cells, layout)]
    return layout.separator in "\t " and len(tags) > 2 and any(t == "O" or "-" in t for t in tags)


def find_layout(top: list[str]) -> BioLayout | None:
    """The last column that holds a tag in nearly all of these rows, below any title or header."""
    for separator in "\t ,;":
        rows = [(n, cells) for n, cells in _split(top, separator) if cells and cells[0][:1] != "#"]
        for tag in reversed(range(1, min(20, max((len(cells) for _, cells in rows), default=0)))):
            tagged = [(n, c) for n, c in rows if len(c) > tag and _TAG.fullmatch(c[tag])]
            if not tagged or tagged[0] not in rows[:4]:
                continue
            line, first = tagged[0]
            # A column that is all `_` is more often an empty one than a blind file's tags.
            is_empty = all(cells[tag] == _BLIND for _, cells in tagged)
            is_ours = len(first) == 2 or (tag == _DIMSUM_TAG and first[5:6] == ["0"])
            if len(tagged) > 0.8 * sum(n >= line for n, _ in rows) and (is_ours or not is_empty):
                above = max((n for n, _ in rows if n < line), default=0)
                numbers = sum(cells[0][:1].isdecimal() for _, cells in tagged)
                is_early = any(re.match(r"[12](\D|$)", cells[0]) for _, cells in tagged[:3])
                is_numbered = tag > 1 and is_early and numbers > 0.8 * len(tagged)
                return BioLayout(separator, above, len(first), int(is_numbered), tag)
    return None


def _split(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each line's number and cells, without the empty ones that a spreadsheet pads it with."""
    for number, line in enumerate(lines, 1):
        if separator in "\t ":
            cells = line.split() if separator == " " else formats.unquote(line).split("\t")
        else:
            cells = formats.split_csv(line, separator)
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        yield number, cells


def _fits(cells: list[str], layout: BioLayout) -> bool:
    return len(cells) > layout.tag and bool(_TAG.fullmatch(cells[layout.tag]))


def read_bio(lines: Iterator[str], path: Path) -> Iterator[Sentence]:
    top = list(islice(lines, TOP_LINES))
    layout = find_layout(top) or BioLayout("\t" if "\t" in "".join(top) else " ", 0, 2, 0, 1)
    rows: list[tuple[int, list[str]]] = []
    comments: list[str] = []
    for line, cells in _split(chain(top, lines), layout.separator):
        if line <= layout.start or cells[:1] == ["-DOCSTART-"]:
            continue
        if not cells:
            if rows:
                yield _sentence(rows, comments, layout, path)
                rows, comments = [], []
        elif cells[0][:1] == "#" and (cells[2:3] == ["="] or not _fits(cells, layout)):
            comments.append(layout.separator.join(cells))
        elif _fits(cells, layout):
            rows.append((line, cells))
        else:
            cause = f"column {layout.tag + 1} has no tag such as O, B-VID or I-VID"
            raise InputError(cause, path, line)
        if len(rows) > MAX_SENTENCE_LINES:
            cause = f"sentence of over {MAX_SENTENCE_LINES:,} lines; a blank line must end each one"
            raise InputError(cause, path, rows[0][0])
    if rows:
        yield _sentence(rows, comments, layout, path)


def _sentence(
    rows: list[tuple[int, list[str]]], comments: list[str], layout: BioLayout, path: Path
) -> Sentence:
    words = [Word(cells[layout.word] or "_") for _, cells in rows]
    tags = [(line, cells[layout.tag]) for line, cells in rows]
    id = formats.sentence_id(comments)
    if layout.is_dimsum:
        for number, (line, cells) in enumerate(rows, 1):
            if cells[0].partition(".")[0] != str(number):
                raise InputError(f"word '{cells[0]}' where {number} was expected", path, line)
        padded = [cells + [""] * _DIMSUM_ID for _, cells in rows]
        id = padded[0][_DIMSUM_ID]
        tags = [
            (n, _with_label(t, c[_DIMSUM_LABEL])) for (n, t), c in zip(tags, padded, strict=True)
        ]
        for word, cells in zip(words, padded, strict=True):
            word.lemma, word.upos = ("" if cell in ("_", "-") else cell for cell in cells[2:4])
    for text in filter(None, (re.match(r"#\s*text\s*=(.*)", comment) for comment in comments)):
        if bounds := locate(text[1], (word.form for word in words)):
            for word, placed in zip(words, words_at(text[1], bounds), strict=True):
                word.space_after = placed.space_after
    is_blind = all(tag == _BLIND for _, tag in tags)
    mwes = None if is_blind else _decode(tags, path)
    return Sentence(words, mwes, source=Provenance(path, rows[0][0]), id=id)


def _with_label(tag: str, label: str) -> str:
    if not label or _SUPERSENSE.fullmatch(label) or tag not in ("B", "b", "O", "o"):
        return tag
    return f"{'S' if tag in 'Oo' else tag}-{label}"


def _decode(tags: list[tuple[int, str]], path: Path) -> list[Annotation]:
    """After `O`, an `I` continues the MWE that `B` began; without one it begins its own (IOB1)."""
    mwes: list[tuple[list[int], str]] = []
    latest: dict[bool, tuple[list[int], str]] = {}  # Outside a gap, and inside one.
    begun: dict[str, tuple[list[int], str]] = {}
    previous = "O"
    for i, (line, tag) in enumerate(tags):
        letter, category = tag[0], plain_category(tag[2:])
        in_gap = letter.islower()
        mwe = None
        if letter in "IiEL":
            mwe = latest.get(in_gap)
            if previous in "O_" or (mwe and category not in ("", mwe[1])):
                mwe = None if in_gap else begun.get(category or (mwe[1] if mwe else ""))
            if mwe is None and (letter != "I" or previous == "o" or not category):
                raise InputError(f"'{tag}' continues no MWE; an MWE starts with B", path, line)
        elif letter in "Oo_":
            previous = letter
            continue
        if mwe is None:
            mwes.append(mwe := ([], category))
            # In IOB1, a B only sets an MWE apart from the one just before it.
            if letter == "B" and (previous != "I" or begun):
                begun[category] = mwe
        mwe[0].append(i)
        if letter not in "SU":
            latest[in_gap] = mwe
        previous = letter
    return [Annotation(tuple(indices), category or NO_CATEGORY) for indices, category in mwes]
