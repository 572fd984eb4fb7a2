import dataclasses
import json
import pickle

import pytest
import spacy
from helpers import found
from spacy.tokens import Doc, DocBin, Span

from spacy_mwe import MWE, InputError

DATA = {"meaning": "<b>wash</b> --> é", "level": 2}
ROUND_TRIPS = {
    "docbin": lambda doc: next(
        DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("en").vocab)
    ),
    "bytes": lambda doc: Doc(spacy.blank("en").vocab).from_bytes(doc.to_bytes()),
    "json": lambda doc: Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json()))),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": lambda doc: doc.copy(),
    "from_docs": lambda doc: Doc.from_docs([doc]),
}


@pytest.fixture
def doc():
    doc = spacy.blank("en")("New York City took a walk and a shower")
    doc._.mwes = [
        MWE.from_indices(doc, [3, 8], "LVC.full", "take shower", 0.614, id="s|1", data=DATA),
        MWE.from_indices(doc, [3, 4, 5], "VID", "take a walk"),
    ]
    return doc


def test_mwes_come_in_text_order_with_their_parts(doc):
    walk, shower = doc._.mwes
    assert [span.text for span in walk.spans] == ["took a walk"]
    assert shower.to_dict() == {
        "text": "took shower",
        "lemma": "take shower",
        "category": "LVC.full",
        "score": 0.61,
        "id": "s|1",
        "data": {"meaning": "<b>wash</b> --> é", "level": 2},
        "tokens": [3, 8],
        "head": 3,
        "spans": [[14, 18], [32, 38]],
    }
    assert doc._.mwes == doc._.mwes
    assert len({*doc._.mwes, *doc._.mwes}) == 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        walk.lemma = "other"


def test_spans_and_tokens_see_their_own_mwes(doc):
    assert [mwe.text for mwe in doc[3:6]._.mwes] == ["took a walk"]
    assert [len(token._.mwes) for token in doc] == [0, 0, 0, 2, 1, 1, 0, 0, 1]


def test_an_unannotated_doc_has_none():
    assert spacy.blank("en")("Hello")._.mwes == []


@pytest.mark.parametrize("way", ROUND_TRIPS)
def test_mwes_survive(doc, way):
    assert [m.to_dict() for m in ROUND_TRIPS[way](doc)._.mwes] == [m.to_dict() for m in doc._.mwes]


def test_joined_docs_keep_their_mwes_apart(doc):
    joined = Doc.from_docs([doc, doc])
    assert [mwe.indices for mwe in joined._.mwes] == [(3, 4, 5), (3, 8), (12, 13, 14), (12, 17)]


@pytest.mark.parametrize("way", ROUND_TRIPS)
@pytest.mark.parametrize("merge_first", [True, False])
def test_merging_tokens_keeps_the_right_words(doc, way, merge_first):
    doc = doc if merge_first else ROUND_TRIPS[way](doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:3])
    doc = ROUND_TRIPS[way](doc) if merge_first else doc
    assert found(doc) == ["took a walk", "took shower"]


def test_splitting_tokens_keeps_the_right_words(doc):
    assert doc[8]._.mwes
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[0], ["N", "ew"], heads=[(doc[0], 1), doc[1]])
    assert found(doc) == ["took a walk", "took shower"]
    assert doc[9]._.mwes[0].head.text == "took"


def test_a_newer_format_is_refused(doc):
    doc.spans["mwes"] = [Span(doc, 3, 4, "VID", kb_id="take<!--3 later-->")]
    with pytest.raises(InputError, match="upgrade spacy-mwe"):
        found(doc)
