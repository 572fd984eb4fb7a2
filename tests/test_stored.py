"""What the first release stored must keep opening. Never regenerate the files in `stored`."""

from pathlib import Path

import pytest
import spacy
import srsly
from helpers import found, parsed
from spacy.tokens import DocBin

from spacy_mwe import MWE, InputError
from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.training.convert import read_docs

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("merged", [False, True])
def test_an_annotated_doc(version, merged):
    vocab = spacy.blank("en").vocab
    (doc,) = DocBin().from_disk(STORED / f"doc-v{version}.spacy").get_docs(vocab)
    if merged:
        with doc.retokenize() as retokenizer:
            retokenizer.merge(doc[7:9])
        (doc,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(vocab)
    assert [(m.text, m.lemma, m.category) for m in doc._.mwes] == [
        ("made decision", "make decision", "LVC.full"),
        ("gave up", "give up", "VPC.full"),
    ]
    pair = doc._.associations[0]
    assert (pair.verb.text, pair.noun.text, pair.seen) == ("made", "decision", True)


def test_an_mwes_data():
    (doc,) = DocBin().from_disk(STORED / "doc-v2.spacy").get_docs(spacy.blank("en").vocab)
    assert (doc._.mwes[1].id, doc._.mwes[1].data) == ("g", {"meaning": "stop trying"})


def test_a_half_corrected_sheet():
    done, waiting = read_corpus(STORED / "sheet-v1.csv")
    assert (done.id, done.forms) == ("a-0", ["Give", "it", "up", "."])
    assert done.mwes == [((0, 2), "VPC.full", "")]
    assert (waiting.mwes, waiting.guesses) == (None, [((0, 1), "AdvID", "")])


def test_training_docs():
    doc = read_docs(STORED / "train-v1.spacy", spacy.blank("en").vocab)[0]
    assert (found(doc), doc[5].dep_) == (["took walk"], "obj|mwe:LVC.full")


def test_training_docs_that_gained_spaces_when_saved():
    (doc,) = read_docs(STORED / "train-unspaced-v1.spacy", spacy.blank("en").vocab)
    assert (doc.text, found(doc)) == ("Well , yes , I 'll go on . ", ["go on"])


def test_a_whole_pipeline_inside_a_host():
    """A tiny network, decoder and selector in the `mwe` component."""
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe").from_disk(STORED / "mwe-v1")
    assert found(nlp("The students took a break between lessons.")) == ["took break"]


def test_a_network_with_16_bit_weights():
    """Its parser chooses kinds first, and its lemmatizer has a bottleneck. It has no selector."""
    nlp = spacy.blank("en")
    guest = nlp.add_pipe("mwe").from_disk(STORED / "mwe-v2")
    text = "The students took a break between lessons."
    assert found(nlp(text)) == ["took break"]
    assert [(t.lemma_, t.dep_) for t in guest.nlp(text)[1:3]] == [
        ("student", "nsubj"),
        ("take", "ROOT"),
    ]


def test_a_lemmatizers_exceptions():
    """It has "pupil" for the noun "students", and "teach" for a verb "lessons"."""
    nlp = spacy.blank("en").add_pipe("mwe").from_disk(STORED / "mwe-v2").nlp
    lemmatizer = nlp.get_pipe("lemmatizer").from_disk(STORED / "lemmatizer-v1", exclude=["vocab"])
    doc = nlp("The students took a break between lessons.")
    assert (doc[1].lemma_, doc[6].lemma_) == ("pupil", "lesson")
    lemmatizer.cfg["exceptions"]["version"] = 99
    with pytest.raises(InputError, match="version 99 is newer"):
        nlp("The students left.")


def test_a_selector():
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_selector").from_disk(STORED / "selector-v2")
    tree = "took/take/VERB/0/root a//DET/3/det break//NOUN/1/obj"
    assert found(nlp(parsed(nlp.vocab, tree))) == ["took break"]


def test_a_corrector():
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_corrector").from_disk(STORED / "corrector-v1")
    doc = parsed(
        nlp.vocab,
        "black//ADJ/2/amod box//NOUN/0/root flux//NOUN/4/compound valves/valve/NOUN/2/appos hot//ADJ/6/amod dog//NOUN/2/appos",
    )
    doc._.mwes = [MWE.from_indices(doc, at, "NID", score=0.8) for at in ([0, 1], [4, 5])]
    assert [(m.text, m.category) for m in nlp(doc)._.mwes] == [
        ("flux valves", "TERM"),
        ("hot dog", "FOOD"),
    ]


@pytest.mark.parametrize("version", [1, 2])
def test_a_ruler(version):
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler").from_disk(STORED / f"ruler-v{version}")
    assert nlp(parsed(nlp.vocab, "gave/give/VERB/0/root up//ADP/1/prt"))._.mwes[0].id == "g"


@pytest.mark.parametrize(
    "factory",
    ["mwe", "mwe_corrector", "mwe_decoder", "mwe_ruler", "mwe_selector", "mwe_association"],
)
def test_a_newer_version_is_refused(factory):
    with pytest.raises(InputError, match="version 99 is newer.*upgrade spacy-mwe"):
        spacy.blank("en").add_pipe(factory).from_bytes(srsly.msgpack_dumps({"version": 99}))
