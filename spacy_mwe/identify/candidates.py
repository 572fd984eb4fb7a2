"""The word sets that might be MWEs: proposals, lexicon matches and syntactic shapes."""

from collections import Counter
from dataclasses import dataclass

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.doc.records import read_records
from spacy_mwe.identify.facts import kind_of
from spacy_mwe.identify.lexicon import Found, Lexicon
from spacy_mwe.identify.readings import one_reading
from spacy_mwe.identify.ruler import DEFAULT_CATEGORY
from spacy_mwe.identify.shapes import Shape, shapes, shapes_of
from spacy_mwe.identify.statistics import NO_COUNTS, Statistics
from spacy_mwe.lexicon.citation import citation_form
from spacy_mwe.lexicon.entry import NOUN, VERB
from spacy_mwe.lexicon.word_classes import word_class_of

# In `doc.user_data`: token positions, category and probability of what a transformer proposes.
PROPOSALS_KEY = "mwe_proposals"


@dataclass(slots=True)
class Candidate:
    """A set of words, and who proposes it."""

    words: Words
    decoded: str | None = None  # The decoder's category.
    proposed: str | None = None  # The transformer's category, and its probability.
    chance: float = 0.0
    known: Found | None = None  # A match of one of the corpus's MWEs.
    listed: Found | None = None  # A match of a dictionary's entry.
    shape: Shape | None = None

    @property
    def is_only_a_shape(self) -> bool:
        return not (self.decoded or self.proposed or self.known or self.listed)

    def category(self, parse: Parse, lexicon: Lexicon) -> str:
        statistics, guess = lexicon.statistics, self.proposed or self.decoded
        if guess and word_class_of(guess) == NOUN and not any(map(parse.is_verb, self.words)):
            return guess  # "The check in" is no verb, though the entry is one.
        for found in (self.known, self.listed):
            if found and found.entry.category:
                return found.entry.category
        if self.listed and (usual := statistics.kinds.get(kind_of(self.listed.entry))):
            # The network tells verbal categories apart best, but the dictionary knows the class.
            return (
                guess if guess and word_class_of(guess) == VERB == word_class_of(usual) else usual
            )
        if guess:
            return guess
        # The usual category of this shape, leaning to those that its words are known for.
        members: Counter[str] = Counter()
        for i in self.words:
            known = statistics.words.get(parse.lemma(i), NO_COUNTS).expressions
            members.update({category: n / sum(known.values()) for category, n in known.items()})
        rates = (statistics.shapes[self.shape] if self.shape else members) or statistics.categories
        options = [c for c in sorted(rates) if c] or [DEFAULT_CATEGORY]
        return max(options, key=lambda c: rates[c] * (members[c] + 0.1))

    def lemma(self, parse: Parse, lexicon: Lexicon, category: str) -> str:
        for found in (self.listed, self.known):
            if found and lexicon.is_certain(parse, found.entry, self.words):
                return found.entry.lemma
        return citation_form(parse, self.words, category, lexicon.mend)


def find_candidates(parse: Parse, lexicon: Lexicon) -> list[Candidate]:
    """All candidates in text order."""
    found = _proposals(parse)
    proposed, history = set(found), lexicon.history
    for match in one_reading(parse, lexicon.matches(parse)):
        number, entry, words, fit = match
        if words in proposed or lexicon.is_plausible[number, fit]:
            candidate = found.get(words) or found.setdefault(words, Candidate(words))
            if annotated := history[number].annotated:
                old = candidate.known
                if not old or (annotated, entry.keys) > (history[old[0]].annotated, old.entry.keys):
                    candidate.known = match
            if entry.is_listed:
                old = candidate.listed
                if not old or _preference(match) < _preference(old):
                    candidate.listed = match
    statistics = lexicon.statistics
    floors = statistics.shape_floors
    for shape, members in shapes(parse, statistics.shape_endings):
        if shape in floors and promise(parse, members, statistics) >= floors[shape]:
            words = tuple(sorted(members))
            found[words] = found.get(words) or Candidate(words)
    for words, candidate in found.items():
        known = (shape for shape in shapes_of(parse, words) if shape in statistics.shapes)
        candidate.shape = next(known, None)
    return [found[words] for words in sorted(found)]


def promise(parse: Parse, words: Words, statistics: Statistics) -> float:
    """How much more often than others these words are part of an MWE."""
    product = 1.0
    for i in words:
        product *= statistics.lift[parse.lemmas[i]]
    return product


def _preference(match: Found) -> tuple[str, int]:
    """Of a dictionary's entries on the same words, the one that fits, and then the first."""
    return match.fit[0], match.number


def _proposals(parse: Parse) -> dict[Words, Candidate]:
    """The MWEs that the Docs already have, and those that a transformer left on them."""
    found: dict[Words, Candidate] = {}
    for number, doc in enumerate(parse.docs):
        for record in read_records(doc):
            if words := parse.words_at(number, record.indices):
                found[words] = Candidate(words, decoded=record.category)
        for positions, category, chance in doc.user_data.get(PROPOSALS_KEY, ()):
            if words := parse.words_at(number, positions):
                candidate = found.setdefault(words, Candidate(words))
                candidate.proposed, candidate.chance = category, chance
    return found
