"""Train and score the recipes of the accuracy table in docs/results.md, and print that table.

An interrupted run goes on where it stopped. To score a changed selector, delete a recipe's
`full.json` in the work folder: its network is taken up again.
"""

import argparse
import json
import time
import tomllib
from dataclasses import replace
from pathlib import Path

import spacy

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.evaluate.parseme import Seen, evaluate
from spacy_mwe.files import open_output
from spacy_mwe.tagging.sentences import tag_sentences
from spacy_mwe.training.recipe import read_recipe
from spacy_mwe.training.syntax import lacks_syntax
from spacy_mwe.training.workflow import train

RECIPES = Path(__file__).parents[1] / "configs" / "recipes"
PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))


class Trained:
    """A recipe's pipeline, trained as `spacy-mwe train` does and loaded as a user would."""

    def __init__(self, recipe, output, work):
        start = time.process_time()
        self.run = train(recipe, output, work)
        self.seconds = time.process_time() - start + self.run.work.reused_seconds
        self.nlp = spacy.load(output)
        self.test = self.run.data.tests[0][1]
        self.gold = [sentence for sentence in self.run.corpus.train if sentence.mwes is not None]

    def score(self, retokenize=False):
        start = time.process_time()
        tagged = list(tag_sentences(self.nlp, self.test, retokenize=retokenize))
        self.tagging_seconds = time.process_time() - start
        gold = self.test
        firsts = [next(read_corpus(self.run.recipe.train[0].files[0])), self.test[0]]
        if any(map(lacks_syntax, firsts)) and not retokenize:
            # Seen and unseen go by lemmas. Those of train are predicted, so the test's are too.
            gold = [_with_lemmas(own, doc) for own, (_, doc) in zip(gold, tagged, strict=True)]
        return evaluate(gold, (sentence for sentence, _ in tagged), Seen(self.gold))


def _with_lemmas(sentence, doc):
    pairs = zip(sentence.words, doc, strict=True)
    return replace(sentence, words=[replace(word, lemma=token.lemma_) for word, token in pairs])


def full(recipe, output, work):
    model = Trained(recipe, output, work)
    with model.nlp.select_pipes(disable="mwe_selector"):
        decoder = model.score()
    return {
        "decoder": decoder,
        "full": model.score(),
        "raw": model.score(retokenize=True),
        "words": sum(len(sentence.words) for sentence in model.gold),
        "seconds": model.seconds,
    }


def uszeged(recipe, output, work):
    """The 2017 scheme, on the same network and data."""
    return Trained(recipe.changed(scheme="uszeged"), output, work).score()


def measure(step, name, args):
    """The result of one step for one recipe, which is kept as JSON beside its pipeline."""
    output = args.work / name / step.__name__
    if not (saved := output.with_suffix(".json")).exists():
        result = step(read_recipe(RECIPES / f"{name}.toml", args.data), output, args.work)
        with open_output(saved) as file:
            json.dump(result, file, indent=1)
    return json.loads(saved.read_text())


def table(work):
    """The Markdown table of the corpora that are done."""
    header = ["Corpus", "`uszeged` scheme", "Decoder alone", "Full system", "From raw text"]
    header += ["Unseen", "Discontinuous", "USzeged 2017", "Best published", "Words", "Minutes"]
    rows, first_edition = [], []
    for name, others in PUBLISHED.items():
        results = {path.stem: json.loads(path.read_text()) for path in (work / name).glob("*.json")}
        if not (found := results.get("full")):
            continue
        systems = [results.get("uszeged", {}), found["decoder"], found["full"], found["raw"]]
        scores = [system.get("mwe") for system in systems]
        scores += [found["full"]["unseen"], found["full"]["discontinuous"]]
        figures = [score and 100 * score["f"] for score in scores]
        figures += [others.get("uszeged"), others["published"]]
        cost = f"{found['words']:,}", f"{found['seconds'] / 60:.0f}"
        rows.append([name.upper().replace("-", " "), *map(_cell, figures), *cost])
        if "uszeged" in others:
            first_edition.append(figures)
    if first_edition:
        means = [None if None in c else sum(c) / len(c) for c in zip(*first_edition, strict=True)]
        rows.append([f"Mean of {len(first_edition)} in 1.0", *map(_cell, means), "", ""])
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _cell(figure):
    return "" if figure is None else f"{figure:.1f}"


def argument_parser(description, names):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="folder with the corpora")
    parser.add_argument("--work", type=Path, default=Path("training/work"))
    parser.add_argument("--only", nargs="*", choices=names, default=names, help="recipes to run")
    return parser


def main():
    parser = argument_parser(__doc__, list(PUBLISHED))
    parser.add_argument("--no-uszeged", action="store_true", help="leave out the 2017 scheme")
    parser.add_argument("--output", type=Path, help="file for the table")
    args = parser.parse_args()
    for name in args.only:
        for step in [full] if args.no_uszeged else [full, uszeged]:
            measure(step, name, args)
    with open_output(args.output) as file:
        file.write(table(args.work))


if __name__ == "__main__":
    main()
