"""The HTML report of what a system got wrong."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from spacy_mwe.corpus.sentence import Annotation, Sentence
from spacy_mwe.doc.mwe import runs
from spacy_mwe.evaluate.mistakes import KINDS, Mistake
from spacy_mwe.render.layout import Highlight, Line, lay_out
from spacy_mwe.render.templating import template


def draw_mistakes(mistakes: Iterable[Mistake], scores: dict[str, Any], title: str) -> Iterator[str]:
    """A page with each mistake in its sentence."""
    rows = [(mistake, _line(mistake)) for mistake in mistakes]
    return template("errors.html").generate(
        title=title,
        scores=scores,
        rows=rows,
        kinds=KINDS,
        counts=Counter(mistake.kind for mistake, _ in rows),
        categories={category for mistake, _ in rows for category in mistake.categories},
    )


def _line(mistake: Mistake) -> Line:
    sentence = mistake.sentence
    sides = [("gold", mistake.gold), ("predicted", mistake.predicted)]
    return lay_out(
        " ".join(sentence.forms), [_highlight(sentence, mwe, side) for side, mwe in sides if mwe]
    )


def _highlight(sentence: Sentence, mwe: Annotation, side: str) -> Highlight:
    forms = sentence.forms
    starts = [0, *accumulate(len(form) + 1 for form in forms)]
    spans = [(starts[start], starts[end] - 1) for start, end in runs(mwe.indices)]
    label = f"{side} {mwe.category}"
    return Highlight(
        spans, mwe.category, label, f"{label}: {' '.join(forms[i] for i in mwe.indices)}", side
    )
