"""Prodigy's tasks: `spans`, and the `relations` of its `rel.manual` recipe.

A relation names its spans by their place. So where two MWEs with gaps share a whole piece, as in
"took a walk and a bath", the second one's links are labelled `MWE2`.
"""

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import IO, Any

from spacy_mwe.corpus.exchange.layout import Laid, lay_out
from spacy_mwe.corpus.exchange.spans import LINK, Link, Marked, WordSpan, check_words, pieces_of
from spacy_mwe.corpus.sentence import Sentence

KEYS = ("spans", "answer")
_NUMBERED_LINK = re.compile(rf"{LINK}\d+")


def write_prodigy(sentences: Iterable[Sentence], file: IO[str]) -> None:
    file.writelines(
        json.dumps(_task(laid), ensure_ascii=False) + "\n" for laid in lay_out(sentences)
    )


def _task(laid: Laid) -> dict[str, Any]:
    def span(piece: WordSpan) -> dict[str, Any]:
        first, last, label = piece
        place = {"start": laid.bounds[first][0], "end": laid.bounds[last][1]}
        return {**place, "token_start": first, "token_end": last, "label": label}

    spans: list[dict[str, Any]] = []
    relations = []
    link_number: dict[WordSpan, int] = {}
    for pieces in map(pieces_of, laid.mwes):
        spans += (span(piece) for piece in pieces if len(pieces) == 1 or piece not in link_number)
        if len(pieces) > 1:
            number = 1 + max(link_number.get(piece, 0) for piece in pieces)
            link_number.update(dict.fromkeys(pieces, number))
            for head, child in pairwise(pieces):
                ends = {"head_span": span(head), "child_span": span(child)}
                label = LINK if number == 1 else f"{LINK}{number}"
                relations.append({"head": head.last, "child": child.last, **ends, "label": label})
    text = laid.text
    tokens = [
        {
            "text": text[start:end],
            "start": start,
            "end": end,
            "id": i,
            "ws": text.startswith(" ", end),
        }
        for i, (start, end) in enumerate(laid.bounds)
    ]
    state = {"checked": False} if laid.sentence.mwes is None else {"answer": "accept"}
    marks = {"spans": sorted(spans, key=lambda span: span["start"]), "relations": relations}
    return {"text": text, "tokens": tokens, **marks, "meta": {"sent_id": laid.id}, **state}


def parse_task(text: str, task: dict[str, Any]) -> Marked:
    """A task is checked once it is accepted. Other programs' files have no answers, and count."""
    spans: dict[Hashable, tuple[int, int, str]] = {}
    links: list[Link] = []
    alone = Counter(map(_place, task.get("spans") or ()))
    linked = set()
    for relation in task.get("relations") or ():
        label = str(relation.get("label") or "")
        series = label if _NUMBERED_LINK.fullmatch(label) else LINK
        head, child = _place(relation["head_span"]), _place(relation["child_span"])
        linked |= {head, child}
        # A relation may join bare words, and then its own label is the category.
        category = "" if head[2] or child[2] or label == series else label
        for start, end, own in (head, child):
            spans[series, start, end, own] = start, end, own or category
        links.append(((series, *head), (series, *child)))
    spans.update({place: place for place in alone - Counter(linked)})
    answer = str(task.get("answer") or "").lower()
    if answer not in ("accept", "reject", "ignore", ""):
        raise ValueError(f"the answer is '{task['answer']}', not accept, reject or ignore")
    is_checked = answer == "accept" if answer else bool(task.get("checked", True))
    tokens = [token for token in task.get("tokens") or () if isinstance(token, dict)]
    for part in (*tokens, *(task.get("spans") or ())):
        check_words(text, [(part["start"], part["end"])], part.get("text"))
    return Marked(text, spans, links, is_checked, [(t["start"], t["end"]) for t in tokens])


def _place(span: dict[str, Any]) -> tuple[int, int, str]:
    return span["start"], span["end"], str(span.get("label") or "")
