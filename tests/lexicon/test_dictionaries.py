import gzip
import json
from pathlib import Path

import pytest
from helpers import run, write

from spacy_mwe import InputError
from spacy_mwe.lang.reflexive_verbs import reflexive_headword
from spacy_mwe.lexicon.lists import check_entry, read_entries

LICENCE = "  1 A notice with an under_score.  \n"
WORDNET = {
    "index.noun": "dutch_oven n 1 0 1 0 00000001  \noven n 1 0 1 0 00000001  \n",
    "data.noun": "00000001 06 n 02 Dutch_oven 0 oven 0 000 | a heavy pot  \n",
    "index.verb": "stub_out v 2 1 @ 2 0 00000002 00000001  \n",
    "data.verb": "00000001 30 v 01 stub_out 0 000 | write placeholders  \n"
    '00000002 30 v 02 douse 0 stub_out 1 000 | crush; put out; "stub it out"  \n',
    "index.adj": "at_hand a 1 0 1 0 00000001  \n",
    "data.adj": "00000001 00 s 01 at_hand(p) 0 000 | near  \n",
}


def entries(path, lang="en"):
    checked = (check_entry(entry) for _, entry in read_entries(path, lang))
    return [(e["pattern"], e.get("pos"), e.get("data", {}).get("gloss")) for e in checked]


@pytest.fixture
def wordnet(tmp_path):
    (folder := tmp_path / "dict").mkdir()
    for name, rows in WORDNET.items():
        write(folder / name, LICENCE + rows)
    return folder


def test_wordnet_gives_capitals_word_classes_and_first_glosses(wordnet):
    assert entries(wordnet) == [
        ("Dutch oven", "noun", "a heavy pot"),
        ("stub out", "verb", "crush; put out"),
        ("at hand", "adj", "near"),
    ]
    assert entries(wordnet.parent) == entries(wordnet)
    assert (
        entries(wordnet / "index.verb") == entries(wordnet / "data.verb") == entries(wordnet)[1:2]
    )


def test_one_wordnet_file_is_enough(wordnet):
    (wordnet / "data.noun").unlink()
    (wordnet / "index.verb").unlink()
    assert entries(wordnet / "index.noun") == [("dutch oven", "noun", None)]
    assert entries(wordnet / "data.verb") == [("stub out", "verb", "write placeholders")]


def test_wordnet_saved_on_windows_and_compressed(wordnet):
    expected = entries(wordnet)
    for path in list(wordnet.iterdir()):
        data = b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n")
        Path(f"{path}.gz").write_bytes(gzip.compress(data))
        path.unlink()
    assert entries(wordnet) == expected


def test_what_is_not_wordnet_is_named(wordnet):
    with pytest.raises(InputError, match=r"index.adv:2: not a row of a WordNet index"):
        entries(write(wordnet / "index.adv", LICENCE + "at_once r\n"))
    (wordnet / "empty").mkdir()
    with pytest.raises(InputError, match="has no WordNet files"):
        entries(wordnet / "empty")


def test_tag_takes_wordnets_folder(wordnet):
    result = run("tag", "--text", "We bought a Dutch oven.", "--patterns", wordnet)
    assert "\tDutch oven\t" in result.stdout


def test_the_real_wordnet():
    if not (folder := Path("/usr/share/wordnet")).is_dir():
        pytest.skip("WordNet is not installed")
    found = entries(folder / "index.adv")
    assert len(found) > 600 and all(gloss for _, _, gloss in found)
    assert ("at least", "adv") in [entry[:2] for entry in found]


def word(text, pos, *senses, lang="de", **fields):
    return {"word": text, "pos": pos, "lang_code": lang, "senses": list(senses), **fields}


def sense(gloss, *tags, **fields):
    return {"glosses": [gloss], "tags": list(tags), **fields}


WIKTIONARY = [
    {"title": "Foo", "redirect": "foo"},
    word("kalter Kaffee", "noun", sense("old news"), sense("cold coffee")),
    word("kalter Kaffee", "noun", sense("a drink")),
    word("Kaffee", "noun", sense("coffee")),
    word("cold comfort", "noun", sense("little help"), lang="en"),
    word("rief an", "verb", sense("past", "form-of", form_of=[{"word": "anrufen"}])),
    word("anrufen", "verb", sense("to phone"), forms=[{"form": "ruft an", "tags": ["present"]}]),
    word("abholen", "verb", sense("to fetch", categories=[{"name": "German separable verbs"}])),
    word("besuchen", "verb", sense("to visit"), categories=["German inseparable verbs"]),
    word("suchen", "verb", sense("to seek"), forms=[{"form": "wird suchen", "tags": ["future"]}]),
    word("freuen", "verb", sense("to please"), sense("to be glad", "reflexive")),
    word(
        "vorstellen",
        "verb",
        sense("to present"),
        sense("to imagine", "reflexive"),
        forms=[{"form": "separable weak", "tags": ["table-tags"]}],
    ),
]


@pytest.mark.parametrize("name", ["raw.jsonl", "kaikki.json"])
def test_wiktextract_gives_one_languages_expressions(tmp_path, name):
    path = write(tmp_path / name, "".join(json.dumps(row) + "\r\n" for row in WIKTIONARY))
    assert entries(path, "de") == [
        ("kalter Kaffee", "noun", "old news"),
        ("anrufen", "verb", "to phone"),
        ("abholen", "verb", "to fetch"),
        ("sich freuen", "verb", "to be glad"),
        ("vorstellen", "verb", "to present"),
        ("sich vorstellen", "verb", "to imagine"),
    ]
    assert entries(path, "en") == [("cold comfort", "noun", "little help")]
    with pytest.raises(InputError, match="no words of the pipeline's language 'nl'; it has de, en"):
        entries(path, "nl")


def test_wiktextract_is_streamed_and_a_bad_row_is_named(tmp_path):
    rows = [*WIKTIONARY[:4], word("auf einmal", "adv", "not a sense")]
    found = read_entries(write(tmp_path / "a.jsonl", "\n".join(map(json.dumps, rows))), "de")
    assert next(found)[0] == 2
    with pytest.raises(InputError, match="a.jsonl:5: not an entry as Wiktextract"):
        next(found)


@pytest.mark.parametrize(
    ("lang", "verb", "headword"),
    [
        ("nl", "vergissen", "zich vergissen"),
        ("de", "Sorgen machen", "sich Sorgen machen"),
        ("en", "behave", "behave oneself"),
        ("fr", "occuper", "s'occuper"),
        ("fr", "souvenir", "se souvenir"),
        ("es", "dar cuenta", "darse cuenta"),
        ("it", "pentire", "pentirsi"),
        ("it", "opporre", "opporsi"),
        ("pt", "queixar", "queixar-se"),
        ("sv", "bry om", "bry sig om"),
    ],
)
def test_reflexive_headwords(lang, verb, headword):
    assert reflexive_headword(verb, lang) == reflexive_headword(headword, lang) == headword
