"""One dictionary form for an expression, whatever its word order and inflection."""

from collections.abc import Sequence

from spacy_mwe.identify.parse import Parse
from spacy_mwe.lang import relations, words
from spacy_mwe.lang.particles import PARTICLES, particle_verb

_NOUNS = ("NOUN", "N", "S")
_NO_WORDS: tuple[str, frozenset[str]] = ("", frozenset())


def dictionary_form(parse: Parse, members: Sequence[int]) -> str:
    """`make decision` for "decisions were made"; `anrufen` for "ruft ... an"."""
    if len(members) == 1:
        return _single_word(parse, members[0])
    verb = main_verb(parse, members)
    if verb is None:
        return " ".join(parse.forms[i] for i in members)
    particle = separate_particle(parse, verb, members)
    lemma = _single_word(parse, verb)
    if particle is not None:
        lemma = particle_verb(parse.forms[verb], lemma, parse.forms[particle], parse.lang)
    reflexive, reflexive_forms = words.REFLEXIVES.get(parse.lang, _NO_WORDS)
    others = [i for i in members if i not in (verb, particle)]
    pronouns = [i for i in others if parse.forms[i] in reflexive_forms and parse.heads[i] == verb]
    others = [i for i in others if i not in pronouns[:1]]
    # A lone noun inflects (`take walks`); in a longer phrase it is frozen (`spill the beans`).
    rest = [_member(parse, i, frozen=len(others) > 1) for i in others]
    pronoun = [reflexive] if pronouns else []
    if parse.lang in words.VERB_LAST:
        return " ".join([*pronoun, *rest, lemma])
    if parse.lang in words.REFLEXIVE_FIRST:
        return " ".join([*pronoun, lemma, *rest])
    subjects = [i for i in others if parse.deps[i] in relations.ACTIVE_SUBJECT and i < verb]
    before = others.index(subjects[0]) + 1 if subjects and len(others) > 1 else 0
    return " ".join([*rest[:before], lemma, *pronoun, *rest[before:]])


def main_verb(parse: Parse, members: Sequence[int]) -> int | None:
    """The member that inflects as a verb: the highest one, if there are several."""
    verbs = [i for i in members if parse.is_verb(i)]
    if not verbs:
        # The tagger may have missed the verb, but a particle or an object shows where it is.
        governed = relations.PARTICLE | relations.OBJECT
        verbs = [parse.heads[i] for i in members if parse.deps[i] in governed]
        verbs = [i for i in verbs if i in members]
    tops = (i for i in verbs if parse.heads[i] == i or parse.heads[i] not in verbs)
    return next(tops, verbs[0] if verbs else None)


def separate_particle(parse: Parse, verb: int, members: Sequence[int]) -> int | None:
    """The member that a dictionary joins to the verb, in languages that do so."""
    for i in members:
        if i != verb and parse.lang in PARTICLES:
            listed = parse.forms[i] in PARTICLES[parse.lang]
            if parse.deps[i] in relations.PARTICLE and parse.heads[i] == verb:
                return i
            if listed and parse.deps[i] not in relations.CASE_MARKER and parse.heads[i] == verb:
                return i
    return None


def _single_word(parse: Parse, i: int) -> str:
    """A word's lemma. That of a contraction has parts, and may hold a reflexive: `quedar se`."""
    first, *clitics = parse.lemma(i).split(" ")
    reflexive, forms = words.REFLEXIVES.get(parse.lang, _NO_WORDS)
    if len(clitics) == 1 and parse.is_verb(i) and parse.forms[i].endswith(tuple(forms)):
        clitics = [reflexive]
    return " ".join([first, *clitics])


def _member(parse: Parse, i: int, frozen: bool) -> str:
    possessive, forms = words.POSSESSIVES.get(parse.lang, _NO_WORDS)
    if parse.forms[i] in forms and "poss" in parse.deps[i]:
        return possessive
    if parse.pos[i] in _NOUNS and not frozen:
        word = parse.lemma(i)
    else:
        word = parse.lemma(i) if " " in parse.lemmas[i] and not frozen else parse.forms[i]
    return word.capitalize() if parse.lang == "de" and parse.pos[i] in _NOUNS else word
