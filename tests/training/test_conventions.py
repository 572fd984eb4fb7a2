"""Making treebanks agree, and mending a teacher's lemmas."""

import pytest
import spacy
from helpers import write

from spacy_mwe.corpus.sentence import Sentence, Word
from spacy_mwe.training.conventions import restate
from spacy_mwe.training.lemma_exceptions import add_exceptions
from spacy_mwe.training.lemmas import InflectionMender, LemmaMender
from spacy_mwe.training.recipe import Conventions, make_recipe
from spacy_mwe.training.sources import read_sentences


@pytest.mark.parametrize(
    ("form", "lemma", "tag", "spelt"),
    [
        ("viel", "samen_vallen", "VERB", "vallen"),
        ("afgelopen", "af_lopen", "VERB", "aflopen"),
        ("koningsklassen", "koning_klasse", "NOUN", "koningsklasse"),
    ],
)
def test_a_word_is_restated(form, lemma, tag, spelt):
    word = Word(form, lemma, tag, "WW|pv", "Number=Sing|Typo=Yes", 0, "obl:mod")
    conventions = Conventions(
        features=["Number"], relations={"obl:mod": "obl"}, universal_tags=True, spelt_lemmas=True
    )
    restate(word, conventions, "nl")
    assert word == Word(form, spelt, tag, tag, "Number=Sing", 0, "obl")


@pytest.mark.parametrize(
    ("form", "guess", "tag", "lemma"),
    [
        ("belt", "belten", "VERB", "bellen"),
        ("fietsen", "fiets", "VERB", "fietsen"),
        ("fietsen", "fietsen", "NOUN", "fiets"),
        ("opgebeld", "opgebelen", "VERB", "opbellen"),
        ("zat", "zitten", "ADJ", "zat"),
    ],
)
def test_a_lemma_is_mended_by_its_word_class(form, guess, tag, lemma):
    mend = LemmaMender("nl", [Sentence([Word("zat", "zat", "ADJ")])])
    assert mend.lemma_of(Word(form, guess, tag, feats="Number=Plur")) == lemma


@pytest.mark.parametrize(
    ("form", "guess", "tag", "feats", "lemma"),
    [
        ("nodded", "nodd", "VERB", "Tense=Past", "nod"),
        ("shook", "shook", "VERB", "Tense=Past", "shake"),
        ("stared", "star", "VERB", "Tense=Past", "stare"),
        ("knives", "knive", "NOUN", "Number=Plur", "knife"),
        # The table, the treebank's typo and the table's lower case do not overrule a right guess.
        ("singing", "sing", "VERB", "VerbForm=Ger", "sing"),
        ("leaned", "lean", "VERB", "Tense=Past", "lean"),
        ("Celtic", "Celtic", "ADJ", "Degree=Pos", "Celtic"),
    ],
)
def test_only_inflections_are_mended_in_a_treebanks_conventions(form, guess, tag, feats, lemma):
    uses = {"stare": 5, "star": 1, "sing": 9, "learn": 9}
    words = [(Word(verb, verb, "VERB", feats="VerbForm=Inf"), n) for verb, n in uses.items()]
    mend = InflectionMender("en", [Sentence([Word("leaned", "learn", "VERB")])], words)
    assert mend.lemma_of(Word(form, guess, tag, feats=feats)) == lemma


def test_a_lemmatizer_keeps_its_exceptions(sample_model, tmp_path):
    nlp, text = spacy.load(sample_model[0]), "They took a walk."
    tag = nlp(text)[1].pos_
    add_exceptions(nlp, [text], [Sentence([Word("took", "TAKE", tag)])], table_lemmas=True)
    nlp.to_disk(tmp_path)
    assert [pipeline(text)[1].lemma_ for pipeline in (nlp, spacy.load(tmp_path))] == ["TAKE"] * 2


def test_an_invisible_word_is_not_learned(tmp_path):
    rows = "1\tgive\t_\t1:VPC\n2\t\u00ad\t_\t_\n3\tup\t_\t1\n\n1\t\u00ad\t_\t_\n\n"
    recipe = make_recipe(lang="en", train=write(tmp_path / "a.parsemetsv", rows))
    (sentence,) = read_sentences(recipe.train[0], recipe)
    assert (sentence.forms, sentence.mwes[0].indices) == (["give", "up"], (0, 1))
