from collections import Counter

import pytest
import spacy
from helpers import parsed

from spacy_mwe.doc.parse import Parse
from spacy_mwe.identify import facts
from spacy_mwe.identify.candidates import find_candidates
from spacy_mwe.identify.lexicon import Lexicon
from spacy_mwe.identify.statistics import Statistics
from spacy_mwe.lexicon.index import Index

DECIDE = "made/make/VERB/0/root decisions/decision/NOUN/1/obj"
CALL = "ruft/rufen/VERB/0/root an//ADP/1/compound:prt"

HORSE_RACE = "horse//NOUN/2/compound race//NOUN/0/root"


def learn(lang, sentence, category="X"):
    """The lexicon of a corpus whose one sentence is an MWE."""
    gold = Parse([parsed(spacy.blank(lang).vocab, sentence)])
    words = tuple(range(len(sentence.split())))
    counted = Counter(facts.word_facts(gold, [True] * len(gold.forms)))
    counted.update(facts.mwe_facts(gold, {words: facts.Gold(category)}))
    index = Index(lang)
    numbers = {n: index.add(e, inflect=False) for n, e in facts.corpus_entries(counted).items()}
    return Lexicon(index, Statistics.from_facts(counted, index, numbers))


@pytest.mark.parametrize(
    ("lang", "learned", "sentence", "expected"),
    [
        ("en", DECIDE, "decision//NOUN/3/nsubj:pass was//AUX/3/aux made/make/VERB/0/root", [(0, 2)]),
        ("en", DECIDE, "decision//NOUN/0/root we//PRON/3/nsubj make//VERB/1/acl:relcl", [(0, 2)]),
        # The lemmatizer is wrong, but the forms are known.
        ("en", DECIDE, "made/mad/ADJ/0/root decisions//NOUN/1/obj", [(0, 1)]),
        # Neither form nor lemma is known, but the stem is.
        ("hr", "donio/donijeti/VERB/0/root odluku/odluka/NOUN/1/obj",
         "donio/donijeti/VERB/0/root odlukama//NOUN/1/obj", [(0, 1)]),
        ("de", CALL, "angerufen/anrufen/VERB/0/root", [(0,)]),
        ("de", "angerufen/anrufen/VERB/0/root", CALL, [(0, 1)]),
        ("en", DECIDE, "made/make/VERB/0/root tea//NOUN/1/obj", []),
        ("en", HORSE_RACE, "horse//NOUN/2/compound races/race/NOUN/0/root", [(0, 1)]),
        ("en", HORSE_RACE, "race//NOUN/2/compound horse//NOUN/0/root", []),
        ("en", HORSE_RACE, "horses/horse/NOUN/2/nsubj race//VERB/0/root", []),
    ],
)  # fmt: skip
def test_matches(lang, learned, sentence, expected):
    parse = Parse([parsed(spacy.blank(lang).vocab, sentence)])
    assert [found.words for found in learn(lang, learned).matches(parse)] == expected


def test_a_clitic_matches_its_two_words():
    doc = parsed(spacy.blank("es").vocab, "quedarse//VERB/0/root")
    doc[0].lemma_ = "quedar se"
    lexicon = learn("es", "se//PRON/2/obj queda/quedar/VERB/0/root", "IRV")
    assert [found.words for found in lexicon.matches(Parse([doc]))] == [(0,)]


def test_a_word_that_only_starts_like_an_entry_keeps_its_own_lemma():
    lexicon = learn("sv", "tillägga//VERB/0/root", "IVPC.semi")
    for form, lemma in (("tillämpa", "tillämpa"), ("tillägger", "tillägga")):
        parse = Parse([parsed(spacy.blank("sv").vocab, f"{form}//VERB/0/root")])
        (candidate,) = find_candidates(parse, lexicon)
        assert candidate.lemma(parse, lexicon, "IVPC.semi") == lemma
