import gzip
import io
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import HEADER, cupt, write
from hypothesis import given
from hypothesis import strategies as st

from spacy_mwe import InputError
from spacy_mwe.corpus.read import parse_corpus, read_corpus
from spacy_mwe.corpus.sentence import Annotation, Sentence, Word, distinct
from spacy_mwe.corpus.write import write_cupt, write_parsemetsv

FRENCH = "Il//PRON/2/nsubj fait/faire/VERB/0/root/1:VID face//NOUN/2/obj/1 au:2 à//ADP/6/case/1 le//DET/6/det vent//NOUN/2/obl"
TEXT = cupt(FRENCH, "Oui//INTJ/0/root")
PARSEMETSV = "1\tIl\t_\t_\n2\trit\tnsp\t1:ID\n3\t.\t_\t_\n\n"


def parse(text, name="corpus.cupt"):
    return list(parse_corpus(text.splitlines(keepends=True), Path(name), gold=True))


def content(sentences):
    return [replace(sentence, source=None) for sentence in sentences]


def written(sentences, write=write_cupt):
    file = io.StringIO(newline="")
    write(sentences, file)
    return file.getvalue()


def test_cupt():
    first, second = parse(TEXT)
    assert first.forms == ["Il", "fait", "face", "à", "le", "vent"]
    assert [word.head for word in first.words] == [1, 1, 1, 5, 5, 1]
    assert first.contractions == [(3, 5, "au")]
    assert first.mwes == [((1, 2, 3), "VID", "")]
    assert second.mwes == []


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n\n \n\n"),
        lambda text: text.replace("\n\n", "\n" + "\t" * 10 + "\n"),
        lambda text: text.replace(HEADER, ""),
        lambda text: text.replace(HEADER, HEADER.lower()),
        lambda text: "\n# A title\n\n" + text,
        lambda text: text.rstrip(),
    ],
)
def test_files_as_people_save_them(tmp_path, change):
    assert content(read_corpus(write(tmp_path / "a.CUPT", change(TEXT)))) == content(parse(TEXT))


def test_compressed(tmp_path):
    path = tmp_path / "a.cupt.gz"
    path.write_bytes(gzip.compress(TEXT.encode()))
    assert content(read_corpus(path)) == content(parse(TEXT))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="a.cupt.gz: cannot be read"):
        list(read_corpus(path))


def test_another_encoding_is_refused_with_its_line(tmp_path):
    (tmp_path / "a.cupt").write_bytes(TEXT.encode("latin-1"))
    with pytest.raises(InputError, match=r"a.cupt:6: not UTF-8"):
        list(read_corpus(tmp_path / "a.cupt"))


def test_columns_in_any_order():
    (sentence,) = parse("# global.columns = FORM PARSEME:MWE ID\ngo\t1:VID\t1\non\t1\t2\n")
    assert (sentence.forms, sentence.mwes) == (["go", "on"], [((0, 1), "VID", "")])


def test_blind_and_rejected():
    assert parse(cupt("go//VERB/0/root/_"))[0].mwes is None
    assert parse(cupt("go//VERB/0/root/1:NotMWE on//ADP/1/prt/1"))[0].mwes == []


def test_a_code_on_a_range_goes_to_its_words():
    text = "1-2\tirse\t_\t1:IReflV\n1\tir\t_\t_\n2\tse\t_\t_\n"
    assert parse(text, "a.parsemetsv")[0].mwes == [((0, 1), "IReflV", "")]


def test_empty_nodes_count_as_words_but_can_be_dropped():
    text = TEXT.replace("3\tface", "2.1\tx" + "\t_" * 8 + "\t*\n3\tface")
    sentence = parse(text)[0]
    assert sentence.mwes == [((1, 3, 4), "VID", "")]
    assert content([sentence.without_empty_nodes()]) == content(parse(TEXT)[:1])
    assert written([sentence]) in text


