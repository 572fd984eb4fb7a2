"""The word sets that might be MWEs: proposals, lexicon matches and syntactic shapes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from spacy_mwe.identify.dictionary_form import dictionary_form
from spacy_mwe.identify.lexicon import Entry, Lexicon, keys_of_mwe
from spacy_mwe.identify.parse import Parse
from spacy_mwe.identify.shapes import Shape, Words, shapes

# These limits drop most candidates before any feature is computed, at no cost in dev F1.
_SURE_RATE, _MIN_PROMISE = 0.25, 0.06
# In `doc.user_data`: token positions, category and probability of what a transformer proposes.
PROPOSALS_KEY = "mwe_proposals"


@dataclass(slots=True)
class Candidate:
    """A set of words, and who proposes it."""

    words: Words
    decoded: str | None = None  # the decoder's category
    proposed: str | None = None  # the transformer's category, and its probability
    chance: float = 0.0
    entry: Entry | None = None
    listed: bool = False
    shape: Shape | None = None

    def category(self, parse: Parse, lexicon: Lexicon) -> str:
        if self.entry and self.entry.category:
            return self.entry.category
        if guess := self.proposed or self.decoded:
            return guess
        # The usual category of this shape, leaning to those that its words are known for.
        members: Counter[str] = Counter()
        for i in self.words:
            known = lexicon.expressions.get(parse.lemma(i), Counter())
            members.update({category: n / known.total() for category, n in known.items()})
        usual = (lexicon.shapes[self.shape] if self.shape else members) or lexicon.categories
        return max((c for c in sorted(usual) if c), key=lambda c: usual[c] * (members[c] + 0.1))

    def lemma(self, parse: Parse, lexicon: Lexicon) -> str:
        entry = self.entry or lexicon.entries.get(keys_of_mwe(parse, self.words))
        return entry.lemma if entry and entry.lemma else dictionary_form(parse, self.words)


def find_candidates(
    parse: Parse, sentence: range, lexicon: Lexicon, proposed: list[Candidate]
) -> list[Candidate]:
    """A sentence's candidates, starting from those that the networks proposed for it."""
    found = {candidate.words: candidate for candidate in proposed}
    sure = set(found)
    for entry, words, fit in lexicon.matches(parse, sentence):
        if words in sure or lexicon.is_plausible(entry, fit):
            candidate = found.get(words) or found.setdefault(words, Candidate(words))
            candidate.listed |= entry.listed
            known = candidate.entry
            if known is None or (entry.count, entry.keys) > (known.count, known.keys):
                candidate.entry = entry
    for shape, members in shapes(parse, sentence, lexicon.shape_endings):
        if rate := lexicon.shape_rates.get(shape):
            words = tuple(sorted(members))
            if words in found:
                found[words].shape = shape
            elif rate >= _SURE_RATE or _promise(parse, words, rate, lexicon) >= _MIN_PROMISE:
                found[words] = Candidate(words, shape=shape)
    return [found[words] for words in sorted(found)]


def _promise(parse: Parse, words: Words, rate: float, lexicon: Lexicon) -> float:
    """A shape's rate of MWEs, raised or lowered by how often these words are in one."""
    for i in words:
        rate *= lexicon.lift[parse.lemmas[i]]
    return rate


def proposals(parse: Parse) -> Iterable[Candidate]:
    """The MWEs that the Doc already has, and those that a transformer left on it."""
    found: dict[Words, Candidate] = {}
    for mwe in parse.doc._.mwes:
        if words := parse.words_at(mwe.indices):
            found[words] = Candidate(words, decoded=mwe.category)
    for positions, category, chance in parse.doc.user_data.get(PROPOSALS_KEY, ()):
        words = parse.words_at(positions)
        candidate = found.setdefault(words, Candidate(words))
        candidate.proposed, candidate.chance = category, chance
    return found.values()
