"""The formats of spreadsheets and annotation tools: out and in, and as other programs write them."""

import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
from helpers import SAMPLE, cupt, write
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_mwe import MWE, InputError
from spacy_mwe.corpus.read import parse_corpus, read_corpus
from spacy_mwe.corpus.save import FOR_ANNOTATORS, write_corpus
from spacy_mwe.corpus.sentence import Annotation, Sentence, Word, distinct

NAMES = {
    "sheet": "a.csv",
    "prodigy": "a.jsonl",
    "doccano": "a.jsonl",
    "webanno": "a.tsv",
    "bio": "a.bio",
    "dimsum": "a.tsv",
    "docbin": "a.spacy",
}
AWKWARD = [*"=-+@#\"',;|_*\\[]OB1😊", "1-2", "TRUE", "'s", "->", "=A1", "007", "a b", '"so"', "#Text=a", "é"]  # fmt: skip
forms = st.sampled_from([*AWKWARD, "give", "up", "null"])


@st.composite
def sentences(draw):
    words = draw(
        st.lists(st.builds(Word, forms, space_after=st.booleans()), min_size=1, max_size=7)
    )
    words[-1].space_after = True
    members = st.sets(st.integers(0, len(words) - 1), min_size=1, max_size=3).map(sorted).map(tuple)
    mwes = st.builds(Annotation, members, st.sampled_from(["VID", "LVC.full", "a_b"]))
    id = draw(st.sampled_from(["s1", "1-2", "=x", "a_[b]"]))
    return Sentence(words, distinct(draw(st.lists(mwes, max_size=4))), id=id)


def essence(sentence, spaces=True):
    words = [(word.form, word.space_after or not spaces) for word in sentence.words]
    return sentence.id, words, sorted(mwe[:2] for mwe in sentence.marked), sentence.mwes is None


def shown(sentences):
    """Each sentence's MWEs as `words:CATEGORY`; None if it is not annotated."""
    return [
        s.mwes and [" ".join(s.forms[i] for i in m.indices) + f":{m.category}" for m in s.mwes]
        for s in sentences
    ]


def read(text, name, **options):
    return list(parse_corpus(io.StringIO(text, newline=""), Path(name), **options))


def fits_bio(sentence):
    """No shared words, and an MWE that starts inside another lies in one gap and has none itself."""
    pairs = [(a.indices, b.indices) for a in sentence.mwes for b in sentence.mwes if a != b]
    inside = [(a, b) for a, b in pairs if a[0] < b[0] < a[-1]]
    return not any(set(a) & set(b) for a, b in pairs) and all(
        b[-1] - b[0] < len(b) for _, b in inside
    )


@pytest.mark.parametrize("format", NAMES)
@settings(max_examples=60)
@given(st.lists(sentences(), min_size=1, max_size=3), st.data())
def test_what_is_written_is_read_back_or_refused_by_cause(tmp_path_factory, format, corpus, data):
    path = tmp_path_factory.getbasetemp() / NAMES[format]
    if format in ("bio", "dimsum") and not all(map(fits_bio, corpus)):
        with pytest.raises(InputError, match="BIO tags cannot hold the MWE .*(shares a word|gap)"):
            write_corpus(corpus, path, format)
        return
    if data.draw(st.booleans()):
        waiting = corpus[0].as_unchecked()
        corpus[0] = waiting if format in FOR_ANNOTATORS else replace(waiting, guesses=None)
    write_corpus(corpus, path, format)
    spaces = format != "dimsum"
    assert [essence(s, spaces) for s in read_corpus(path)] == [essence(s, spaces) for s in corpus]


@pytest.mark.parametrize("format", [name for name in NAMES if name != "docbin"])
@settings(max_examples=60)
@given(sentences().filter(fits_bio), st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path_factory, format, one, data):
    path = tmp_path_factory.getbasetemp() / NAMES[format]
    write_corpus([one, one], path, format)
    text = path.read_text("utf-8-sig")
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.sampled_from(["", "\t", "\n", '"', "9", "[", "-", ",", "null"]))
    try:
        found = read(text[:start] + patch + text[start + data.draw(st.integers(0, 9)) :], path.name)
    except InputError as error:
        assert str(error).startswith(path.name)
    else:
        assert all(0 <= i < len(s.words) for s in found for m in s.marked for i in m.indices)
        assert all(word.form for s in found for word in s.words)