def test_parsemetsv_takes_syntax_from_its_companion(tmp_path):
    path = write(tmp_path / "a.parsemetsv", PARSEMETSV)
    assert not next(read_corpus(path)).is_parsed
    rows = cupt("Il//PRON/2/nsubj rit/rire/VERB/0/root .//PUNCT/2/punct")
    write(tmp_path / "a.conllu", rows.replace(HEADER, "").replace("\t*", ""))
    (sentence,) = read_corpus(path)
    assert (sentence.words[1].lemma, sentence.words[1].space_after) == ("rire", False)
    assert written([sentence], write_parsemetsv) == PARSEMETSV
    write(path, PARSEMETSV * 2)
    with pytest.raises(InputError, match="a.conllu: has fewer sentences"):
        list(read_corpus(path))


def test_only_a_parsemetsv_prediction_may_lack_categories(tmp_path):
    path = write(tmp_path / "a.parsemetsv", PARSEMETSV.replace(":ID", ""))
    assert next(read_corpus(path)).mwes == [((1,), "", "")]
    with pytest.raises(InputError, match=":2: MWE 1 has no category"):
        list(read_corpus(path, gold=True))


def test_conllulex():
    rows = [("1", "gave", "1:1", "V.VPC.full"), ("2", "it", "_", "PRON"), ("3", "up", "1:2", "_")]
    lines = ["\t".join([i, form, *"_" * 8, code, cat, *"_" * 7]) for i, form, code, cat in rows]
    assert parse("\n".join(lines), "a.conllulex")[0].mwes == [((0, 2), "VPC.full", "")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tobj\t_\t_\t1", "", ":4: row has 7 tab-separated columns, expected 11"),
        ("\t2\tobj", "\t9\tobj", ":4: head '9' is out of range"),
        ("1:VID", "1", ":3: MWE 1 has no category"),
        ("1:VID", "VID", ":3: 'VID' is no MWE code"),
        ("3\tface", "x\tface", ":4: 'x' is no word ID"),
        ("4-5", "4-9", ":5: range 4-9 is outside"),
        ("\n\n1", "\n1", ":9: word ID 1 where 7 was expected; is a blank line missing"),
    ],
)
def test_bad_input_names_file_line_and_cause(old, new, message):
    with pytest.raises(InputError, match="corpus.cupt" + message):
        parse(TEXT.replace(old, new))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_writing_changes_only_the_mwe_column(end):
    text = TEXT.replace("\n\n", "\n\n\n# note\n", 1).replace("\n", end)
    first, second = parse(text)
    assert written([first, second]) == text
    second.mwes = [Annotation((0,), "X")]
    assert written([first, second]) == text.replace("root\t_\t_\t*", "root\t_\t_\t1:X")


@st.composite
def sentences(draw):
    forms = draw(st.lists(st.text("aé_#*1-.", min_size=1, max_size=3), min_size=1, max_size=6))
    position = st.integers(0, len(forms) - 1)
    members = st.sets(position, min_size=1).map(lambda found: tuple(sorted(found)))
    mwes = draw(
        st.lists(st.builds(Annotation, members, st.sampled_from(["VID", "LVC.full"]), st.just("")))
    )
    return Sentence([Word(form, space_after=draw(st.booleans())) for form in forms], distinct(mwes))


@given(st.lists(sentences(), max_size=3))
def test_what_is_written_reads_back(corpus):
    assert content(parse(written(corpus))) == corpus
    assert content(parse(written(corpus, write_parsemetsv), "a.parsemetsv")) == corpus


JUNK = [
    "",
    "\t",
    "\n",
    "\n\n",
    "0",
    "1",
    "7",
    "-",
    ".",
    "1-2",
    "1.1",
    ";",
    ":",
    "_",
    "#",
    "²",
    "=",
    "|",
]


@given(
    st.lists(
        st.tuples(st.integers(0, len(TEXT)), st.integers(0, 3), st.sampled_from(JUNK)), max_size=4
    )
)
def test_any_damage_gives_sentences_or_our_own_error(edits):
    text = TEXT
    for at, length, junk in edits:
        text = text[:at] + junk + text[at + length :]
    try:
        corpus = parse(text)
    except InputError as error:
        assert str(error).startswith("corpus.cupt:")
    else:
        assert [s.mwes or [] for s in parse(written(corpus))] == [s.mwes or [] for s in corpus]
