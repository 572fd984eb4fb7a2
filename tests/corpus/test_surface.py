from pathlib import Path

import spacy
from helpers import cupt

from spacy_mwe import MWE
from spacy_mwe.corpus.read import parse_corpus
from spacy_mwe.corpus.surface import Surface, collapse_contractions
from spacy_mwe.corpus.trees import heads_of, with_regular_tree

SPANISH = "Quiere//VERB/0/root quedarse:2 quedar//VERB/1/xcomp/1:IRV se//PRON/2/obj/1"
GERMAN = "Er//PRON/2/nsubj steht//VERB/0/root/1:VID im:2 in//ADP/5/case/1 dem//DET/5/det Weg//NOUN/2/obl/1"


def sentence(words):
    return next(parse_corpus(cupt(words).splitlines(keepends=True), Path("a.cupt")))


def test_a_clitic_becomes_a_single_token_mwe():
    collapsed = collapse_contractions(sentence(SPANISH), spacy.blank("es").make_doc)
    assert [(w.form, w.lemma, w.deprel) for w in collapsed.words[1:]] == [
        ("quedarse", "quedar se", "xcomp")
    ]
    assert collapsed.mwes == [((1,), "IRV", "")]


def test_what_the_tokenizer_splits_stays_apart():
    english = sentence("don't:2 do//AUX/3/aux n't//PART/3/advmod go//VERB/0/root")
    assert collapse_contractions(english, spacy.blank("en").make_doc) is None


def test_predictions_map_back_to_the_words():
    surface = Surface(sentence(SPANISH))
    doc = spacy.blank("es")(surface.text)
    doc._.mwes = [MWE.from_indices(doc, [1], "IRV")]
    assert surface.annotations(doc) == [((1, 2), "IRV", "")]


def test_half_a_contraction_maps_back_to_that_half():
    surface = Surface(sentence(GERMAN))
    doc = spacy.blank("de")(surface.text)
    doc[2].lemma_ = "in der"
    doc._.mwes = [MWE.from_indices(doc, [1, 2, 3], "VID", "in Weg stehen")]
    assert surface.annotations(doc) == [((1, 2, 4), "VID", "")]


def test_irregular_trees_get_one_root():
    two_roots_and_a_cycle = sentence("a//X/0/nmod b//X/0/root c//X/4/obj d//X/3/obj e//X/-/_")
    regular = with_regular_tree(two_roots_and_a_cycle)
    assert heads_of(regular) == [1, 1, 1, 2, 1]
    assert [word.deprel for word in regular.words] == ["nmod", "ROOT", "obj", "obj", "dep"]
