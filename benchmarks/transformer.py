"""Train and score the recipes with a transformer, and print their table in docs/results.md.

The work folder is that of accuracy.py, so the syntax that either fills in serves both.
"""

from accuracy import PUBLISHED, RECIPES, Trained, argument_parser, measure


def transformer(recipe, output, work):
    model = Trained(recipe, output, work)
    scores = model.score()
    return {
        "encoder": recipe.transformer,
        "full": scores,
        # Training ended by tagging the test set once.
        "seconds": model.seconds - model.tagging_seconds,
        "speed": sum(len(sentence.words) for sentence in model.test) / model.tagging_seconds,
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
