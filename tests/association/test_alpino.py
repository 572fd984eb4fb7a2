import gzip
import tarfile
import zipfile

import pytest
from helpers import write
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import pair_counts

from spacy_mwe import InputError
from spacy_mwe.association.counting import count_files
from spacy_mwe.association.counts import Settings
from spacy_mwe.association.ranking import rank
from spacy_mwe.association.tally import tally
from spacy_mwe.corpus.alpino import read_documents


def word(begin, rel, pt, form, lemma=None, more=""):
    spelling = f'word="{form}" lemma="{lemma or form}"'
    return f'<node begin="{begin}" rel="{rel}" pt="{pt}" {spelling} {more}/>'


def phrase(rel, cat, *daughters, more=""):
    return f'<node rel="{rel}" cat="{cat}" {more}>\n' + "\n".join(daughters) + "\n</node>"


def empty(rel, index):
    return f'<node rel="{rel}" index="{index}"/>'


def document(cat, *daughters):
    top = phrase("top", "top", phrase("--", cat, *daughters))
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<alpino_ds version="1.3">\n{top}\n</alpino_ds>\n'
    )


SUBJECT = word(0, "su", "vnw", "Zij")
BARE = document(
    "smain", SUBJECT, word(1, "hd", "ww", "zet", "zetten"), word(2, "obj1", "n", "thee")
)
TREES = {
    "bare noun": (BARE, {"zetten obj thee"}),
    "phrase before its verb": (
        document(
            "inf",
            phrase("obj1", "np", word(0, "det", "lid", "de"), word(1, "hd", "n", "knoop")),
            word(2, "hd", "ww", "doorhakken", "door_hakken"),
        ),
        {"doorhakken obj knoop"},
    ),
    "separate particle": (
        document(
            "smain",
            SUBJECT,
            word(1, "hd", "ww", "hakt", "door_hakken"),
            word(2, "obj1", "n", "knopen", "knoop"),
            word(3, "svp", "vz", "door"),
        ),
        {"doorhakken obj knoop"},
    ),
    "passive through an index": (
        document(
            "smain",
            phrase(
                "su",
                "np",
                word(0, "det", "lid", "De"),
                word(1, "hd", "n", "thee"),
                more='index="1"',
            ),
            word(2, "hd", "ww", "wordt", "worden"),
            phrase("vc", "ppart", empty("obj1", 1), word(3, "hd", "ww", "gezet", "zetten")),
        ),
        {"zetten obj thee"},
    ),
    "shared object": (
        document(
            "conj",
            phrase("cnj", "sv1", word(0, "hd", "ww", "Zet", "zetten"), empty("obj1", 1)),
            word(1, "crd", "vg", "en"),
            phrase(
                "cnj",
                "sv1",
                word(2, "hd", "ww", "drink", "drinken"),
                word(3, "obj1", "n", "thee", more='index="1"'),
            ),
        ),
        {"zetten obj thee", "drinken obj thee"},
    ),
    "shared verb": (
        document(
            "conj",
            phrase(
                "cnj",
                "sv1",
                word(0, "hd", "ww", "Zet", "zetten", 'index="1"'),
                word(1, "obj1", "n", "thee"),
            ),
            word(2, "crd", "vg", "of"),
            phrase("cnj", "sv1", empty("hd", 1), word(3, "obj1", "n", "koffie")),
        ),
        {"zetten obj thee", "zetten obj koffie"},
    ),
    "the obj1 of a preposition is no direct object": (
        document(
            "smain",
            SUBJECT,
            word(1, "hd", "ww", "wacht", "wachten"),
            phrase("pc", "pp", word(2, "hd", "vz", "op"), word(3, "obj1", "n", "thee")),
        ),
        {"wachten prep:op thee"},
    ),
    "fixed phrase": (
        document(
            "smain",
            SUBJECT,
            word(1, "hd", "ww", "komt", "komen"),
            phrase("svp", "mwu", word(2, "mwp", "vz", "in"), word(3, "mwp", "n", "aanmerking")),
        ),
        {"komen prep:in aanmerking"},
    ),
    "roots alone": (
        document(
            "sv1",
            '<node begin="0" rel="hd" pos="verb" word="Bel" root="bel_op"/>',
            '<node begin="1" rel="obj1" pos="noun" word="artsen" root="arts"/>',
            '<node begin="2" rel="svp" pos="part" word="op" root="op"/>',
        ),
        {"opbel obj arts"},
    ),
}


