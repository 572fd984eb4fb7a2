"""What a corpus says about its MWEs, as counts, and the lexicon that they add up to.

Everything is one Counter, so that training can take a part of the corpus out by subtraction.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from spacy_mwe.identify.dictionary_form import dictionary_form, main_verb, separate_particle
from spacy_mwe.identify.matching import Keys, Matcher, loosest_link, word_keys
from spacy_mwe.identify.parse import Memo, Parse
from spacy_mwe.identify.shapes import Shape, Words, endings, shape_of, shapes
from spacy_mwe.lang.inflection import infinitives
from spacy_mwe.lang.particles import PARTICLES, bare_verb, particle_verb

Counts = Counter[tuple[Any, ...]]
# A match's closeness, and whether it has a verb.
Fit = tuple[int, bool]

# A shape is worth proposing if at least this many of its occurrences, and this share, were MWEs.
_MIN_SHAPE_HITS, _MIN_SHAPE_RATE = 2, 0.01
# Likewise for matches. A dictionary entry that the corpus lacks starts from the second rate.
_MIN_MATCH_RATE, _LISTED_RATE = 0.03, 0.1
_MAX_MATCHES_PER_HIT = 100
_MIN_STEM, _MAX_ENDING = 4, 3


@dataclass
class Entry:
    """An expression. `facts` counts what its occurrences and its matches were like."""

    keys: Keys
    facts: Counts = field(default_factory=Counter)
    count: int = 0
    listed: bool = False
    category: str = ""
    lemma: str = ""
    plausible: dict[Fit, bool] = field(default_factory=dict)

    def most_common(self, kind: str) -> str:
        values = [(-n, fact[1]) for fact, n in self.facts.items() if fact[0] == kind]
        return min(values)[1] if values else ""


def keys_of_mwe(parse: Parse, words: Words) -> Keys:
    """An MWE's sorted lemmas. A separable verb is one key, written apart or not."""
    keys = {i: parse.lemma(i) for i in words}
    if parse.lang in PARTICLES and (verb := main_verb(parse, words)) is not None:
        keys[verb] = bare_verb(parse.forms[verb], keys[verb], parse.lang)
        if (particle := separate_particle(parse, verb, words)) is not None:
            keys[verb] = particle_verb(
                parse.forms[verb], keys[verb], parse.forms[particle], parse.lang
            )
            del keys[particle]
    return tuple(sorted(keys.values()))


def describe(parse: Parse, words: Words) -> Iterator[tuple[str, Any]]:
    """What is compared between a match and the known occurrences of its entry."""
    yield "forms", " ".join(parse.forms[i] for i in words)
    yield "frozen", " ".join(sorted(parse.forms[i] for i in words if not parse.is_verb(i)))
    yield "order", " ".join(parse.lemmas[i][:3] for i in words)
    yield "shape", shape_of(parse, words)
    yield "gap", " ".join(parse.pos[i] for i in range(words[0], words[-1]) if i not in words)[:24]


def count_sentence(gold: Parse, predicted: Parse, mwes: dict[Words, str]) -> Iterator[tuple]:
    """The facts in an annotated sentence, which `predicted` parses as new text would be parsed."""
    for i, form in enumerate(gold.forms):
        yield "form", form, gold.lemma(i)
        if gold.is_verb(i):
            yield "verb", gold.lemma(i)
    for words, category in mwes.items():
        keys = keys_of_mwe(gold, words)
        yield "entry", keys, "category", category
        yield "entry", keys, "lemma", dictionary_form(gold, words)
        for fact in describe(gold, words):
            yield "entry", keys, *fact
    for shape, members in shapes(predicted, range(len(predicted.forms))):
        yield "shape", shape, mwes.get(tuple(sorted(members)), "")


