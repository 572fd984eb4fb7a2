"""The headword that a dictionary would print for words that no entry lists."""

import re
from collections.abc import Callable, Sequence

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.lang import Profile
from spacy_mwe.lang import schemes as s
from spacy_mwe.lang.contractions import contracted_words
from spacy_mwe.lang.particles import bare_verb, particle_verb
from spacy_mwe.lang.reflexive_verbs import with_reflexive
from spacy_mwe.lexicon import entry as e
from spacy_mwe.lexicon.word_classes import word_class_of

# Gives a verb's infinitive from its form and the lemmatizer's guess.
Mender = Callable[[str, str], str]


def citation_form(parse: Parse, words: Words, category: str, mend: Mender | None = None) -> str:
    """`make a decision` for "decisions were made"; `anrufen` for "ruft ... an"."""
    word_class = word_class_of(category)
    verb = main_verb(parse, words) if word_class in ("", e.VERB) else None
    if verb is None and word_class == e.VERB:
        verb = next((i for i in words if parse.heads[i] not in words), words[0])
    if verb is None:
        return _phrase(parse, words, nominal_head(parse, words, word_class))
    if _is_clause(parse, words, verb):
        return _phrase(parse, words, None)
    language = parse.language
    infinitive, *clitics = parse.lemma(verb).split(" ")
    particle = separate_particle(parse, verb, words)
    if particle is not None:
        infinitive = infinitive.removeprefix(parse.forms[particle]) or infinitive
    infinitive = bare_verb(parse.forms[verb], infinitive, parse.lang)
    infinitive = mend(parse.forms[verb], infinitive) if mend else infinitive
    if particle is not None:
        infinitive = particle_verb(parse.forms[verb], infinitive, parse.forms[particle], parse.lang)
    others = [i for i in words if i not in (verb, particle)]
    if language.hyphenated_pronouns:
        others = [i for i in others if parse.forms[i] != "-"]
    pronouns = [i for i in others if is_reflexive(parse, i, words)][:1]
    has_reflexive = pronouns or (clitics and parse.forms[verb].endswith(tuple(language.reflexives)))
    others = [i for i in others if i not in pronouns]
    links = [i for i in others if _is_open_preposition(parse, i, words)]
    others = _in_citation_order(parse, [i for i in others if i not in links])
    middle = [_member(parse, i, words, category.startswith("LVC")) for i in others]
    ends = [(contracted_words(parse.forms[i], language) or [parse.forms[i]])[0] for i in links]
    return verbal_headword(infinitive, language, bool(has_reflexive), middle, ends)


def verbal_headword(
    infinitive: str,
    language: Profile,
    has_reflexive: bool = False,
    middle: Sequence[str] = (),
    ends: Sequence[str] = (),
) -> str:
    """A verb, the phrases in its `middle`, and the prepositions that it `ends` in, put in order."""
    if language.verb_last:
        parts = [language.reflexive if has_reflexive else "", *middle, infinitive]
    else:
        parts = [with_reflexive(infinitive, language) if has_reflexive else infinitive, *middle]
    return " ".join(filter(None, [*parts, *ends]))


def main_verb(parse: Parse, words: Sequence[int]) -> int | None:
    """The member that inflects as a verb: the highest one, if there are several."""
    heads = parse.heads
    verbs = [i for i in words if parse.classes[i] in s.VERBS]
    if not verbs:
        # The tagger may have missed the verb, but a particle or an object shows where it is.
        governed = (heads[i] for i in words if parse.roles[i] in (s.PARTICLE, s.OBJECT))
        verbs = [i for i in governed if i in words]
    tops = (i for i in verbs if heads[i] == i or heads[i] not in verbs)
    return next(tops, verbs[0] if verbs else None)


def separate_particle(parse: Parse, verb: int, words: Sequence[int]) -> int | None:
    """The member that a dictionary joins to the verb, in languages that do so."""
    particles = parse.language.particles
    for i in words if particles else ():
        if i != verb and parse.heads[i] == verb and not any(c in words for c in parse.children[i]):
            form, role = parse.forms[i], parse.roles[i]
            is_split_off = parse.lemma(verb).startswith(form) and role != s.OBJECT
            if form in particles and (role != s.CASE and not parse.children[i]):
                return i
            if (role == s.PARTICLE or is_split_off) and not contracted_words(form, parse.language):
                return i
    return None


def nominal_head(parse: Parse, words: Words, word_class: str) -> int | None:
    """The noun that takes the plural of a nominal; None for any other expression."""
    if word_class not in ("", e.NOUN) or (
        not word_class and parse.classes[words[0]] == s.ADPOSITION
    ):
        return None
    nouns = [i for i in words if parse.classes[i] == s.NOUN]
    return next((i for i in nouns if parse.heads[i] == i or parse.heads[i] not in words), None)


