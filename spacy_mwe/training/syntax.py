"""Filling in the lemmas, tags and trees that a corpus lacks."""

from collections.abc import Sequence
from dataclasses import replace

from spacy.language import Language
from thinc.api import Config

from spacy_mwe.corpus.docs import span_to_sentence, words_to_doc
from spacy_mwe.corpus.sentence import Sentence, Word
from spacy_mwe.corpus.trees import heads_of
from spacy_mwe.errors import InputError
from spacy_mwe.training import network
from spacy_mwe.training.convert import convert


def lacks_syntax(sentence: Sentence) -> bool:
    """Whether the sentence has no tree, or no lemmas."""
    return not sentence.is_parsed or not any(word.lemma for word in sentence.words)


def train_parser(config: Config, treebank: Sequence[Sentence], words: int | None) -> Language:
    """A pipeline for plain syntax."""
    nlp = network.new_network(config)
    docs = convert(nlp, (replace(sentence, mwes=None) for sentence in treebank)).docs
    examples = [network.make_example(nlp, doc) for doc in docs]
    nlp.initialize(lambda: examples)
    network.fit(nlp, examples, words or network.default_budget(docs), "Learning the treebank")
    return nlp


def fill_syntax(
    sentences: Sequence[Sentence], nlp: Language, treebank: Sequence[Sentence] = ()
) -> list[Sentence]:
    """The sentences with their empty columns filled: from the treebank's copy, or by `nlp`."""
    known = {tuple(sentence.forms): sentence.words for sentence in treebank}
    filled = list(sentences)
    lacking = [i for i, sentence in enumerate(sentences) if lacks_syntax(sentence)]
    unknown = [i for i in lacking if tuple(sentences[i].forms) not in known]
    docs = nlp.pipe(words_to_doc(nlp.vocab, sentences[i]) for i in unknown)
    predicted = {}
    for i, doc in zip(unknown, docs, strict=True):
        if not doc.has_annotation("DEP") or not doc.has_annotation("LEMMA"):
            raise InputError("the pipeline given for syntax needs a parser and a lemmatizer")
        predicted[i] = span_to_sentence(doc[:]).words
        if len(predicted[i]) != len(sentences[i].words):
            raise InputError("the pipeline given for syntax must not merge or split tokens")
    for i in lacking:
        filled[i] = _fill(sentences[i], predicted.get(i) or known[tuple(sentences[i].forms)])
    return filled


def _fill(sentence: Sentence, source: Sequence[Word]) -> Sentence:
    tree = sentence if sentence.is_parsed else Sentence(list(source))
    words = [
        replace(
            word,
            lemma=word.lemma or other.lemma,
            upos=word.upos or other.upos,
            xpos=word.xpos or other.xpos,
            feats=word.feats or other.feats,
            head=head,
            deprel=node.deprel,
        )
        for word, other, node, head in zip(
            sentence.words, source, tree.words, heads_of(tree), strict=True
        )
    ]
    return replace(sentence, words=words)
