import numpy
from helpers import SAMPLE
from spacy.pipeline import DependencyParser

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.training import network
from spacy_mwe.training.config import load_config
from spacy_mwe.training.convert import convert


def test_the_gradient_is_that_of_spacys_own_update():
    nlp = network.new_network(load_config("en"))
    docs = convert(nlp, read_corpus(SAMPLE / "dev.cupt")).docs
    examples = [network.make_example(nlp, doc) for doc in docs]
    nlp.initialize(lambda: examples)
    network.fit(nlp, examples, 4000, "")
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
