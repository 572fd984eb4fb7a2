"""The embedded pipeline, as an application uses it."""

import pickle
import unicodedata

import pytest
import spacy
from helpers import ROOT, found
from spacy.tokens import DocBin
from threadpoolctl import threadpool_info

TEXT = "She made a quick decision and gave the plan up."
KNOWN_ERROR = pytest.mark.xfail(reason="The model gets this wrong.", strict=True)


def test_mwes_and_plain_syntax(english):
    doc = english(TEXT)
    assert [(mwe.lemma, mwe.category, mwe.head.text) for mwe in doc._.mwes] == [
        ("make a decision", "LVC.full", "made"),
        ("give up", "VPC.full", "gave"),
    ]
    assert all(0 < mwe.score <= 1 for mwe in doc._.mwes)
    assert [(doc[i].tag_, doc[i].dep_) for i in (4, 9)] == [("NN", "obj"), ("RP", "compound:prt")]


def test_rarer_inflections_get_their_lemmas(english):
    doc = english("He nodded, stared at the knives and shook his head.")
    assert {"nod", "stare", "knife", "shake"} <= {token.lemma_ for token in doc}
    seen = [(pair.verb.lemma_, pair.noun.lemma_) for pair in doc._.associations if pair.seen]
    assert ("shake", "head") in seen


def test_a_particle_gives_its_mwe(english):
    assert [mwe.text for mwe in english("Calm the dog down.")[3]._.mwes] == ["Calm down"]


def test_two_mwes_share_a_verb(english):
    assert found(english("She took a walk and a shower.")) == ["took walk", "took shower"]


def test_compounds_are_no_verbal_mwes(english):
    mwes = english("The sold-out show had a stand-up act.")._.mwes
    assert {mwe.category for mwe in mwes} <= {"AdjID", "NID"}


def test_a_literal_use_is_rejected(english):
    assert found(english("She gave the book to the man up the road.")) == []


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("I looked the word up.", ["look up"]),
        ("Hurry up!", ["hurry up"]),
        ("Keep on trying.", ["keep on"]),
        ("I'll come back tomorrow.", ["come back"]),
        ("It depends on the weather.", ["depend on"]),
        ("Let me know tomorrow.", ["let someone know"]),
        ("You'll get used to it.", ["get used to"]),
        ("He got rid of it.", ["get rid of"]),
        ("Please let go of my arm.", ["let go of"]),
        ("She got cold feet.", ["get cold feet"]),
        ("He made use of it.", ["make use of"]),
        ("I took him down to the barn.", []),
        ("That is a plus.", []),
        pytest.param("I work up here.", [], marks=KNOWN_ERROR),
        pytest.param(
            "In spite of everything, it was a piece of cake.",
            ["in spite of", "piece of cake"],
            marks=KNOWN_ERROR,
        ),
    ],
)
def test_hard_kinds_that_training_never_saw(english, text, lemmas):
    assert [mwe.lemma for mwe in english(text)._.mwes] == lemmas


def test_one_dictionary_form(english):
    texts = ["We made a decision.", "The decisions were made."]
    assert [mwe.lemma for doc in english.pipe(texts) for mwe in doc._.mwes] == [
        "make a decision"
    ] * 2


@pytest.mark.parametrize("space", ["\n", "\r\n", "  ", " \n\t", "\n\n", "\u00a0"])
def test_whitespace_changes_nothing(english, space):
    def describe(doc):
        words = [(t.text, t.tag_, t.dep_, t.head.text, t.lemma_) for t in doc if not t.is_space]
        return words, [(mwe.lemma, mwe.score, len(mwe)) for mwe in doc._.mwes]

    assert describe(english(space + TEXT.replace(" ", space) + space)) == describe(english(TEXT))


def test_a_batch_gives_what_single_calls_give(english):
    texts = (ROOT / "docs" / "usage.md").read_text(encoding="utf-8").split("\n\n")
    assert len(texts) > 32
    assert [doc.to_json() for doc in english.pipe(texts)] == [english(t).to_json() for t in texts]


def test_a_heading_is_a_sentence_of_its_own(english):
    assert [s.text.strip() for s in english("The plan\n\nShe gave up").sents] == [
        "The plan",
        "She gave up",
    ]


def test_the_threshold_trades_precision_for_recall(english):
    def count(threshold):
        config = {"components.mwe_selector.threshold": threshold}
        return len(
            spacy.load("spacy_mwe", config=config)(TEXT + " He held the door for a while.")._.mwes
        )

    assert count(1.0) == 0 < len(english(TEXT)._.mwes) < count(0.0)


def test_two_processes_and_a_later_merge():
    nlp = spacy.load("spacy_mwe")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": "The New York Times"}])
    nlp.add_pipe("merge_entities")
    docs = nlp.pipe(["The New York Times made a decision"] * 4, n_process=2, batch_size=1)
    stored = DocBin().from_bytes(DocBin(docs=docs).to_bytes())
    assert [found(doc) for doc in stored.get_docs(nlp.vocab)] == [["made decision"]] * 4


def test_the_pipeline_pickles(english):
    assert found(pickle.loads(pickle.dumps(english))(TEXT.replace(" up", "\nup"))) == found(
        english(TEXT)
    )


@pytest.mark.parametrize(
    "text",
    ["", " ", "\n\n", "🙂👍🏽", "היא ויתרה על התוכנית", "word " * 3, "\x00\x1b", "a" * 5000],
    ids=lambda text: ascii(text[:8]),
)
def test_odd_text(english, text):
    doc = english(text)
    assert (doc.text, doc._.mwes) == (text, [])


@pytest.mark.parametrize("text", [TEXT.upper(), unicodedata.normalize("NFD", f"🙂 Café: {TEXT}")])
def test_offsets_are_true_to_the_input(english, text):
    pieces = english(text)._.mwes[-1].to_dict()["spans"]
    assert [text[start:end].lower() for start, end in pieces] == ["gave", "up"]


def test_one_word_ten_thousand_times(english):
    doc = english("give " * 10_000 + "up")
    assert len(doc) == 10_001
    assert all(len(mwe) <= 3 for mwe in doc._.mwes)


def test_no_thread_setting_is_left_changed(english):
    before = threadpool_info()
    english(TEXT)
    assert threadpool_info() == before