def _phrase(parse: Parse, words: Words, head: int | None) -> str:
    """The words as they stand, with only a nominal's head made singular."""
    # Its adjectives would have to change with it, so in such a language a plural stays.
    if parse.language.agreement and any(parse.classes[i] == s.ADJECTIVE for i in words):
        head = None
    text = ""
    for i, after in zip(words, (*words[1:], None), strict=True):
        text += _owner(parse, i, words) if text else ""
        text += _spelt(parse, i, parse.lemma(i) if i == head else parse.forms[i])
        text += "" if after == i + 1 and not parse.has_space(i) else " "
    return text.strip()


def _is_clause(parse: Parse, words: Words, verb: int) -> bool:
    """Whether the verb is as fixed as the rest: `can't go wrong`, `som tur är`."""
    before = [parse.roles[i] for i in words if i < verb]
    if s.HELPER in before or (s.MARKER in before and len(words) > 2):
        return True
    subjects = [i for i in words if parse.roles[i] == s.SUBJECT and parse.heads[i] == verb]
    return len(words) > 2 and any(not is_reflexive(parse, i, words) for i in subjects)


def is_reflexive(parse: Parse, i: int, words: Words) -> bool:
    is_object_of_preposition = parse.classes[i - 1] == s.ADPOSITION and i - 1 in words
    return (
        parse.forms[i] in parse.language.reflexives
        and parse.roles[i] != s.POSSESSOR
        and not is_object_of_preposition
    )


def _is_open_preposition(parse: Parse, i: int, words: Words) -> bool:
    """Whether a member is a preposition whose object is no member: `wachten op`."""
    if parse.roles[i] == s.CASE:
        return parse.heads[i] not in words
    form, language = parse.forms[i], parse.language
    if form not in language.contractions and contracted_words(form, language):
        return True  # `ervan` has its object inside it.
    objects = [c for c in parse.children[i] if parse.roles[c] == s.AFTER_PREPOSITION]
    return parse.classes[i] == s.ADPOSITION and bool(objects) and not set(objects) & set(words)


def _in_citation_order(parse: Parse, words: list[int]) -> list[int]:
    """Pronouns and particles come next to the verb, wherever the sentence has them."""
    if parse.language.verb_last:
        return words

    def is_close(i: int) -> bool:
        is_clitic = parse.deps[i].startswith("expl")
        has_noun = any(parse.classes[j] == s.NOUN for j in words)
        return is_clitic or (parse.roles[i] == s.PARTICLE and has_noun)

    return sorted(words, key=lambda i: not is_close(i))


def _member(parse: Parse, i: int, words: Words, is_light: bool) -> str:
    language, form = parse.language, parse.forms[i]
    if form in language.possessives and parse.roles[i] == s.POSSESSOR:
        return language.possessive
    if form in language.reflexives and language.fixed_order:
        return language.reflexive
    if parse.classes[i] != s.NOUN:
        return form
    beside = [c for c in parse.children[i] if c < i and c not in words]
    if not is_light or any(c in words and c < i for c in parse.children[i]):
        articles = [
            parse.forms[c] for c in beside if parse.forms[c] in language.indefinite_articles
        ]
        return _owner(parse, i, words) + " ".join([*articles[:1], _spelt(parse, i, form)])
    # A light verb's noun varies freely, so it is cited in the singular, with an article if it
    # counts: `take a walk`, but `pay attention`.
    is_plural = form != parse.lemma(i) and (language.fixed_order or _is_plural(parse, i))
    is_object = parse.roles[i] == s.OBJECT
    noun = form if is_object and not is_plural else parse.lemma(i)
    seen = [parse.forms[c] for c in beside if parse.forms[c] in language.indefinite_articles]
    counts = is_plural or seen or any(parse.forms[c] in language.determiners for c in beside)
    counts = counts or any(c in words and parse.is_verb(c) for c in parse.children[i])
    by_rule = [a for start, a in language.indefinite_article if counts and re.search(start, noun)]
    return " ".join([*(by_rule or seen)[:1], _spelt(parse, i, noun)])


def _owner(parse: Parse, i: int, words: Words) -> str:
    """The placeholder for a noun's owner that is no member, and a space."""
    language = parse.language
    for c in parse.children[i]:
        if parse.roles[c] == s.POSSESSOR and c not in words and c < i:
            is_pronoun = parse.forms[c] in language.possessives
            word = language.possessive if is_pronoun else language.owner
            return f"{word} " if word else ""
    return ""


def _is_plural(parse: Parse, i: int) -> bool:
    return "Plur" in parse.token(i).morph.get("Number", [])


def _spelt(parse: Parse, i: int, word: str) -> str:
    is_noun = parse.classes[i] in (s.NOUN, s.NAME)
    return word.capitalize() if is_noun and parse.language.capital_nouns else word
