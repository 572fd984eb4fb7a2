"""What prepares a student's sentences, and training with a held-out part."""

from pathlib import Path

import pytest
from helpers import SAMPLE, cupt, parsed
from spacy.vocab import Vocab

from spacy_mwe.corpus.read import parse_corpus
from spacy_mwe.corpus.sentence import Annotation, Sentence, Word
from spacy_mwe.corpus.surface import Surface
from spacy_mwe.doc.mwe import MWE
from spacy_mwe.training import restyle
from spacy_mwe.training.held_out import HeldOut
from spacy_mwe.training.picking import RoughMatcher, pick, short_sentences
from spacy_mwe.training.recipe import make_recipe
from spacy_mwe.training.run import Run
from spacy_mwe.training.splitting import split_sentence
from spacy_mwe.training.stages import Work
from spacy_mwe.training.teaching import labelled_sentences

COMMENT = (
    "Well//INTJ/4/discourse ,//PUNCT/1/punct Ann//PROPN/4/nsubj gave/give/VERB/0/root/1:VPC.full "
    "up//ADP/4/compound:prt/1 .//PUNCT/4/punct Come/come/VERB/4/parataxis/2:VPC.full "
    "on//ADP/7/compound:prt/2 !//PUNCT/4/punct"
)


@pytest.fixture
def comment():
    return next(parse_corpus(cupt(COMMENT).splitlines(keepends=True), Path("a.cupt")))


@pytest.mark.parametrize(
    "style, text",
    [
        (restyle.in_title_case, "Well , Ann Gave Up . Come On !"),
        (restyle.in_capitals, "WELL , ANN GAVE UP . COME ON !"),
        (restyle.as_chat, "well ann gave up come on"),
    ],
)
def test_a_restyled_copy_keeps_its_labels(comment, style, text):
    copy = style(comment)
    assert Surface(copy).text.strip() == text
    members = [[copy.forms[i].lower() for i in mwe.indices] for mwe in copy.mwes]
    assert members == [["gave", "up"], ["come", "on"]]
    assert copy.forms[copy.words[copy.mwes[1].indices[0]].head].lower() == "gave"
    assert comment.forms[3] == "gave"


def test_a_comment_is_cut_into_sentences_with_trees_of_their_own(comment):
    first, second = split_sentence(comment)
    assert [word.head for word in first.words] == [3, 0, 3, 3, 3, 3]
    assert [(w.head, w.deprel) for w in second.words] == [
        (0, "root"),
        (0, "compound:prt"),
        (0, "punct"),
    ]
    assert second.mwes == [Annotation((0, 1), "VPC.full")]
    comment.mwes = [Annotation((4, 6), "VID")]
    assert list(split_sentence(comment)) == [comment]


def test_entries_that_were_not_shown_are_picked_first():
    lines = ["He gave up. She gave it up. Mrs. Lee ate hot dogs.\tSie aß", "It rained a lot."]
    texts, matcher = list(short_sentences(lines)), RoughMatcher(["give up", "hot dog"], "en")
    picked = list(pick(texts, matcher, 100, seen=["he gave up"]))
    assert picked == ["Mrs. Lee ate hot dogs.", "She gave it up.", "It rained a lot."]
    assert list(pick(texts, matcher, 1, seen=["I ate a hot dog."])) == ["He gave up."]


@pytest.mark.parametrize(
    "mwes, guideline, expected",
    [
        (None, "", ["VID", "NID"]),
        ([], "", []),
        ([Annotation((0, 1), "VPC.full")], "verbal", ["VPC.full", "NID"]),
    ],
)
def test_the_teacher_fills_in_only_what_a_corpus_leaves_open(mwes, guideline, expected):
    doc = parsed(Vocab(), "eat//VERB/0/root up//ADP/1/prt hot//ADJ/4/amod dogs//NOUN/1/obj")
    doc._.mwes = [MWE.from_indices(doc, [0, 1], "VID"), MWE.from_indices(doc, [2, 3], "NID")]
    sentence = Sentence([Word(token.text) for token in doc], mwes, guideline=guideline)
    (labelled,) = labelled_sentences([sentence], [doc])
    assert [mwe.category for mwe in labelled.mwes] == expected and labelled.is_parsed


def test_one_network_never_sees_the_selectors_sentences(tmp_path):
    files = {"train": SAMPLE / "train.cupt", "dev": SAMPLE / "dev.cupt", "keep_dev_out": True}
    recipe = make_recipe(lang="en", words=30_000, held_out={"gold": 30}, restyled=0.3, **files)
    run = Run(recipe, Work(tmp_path))
    held_out = HeldOut.from_disk(run.network)
    references = [example.reference for example in held_out.train]
    originals = {doc.text for doc in references if not doc.user_data["mwe_surface"]}
    assert len(originals) == 30 < len(references)
    assert held_out.seen and originals.isdisjoint(doc.text for doc in held_out.seen)
    assert run.pipeline()("The baker took a short walk.")._.mwes
