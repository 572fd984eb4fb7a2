"""A corpus's facts, summed into the tables that the selector reads."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import sqrt
from typing import Any, NamedTuple

from spacy_mwe.identify.facts import Facts, Name
from spacy_mwe.identify.shapes import Shape, endings
from spacy_mwe.lexicon.index import Index
from spacy_mwe.lexicon.packed import PackedTable
from spacy_mwe.memo import Memo

# A shape is worth proposing if at least this many of its occurrences, and this share, were MWEs.
_MIN_SHAPE_HITS, _MIN_SHAPE_RATE = 2, 0.01
# Below the first rate, a shape is only proposed where its words raise the chance to the second.
_SURE_RATE, _MIN_CHANCE = 0.25, 0.06
# An entry of function words that is hardly ever right would take most of the time to match.
_MAX_MATCHES_PER_HIT, _IN_RICH_CORPUS = 100, 20
MIN_STEM, _MAX_ENDING = 4, 3
_TABLES = ("histories", "lemmas", "words", "stems")


class History(NamedTuple):
    """How often an entry was annotated, how its matches turned out, and what it looked like."""

    annotated: int
    matches: dict[str, list[int]]  # For each fit, the wrong and the right ones.
    habits: list[str]


class WordCounts(NamedTuple):
    """A lemma's occurrences, those in an MWE, and its expressions by category."""

    frequency: int
    in_mwes: int
    expressions: dict[str, int]

    @property
    def lift(self) -> float:
        """Above 1 for a word that is in an MWE more often than one time in twenty."""
        return sqrt(20 * (self.in_mwes + 0.05) / (self.frequency + 2))


NO_HISTORY, NO_COUNTS = History(0, {}, []), WordCounts(0, 0, {})


