"""Laying out MWEs under a text: each gets a lane, so that overlapping ones stay readable."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# A label is set smaller than the text, so its letters take this share of the room.
_LABEL_SCALE = 0.9


class Tip(NamedTuple):
    """What an MWE's tooltip says, besides its category's meaning. `data` is names and values."""

    title: str
    note: str
    link: str = ""
    data: Sequence[tuple[str, object]] = ()


class Highlight(NamedTuple):
    """An MWE to draw. `spans` are the character offsets of its pieces."""

    spans: Sequence[Sequence[int]]
    category: str
    label: str
    tip: Tip
    style: str = ""


class Stroke(NamedTuple):
    """One MWE's line under a segment: solid under a member, dotted across a gap."""

    highlight: Highlight
    lane: int
    is_member: bool
    is_first: bool


class Segment(NamedTuple):
    text: str
    strokes: list[Stroke]

    @property
    def members(self) -> list[Highlight]:
        """The MWEs that the text is a word of."""
        return [stroke.highlight for stroke in self.strokes if stroke.is_member]


class TextLine(NamedTuple):
    segments: list[Segment]
    lanes: int


def lay_out(text: str, highlights: Iterable[Highlight]) -> TextLine:
    """The text, cut wherever a piece of an MWE starts or ends."""
    lane_ends: list[float] = []
    starting: dict[int, list[tuple[Highlight, int]]] = defaultdict(list)
    cuts = {0, len(text)}
    for highlight in sorted(highlights, key=lambda h: (h.spans[0][0], h.spans[-1][1])):
        start, end = highlight.spans[0][0], highlight.spans[-1][1]
        lane = next((i for i, taken in enumerate(lane_ends) if taken <= start), len(lane_ends))
        lane_ends[lane : lane + 1] = [max(end, start + _LABEL_SCALE * len(highlight.label))]
        starting[start].append((highlight, lane))
        cuts.update(offset for span in highlight.spans for offset in span)

    segments, ordered = [], sorted(cuts)
    active: list[tuple[Highlight, int]] = []
    for start, end in zip(ordered, ordered[1:], strict=False):
        active = [(h, lane) for h, lane in active + starting[start] if h.spans[-1][1] > start]
        strokes = [
            Stroke(h, lane, any(a <= start < b for a, b in h.spans), h.spans[0][0] == start)
            for h, lane in active
        ]
        segments.append(Segment(text[start:end], strokes))
    return TextLine(segments, len(lane_ends))
