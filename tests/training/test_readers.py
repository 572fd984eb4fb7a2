"""The readers of the embedded pipelines' corpora, on files written here."""

import pytest
from helpers import ROOT, write
from hypothesis import given
from hypothesis import strategies as st

from spacy_mwe import InputError
from spacy_mwe.training.readers.everyday import checksum, read_everyday, read_everyday_trees
from spacy_mwe.training.readers.examples import read_examples
from spacy_mwe.training.readers.magpie import is_held_out, read_magpie
from spacy_mwe.training.readers.semcor import read_semcor
from spacy_mwe.training.readers.streusle import read_streusle
from spacy_mwe.training.readers.words import tokenize, words_at

TEXT = "She didn't give it up\u00a0for ice-cream."
ROW = (
    f"2:4-{4 + len(TEXT)} {checksum(TEXT)}\tVPC.full 11-15,19-21 give up\tNID 26-29,30-35 ice cream"
)


def marked(sentence):
    return [(" ".join(sentence.forms[i] for i in m.indices), *m[1:]) for m in sentence.mwes]


def everyday(folder, row):
    write(folder / "a.txt", f"First line.\r\nOh. {TEXT} No.\r\n")
    labels = write(folder / "labels.tsv", f"\ufeff# source = a.txt\r\n\r\n{row}\t\r\n")
    return list(read_everyday(labels, folder))


def test_labels_are_joined_to_their_text(tmp_path):
    (sentence,) = everyday(tmp_path, ROW)
    assert sentence.forms[:3] == ["She", "did", "n't"]
    expected = [("give up", "VPC.full", "give up"), ("ice - cream", "NID", "ice cream")]
    assert marked(sentence) == expected


@pytest.mark.parametrize(
    "row, message",
    [
        (ROW.replace("2:4", "1:4"), "line 1 of .* is not the labelled text"),
        (ROW.replace("2:4", "9:4"), "line 9 of .* is not the labelled text"),
        (ROW.replace("2:4", "2,4"), "rows that start like"),
        (ROW + "\tNID ice", "'NID ice' is no MWE"),
        (ROW + "\tNID 90-95 ice", "marks no word"),
    ],
)
def test_labels_that_do_not_fit_are_refused(tmp_path, row, message):
    with pytest.raises(InputError, match=f"labels.tsv:3: .*{message}"):
        everyday(tmp_path, row)


@given(st.text("ab .'\u00a0\u200d\t", max_size=30))
def test_every_word_is_found_by_its_characters(text):
    words = tokenize(text)
    assert words_at(words, text, [(0, len(text))]) == tuple(range(len(words)))


def test_magpie_has_two_halves_and_judges_only_the_idiom(tmp_path):
    rows = [
        "idiom\tlabel\tstart\tend\tsentence",
        "pull someone's leg\tidiomatic\t6\t24\tHe is pulling my old leg .",
        "pull someone's leg\tliteral\t2\t16\tI pulled its leg off",
    ]
    path, half = write(tmp_path / "m.tsv", "\n".join(rows)), is_held_out("pull someone's leg")
    idiomatic, literal = read_magpie(path, held_out=half)
    assert marked(idiomatic) == [("pulling leg", "", "pull someone's leg")]
    assert (literal.mwes, literal.judged) == ([], (1, 3))
    assert not list(read_magpie(path, held_out=not half))


def test_semcor_gives_joined_and_gapped_entries_but_no_names(tmp_path):
    rows = """# sent_id = brownv/1
        1 Ann_Lee NNP person x person person
        2 gave VB give_up x gave_up _
        3 it PRP _ _ _ _
        4 up RB _ _ _ _
        5 at_last RB at_last x _ _"""
    text = "\n".join("\t".join(row.split()) if row[0] == " " else row for row in rows.split("\n"))
    (sentence,) = read_semcor(write(tmp_path / "s.tsv", text))
    assert marked(sentence) == [("gave up", "", "give up"), ("at last", "AdvID", "at last")]
    assert sentence.guideline == "semcor-verbs"


def test_streusle_gets_our_categories_and_loses_its_names(tmp_path):
    words = ["Ann PROPN 1:1 N", "Lee PROPN 1:2 _", "at ADP 2:1 PP", "last ADJ 2:2 _"]
    rows = [
        [str(n), form, form, pos, *"______", smwe, category, *"_______"]
        for n, (form, pos, smwe, category) in enumerate(map(str.split, words), 1)
    ]
    (sentence,) = read_streusle(write(tmp_path / "s.conllulex", "\n".join(map("\t".join, rows))))
    assert marked(sentence) == [("at last", "AdvID", "")]


def test_examples_are_marked_inline(tmp_path):
    path = write(tmp_path / "e.txt", "She gave/P it up/P and moved/P2 on/P2.\n\nHe went/P.\n")
    sentences = read_examples(path)
    assert [words for words, *_ in marked(next(sentences))] == ["gave up", "moved on"]
    with pytest.raises(InputError, match="e.txt:3: a mark stands"):
        next(sentences)
    assert all(list(read_examples(path)) for path in ROOT.glob("assets/examples/*.txt"))


def trees(folder, text, cells):
    write(folder / "a.txt", text)
    place = f"1:0-{len(text)} {checksum(text)}"
    labels = "\ufeff# lang = fr\r\n# source = a.txt\r\n" + "\t".join([place, *cells])
    return list(read_everyday_trees(write(folder / "trees.tsv", labels), folder))


def test_trees_are_joined_to_the_words_of_their_language(tmp_path):
    cells = ["1 nsubj PRON _ 0moi", "1 root VERB Mood=Ind|Person=1 3er", "1 punct PUNCT _ 1"]
    (sentence,) = trees(tmp_path, "J'aime.", cells)
    assert [(w.form, w.lemma, w.head) for w in sentence.words] == [
        ("J'", "moi", 1),
        ("aime", "aimer", 1),
        (".", ".", 1),
    ]
    assert (sentence.lang, sentence.mwes, sentence.words[0].feats) == ("fr", None, "")


@pytest.mark.parametrize("cells", [[], ["0 root VERB _"], ["1 root VERB _ 2"]])
def test_a_tree_that_does_not_fit_is_refused(tmp_path, cells):
    with pytest.raises(InputError, match="trees.tsv:3: expected 1 cells"):
        trees(tmp_path, "Va", cells)
