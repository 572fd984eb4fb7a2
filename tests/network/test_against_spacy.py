"""Our quick ways of predicting give what spaCy's and thinc's own code gives."""

import numpy
import pytest
import spacy
from helpers import SAMPLE
from spacy.pipeline import DependencyParser, Morphologizer, Tagger
from spacy.tokens import Doc

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.network import embedding
from spacy_mwe.training import network
from spacy_mwe.training.config import load_config
from spacy_mwe.training.convert import convert

LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 96, "upstream": "tok2vec"}
SPACYS_PARSER = {
    "@architectures": "spacy.TransitionBasedParser.v2",
    "state_type": "parser",
    "extra_state_tokens": False,
    "hidden_width": 32,
    "maxout_pieces": 2,
    "use_upper": True,
    "tok2vec": LISTENER,
}


def trained(parser=None, words=4000):
    config = load_config("en")
    config["training"]["batcher"]["size"] = 200  # Many small steps learn a little, and fast.
    if parser:
        config["components"]["parser"]["model"] = parser
    nlp = network.new_network(config)
    docs = convert(nlp, read_corpus(SAMPLE / "dev.cupt")).docs
    examples = [network.make_example(nlp, doc) for doc in docs]
    nlp.initialize(lambda: examples)
    network.fit(nlp, examples, words, "")
    return nlp, examples


@pytest.fixture(scope="module")
def plain():
    return trained(SPACYS_PARSER, 8000)


@pytest.fixture(scope="module")
def texts():
    sentences = [" ".join(s.forms) for s in read_corpus(SAMPLE / "test.cupt")]
    return [*sentences, " ".join(sentences[:6]), "Yes"]


def encoded(nlp, texts):
    return list(nlp.get_pipe("tok2vec").pipe(map(nlp.make_doc, texts)))


def columns(docs, *attributes):
    return [doc.to_array(attributes).tolist() for doc in docs]


def test_the_encoder(english, texts, monkeypatch):
    monkeypatch.setattr(embedding, "_CACHED_TYPES", 20)  # So that the cache starts again.
    model = spacy.load("spacy_mwe", enable="tok2vec").get_pipe("tok2vec").model
    docs = [english.make_doc(text) for text in [*texts, "", " ", "\n\n".join(texts * 5)]]
    assert model.fast_layers()
    by_thinc = numpy.concatenate(model.copy().predict(docs))
    assert numpy.allclose(numpy.concatenate(model.predict(docs)), by_thinc, atol=1e-3)
    one_by_one = numpy.concatenate([model.predict([doc])[0] for doc in docs])
    assert numpy.allclose(one_by_one, by_thinc, atol=1e-3)


@pytest.mark.parametrize(("name", "spacys"), [("tagger", Tagger), ("morphologizer", Morphologizer)])
def test_the_taggers(english, texts, name, spacys):
    component, ours, theirs = (
        english.get_pipe(name),
        encoded(english, texts),
        encoded(english, texts),
    )
    assert type(component) is not spacys
    for doc in (ours[0], theirs[0]):
        doc[0].tag_, doc[0].pos_ = "preset", "SYM"
    list(component.pipe(ours))
    spacys.set_annotations(component, theirs, spacys.predict(component, theirs))
    assert columns(ours, "TAG", "POS", "MORPH") == columns(theirs, "TAG", "POS", "MORPH")


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"maxout_pieces": 3, "extra_state_tokens": True},
        {"use_upper": False, "maxout_pieces": 1},
    ],
)
def test_the_parser(plain, texts, change):
    nlp, _ = trained(SPACYS_PARSER | change, 8000) if change else plain
    parser, ours, theirs = nlp.get_pipe("parser"), encoded(nlp, texts), encoded(nlp, texts)
    for doc in (ours[0], theirs[0]):
        doc[2].is_sent_start, doc[3].is_sent_start = True, False
    list(parser.pipe(ours))
    DependencyParser.set_annotations(parser, theirs, DependencyParser.predict(parser, theirs))
    assert len({token.dep for doc in ours for token in doc}) > 2
    assert columns(ours, "HEAD", "DEP", "SENT_START") == columns(
        theirs, "HEAD", "DEP", "SENT_START"
    )


def test_the_parsers_gradient(plain):
    nlp, examples = plain
    parser, gradients = nlp.get_pipe("parser"), []
    layers = [parser.model.get_ref(name) for name in ("lower", "upper")]
    for update in (DependencyParser.update, type(parser).update):
        for layer in layers:
            layer.set_grad("W", numpy.zeros_like(layer.get_param("W")))
        numpy.random.seed(0)  # For the same dropout.
        nlp.get_pipe("tok2vec").update(examples)
        update(parser, examples)
        gradients.append(numpy.concatenate([layer.get_grad("W").ravel() for layer in layers]))
    assert abs(gradients[0]).max() > 0.1
    assert numpy.allclose(*gradients, atol=1e-3)


def test_predictions_follow_further_training(texts):
    def predictions(nlp):
        docs = nlp.pipe(Doc(nlp.vocab, words=text.split()) for text in texts)
        return columns(docs, "TAG", "MORPH", "LEMMA", "HEAD", "DEP")

    nlp, examples = trained()
    before = predictions(nlp)
    network.fit(nlp, examples, 4000, "")
    after = predictions(nlp)
    fresh = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    fresh.get_pipe("tok2vec").model = nlp.get_pipe("tok2vec").model.copy()  # With all 32 bits.
    assert before != after == predictions(fresh)


def test_the_default_parser_learns_its_sentences():
    nlp, examples = trained(words=16_000)
    assert nlp.evaluate(examples)["dep_las"] > 0.8
