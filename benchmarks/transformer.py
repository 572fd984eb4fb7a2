"""Train and score transformer pipelines, and print their table in docs/results.md.

The corpora, the work folder and the filling in of missing syntax are those of accuracy.py.
"""

import json
import time
import tomllib

import spacy
from accuracy import Run, argument_parser

from spacy_mwe.training.config import load_config
from spacy_mwe.training.data import read_related
from spacy_mwe.training.held_out import HeldOut, train_network
from spacy_mwe.training.network import new_network
from spacy_mwe.training.package import save_pipeline
from spacy_mwe.training.selector import add_selector

STEPS = ("syntax", "transformer_network", "transformer_selector")


class TransformerRun(Run):
    def transformer_network(self):
        nlp = new_network(load_config(self.settings["lang"], transformer=self.settings["encoder"]))
        dataset = self._dataset(nlp, "marks")
        dataset.set_related(read_related(self._paths("related"), self.test))
        train_network(nlp, dataset).to_disk(self.folder / "transformer_network")
        return {}

    def transformer_selector(self):
        held_out = HeldOut.from_disk(self.folder / "transformer_network")
        scores_held_out = add_selector(held_out)
        save_pipeline(held_out.nlp, self.folder / "transformer_model")
        nlp = spacy.load(self.folder / "transformer_model")
        start = time.process_time()
        scores = self._score(nlp)
        seconds = time.process_time() - start
        words = sum(len(sentence.words) for sentence in self.test)
        return {
            "held_out": scores_held_out,
            "full": scores,
            "scoring": seconds,
            "speed": words / seconds,
        }


def with_encoders(corpora):
    for name, settings in corpora.items():
        if "encoder" in settings:
            yield name, {**settings, "related": []}
        if "related" in settings:
            yield f"{name}+related", settings


def row(name, encoder, folder):
    results = [json.loads((folder / f"{step}.json").read_text()) for step in STEPS]
    last = results[-1]
    scores = (f"{100 * last['full'][key]['f']:.1f}" for key in ("mwe", "unseen", "discontinuous"))
    minutes = (sum(result["seconds"] for result in results) - last["scoring"]) / 60
    cells = [name.replace("-", " "), f"`{encoder.partition('/')[2]}`", *scores]
    return f"| {' | '.join(cells)} | {minutes:.0f} | {last['speed']:.0f} |"


def main():
    args = argument_parser(__doc__, STEPS).parse_args()
    corpora = dict(with_encoders(tomllib.loads(args.corpora.read_text(encoding="utf-8"))))
    print("| Corpus | Encoder | F1 | Unseen | Discontinuous | Minutes | Words a second |")
    print("| --- | --- | --: | --: | --: | --: | --: |")
    for name in args.only or corpora:
        run = TransformerRun(corpora[name], args.data, args.work / name)
        for step in args.steps:
            run.do(step)
        if STEPS[-1] in args.steps:
            print(row(name, corpora[name]["encoder"], run.folder), flush=True)


if __name__ == "__main__":
    main()
