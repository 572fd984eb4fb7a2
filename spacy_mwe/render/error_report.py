"""The HTML report of what a system got wrong."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_mwe.corpus.sentence import Word
from spacy_mwe.doc.mwe import runs
from spacy_mwe.evaluate.mistakes import KINDS, Mistake, Side
from spacy_mwe.render.layout import Highlight, TextLine, Tip, lay_out
from spacy_mwe.render.templating import template

# Each mistake quotes its sentence, so a very long one is cut to this many words around each member.
CONTEXT_WORDS = 40


def draw_mistakes(mistakes: Iterable[Mistake], scores: dict[str, Any], title: str) -> Iterator[str]:
    """A page with each mistake in its sentence."""
    rows = [(mistake, _sides(mistake), _line(mistake)) for mistake in mistakes]
    return template("errors/page.html").generate(
        title=title,
        scores=scores,
        rows=rows,
        kinds=KINDS,
        counts=Counter(mistake.kind for mistake, _, _ in rows),
        categories={c for _, sides, _ in rows for side in sides.values() for c in side.categories},
    )


def _sides(mistake: Mistake) -> dict[str, Side]:
    both = {"gold": mistake.gold, "predicted": mistake.predicted}
    return {name: side for name, side in both.items() if side}


def _line(mistake: Mistake) -> TextLine:
    words, sides = mistake.sentence.words, _sides(mistake)
    text, starts = _quote(words, sorted(i for side in sides.values() for i in side.indices))
    highlights = []
    for name, side in sides.items():
        spans = [(starts[a], starts[b - 1] + len(words[b - 1].form)) for a, b in runs(side.indices)]
        tip = Tip(" ".join(words[i].form for i in side.indices), name)
        highlights += [Highlight(spans, c, f"{name} {c}", tip, name) for c in side.categories]
    return lay_out(text, highlights)


def _quote(words: list[Word], members: list[int]) -> tuple[str, dict[int, int]]:
    """The text around the members, and the character at which each quoted word starts."""
    text, starts, done = "", {}, 0
    for member in members:
        first = max(done, member - CONTEXT_WORDS)
        text += "… " * (first > done)
        done = min(member + CONTEXT_WORDS + 1, len(words))
        for i in range(first, done):
            starts[i] = len(text)
            text += f"{words[i].form} "
    return text + "…" if done < len(words) else text[:-1], starts
