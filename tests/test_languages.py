"""The embedded German, Dutch, French and Spanish pipelines, as an application uses them."""

import json
import zipfile
from functools import cache

import pytest
import spacy
from helpers import fails, run

import spacy_mwe
from spacy_mwe.embedded import LANGUAGES, embedded_path

load = cache(spacy_mwe.load)
KNOWN_ERROR = pytest.mark.xfail(reason="The model gets this wrong.", strict=True)


@pytest.mark.parametrize(
    ("lang", "text", "lemmas"),
    [
        ("de", "Ruf mich bitte nach dem Frühstück an!", ["anrufen"]),
        ("de", "Sie hat vergessen, ihre Tante anzurufen.", ["anrufen"]),
        ("de", "Hast du den Klempner schon angerufen?", ["anrufen"]),
        ("de", "Mach dir um den Kater keine Sorgen.", ["sich Sorgen machen"]),
        ("de", "Wir stellen euch den Saal zur Verfügung.", ["zur Verfügung stellen"]),
        ("de", "Zum Beispiel gibt es hier keinen Bäcker.", ["zum Beispiel", "es gibt"]),
        ("de", "Das Bild hängt an der Wand.", []),
        ("nl", "Bel je zus vanavond even op.", ["opbellen"]),
        ("nl", "Ze heeft de loodgieter opgebeld.", ["opbellen"]),
        ("nl", "De dief poetste gisteren de plaat.", ["de plaat poetsen"]),
        ("nl", "Af en toe vergis ik me.", ["af en toe", "zich vergissen"]),
        ("nl", "We wachten er al uren op.", ["wachten op"]),
        ("nl", "De kat ligt op de kast.", []),
        ("fr", "Dépêche-toi, il y a du pain.", ["se dépêcher", "il y a"]),
        ("fr", "Elle s'est rendu compte de son oubli.", ["se rendre compte"]),
        ("fr", "Les pommes de terre sont à côté du four.", ["pomme de terre", "à côté de"]),
        ("fr", "Mon voisin m'a posé un lapin.", ["poser un lapin"]),
        ("fr", "Lève-toi !", ["se lever"]),
        ("fr", "Le chat dort sur le canapé.", []),
        ("es", "Se fue sin darse cuenta.", ["irse", "darse cuenta"]),
        ("es", "Hay que tenerlo en cuenta.", ["tener en cuenta"]),
        ("es", "¡Siéntate junto al fuego, por favor!", ["sentarse", "junto a", "por favor"]),
        ("es", "Mi primo siempre me toma el pelo.", ["tomar el pelo"]),
        ("es", "Ponte las pilas.", ["ponerse las pilas"]),
        ("es", "El gato duerme en el sofá.", []),
    ],
)
def test_everyday_forms(lang, text, lemmas):
    assert [mwe.lemma for mwe in load(lang)(text)._.mwes] == lemmas


@pytest.mark.parametrize(
    ("lang", "lemma", "texts"),
    [
        ("de", "wegklicken", ["Er *klickt die Werbung weg.", "Er hat die Werbung *weggeklickt."]),
        ("de", "einschlafen", ["Das Baby *schläft nie ein.", "Das Baby ist *eingeschlafen."]),
        ("nl", "doorappen", ["Ze *appt de foto door.", "Ze heeft de foto *doorgeappt."]),
        ("nl", "opruimen", ["Hij *ruimt de zolder op.", "Hij heeft de zolder *opgeruimd."]),
    ],
)
def test_a_separable_verb_has_one_lemma_listed_or_not(lang, lemma, texts):
    for text in texts:
        doc = load(lang)(text.replace("*", ""))
        verb = next(token for token in doc if token.idx == text.index("*"))
        assert (verb.lemma_, verb._.mwe_lemma) == (lemma, lemma)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_pipeline_states_its_sources_and_is_small(lang):
    meta = load(lang).meta
    assert (meta["lang"], meta["license"]) == (lang, "CC BY-SA 4.0")
    assert all(source["name"] and "NC" not in source["license"] for source in meta["sources"])
    size = sum(path.stat().st_size for path in embedded_path(lang).rglob("*"))
    assert size < (25_000_000 if lang == "en" else 13_000_000)


@pytest.mark.parametrize(
    ("lang", "text"),
    [("de", "Sie spielt eine Rolle."), ("nl", "Ze speelt een rol."), ("es", "Juega un papel.")],
)
def test_associations_have_counts(lang, text):
    (pair,) = load(lang)(text)._.associations
    assert pair.seen


def test_a_host_gets_the_pipeline_of_its_language(tmp_path):
    host = spacy.blank("nl")
    host.add_pipe("mwe")
    host.to_disk(tmp_path)
    for nlp in (host, spacy.load(tmp_path)):
        assert [mwe.lemma for mwe in nlp("Hij ruimt de zolder op.")._.mwes] == ["opruimen"]


@pytest.mark.parametrize("option", [("--lang", "DE"), ("--model", "de_mwe_sm")])
def test_the_command_line_picks_the_pipeline(option):
    result = run("tag", "--text", "Er räumt den Keller auf.", "--format", "jsonl", *option)
    assert [mwe["lemma"] for mwe in json.loads(result.stdout)["mwes"]] == ["aufräumen"]


def test_a_language_that_we_lack_is_told_what_to_do():
    with pytest.raises(spacy_mwe.InputError) as loading:
        spacy_mwe.load("sv")
    with pytest.raises(spacy_mwe.InputError) as adding:
        spacy.blank("sv").add_pipe("mwe")
    for message in (loading.value, adding.value, fails("tag", "--text", "Hej", "--lang", "sv")):
        assert "en, de, nl, fr, es" in str(message) and "spacy-mwe train" in str(message)


def test_an_embedded_pipeline_is_packaged_by_its_language(tmp_path):
    assert run("package", "nl", "-o", tmp_path).exit_code == 0
    (wheel,) = tmp_path.glob("nl_mwe_sm-*.whl")
    with zipfile.ZipFile(wheel) as files:
        assert json.loads(files.read("nl_mwe_sm/meta.json"))["license"] == "CC BY-SA 4.0"
