"""Soft hyphens, characters of no width and ligatures change nothing but the offsets."""

from pathlib import Path

import pytest
import spacy
from helpers import load_or_skip
from hypothesis import given
from hypothesis import strategies as st

from spacy_mwe.lang.spelling import clean

TEXT = "The officers didn't make a final decision, and then they filled the forms in."
TYPESET = {
    "soft hyphens": "The of\xadfi\xadcers did\xadn't make a fi\xadnal de\xadci\xadsion, and then they fil\xadled the forms in.",
    "ligatures": TEXT.replace("ffi", "ﬃ").replace("fi", "ﬁ"),
    "after words": TEXT.replace(" ", "\u200b ") + "\u200b",
    "before words": "\ufeff" + TEXT.replace(" ", " \u2060"),
    "on their own": TEXT.replace(" ", " \u200b ") + " \u200e",
    "everywhere": "\u200d".join(TEXT),
}
typeset = pytest.mark.parametrize("text", TYPESET.values(), ids=TYPESET)


def words(doc):
    return [
        (clean(t.text), t.norm_, t.is_alpha, t.tag_, t.lemma_, t.dep_, clean(t.head.text))
        for t in doc
        if not t.is_space
    ]


def mwes(doc):
    """Each MWE's lemma, and the letters that its offsets cut out of the text."""
    return [
        (
            mwe.lemma,
            "".join(
                c for a, b in mwe.to_dict()["spans"] for c in clean(doc.text[a:b]) if c.isalpha()
            ),
        )
        for mwe in doc._.mwes
    ]


@typeset
def test_the_embedded_pipeline(english, text):
    doc, expected = english(text), english(TEXT)
    assert doc.text == text
    assert words(doc) == words(expected)
    assert mwes(doc) == mwes(expected) != []


@pytest.fixture(scope="module")
def host():
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe")
    return nlp


@typeset
def test_as_a_guest(host, text):
    assert mwes(host(text)) == mwes(host(TEXT)) != []


def test_a_pipeline_that_the_first_release_stored():
    host = spacy.blank("en")
    stored = host.add_pipe("mwe").from_disk(Path(__file__).parent.parent / "stored" / "mwe-v1").nlp
    doc = stored("The stu\xaddents to\u200bok a br\xadeak between lessons.\u200b")
    expected = stored(clean(doc.text))
    assert words(doc) == words(expected)
    assert mwes(doc) == mwes(expected) != []


@pytest.fixture(scope="module")
def ruled():
    nlp = load_or_skip("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("mwe_ruler").add_patterns(["make a decision", "fill in"])
    return nlp


@typeset
def test_the_ruler_in_a_host(ruled, text):
    assert mwes(ruled(text)) == mwes(ruled(TEXT)) != []


@given(st.text("ab'.( \n\xad\u200b\ufeffﬁĳé", max_size=12))
def test_tokens_spell_the_text_and_are_those_of_the_clean_text(english, text):
    doc = english.make_doc(text)
    assert doc.text == text
    expected = [t.text for t in english.make_doc(clean(text)) if not t.is_space]
    assert [clean(t.text) for t in doc if not t.is_space] == expected


def test_persian_keeps_its_joiners():
    assert clean("می\u200cروم") == "می\u200cروم"
