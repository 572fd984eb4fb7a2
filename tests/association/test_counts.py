import gzip
import io
import json
from pathlib import Path

import polars as pl
import pytest
from helpers import write
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import clause, conllu, count_sentences, idiom_corpus, pair_counts

from spacy_mwe import InputError
from spacy_mwe.association.counting import count_files
from spacy_mwe.association.counts import Counts, Settings
from spacy_mwe.association.merging import merge
from spacy_mwe.association.ranking import rank
from spacy_mwe.association.storage import METADATA_KEY
from spacy_mwe.association.tally import tally
from spacy_mwe.corpus import conllu_table, shards

TEXT = conllu(clause("make", "plan"), clause("make", "plan", "a"), clause("hold", "café"))
PAIRS = {("make", "obj", "plan"): 2, ("hold", "obj", "café"): 1}


def same(a, b):
    ranked = [rank(counts, relations=counts.settings.relations) for counts in (a, b)]
    return a.tokens == b.tokens and ranked[0].equals(ranked[1])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("windows.conllu", "\ufeff" + TEXT.replace("\n", "\r\n")),
        ("unended.conllu", TEXT.rstrip()),
        ("gaps.CONLLU", "\n\n" + TEXT.replace("\n\n", "\n \n\n")),
        ("wide.cupt", TEXT.replace("\t_\n", "\t_\t*\n")),
        (
            "ranges.conllu",
            TEXT.replace("\n2\t", "\n1.1" + "\t_" * 9 + "\n2-3" + "\t_" * 9 + "\n2\t"),
        ),
        ("misnamed.txt", TEXT),
        (
            "plus.conllup",
            "# global.columns = ID FORM LEMMA UPOS HEAD DEPREL\n" + TEXT.replace("\t_\t_", ""),
        ),
    ],
    ids=lambda value: value[:14],
)
def test_files_as_people_save_them(tmp_path, name, text):
    assert pair_counts(count_files([write(tmp_path / name, text)])) == PAIRS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (TEXT[:-12].encode(), "bad.conllu:17: too few columns"),
        (TEXT.replace("\t2\tobj", "\t9\tobj", 1).encode(), ":5: HEAD is outside"),
        (TEXT.replace("\t2\tobj", "\tx\tobj", 1).encode(), ":5: HEAD is not a number"),
        (TEXT.replace("\n3\ta", "\n7\ta").encode(), ":10: word numbers"),
        (TEXT.replace("# a", "a").encode(), ":1: not a CoNLL-U row"),
        (TEXT.encode("latin-1"), ":17: not UTF-8"),
        (TEXT.encode("utf-16"), ":1: not UTF-8"),
        (b"", "is empty"),
        (TEXT.replace("\n", "\r").encode(), "CR alone"),
        (conllu("go//VERB/_/_ home//NOUN/_/_").encode(), "has no dependency parse"),
        (conllu("go/_/VERB/0/root home/_/NOUN/1/obj").encode(), "has no lemmas.*--forms"),
        (conllu("go//_/0/root home//_/1/obj").encode(), "has no part-of-speech"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_bad_file_fails_the_whole_run(tmp_path, data, message):
    (tmp_path / "bad.conllu").write_bytes(data)
    with pytest.raises(InputError, match=message):
        count_files([write(tmp_path / "good.conllu", TEXT), tmp_path / "bad.conllu"])


@pytest.mark.parametrize("name", ["a.conllu.gz", "a.spacy", "a.parquet", "a.zip"])
def test_damaged_binary_files(tmp_path, name):
    (tmp_path / name).write_bytes(gzip.compress(TEXT.encode())[:-20])
    with pytest.raises(InputError, match=name):
        count_files([tmp_path / name])


def test_no_pairs_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no verb-noun pairs in 2 words"):
        count_sentences(tmp_path, "She//PRON/2/nsubj sleeps//VERB/0/root")


def test_shards_change_neither_counts_nor_line_numbers(tmp_path, monkeypatch):
    sentences, _ = idiom_corpus()
    whole = count_sentences(tmp_path, *sentences)
    monkeypatch.setattr(shards, "BLOCK_BYTES", 3000)
    assert same(count_sentences(tmp_path, *sentences), whole)
    text = conllu(*sentences)
    with pytest.raises(InputError, match=f":{text.count(chr(10)) + 1}: not a CoNLL-U row"):
        count_files([write(tmp_path / "long.conllu", text + "oops\n")])


def test_saved_counts_add_up(tmp_path):
    sentences, _ = idiom_corpus()
    halves = [count_sentences(tmp_path, *half) for half in (sentences[:99], sentences[99:])]
    halves[0].save(tmp_path / "first")
    together = count_files([tmp_path / "first", tmp_path / "corpus.conllu"])
    assert same(together, count_sentences(tmp_path, *sentences))
    assert same(merge(halves * 3, slack=0), merge(halves * 3))
    with pytest.raises(InputError, match="first: was counted without --forms"):
        count_files([tmp_path / "first"], forms=True)


def test_examples_are_distinct_and_spaced_as_written(tmp_path):
    words = ["één", "één"]
    text = conllu(*(clause("make", "plan", word) + " .//PUNCT/2/punct" for word in words))
    text = text.replace("obj\t_\t_", "obj\t_\tSpaceAfter=No")
    [examples] = rank(count_files([write(tmp_path / "a.conllu", text * 2)]))["examples"]
    assert examples.to_list() == ["she make één plan."]


def test_version_1_still_reads_and_a_newer_one_is_refused(tmp_path):
    sample = Path(__file__).parent / "samples" / "counts-v1.parquet"
    assert pair_counts(Counts.load(sample)) == PAIRS
    metadata = {METADATA_KEY: json.dumps({"version": 3})}
    pl.read_parquet(sample).write_parquet(tmp_path / "new.parquet", metadata=metadata)
    with pytest.raises(InputError, match="version 3 is newer"):
        Counts.load(tmp_path / "new.parquet")


EDITS = st.tuples(
    st.integers(0, len(TEXT)),
    st.integers(0, 12),
    st.sampled_from([b"", b"\t", b"\n", b"\r", b"\xff", b"0", b"-1", b"#", b'"', b"9" * 20]),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(EDITS, max_size=3))
def test_any_damage_is_counted_or_refused(edits):
    data = TEXT.encode()
    for start, length, new in edits:
        data = data[:start] + new + data[start + length :]
    try:
        for block, line in conllu_table.cut_blocks(io.BytesIO(data), "fuzz", 1000):
            counts = tally(
                conllu_table.read_block(block, "fuzz", line), Settings(relations=("obj",))
            )
            assert counts.variants.height <= 3
            assert tally(conllu_table.read_block(block, "fuzz", line), Settings()).tokens <= 12
    except InputError as error:
        assert str(error).startswith("fuzz:")
