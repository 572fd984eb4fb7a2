"""Score the German, Dutch, French and Spanish pipelines, as docs/results.md reports them."""

import argparse
from functools import partial
from pathlib import Path
from statistics import median

import spacy
from finders import PipelineFinder, RulerFinder
from scoring import compare, percent, prf, print_table, show_errors, word_pairs
from speed import Text, cpu

from spacy_mwe.evaluate.parseme import evaluate
from spacy_mwe.pipelines import set_categories
from spacy_mwe.tagging.sentences import tag_sentences
from spacy_mwe.training.recipe import Source, read_recipe
from spacy_mwe.training.sources import read_sentences

ROOT = Path(__file__).parents[1]
HOSTS = {
    "de": "de_core_news_sm",
    "nl": "nl_core_news_md",
    "fr": "fr_core_news_md",
    "es": "es_core_news_md",
}
VERBAL = {"de": "1.1/DE/test.cupt", "fr": "1.0/FR/test.parsemetsv", "es": "1.1/ES/test.cupt"}
TEXTS = {
    "de": "text/de-wikipedia.txt.gz",
    "nl": "dutch/kamer-sample.txt.gz",
    "fr": "text/fr-eltec.txt.gz",
    "es": "text/es-eltec.txt.gz",
}
ALL_KINDS = {"nl": "2.0/NL/train.cupt", "fr": "2.0/FR/sample.cupt"}


class Measures:
    """Each measure yields rows of one language's column: a title and a cell."""

    NAMES = ("everyday", "ruler", "parseme", "syntax", "speed")

    def __init__(self, lang, args):
        self.lang, self.args = lang, args
        self.recipe = read_recipe(ROOT / "configs" / "recipes" / f"{lang}.toml", args.data)
        self.model = args.model.format(lang=lang)
        self.finder = PipelineFinder(self.model)
        part = ROOT / "assets" / "everyday" / lang / ("dev.tsv" if args.dev else "test.tsv")
        self.gold = read_sentences(Source(path=part, reader="everyday"), self.recipe)

    def everyday(self):
        found = self.finder.find(self.gold, raw=True)
        exact = list(compare(self.gold, found))
        for sentence, _, wrong, missed in exact if self.args.errors else ():
            show_errors(sentence, wrong, missed)
        yield "Everyday text, exact words", prf(exact)
        yield "Everyday text, two shared words", prf(list(compare(self.gold, found, loosely=True)))
        same = [
            any((m.indices, m.lemma.lower()) == (own.indices, own.lemma.lower()) for m in gold.mwes)
            for gold, right, _, _ in exact
            for own in right
        ]
        yield "Right finds under the labelled headword", percent(same)

    def ruler(self):
        if spacy.util.is_package(host := HOSTS[self.lang]):
            found = RulerFinder(host, self.recipe.dictionary[0]).find(self.gold, raw=True)
            yield "The ruler in spaCy's pipeline, exact words", prf(list(compare(self.gold, found)))

    def parseme(self):
        if self.lang in ALL_KINDS and not self.args.dev:
            yield "PARSEME 2.0, every kind", self._parseme(ALL_KINDS[self.lang])
        if self.lang in VERBAL and not self.args.dev:
            set_categories(self.finder.nlp, "verbal")
            yield "PARSEME, verbal", self._parseme(VERBAL[self.lang])

    def _parseme(self, name):
        gold = read_sentences(Source(path=self.args.data / f"parseme/{name}.gz"), self.recipe)
        tagged = tag_sentences(self.finder.nlp, gold, retokenize=True)
        scores = evaluate(gold, (sentence for sentence, _ in tagged))["mwe"]
        return f"{100 * scores['p']:.1f} / {100 * scores['r']:.1f} / **{100 * scores['f']:.1f}**"

    def syntax(self):
        paths = sorted(self.args.data.glob(f"treebanks/{self.lang}_*-ud-test.conllu.gz"))
        pairs = word_pairs(self.finder.nlp, read_sentences(Source(path=paths), self.recipe))
        yield "Universal tags", percent([a.upos == b.upos for a, b in pairs])
        yield "Lemmas", percent([a.lemma == b.lemma for a, b in pairs])
        yield "Unlabelled attachments", percent([a.head == b.head for a, b in pairs])
        labelled = [(a.head, a.deprel) == (b.head, b.deprel) for a, b in pairs]
        yield "Labelled attachments", percent(labelled)

    def speed(self):
        """Against spaCy's pipeline without NER, on text that neither has met in this run."""
        if not spacy.util.is_package(host := HOSTS[self.lang]):
            return
        both = spacy.load(host, exclude=["ner"]), PipelineFinder(self.model).nlp
        text = Text(self.args.data / TEXTS[self.lang])

        def ratio(run, texts):
            theirs, ours = (cpu(partial(run, nlp, texts)) for nlp in both)
            return theirs / ours

        piped, called = (lambda nlp, ts: list(nlp.pipe(ts))), (lambda nlp, ts: list(map(nlp, ts)))

        def paragraphs():
            """Some of the texts have a sentence a line."""
            return [" ".join(text.paragraphs(100)) for _ in range(250)]

        ratio(piped, paragraphs())
        for title, run, take in [
            ("Speed of `nlp.pipe`, paragraphs", piped, paragraphs),
            ("Speed of `nlp.pipe`, sentences", piped, partial(text.sentences, 10_000)),
            ("Speed of `nlp(text)`, one sentence", called, partial(text.sentences, 2000)),
        ]:
            yield title, f"{median(ratio(run, take()) for _ in range(3)):.1f}x"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder with the corpora")
    parser.add_argument("--lang", nargs="+", choices=HOSTS, default=list(HOSTS))
    parser.add_argument("--model", default="spacy_mwe:{lang}", help="a name or folder")
    parser.add_argument("--only", nargs="+", choices=Measures.NAMES, default=Measures.NAMES)
    parser.add_argument("--dev", action="store_true", help="use everyday dev, and no MWE test set")
    parser.add_argument("--errors", action="store_true", help="print wrong (+) and missed (-) MWEs")
    args = parser.parse_args()
    columns = {}
    for lang in args.lang:
        measures = Measures(lang, args)
        columns[lang] = [row for name in args.only for row in getattr(measures, name)()]
    print_table("P / R / F1, or share", columns)


if __name__ == "__main__":
    main()
