"""Filling in the lemmas, tags and trees that a corpus lacks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from spacy.language import Language
from thinc.api import Config

from spacy_mwe.corpus.docs import span_to_sentence, words_to_doc
from spacy_mwe.corpus.sentence import Sentence, Word
from spacy_mwe.corpus.trees import heads_of
from spacy_mwe.errors import InputError
from spacy_mwe.training import network
from spacy_mwe.training.convert import convert
from spacy_mwe.training.sources import without_syntax
from spacy_mwe.transformer.factory import find_transformer

Parser = Callable[[list[Sentence]], list[Sentence]]
# With more of its words under unknown tags or relations, a file follows other conventions.
_FOREIGN_SHARE = 0.1


def lacks_syntax(sentence: Sentence) -> bool:
    """Whether the sentence has no tree, or no lemmas."""
    return not sentence.is_parsed or not any(word.lemma for word in sentence.words)


def train_parser(config: Config, treebank: Sequence[Sentence], words: int) -> Language:
    """A pipeline for plain syntax."""
    nlp = network.new_network(config)
    docs = convert(nlp, (replace(sentence, mwes=None) for sentence in treebank)).docs
    examples = [network.make_example(nlp, doc) for doc in docs]
    transformer = find_transformer(nlp)
    with nlp.select_pipes(disable=[transformer.name] if transformer else []):
        nlp.initialize(lambda: examples)
        if transformer:
            from spacy_mwe.transformer.tuning import Tuner

            inputs = [example.predicted for example in examples]
            Tuner(transformer, inputs, config["system"]["seed"]).set_tensors(inputs)
        network.fit(nlp, examples, words or network.default_budget(docs), "Learning the treebank")
    return nlp


def parse_sentences(nlp: Language, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """What a pipeline makes of each sentence's words."""
    docs = nlp.pipe(words_to_doc(nlp.vocab, sentence) for sentence in sentences)
    for sentence, doc in zip(sentences, docs, strict=True):
        if not doc.has_annotation("DEP") or not doc.has_annotation("LEMMA"):
            raise InputError("the pipeline given for syntax needs a parser and a lemmatizer")
        parsed = span_to_sentence(doc[:])
        if len(parsed.words) != len(sentence.words):
            raise InputError("the pipeline given for syntax must not merge or split tokens")
        yield Sentence(parsed.words)


def fill_syntax(
    sentences: Sequence[Sentence], parse: Parser, treebank: Sequence[Sentence] = ()
) -> list[Sentence]:
    """The sentences with their empty columns filled: from the treebank's copy, or by `parse`.

    A network cannot learn two sets of labels at once. So where most trees are filled in, a file
    with trees in other conventions gives them up too.
    """
    filled = _fill_empty(sentences, parse, treebank)
    supplied = [new for old, new in zip(sentences, filled, strict=True) if not old.is_parsed]
    if 2 * len(supplied) < len(sentences):
        return filled
    tags = {word.xpos for sentence in (*supplied, *treebank) for word in sentence.words}
    relations = {word.deprel for sentence in (*supplied, *treebank) for word in sentence.words}
    by_file = defaultdict(list)
    for i, sentence in enumerate(sentences):
        if sentence.is_parsed:
            by_file[sentence.source and sentence.source.path].append(i)
    for own in by_file.values():
        words = [word for i in own for word in filled[i].words]
        unknown = sum(word.xpos not in tags or word.deprel not in relations for word in words)
        if unknown > _FOREIGN_SHARE * len(words):
            anew = _fill_empty([without_syntax(sentences[i]) for i in own], parse, treebank)
            for i, sentence in zip(own, anew, strict=True):
                filled[i] = sentence
    return filled


def _fill_empty(
    sentences: Sequence[Sentence], parse: Parser, treebank: Sequence[Sentence]
) -> list[Sentence]:
    known = {tuple(sentence.forms): sentence.words for sentence in treebank}
    lacking = filter(lacks_syntax, sentences)
    if unknown := [without_syntax(s) for s in lacking if tuple(s.forms) not in known]:
        parsed = parse([Sentence(sentence.words) for sentence in unknown])
        known |= {tuple(sentence.forms): sentence.words for sentence in parsed}
    return [with_syntax_of(s, known[tuple(s.forms)]) if lacks_syntax(s) else s for s in sentences]


def with_syntax_of(sentence: Sentence, source: Sequence[Word]) -> Sentence:
    """The sentence with each empty column, and its tree if it has none, taken from `source`."""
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
