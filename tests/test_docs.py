"""The examples of the README and the docs, run in a folder that has the files they name."""

import re
import shlex
import shutil

import pytest
import spacy
from helpers import ROOT, SAMPLE, run, write
from trees import conllu, idiom_corpus

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.save import write_corpus
from spacy_mwe.corpus.write import write_parsemetsv

PAGES = [
    "README.md",
    "docs/usage.md",
    "docs/services.md",
    "docs/training.md",
    "docs/annotating.md",
    "docs/discovery.md",
    "docs/scaling.md",
    "docs/exploring.md",
    "docs/python.md",
]
BLOCK = re.compile(r"^```(python|sh)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.M | re.S)
MODELS = re.compile(r"\b[a-z]{2}_core_[a-z]+_[a-z]{2}\b")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    shutil.copy(SAMPLE / "dev.cupt", "treebank.conllu")
    with open("words.parsemetsv", "w", encoding="utf-8") as file:
        write_parsemetsv(read_corpus(SAMPLE / "train.cupt"), file)
    write_corpus(read_corpus(SAMPLE / "train.cupt"), "done.csv")
    write_corpus(read_corpus(SAMPLE / "test.cupt"), "held-out.csv")
    write(tmp_path / "book.txt", "She gave the plan\nup.\n\nThen we made a decision.\n")
    reviews = "1,The hot dogs were cold.\n2,\n3,The customer service let us down.\n"
    write(tmp_path / "reviews.csv", "id,body\n" + reviews)
    sentences, idioms = idiom_corpus()
    for folder in ("corpus", "texts"):
        (tmp_path / folder).mkdir()
    for name in ("corpus.conllu", "corpus/a.conllu"):
        write(tmp_path / name, conllu(*sentences))
    for name in ("tekst.txt", "texts/a.txt"):
        write(tmp_path / name, "Wij nemen een beslissing.")
    for name in ("known.tsv", "expressions.tsv"):
        write(tmp_path / name, "verb\tnoun\n" + "".join(f"{v}\t{n}\n" for v, n in idioms))
    write(tmp_path / "rejected.tsv", "verb\tnoun\nzap\ttypo\n")
    run("count", "corpus", "-o", "other.parquet")


def commands(block):
    """The block's `spacy-mwe` lines that need no cluster, cut down to a test's time and cores."""
    for line in block.splitlines():
        words = shlex.split(line.replace("--jobs 8", "--jobs 2"), comments=True)
        if words[:1] == ["spacy-mwe"] and "--scheduler" not in line and "parts/" not in line:
            yield words[1:] + ["--words", "3000"] * (words[1] == "train" and "--base" not in words)


@pytest.mark.parametrize("page", PAGES)
def test_examples_run(page, files, capsys):
    text = (ROOT / page).read_text(encoding="utf-8")
    if missing := [name for name in MODELS.findall(text) if not spacy.util.is_package(name)]:
        pytest.skip(f"{missing[0]} is not installed")
    blocks, names = BLOCK.findall(text), {}
    assert blocks
    for language, code, expected in blocks:
        if language == "python":
            capsys.readouterr()
            exec(code, names)
            assert not expected or capsys.readouterr().out == expected
        for words in commands(code) if language == "sh" else ():
            result = run(*words)
            assert result.exit_code == 0, (words, result.output)


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in anchors, (page, anchor)
