"""Train and score a list of corpora, and print the accuracy table of docs/results.md.

Every step leaves its result in the work folder, so an interrupted run goes on where it stopped.
"""

import argparse
import json
import time
import tomllib
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import spacy

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Word
from spacy_mwe.corpus.write import write_cupt
from spacy_mwe.evaluate.parseme import Seen, evaluate
from spacy_mwe.files import open_output, replacing
from spacy_mwe.tagging.sentences import tag_sentences
from spacy_mwe.training import data
from spacy_mwe.training.config import load_config
from spacy_mwe.training.dataset import Dataset
from spacy_mwe.training.held_out import HeldOut, train_network
from spacy_mwe.training.network import default_budget, new_network
from spacy_mwe.training.selector import add_selector

STEPS = ("syntax", "network", "selector", "uszeged")


class Run:
    """One corpus. Each step is a method that writes the file or folder of the same name."""

    def __init__(self, settings, data_folder, folder):
        self.settings, self.data_folder, self.folder = settings, data_folder, folder
        self.config = load_config(settings["lang"])

    def do(self, step):
        if not (self.folder / f"{step}.json").exists():
            start = time.process_time()
            result = getattr(self, step)()
            with open_output(self.folder / f"{step}.json") as file:
                json.dump({"seconds": time.process_time() - start, **result}, file, indent=1)

    def syntax(self):
        train = self._prepare(data.read_annotated(self._paths("train")))
        if self.settings.get("words_only"):
            for sentence in train:
                sentence.words = [Word(w.form, space_after=w.space_after) for w in sentence.words]
        treebank = self._prepare(data.read_treebank(self._paths("treebank")))
        train, treebank = (data.without(part, self.test) for part in (train, treebank))
        corpus = data.complete(self.config, train, treebank=treebank)
        with open_output(self.folder / "parsed.cupt.gz") as file:
            write_cupt((replace(sentence, source=None) for sentence in corpus.train), file)
        (self.folder / "encoder.bin").write_bytes(corpus.encoder or b"")
        return {"words": sum(len(sentence.words) for sentence in train)}

    def network(self):
        nlp = new_network(self.config)
        train_network(nlp, self._dataset(nlp, "marks")).to_disk(self.folder / "network")
        return {}

    def selector(self):
        held_out = HeldOut.from_disk(self.folder / "network")
        decoder = self._score(held_out.nlp)
        scores_held_out = add_selector(held_out)
        with replacing(self.folder / "model") as scratch:
            held_out.nlp.to_disk(scratch)
        nlp = spacy.load(self.folder / "model")
        return {
            "held_out": scores_held_out,
            "decoder": decoder,
            "full": self._score(nlp),
            "raw": self._score(nlp, retokenize=True),
        }

    def uszeged(self):
        nlp = new_network(self.config)
        dataset = self._dataset(nlp, "uszeged")
        train_network(nlp, dataset, default_budget(dataset.train) // 2, folds=0)
        return {"scores": self._score(nlp)}

    @cached_property
    def test(self):
        return self._prepare(list(read_corpus(self.data_folder / self.settings["test"])))

    @cached_property
    def parsed(self):
        return list(read_corpus(self.folder / "parsed.cupt.gz"))

    def _dataset(self, nlp, scheme):
        encoder = (self.folder / "encoder.bin").read_bytes()
        return Dataset.from_corpus(nlp, data.Corpus(self.parsed, [], encoder), scheme)

    def _score(self, nlp, retokenize=False):
        tagged = list(tag_sentences(nlp, self.test, retokenize=retokenize))
        if not self._has_own_lemmas and not retokenize:
            # Seen and unseen go by lemmas. Those of train are predicted, so the test's are too.
            # The tagged sentences share their words with the gold ones.
            for sentence, doc in tagged:
                for i, token in zip(sentence.spoken_positions(), doc, strict=True):
                    sentence.words[i].lemma = token.lemma_
        return evaluate(self.test, (sentence for sentence, _ in tagged), Seen(self.parsed))

    @cached_property
    def _has_own_lemmas(self):
        firsts = [next(read_corpus(path)) for path in self._paths("train")] + self.test[:1]
        return not any(map(data.lacks_syntax, firsts))

    def _paths(self, key):
        return [self.data_folder / path for path in self.settings.get(key, [])]

    def _prepare(self, sentences):
        if self.settings.get("lowercase"):
            for sentence in sentences:
                for word in sentence.words:
                    word.form = word.form.lower()
                sentence.contractions = [
                    c._replace(form=c.form.lower()) for c in sentence.contractions
                ]
        return sentences


def table(corpora, work):
    """The Markdown table of the corpora that are done."""
    header = ["Corpus", "`uszeged` scheme", "Decoder alone", "Full system", "From raw text"]
    header += ["Unseen", "Discontinuous", "USzeged 2017", "Best published", "Words", "Minutes"]
    rows, first_edition = [], []
    for name, settings in corpora.items():
        results = {path.stem: json.loads(path.read_text()) for path in (work / name).glob("*.json")}
        if "selector" not in results:
            continue
        found = results["selector"]
        systems = [results.get("uszeged", {}).get("scores", {})]
        systems += [found["decoder"], found["full"], found["raw"]]
        scores = [system.get("mwe") for system in systems]
        scores += [found["full"]["unseen"], found["full"]["discontinuous"]]
        figures = [score and 100 * score["f"] for score in scores]
        figures += [settings.get("uszeged"), settings.get("published")]
        minutes = sum(results[step]["seconds"] for step in STEPS[:3]) / 60
        size = f"{results['syntax']['words']:,}"
        rows.append([name.replace("-", " "), *map(_cell, figures), size, f"{minutes:.0f}"])
        if "uszeged" in settings:
            first_edition.append(figures)
    if first_edition:
        means = [None if None in c else sum(c) / len(c) for c in zip(*first_edition, strict=True)]
        rows.append([f"Mean of {len(first_edition)} in 1.0", *map(_cell, means), "", ""])
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _cell(figure):
    return "" if figure is None else f"{figure:.1f}"


def argument_parser(description, steps):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="folder with the corpora")
    parser.add_argument("--corpora", type=Path, default=Path(__file__).with_name("corpora.toml"))
    parser.add_argument("--work", type=Path, default=Path("training/benchmark"))
    parser.add_argument("--only", nargs="*", help="corpora to run; by default all")
    parser.add_argument("--steps", nargs="*", choices=steps, default=steps)
    return parser


def main():
    parser = argument_parser(__doc__, STEPS)
    parser.add_argument("--output", type=Path, help="file for the table")
    args = parser.parse_args()
    corpora = tomllib.loads(args.corpora.read_text(encoding="utf-8"))
    for name in args.only or corpora:
        run = Run(corpora[name], args.data, args.work / name)
        for step in args.steps:
            run.do(step)
    with open_output(args.output) as file:
        file.write(table(corpora, args.work))


if __name__ == "__main__":
    main()
