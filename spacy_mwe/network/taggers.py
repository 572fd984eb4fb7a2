"""spaCy's tagger and morphologizer, predicting and annotating whole arrays at a time."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy
from spacy.attrs import MORPH, POS, TAG
from spacy.language import Language
from spacy.pipeline import Morphologizer, Tagger
from spacy.tokens import Doc

from spacy_mwe.network.classifier import Classifier, is_classifier, output_weights, token_vectors
from spacy_mwe.network.prepared import Prepared
from spacy_mwe.network.words import split


class ArrayTagger(Tagger):
    """Trains, saves and loads as its parent does."""

    attributes = [TAG]

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        docs = list(docs)
        if not any(map(len, docs)):
            return super().predict(docs)
        classifier = self._prepare()[0]
        return split(classifier.best(token_vectors(classifier.tok2vec, docs)), docs)

    def set_annotations(self, docs: Iterable[Doc], batch_tag_ids: list[Any]) -> None:
        if self.cfg.get("extend") or isinstance(docs, Doc):
            return super().set_annotations(docs, batch_tag_ids)
        values, overwrite = self._prepare()[1], self.cfg["overwrite"]
        for doc, labels in zip(docs, batch_tag_ids, strict=True):
            if len(doc):
                annotate(doc, self.attributes, values.take(labels, axis=0), overwrite)
        return None

    def label_values(self) -> list[tuple[int, ...]]:
        """For each label, what it sets `attributes` to."""
        strings: Any = self.vocab.strings
        return [(strings.add(label, allow_transient=False),) for label in self.labels]

    @cached_property
    def _prepared(self) -> Prepared[tuple[Classifier, Any]]:
        return Prepared()

    def _prepare(self) -> tuple[Classifier, Any]:
        return self._prepared.get(
            output_weights(self.model),
            lambda: (Classifier(self.model), numpy.array(self.label_values(), dtype="uint64")),
        )


class ArrayMorphologizer(ArrayTagger, Morphologizer):
    attributes = [POS, MORPH]

    def label_values(self) -> list[tuple[int, ...]]:
        tags, features = self.cfg["labels_pos"], self.cfg["labels_morph"]
        add = self.vocab.morphology.add
        return [(tags.get(label, 0), add(features.get(label, ""))) for label in self.labels]


def annotate(doc: Doc, attributes: list[Any], values: Any, overwrite: bool = False) -> None:
    """Set a column of `values` for each attribute. Without `overwrite`, only where it is unset."""
    if not overwrite and numpy.count_nonzero(old := doc.to_array(attributes)):
        old = old.reshape(values.shape)
        values = numpy.where(old, old, values)
    doc.from_array(attributes, values)


def use_array_taggers(nlp: Language) -> None:
    """Change the class of spaCy's own components, so that stored pipelines gain too."""
    faster = {Tagger: ArrayTagger, Morphologizer: ArrayMorphologizer}
    for _, component in nlp.components:
        if type(component) in faster and is_classifier(component.model):  # type: ignore[attr-defined]
            component.__class__ = faster[type(component)]