def as_a_spreadsheet_shows(cell):
    if cell.startswith("="):
        return "#NAME?"
    cell = cell.removeprefix("'")
    changes = {"1-2": "02. Jan", "TRUE": "WAHR", "007": "7", "null": "", "1": "1,00"}
    return changes.get(cell, cell)


@settings(max_examples=60)
@given(
    st.lists(sentences(), min_size=1, max_size=3),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "\ufeff", "My corrections\r\n\r\n"]),
)
def test_a_sheet_survives_a_spreadsheet(tmp_path_factory, corpus, separator, quoting, top):
    path = tmp_path_factory.getbasetemp() / "saved.csv"
    write_corpus(corpus, path)
    rows = list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row)
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=separator, quoting=quoting)
    for row in rows:  # With the columns in another order, one more for notes, and empty rows.
        writer.writerows([[*map(as_a_spreadsheet_shows, row[::-1]), "note"], [""] * 7])
    found = read_corpus(write(path, top + saved.getvalue()))
    assert list(map(essence, found)) == list(map(essence, corpus))


SHEET = """checked,word,mwe,guess,start,sentence
{},,,,,[a] Give it up.
,Give,{},1:VPC,0,
,it,,,5,
,up,{},1,8,
,.,,,10,
"""


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (("", "1:VPC", "1"), None),
        (("x", "1:VPC", "1"), ["Give up:VPC"]),
        (("WAHR", "1: VPC", "1.0"), ["Give up:VPC"]),
        (("", "1:VID", "1"), ["Give up:VID"]),
        (("", "", ""), []),
        (("no", "1:VID", "1"), None),
    ],
)
def test_a_sentence_counts_once_it_is_marked_or_corrected(cells, expected):
    assert shown(read(SHEET.format(*cells), "a.csv")) == [expected]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",it,,,5,\n", "", ":3: the word is 'Give', but its sentence has 'Give it' there"),
        (",it,", ",that,", ":4: the word is 'that'"),
        (",8,", ",3,", ":5: start '3' does not fit"),
        ("x,,,,,[a] Give it up.\n", "", ":2: a word with no sentence above it"),
        ("x,", "maybe,", ":2: checked is 'maybe'"),
        ("Give,1:VPC", "Give,", ":5: MWE 1 has no category"),
        ("Give,1:VPC", "Give,VPC", ":3: 'VPC' is no MWE code"),
        ("start", "begin", ": is no corpus: no row names the columns"),
    ],
)
def test_a_slip_in_a_sheet_is_named(old, new, message):
    with pytest.raises(InputError, match="a.csv" + re.escape(message)):
        read(SHEET.format("x", "1:VPC", "1").replace(old, new), "a.csv")


@pytest.mark.parametrize("separator", ["\t", " ", ";"])
@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("B-VID I-VID O B-NID I-NID", ["a b:VID", "d e:NID"]),
        ("B b i o I", ["a e:MWE", "b c:MWE"]),
        ("B-VID O B-NID I-NID I-VID", ["a e:VID", "c d:NID"]),
        ("I-NID I-NID B-NID O I-NID", ["a b:NID", "c:NID", "e:NID"]),
        ("B-VID E-VID S-VPC U-VPC O", ["a b:VID", "c:VPC", "d:VPC"]),
    ],
)
def test_the_tagging_schemes(tags, expected, separator):
    rows = [("word", "pos", "tag"), *zip("abcde", "NVNVN", tags.split(), strict=True)]
    text = "".join(separator.join(row) + "\n" for row in rows)
    assert shown(read(text, "a.txt")) == [expected]


def test_dimsums_supersenses_are_no_categories():
    rows = ["1 Look look VERB B 0  v.cognition s7", "2 it it PRON o 0   s7", "3 up up ADP I 1   s7"]
    (sentence,) = read("".join(row.replace(" ", "\t") + "\n" for row in rows), "dimsum16.train")
    assert shown([sentence]) == [["Look up:MWE"]]
    assert (sentence.id, sentence.words[0].lemma) == ("s7", "look")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\ta\ta\tX\tO\t0\n\n2\tb\tb\tX\tO\t0\n", ":3: word '2' where 1 was expected"),
        ("a\tO\nb\ti\n", ":2: 'i' continues no MWE"),
        ("a\tO\n" * 9 + "b\tX\n", ":10: column 2 has no tag"),
    ],
)
def test_bad_tags_are_named(text, message):
    with pytest.raises(InputError, match="a.bio" + message):
        read(text, "a.bio")


