"""From a headword, typed as in a dictionary, to the entries that it may stand for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_mwe.errors import InputError
from spacy_mwe.lang import Profile, profile
from spacy_mwe.lang.contractions import split_clitics
from spacy_mwe.lang.inflection import is_known_verb, lemma_table, may_be_infinitive
from spacy_mwe.lang.particles import joined_lemma
from spacy_mwe.lang.spelling import normalize
from spacy_mwe.lexicon import entry as e
from spacy_mwe.lexicon.citation import verbal_headword
from spacy_mwe.lexicon.entry import Entry, Member, Slot
from spacy_mwe.lexicon.lists import check_entry
from spacy_mwe.lexicon.notation import AN_OBJECT, AN_OWNER, spell_out
from spacy_mwe.lexicon.word_classes import word_class_of
from spacy_mwe.memo import Memo

MAX_WORDS = 50
_MIN_PART = 3  # Letters of either part of a separable verb that no profile foresees.
_SLOTS = {AN_OBJECT: e.OBJECT, AN_OWNER: e.OWNER}


def read_headwords(
    nlp: Language, rows: Iterable[tuple[int, Any]], path: Path | None = None
) -> list[tuple[dict[str, Any], list[Entry]]]:
    """Each of a list's numbered rows, checked, with its entries. An error names the row."""
    number = 0
    try:
        checked = []
        for number, row in list(rows):
            checked.append((number, check_entry(row)))
        lower = sum(row.get("pattern", "").islower() for _, row in checked)
        reader, found = _Reader(nlp, keeps_case=lower > len(checked) / 3), []
        for number, row in checked:  # noqa: B007
            found.append((row, reader(row)))
    except InputError as error:
        if not number:
            raise
        raise InputError(str(error) if path else f"entry {number}: {error}", path, number) from None
    return found


class _Reader:
    """Splits a headword's words as the pipeline will, and works out what each of them is."""

    def __init__(self, nlp: Language, *, keeps_case: bool = False) -> None:
        """`keeps_case` says that capitals in this list mark names, and are not just its style."""
        self.nlp, self.language = nlp, profile(nlp.lang or "xx")
        self.keeps_case = keeps_case and not self.language.capital_nouns
        self._keys = Memo(self._split)

    def __call__(self, row: Mapping[str, Any]) -> list[Entry]:
        lemma = row.get("pattern") or _pair_text(row, self.language)
        if lemma.count(" ") >= MAX_WORDS:
            raise InputError(f"the expression has over {MAX_WORDS} words")
        given = word_class_of(row.get("pos", ""), short=True) or word_class_of(
            row.get("category", "")
        )
        word_class = given if "pattern" in row else e.VERB
        capitals = lemma if "pos" in row else lemma.partition(" ")[2]
        blank = Entry(
            lemma,
            (),
            e.FIXED,
            word_class or e.PHRASE,
            category=row.get("category", ""),
            id=row.get("id"),
            data=row.get("data"),
            is_guessed="pos" not in row,
            is_name=self.keeps_case and word_class != e.VERB and _has_capitals(capitals),
            is_listed=True,
        )
        found = {
            (entry.freedom, entry.members, entry.slots): entry
            for words in spell_out(lemma, self.language)
            for keys in self._spellings(words, lemma)
            for entry in self._readings(blank, keys, word_class, row)
        }
        if not found:
            raise InputError(f"'{lemma}' has no word in it")
        return list(found.values())

    def _spellings(self, words: Sequence[str], lemma: str) -> list[list[str]]:
        """A variant's keys. A tokenizer may keep `e-post` whole, and a text may write `e post`."""
        keys = [key for word in words for key in self._keys[word]]
        own = [key for key in keys if key not in _SLOTS]
        if len(own) < min(2, len(keys)) and not separate_particles("".join(own), self.language):
            # One word is enough for `iemand opbellen`, but too little of `something else`.
            own = keys = [key for word in lemma.split() for key in self._keys[word]]
        if not any(map(str.isalnum, "".join(own))):
            return []
        parts = [part for key in keys for part in key.split("-") if part]
        whole = [key for key in keys if key != "-"]
        is_verb = len(whole) == 1 and _without_clitics(whole[0], self.language)
        found = [parts] if parts == whole or is_verb else [whole, parts]
        # People often leave out the comma of a proverb.
        return found + [[key for key in parts if key != ","]] * ("," in parts)

    def _split(self, word: str) -> list[str]:
        if word in _SLOTS:
            return [word]
        # The tokenizer must see the capitals, to keep `Mr.` whole.
        tokens = self.nlp.make_doc(joined_lemma(word, self.language.code))
        return list(filter(None, (normalize(token.text) for token in tokens)))

    def _readings(
        self, blank: Entry, keys: list[str], word_class: str, row: Mapping[str, Any]
    ) -> Iterator[Entry]:
        language = self.language
        if word_class in ("", e.VERB):
            # The `to` of `to spill the beans` only marks the verb; that of `to and fro` is a word.
            marked = keys[0] == language.infinitive_marker and len(keys) > 2
            verbal = _verbal(blank, keys[marked:], language, bool(word_class), "noun" in row)
            if verbal:
                yield verbal
                if word_class and (language.infinitive or len(keys) > 1):
                    return
                blank = blank._replace(is_also_verbal=bool(language.infinitive))
        yield _fixed(blank, keys, language)


