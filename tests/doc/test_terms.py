import pytest
import spacy
from helpers import parsed
from spacy.tokens import Doc, DocBin

from spacy_mwe import MWE, InputError, terms
from spacy_mwe.doc.categories import choose_categories

NLP = spacy.blank("en")
NLP.add_pipe("merge_mwes")


@pytest.fixture
def doc():
    doc = parsed(
        NLP.vocab,
        "We/we/PRON/2/nsubj took/take/VERB/0/root a//DET/4/det walk//NOUN/2/obj "
        "and//CCONJ/6/cc photos/photo/NOUN/4/conj of//ADP/9/case hot//ADJ/9/amod "
        "dogs/dog/NOUN/6/nmod .//PUNCT/2/punct",
    )
    doc._.mwes = [
        MWE.from_indices(doc, [1, 2, 3], "LVC.full", "take a walk", 0.9),
        MWE.from_indices(doc, [1, 5], "LVC.full", "take a photo", 0.6),
        MWE.from_indices(doc, [7, 8], "NID", "hot dog"),
    ]
    return doc


def test_terms_have_each_mwe_once_in_place_of_its_words(doc):
    assert terms(doc) == ["we", "take a walk", "take a photo", "and", "of", "hot dog", "."]
    assert terms(doc[5:], punctuation=False) == ["photo", "of", "hot dog"]
    assert terms(NLP("No\n\nlemmas")) == ["No", "lemmas"]


def test_a_contraction_gives_a_term_for_each_word_but_a_merged_name_stays_one():
    doc = Doc(NLP.vocab, words=["im", "Weißen Haus"], lemmas=["in der", "Weißes Haus"])
    assert terms(doc) == ["in", "der", "Weißes Haus"]


def test_a_token_has_its_best_mwes_lemma(doc):
    assert [token._.mwe_lemma for token in doc[:6]] == [
        "",
        *["take a walk"] * 3,
        "",
        "take a photo",
    ]
    doc._.mwes = []
    assert doc[1]._.mwe_lemma == ""


def test_unbroken_mwes_are_merged(doc):
    [merged] = DocBin(docs=[NLP(doc)]).get_docs(NLP.vocab)
    assert [(t.text, t.lemma_, t.pos_, t.head.i) for t in merged if " " in t.text] == [
        ("took a walk", "take a walk", "VERB", 1),
        ("hot dogs", "hot dog", "NOUN", 3),
    ]
    assert [mwe.indices for mwe in merged._.mwes] == [(1,), (1, 3), (5,)]


@pytest.mark.parametrize(
    ("mwes", "lemmas"),
    [
        ([((0, 1), 1.0), ((0, 1, 2), 1.0)], ["a b c", ""]),
        ([((0, 1), 0.6), ((1, 2), 0.7)], ["", "b c", ""]),
        ([((0, 2), 1.0), ((3,), 1.0)], ["", "", "", "d"]),
    ],
)
def test_of_overlapping_mwes_the_best_is_merged(mwes, lemmas):
    doc = NLP.make_doc("a b c d")
    doc._.mwes = [MWE.from_indices(doc, indices, "X", score=score) for indices, score in mwes]
    assert [token.lemma_ for token in NLP(doc)] == lemmas
    assert all(token._.mwe_lemma == token.lemma_ for token in doc if token.lemma_)


def test_a_line_break_does_not_stop_a_merge():
    doc = NLP.make_doc("gave\nup")
    doc._.mwes = [MWE.from_indices(doc, [0, 2], "VPC.full", "give up")]
    assert [token.lemma_ for token in NLP(doc)] == ["give up"]


LABELS = ["VPC.full", "VPC.semi", "IVPC.full", "ID", "IReflV", "LS.ICV", "NID", "NV.VID", "AdvID"]


@pytest.mark.parametrize(
    ("setting", "kept"),
    [
        ("nid", ["NID"]),
        ("VPC", ["VPC.full", "VPC.semi"]),
        (" vpc.FULL , AdvID,", ["VPC.full", "AdvID"]),
        (["id", "NID,nv"], ["ID", "NID", "NV.VID"]),
        ("Verbal", LABELS[:6]),
    ],
)
def test_categories_are_named_in_many_ways(setting, kept):
    assert choose_categories(setting, LABELS) == set(kept)


@pytest.mark.parametrize("setting", ["VP", "verbal", "NID,LVC", "", []])
def test_a_category_that_the_model_lacks_is_refused(setting):
    with pytest.raises(InputError, match="no category.*; choose from AdvID, NID$"):
        choose_categories(setting, ["NID", "AdvID"])