def records(*values, **options):
    return read("".join(json.dumps(value) + "\n" for value in values), "a.jsonl", **options)


def test_doccanos_exports():
    text = '😊 We gave it up. "It\'s a hot-dog stand."'
    entities = [
        {"id": 7, "start_offset": 14, "end_offset": 16, "label": "phrasal verb"},
        {"id": 3, "start_offset": 5, "end_offset": 9, "label": "phrasal verb"},  # ` gav`
    ]
    linked = {"text": text, "entities": entities, "relations": [{"from_id": 7, "to_id": 3}]}
    found = records({"id": 4, **linked}, {"data": text, "label": [[26, 33, "NID"]]}, lang="en")
    assert shown(found) == [["gave up:phrasal_verb"], [], [], ["hot - dog:NID"]]
    assert found[1].forms[:3] == ['"', "It", "'s"]
    assert [sentence.id for sentence in found] == ["4.1", "4.2", "2.1", "2.2"]


def test_only_what_prodigy_accepted_counts():
    task = {"text": "We gave up/in", "spans": [{"start": 3, "end": 10, "label": "VPC"}]}
    ends = {"head_span": {"start": 3, "end": 7}, "child_span": {"start": 11, "end": 13}}
    bare = {"text": task["text"], "relations": [{**ends, "label": "VPC"}], "answer": "accept"}
    answers = [{**task, "answer": answer} for answer in ("accept", "reject", "ignore")]
    found = records(*answers, bare, {"text": "No", "answer": "accept"}, {"text": "Unseen"})
    assert shown(found) == [["gave up:VPC"], None, None, ["gave in:VPC"], [], None]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": "ab", "label": [[0, 5, "X"]]}, "0 to 5 is no stretch of its 2 characters"),
        ({"text": "ab", "label": ["positive"]}, "a label must be"),
        ({"text": "ab", "spans": [{"start": 0}]}, "lacks 'end'"),
        ({"text": "ab", "answer": "fine"}, "the answer is 'fine'"),
        ({"text": "ab", "mwes": [{"text": "b", "spans": [[0, 1]]}]}, "was the text changed"),
        ({"body": "ab", "spans": []}, "lacks 'text'"),
        ({"text": "ab", "entities": [], "relations": [{"from_id": 1, "to_id": 2}]}, "names span 1"),
    ],
)
def test_a_bad_record_is_named(record, message):
    with pytest.raises(InputError, match=f"a.jsonl:2: .*{message}"):
        records({"text": "fine", "label": []}, record)


POS = "#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue|coarseValue\n"


@pytest.mark.parametrize(
    ("layers", "cells"),
    [
        ("#T_SP=webanno.custom.MWE|type\n#T_RL=webanno.custom.L|BT_webanno.custom.MWE", ["VID[1] 1-4[0_1]", "VID[1] _", "_ _", "* _"]),
        ("#T_SP=webanno.custom.Mood|v\n#T_SP=webanno.custom.MWE|MWEid|MWElemma|MWEtype", ["a 1 x VID", "_ 1 x VID", "_ _ _ _", "_ 1 x VID"]),
        ("#T_CH=webanno.custom.IdiomLink|referenceRelation|referenceType", ["*->1-1 VID[1]", "*->1-1 VID[1]", "_ _", "*->1-2 VID[1]"]),
        ("#T_SP=custom.S|ROLE_custom.S:part_custom.SLink|custom.S|label", ["*[1] 1-4 VID[1]", "*[1] 1-4 VID[1]", "_ _ _", "* * VID"]),
    ],
    ids=["relation", "number", "chain", "slot"],
)  # fmt: skip
def test_the_ways_to_join_pieces_in_inception(layers, cells):
    tokens = ["1-1 0-4 Keep", "1-2 5-9 tabs", "1-3 10-12 \\_😊", "1-4 13-15 on"]
    rows = (
        f"{token} X X {cell}".replace(" ", "\t") for token, cell in zip(tokens, cells, strict=True)
    )
    text = (
        f"#FORMAT=WebAnno TSV 3.3\n{POS}{layers}\n\n\n#Text=Keep tabs\n#Text=_😊 on\n"
        + "\n".join(rows)
    )
    (sentence,) = read(text, "a.tsv")
    assert shown([sentence]) == [["Keep tabs on:VID"]] and sentence.forms[2] == "_😊"


