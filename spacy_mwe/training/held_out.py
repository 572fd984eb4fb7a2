"""A trained network, with its predictions for sentences that it had not seen.

A network has memorized its training set, so its output there would teach the selector to trust it
blindly. Quick networks are therefore trained without one part of the corpus each, and predict that.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_mwe.corpus.docs import annotated_doc, span_to_sentence, words_to_doc
from spacy_mwe.corpus.trees import with_regular_tree
from spacy_mwe.doc.mwe import SPANS_KEY
from spacy_mwe.doc.notes import notes_of
from spacy_mwe.training import network
from spacy_mwe.training.dataset import Dataset
from spacy_mwe.training.loading import load_for_language
from spacy_mwe.transformer.factory import find_transformer

FOLDS = 3
# Of the budget of words, each held-out network gets this share. The final network goes on from
# the last of them, and gets the rest.
_FOLD_SHARE = 0.3
_SHARE_WITH_TRANSFORMER = 0.6


@dataclass
class HeldOut:
    """A pipeline up to the decoder, and held-out predictions beside the gold, a sentence each.

    `seen` are annotated Docs that the network has learned. They only add to the lexicon.
    """

    nlp: Language
    train: list[Example]
    dev: list[Example]
    seen: list[Doc] = field(default_factory=list)

    def to_disk(self, folder: Path) -> None:
        self.nlp.to_disk(folder / "network")
        for name, examples in (("train", self.train), ("dev", self.dev)):
            docs = (doc for eg in examples for doc in (eg.predicted, eg.reference))
            DocBin(docs=docs, store_user_data=True).to_disk(folder / f"{name}.spacy")
        DocBin(docs=self.seen, store_user_data=True).to_disk(folder / "seen.spacy")

    @classmethod
    def from_disk(cls, folder: Path, lang: str = "") -> "HeldOut":
        """With `lang`, a network for several languages and its sentences, as if for that one."""
        nlp = load_for_language(folder / "network", lang)

        def is_wanted(reference: Doc) -> bool:
            return not lang or notes_of(reference)["mwe_lang"] == lang

        def read(name: str) -> list[Doc]:
            stored = DocBin(store_user_data=True).from_disk(folder / f"{name}.spacy")
            return list(stored.get_docs(nlp.vocab))

        def paired(docs: list[Doc]) -> list[Example]:
            pairs = zip(docs[::2], docs[1::2], strict=True)
            return [Example(*pair) for pair in pairs if is_wanted(pair[1])]

        seen = list(filter(is_wanted, read("seen")))
        return cls(nlp, paired(read("train")), paired(read("dev")), seen)


def train_network(
    nlp: Language,
    dataset: Dataset,
    words: int | None = None,
    folds: int = FOLDS,
    *,
    learn_dev: bool = True,
) -> HeldOut:
    """Train a new pipeline on this many words, counting repeats."""
    train, dev = (list(_sentences(nlp, docs)) for docs in (dataset.train, dataset.dev))
    if not (transformer := find_transformer(nlp)):
        budget = words or network.default_budget(dataset.train)
        return _train_syntax(nlp, dataset, train, dev, budget, folds, lambda docs: None)
    from spacy_mwe.transformer.tuning import Tuner

    annotated = [*(example.reference for example in train + dev), *dataset.related]
    tuner = Tuner(transformer, annotated, nlp.config["system"]["seed"])
    # The frozen layers have done much of the work.
    budget = words or round(_SHARE_WITH_TRANSFORMER * network.default_budget(dataset.train))
    with nlp.select_pipes(disable=transformer.name):
        held_out = _train_syntax(nlp, dataset, train, dev, budget, folds, tuner.set_tensors)
    if folds:
        learned, unlearned = held_out.train, held_out.dev
        if learn_dev:
            learned, unlearned = learned + unlearned, []
        by_fold = [[eg for eg in learned if _fold(eg.reference, folds) == n] for n in range(folds)]
        tuner.fit_folds(by_fold, dataset.related, words)
        tuner.set_proposals([example.predicted for example in unlearned])
    return held_out


def _train_syntax(
    nlp: Language,
    dataset: Dataset,
    sentences: list[Example],
    dev: list[Example],
    words: int,
    folds: int,
    prepare: Callable[[list[Doc]], None],
) -> HeldOut:
    """`sentences` and `dev` are the dataset's annotated sentences, an example each.

    `prepare` gives Docs whatever the `tok2vec` component needs beside their words.
    """

    def ready(examples: Iterable[Example]) -> list[Example]:
        examples = list(examples)
        prepare([example.predicted for example in examples])
        return examples

    train = dataset.train
    examples = [network.make_example(nlp, doc) for doc in train]
    nlp.initialize(lambda: examples)
    ready(examples)
    if dataset.encoder and not find_transformer(nlp):
        nlp.get_pipe("tok2vec").model.from_bytes(dataset.encoder)  # type: ignore[attr-defined]
    untrained = network.save_weights(nlp)
    unseen: list[Example] = []
    for fold in range(folds):
        out = [_is_annotated(doc) and _fold(doc, folds) == fold for doc in train]
        kept = [example for example, is_out in zip(examples, out, strict=True) if not is_out]
        if kept and any(out):
            network.load_weights(nlp, untrained)
            title = f"Held-out network {fold + 1} of {folds}"
            network.fit(nlp, kept, round(words * _FOLD_SHARE), title)
            own = (eg for eg in sentences if _fold(eg.reference, folds) == fold)
            unseen += predict(nlp, ready(own))
    rest = round(words * (1 - _FOLD_SHARE)) if unseen else words
    ready(dev)
    network.fit(nlp, examples, rest, "Final network", dev)
    return HeldOut(nlp, unseen, predict(nlp, dev))


def predict(nlp: Language, examples: list[Example]) -> list[Example]:
    """The examples, with the pipeline run on their inputs."""
    for example, doc in zip(examples, nlp.pipe(eg.predicted for eg in examples), strict=True):
        doc.tensor = doc.tensor[:0].copy()  # Most of a Doc's memory, and of no further use.
        example.predicted = doc
    return examples


def _fold(doc: Doc, folds: int) -> int:
    return notes_of(doc)["mwe_block"] % folds


def _is_annotated(doc: Doc) -> bool:
    return SPANS_KEY in doc.spans


def _sentences(nlp: Language, docs: Iterable[Doc]) -> Iterator[Example]:
    for doc in filter(_is_annotated, docs):
        for span in doc.sents:
            sentence = with_regular_tree(span_to_sentence(span, headwords=True))
            reference = annotated_doc(nlp.vocab, [sentence])
            reference.user_data.update(doc.user_data)
            yield Example(words_to_doc(nlp.vocab, sentence), reference)
