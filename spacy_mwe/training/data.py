"""Reading a user's corpora into the parsed sentences that training needs."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from thinc.api import Config

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.errors import InputError
from spacy_mwe.pipelines import check_language, load_pipeline
from spacy_mwe.training.syntax import fill_syntax, lacks_syntax, train_parser

# More would drown out a small corpus, which is the kind that gains from them.
_RELATED_SENTENCES = 900


@dataclass
class Corpus:
    """Parsed sentences. `train` may include treebank sentences, whose MWEs are unknown.

    `encoder` holds the weights of a `tok2vec` that learned the treebank, if one was needed.
    `silver` was labelled by a teacher pipeline.
    """

    train: list[Sentence]
    dev: list[Sentence]
    encoder: bytes | None = None
    silver: Sequence[Sentence] = ()


def read_annotated(paths: Iterable[Path]) -> list[Sentence]:
    """The sentences of files that must each have MWE annotation."""
    sentences = []
    for path in paths:
        found = [sentence.without_empty_nodes() for sentence in read_corpus(path, gold=True)]
        if not found:
            raise InputError("has no sentences", path)
        if all(sentence.mwes is None for sentence in found):
            raise InputError("is blind: it has no MWE annotation to learn from", path)
        sentences += found
    return sentences


def read_treebank(paths: Iterable[Path]) -> list[Sentence]:
    """The parsed sentences of these files, without any MWEs that they mark."""
    sentences = []
    for path in paths:
        found = [s.without_empty_nodes() for s in read_corpus(path) if not lacks_syntax(s)]
        if not found:
            raise InputError("is no treebank: it needs heads, relations and lemmas", path)
        sentences += [replace(sentence, mwes=None) for sentence in found]
    return sentences


def read_silver(paths: Iterable[Path]) -> list[Sentence]:
    """The sentences that a teacher labelled, each once."""
    sentences: dict[str, Sentence] = {}
    for path in paths:
        found = read_annotated([path])
        if not any(sentence.is_parsed for sentence in found):
            raise InputError("has no trees; write it with `spacy-mwe tag TEXT -o FILE.cupt`", path)
        sentences |= {sentence.fingerprint: sentence for sentence in found if sentence.is_parsed}
    return list(sentences.values())


def read_related(paths: Sequence[Path], test: Sequence[Sentence] = ()) -> list[Sentence]:
    """A sample of the sentences with MWEs, as many from each file, and none of `test`."""
    sentences = []
    for path in paths:
        marked = [sentence for sentence in without(read_annotated([path]), test) if sentence.mwes]
        size = min(len(marked), _RELATED_SENTENCES // len(paths))
        sentences += random.Random(0).sample(marked, size)
    return sentences


def without(sentences: Iterable[Sentence], others: Iterable[Sentence]) -> list[Sentence]:
    """The sentences whose text is not among the others."""
    texts = {sentence.fingerprint for sentence in others}
    return [sentence for sentence in sentences if sentence.fingerprint not in texts]


def complete(
    config: Config,
    train: Sequence[Sentence],
    dev: Sequence[Sentence] = (),
    *,
    treebank: Sequence[Sentence] = (),
    syntax_model: str | None = None,
    silver: Sequence[Sentence] = (),
    words: int | None = None,
) -> Corpus:
    """Give every sentence lemmas and a tree, from a treebank or an existing pipeline."""
    sentences, encoder = [*train, *dev], None
    unparsed = [sentence for sentence in sentences if not sentence.is_parsed]
    if syntax_model:
        nlp = load_pipeline(syntax_model)
        check_language(syntax_model, nlp.lang, config["nlp"]["lang"])
        sentences = fill_syntax(sentences, nlp, treebank)
    elif treebank or unparsed:
        source = treebank or [sentence for sentence in sentences if sentence.is_parsed]
        if not treebank and len(source) < len(unparsed):
            raise InputError(
                f"{len(unparsed):,} of {len(sentences):,} sentences have no dependency tree; "
                "supply a treebank of the language (--treebank FILE.conllu) or a spaCy pipeline "
                "with a parser and a lemmatizer (--syntax-model NAME)",
                unparsed[0].source.path if unparsed[0].source else None,
            )
        nlp = train_parser(config, source, words)
        sentences = fill_syntax(sentences, nlp, source)
        encoder = nlp.get_pipe("tok2vec").model.to_bytes()  # type: ignore[attr-defined]
    extra = without(treebank, [*sentences, *silver])
    train, dev = [*sentences[: len(train)], *extra], sentences[len(train) :]
    return Corpus(train, dev, encoder, without(silver, sentences))
