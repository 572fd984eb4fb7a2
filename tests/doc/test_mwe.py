import dataclasses
import gc
import json
import pickle
import weakref

import lxml.html
import pytest
import spacy
from helpers import found
from hypothesis import example, given, settings
from hypothesis import strategies as st
from spacy import displacy
from spacy.tokens import Doc, DocBin, Span
from spacy.tokens._retokenize import Retokenizer
from spacy.vocab import Vocab

from spacy_mwe import MWE, InputError
from spacy_mwe.doc.records import Record, read_records, write_records

BLANK = spacy.blank("en")
DATA = {"meaning": "<b>wash</b> --> é", "level": 2}
ROUND_TRIPS = {
    "docbin": lambda doc: next(
        DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab())
    ),
    "bytes": lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
    "json": lambda doc: Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json()))),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": lambda doc: doc.copy(),
    "from_docs": lambda doc: Doc.from_docs([doc]),
}


@pytest.fixture
def doc():
    doc = Doc(
        Vocab(),
        words=["New", "York", "City", "took", "a", "walk", "and", "a", "shower"],
        spaces=[*[True] * 8, False],
    )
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


def merge(doc, start, end):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start:end])
    return doc


@pytest.mark.parametrize("before", ROUND_TRIPS)
@pytest.mark.parametrize("after", ROUND_TRIPS)
def test_a_doc_from_any_route_can_be_merged_and_saved(doc, before, after):
    doc = ROUND_TRIPS[after](merge(ROUND_TRIPS[before](doc), 0, 3))
    assert found(doc) == ["took a walk", "took shower"]
    assert [span.text for span in doc.spans["mwes"]] == ["took a walk", "took", "shower"]


@settings(max_examples=30)
@example([("docbin", 1), ("docbin", 1)])
@given(st.lists(st.tuples(st.sampled_from([*ROUND_TRIPS, "join"]), st.integers(0, 99)), max_size=6))
def test_any_series_of_joins_merges_and_splits_keeps_every_mwe(steps):
    doc = Doc(Vocab(), words=["We", "took", "a", "long", "walk"])
    doc._.mwes = [MWE((doc[1], doc[4]), "LVC.full", "take a walk", doc[4], 0.5, "w", DATA)]
    was_split = False
    for way, number in steps:
        doc = Doc.from_docs([doc, doc]) if way == "join" else ROUND_TRIPS[way](doc)
        token = doc[number % len(doc)]
        if " " not in token.text.strip():
            merge(doc, token.i, token.i + 1 + number % 3)
            continue
        was_split = True
        with doc.retokenize() as retokenizer:
            first, _, rest = token.text.partition(" ")
            retokenizer.split(token, [f"{first} ", rest], heads=[(token, 1), (token, 1)])
    mwes = ROUND_TRIPS["docbin"](doc)._.mwes
    assert len(mwes) == doc.text.count("walk")
    for mwe in mwes:
        assert "took" in mwe.text and "walk" in mwe.text and mwe.head in mwe.tokens
        assert was_split or "walk" in mwe.head.text  # A head that is split goes to its first part.
        assert (mwe.lemma, mwe.score, mwe.id, mwe.data) == ("take a walk", 0.5, "w", DATA)


@given(st.text(), st.none() | st.text(), st.dictionaries(st.text(), st.text() | st.integers()))
@example("… a<!--2 0 1-->", "", {"-->": "&amp;"})
def test_any_lemma_id_and_data_come_back(lemma, id, data):
    doc = BLANK("a b c")
    records = [Record((0, 2), 2, "X", lemma, 0.25, id, data), Record((1,), 1, "X", lemma)]
    write_records(doc, records)
    assert read_records(doc) == records


def test_docs_from_other_processes_can_be_merged_and_saved(english):
    texts = ["New York City officials gave the plan up", "New York City officials ate soup"]
    docs = [merge(doc, 0, 3) for doc in english.pipe(texts, n_process=2)]
    loaded = DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(BLANK.vocab)
    assert [(found(doc), doc._.associations[0].noun.text) for doc in loaded] == [
        (["gave up"], "plan"),
        ([], "soup"),
    ]


def test_a_doc_merged_where_we_were_not_imported_has_the_right_words(doc):
    with Retokenizer(doc) as retokenizer:
        retokenizer.merge(doc[0:3])
    assert found(doc) == ["took a walk", "took shower"]


def test_merging_leaves_someone_elses_groups_alone(doc):
    doc.spans["mwes"] = doc.spans["associations"] = [doc[0:1], doc[1:2]]
    assert [span.text for span in merge(doc, 3, 5).spans["mwes"]] == ["New", "York"]


def test_json_takes_the_extension_as_plain_data(doc):
    expected = [mwe.to_dict() for mwe in doc._.mwes]
    data = json.loads(json.dumps(doc.to_json(underscore=["mwes"])))
    assert data["_"]["mwes"] == expected
    del data["spans"]
    assert [mwe.to_dict() for mwe in Doc(doc.vocab).from_json(data)._.mwes] == expected
    assert isinstance(doc._.mwes[0], MWE)


def test_displacy_shows_categories_and_lemmas_as_text(doc):
    doc._.mwes = [dataclasses.replace(doc._.mwes[1], lemma="take <i>shower")]
    page = displacy.render(doc, style="span", options={"spans_key": "mwes"})
    shown = " ".join(lxml.html.fromstring(page).text_content().split())
    assert shown == (
        "New York City took LVC.full take <i>shower a walk and a shower LVC.full … take <i>shower"
    )


def test_data_is_immutable_and_empty_by_default(doc):
    walk, shower = doc._.mwes
    assert (walk.data, shower.data) == ({}, DATA)
    with pytest.raises(TypeError):
        shower.data["level"] = 3


def test_nothing_outlives_a_memory_zone():
    nlp = spacy.blank("en")
    strings = len(nlp.vocab.strings)
    for _ in range(2):
        with nlp.memory_zone():
            doc = Doc(nlp.vocab, words=["zib", "zob"])
            doc._.mwes = [MWE.from_indices(doc, [0, 1], "ZID", data=DATA)]
            assert (doc[0]._.mwe_lemma, doc._.mwes[0].category) == ("zib zob", "ZID")
    assert len(nlp.vocab.strings) == strings
    reference = weakref.ref(doc)
    del doc
    gc.collect()
    assert reference() is None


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