def _has_capitals(text: str) -> bool:
    return not text.islower() and any(word[0].isupper() and word != "I" for word in text.split())


def _with_slots(keys: Sequence[str], articles: frozenset[str]) -> tuple[list[str], list[Slot]]:
    own: list[str] = []
    slots = []
    for number, key in enumerate(keys, 1):
        if key in _SLOTS or (key in articles and number < len(keys)):
            slots.append(Slot(len(own), _SLOTS.get(key, e.ARTICLE)))
        else:
            own.append(key)
    return own, slots


def _fixed(blank: Entry, keys: Sequence[str], language: Profile) -> Entry:
    own, slots = _with_slots(keys, frozenset())
    # A placeholder at either end only shows what comes beside the expression.
    slots = [s for s in slots if 0 < s.position < len(own) or s == Slot(0, e.OWNER)]
    members = [Member(key) for key in own]
    starts_as_phrase = (
        own[0] in language.function_words - language.determiners or own[-1] in language.prepositions
    )
    if blank.word_class == e.NOUN or (blank.word_class == e.PHRASE and not starts_as_phrase):
        # The head stands before any phrase that modifies it: `points of view`.
        end = next((k for k, key in enumerate(own) if k and key in language.prepositions), len(own))
        core = [k for k in range(end) if own[k] not in language.function_words] or [0]
        head = core[0] if language.head_first else core[-1]
        for k in core if language.agreement else [head]:
            members[k] = Member(own[k], e.HEAD if k == head else e.WORD, not blank.is_name)
        blank = blank._replace(word_class=e.NOUN)
    return blank._replace(members=tuple(members), slots=tuple(slots))