class Lexicon:
    """The entries, shapes and word statistics in a corpus's counts."""

    def __init__(self, lang: str, counts: Counts) -> None:
        self.lang = lang
        self.entries: dict[Keys, Entry] = {}
        self.shapes: dict[Shape, Counter[str]] = defaultdict(Counter)
        self.frequency: Counter[str] = Counter()
        lemmas: dict[str, dict[str, int]] = defaultdict(dict)
        self._verb_stems: set[str] = set()
        for (kind, subject, *rest), n in counts.items():
            if kind == "form":
                lemmas[subject][rest[0]] = n
                self.frequency[rest[0]] += n
            elif kind == "verb":
                self._verb_stems.update([subject, *_stems(subject)])
            elif kind == "shape":
                self.shapes[subject][rest[0]] = n
            else:
                entry = self.entries.get(subject) or self.entries.setdefault(
                    subject, Entry(subject)
                )
                entry.facts[tuple(rest)] = n
        self.shapes = {
            shape: found for shape, found in self.shapes.items() if _is_worthwhile(found)
        }
        # A frequent form has a few stray lemmas, from typos, that would match everywhere.
        self._lemmas = {
            form: {lemma for lemma, n in found.items() if 20 * n >= sum(found.values())}
            for form, found in lemmas.items()
        }
        self.shape_rates = {s: 1 - found[""] / found.total() for s, found in self.shapes.items()}
        self.lift = Memo(self._lift)
        self.shape_endings = endings(self.shapes)
        self._index_entries()

    def _index_entries(self) -> None:
        self.matcher: Matcher[Entry] = Matcher(self.lang, self.keys_of)
        # For each lemma, the categories of the expressions that have it, and their occurrences.
        self.expressions: dict[str, Counter[str]] = defaultdict(Counter)
        self.occurrences: Counter[str] = Counter()
        self._fits: Counts = Counter()
        for keys, entry in sorted(self.entries.items()):
            entry.count = sum(n for fact, n in entry.facts.items() if fact[0] == "category")
            entry.listed = any(fact[0] == "listed" for fact in entry.facts)
            entry.category = entry.most_common("category")
            entry.lemma = entry.most_common("lemma") or entry.most_common("listed")
            for fact, n in entry.facts.items():
                if fact[0] == "match" and entry.count:
                    self._fits[fact[1:]] += n
            for key in keys if entry.count else ():
                self.expressions[key][entry.category] += 1
                self.occurrences[key] += entry.count
        for keys, entry in self.entries.items():
            # An entry of function words that is hardly ever right would be most of the matching.
            if (entry.count or entry.listed) and self._is_useful(entry):
                self.matcher.add(keys, entry)
        self.categories = Counter(entry.category for entry in self.entries.values() if entry.count)
        self._stems: dict[str, set[str]] = defaultdict(set)
        for form, lemmas in self._lemmas.items():
            for lemma in lemmas & self.occurrences.keys():
                for stem in (*_stems(form), *_stems(lemma)):
                    self._stems[stem].add(lemma)
        self._stem_starts = {stem[:_MIN_STEM] for stem in self._stems}

    def is_like_verb(self, lemma: str) -> bool:
        """Whether a word shares its stem with a verb, as nouns for actions do (`decision`)."""
        return any(lemma[: max(_MIN_STEM, len(lemma) - n)] in self._verb_stems for n in range(5))

    def _is_useful(self, entry: Entry) -> bool:
        matches = sum(n for fact, n in entry.facts.items() if fact[0] == "match")
        return matches < _MAX_MATCHES_PER_HIT * (entry.count + 0.5)

    def _lift(self, lemma: str) -> float:
        """Above 1 for a word that is in an MWE more often than one time in twenty."""
        return sqrt(20 * (self.occurrences[lemma] + 0.05) / (self.frequency[lemma] + 2))

    def keys_of(self, form: str, lemma: str) -> set[str]:
        """A word's keys, whatever the lemmatizer made of it."""
        keys = word_keys(form, lemma, self.lang)
        if not form[0].isalpha():
            return keys
        if form in self._lemmas:
            for known in self._lemmas[form] - keys:
                keys |= word_keys(form, known, self.lang)
            return keys
        # The lemmatizer errs most on forms that it never saw. They may share a stem with a key.
        if form[:_MIN_STEM] in self._stem_starts:
            keys.update(next((self._stems[s] for s in _stems(form) if s in self._stems), ()))
        if lemma not in self.frequency:
            keys.update(infinitives(form, self.lang))
        for particle in PARTICLES.get(self.lang, ()):
            if form.startswith(particle):
                verb = form.removeprefix(particle)
                lemmas = self._lemmas.get(verb) or self._lemmas.get(verb.removeprefix("zu"))
                keys.update(particle + lemma for lemma in lemmas or ())
        return keys

    def matches(self, parse: Parse, sentence: range) -> Iterator[tuple[Entry, Words, Fit]]:
        for entry, places in self.matcher(parse, sentence):
            words = tuple(sorted(set(sum(places, ()))))
            yield entry, words, (closeness(parse, words), not parse.verbs.isdisjoint(words))

    def count_matches(self, parse: Parse, mwes: dict[Words, str]) -> Iterator[tuple]:
        """For each match in an annotated sentence: how it fits, and whether it is right."""
        for entry, words, fit in self.matches(parse, range(len(parse.forms))):
            yield "entry", entry.keys, "match", *fit, words in mwes

    def is_plausible(self, entry: Entry, fit: Fit) -> bool:
        """Whether such matches were right often enough: this entry's, or else those of others."""
        if fit not in entry.plausible:
            hits, misses = (self._fits[*fit, right] for right in (True, False))
            usual = (
                (hits + 1) / (hits + misses + 5) if entry.count else _LISTED_RATE * (fit[0] == 1)
            )
            hits, misses = (entry.facts["match", *fit, right] for right in (True, False))
            entry.plausible[fit] = (hits + 2 * usual) / (hits + misses + 2) >= _MIN_MATCH_RATE
        return entry.plausible[fit]

    def needed(self, counts: Counts) -> Iterable[tuple[tuple, int]]:
        """The counts without those of shapes that are never proposed."""
        return (
            (fact, n) for fact, n in counts.items() if fact[0] != "shape" or fact[1] in self.shapes
        )


def closeness(parse: Parse, words: Words) -> int:
    """1 for words that are adjacent or form a subtree, up to 4 for unrelated ones."""
    return 1 if words[-1] - words[0] < len(words) else loosest_link(parse, words)


def _is_worthwhile(categories: Counter[str]) -> bool:
    hits = categories.total() - categories[""]
    return hits >= max(_MIN_SHAPE_HITS, _MIN_SHAPE_RATE * categories.total())


def _stems(word: str) -> list[str]:
    """The word less a short ending, longest first."""
    return [word[:n] for n in range(len(word), max(_MIN_STEM, len(word) - _MAX_ENDING) - 1, -1)]
