import pytest
import spacy
from helpers import parsed
from spacy.tokens import DocBin
from trees import clause, count_sentences, pair_counts

from spacy_mwe.association.counting import count_docs, count_files
from spacy_mwe.association.pairs import noun_name, verb_name
from spacy_mwe.association.ranking import rank
from spacy_mwe.lang.guess import guess_language

CASES = {
    "UD object": ("en", clause("make", "decision", ending="s"), "make obj decision"),
    "UD passive": (
        "en",
        "Steps/step/NOUN/3/nsubj:pass were/be/AUX/3/aux:pass taken/take/VERB/0/root",
        "take obj step",
    ),
    "passive marked on the auxiliary alone": (
        "en",
        "Steps/step/NOUN/3/nsubj were/be/AUX/3/auxpass taken/take/VERB/0/root",
        "take obj step",
    ),
    "an active subject is no object": (
        "en",
        "Dogs/dog/NOUN/2/nsubj chase//VERB/0/root cats/cat/NOUN/2/dobj",
        "chase obj cat",
    ),
    "English particle": (
        "en",
        "He//PRON/2/nsubj gave/give/VERB/0/root hope//NOUN/2/dobj up//ADP/2/prt",
        "give up obj hope",
    ),
    "UD preposition": (
        "en",
        "Take/take/VERB/0/root it//PRON/1/obj into//ADP/4/case account//NOUN/1/obl",
        "take prep:into account",
    ),
    "spaCy's English preposition": (
        "en",
        "Take/take/VERB/0/root it//PRON/1/dobj into//ADP/1/prep account//NOUN/3/pobj",
        "take prep:into account",
    ),
    "an agent is no prepositional pair": (
        "en",
        "Steps/step/NOUN/2/nsubj:pass taken/take/VERB/0/root by//ADP/4/case men//NOUN/2/obl:agent",
        "take obj step",
    ),
    "Dutch particle, apart": (
        "nl",
        "Zij//PRON/2/nsubj belt/bellen/VERB/0/root de//DET/4/det arts//NOUN/2/obj "
        "op//ADP/2/compound:prt",
        "opbellen obj arts",
    ),
    "Dutch particle, guessed wrong by the lemmatizer": (
        "nl",
        "Ik//PRON/2/nsubj bel/terugbellen/VERB/0/root de//DET/4/det arts//NOUN/2/obj "
        "op//ADP/2/compound:prt",
        "opbellen obj arts",
    ),
    "Dutch particle, joined": (
        "nl",
        "De//DET/2/det arts//NOUN/4/nsubj:pass is//AUX/4/aux:pass opgebeld/op_bellen/VERB/0/root",
        "opbellen obj arts",
    ),
    "Dutch phrase labelled as a particle": (
        "nl",
        "Het//PRON/2/nsubj komt/komen/VERB/0/root in//ADP/4/case aanmerking//NOUN/2/compound:prt",
        "komen prep:in aanmerking",
    ),
    "Dutch fixed phrase": (
        "nl",
        "Het//PRON/2/nsubj komt/komen/VERB/0/root tot//ADP/2/compound:prt stand//NOUN/3/fixed",
        "komen prep:tot stand",
    ),
    "German particle": (
        "de",
        "Er//PRON/2/sb gibt/geben/VERB/0/root die//DET/4/nk Hoffnung//NOUN/2/oa auf//ADP/2/svp",
        "aufgeben obj hoffnung",
    ),
    "German passive under a modal": (
        "de",
        "Die//DET/2/nk Wahl//NOUN/3/sb muss/müssen/AUX/0/root getroffen/treffen/VERB/5/oc "
        "werden//AUX/3/oc",
        "treffen obj wahl",
    ),
    "a German future is no passive": (
        "de",
        "Der//DET/2/nk Mann//NOUN/3/sb wird/werden/AUX/0/root Brot//NOUN/5/oa kaufen//VERB/3/oc",
        "kaufen obj brot",
    ),
    "German preposition": (
        "de",
        "Er//PRON/2/sb stellt/stellen/VERB/0/root es//PRON/2/oa in//ADP/2/cvc Frage//NOUN/4/nk",
        "stellen prep:in frage",
    ),
}


@pytest.mark.parametrize(("lang", "sentence", "expected"), CASES.values(), ids=CASES)
def test_files_docs_and_the_component_find_the_same_pair(tmp_path, lang, sentence, expected):
    wanted = {tuple(expected.rsplit(" ", 2)): 1}
    nlp = spacy.blank(lang)
    doc = parsed(nlp.vocab, sentence)
    DocBin(docs=[doc]).to_disk(tmp_path / "docs.spacy")
    counts = count_sentences(tmp_path, sentence, prepositions=True)
    assert pair_counts(counts) == wanted
    assert pair_counts(count_docs([doc], prepositions=True)) == wanted
    assert pair_counts(count_files([tmp_path / "docs.spacy"], prepositions=True)) == wanted
    component = nlp.add_pipe("mwe_association")
    component.load_counts(counts)
    assert [pair.count for pair in component(doc)._.associations] == [1]


def test_relations_and_forms_are_chosen(tmp_path):
    sentences = clause("make", "plan", ending="s", tense="s"), CASES["UD preposition"][1]
    assert pair_counts(count_sentences(tmp_path, *sentences, relations="obj")) == {
        ("make", "obj", "plan"): 1
    }
    by_form = count_sentences(tmp_path, *sentences, forms=True, prepositions=False)
    assert pair_counts(by_form) == {("makes", "obj", "plans"): 1}


@pytest.mark.parametrize(
    ("form", "lemma", "particle", "name"),
    [
        ("gevolgd", "volgen", "", "volgen"),
        ("geopend", "openen", "", "openen"),
        ("gebeten", "bijten", "", "bijten"),
        ("ging", "ingaan", "", "gaan"),
        ("passen", "toepassen", "aan", "aanpassen"),
        ("houdt", "bezig_houden", "bezig", "bezighouden"),
    ],
)
def test_dutch_verb_names(form, lemma, particle, name):
    assert verb_name("nl", form, lemma, particle) == name


def test_a_compound_keeps_its_linking_letter():
    assert noun_name("nl", "beleidsterreinen", "beleid_terrein") == "beleidsterrein"


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Hij ruimt de kamer niet op", "nl"),
        ("Sie räumt das Zimmer nicht auf", "de"),
        ("Han ger inte upp hoppet", "sv"),
        ("They handed in the essay", "en"),
    ],
)
def test_language_guess(text, lang):
    assert guess_language(text.split()) == lang


def test_evidence_is_tallied_in_a_flat_german_phrase(tmp_path):
    sentence = "Er//PRON/2/sb kommt/kommen/VERB/0/root auf//ADP/2/mo die//DET/3/nk gute//ADJ/3/nk "
    counts = count_sentences(tmp_path, sentence + "Idee//NOUN/3/nk", prepositions=True)
    assert (counts.variants["determiner"].item(), counts.pairs["modified"].item()) == ("die", 1)


@pytest.mark.skipif(not spacy.util.is_package("en_core_web_sm"), reason="needs en_core_web_sm")
def test_raw_text(tmp_path):
    (tmp_path / "a.txt").write_text("She made a decision.\n\nThe decision was made quickly.\n")
    counts = count_files([tmp_path], model="en_core_web_sm")
    assert pair_counts(counts) == {("make", "obj", "decision"): 2}
    assert rank(counts)["examples"].item().to_list() == ["She made a decision."]
