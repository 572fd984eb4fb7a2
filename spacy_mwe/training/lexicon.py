"""Building a selector's lexicon from a corpus and from dictionaries."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from spacy.language import Language

from spacy_mwe.errors import InputError
from spacy_mwe.identify import facts
from spacy_mwe.identify.facts import Facts
from spacy_mwe.identify.lexicon import Lexicon
from spacy_mwe.identify.shapes import JOINED_VERB
from spacy_mwe.identify.statistics import Statistics
from spacy_mwe.lexicon.entry import Entry
from spacy_mwe.lexicon.headwords import read_headwords
from spacy_mwe.lexicon.index import Index
from spacy_mwe.lexicon.lists import read_entries
from spacy_mwe.training.parts import Part

# A dictionary's column of words that describe an entry, such as its sources or its register.
TRAITS = "traits"
_RICH_CORPUS_MWES = 20_000


class LexiconBuilder:
    """One index for all the entries, and the facts of each part of the corpus."""

    def __init__(self, lang: str, parts: Sequence[Part], dictionary: Iterable[Entry]) -> None:
        self.index = Index(lang)
        self._is_rich = sum(len(part.mwes) for part in parts) >= _RICH_CORPUS_MWES
        self._facts: list[Facts] = [Counter(_annotation_facts(part)) for part in parts]
        self._total = _sum(self._facts)
        entries = facts.corpus_entries(self._total)
        self._numbers = {name: self.index.add(entry) for name, entry in entries.items()}
        for entry in dictionary:
            self.index.add(entry)
        lexicon = self._lexicon(self._total)
        for part, own in zip(parts, self._facts, strict=True):
            own.update(_match_facts(part, lexicon))
        self._total = _sum(self._facts)
        self._statistics = Statistics.from_facts(
            self._total, self.index, self._numbers, self._is_rich
        )
        self._statistics.withdraw_useless(self.index)

    def without(self, part: int) -> Lexicon:
        """The lexicon of the other parts, in which this one has unseen MWEs as new text does."""
        return self._lexicon(self._total - self._facts[part])

    def finish(self) -> Lexicon:
        return Lexicon(self.index, self._statistics)

    def _lexicon(self, counted: Facts) -> Lexicon:
        return Lexicon(
            self.index, Statistics.from_facts(counted, self.index, self._numbers, self._is_rich)
        )


def _sum(counters: Iterable[Facts]) -> Facts:
    total: Facts = Counter()
    for counter in counters:
        total.update(counter)
    return total


def _annotation_facts(part: Part) -> Iterator[tuple]:
    counted = [not origin.is_copy and origin.judged is None for origin in part.origins]
    mwes = {words: gold for words, gold in part.mwes.items() if counted[words[0]]}
    yield from facts.word_facts(part.gold, counted)
    yield from facts.mwe_facts(part.gold, mwes)
    for fact in facts.shape_facts(part.predicted, mwes, counted):
        # A network's own tagger proposes the common ones. A base's proposes none.
        if part.is_of_a_base or part.marks_all_separable or fact[1] != JOINED_VERB:
            yield fact


def _match_facts(part: Part, lexicon: Lexicon) -> Iterator[tuple]:
    for number, entry, words, fit in lexicon.matches(part.predicted):
        if not part.origins[words[0]].is_copy and (is_right := part.is_right(words)) is not None:
            yield "match", number, fit, is_right
            if entry.is_listed and words in part.mwes and part.mwes[words].category:
                yield "kind", facts.kind_of(entry), part.mwes[words].category


def read_dictionaries(nlp: Language, paths: Iterable[Path]) -> list[Entry]:
    """Each reading once. The first row that has it gives its headword, and all give traits."""
    found: dict[tuple, Entry] = {}
    for path in paths:
        rows = read_headwords(nlp, read_entries(path, nlp.lang or "xx"), path)
        if not rows:
            raise InputError("has no expressions", path)
        for entry in (entry for _, entries in rows for entry in entries):
            data = dict(entry.data or {})
            traits = str(data.pop(TRAITS, "")).split()
            key = entry.freedom, entry.members, entry.slots
            first = found.get(key) or entry._replace(data=data or None)
            found[key] = first._replace(traits=tuple(sorted({*first.traits, *traits})))
    return list(found.values())
