"""Training one network, without a part of the corpus that is then the selector's.

A large corpus can spare that part. It saves the three held-out networks, and the selector is
fitted on the very network that it will follow.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed

from spacy_mwe.corpus.docs import annotated_doc, span_to_sentence, words_to_doc
from spacy_mwe.corpus.sentence import Sentence, Word
from spacy_mwe.doc.notes import Notes, notes_of
from spacy_mwe.errors import InputError
from spacy_mwe.training import network
from spacy_mwe.training.convert import convert, prepare
from spacy_mwe.training.data import Corpus
from spacy_mwe.training.dataset import related_doc
from spacy_mwe.training.held_out import HeldOut, predict
from spacy_mwe.training.overlap import without
from spacy_mwe.training.recipe import Recipe
from spacy_mwe.training.restyle import restyled_copies
from spacy_mwe.training.splitting import split_sentence
from spacy_mwe.training.syntax import fill_syntax, parse_sentences
from spacy_mwe.transformer.factory import find_transformer


def train_small(nlp: Language, corpus: Corpus, recipe: Recipe) -> HeldOut:
    """Train a new small pipeline on merged labels."""
    train, silver = (
        [part for sentence in sentences for part in split_sentence(sentence)]
        for sentences in (corpus.train, corpus.silver)
    )
    parts = _Parts(nlp, replace(corpus, train=train, silver=silver), recipe)
    copies = restyled_copies([*parts.gold, *parts.silver], recipe.restyled)
    docs = convert(nlp, parts.gold, recipe.scheme, silver=[*parts.silver, *copies]).docs
    examples = [network.make_example(nlp, doc) for doc in docs]
    nlp.initialize(lambda: examples)
    network.fit(nlp, examples, recipe.words or network.default_budget(docs), "Network")
    return HeldOut(nlp, predict(nlp, parts.held_out), predict(nlp, parts.dev), parts.seen)


def tune_transformer(
    nlp: Language, corpus: Corpus, related: Sequence[Sentence], recipe: Recipe
) -> HeldOut:
    """Teach MWEs to the head and upper layers of a pipeline that has learned its syntax."""
    from spacy_mwe.transformer.tuning import Tuner

    fix_random_seed(seed := nlp.config["system"]["seed"])
    parts, transformer = _Parts(nlp, corpus, recipe), find_transformer(nlp)
    learned = [*parts.seen, *(related_doc(nlp.vocab, sentence) for sentence in related)]
    unseen = [*parts.held_out, *parts.dev]
    tuner = Tuner(transformer, [*learned, *(example.reference for example in unseen)], seed)
    tuner.fit(learned, max_words=recipe.words or None)
    inputs = [example.predicted for example in unseen]
    tuner.set_proposals(inputs)
    tuner.set_tensors(inputs)
    with nlp.select_pipes(disable=transformer.name):
        return HeldOut(nlp, predict(nlp, parts.held_out), predict(nlp, parts.dev), parts.seen)


class _Parts:
    """The network learns `gold` and `silver`, and `seen` has those of them with MWEs as Docs."""

    def __init__(self, nlp: Language, corpus: Corpus, recipe: Recipe) -> None:
        assert recipe.held_out
        examples, docs = partial(_examples, nlp, recipe.scheme), partial(_docs, nlp, recipe.scheme)
        # Merged labels cannot leave a word open, so a partly judged sentence is the selector's.
        judged = [sentence for sentence in corpus.train if sentence.judged is not None]
        whole = [sentence for sentence in corpus.train if sentence.judged is None]
        self.gold, gold = _split(whole, recipe.held_out.gold)
        self.silver, silver = _split(corpus.silver, recipe.held_out.silver)
        if not any(sentence.mwes for sentence in self.gold):
            raise InputError("held_out: leaves the network no MWEs to learn; hold out fewer")
        copies = restyled_copies([*gold, *silver], recipe.restyled)
        self.held_out = [
            *examples([*gold, *judged]),
            *examples(silver, mwe_silver=True),
            *examples(copies, mwe_silver=True, mwe_surface=True),
        ]
        self.dev = examples(corpus.dev)
        self.seen = docs(self.gold) + docs(self.silver, mwe_silver=True)


def predict_anew(held_out: HeldOut) -> None:
    """Replace the held-out predictions, after a change to the pipeline."""
    for examples in (held_out.train, held_out.dev):
        for example in examples:
            sentence = span_to_sentence(example.predicted[:])
            example.predicted = words_to_doc(held_out.nlp.vocab, sentence)
        predict(held_out.nlp, examples)


def add_examples(
    held_out: HeldOut, sentences: Sequence[Sentence], scheme: str, is_random: bool
) -> None:
    """More for the selector: the annotated sentences that the network has not met.

    They need no trees of their own, since the network's will do for the lexicon.
    """
    nlp, met = held_out.nlp, [*held_out.seen, *(example.reference for example in held_out.train)]
    new = without(sentences, (Sentence([Word(token.text) for token in doc]) for doc in met))
    parsed = fill_syntax(new, lambda words: list(parse_sentences(nlp, words)))
    held_out.train += predict(nlp, _examples(nlp, scheme, parsed, mwe_silver=not is_random))


def _examples(
    nlp: Language, scheme: str, sentences: Sequence[Sentence], **origin: Unpack[Notes]
) -> list[Example]:
    annotated = [sentence for sentence in sentences if sentence.mwes is not None]
    inputs = (words_to_doc(nlp.vocab, sentence) for sentence in annotated)
    return list(map(Example, inputs, _docs(nlp, scheme, annotated, **origin)))


def _docs(
    nlp: Language, scheme: str, sentences: Sequence[Sentence], **origin: Unpack[Notes]
) -> list[Doc]:
    docs = []
    for sentence in sentences:
        if sentence.mwes is None:
            continue
        docs.append(annotated_doc(nlp.vocab, [prepare(sentence)]))
        notes_of(docs[-1]).update(
            {
                "mwe_scheme": scheme,
                "mwe_block": _lot(sentence),  # The same for a sentence and its copies.
                "mwe_surface": False,
                "mwe_silver": False,
                "mwe_lang": sentence.lang,
                "mwe_judged": sentence.judged,
                "mwe_headwords": all(mwe.lemma for mwe in sentence.mwes),
            }
        )
        notes_of(docs[-1]).update(origin)
    return docs


def _split(sentences: Sequence[Sentence], count: int) -> tuple[list[Sentence], list[Sentence]]:
    """The sentences to learn, and this many annotated ones to hold out."""
    lots = sorted(_lot(sentence) for sentence in sentences if sentence.mwes is not None)
    drawn = set(lots[:count])
    learned = [sentence for sentence in sentences if _lot(sentence) not in drawn]
    return learned, [sentence for sentence in sentences if _lot(sentence) in drawn]


def _lot(sentence: Sentence) -> int:
    """A number drawn by the text, so that more data changes few sentences' parts."""
    return zlib.crc32(sentence.fingerprint.encode(errors="replace"))
