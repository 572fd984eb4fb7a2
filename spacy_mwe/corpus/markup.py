"""The text of web pages and subtitles."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

from spacy_mwe.corpus.text import Passage, cut_passage
from spacy_mwe.errors import InputError

_UNSEEN = frozenset({"script", "style", "template", "noscript", "svg", "math", "rt", "teiheader"})
# These may stand inside a sentence, in HTML or TEI. Any other element ends a paragraph.
_INLINE = """a abbr b bdi bdo big br cite code data del dfn em emph font foreign hi i img ins kbd lb
    mark nobr pb q ref ruby s samp small span strike strong sub sup time tt u var wbr"""
_WITHIN_PARAGRAPH = _UNSEEN.union(_INLINE.split())
# A sentence runs on into the next subtitle unless it ends, or this much silence follows.
_PAUSE_MILLISECONDS = 2000
_SENTENCE_END = re.compile(r"(?<!\.\.)[.!?。！？؟♪\])]['\"”’»]*$")


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.finished: list[Passage] = []
        self._pieces: list[str] = []
        self._line = self._unseen = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen += tag in _UNSEEN
        self._pass(tag)

    def handle_endtag(self, tag: str) -> None:
        self._unseen = max(0, self._unseen - (tag in _UNSEEN))
        self._pass(tag)

    def handle_data(self, data: str) -> None:
        if not self._unseen and (self._pieces or data.strip()):
            if not self._pieces:
                self._line = self.getpos()[0] + data[: -len(data.lstrip())].count("\n")
            self._pieces.append(data)

    def _pass(self, tag: str) -> None:
        if tag in ("br", "lb"):
            self.handle_data(" ")
        elif tag not in _WITHIN_PARAGRAPH:
            self.end_paragraph()

    def end_paragraph(self) -> None:
        text, self._pieces = " ".join("".join(self._pieces).split()), []
        self.finished += cut_passage(Passage(text, None, self._line))


def read_html(lines: Iterable[str]) -> Iterator[Passage]:
    """The paragraphs, headings, list items and cells that a browser would show."""
    parser = _Paragraphs()
    for line in lines:
        parser.feed(line)
        yield from parser.finished
        parser.finished = []
    parser.close()
    parser.end_paragraph()
    yield from parser.finished


def read_subtitles(lines: Iterable[str], path: Path) -> Iterator[Passage]:
    """What is said. `row` is the number of a passage's first subtitle, and `id` its time."""
    import pysubs2

    text = "".join(line.rstrip("\r\n") + "\n" for line in lines)
    if text.startswith("WEBVTT"):  # pysubs2 would add notes and cue names to the cue before.
        blocks = (re.search(r"^.*-->(?s:.*)", block, re.MULTILINE) for block in text.split("\n\n"))
        text = "\n\n".join(["WEBVTT", *(block[0] for block in blocks if block)])
    try:
        events = pysubs2.SSAFile.from_string(text, fps=25).events if text.strip() else []
    except (pysubs2.exceptions.Pysubs2Error, ValueError) as error:
        raise InputError(f"not readable as subtitles: {error}", path) from None
    spoken = [event for event in events if event.is_text]
    first, said = 0, []
    for number, event in enumerate(spoken, 1):
        said += unescape(event.plaintext).split()
        pause = number == len(spoken) or spoken[number].start - event.end > _PAUSE_MILLISECONDS
        if pause or not said or _SENTENCE_END.search(said[-1]):
            time = pysubs2.time.ms_to_str(spoken[first].start, fractions=True)
            yield from cut_passage(Passage(" ".join(said), None, None, first + 1, time))
            first, said = number, []
