"""The `mwe_decoder` component: merged labels in, MWEs and plain labels out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy
from spacy.attrs import DEP, HEAD, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_mwe.doc.notes import notes_of
from spacy_mwe.doc.parse import Parse
from spacy_mwe.doc.records import SPANS_KEY, Record, write_records
from spacy_mwe.identify.batches import BatchComponent
from spacy_mwe.identify.labels import Mark, join_marks, read_label
from spacy_mwe.lexicon.citation import citation_form

Marks = list[tuple[int, Mark]]


class Decoder(BatchComponent):
    """Reads merged tags and relations into `Doc._.mwes`, then restores the plain ones."""

    def __init__(self, nlp: Language, name: str, scorer: Callable | None) -> None:
        super().__init__(name, scorer)
        self.nlp = nlp
        self.load_state({"categories": []})

    def annotate(self, docs: Sequence[Doc]) -> None:
        marked = []
        for doc in docs:
            tags, deps = doc.to_array([TAG, DEP]).T.tolist()
            marks = self._take_marks(doc, tags, "tag_"), self._take_marks(doc, deps, "dep_")
            if any(marks):
                marked.append((doc, marks))
            elif SPANS_KEY not in doc.spans:  # A second run must not erase the first one's MWEs.
                write_records(doc, [])
        if "mwe_selector" in self.nlp.pipe_names:
            # It replaces these MWEs, so their heads and citation forms would be wasted work.
            for doc, marks in marked:
                write_records(doc, _decode_roughly(doc, marks))
        elif marked:
            parse = Parse([doc for doc, _ in marked])
            for number, (doc, marks) in enumerate(marked):
                write_records(doc, _decode(parse, number, marks))

    def _take_marks(self, doc: Doc, labels: list[int], attribute: str) -> Marks:
        if self._plain.issuperset(labels):
            return []
        marked = [(i, label) for i, label in enumerate(labels) if label not in self._plain]
        return [(i, mark) for i, label in marked for mark in self._read(doc, i, label, attribute)]

    def _read(self, doc: Doc, i: int, label: int, attribute: str) -> tuple[Mark, ...]:
        plain, marks = read_label(doc.vocab.strings[label], self.categories)
        if not marks:
            self._plain.add(label)
        else:
            lost = "dep" if attribute == "dep_" else doc[i].pos_ or "X"
            setattr(doc[i], attribute, plain or lost)
        return marks

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Find the categories that stand in place of labels, as in the `uszeged` scheme."""
        bare = {
            mwe.category
            for example in get_examples()
            for mwe in example.reference._.mwes
            if any(mwe.category in (token.tag_, token.dep_) for token in mwe.tokens)
            and notes_of(example.reference).get("mwe_scheme") == "uszeged"
        }
        self.load_state({"categories": sorted(bare)})

    def dump_state(self) -> dict[str, Any]:
        return {"categories": sorted(self.categories)}

    def load_state(self, state: dict[str, Any]) -> None:
        self.categories = frozenset(state["categories"])
        self._plain = {0}


def _decode(parse: Parse, number: int, marks: tuple[Marks, Marks]) -> Iterator[Record]:
    on_tags, on_deps = (
        [(word, mark) for i, mark in found for word in parse.words_at(number, [i])]
        for found in marks
    )
    for words, category, _ in join_marks(on_tags, on_deps, parse.heads):
        yield parse.record(words, category, citation_form(parse, words, category))[1]


def _decode_roughly(doc: Doc, marks: tuple[Marks, Marks]) -> Iterator[Record]:
    heads = (doc.to_array(HEAD).view("int64") + numpy.arange(len(doc))).tolist()
    for words, category, _ in join_marks(*marks, heads):
        yield Record(words, words[0], category, " ".join([doc[i].lemma_ for i in words]))


@Language.factory(
    "mwe_decoder",
    default_config={"scorer": {"@scorers": "spacy_mwe.mwe_scorer.v1"}},
    assigns=["doc._.mwes", "doc.spans", "token.tag", "token.dep"],
    requires=["token.tag", "token.dep", "token.head"],
    default_score_weights={"mwe_f": 1.0, "mwe_p": 0.0, "mwe_r": 0.0},
)
def make_decoder(nlp: Language, name: str, scorer: Callable | None) -> Decoder:
    return Decoder(nlp, name, scorer)
