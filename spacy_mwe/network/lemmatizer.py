"""spaCy's edit-tree lemmatizer, with each word type's lemma worked out only once."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

import numpy
from spacy.attrs import LEMMA, ORTH
from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer
from spacy.tokens import Doc
from spacy.util import minibatch
from thinc.api import Model, to_numpy

_TOP_K = 4
_DOCS_AT_A_TIME = 4


class CachedLemmatizer(EditTreeLemmatizer):
    """Trains as its parent does. It also reads words in capitals, which edit trees never saw."""

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        docs = list(docs)
        if not any(len(doc) for doc in docs):
            return [[] for _ in docs]
        # For one batch only, so that training and memory zones cannot make it stale.
        known: dict[tuple[int, int], int] = {}
        lemmas = []
        # There are many edit trees, and the scores of a few Docs at a time stay in the cache.
        batches = (self.model.predict(batch) for batch in minibatch(docs, _DOCS_AT_A_TIME))
        for doc, scores in zip(docs, map(to_numpy, chain.from_iterable(batches)), strict=True):
            pairs = list(
                zip(doc.to_array(ORTH).tolist(), scores.argmax(axis=1).tolist(), strict=True)
            )
            known.update((pair, self._apply(*pair)) for pair in set(pairs).difference(known))
            lemmas.append(
                [known[pair] or self._next_best(pair[0], scores[i]) for i, pair in enumerate(pairs)]
            )
        return lemmas

    def _apply(self, orth: int, label: int) -> int:
        text, tree = self.vocab.strings[orth], self.cfg["labels"][label]
        lemma = self.trees.apply(tree, text)
        if lemma is None and text.isupper():
            lemma = self.trees.apply(tree, text.lower())
        return self.vocab.strings.add(lemma) if lemma else 0

    def _next_best(self, orth: int, scores: numpy.ndarray) -> int:
        labels = (-scores).argsort()[1:_TOP_K].tolist()
        return next(filter(None, (self._apply(orth, label) for label in labels)), orth)

    def set_annotations(self, docs: Iterable[Doc], batch_tree_ids: list[Any]) -> None:
        for doc, lemmas in zip(docs, batch_tree_ids, strict=True):
            if lemmas:
                old = doc.to_array(LEMMA)
                new: Any = numpy.where(old, old, numpy.array(lemmas, dtype="uint64"))
                doc.from_array([LEMMA], new)


@Language.factory(
    "mwe_lemmatizer",
    default_config={"min_tree_freq": 2, "scorer": {"@scorers": "spacy.lemmatizer_scorer.v1"}},
    assigns=["token.lemma"],
    default_score_weights={"lemma_acc": 0.0},
)
def make_lemmatizer(
    nlp: Language, name: str, model: Model, min_tree_freq: int, scorer: Callable | None
) -> CachedLemmatizer:
    return CachedLemmatizer(nlp.vocab, model, name, min_tree_freq=min_tree_freq, scorer=scorer)
