import csv
import io
import json
import subprocess
import sys

import pytest
from helpers import SAMPLE, fails, run, write

from spacy_mwe.corpus.read import read_corpus

TEXT = "She made a quick decision and gave the plan up."


def rows(result):
    assert result.exit_code == 0, result.output
    return list(csv.DictReader(io.StringIO(result.stdout), delimiter="\t"))


def test_text_stdin_and_files_agree(tmp_path):
    path = write(tmp_path / "a.txt", "\ufeffA title\r\n\r\n" + TEXT.replace(" and ", "\r\nand "))
    for result in (run("tag", "--text", TEXT), run("tag", stdin=TEXT), run("tag", path)):
        assert [row["lemma"] for row in rows(result)] == ["make a decision", "give up"]
    assert [row["line"] for row in rows(result)] == ["3", "4"]


def test_jsonl_offsets_point_into_a_file_longer_than_max_length(tmp_path):
    text = ("x" * 999 + " ") * 1100 + ". " + TEXT
    run("tag", write(tmp_path / "a.txt", text), "-o", tmp_path / "a.jsonl")
    record = json.loads((tmp_path / "a.jsonl").read_text().splitlines()[-1])
    at = record["offset"]
    assert [text[at + a : at + b] for a, b in record["mwes"][-1]["spans"]] == ["gave", "up"]


def test_a_line_of_100_000_words_without_punctuation(tmp_path):
    path = write(tmp_path / "a.txt", "she made a quick decision and gave the plan up " * 10_000)
    assert sum(row["lemma"] == "make a decision" for row in rows(run("tag", path))) > 9_900


def test_text_to_cupt(tmp_path):
    run("tag", "--text", f"Hello there!\n{TEXT}", "-o", tmp_path / "a.cupt")
    assert [len(sentence.mwes) for sentence in read_corpus(tmp_path / "a.cupt")] == [0, 2]


@pytest.mark.parametrize("options", [[], ["--retokenize"]])
def test_a_corpus_changes_only_its_mwes_and_gives_only_its_words(tmp_path, options):
    def columns(text, keep):
        return [line.split("\t")[keep] for line in text.splitlines() if "\t" in line]

    gold = (SAMPLE / "test.cupt").read_text()
    tagged = run("tag", "--format", "cupt", *options, stdin=gold).stdout
    assert columns(tagged, slice(10)) == columns(gold, slice(10))
    blank = [line.split("\t") for line in gold.splitlines()]
    blank = ["\t".join([*c[:2], *"_" * 7, c[9], "_"] if c[1:] else c) + "\n" for c in blank]
    blind = run("tag", write(tmp_path / "b.cupt", "".join(blank)), "--format", "cupt", *options)
    assert columns(blind.stdout, 10) == columns(tagged, 10)
    assert set(columns(tagged, 10)) > {"*", "1"}


def test_own_patterns(tmp_path):
    patterns = write(tmp_path / "list.txt", "by and large\n")
    assert (
        rows(run("tag", "--text", "By and large.", "--patterns", patterns))[0]["category"] == "MWE"
    )


def test_formulas_stay_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "=SUM.txt", "@Kim made a decision")
    (row,) = rows(run("tag", "=SUM.txt"))
    assert (row["source"], row["context"]) == ("'=SUM.txt", "'@Kim made a decision")


def test_bad_input_leaves_the_output_untouched(tmp_path):
    output = write(tmp_path / "out.cupt", "earlier")
    broken = write(tmp_path / "a.cupt", (SAMPLE / "test.cupt").read_text() + "1\tshort\n")
    assert "row has 2 tab-separated columns" in fails("tag", broken, "-o", output)
    assert "no such file" in fails("tag", tmp_path / "missing.txt", "-o", output)
    assert "model 'nowhere'" in fails("tag", "--text", "a", "--model", "nowhere", "-o", output)
    assert "unknown format" in fails("tag", "--text", "a", "--format", "xls", "-o", output)
    assert "is also the output" in fails("tag", output, "-o", output)
    assert output.read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.cupt", "out.cupt"]


def test_a_reader_that_stops_early_gets_no_complaint(tmp_path):
    path = write(tmp_path / "a.txt", f"{TEXT}\n\n" * 3000)
    command = [sys.executable, "-m", "spacy_mwe", "tag", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"text\t")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
