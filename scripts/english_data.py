"""The English corpora, each without any sentence of the three test sets, which overlap them."""

from dataclasses import replace
from functools import cache

from spacy_mwe.corpus.codes import is_streusle_verbal
from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Word
from spacy_mwe.training import data

PARSEME = "parseme/1.1/EN/{}.cupt.gz"
STREUSLE = "streusle/streusle.ud_{}.conllulex.gz"
EWT = "treebanks/en_ewt-ud-{}.conllu.gz"
WIKIPEDIA = "english/wikipedia.txt.gz"


@cache
def read_tests(folder):
    paths = (folder / name.format("test") for name in (PARSEME, STREUSLE, EWT))
    return [sentence for path in paths for sentence in read_corpus(path)]


@cache
def read_ewt(folder):
    treebank = data.read_treebank(folder / EWT.format(part) for part in ("train", "dev"))
    return data.without(treebank, read_tests(folder))


def read_gold(folder):
    """The sentences with MWEs: PARSEME's, and STREUSLE's with the verbal ones only."""
    parseme = data.without(_read_parseme(folder), read_tests(folder))
    streusle = data.read_annotated(folder / STREUSLE.format(part) for part in ("train", "dev"))
    for sentence in streusle:
        sentence.mwes = [mwe for mwe in sentence.mwes if is_streusle_verbal(mwe.category)]
    return parseme + data.without(streusle, read_tests(folder) + parseme)


def _read_parseme(folder):
    """PARSEME EN mixes tagsets and lemma conventions, so EWT's replace them all."""
    in_treebank = {tuple(sentence.forms) for sentence in read_ewt(folder)}
    sentences = data.read_annotated([folder / PARSEME.format("train")])
    for sentence in sentences:
        if tuple(sentence.forms) in in_treebank:
            sentence.words = [Word(w.form, space_after=w.space_after) for w in sentence.words]
        else:
            sentence.words = [replace(w, lemma="", xpos="", feats="") for w in sentence.words]
    return sentences
