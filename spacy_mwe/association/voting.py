"""Letting a pair's samples vote on the pieces of its expression."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import compress, starmap
from typing import NamedTuple

from spacy_mwe.lang import Profile
from spacy_mwe.lang.spelling import clean, normalize

# The vote of `no` or `such`, which is printed only if it is nearly all there is.
ODD_DETERMINER = 0.15


class Sample(NamedTuple):
    """An occurrence of a pair. Its words keep the space that follows them."""

    words: list[str]
    verb: int
    noun: int
    companions: dict[str, int]
    file: int

    def word(self, place: int | None) -> str:
        """In lower case; empty where there is no word."""
        is_there = place is not None and 0 <= place < len(self.words)
        return normalize(self.words[place or 0].strip()) if is_there else ""

    def opens_at(self, place: int) -> bool:
        """Whether the word may have a capital just because it starts a sentence or a quotation."""
        return not any(map(str.isalpha, "".join(self.words[max(place - 2, 0) : place])))


class Piece(NamedTuple):
    """Some words of a sample. Samples agree if their pieces have the same `kind` and `key`."""

    kind: int
    key: str
    places: tuple[int, ...]


class Ballot:
    """The samples that have every piece that was adopted so far, each with those pieces.

    At least one always remains, so an expression is never made of words that did not meet.
    """

    def __init__(self, samples: list[Sample], language: Profile) -> None:
        self.language, self._total = language, float(len(samples))
        self.agreeing: list[tuple[Sample, list[Piece]]] = [(sample, []) for sample in samples]

    @property
    def share(self) -> float:
        return len(self.agreeing) / self._total

    def adopt_usual(
        self, pieces_of: Callable[[Sample], Iterable[Piece]], share: float, fewest: int
    ) -> bool:
        """Adopt the commonest new piece, if this share of the samples and `fewest` have it."""
        if len(self.agreeing) < fewest:
            return False
        offers = []
        for sample, pieces in self.agreeing:
            used = {place for piece in pieces for place in piece.places}
            offers.append({p[:2]: p for p in pieces_of(sample) if used.isdisjoint(p.places)})
        votes = Counter(choice for offer in offers for choice in offer)
        for choice, count in votes.most_common(1):
            if count >= max(fewest, share * len(offers)):
                self.adopt([offer.get(choice) for offer in offers])
                return True
        return False

    def adopt(self, pieces: list[Piece | None]) -> None:
        """Give each sample its piece, and drop those that have none."""
        both = zip(self.agreeing, pieces, strict=True)
        self.agreeing = [(sample, [*taken, piece]) for (sample, taken), piece in both if piece]

    def settle_wording(self) -> None:
        """Keep the samples that write the last piece in the commonest way."""
        owners = dict.fromkeys(self.language.possessives, "[owner]")
        wordings = [
            tuple(owners.get(word, word) for word in map(sample.word, pieces[-1].places))
            for sample, pieces in self.agreeing
        ]
        votes = Counter(wordings)

        def support(words: tuple[str, ...]) -> tuple[float, int]:
            is_plain = self.language.quantifiers.isdisjoint(words)
            return votes[words] * (1 if is_plain else ODD_DETERMINER), -len(words)

        best = max(votes, key=support)
        self.agreeing = list(compress(self.agreeing, map(best.__eq__, wordings)))
        self._total *= len(self.agreeing) / len(wordings)  # The others are the expression too.

    def spell(self, places_of: Callable[[list[Piece]], Iterable[int]]) -> str:
        """Some words as most samples write them, capitals included."""
        uses = [(sample, sorted(places_of(pieces))) for sample, pieces in self.agreeing]
        # Where `Bell Labs` opens a sentence, nothing shows that the capital is its own.
        inside = [(sample, places) for sample, places in uses if not sample.opens_at(places[0])]
        spellings = Counter(starmap(self._written, inside if len(inside) > 1 else uses))
        return min(spellings, key=lambda text: (-spellings[text], sum(map(str.isupper, text))))

    def _written(self, sample: Sample, places: list[int]) -> str:
        language, text = self.language, ""
        for place in places:
            word = clean(sample.words[place])
            is_owner = sample.word(place) in language.possessives and place != places[-1]
            if is_owner and language.possessive:
                word = f"{language.possessive} "
            keeps_capital = language.capital_nouns and place == sample.noun
            if word.istitle() and sample.opens_at(place) and not keeps_capital:
                word = word.lower()
            text += word if place + 1 in places else f"{word} "
        return " ".join(text.split())
