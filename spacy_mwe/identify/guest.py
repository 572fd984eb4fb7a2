"""The `mwe` component: a whole MWE pipeline as a guest in someone else's."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import spacy
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Config

from spacy_mwe.component import Component
from spacy_mwe.doc.categories import Categories
from spacy_mwe.doc.mwe import set_mwes
from spacy_mwe.errors import InputError
from spacy_mwe.pipelines import (
    EMBEDDED,
    check_language,
    finds_mwes,
    load_pipeline,
    pipeline_language,
    set_categories,
    set_threshold,
)


class Guest(Component):
    """Runs `model` on a copy of the host's tokens and sentences, and hands back only the MWEs."""

    def __init__(
        self,
        lang: str | None,
        name: str,
        model: str,
        threshold: float | None,
        scorer: Callable | None,
        categories: Categories = None,
    ) -> None:
        super().__init__(name, scorer)
        self.lang, self.source, self.threshold = lang, model, threshold
        self.categories = categories
        self._nlp: Language | None = None
        # A saved host brings its own copy, so `model` need not exist until it is used.
        if found := pipeline_language(model):
            check_language(model, found, lang)

    @property
    def nlp(self) -> Language:
        """The pipeline inside."""
        if self._nlp is None:
            self._use(load_pipeline(self.source))
        assert self._nlp is not None
        return self._nlp

    def _use(self, nlp: Language) -> None:
        check_language(self.source, nlp.lang, self.lang)
        if not finds_mwes(nlp):
            raise InputError(f"model '{self.source}' has no component that finds MWEs")
        for name, factory in nlp.pipe_factories.items():
            if factory == "mwe_association":
                nlp.remove_pipe(name)
        set_threshold(nlp, self.threshold)
        set_categories(nlp, self.categories)
        self._nlp = nlp

    def set_threshold(self, threshold: float) -> None:
        self.threshold = threshold
        set_threshold(self.nlp, threshold)

    def set_categories(self, categories: Categories) -> None:
        set_categories(self.nlp, categories)
        self.categories = categories

    def __call__(self, doc: Doc) -> Doc:
        return self._hand_back(self.nlp(self._copy(doc)), doc)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        # The host's batch size suits the host's network, not necessarily ours.
        pairs = ((self._copy(doc), doc) for doc in stream)
        for copy, doc in self.nlp.pipe(pairs, as_tuples=True):
            yield self._hand_back(copy, doc)

    def _copy(self, doc: Doc) -> Doc:
        words, spaces = [t.text for t in doc], [bool(t.whitespace_) for t in doc]
        copy = Doc(self.nlp.vocab, words=words, spaces=spaces)
        if len(doc) and doc.has_annotation("SENT_START"):
            copy.from_array([SENT_START], doc.to_array(SENT_START))  # type: ignore[arg-type]
        return copy

    def _hand_back(self, copy: Doc, doc: Doc) -> Doc:
        found = [
            replace(mwe, tokens=tuple(doc[i] for i in mwe.indices), head=doc[mwe.head.i])
            for mwe in copy._.mwes
        ]
        set_mwes(doc, found + doc._.mwes)
        return doc

    def dump_state(self) -> dict[str, Any]:
        return {"config": self.nlp.config.to_str(), "pipeline": self.nlp.to_bytes()}

    def load_state(self, state: dict[str, Any]) -> None:
        config = Config().from_str(state["config"], interpolate=False)
        self._use(spacy.util.load_model_from_config(config).from_bytes(state["pipeline"]))


@Language.factory(
    "mwe",
    default_config={
        "model": EMBEDDED,
        "threshold": None,
        "categories": None,
        "scorer": {"@scorers": "spacy_mwe.mwe_scorer.v1", "need_gold": False},
    },
    assigns=["doc._.mwes", "doc.spans"],
    default_score_weights={"mwe_f": 0.0, "mwe_p": 0.0, "mwe_r": 0.0},
)
def make_guest(
    nlp: Language,
    name: str,
    model: str,
    threshold: float | None,
    categories: Categories,
    scorer: Callable | None,
) -> Guest:
    return Guest(nlp.lang, name, model, threshold, scorer, categories)
