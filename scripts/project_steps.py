"""The steps of project.yml that must first find out which files they need."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path

from spacy_mwe.corpus.read import SUFFIXES, read_corpus
from spacy_mwe.corpus.write import write_cupt
from spacy_mwe.embedded import LANGUAGES
from spacy_mwe.errors import InputError
from spacy_mwe.evaluate.comparison import Comparison
from spacy_mwe.files import OPENERS, open_output
from spacy_mwe.pipelines import load_finder
from spacy_mwe.render.scores import format_scores
from spacy_mwe.tagging.sentences import tag_sentences
from spacy_mwe.training import workflow
from spacy_mwe.training.data import RecipeData
from spacy_mwe.training.recipe import make_recipe, read_recipe

WORK = Path("training/work")


def find(args, part):
    """The file for `part`, or None. A part that nobody set has the value of --train."""
    path = getattr(args, part)
    if not path.is_dir():
        return path if part == "train" or path != args.train else None
    # CoNLL-U comes last, since it may only be the companion of a parsemetsv file.
    suffixes = sorted([*SUFFIXES, ".csv", ".tsv", ".jsonl"], key=lambda end: end == ".conllu")
    # Until a shared task is over, it publishes only a blind test file.
    names = [f"{stem}{suffix}" for stem in (part, f"{part}.blind") for suffix in suffixes]
    options = (path / f"{name}{packing}" for name in names for packing in ("", *OPENERS))
    found = next((option for option in options if option.is_file()), None)
    if found is None and part == "train":
        cause = "holds no train.cupt; check --vars.edition and --vars.lang (capitals, as in HR)"
        raise InputError(f"{cause}, and run `spacy project assets` with them", path)
    return found


def recipe_of(args):
    parts = {part: find(args, part) or [] for part in ("train", "dev", "test", "treebank")}
    if args.base:
        # It needs no network, and so neither the default config nor a treebank in the folder.
        parts["treebank"], args.config = [], None
    return make_recipe(
        **parts,
        base=args.base or None,
        lang=args.lang,
        scheme=args.scheme,
        config=args.config,
        words=args.words,
        syntax_model=args.syntax_model or None,
        transformer=args.transformer or None,
        related=[name for name in args.related.split(",") if name],
        silver=args.silver or [],
    )


def convert(args):
    if not (recipe := recipe_of(args)).base:
        workflow.convert_corpus(recipe, args.output, WORK)
        return
    # A base learns no merged labels. This copy tells spaCy when to train again.
    data = RecipeData(recipe)
    sentences = [*data.annotated(recipe.train), *data.dev]
    with open_output(args.output / "sentences.cupt") as file:
        write_cupt((replace(sentence, source=None) for sentence in sentences), file)


def train(args):
    workflow.train(recipe_of(args), args.output, WORK, gpu_id=args.gpu_id)


def embed(args):
    # The project's `lang` is in capitals where it names a download.
    if (lang := args.lang.lower()) not in LANGUAGES:
        raise InputError(f"--vars.lang must be one of {', '.join(LANGUAGES)}, not {args.lang}")
    recipe = read_recipe(Path(f"configs/recipes/{lang}.toml"), args.data)
    workflow.train(recipe, Path(f"spacy_mwe/models/{lang}_mwe_sm"), WORK, gpu_id=args.gpu_id)


def score(args):
    nlp, test = load_finder(args.model), find(args, "test")
    gold = list(read_corpus(test, gold=True, lang=nlp)) if test else []
    predicted = [sentence for sentence, _ in tag_sentences(nlp, gold)]
    if test:
        with open_output(args.output / "test.system.cupt") as file:
            write_cupt(predicted, file)
    if any(sentence.mwes is not None for sentence in gold):
        learned = [path for path in (find(args, "train"), find(args, "dev")) if path]
        scores = Comparison(gold, predicted, learned, nlp).scores()
        print(format_scores(scores))
    else:
        scores = {"cross_validated": nlp.meta["performance"]}
        blind = f"{test} is blind. Its predictions are in {args.output / 'test.system.cupt'}."
        print(blind if test else "No test file (--vars.test).")
        print(f"Held-out scores from training: {scores}")
    with open_output(args.output / "scores.json") as file:
        json.dump(scores, file, indent=2)


def main():
    steps = {"convert": convert, "train": train, "embed": embed, "evaluate": score}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=steps)
    for name in ("train", "dev", "test", "treebank", "silver", "config", "data", "output"):
        parser.add_argument(f"--{name}", type=Path)
    for name in ("lang", "base", "syntax-model", "model", "transformer", "related"):
        parser.add_argument(f"--{name}", default="")
    parser.add_argument("--scheme", default="marks")
    parser.add_argument("--words", type=int)
    parser.add_argument("--gpu-id", type=int, default=-1)
    args = parser.parse_args()
    try:
        steps[args.step](args)
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
