"""The HTML view of MWEs in text."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote

from spacy.tokens import Doc, Span

from spacy_mwe.render.layout import Highlight, TextLine, Tip, lay_out
from spacy_mwe.render.templating import template

# The English Wiktionary has entries for every language.
_WIKTIONARY = "https://en.wiktionary.org/wiki/"


class HTML(str):
    """Markup that Jupyter displays."""

    def _repr_html_(self) -> str:
        return str(self)


def render(docs: Doc | Span | Iterable[Doc | Span], *, page: bool = False) -> HTML:
    """Draw the MWEs of one or more Docs or Spans. With `page`, as a whole HTML document."""
    items = [docs] if isinstance(docs, Doc | Span) else docs
    return HTML("".join(draw_records(map(_record, items), page=page)))


def draw_records(records: Iterable[Mapping[str, Any]], *, page: bool = True) -> Iterator[str]:
    """A stream of markup for records with `text` and `mwes`, as `tag` writes them in JSONL."""
    categories: set[str] = set()

    def lines() -> Iterator[TextLine]:
        for record in records:
            categories.update(mwe["category"] for mwe in record["mwes"])
            yield lay_out(record["text"], map(_highlight, record["mwes"]))

    name = "text/page.html" if page else "text/view.html"
    return template(name).generate(lines=lines(), categories=categories)


def _record(item: Doc | Span) -> dict[str, Any]:
    if not isinstance(item, Doc | Span):
        raise TypeError(
            f"render takes Docs or Spans, not {type(item).__name__}; call nlp(text) first"
        )
    offset = item.start_char if isinstance(item, Span) else 0
    mwes = [mwe.to_dict() for mwe in item._.mwes]
    for mwe in mwes:
        mwe["spans"] = [[start - offset, end - offset] for start, end in mwe["spans"]]
    return {"text": item.text, "mwes": mwes}


def _highlight(mwe: Mapping[str, Any]) -> Highlight:
    entry = quote(mwe["lemma"].replace(" ", "_"), safe="", errors="replace")
    data = list((mwe.get("data") or {}).items())
    tip = Tip(mwe["lemma"], f"score {mwe['score']:.2f}", entry and _WIKTIONARY + entry, data)
    return Highlight(mwe["spans"], mwe["category"], mwe["category"], tip)
