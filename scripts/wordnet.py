"""The verbal expressions, examples and lemmas in WordNet's database files."""

import re

from spacy_mwe.files import read_lines

# In glosses, `have` and `do` are nearly always literal.
LIGHT_VERBS = {
    "take": "takes took taken taking",
    "make": "makes made making",
    "give": "gives gave given giving",
    "pay": "pays paid paying",
}
# WordNet's files of nouns for acts, cognition, communication, events and feelings.
ABSTRACT_FILES = {"04", "09", "10", "11", "12"}
_LEMMAS = {form: verb for verb, forms in LIGHT_VERBS.items() for form in [verb, *forms.split()]}
_PHRASE = re.compile(rf"\b({'|'.join(_LEMMAS)}) an? ([a-z]+)(?= ([a-z]+)|)")
_INFLECTED = {"NNS": "noun", "VBD": "verb", "VBG": "verb", "VBN": "verb", "VBZ": "verb"}
_PLURALS = [("s", ""), ("es", ""), ("ies", "y")]
_ENDINGS = {
    "noun": _PLURALS,
    "verb": [*_PLURALS, ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
}


def entries(folder, name):
    return [line for line in read_lines(folder / name) if not line.startswith(" ")]


def licence(folder):
    """The notice that heads every file."""
    notice = (line for line in read_lines(folder / "index.verb") if line.startswith(" "))
    return "".join(line.strip().partition(" ")[2] + "\n" for line in notice)


def multiword_verbs(folder):
    """Headwords such as `give up` and `kick the bucket`."""
    verbs = (line.split()[0] for line in entries(folder, "index.verb"))
    return [verb.replace("_", " ") for verb in verbs if "_" in verb]


def light_verb_phrases(folder):
    """Light verbs have few headwords, but glosses use them: the verb `walk` is "take a walk"."""
    nouns, verbs = entries(folder, "data.noun"), entries(folder, "data.verb")
    # Senses that are abstract and derived from a verb.
    senses = {
        line[:8] for line in nouns if line[9:11] in ABSTRACT_FILES and re.search(r"\+ \d+ v", line)
    }
    actions = set()
    for word, _, count, *rest in map(str.split, entries(folder, "index.noun")):
        if senses.intersection(rest[-int(count) :][:2]):
            actions.add(word)
    adjectives = {line.split()[0] for line in entries(folder, "index.adj")}
    phrases = set()
    for line in nouns + verbs:
        for verb, first, second in _PHRASE.findall(line.partition("|")[2]):
            noun = second if first in adjectives and second in actions else first
            if noun in actions and (noun == second or first not in adjectives or not second):
                phrases.add(f"{_LEMMAS[verb]} {noun}")
    return sorted(phrases)


def example_sentences(folder):
    """The examples in the glosses, which are short and conversational."""
    glosses = (
        line for pos in ("verb", "noun", "adj", "adv") for line in entries(folder, f"data.{pos}")
    )
    return [text for line in glosses for text in re.findall(r'"([^"]+)"', line.partition("|")[2])]


class LemmaMender:
    """A small network guesses `controll` and `drew`. WordNet knows better, given the tag."""

    def __init__(self, folder):
        self.known, self.irregular = {}, {}
        for pos in _ENDINGS:
            self.known[pos] = {line.split()[0] for line in entries(folder, f"index.{pos}")}
            self.irregular[pos] = dict(line.split()[:2] for line in entries(folder, f"{pos}.exc"))

    def __call__(self, form, lemma, tag):
        if not (pos := _INFLECTED.get(tag)) or not form.isalpha():
            return lemma
        form, known = form.lower(), self.known[pos]
        # An unchanged verb is suspect, but EWT leaves nouns such as `goods` in the plural.
        if pos == "noun" if lemma == form else lemma in known:
            return lemma
        guesses = [self.irregular[pos].get(form)]
        guesses += (form.removesuffix(a) + b for a, b in _ENDINGS[pos] if form.endswith(a))
        return next((guess for guess in guesses if guess in known), lemma)
