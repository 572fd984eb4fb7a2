"""What an entry matches and what it leaves alone, in each kind of host."""

from functools import cache

import pytest
import spacy
from helpers import load_or_skip, parsed

# An entry, a text, and the words found.
ENGLISH = [
    ("look after", "After looking at the menu, we ordered.", None),
    ("look after", "She looked after the children.", "looked after"),
    ("make do", "It doesn't make sense.", None),
    ("make do", "We made do with soup.", "made do"),
    ("have a go", "I have to go.", None),
    ("have a go", "She had a go at it.", "had a go"),
    ("in use", "In winter, salt is used.", None),
    ("in use", "The room is in use.", "in use"),
    ("washing machine", "She is washing the machine.", None),
    ("washing machine", "We sell washing machines.", "washing machines"),
    ("eat out", "We ate soup out of a can.", None),
    ("eat out", "We often ate out.", "ate out"),
    ("ice cream", "I like ice-cream.", "ice-cream"),
    ("ice-cream", "I like ice cream.", "ice cream"),
    ("horse race", "He bought a race horse.", None),
    ("horse race", "He bet on the horse races.", "horse races"),
    ("point of view", "They have two points of view.", "points of view"),
    ("hot dog", "I have never seen a hotter dog.", None),
    ("give sb/sth up", "She gave the plan up.", "gave up"),
    ("shake one's head", "She shook her head.", "shook head"),
    ("on one's own", "She did it on her own.", "on own"),
    ("keep (close) tabs on", "They kept tabs on him.", "kept tabs on"),
    ("easy come, easy go", "Well, easy come, easy go.", "easy come, easy go"),
    ("at all", "Stay here at all times.", None),
    ("kind of", "It was kind of odd.", "kind of"),
    ("according to", "According to you, we won.", "According to"),
    ("access to", "We have access to the garden.", "access to"),
    ("time flies", "Well, time flies.", "time flies"),
    ("never look back", "She never looked back.", "never looked back"),
    ("the penny drop", "Then the penny dropped.", "the penny dropped"),
    ("the bottom line", "These are the bottom lines.", "the bottom lines"),
    ("ice cream", "We fell on the ice\n\nCream is white.", None),
    ("walk in", "We went for a walk in the park.", None),
]
GERMAN = [
    ("etwas haben", "Er hat geschlafen.", None),
    ("anrufen", "Ruf mich an!", "Ruf an"),
    ("anrufen", "Er hat mich angerufen.", "angerufen"),
    ("abholen", "Er kam, um das Paket abzuholen.", "abzuholen"),
    ("einschlafen", "Das Kind schläft schnell ein.", "schläft ein"),
    ("einschlafen", "Das Kind schläft in einem Bett.", None),
    ("zumachen", "Wir haben noch viel zu machen.", None),
    ("an sein", "Die Suppe ist arm an Salz.", None),
    ("kennenlernen", "Ich lerne sie morgen kennen.", "lerne kennen"),
    ("sich freuen auf", "Ich freue mich darauf.", "freue mich darauf"),
    ("sich auf etwas freuen", "Wir freuen uns aufs Wochenende.", "freuen uns aufs"),
    ("eine Rolle spielen", "Das hat keine Rolle gespielt.", "Rolle gespielt"),
    ("roter Faden", "Ich sehe keinen roten Faden.", "roten Faden"),
]
DUTCH = [
    ("houden van", "Ik houd ervan.", "houd ervan"),
    ("houden van", "Zij hield van muziek.", "hield van"),
    ("zijn best doen", "Ik doe mijn best.", "doe mijn best."),
    ("uit de hand lopen", "Het feest liep uit de hand.", "liep uit de hand."),
]
# Trees with no lemmas, which no match may need.
TREES = [
    ("es", "darse cuenta", "se dio cuenta",
     "Ella//PRON/3/nsubj se//PRON/3/expl:pv dio//VERB/0/root cuenta//NOUN/3/obj del//ADP/6/case error//NOUN/3/obl"),
    ("es", "darse cuenta de", "dándose cuenta del",
     "dándose//VERB/0/root cuenta//NOUN/1/obj del//ADP/4/case error//NOUN/1/obl"),
    ("es", "darse cuenta", None, "Ella//PRON/2/nsubj dio//VERB/0/root cuenta//NOUN/2/obj"),
    ("es", "depender de", "Depende del", "Depende//VERB/0/root del//ADP/3/case tiempo//NOUN/1/obj"),
    ("fr", "s'occuper de", "m' occupe de",
     "Je//PRON/3/nsubj m'//PRON/3/expl:comp occupe//VERB/0/root de//ADP/6/case la//DET/6/det maison//NOUN/3/obl:arg"),
    ("fr", "tenir compte de quelque chose", "tient compte du",
     "Il//PRON/2/nsubj tient//VERB/0/root compte//NOUN/2/obj du//ADP/5/case temps//NOUN/2/obl:arg"),
    ("fr", "pomme de terre", "pommes de terre",
     "des//DET/2/det pommes//NOUN/0/root de//ADP/4/case terre//NOUN/2/nmod"),
    ("it", "pentirsi", "si pentito", "Lui//PRON/4/nsubj si//PRON/4/expl è//AUX/4/aux pentito//VERB/0/root"),
    ("it", "pentirsi", "pentirmi", "Non//ADV/3/advmod voglio//AUX/3/aux pentirmi//VERB/0/root"),
    ("pt", "queixar-se", "queixou-se", "Ela//PRON/2/nsubj queixou-se//VERB/0/root"),
    ("pt", "queixar-se", "me queixo", "Não//ADV/3/advmod me//PRON/3/expl queixo//VERB/0/root"),
    ("sv", "skicka e-post", "skickade e-post", "Hon//PRON/2/nsubj skickade//VERB/0/root e-post//NOUN/2/obj"),
    ("da", "vente på", "venter på", "venter//VERB/0/root længe//ADV/1/advmod på//ADP/4/case dig//PRON/1/obl"),
    ("ga", "déan dearmad", "Rinne dearmad", "Rinne//VERB/0/root mé//PRON/1/nsubj dearmad//NOUN/1/obj"),
    ("xx", "帮 忙", "帮 忙", "帮//VERB/0/root 个//NUM/3/nummod 忙//NOUN/1/dobj"),
]  # fmt: skip
HOSTS = [("spacy_mwe", ENGLISH), ("en_core_web_sm", ENGLISH)]
HOSTS += [("de_core_news_sm", GERMAN), ("nl_core_news_md", DUTCH)]


