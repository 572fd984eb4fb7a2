from functools import partial

import numpy
import pytest
import spacy
from helpers import parsed

from spacy_mwe.doc.parse import Parse
from spacy_mwe.lang.inflection import mend_infinitive
from spacy_mwe.lexicon.citation import citation_form

# Members have a star.
CASES = [
    ("en", "LVC.full", "take a look", "*took/take/VERB/0/root a//DET/3/det *look//NOUN/1/obj"),
    ("en", "LVC.full", "make an effort", "*efforts/effort/NOUN/3/nsubj:pass were//AUX/3/aux:pass *made/make/VERB/0/root"),
    ("en", "LVC.full", "pay attention", "*paid/pay/VERB/0/root *attention//NOUN/1/obj"),
    ("en", "VID", "make up one's mind", "*made/make/VERB/0/root her//PRON/3/nmod:poss *mind//NOUN/1/obj *up//ADP/1/compound:prt"),
    ("en", "VID", "shake one's head", "*shook//VERB/0/root his//PRON/3/nmod:poss *head//NOUN/1/obj"),
    ("en", "VID", "shake hands", "*shook/shake/VERB/0/root *hands/hand/NOUN/1/obj"),
    ("en", "VPC.full", "slide off", "*slid/sly/VERB/0/root *off//ADP/1/compound:prt"),
    ("en", "VID", "can't go wrong", "*ca/can/AUX/3/aux *n't/not/PART/3/advmod *go//VERB/0/root *wrong//ADJ/3/xcomp"),
    ("en", "NID", "hot dog", "*hot//ADJ/2/amod *dogs/dog/NOUN/0/root"),
    ("en", "AdvID", "at times", "*At/at/ADP/2/case *times/time/NOUN/0/root"),
    ("nl", "IAV", "wachten op", "*op//ADP/2/case jou//PRON/3/obl *wacht/wachten/VERB/0/root"),
    ("nl", "IAV", "zich bezighouden met", "*houdt/bezig_houden/VERB/0/root *zich//PRON/1/expl:pv *met//ADP/4/case taal//NOUN/1/obl *bezig//ADJ/1/xcomp"),
    ("de", "LVC.full", "eine Rolle spielen", "*spielt/spielen/VERB/0/root eine//DET/3/det *Rolle//NOUN/1/obj"),
    ("de", "VID", "sich Sorgen machen", "*mache/machen/VERB/0/root *mir//PRON/1/iobj *Sorgen/Sorge/NOUN/1/obj"),
    ("sv", "AdvID", "som tur är", "*som//SCONJ/2/mark *tur//NOUN/0/root *är/vara/AUX/2/cop"),
    ("es", "VID", "darse cuenta", "*me//PRON/2/expl *di/dar/VERB/0/root *cuenta//NOUN/2/obj"),
    ("it", "IRV", "pentirsi", "*mi//PRON/2/expl *pento/pentire/VERB/0/root"),
    ("pt", "IRV", "queixar-se", "*se//PRON/2/expl *queixou/queixar/VERB/0/root"),
]  # fmt: skip


@pytest.mark.parametrize(("lang", "category", "expected", "tree"), CASES, ids=[c[2] for c in CASES])
def test_the_headword_is_as_a_dictionary_prints_it(lang, category, expected, tree):
    doc = parsed(spacy.blank(lang).vocab, tree.replace("*", ""))
    spaces = [token.text != "ca" for token in doc]
    parse = Parse([doc.from_array(["SPACY"], numpy.array(spaces, "uint64"))])
    words = tuple(i for i, word in enumerate(tree.split()) if word.startswith("*"))
    mend = partial(mend_infinitive, language=parse.language)
    assert citation_form(parse, words, category, mend) == expected
