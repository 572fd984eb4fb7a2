"""Time `mwe_association` beside the pipeline that it is added to.

Usage: python benchmarks/count_component.py MODEL COUNTS TEXT
"""

import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import spacy

from spacy_mwe.files import read_lines


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main(model: str, counts: str, text: str) -> None:
    nlp = spacy.load(model, exclude=["ner"])
    paragraphs = [line.strip() for line in islice(read_lines(Path(text)), 300)]
    docs = []
    seconds = {model: cpu_seconds(lambda: docs.extend(nlp.pipe(paragraphs)))}
    sentences = [sentence.as_doc() for doc in docs for sentence in doc.sents]
    component = nlp.add_pipe("mwe_association")
    component.load_counts(counts, min_count=2)
    seconds["component, paragraphs"] = cpu_seconds(lambda: list(component.pipe(docs)))
    seconds["component, a sentence a call"] = cpu_seconds(lambda: [*map(component, sentences)])
    seconds["reading the pairs"] = cpu_seconds(lambda: [doc._.associations for doc in docs])
    for name, spent in seconds.items():
        share = spent / seconds[model]
        print(f"{name:30} {spent / sum(map(len, docs)) * 1e6:6.1f} µs a word {share:7.1%}")
    print(f"{len(component.table):,} pairs in {len(component.to_bytes()) / 1e6:.1f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
