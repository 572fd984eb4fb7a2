"""The English corpora, each without any sentence of the three test sets, which overlap them."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

import spacy

from spacy_mwe.corpus.codes import is_streusle_verbal
from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Annotation, Sentence, Word
from spacy_mwe.files import read_lines
from spacy_mwe.training import data

PARSEME = "parseme/1.1/EN/{}.cupt.gz"
STREUSLE = "streusle/streusle.ud_{}.conllulex.gz"
EWT = "treebanks/en_ewt-ud-{}.conllu.gz"
WIKIPEDIA = "english/wikipedia.txt.gz"
EXAMPLES = Path(__file__).parents[1] / "assets" / "examples"
_MARK = re.compile(r"/([A-Z]\d?)")
_CATEGORIES = {
    "P": "VPC.full",
    "S": "VPC.semi",
    "L": "LVC.full",
    "C": "LVC.cause",
    "I": "VID",
    "A": "IAV",
    "M": "MVC",
}
# EWT has since merged these two relation subtypes.
_OLD_SUBTYPE = re.compile(r":(npmod|tmod)$")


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


def read_examples(folder):
    """The model-labelled sentences, which have words and MWEs only."""
    nlp = spacy.blank("en")
    lines = (line.strip() for path in sorted(EXAMPLES.glob("*.txt")) for line in read_lines(path))
    return data.without((_read_example(nlp, line) for line in lines), read_tests(folder))


def _read_example(nlp, line):
    parts = _MARK.split(line)
    doc, members, end = nlp("".join(parts[::2])), defaultdict(list), 0
    for text, mark in zip(parts[::2], parts[1::2], strict=False):
        end += len(text)
        members[mark] += (token.i for token in doc.char_span(end - len(text.split()[-1]), end))
    mwes = [Annotation(tuple(indices), _CATEGORIES[mark[0]]) for mark, indices in members.items()]
    if any(len(mwe.indices) < 2 for mwe in mwes):
        raise ValueError(f"a mark stands alone: {line}")
    return Sentence([Word(token.text, space_after=bool(token.whitespace_)) for token in doc], mwes)


def _read_parseme(folder):
    """PARSEME EN mixes tagsets and lemma conventions, so EWT's replace them all."""
    in_treebank = {tuple(sentence.forms) for sentence in read_ewt(folder)}
    sentences = data.read_annotated([folder / PARSEME.format("train")])
    for sentence in sentences:
        if tuple(sentence.forms) in in_treebank:
            sentence.words = [Word(w.form, space_after=w.space_after) for w in sentence.words]
        else:
            sentence.words = [
                replace(
                    w, lemma="", xpos="", feats="", deprel=_OLD_SUBTYPE.sub(":unmarked", w.deprel)
                )
                for w in sentence.words
            ]
    return sentences
