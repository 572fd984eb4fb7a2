"""The word sets that might be MWEs: proposals, lexicon matches and syntactic shapes."""

from collections import Counter
from dataclasses import dataclass

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.doc.records import read_records
from spacy_mwe.identify.facts import kind_of
from spacy_mwe.identify.lexicon import Found, Lexicon
from spacy_mwe.identify.shapes import Shape, shapes
from spacy_mwe.identify.statistics import NO_COUNTS
from spacy_mwe.lexicon.citation import citation_form
from spacy_mwe.lexicon.entry import VERB
from spacy_mwe.lexicon.word_classes import word_class_of

# These limits drop most candidates before any feature is computed, at no cost in dev F1.
_SURE_RATE, _MIN_PROMISE = 0.25, 0.06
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

    def category(self, parse: Parse, lexicon: Lexicon) -> str:
        for found in (self.known, self.listed):
            if found and found.entry.category:
                return found.entry.category
        statistics, guess = lexicon.statistics, self.proposed or self.decoded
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
        return max((c for c in sorted(rates) if c), key=lambda c: rates[c] * (members[c] + 0.1))

    def lemma(self, parse: Parse, lexicon: Lexicon, category: str) -> str:
        for found in (self.listed, self.known):
            if found and lexicon.is_certain(parse, found.entry, self.words):
                return found.entry.lemma
        return citation_form(parse, self.words, category, lexicon.mend)


def find_candidates(parse: Parse, lexicon: Lexicon) -> list[Candidate]:
    """All candidates in text order."""
    found = _proposals(parse)
    proposed, history = set(found), lexicon.history
    for match in lexicon.matches(parse):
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
    rates, lift, lemmas = statistics.shape_rates, statistics.lift, parse.lemmas
    for shape, members in shapes(parse, statistics.shape_endings):
        if rate := rates.get(shape):
            words = tuple(sorted(members))
            if words in found:
                found[words].shape = shape
                continue
            # The shape's rate of MWEs, raised or lowered by how often these words are in one.
            promise = rate
            for i in words:
                promise *= lift[lemmas[i]]
            if rate >= _SURE_RATE or promise >= _MIN_PROMISE:
                found[words] = Candidate(words, shape=shape)
    return [found[words] for words in sorted(found)]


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
