"""The `mwe` component: a whole MWE pipeline as a guest in someone else's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from traceback import walk_stack
from typing import Any

import spacy
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from thinc.api import Config

from spacy_mwe.component import Component
from spacy_mwe.doc.categories import Categories
from spacy_mwe.doc.records import read_records, write_records
from spacy_mwe.embedded import EMBEDDED, model_for
from spacy_mwe.errors import InputError
from spacy_mwe.identify.clean_copy import moved
from spacy_mwe.lang.spelling import clean
from spacy_mwe.pipelines import (
    check_exists,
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
        self.lang, self.source, self.threshold = lang, model_for(model, lang), threshold
        self.categories = categories
        self._nlp: Language | None = None
        if found := pipeline_language(self.source):
            check_language(self.source, found, lang)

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
            # The host gets only the MWEs, so what these two add would be thrown away.
            if factory in ("mwe_association", "mwe_separable_lemmas"):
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

    def memory_zone(self, mem: Any = None) -> AbstractContextManager:
        """The host's `memory_zone` calls this, so that the words in our own Vocab are freed too."""
        return self.nlp.memory_zone(mem)

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        # The host's batch size suits the host's network, not necessarily ours.
        for docs in minibatch(stream, self.nlp.batch_size):
            try:
                self._annotate(docs)
            except Exception:
                # One by one, so that the host's error handler gets only the Docs that fail.
                yield from super().pipe(docs)
            else:
                yield from docs

    def _annotate(self, docs: Sequence[Doc]) -> None:
        copies, places = zip(*map(self._copy, docs), strict=True)
        done = [self.nlp(copies[0])] if len(copies) == 1 else list(self.nlp.pipe(copies))
        for doc, copy, place in zip(docs, done, places, strict=True):
            found = read_records(copy)
            found = moved(found, place) if len(place) > len(doc) else found
            write_records(doc, found + read_records(doc))

    def _copy(self, doc: Doc) -> tuple[Doc, Sequence[int]]:
        """The host's words in our Vocab, and for each, the position of the host's token."""
        tokens = doc.to_array([ORTH, SPACY, SENT_START])
        words: list[Any] = list(map(doc.vocab.strings.__getitem__, tokens[:, 0].tolist()))
        places: Sequence[int] = range(len(doc))
        if clean(text := "".join(words)) != text:
            # An invisible character can keep the host's tokenizer from splitting `up.` in two.
            pieces = [(i, piece) for i, word in enumerate(words) for piece in self._split(word)]
            places, words = [i for i, _ in pieces], [piece for _, piece in pieces]
            tokens = tokens[places]
            for i in range(1, len(places)):
                if places[i] == places[i - 1]:
                    tokens[i - 1, 1] = tokens[i, 2] = 0
        copy = Doc(self.nlp.vocab, words=words, spaces=tokens[:, 1].astype(bool).tolist())
        if tokens[1:, 2].any():
            copy.from_array([SENT_START], tokens[:, 2])  # type: ignore[arg-type]
        return copy, places

    def _split(self, word: str) -> list[str]:
        if (cleaned := clean(word)) == word:
            return [word]
        return [token.text for token in self.nlp.make_doc(cleaned)] or [" "]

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
    if not _host_is_loading():
        check_exists(model)
    return Guest(nlp.lang, name, model, threshold, scorer, categories)


def _host_is_loading() -> bool:
    """A saved host brings its own copy of the model, but only after the factory has run.

    spaCy gives a factory the same arguments then as under `add_pipe`; only the caller differs.
    """
    loader = Language.from_config.__code__
    return any(frame.f_code is loader for frame, _ in walk_stack(None))