class Statistics:
    """A corpus `is_rich` if it has so many MWEs that each entry's own record says nearly all.

    The selector then saves the time that the features of single words and habits would take.
    """

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.histories = PackedTable(stored.get("histories"), History._make)  # By number.
        self.lemmas = PackedTable(stored.get("lemmas"))  # Of each form.
        self.words = PackedTable(stored.get("words"), WordCounts._make)
        self.stems = PackedTable(stored.get("stems"))  # The MWEs' lemmas that have each.
        self.verb_stems = frozenset(stored.get("verb_stems", ()))
        self.fits = {fit: tuple(found) for fit, found in stored.get("fits", {}).items()}
        self.is_rich: bool = stored.get("is_rich", False)
        self.kinds: dict[str, str] = dict(stored.get("kinds", {}))
        self.categories: Counter[str] = Counter(stored.get("categories", {}))
        self.shapes: dict[Shape, Counter[str]] = {
            tuple(shape): Counter(found) for shape, found in stored.get("shapes", ())
        }
        self.set_shape_floors({tuple(shape): floor for shape, floor in stored.get("floors", ())})
        self.lift = Memo(self._lift)

    def set_shape_floors(self, floors: dict[Shape, float]) -> None:
        """The shapes that are proposed by themselves, each with the least `promise` it needs."""
        self.shape_floors, self.shape_endings = floors, endings(floors)

    def history(self, number: int) -> History:
        return self.histories.get(str(number), NO_HISTORY)

    def _lift(self, lemma: str) -> float:
        return self.words.get(lemma, NO_COUNTS).lift

    def is_like_verb(self, lemma: str) -> bool:
        """Whether a word shares its stem with a verb, as nouns for actions do (`decision`)."""
        return any(lemma[: max(MIN_STEM, len(lemma) - n)] in self.verb_stems for n in range(5))

    def withdraw_useless(self, index: Index) -> None:
        limit = _IN_RICH_CORPUS if self.is_rich else _MAX_MATCHES_PER_HIT
        for number, (annotated, matches, _) in self.histories.items():
            misses, hits = map(sum, zip((0, 0), *matches.values(), strict=True))
            if misses + hits >= limit * ((annotated or hits) + 0.5):
                index.withdraw(int(number))

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name).pack() for name in _TABLES},
            "verb_stems": sorted(self.verb_stems),
            "fits": self.fits,
            "is_rich": self.is_rich,
            "kinds": self.kinds,
            "floors": list(self.shape_floors.items()),
            "categories": dict(self.categories),
            "shapes": [(shape, dict(found)) for shape, found in self.shapes.items()],
        }

    @classmethod
    def from_facts(
        cls, facts: Facts, index: Index, numbers: Mapping[Name, int], is_rich: bool = False
    ) -> "Statistics":
        """`numbers` are those of the corpus's entries in the index."""
        by_kind: dict[str, dict[Any, dict[Any, int]]] = defaultdict(lambda: defaultdict(dict))
        for (kind, subject, *rest), n in facts.items():
            by_kind[kind][subject][rest[0] if len(rest) == 1 else tuple(rest)] = n
        verbs = () if is_rich else by_kind["verb"]
        found = cls(
            {
                "is_rich": is_rich,
                "verb_stems": [stem for verb in verbs for stem in (verb, *stems(verb))],
                "shapes": [(s, n) for s, n in by_kind["shape"].items() if _is_worthwhile(n)],
                "kinds": {k: max(sorted(n), key=n.__getitem__) for k, n in by_kind["kind"].items()},
            }
        )
        rates = {shape: 1 - n[""] / n.total() for shape, n in found.shapes.items()}
        found.set_shape_floors({s: _MIN_CHANCE / r * (r < _SURE_RATE) for s, r in rates.items()})
        occurrences = {numbers[name]: aspects for name, aspects in by_kind["entry"].items()}
        found._add_histories(occurrences, by_kind["match"])
        found._add_words(by_kind["form"], index)
        return found

    def _add_histories(self, occurrences: dict[int, dict], matches: dict[int, dict]) -> None:
        for number in sorted(occurrences.keys() | matches.keys()):
            aspects = occurrences.get(number, {})
            annotated = sum(n for (aspect, _), n in aspects.items() if aspect == "category")
            seen = [
                f"{a} {value}" for a, value in aspects if a not in ("category", "lemma", "headword")
            ]
            history = History(annotated, {}, [] if self.is_rich else sorted(seen))
            self.histories.setdefault(str(number), history)
            for (fit, is_right), n in sorted(matches.get(number, {}).items()):
                history.matches.setdefault(fit, [0, 0])[is_right] += n
                if annotated:
                    misses, hits = self.fits.get(fit, (0, 0))
                    self.fits[fit] = (misses, hits + n) if is_right else (misses + n, hits)

    def _add_words(self, forms: dict[str, dict[str, int]], index: Index) -> None:
        frequency: Counter[str] = Counter()
        in_mwes: Counter[str] = Counter()
        expressions: dict[str, Counter[str]] = defaultdict(Counter)
        for number, history in self.histories.items():
            if history.annotated:
                entry = index[int(number)]
                self.categories[entry.category] += 1
                for key in entry.keys:
                    expressions[key][entry.category] += 1
                    in_mwes[key] += history.annotated
        lemmas_by_stem = defaultdict(set)
        for form, lemmas in forms.items():
            frequency.update(lemmas)
            # A frequent form has a few stray lemmas, from typos, that would match everywhere.
            least = sum(lemmas.values()) / 20
            self.lemmas.setdefault(form, sorted(lemma for lemma, n in lemmas.items() if n >= least))
            for lemma in filter(in_mwes.__contains__, self.lemmas[form]):
                for stem in (*stems(form), *stems(lemma)):
                    lemmas_by_stem[stem].add(lemma)
        for stem, found in () if self.is_rich else lemmas_by_stem.items():
            self.stems.setdefault(stem, sorted(found))
        for lemma in sorted(frequency.keys() | in_mwes.keys()):
            categories = dict(expressions.get(lemma, {}))
            self.words.setdefault(lemma, WordCounts(frequency[lemma], in_mwes[lemma], categories))


def _is_worthwhile(categories: dict[str, int]) -> bool:
    total = sum(categories.values())
    return total - categories.get("", 0) >= max(_MIN_SHAPE_HITS, _MIN_SHAPE_RATE * total)


def stems(word: str) -> list[str]:
    """The word less a short ending, longest first."""
    return [word[:n] for n in range(len(word), max(MIN_STEM, len(word) - _MAX_ENDING) - 1, -1)]
