"""A selector's entries, with what its corpus showed of them, and their plausible matches."""

from collections.abc import Iterator
from os.path import commonprefix
from typing import NamedTuple

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.identify.statistics import History, Statistics, stems
from spacy_mwe.lang import schemes
from spacy_mwe.lang.inflection import guess_infinitives, mend_infinitive
from spacy_mwe.lexicon.entry import FREE, Entry
from spacy_mwe.lexicon.index import Index
from spacy_mwe.lexicon.matcher import Matcher
from spacy_mwe.lexicon.usage import fits, words_of
from spacy_mwe.lexicon.word_keys import indexed_keys, lemma_keys
from spacy_mwe.memo import Memo

# Matches are dropped unless this share of their like were right. A dictionary's entry that the
# corpus never shows starts from the second rate.
_MIN_RATE, _LISTED_RATE = 0.03, 0.1
_MIN_RICH_RATE = 0.07
_MAX_STEM_CHANGE = 2


class Found(NamedTuple):
    """A match. `fit` is its closeness, 1 to 4, then `v` if it has a verb and `a` with an article.

    For an entry that gives its words roles, closeness 1 means that they stand in them.
    """

    number: int
    entry: Entry
    words: Words
    fit: str


class Lexicon:
    def __init__(self, index: Index, statistics: Statistics) -> None:
        self.index, self.statistics = index, statistics
        self._matcher = Matcher(index, self._keys_or_guesses)
        self.history = Memo(statistics.history)
        self.is_plausible = Memo(self._is_plausible)

    def matches(self, parse: Parse) -> Iterator[Found]:
        classes = parse.classes
        for match in self._matcher(parse):
            number, entry, _ = match
            if not entry.is_listed and not self.history[number].annotated:
                continue  # Only in the part of the corpus that training has taken out.
            use = words_of(parse, match)
            closeness = parse.closeness(use.words)
            if closeness == 4 and entry.freedom != FREE:
                continue  # The words are unrelated.
            if entry.is_listed and entry.freedom != FREE:
                closeness = 1 if fits(parse, match, use) else closeness + 1
            has_verb = not schemes.VERBS.isdisjoint([classes[i] for i in use.words])
            fit = f"{closeness}v" if has_verb else str(closeness)
            yield Found(number, entry, use.words, fit)
            if use.articles:  # It is a member of `have a go`, but not of `take a walk`.
                yield Found(number, entry, tuple(sorted(use.words + use.articles)), fit + "a")

    def _is_plausible(self, key: tuple[int, str]) -> bool:
        """Whether such matches were right often enough: this entry's, or else those of others."""
        number, fit = key
        history: History = self.history[number]
        misses, hits = self.statistics.fits.get(fit, (0, 0))
        usual = (hits + 1) / (hits + misses + 5)
        if not history.annotated:
            is_free = self.index[number].freedom == FREE
            usual = _LISTED_RATE * (fit[0] == "1" or (fit[0] == "2" and not is_free))
        misses, hits = history.matches.get(fit, (0, 0))
        return (hits + 2 * usual) / (hits + misses + 2) >= (
            _MIN_RICH_RATE if self.statistics.is_rich else _MIN_RATE
        )

    def _keys(self, form: str, lemma: str) -> set[str]:
        """A word's keys by its lemma, the lemmas that its form had in training, and the index."""
        language = self.index.language
        keys = lemma_keys(form, lemma, language)
        if form[0].isalpha():
            for known in self.statistics.lemmas.get(form, ()):
                if known not in keys:
                    keys |= lemma_keys(form, known, language)
        return keys | indexed_keys(form, self.index) if self.index.forms else keys

    def _keys_or_guesses(self, form: str, lemma: str) -> set[str]:
        keys, statistics, language = self._keys(form, lemma), self.statistics, self.index.language
        if form in statistics.lemmas or not form[0].isalpha():
            return keys
        # The lemmatizer errs most on forms that it never saw. They may share a stem with a key.
        keys.update(next(filter(None, map(statistics.stems.get, stems(form))), ()))
        if lemma not in statistics.words:
            keys.update(guess_infinitives(form, language))
        for particle in language.particles_by_start.get(form[:2], ()):
            if form.startswith(particle):
                verb = form.removeprefix(particle)
                known = statistics.lemmas.get(verb)
                known = known or statistics.lemmas.get(verb.removeprefix(language.infinitive_infix))
                keys.update(particle + lemma for lemma in known or ())
        return keys

    def is_certain(self, parse: Parse, entry: Entry, words: Words) -> bool:
        """Whether the words are the entry's, and not just alike: `tillämpa` and `tillägga`."""
        forms = [parse.forms[i] for i in words]
        missing = set(entry.keys).difference(forms, [parse.lemmas[i] for i in words])
        for i in words if missing else ():
            missing -= self._keys(parse.forms[i], parse.lemmas[i])
        starts = [[len(commonprefix([key, form])) for form in forms] for key in missing]
        return not any(
            max(lengths) > 3
            and max(lengths) < len(key) - _MAX_STEM_CHANGE
            and key[: max(lengths)] not in forms
            for key, lengths in zip(missing, starts, strict=True)
        )

    def mend(self, form: str, lemma: str) -> str:
        """A verb's infinitive. The inflection table is only loaded for a form that is new."""
        if lemma != form and lemma in self.statistics.lemmas.get(form, ()):
            return lemma
        return mend_infinitive(form, lemma, self.index.language)
