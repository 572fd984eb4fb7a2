from collections import Counter

import pytest
import spacy
from helpers import parsed

from spacy_mwe.identify.lexicon import Lexicon, count_sentence
from spacy_mwe.identify.parse import Parse

DECIDE = "made/make/VERB/0/root decisions/decision/NOUN/1/obj"
CALL = "ruft/rufen/VERB/0/root an//ADP/1/compound:prt"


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
    ],
)  # fmt: skip
def test_matches(lang, learned, sentence, expected):
    vocab = spacy.blank(lang).vocab
    gold, parse = Parse(parsed(vocab, learned)), Parse(parsed(vocab, sentence))
    counts = Counter(count_sentence(gold, gold, {tuple(range(len(gold.forms))): "X"}))
    matches = Lexicon(lang, counts).matches(parse, range(len(parse.forms)))
    assert [words for _, words, _ in matches] == expected


def test_a_clitic_matches_its_two_words():
    vocab = spacy.blank("es").vocab
    gold = Parse(parsed(vocab, "se//PRON/2/obj queda/quedar/VERB/0/root"))
    doc = parsed(vocab, "quedarse//VERB/0/root")
    doc[0].lemma_ = "quedar se"
    lexicon = Lexicon("es", Counter(count_sentence(gold, gold, {(0, 1): "IRV"})))
    assert [words for _, words, _ in lexicon.matches(Parse(doc), range(1))] == [(0,)]
