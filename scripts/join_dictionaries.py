"""Join a language's dictionaries into the one list that its embedded pipeline carries.

It keeps headwords and word classes, and drops glosses, names, and what `grades.tsv` calls no
expression. Usage: python scripts/join_dictionaries.py LANG DATA_FOLDER
"""

import csv
import re
import sys
from collections import defaultdict
from pathlib import Path

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.files import open_output, read_lines
from spacy_mwe.lang import profile
from spacy_mwe.lang.inflection import may_be_infinitive
from spacy_mwe.lexicon.word_classes import word_class_of
from spacy_mwe.training.data import RecipeData
from spacy_mwe.training.recipe import read_recipe

ROOT = Path(__file__).parents[1]
ASSETS = ROOT / "assets" / "dictionary"
# An earlier one's spelling of a headword wins.
SOURCES = {
    "en": "oewn wiktionary-2015 wikdict wiktionary-idioms propbank",
    "de": "wiktionary-en wikdict wiktionary-native wiktionary-translations-2015",
    "nl": "wikdict opentaal odwn wiktionary-omw wiktionary-translations-2015",
    "fr": "wiktionary-en wikdict wiktionary-native",
    "es": "wiktionary-en",
}
NAMES = {"pn", "prop", "name", "num", "numeral", "initialism", "abbr", "abbreviation", "acronym"}
PROPBANK_CLASSES = {"v": "verb", "l": "verb", "n": "noun", "j": "adjective", "r": "adverb"}
SMALL_WORDS = {"of", "the", "and", "de", "in", "on", "for", "a"}


def read_tsv(path):
    return csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE)


def is_name(row, language):
    entry, tags, words = row["entry"], row["tags"], row["entry"].split()
    if row["pos"] in NAMES:
        return True
    is_species = tags.startswith(("noun.plant", "noun.animal")) and not entry.islower()
    is_person = tags.startswith(("noun.person", "noun.location")) and words[-1][0].isupper()
    capitals = all(word[0].isupper() or word in SMALL_WORDS for word in words)
    # Only English and German headwords have capitals for other reasons.
    is_capitalized = language.head_first and entry[0].isupper()
    return is_species or is_person or is_capitalized or (capitals and not entry.islower())


def is_jargon(headword, source, language):
    """French Wiktionary has 40,000 species and terms that no other list has and no text showed."""
    first = re.match(r"\w*'?", headword)[0]
    is_phrase = first in language.function_words | language.before_verb
    is_nominal = not (is_phrase or may_be_infinitive(first, language))
    return is_nominal and (language.code, source) == ("fr", "wiktionary-native")


def dictionary_rows(lang, data):
    """Each row as its headword, word class, source and further traits."""
    for source in SOURCES[lang].split():
        for row in read_tsv(data / "dictionaries" / f"{lang}-{source}.tsv.gz"):
            headword, row["tags"] = " ".join(row["entry"].split()), row["tags"] or ""
            is_several = " " in headword or re.search(r"particle\?|clitic", row["tags"])
            if is_several and not is_name(row, profile(lang)):
                pos = PROPBANK_CLASSES.get(row["pos"], "") if source == "propbank" else row["pos"]
                traits = re.findall(r"^noun\.\w+|proverb|src=\w+", row["tags"])
                yield headword, pos, "light" if row["pos"] == "l" else source, traits


def treebank_rows(lang, data):
    """The words that the treebanks join by the relation `fixed`."""
    # PARSEME's test sets share sentences with them.
    kept_out = RecipeData(read_recipe(ROOT / "configs" / "recipes" / f"{lang}.toml", data)).kept_out
    for path in sorted(data.glob(f"treebanks/{lang}_*-ud-dev.conllu.gz")):
        for sentence in kept_out.remove_from(read_corpus(path)):
            groups = defaultdict(list)
            for word in sentence.words:
                if word.deprel == "fixed":
                    groups[word.head].append(word)
            for head, rest in groups.items():
                words = [sentence.words[head], *rest]
                if all(word.upos not in ("PROPN", "VERB", "X") for word in words):
                    text = " ".join(word.form.lower() for word in words)
                    yield text.replace("' ", "'"), "", "fixed", []


class Joined:
    """Each headword's spelling, word classes, category and traits, by its lower-case form."""

    def __init__(self):
        self.spellings, self.categories = {}, {}
        self.classes, self.sources, self.traits = (defaultdict(kind) for kind in (dict, set, set))

    def add(self, headword, pos, source, traits):
        if not re.search(r"[^\w ',’-]|\d|_", headword):
            key = self.key(headword)
            self.spellings.setdefault(key, headword.replace("’", "'"))
            self.classes[key][word_class_of(pos, short=True)] = None
            self.sources[key].add(source)
            self.traits[key].update(traits)

    def add_own(self, row):
        self.add(row["entry"], row["category"], row["source"], filter(None, [row["grade"]]))
        self.categories.setdefault(self.key(row["entry"]), row["category"])

    def grade(self, row):
        key = self.key(row["entry"])
        self.traits[key] -= {"usual", "depends"}
        self.traits[key].add(row["grade"])
        self.spellings[key] = row["headword"] or self.spellings.get(key, row["entry"])
        if row["pos"]:
            self.classes[key] = {row["pos"]: None}

    def rows(self, language):
        for key, headword in self.spellings.items():
            sources, category = self.sources[key], self.categories.get(key, "")
            if len(sources) == 1 and not self.traits[key] and is_jargon(key, *sources, language):
                continue
            traits = {*self.traits[key], *sources, *[f"sources={len(sources)}"] * bool(sources)}
            for pos in [] if "never" in traits else [*filter(None, self.classes[key])] or [""]:
                own = category if word_class_of(category) == pos else ""
                yield headword, pos, own, " ".join(sorted(traits))

    @staticmethod
    def key(headword):
        return headword.lower().replace("’", "'")


def main(lang, data):
    joined, folder = Joined(), ASSETS / lang
    for row in read_tsv(own) if (own := folder / "own.tsv").exists() else ():
        joined.add_own(row)
    # English has dictionaries enough.
    for row in (*dictionary_rows(lang, data), *(treebank_rows(lang, data) if lang != "en" else ())):
        joined.add(*row)
    for row in read_tsv(folder / "grades.tsv"):
        joined.grade(row)
    with open_output(folder / "dictionary.tsv.gz") as file:
        file.write("entry\tpos\tcategory\ttraits\n")
        file.writelines("\t".join(row) + "\n" for row in joined.rows(profile(lang)))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
