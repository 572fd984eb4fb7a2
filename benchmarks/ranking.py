"""Judge the default ranking in three languages, and fit the weights that we ship.

Usage: python benchmarks/ranking.py DATA nl.parquet en.parquet de.parquet [WEIGHTS.json]

The counts are of every relation. Each figure is an average precision, as a multiple of frequency's.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from dictionary_pairs import corpus_pairs, dictionary_pairs

from spacy_mwe.association.counting import count_files
from spacy_mwe.association.counts import PAIR, Counts
from spacy_mwe.association.evidence import gather_evidence
from spacy_mwe.association.features import EVIDENCE_OF
from spacy_mwe.association.fitting import Judged, cross_validate, regress
from spacy_mwe.association.measures import DEFAULT
from spacy_mwe.association.ranking import GROUP, add_default_score
from spacy_mwe.association.relations import DEFAULT_RELATIONS, RELATIONS
from spacy_mwe.association.weights import save_weights
from spacy_mwe.evaluate.gold_lists import GoldLists
from spacy_mwe.evaluate.ranking import score_ranking
from spacy_mwe.files import read_lines

SOURCE = (
    "DUCAME 3.0 (Jan Odijk), the verbs' prepositions in Alpino (Gertjan van Noord and others) and "
    "in STREUSLE (Nathan Schneider and others), the German and English MWEs of PARSEME 1.1 (Carlos "
    "Ramisch and others), and the headwords of Dutch, English and German wordnets and Wiktionaries"
)
FEWEST_KNOWN, FEWEST_PARSEME = 100, 50
MOST_KNOWN = 600  # A longer list weighs no more than one of this length.
CROSS_VALIDATED = [("DUCAME", "obj"), ("Alpino", "verb-prep"), ("en", "amod"), ("en", "compound")]
PARSEME = {"de": "1.1/DE/train.parsemetsv.gz", "en": "1.1/EN/train.cupt.gz"}
# No weights are fitted on these. Each is both the corpus and the list.
OTHER_PARSEME = {"es": "1.1/ES/train.cupt.gz", "hr": "1.1/HR/train.cupt.gz"}


class Task(NamedTuple):
    name: str
    lang: str
    pairs: pl.DataFrame
    known: np.ndarray

    @property
    def group(self) -> str:
        return self.pairs.head(1).select(GROUP).item()

    def judged(self) -> Judged:
        judged = Judged.of(self.pairs, self.known, np.zeros_like(self.known))
        return judged._replace(importance=judged.importance * min(1, MOST_KNOWN / self.known.sum()))

    def precision(self, score: np.ndarray) -> float:
        return score_ranking(score, self.known, np.zeros_like(self.known))["average_precision"]


def streusle_verbs(path: Path) -> list[str]:
    """The verbs with a fixed preposition: `rely on`."""
    rows = (line.split("\t") for line in read_lines(path))
    return [cells[12] for cells in rows if cells[11:12] == ["V.IAV"]]


def listed_tasks(
    name: str,
    lang: str,
    evidence: pl.DataFrame,
    listed: pl.DataFrame,
    kinds: list[str],
    fewest: int,
) -> list[Task]:
    """A task for each of these relations in which enough of the listed pairs occur."""
    marked = evidence.join(listed.with_columns(known=True), PAIR, "left", maintain_order="left")
    tables = (marked.filter(kind=kind) for kind in kinds)
    tasks = (Task(name, lang, pairs, pairs["known"].is_not_null().to_numpy()) for pairs in tables)
    return [task for task in tasks if task.known.sum() >= fewest]


def parseme_tasks(path: Path, lang: str, evidence: pl.DataFrame) -> list[Task]:
    name, listed = f"PARSEME {lang}", corpus_pairs(path, lang)
    return listed_tasks(name, lang, evidence, listed, [*DEFAULT_RELATIONS], FEWEST_PARSEME)


def tasks_of(data: Path, counts: Counts) -> list[Task]:
    lang = counts.lang
    evidence = gather_evidence(counts).drop("other_nouns", "other_verbs", "usual")
    listed = dictionary_pairs(sorted(data.glob(f"dictionaries/{lang}-*")), lang)
    # Dictionaries do not tell a verb's preposition from its particle.
    kinds = [kind for kind in RELATIONS if kind != "verb-prep"]
    tasks = listed_tasks(lang, lang, evidence, listed, kinds, FEWEST_KNOWN)
    if lang in PARSEME:
        tasks += parseme_tasks(data / "parseme" / PARSEME[lang], lang, evidence)
    if lang == "en":
        pairs = evidence.filter(kind="verb-prep")
        listed_verbs = streusle_verbs(data / "streusle/streusle.ud_train.conllulex.gz")
        known = (pairs["verb"] + " " + pairs["noun"]).is_in(listed_verbs).to_numpy()
        tasks.append(Task("STREUSLE", lang, pairs, known))
    if lang == "nl":
        ducame = data / "dutch/ducame-verb-object.tsv"
        alpino = data / "dutch/alpino-verb-preposition.tsv"
        verbs = pl.read_csv(alpino, separator="\t")["verb"].implode()
        for name, path, pairs in (
            ("DUCAME", ducame, evidence.filter(kind="obj")),
            ("Alpino", alpino, evidence.filter(pl.col("verb").is_in(verbs), kind="verb-prep")),
        ):
            tasks.append(Task(name, lang, pairs, GoldLists(path).match(pairs)[0]))
    return tasks


def main(data: Path, counts: list[Path], output: Path | None) -> None:
    tasks = [task for path in counts for task in tasks_of(data, Counts.load(path))]
    for lang, name in OTHER_PARSEME.items():
        path = data / "parseme" / name
        counted = count_files(path, relations=DEFAULT_RELATIONS, lang=lang)
        tasks += parseme_tasks(path, lang, gather_evidence(counted))
    fitted = {}
    print("| relation | list | pairs | known | frequency | unseen language | cross-validated |")
    for group in EVIDENCE_OF:
        some = [task for task in tasks if task.group == group]
        lists = [(task.lang, task.judged()) for task in some if task.lang not in OTHER_PARSEME]
        fitted[group] = regress([judged for _, judged in lists], group)
        unseen = dict.fromkeys(OTHER_PARSEME, fitted[group]) | {
            lang: regress([judged for other, judged in lists if other != lang], group)
            for lang in dict(lists)
        }
        for task in some:
            kind, base = task.pairs["kind"][0], task.precision(task.pairs["frequency"].to_numpy())
            scored = add_default_score(task.pairs, {group: unseen[task.lang]})
            scores = [scored[DEFAULT].to_numpy()]
            if (task.name, kind) in CROSS_VALIDATED:
                scores.append(cross_validate(scored, task.known, np.zeros_like(task.known)))
            ratios = [f"{task.precision(score) / base:.2f}x" for score in scores]
            cells = [f"`{kind}`", task.name, f"{len(task.known):,}", f"{task.known.sum():,}"]
            print("|", " | ".join([*cells, f"{base:.3f}", *ratios, ""][:7]), "|", flush=True)
    if output:
        save_weights(fitted, output, SOURCE)


if __name__ == "__main__":
    paths = [Path(argument) for argument in sys.argv[1:]]
    main(paths[0], paths[1:4], paths[4] if len(paths) > 4 else None)
