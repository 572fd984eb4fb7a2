"""Print random matches of `mwe_ruler` in `en_core_web_sm`, for a reader to judge.

Usage: python benchmarks/ruler_sample.py DICTIONARY TEXT...

Each text has a paragraph a line, and gives an equal share of the matches.
"""

import argparse
import random
from pathlib import Path

import spacy

from spacy_mwe.files import read_lines

PARAGRAPHS = 1000
CONTEXT = 7


def in_context(mwe):
    """The words around a match, with its members in brackets."""
    first, last, members = mwe.indices[0], mwe.indices[-1], set(mwe.indices)
    words = mwe.head.doc[max(0, first - CONTEXT) : last + 1 + CONTEXT]
    return "".join(
        (f"[{word}]" if word.i in members else word.text) + word.whitespace_ for word in words
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path)
    parser.add_argument("texts", type=Path, nargs="+")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="take another for a sample to tune on")
    args = parser.parse_args()
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("mwe_ruler").load_patterns(args.dictionary)
    chooser = random.Random(args.seed)
    for path in args.texts:
        paragraphs = list(filter(None, map(str.strip, read_lines(path))))
        docs = nlp.pipe(chooser.sample(paragraphs, min(PARAGRAPHS, len(paragraphs))))
        found = [mwe for doc in docs for mwe in doc._.mwes]
        for mwe in chooser.sample(found, min(args.matches // len(args.texts), len(found))):
            print(mwe.lemma, in_context(mwe), sep="\t")


if __name__ == "__main__":
    main()
