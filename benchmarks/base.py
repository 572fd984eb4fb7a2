"""Train on 300 sentences with and without `--base`, and print the tables of docs/results.md."""

import argparse
import random
import tempfile
import time
from dataclasses import replace
from functools import cache
from operator import ne
from pathlib import Path
from statistics import mean

import spacy

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.write import write_cupt
from spacy_mwe.doc.categories import is_verbal
from spacy_mwe.evaluate.parseme import evaluate
from spacy_mwe.files import open_output
from spacy_mwe.tagging.sentences import tag_sentences
from spacy_mwe.training import workflow
from spacy_mwe.training.overlap import KeptOut
from spacy_mwe.training.readers.everyday import read_everyday
from spacy_mwe.training.recipe import make_recipe

EVERYDAY = Path(__file__).parents[1] / "assets" / "everyday" / "en"
SENTENCES = 300
# The file to draw from, and the test file. DE's train file has no trees for plain `train`.
CORPORA = {
    "PARSEME DE 1.1": ("parseme/1.1/DE/dev.cupt.gz", "parseme/1.1/DE/test.cupt.gz"),
    "PARSEME EN 1.1": ("parseme/1.1/EN/train.cupt.gz", "parseme/1.1/EN/test.cupt.gz"),
    "STREUSLE": (
        "streusle/streusle.ud_train.conllulex.gz",
        "streusle/streusle.ud_test.conllulex.gz",
    ),
    "Everyday text": (EVERYDAY / "dev.tsv", EVERYDAY / "test.tsv"),
}
SPACY_BASES = {"PARSEME DE 1.1": "de_core_news_sm", "PARSEME EN 1.1": "en_core_web_sm"}


@cache
def read(path, data):
    found = read_everyday(path, data) if isinstance(path, Path) else read_corpus(data / path)
    return [replace(sentence.without_empty_nodes(), source=None) for sentence in found]


def draw(corpus, args, seed):
    """Sentences to learn, and those to score on: the test set, or with `--dev` some of the rest."""
    pool, test = (read(path, args.data) for path in CORPORA[corpus])
    pool = KeptOut(test).remove_from(pool)
    drawn = random.Random(seed).sample(range(len(pool)), SENTENCES)
    learned = [pool[i] for i in sorted(drawn)]
    return learned, KeptOut(learned).remove_from(pool)[:1500] if args.dev else test


def train(sentences, **settings):
    """The pipeline as a user would load it, and the CPU seconds that training took."""
    with tempfile.TemporaryDirectory() as scratch:
        corpus, model = Path(scratch, "train.cupt"), Path(scratch, "model")
        with open_output(corpus) as file:
            write_cupt(sentences, file)
        start = time.process_time()
        workflow.train(make_recipe(train=corpus, **settings), model, report=lambda line: None)
        seconds = time.process_time() - start
        return spacy.load(model), seconds


def run(nlp, sentences, verbal=False):
    """MWE-based precision, recall and F1, and the words' tags, lemmas, trees and entities."""
    found, docs = zip(*tag_sentences(nlp, sentences), strict=True)
    if verbal:
        found = [replace(s, mwes=[m for m in s.mwes if is_verbal(m.category)]) for s in found]
    scores = evaluate(sentences, found)["mwe"]
    syntax = [(t.tag, t.lemma, t.head.i, t.dep, t.ent_type) for doc in docs for t in doc]
    return [100 * scores[key] for key in "prf"], syntax


def on_spacy(args):
    yield "Corpus", "Base", "MWEs", "Plain `train`", "`--base`", "Times as fast", "Words changed"
    for corpus, base in SPACY_BASES.items():
        figures = []
        for seed in range(args.draws):
            learned, test = draw(corpus, args, seed)
            nlp, seconds = train(learned, base=base)
            plain, plain_seconds = train(learned, lang=nlp.lang)
            (*_, f1), syntax = run(nlp, test)
            changed = sum(map(ne, syntax, run(spacy.load(base), test)[1]))
            speed = plain_seconds / seconds
            figures.append([count_mwes(learned), run(plain, test)[0][2], f1, speed, changed])
        yield corpus, f"`{base}`", *means(figures)


def on_embedded(args):
    yield "Corpus", "MWEs", "F1 before", "F1 after", "Everyday text after: P", "R", "F1"
    base = spacy.load("spacy_mwe")
    rows = [("STREUSLE", False), ("PARSEME EN 1.1", False), ("PARSEME EN 1.1", True)]
    for corpus, verbal in [*rows, ("Everyday text", False)]:
        figures = []
        for seed in range(args.draws):
            learned, test = draw(corpus, args, seed)
            nlp, _ = train(learned, base="spacy_mwe")
            everyday, _ = run(nlp, draw("Everyday text", args, seed)[1])
            before, after = (run(each, test, verbal)[0][2] for each in (base, nlp))
            figures.append([count_mwes(learned), before, after, *everyday])
        yield corpus + ", verbal finds only" * verbal, *means(figures)


def count_mwes(sentences):
    return sum(len(sentence.mwes) for sentence in sentences)


def means(figures):
    return [f"{mean(column):.1f}" for column in zip(*figures, strict=True)]


def main():
    tables = {"spacy": on_spacy, "embedded": on_embedded}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder with the corpora")
    parser.add_argument("--dev", action="store_true", help="score on no test set")
    parser.add_argument("--draws", type=int, default=3, help="random samples to average over")
    parser.add_argument("--only", nargs="*", choices=tables, default=list(tables))
    args = parser.parse_args()
    for name in args.only:
        header, *rows = tables[name](args)
        for row in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
            print(f"| {' | '.join(row)} |")
        print()


if __name__ == "__main__":
    main()