def test_webanno_is_written_as_its_specification_says(tmp_path):
    words = [Word(form) for form in ("😊", "make", "up", "a_b", "mind")]
    write_corpus([Sentence(words, [Annotation((1, 2, 4), "VID")])], tmp_path / "a.tsv", "webanno")
    assert (tmp_path / "a.tsv").read_text("utf-8").splitlines()[3:] == [
        *("", "", "#Sentence.id=1", "#Text=😊 make up a_b mind"),
        "1-1\t0-2\t😊\t_\t_\t_\t",
        "1-2\t3-7\tmake\tVID[1]\t_\t_\t",
        "1-3\t8-10\tup\tVID[1]\t_\t_\t",
        "1-4\t11-14\ta\\_b\t_\t_\t_\t",
        "1-5\t15-19\tmind\tVID\tMWE\t1-2[1_0]\t",
    ]


def test_a_part_of_a_token_takes_the_word_and_two_layers_need_a_name():
    top = "#FORMAT=WebAnno TSV 3.2\n#T_SP=custom.A|label\n"
    body = "\n\n#Text=opbellen\n1-1\t0-8\topbellen\t_\t_\n1-1.1\t0-2\top\tVPC\t_\n"
    assert shown(read(top + body, "a.tsv")) == [["opbellen:VPC"]]
    with pytest.raises(InputError, match=r"which layer has the MWEs \(its layers: A, B\)"):
        read(top + "#T_SP=custom.B|label\n" + body, "a.tsv")


def test_a_docbin_gives_its_sentences_and_tells_unsearched_docs_apart(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    docs = [nlp("Give it up. Hello. Oh! My word."), nlp("Not searched.")]
    docs[0]._.mwes = [MWE.from_indices(docs[0], at, "VID") for at in ([0, 2], [6, 8, 9])]
    DocBin(docs=docs).to_disk(tmp_path / "a.spacy")
    found = read_corpus(tmp_path / "a.spacy")
    assert shown(found) == [["Give up:VID"], [], ["Oh My word:VID"], None]
    with pytest.raises(InputError, match="not a DocBin"):
        list(read_corpus(write(tmp_path / "b.spacy", "text")))


def test_a_docbin_keeps_the_trees(tmp_path):
    corpus = list(read_corpus(SAMPLE / "dev.cupt"))
    write_corpus(corpus, tmp_path / "a.spacy")
    for before, after in zip(corpus, read_corpus(tmp_path / "a.spacy"), strict=True):
        assert [(w.lemma, w.head) for w in before.words] == [(w.lemma, w.head) for w in after.words]


def test_a_contraction_goes_out_as_its_words(tmp_path):
    text = cupt("face//NOUN/0/root/1:AdpID au:2 à//ADP/4/case/1 le//DET/4/det mur//NOUN/1/nmod")
    write_corpus(read(text, "a.cupt"), tmp_path / "a.jsonl", "doccano")
    assert shown(read_corpus(tmp_path / "a.jsonl")) == [["face à:AdpID"]]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("format", ["cupt", "bio", "dimsum"])
def test_columns_that_a_spreadsheet_saved_as_csv(tmp_path, format, separator):
    words = [Word(form) for form in ("So", ",", '"', "give", ";", "up")]
    sentence = Sentence(words, [Annotation((3, 5), "VPC")], id="a")
    write_corpus([sentence, sentence], tmp_path / "a", format)
    rows = [line.split("\t") for line in (tmp_path / "a").read_text("utf-8").splitlines()]
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(row + [""] * (11 - len(row)) for row in rows)
    assert list(map(essence, read(saved.getvalue(), "a.csv"))) == [essence(sentence)] * 2


def test_a_records_sentences_do_not_end_at_ordinals(tmp_path):
    record = {"text": "Došao je u 2009. godini. Zatim je otišao.", "label": [[0, 8, "VID"]]}
    path = write(tmp_path / "a.jsonl", json.dumps(record))
    assert [sentence.forms[0] for sentence in read_corpus(path, lang="hr")] == ["Došao", "Zatim"]
