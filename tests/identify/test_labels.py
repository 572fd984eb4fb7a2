import pytest
import spacy
from helpers import found, parsed
from hypothesis import given
from hypothesis import strategies as st

from spacy_mwe.corpus.sentence import Annotation, distinct
from spacy_mwe.identify.labels import decode, encode, split_label

# She relies on a walk and a shower
HEADS = [1, 1, 4, 4, 1, 7, 7, 4]
DEPS = ["nsubj", "ROOT", "case", "det", "obj", "cc", "det", "conj"]
TAGS = ["PRP", "VBZ", "IN", "DT", "NN", "CC", "DT", "NN"]


def test_marks_reach_past_direct_edges_and_overlap():
    mwes = [((0,), "ID"), ((1, 2), "IAV"), ((1, 4), "LVC"), ((1, 7), "LVC"), ((5, 6), "X")]
    mwes = [Annotation(*mwe) for mwe in mwes]
    tags, deps = encode(TAGS, HEADS, DEPS, mwes)
    assert tags[0] == "PRP|mwe:ID"
    assert deps[2:] == [
        "case|mwe^:IAV",
        "det",
        "obj|mwe:LVC",
        "cc|mwe~:X",
        "det|mwe~:X",
        "conj|mwe2^:LVC",
    ]
    assert decode(tags, HEADS, deps) == mwes


def test_uszeged_replaces_labels():
    mwes = [Annotation((0,), "VPC"), Annotation((1, 3, 4), "ID")]
    tags, deps = encode(TAGS, HEADS, DEPS, mwes, "uszeged")
    assert (tags[0], deps[1], deps[3], deps[4]) == ("VPC", "ROOT", "ID", "ID")
    assert decode(tags, HEADS, deps, {"VPC", "ID"}) == mwes


def test_uszeged_cannot_skip_a_word():
    tags, deps = encode(TAGS, HEADS, DEPS, [Annotation((1, 2), "IAV")], "uszeged")
    assert decode(tags, HEADS, deps, {"IAV"}) == [((2, 4), "IAV", "")]


@st.composite
def shallow_trees(draw):
    heads, depths = [0], [0]
    for _ in range(draw(st.integers(0, 9))):
        heads.append(draw(st.sampled_from([i for i, depth in enumerate(depths) if depth < 3])))
        depths.append(depths[heads[-1]] + 1)
    return heads


@given(st.data(), shallow_trees(), st.sampled_from(["obj", "NN|UTR", ":"]))
def test_any_mwes_survive_and_leave_the_plain_labels(data, heads, plain):
    members = st.sets(st.integers(0, len(heads) - 1), min_size=1).map(lambda s: tuple(sorted(s)))
    mwes = data.draw(
        st.lists(st.builds(Annotation, members, st.sampled_from(["A", "B.x"]), st.just("")))
    )
    tags, deps = encode([plain] * len(heads), heads, [plain] * len(heads), mwes)
    assert decode(tags, heads, deps) == distinct(mwes)
    assert {split_label(label)[0] for label in tags + deps} == {plain}
    assert not any("||" in label for label in deps)


PARTS = ["obj", "|mwe", "|mwe:A", "|mwe~:A", "|mwe2^^:B", "^", "~", ":", "|", "A"]


@given(st.data(), st.integers(1, 8))
def test_any_labels_on_any_graph_decode_to_valid_mwes(data, length):
    def column(values):
        return data.draw(st.lists(values, min_size=length, max_size=length))

    labels = st.lists(st.sampled_from(PARTS), max_size=3).map("".join)
    mwes = decode(column(labels), column(st.integers(0, length - 1)), column(labels), {"A"})
    assert len({mwe.indices for mwe in mwes}) == len(mwes)
    for indices, category, _ in mwes:
        assert category and indices and list(indices) == sorted(set(indices) & set(range(length)))


@pytest.fixture
def decoder():
    return spacy.blank("en").add_pipe("mwe_decoder")


def test_the_decoder_restores_plain_labels_and_can_run_twice(decoder):
    words = "gave/give/VERB/0/root it//PRON/1/obj up//ADP/1/compound:prt|mwe:VPC.full"
    doc = decoder(decoder(parsed(spacy.blank("en").vocab, words)))
    assert (found(doc), doc._.mwes[0].lemma, doc[2].dep_) == (
        ["gave up"],
        "give up",
        "compound:prt",
    )


@pytest.mark.parametrize(
    ("lang", "lemma", "sentences"),
    [
        ("en", "make a decision", [
            "made/make/VERB/0/root a//DET/3/det decision//NOUN/1/obj|mwe:LVC",
            "Decisions/decision/NOUN/3/nsubj:pass|mwe:LVC were/be/AUX/3/aux:pass made/make/VERB/0/root",
            "decision//NOUN/0/root we//PRON/3/nsubj made/make/VERB/1/acl:relcl|mwe:LVC",
        ]),
        ("en", "keep an eye on", [
            "kept/keep/VERB/0/root an/a/DET/3/det|mwe:V eye//NOUN/1/obj|mwe:V on//ADP/5/case|mwe^:V it//PRON/1/obl",
        ]),
        ("de", "sich freuen", ["freue/freuen/VERB/0/root mich/ich/PRON/1/obj|mwe:IRV"]),
        ("de", "anrufen", [
            "ruft/rufen/VERB/0/root ihn//PRON/1/obj an//ADP/1/compound:prt|mwe:VPC",
            "ruft/aufrufen/VERB/0/root an//ADP/1/compound:prt|mwe:VPC",
        ]),
    ],
)  # fmt: skip
def test_one_dictionary_form(decoder, lang, lemma, sentences):
    vocab = spacy.blank(lang).vocab
    assert {decoder(parsed(vocab, words))._.mwes[0].lemma for words in sentences} == {lemma}


def test_a_joined_particle_verb_has_the_same_form(decoder):
    doc = parsed(spacy.blank("de").vocab, "angerufen/anrufen/VERB/0/root")
    doc[0].tag_ = "VVPP|mwe:VPC"
    assert (decoder(doc)._.mwes[0].lemma, doc[0].tag_) == ("anrufen", "VVPP")
