"""Checking a network's lemmas against the treebank and the inflection table.

A lemmatizer that has learned a small treebank makes up lemmas for the forms that it has not met.
The table knows far more forms, but gives each only one lemma, whatever its word class.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from spacy_mwe.corpus.sentence import Sentence, Word
from spacy_mwe.lang import profile
from spacy_mwe.lang.contractions import split_clitics
from spacy_mwe.lang.inflection import (
    guess_infinitives,
    is_known_verb,
    lemma_table,
    may_be_infinitive,
)
from spacy_mwe.lang.particles import bare_verb
from spacy_mwe.lang.spelling import normalize

_UNINFLECTED = {"PROPN", "PUNCT", "SYM", "X"}
# A Romance noun or adjective has at most four forms, and a verb dozens.
_FEWEST_VERB_FORMS = 8
# The feature of a word that stands in its dictionary form.
_BASE_FORM = {"VERB": "VerbForm=Inf", "NOUN": "Number=Sing", "ADJ": "Degree=Pos"}


def mend_lemmas(
    parts: Iterable[Iterable[Sentence]], treebank: Sequence[Sentence], lang: str
) -> list[list[Sentence]]:
    """Each part's sentences, with better lemmas unless they are the treebank's."""
    known = {tuple(sentence.forms) for sentence in treebank}

    @cache
    def mender(own: str) -> LemmaMender:
        return LemmaMender(own or lang, (sentence for sentence in treebank if sentence.lang == own))

    return [[s if tuple(s.forms) in known else mender(s.lang)(s) for s in part] for part in parts]


class LemmaMender:
    """Gives a sentence the lemmas that are best attested for its forms and tags."""

    def __init__(self, lang: str, treebank: Iterable[Sentence]) -> None:
        self.language, self.table = profile(lang), lemma_table(lang)
        self._form_counts = Counter(() if self.language.verb_signs else self.table.values())
        self._attested: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for word in (word for sentence in treebank for word in sentence.words if word.lemma):
            self._attested[normalize(word.form), word.upos][word.lemma] += 1

    def __call__(self, sentence: Sentence) -> Sentence:
        return replace(sentence, words=[replace(w, lemma=self.lemma_of(w)) for w in sentence.words])

    def is_ambiguous(self, word: Word) -> bool:
        """Whether only context can tell the lemma, as for Spanish `fue`."""
        attested = self._attested.get((normalize(word.form), word.upos), Counter())
        return sum(count > 1 for count in attested.values()) > 1

    def lemma_of(self, word: Word) -> str:
        form = normalize(word.form)
        if word.upos in _UNINFLECTED:
            return word.form
        if attested := self._attested.get((form, word.upos)):
            return word.lemma if word.lemma in attested else attested.most_common(1)[0][0]
        if word.upos in ("VERB", "AUX"):
            guess = bare_verb(form, word.lemma, self.language.code)
            return next(self._verb_lemmas(form, guess), guess)
        if word.upos == "NOUN":
            return self._noun_lemma(word)
        if word.upos == "ADJ":
            listed, guess = self._other_than_verb(form), word.lemma.lower()
            is_plausible = guess != form and guess in self.table
            return guess if is_plausible or not listed else listed
        return word.lemma if " " in word.lemma or word.upos in ("DET", "PRON") else form

    def _verb_lemmas(self, form: str, guess: str) -> Iterator[str]:
        """The likeliest first."""
        if self._is_verb(listed := self.table.get(form, "")):
            yield listed
        for verb, clitics in split_clitics(form, self.language):
            if self._is_verb(listed := self.table.get(verb, "")):
                pronouns = (self.lemma_of(Word(clitic, clitic, "PRON")) for clitic in clitics)
                yield " ".join([listed, *pronouns])
        # The table takes `porte` and `fietsen` for nouns.
        regular = guess_infinitives(form, self.language)
        regular |= guess_infinitives(_unaccented(form), self.language)
        yield from filter(self._is_verb, [guess, form, *sorted(regular)])

    def _noun_lemma(self, word: Word) -> str:
        if self.language.capital_nouns:
            form = word.form[:1].upper() + word.form[1:]
            listed = self.table.get(form, "")
            return listed if listed[:1].isupper() else word.lemma
        form, guess = word.form.lower(), word.lemma.lower()
        if "Number=Plur" not in word.feats:
            return word.form if word.form[1:] != form[1:] else form
        is_plausible = guess != form and guess in self.table
        return guess if is_plausible else self._other_than_verb(form) or guess

    def _other_than_verb(self, form: str) -> str:
        listed = self.table.get(form, "")
        return listed if listed.islower() and not self._is_verb(listed) else ""

    def _is_verb(self, word: str) -> bool:
        if not (word.islower() and may_be_infinitive(word, self.language)):
            return False
        if self.language.verb_signs:
            return is_known_verb(word, self.language)
        return self._form_counts[word] >= _FEWEST_VERB_FORMS


class InflectionMender(LemmaMender):
    """Mends only inflected words, for a network that keeps its treebank's conventions.

    The table has its own faults (`singe` for `singing`). So of the lemmas on offer, the one wins
    that most often stands uninflected among `words`, a large text's words and their counts.
    """

    def __init__(
        self, lang: str, treebank: Iterable[Sentence], words: Iterable[tuple[Word, int]]
    ) -> None:
        super().__init__(lang, treebank)
        self._irregular = {
            form: verb for verb, forms in self.language.irregular.items() for form in forms.split()
        }
        self._uses: Counter[tuple[str, str]] = Counter()
        for word, count in words:
            if not _is_inflected(word) and normalize(word.form) == normalize(word.lemma):
                self._uses[normalize(word.form), word.upos] += count

    def lemma_of(self, word: Word) -> str:
        form, guess, tag = normalize(word.form), normalize(word.lemma), word.upos
        listed = normalize(self.table.get(form, form))
        known = {listed, *map(normalize, self._attested.get((form, tag), ()))}
        if not _is_inflected(word) or guess in known - {form}:
            return word.lemma
        if tag == "VERB" and form in self._irregular:
            return self._irregular[form]
        # Where the text has none of them, the first stands.
        is_plausible = listed == form or (guess != form and guess in self.table)
        offered = [guess, listed] if is_plausible else [listed, guess]
        if tag == "VERB" and not any(self._uses[lemma, tag] for lemma in {*offered} - {form}):
            offered += sorted(guess_infinitives(form, self.language))
        best = max(offered, key=lambda lemma: self._uses[lemma, tag])
        return word.lemma if best == guess else best


def _is_inflected(word: Word) -> bool:
    return _BASE_FORM.get(word.upos, "") not in word.feats


def _unaccented(form: str) -> str:
    """`leve` for `lève`, whose infinitive is `lever`."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", form).replace("\u0300", ""))