@pytest.mark.parametrize(("xml", "expected"), TREES.values(), ids=TREES)
def test_pairs(tmp_path, xml, expected):
    counts = count_files([write(tmp_path / "1.xml", xml)], prepositions=True)
    assert {" ".join(pair): n for pair, n in pair_counts(counts).items()} == dict.fromkeys(
        expected, 1
    )
    assert counts.tokens == xml.count("word=")


def test_a_passive_is_tallied_and_quoted_once(tmp_path):
    counts = count_files([write(tmp_path / "1.xml", TREES["passive through an index"][0])])
    assert counts.pairs.select("passive", "noun_first").rows() == [(1, 1)]
    assert rank(counts)["expression"].item() == "de thee zetten"
    assert rank(counts)["examples"].item().to_list() == ["De thee wordt gezet"]


def test_folders_archives_and_compact_corpora(tmp_path):
    folder = tmp_path / "treebank"
    (folder / "deep").mkdir(parents=True)
    files = [write(folder / name, BARE) for name in ("1.xml", "deep/2.xml")]
    write(folder / "README.txt", "Not a corpus.")
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as tar:
        tar.add(folder, "treebank")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as zipped:
        for file in files:
            zipped.write(file, file.name)
    (tmp_path / "a.data.dz").write_bytes(gzip.compress(2 * BARE.encode()))
    for name in ("treebank", "a.tar.gz", "a.zip", "a.data.dz"):
        assert pair_counts(count_files([tmp_path / name])) == {("zetten", "obj", "thee"): 2}
    archive = tmp_path / "a.tar.gz"
    archive.write_bytes(archive.read_bytes()[:-6])
    with pytest.raises(InputError, match="a.tar.gz.*cannot be read"):
        count_files([archive])


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (BARE + BARE[:-30], r"1.xml:1\d: not well-formed"),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><alpino_ds>&e;</alpino_ds>', "entities"),
        ("<alpino_ds>" + "<node>" * 5000, "nested over 200"),
        ("<html/>", "not Alpino XML"),
        (document("smain", SUBJECT, empty("obj1", 7)), "1.xml:6: index 7 leads to no word"),
    ],
    ids=["cut short", "entity", "deep", "other XML", "loose index"],
)
def test_bad_xml(tmp_path, xml, message):
    with pytest.raises(InputError, match=message):
        count_files([write(tmp_path / "1.xml", xml)])


RELATIONS = st.sampled_from(["hd", "obj1", "su", "svp", "cnj", "mod"])
INDICES = st.sampled_from(["", 'index="1"', 'index="2"'])
TAGS = st.sampled_from(["n", "ww", "vz"])
NODES = st.recursive(
    st.builds(word, st.integers(0, 5), RELATIONS, TAGS, st.just("w"), more=INDICES)
    | st.builds(empty, RELATIONS, st.sampled_from(["", 1, 2])),
    lambda nodes: st.builds(
        lambda rel, daughters, more: phrase(rel, "np", *daughters, more=more),
        RELATIONS,
        st.lists(nodes, max_size=4),
        INDICES,
    ),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(NODES, max_size=4))
def test_any_tree_is_counted_or_refused(nodes):
    xml = document("smain", *nodes)
    try:
        words = read_documents([(xml.encode(), "fuzz", 1)])
    except InputError as error:
        assert "fuzz:" in str(error)
    else:
        assert tally(words, Settings(), "nl").tokens == xml.count("word=")
