"""How unsure a pipeline is of a sentence, so that an annotator can start where it helps most."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_mwe.errors import InputError

# The lowest score at which a rejected candidate still counts as a near miss.
_FLOOR = 0.05


@contextmanager
def with_near_misses(nlp: Language) -> Iterator[float]:
    """In this block, the pipeline also reports what it would reject. Gives its usual threshold."""
    if not (scorers := list(_scorers(nlp))):
        raise InputError("--unsure-first needs a pipeline that gives scores, as a trained one does")
    before = [scorer.threshold for scorer in scorers]
    usual = scorers[-1].trained_threshold if before[-1] is None else before[-1]
    try:
        for scorer in scorers:
            scorer.set_threshold(min(_FLOOR, usual))
        yield usual
    finally:
        for scorer, threshold in zip(scorers, before, strict=True):
            scorer.set_threshold(threshold)


def _scorers(nlp: Language) -> Iterator[Any]:
    component: Any
    for _, component in nlp.pipeline:
        if hasattr(component, "trained_threshold"):
            yield component
        elif hasattr(component, "set_threshold"):  # `mwe` holds a pipeline of its own.
            yield from _scorers(component.nlp)


def doubt_of(sentence: Span, candidates: Doc, threshold: float) -> float:
    """That of its most doubtful candidate: 1 at the threshold, falling to 0 at either end.

    `candidates` is the same text, tagged `with_near_misses`.
    """
    same = candidates.char_span(sentence.start_char, sentence.end_char, alignment_mode="expand")
    scores = [mwe.score for mwe in same._.mwes if mwe.score < 1] if same else []
    doubts = (s / threshold if s < threshold else (1 - s) / (1 - threshold) for s in scores)
    return max(doubts, default=0.0)
