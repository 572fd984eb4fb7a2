"""The forms of a word, from simplemma's tables and from rules, whatever a lemmatizer guessed."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from spacy_mwe.lang.language import Profile
from spacy_mwe.lang.particles import split_joined
from spacy_mwe.lang.spelling import normalize

# Where simplemma's name for a language is not spaCy's.
_TABLE_NAMES = {"hr": "hbs", "sr": "hbs"}


@lru_cache(maxsize=5)
def lemma_table(code: str) -> Mapping[str, str]:
    """One lemma for each form. It is large, so it is loaded only for a new entry or verb."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(_TABLE_NAMES.get(code, code))
    except ValueError:
        return {}


def inflections(words: Collection[str], language: Profile) -> Iterator[tuple[str, str]]:
    """Each word with each of its other forms, all normalized."""
    wanted = defaultdict(set)
    table = lemma_table(language.code)
    for word in words:
        wanted[word].add(word)
        yield from ((word, form) for form in language.irregular.get(word, "").split())
        if language.regular_endings and (stem := re.sub(language.infinitive, "", word)) != word:
            forms = (stem + ending for ending in language.regular_endings)
            yield from ((word, form) for form in forms if len(stem) > 2 and form in table)
        if language.capital_nouns:
            wanted[word.capitalize()].add(word)
    for form, lemma in table.items():
        if lemma in wanted:
            yield from ((word, normalize(form)) for word in wanted[lemma] if form != word)


def may_be_infinitive(word: str, language: Profile) -> bool:
    has_the_looks = language.infinitive and re.search(language.infinitive, word)
    return bool(has_the_looks) and word not in language.function_words


def is_known_verb(word: str, language: Profile) -> bool:
    """Whether the table has a form that only a verb would have: `raced` for `race`."""
    table = lemma_table(language.code)
    if not language.verb_signs:
        return word in table
    signs = (re.sub(old, new, word, count=1) for old, new in language.verb_signs)
    return any(sign != word and sign in table for sign in signs)


def guess_infinitives(form: str, language: Profile) -> set[str]:
    """Every infinitive that a regular verb's form could belong to. Most of them are no words."""
    stems = {
        word.removesuffix(ending)
        for word in {form, form.removeprefix(language.participle_prefix)}
        for ending in language.stem_endings
        if word.endswith(ending) and len(word) - len(ending) >= 3
    }
    stems.update([re.sub(old, new, stem) for stem in stems for old, new in language.stem_spellings])
    return {stem + ending for stem in stems for ending in language.infinitive_endings}


def mend_infinitive(form: str, lemma: str, language: Profile) -> str:
    """A verb's lemma, or the table's where the lemmatizer made one up (`sly` for `slid`)."""
    irregular = [verb for verb, forms in language.irregular.items() if form in forms.split()]
    if irregular and form == lemma:
        return irregular[0]
    if not language.infinitive:
        return lemma
    if may_be_infinitive(lemma, language) and is_known_verb(lemma, language):
        return lemma
    table = lemma_table(language.code)
    if (
        language.infinitive_endings
        and form not in table
        and (parts := split_joined(form, language))
    ):
        return parts[0] + _simple_infinitive(*parts[1:], language)
    listed = normalize(irregular[0] if irregular else table.get(form, lemma))
    return listed if re.search(language.infinitive, listed) else lemma


def _simple_infinitive(infix: str, rest: str, language: Profile) -> str:
    """The infinitive of what follows a particle: `sjokken` for `ge` and `sjokt`."""
    table = lemma_table(language.code)
    listed = [normalize(table[form]) for form in (infix + rest, rest) if form in table]
    guesses = [*listed, rest, *sorted(guess_infinitives(rest, language))]
    known = (g for g in guesses if may_be_infinitive(g, language) and is_known_verb(g, language))
    stems = (rest.removesuffix(end) for end in language.stem_endings if end and rest.endswith(end))
    stem = min(stems, key=len, default=rest).removesuffix("e")
    regular = rest if may_be_infinitive(rest, language) else stem + language.infinitive_endings[0]
    return next(known, regular)
