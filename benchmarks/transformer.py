"""Train and score the recipes with a transformer, and print their table in docs/results.md.

The work folder is that of accuracy.py, so the syntax that either fills in serves both.
"""

import time

from accuracy import PUBLISHED, RECIPES, Trained, argument_parser, measure

from spacy_mwe.tagging.sentences import tag_sentences


def transformer(recipe, output, work):
    model = Trained(recipe, output, work)
    start = time.process_time()
    words = sum(len(doc) for _, doc in tag_sentences(model.nlp, model.test))
    speed = words / (time.process_time() - start)
    return {
        "encoder": recipe.transformer,
        "full": model.score(),
        # Training ended by tagging the test set once.
        "seconds": model.seconds - words / speed,
        "speed": speed,
    }


def main():
    names = [path.stem for name in PUBLISHED for path in RECIPES.glob(f"{name}-trf*.toml")]
    args = argument_parser(__doc__, sorted(names)).parse_args()
    results = {name: measure(transformer, name, args) for name in args.only}
    print("| Recipe | Encoder | F1 | Unseen | Discontinuous | Minutes | Words a second |")
    print("| --- | --- | --: | --: | --: | --: | --: |")
    for name, found in results.items():
        scores = (100 * found["full"][key]["f"] for key in ("mwe", "unseen", "discontinuous"))
        cells = [name, f"`{found['encoder'].partition('/')[2]}`", *map("{:.1f}".format, scores)]
        print(f"| {' | '.join(cells)} | {found['seconds'] / 60:.0f} | {found['speed']:.0f} |")


if __name__ == "__main__":
    main()