def _verbal(
    blank: Entry, keys: list[str], language: Profile, is_sure: bool, is_discovered: bool
) -> Entry | None:
    """The entry as a verb with its dependents; None if no word of it can be that verb."""
    own, slots = _with_slots([key for key in keys if key != ","], language.indefinite_articles)
    verb = _find_verb(own, slots, language, is_sure)
    if verb is None and language.infinitive:
        return None
    if any(Slot(k, e.ARTICLE) in slots for k in (verb, len(own)) if k is not None):
        return None  # An article needs a noun, which `to a turn` and `have a ...` would lack.
    if verb is not None and (parts := _without_clitics(own[verb], language)):
        own[verb : verb + 1] = parts
        slots = [Slot(at + (len(parts) - 1) * (at > verb), kind) for at, kind in slots]
    # A list may name just two lemmas (`make decision`), but a dictionary prints what is fixed.
    is_pair = blank.is_guessed and (len(own) == 2 or blank.word_class == e.VERB)
    # `discover` prints a pair's commonest form, which is seldom its only one.
    is_pair = is_pair or (is_discovered and len(own) == 2)
    members = []
    for k, key in enumerate(own):
        if k == verb:
            members.append(Member(key, e.HEAD, True))
        elif key in (language.reflexive, language.reflexive[:1] + "'"):
            members.append(Member(language.reflexive, e.REFLEXIVE, True))
        elif key == language.possessive or key in language.entry_possessives:
            members.append(Member(key, e.WORD, True))
        elif _is_link(own, k, verb, slots, language):
            members.append(Member(key, e.LINK))
        else:
            varies = (
                is_pair or verb is None or any(s.position == k for s in slots if s.kind != e.OBJECT)
            )
            members.append(Member(key, e.WORD, varies and key not in language.function_words))
    return blank._replace(
        members=tuple(members),
        freedom=e.VERBAL,
        word_class=e.VERB,
        slots=tuple(slots),
        is_name=False,
    )


def _find_verb(
    keys: Sequence[str], slots: Sequence[Slot], language: Profile, is_sure: bool
) -> int | None:
    if not language.infinitive:
        return None  # The text's tags will tell.
    if language.verb_last:
        places = reversed(range(len(keys)))
        k = next((k for k in places if keys[k] not in language.function_words), 0)
    else:
        k = 0
        while k + 1 < len(keys) and keys[k] in language.before_verb | language.reflexives:
            k += 1
        if keys[k] in language.determiners and len(keys) > 2:
            k, is_sure = len(keys) - 1, False  # A subject comes first: `the penny drop`.
    word = (_without_clitics(keys[k], language) or [keys[k]])[0]
    if is_sure and not language.verb_last and word not in language.function_words:
        return k
    if not may_be_infinitive(word, language):
        return None
    if language.infinitive != "." or is_known_verb(word, language):
        return k
    # Where any word has the looks of an infinitive, an unknown one shows by what follows it.
    is_new = word not in lemma_table(language.code) and len(keys) > 1
    return (
        k if is_new and (slots or keys[1] in language.function_words | language.adverbs) else None
    )


def _without_clitics(word: str, language: Profile) -> list[str]:
    """The infinitive and pronouns of `darse` or `arreglárselas`; nothing for any other word."""
    readings = [
        [verb, *clitics]
        for verb, clitics in split_clitics(word, language)
        if re.search(language.infinitive, verb)
    ]
    table = lemma_table(language.code) if readings else {}
    return min(readings, key=lambda parts: table.get(parts[0]) != parts[0], default=[])


def _is_link(
    keys: Sequence[str], k: int, verb: int | None, slots: Sequence[Slot], language: Profile
) -> bool:
    if keys[k] in language.adverbs:
        return True
    if keys[k] not in language.prepositions:
        return False
    rest = keys[k + 1 : verb if verb is not None and verb > k else None]
    return Slot(k + 1, e.OBJECT) in slots or all(
        key in language.prepositions or key in language.adverbs for key in rest
    )


def separate_particles(verb: str, language: Profile) -> list[str]:
    """The starts of an infinitive that a sentence may write apart from the rest."""
    if not language.particles:
        return []
    listed = language.particles_by_start.get(verb[:2], ())
    found = [p for p in listed if verb.startswith(p) and len(verb) - len(p) >= _MIN_PART]
    table = lemma_table(language.code)
    return found + [
        verb[:n]
        for n in range(_MIN_PART + 1, len(verb) - _MIN_PART)
        if verb[:n] not in found
        and is_known_verb(verb[n:], language)
        and (verb[:n] in table or verb[:n].capitalize() in table)
    ]


def _pair_text(row: Mapping[str, Any], language: Profile) -> str:
    """The citation form of a row that names a verb and a noun, as `discover` writes them."""
    preposition = row.get("relation", "obj").partition(":")[2]
    return verbal_headword(row["verb"], language, middle=[preposition, row["noun"]])
