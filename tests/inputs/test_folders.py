"""What a command reads is counted once, and is never written over."""

import os
import subprocess
import sys

import pytest
from helpers import SAMPLE, fails, run, write
from trees import clause, conllu

from spacy_mwe.association.counting import count_files
from spacy_mwe.association.counts import Counts

TREE = conllu(clause("make", "plan"))
TEXT = "She made a decision."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("texts", "trees", "parts", "model"):
        (tmp_path / name).mkdir()
    write(tmp_path / "texts" / "a.txt", TEXT)
    for name in ("corpus", "c.conllu", "trees/a.conllu", "trees/b.conllu"):
        write(tmp_path / name, TREE)
    write(tmp_path / "c.parsemetsv", "".join(f"{i}\tword\t_\t_\n" for i in range(1, 5)))
    for name in ("list.txt", "weights.json", "model/config.cfg", "model/meta.json"):
        write(tmp_path / name, "make plan\n")
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "count corpus -o corpus",
        "discover texts/ -o texts/a.txt",
        "discover corpus --gold list.txt -o ./texts/../list.txt",
        "discover corpus --gold list.txt --weights weights.json --save-weights weights.json",
        "evaluate c.parsemetsv c.parsemetsv -o c.conllu",
        "evaluate c.conllu c.conllu --train corpus --html corpus",
        "tag --text a --patterns list.txt -o list.txt",
        "tag --text a --model model --format jsonl -o model/meta.json",
        "tag --text a --patterns model --format jsonl -o model/config.cfg",
        "convert corpus --lang en -o corpus",
    ],
)
def test_no_input_is_overwritten(folder, command):
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert "is also the output" in fails(*command.split())
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


def test_links_are_seen_through_and_outputs_must_differ(folder):
    os.link(folder / "texts" / "a.txt", folder / "same.txt")
    assert "is also the output" in fails("discover", "texts", "-o", "same.txt")
    assert "two outputs" in fails("evaluate", "corpus", "corpus", "-o", "x", "--html", "x")


def test_standard_input_is_not_overwritten(folder):
    with (folder / "list.txt").open() as file:
        command = [sys.executable, "-m", "spacy_mwe", "tag", "-o", "list.txt"]
        result = subprocess.run(command, stdin=file, capture_output=True, text=True)
    assert "standard input: is also the output" in result.stderr
    assert (folder / "list.txt").read_text() == "make plan\n"


@pytest.mark.parametrize("output", ["parts/all.parquet", "parts/sums/all.parquet"])
def test_a_sum_is_not_added_to_its_own_parts(output):
    for name in "ab":
        run("count", f"trees/{name}.conllu", "-o", f"parts/{name}.parquet")
    for _ in range(2):
        assert run("count", "parts", "-o", output).exit_code == 0
        assert Counts.load(output).tokens == count_files("parts").tokens == 8
    assert "is also the output" in fails("count", "parts", "-o", "parts/a.parquet")


def test_counts_beside_a_corpus_are_its_own_or_are_refused(folder):
    run("count", "trees", "-o", "trees/own.parquet")
    assert count_files("trees").tokens == 8
    (folder / "trees" / "own.parquet").rename(folder / "parts" / "moved.parquet")
    assert count_files("parts").tokens == 8
    run("count", "corpus", "-o", "trees/other.parquet")
    assert "both corpora and saved counts (other.parquet)" in fails("discover", "trees")


@pytest.mark.parametrize("suffix", ["txt", "csv", "jsonl", "parquet", "html"])
def test_our_own_output_is_no_corpus(suffix):
    for _ in range(2):
        assert run("discover", "trees", "-o", f"trees/candidates.{suffix}").exit_code == 0
    if suffix != "parquet":
        run("tag", "texts/a.txt", "-o", f"trees/tagged.{suffix}")
    result = run("count", "trees", "-o", "counts.parquet")
    assert result.stderr.startswith("2 pairs in 8 words")


def test_no_kind_of_file_hides_another(folder):
    write(folder / "texts" / "b.cupt", (SAMPLE / "test.cupt").read_text(encoding="utf-8"))
    write(folder / "texts" / "c.csv", f"id,text\n1,{TEXT}\n")
    for name in ("b.txt", "README.txt"):  # The text of b.cupt, and a word about it.
        write(folder / "texts" / name, TEXT)
    write(folder / "texts" / "sizes.csv", "file,words\n1,20\n")
    assert count_files("texts").tokens == count_files("texts/b.cupt").tokens + 2 * 5
