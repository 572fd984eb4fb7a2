"""The selector's features of reflexive and separable verbs, which rest on a language's profile.

Each takes a candidate's verb and its other words.
"""

from collections.abc import Iterator, Sequence

from spacy_mwe.doc.parse import Parse
from spacy_mwe.lang import schemes
from spacy_mwe.lang.particles import split_joined


def reflexive_features(parse: Parse, verb: int, others: Sequence[int]) -> Iterator[tuple]:
    """Whether a pronoun agrees with the verb's subject: "er sieht mich an" is no reflexive."""
    language, forms, roles = parse.language, parse.forms, parse.roles
    if not others and language.clitics:
        # `levante` and `cansados` only look as if they end in a pronoun.
        yield "clitic", " " in parse.lemmas[verb], parse.pos[verb]
    pronoun = next((forms[i] for i in others if forms[i] in language.reflexives), None)
    if not pronoun or not parse.is_verb(verb):
        return
    finite = next((i for i in parse.children[verb] if roles[i] == schemes.HELPER), verb)
    morph = parse.token(finite).morph
    yield "reflexive", pronoun, *morph.get("Person", []), *morph.get("Number", [])
    # An infinitive has the subject of the verb above it.
    for i in parse.children[parse.heads[verb] if roles[verb] == schemes.PREDICATE else verb]:
        if roles[i] == schemes.SUBJECT:
            subject = forms[i] if parse.classes[i] == schemes.PRONOUN else "noun"
            yield "reflexive subject", pronoun, subject


def separable_features(parse: Parse, verb: int, others: Sequence[int]) -> Iterator[tuple]:
    """What shows that words which no entry has are a separable verb."""
    if not parse.is_verb(verb):
        return
    if not others and (parts := split_joined(parse.forms[verb], parse.language)):
        particle, infix, _ = parts
        yield "new joined", particle
        yield "new joined", bool(infix)
    elif len(others) == 1 and parse.forms[i := others[0]] in parse.language.particles:
        is_tied = parse.roles[i] == schemes.PARTICLE and parse.heads[i] == verb
        yield "new apart", is_tied
        yield "new apart", is_tied, parse.pos[i + 1]