@cache
def host(name):
    nlp = load_or_skip(name)
    nlp.add_pipe("mwe_ruler", config={"overwrite": True})
    return nlp


def find(name, entries, text):
    ruler = host(name).get_pipe("mwe_ruler")
    ruler.clear()
    ruler.add_patterns(entries)
    return host(name)(text)._.mwes


@pytest.mark.parametrize(
    ("name", "entry", "text", "words"), [(name, *case) for name, cases in HOSTS for case in cases]
)
def test_texts(name, entry, text, words):
    expected = [(entry, words)] if words else []
    assert [(mwe.lemma, mwe.text) for mwe in find(name, [entry], text)] == expected


@pytest.mark.parametrize(("lang", "entry", "words", "tree"), TREES)
def test_trees(lang, entry, words, tree):
    nlp = spacy.blank(lang)
    nlp.add_pipe("mwe_ruler").add_patterns([entry])
    doc = parsed(nlp.vocab, tree)
    for token in doc:
        token.lemma = 0
    assert [mwe.text for mwe in nlp(doc)._.mwes] == ([words] if words else [])


def test_only_the_longest_reading_is_reported():
    found = find("spacy_mwe", ["read up", "read up on"], "She read up on the law.")
    assert [mwe.lemma for mwe in found] == ["read up on"]


def test_a_listed_expression_replaces_the_models_own():
    nlp = spacy.load("spacy_mwe")
    nlp.add_pipe("mwe_ruler").add_patterns([{"pattern": "make a decision", "meaning": "decide"}])
    (mwe,) = nlp("She made a quick decision.")._.mwes
    assert (mwe.text, mwe.lemma, mwe.data) == (
        "made a decision",
        "make a decision",
        {"meaning": "decide"},
    )


@pytest.mark.parametrize(
    ("entry", "pos", "text"),
    [
        ("take place", "v", "He took the place of his father."),
        ("White House", "n", "They live in a white house."),
    ],
)  # fmt: skip
def test_a_dictionary_entry_is_taken_as_printed(entry, pos, text):
    assert find("spacy_mwe", [{"pattern": entry, "pos": pos}, "other entry"], text) == []


@pytest.mark.parametrize("category", ["A2", "L2", "n/a", "B1"])
def test_a_users_own_category_is_no_word_class(category):
    entries = [{"pattern": entry, "category": category} for entry in ("give up", "ice cream")]
    assert len(find("spacy_mwe", entries, "She gave the ice cream up.")) == 2


def test_odd_entries_and_a_leading_dash_do_no_harm():
    entries = ["ice cream", "become a somebody", "someone", "I/O"]
    assert find("spacy_mwe", entries, "- Cream made me ill, so I became fond of ice") == []
