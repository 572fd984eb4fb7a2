import pickle

import pytest
import spacy
from helpers import ROOT, load_or_skip, parsed

TEXT = "The dog chased the cat into the garden."
CHUNKS = ["The dog", "the cat", "the garden"]


def chunks(doclike):
    return [chunk.text for chunk in doclike.noun_chunks]


def vocab_of(lang):
    nlp = spacy.blank(lang)
    nlp.add_pipe("mwe_parser")
    return nlp.vocab


def test_the_embedded_pipeline_in_this_process_and_in_others(english):
    [piped] = english.pipe([TEXT], n_process=2)
    assert chunks(english(TEXT)) == chunks(piped) == CHUNKS
    assert chunks(piped[2:]) == CHUNKS[1:]


@pytest.mark.parametrize(
    ("lang", "sentence", "expected"),
    [
        (
            "en",
            "Ada//PROPN/4/nmod:poss Byron//PROPN/1/flat 's//PART/1/case father//NOUN/9/nsubj "
            "is//AUX/9/cop a//DET/9/det very//ADV/8/advmod old//ADJ/9/amod poet//NOUN/0/root "
            "and//CCONJ/11/cc Lord//PROPN/9/conj Byron//PROPN/11/flat",
            ["Ada Byron 's father", "a very old poet", "Lord Byron"],
        ),
        (
            "de",
            "Er//PRON/2/nsubj wohnt//VERB/0/root in//ADP/5/case dem//DET/5/det Haus//NOUN/2/obl "
            "des//DET/7/det Königs//NOUN/5/nmod",
            ["Er", "dem Haus", "des Königs"],
        ),
        ("sv", "Vi//PRON/2/nsubj bor//VERB/0/root i//ADP/4/case stan//NOUN/2/obl", ["Vi", "stan"]),
        ("pl", "Znam//VERB/0/root język//NOUN/1/obj polski//ADJ/2/amod", ["język polski"]),
    ],
)
def test_ud_trees_in_any_language(lang, sentence, expected):
    doc = parsed(vocab_of(lang), sentence)
    assert chunks(doc) == expected


def test_the_chunker_survives_pickling():
    doc = parsed(vocab_of("en"), "Feed//VERB/0/root cats//NOUN/1/obj")
    assert chunks(pickle.loads(pickle.dumps(doc))) == ["cats"]


def test_a_pipeline_of_the_first_release():
    guest = spacy.blank("en").add_pipe("mwe").from_disk(ROOT / "tests" / "stored" / "mwe-v1")
    assert chunks(parsed(guest.nlp.vocab, "Feed//VERB/0/root cats//NOUN/1/obj")) == ["cats"]


def test_other_pipelines_keep_spacys_chunks(english):
    host = load_or_skip("en_core_web_sm", exclude=["ner"])
    own, text = host.vocab.get_noun_chunks, "Only Sam Lee is a friend of the queen's son."
    expected = chunks(host(text))
    host.add_pipe("mwe")
    assert own is host.vocab.get_noun_chunks is spacy.blank("en").vocab.get_noun_chunks
    host.add_pipe("mwe_parser", name="sharing_the_vocab")
    assert chunks(host(text, disable=["sharing_the_vocab"])) == expected
