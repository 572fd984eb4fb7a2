"""Join five English dictionaries into the one list that the embedded pipeline carries.

It keeps headwords and word classes, and drops glosses, names, and what `grades.tsv` calls no
expression. Usage: python scripts/english_dictionary.py DATA_FOLDER
"""

import csv
import re
import sys
from collections import defaultdict
from pathlib import Path

from spacy_mwe.files import open_output, read_lines
from spacy_mwe.lexicon.word_classes import word_class_of

FOLDER = Path(__file__).parents[1] / "assets" / "dictionary" / "en"
# An earlier one's spelling of a headword wins.
SOURCES = ["oewn", "wiktionary-2015", "wikdict", "wiktionary-idioms", "propbank"]
NAMES = {"pn", "prop", "num", "numeral", "initialism"}
PROPBANK_CLASSES = {"v": "verb", "l": "verb", "n": "noun", "j": "adjective", "r": "adverb"}
SMALL_WORDS = {"of", "the", "and", "de", "in", "on", "for", "a"}


def read_tsv(path):
    return csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE)


def is_name(row):
    words = row["entry"].split()
    is_species = (
        row["tags"].startswith(("noun.plant", "noun.animal")) and not row["entry"].islower()
    )
    is_person = row["tags"].startswith(("noun.person", "noun.location")) and words[-1][0].isupper()
    capitals = all(word[0].isupper() or word in SMALL_WORDS for word in words)
    return (
        row["pos"] in NAMES or is_species or is_person or (capitals and not row["entry"].islower())
    )


def gather(data):
    """Each headword's spelling, word classes and traits, by its lower-case form."""
    spellings, classes, traits = {}, defaultdict(dict), defaultdict(set)
    for source in SOURCES:
        for row in read_tsv(data / "dictionaries" / f"en-{source}.tsv.gz"):
            headword = " ".join(row["entry"].split())
            row["tags"] = row["tags"] or ""
            if " " not in headword or re.search(r"[^\w ',’-]|\d|_", headword) or is_name(row):
                continue
            key = headword.lower()
            spellings.setdefault(key, headword)
            pos = PROPBANK_CLASSES.get(row["pos"], "") if source == "propbank" else row["pos"]
            classes[key][word_class_of(pos, short=True)] = None
            traits[key].add("light" if row["pos"] == "l" else source)
            traits[key].update(re.findall(r"^noun\.\w+|proverb|src=\w+", row["tags"]))
    return spellings, classes, traits


def main(data):
    spellings, classes, traits = gather(data)
    for found in traits.values():
        found.add(f"sources={len(found & {*SOURCES, 'light'})}")
    for row in read_tsv(FOLDER / "grades.tsv"):
        key = row["entry"].lower()
        traits[key].add(row["grade"])
        spellings[key] = row["headword"] or spellings.get(key, row["entry"])
        if row["pos"]:
            classes[key] = {row["pos"]: None}
    with open_output(FOLDER / "dictionary.tsv.gz") as file:
        file.write("entry\tpos\ttraits\n")
        for key, headword in spellings.items():
            for pos in [] if "never" in traits[key] else [*filter(None, classes[key])] or [""]:
                file.write(f"{headword}\t{pos}\t{' '.join(sorted(traits[key]))}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
