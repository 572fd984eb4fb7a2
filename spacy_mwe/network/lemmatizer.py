"""spaCy's edit-tree lemmatizer, with each word type's lemma worked out only once."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy
from spacy.attrs import LEMMA, ORTH, POS
from spacy.language import Language
from spacy.parts_of_speech import NAMES
from spacy.pipeline import EditTreeLemmatizer
from spacy.tokens import Doc
from thinc.api import Model

from spacy_mwe.errors import check_version
from spacy_mwe.lang.spelling import clean
from spacy_mwe.network.classifier import Classifier, output_weights, token_vectors
from spacy_mwe.network.prepared import Prepared
from spacy_mwe.network.taggers import annotate
from spacy_mwe.network.words import join, split

_TOP_K = 4
_CACHED_LEMMAS = 40_000
_EXCEPTIONS_VERSION = 1


class CachedLemmatizer(EditTreeLemmatizer):
    """Trains as its parent does. It also reads words in capitals, which edit trees never saw."""

    @cached_property
    def _prepared(self) -> Prepared[tuple[Classifier, dict[int, str]]]:
        return Prepared()

    @property
    def exceptions(self) -> dict[str, dict[str, str]]:
        """By universal tag and form, the lemmas that stand whatever the network says."""
        if not (stored := self.cfg.get("exceptions")):
            return {}
        check_version(stored["version"], _EXCEPTIONS_VERSION, f"component '{self.name}'")
        return stored["lemmas"]

    @exceptions.setter
    def exceptions(self, lemmas: dict[str, dict[str, str]]) -> None:
        self.cfg["exceptions"] = {"version": _EXCEPTIONS_VERSION, "lemmas": lemmas}
        self._prepared = Prepared()

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        """The hashes of each Doc's lemmas."""
        docs = list(docs)
        if not any(map(len, docs)):
            return [[] for _ in docs]
        classifier, known = self._prepared.get(
            output_weights(self.model), lambda: (Classifier(self.model), {})
        )
        if len(known) > _CACHED_LEMMAS:
            known.clear()
        vectors = token_vectors(classifier.tok2vec, docs)
        labels = classifier.best(vectors)
        lemmas = join([doc.to_array(ORTH) for doc in docs])
        # A word's hash plus a label stands for the pair. Its value is the lemma, or "" if that is
        # the word itself. It is text, since a hash means nothing once its memory zone has ended.
        keys = lemmas + labels.view("uint64")
        if exceptions := self.exceptions:
            tags = join([doc.to_array(POS) for doc in docs])
            keys += tags << numpy.uint64(32)
        keys = keys.tolist()
        strings = docs[0].vocab.strings
        for i, lemma in [pair for pair in enumerate(map(known.get, keys)) if pair[1] != ""]:
            if lemma is None:
                word = strings[int(lemmas[i])]
                listed = exceptions.get(NAMES[tags[i]], {}) if exceptions else {}
                if lemma := listed.get(word) or self._apply(word, labels[i]):
                    known[keys[i]] = "" if lemma == word else lemma
                else:
                    lemma = self._next_best(word, classifier.scores(vectors[i]))
            lemmas[i] = strings.add(lemma)
        return split(lemmas, docs)

    def _apply(self, word: str, label: int) -> str | None:
        text, tree = clean(word), self.cfg["labels"][label]
        lemma = self.trees.apply(tree, text)
        if lemma is None and text.isupper():
            lemma = self.trees.apply(tree, text.lower())
        return lemma

    def _next_best(self, word: str, scores: numpy.ndarray) -> str:
        labels = (-scores).argsort()[1:_TOP_K].tolist()
        return next(
            filter(None, (self._apply(word, label) for label in labels)), clean(word) or word
        )

    def set_annotations(self, docs: Iterable[Doc], batch_tree_ids: list[Any]) -> None:
        for doc, lemmas in zip(docs, batch_tree_ids, strict=True):
            if len(doc):
                annotate(doc, [LEMMA], lemmas)

    def drop_unused_trees(self) -> None:
        """Training adds a tree for every rare pair of word and lemma, after those of the labels."""
        self.trees.from_json([self.trees[i] for i in range(max(self.labels, default=-1) + 1)])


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
