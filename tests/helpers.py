"""Short ways to write corpora and parsed Docs, and to run the command line."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from typer.testing import CliRunner

from spacy_mwe.cli import app

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "assets" / "sample" / "EN"
HEADER = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"


def run(*args, stdin=None):
    return CliRunner().invoke(app, [str(arg) for arg in args], input=stdin, catch_exceptions=False)


def fails(*args):
    """The one-line message of a command that must fail."""
    result = run(*args)
    assert result.exit_code == 1, result.output
    assert result.stderr.count("Error: ") == 1
    return result.stderr.strip().splitlines()[-1]


def sample_f1(model, folder, gold=SAMPLE / "test.cupt", *options):
    """A model's MWE-based F1, through the command line."""
    run("tag", gold, "--model", model, "-o", folder / "predicted.cupt", *options)
    scores = json.loads(run("evaluate", gold, folder / "predicted.cupt", "--json").stdout)
    return scores["mwe"]["f"]


def cupt(*sentences):
    """Words are `form/lemma/POS/head/relation[/code]`, with heads from 1. `du:2` is a range."""
    text = HEADER
    for sentence in sentences:
        number = 1
        for word in sentence.split():
            if "/" not in word:
                form, length = word.split(":")
                text += f"{number}-{number + int(length) - 1}\t{form}" + "\t_" * 8 + "\t*\n"
                continue
            form, lemma, pos, head, dep, code = (word + "/*").split("/")[:6]
            text += f"{number}\t{form}\t{lemma or form}\t{pos}\t_\t_\t{head}\t{dep}\t_\t_\t{code}\n"
            number += 1
        text += "\n"
    return text


def parsed(vocab, sentence):
    """A Doc from words written as `form/lemma/POS/head/relation`, with heads from 1."""
    words = (word.rsplit("/", 4) for word in sentence.split())
    forms, lemmas, tags, heads, deps = zip(*words, strict=True)
    return Doc(
        vocab,
        words=list(forms),
        lemmas=[lemma or form for form, lemma in zip(forms, lemmas, strict=True)],
        pos=list(tags),
        tags=list(tags),
        heads=[int(head) - 1 if head != "0" else i for i, head in enumerate(heads)],
        deps=["ROOT" if dep == "root" else dep for dep in deps],
    )


def write(path, text):
    path.write_text(text, encoding="utf-8", newline="")
    return path


def found(doc):
    """Each MWE's words, joined by spaces."""
    return [" ".join(token.text for token in mwe.tokens) for mwe in doc._.mwes]


def load_or_skip(name, **options):
    if not spacy.util.is_package(name):
        pytest.skip(f"{name} is not installed")
    return spacy.load(name, **options)
