"""Whether a verbal entry's words stand in their roles, in any language and label scheme."""

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.lang import schemes as s
from spacy_mwe.lexicon import entry as e
from spacy_mwe.lexicon.bonds import Bonds, is_preposition
from spacy_mwe.lexicon.citation import main_verb
from spacy_mwe.lexicon.matcher import Match
from spacy_mwe.lexicon.placement import ends_owner

_HELPERS = frozenset({s.HELPER, s.PASSIVE_AUXILIARY})
_BEFORE_NOUN = frozenset({s.DETERMINER, s.POSSESSOR, s.MODIFIER})
_SUBJECTS = frozenset({s.SUBJECT, s.PASSIVE_SUBJECT})
_IN_NOUN_PHRASE = frozenset({s.MODIFIER, s.CLAUSE, s.RELATIVE_CLAUSE, s.CONJUNCT})
_NOMINALS = frozenset({s.NOUN, s.NAME})


def is_construction(parse: Parse, match: Match, words: Words) -> bool:
    """`words` are the members, and the entry's articles where the text has them."""
    entry, places = match.entry, match.places
    at = [place[0] for place in places]
    kinds = [member.kind for member in entry.members]
    verb = at[kinds.index(e.HEAD)] if e.HEAD in kinds else main_verb(parse, words)
    if verb is None or not _is_in_order(parse, at, kinds, verb):
        return False
    if not _acts_as_verb(parse, verb, words) or _is_other_verb(parse, match, verb, words):
        return False
    bonds = Bonds(parse, entry, at, verb, words)
    for position, (i, kind) in enumerate(zip(at, kinds, strict=True)):
        if i != verb and not (
            bonds.is_link(position) if kind == e.LINK else _is_member(parse, match, position, words)
        ):
            return False
    return bonds.hold()


def has_pronoun(parse: Parse, i: int) -> bool:
    """Whether a hyphen ties a pronoun to the word, as to the imperative of "lève-toi"."""
    return parse.forms[i + 1] == "-" and parse.forms[i + 2] in parse.language.hyphenated_pronouns


def _is_in_order(parse: Parse, at: list[int], kinds: list[str], verb: int) -> bool:
    """In English, "after looking" is no `look after`, but "the beans were spilled" is fine."""
    if not parse.language.fixed_order:
        return True
    later = at[at.index(verb) + 1 :]
    if moved := [i for i in later if i < verb]:
        has_noun = any(parse.classes[i] in _NOMINALS for i in moved)
        if not has_noun or any(kinds[at.index(i)] == e.LINK for i in moved):
            return False
    between = (i for i in range(verb + 1, max(at)) if i not in at)
    if any(parse.classes[i] == s.VERB and parse.roles[i] not in _IN_NOUN_PHRASE for i in between):
        return False
    # A particle may stand on either side of the object: "made up her mind", "made her mind up".
    others = [i for i in later if i > verb and parse.forms[i] not in parse.language.adverbs]
    return others == sorted(others) or any(parse.roles[i] == s.PARTICLE for i in others)


def _acts_as_verb(parse: Parse, verb: int, words: Words) -> bool:
    roles, children = parse.roles, parse.children[verb]
    if roles[verb] in _HELPERS:
        return parse.heads[verb] in words
    if has_pronoun(parse, verb):
        return True
    if roles[verb] == s.MODIFIER or "-" in (parse.forms[verb + 1], parse.forms[verb - 1]):
        return parse.has_space(verb) and parse.has_space(verb - 1) and roles[verb] != s.MODIFIER
    if parse.classes[verb] == s.AUXILIARY:  # In spaCy's German, the main verb hangs from it.
        return not any(roles[c] == s.VERB_COMPLEMENT and c not in words for c in children)
    if parse.classes[verb] == s.VERB:
        return True
    # The tagger may have missed it, above all an imperative, but its dependents show it.
    if any(roles[c] in _BEFORE_NOUN or roles[c] == s.AFTER_PREPOSITION for c in children):
        return False
    is_first = not parse.forms[verb - 1] or parse.classes[verb - 1] == s.PUNCTUATION
    return any(roles[c] in (s.OBJECT, s.PARTICLE) for c in children) or (
        is_first and bool(parse.language.particles) and len(words) > 1
    )


def _is_other_verb(parse: Parse, match: Match, verb: int, words: Words) -> bool:
    """`legt ... af` is a form of `afleggen`, not of `leggen`; `bel op straat` is no `opbellen`."""
    listed = parse.language.particles
    if not listed:
        return False
    particles = [
        c
        for c in parse.children[verb]
        if parse.roles[c] == s.PARTICLE and parse.forms[c] in listed and not parse.children[c]
    ]
    if particles and not any(particle in words for particle in particles):
        return True
    return not all(_is_particle(parse, *place) for place in match.places if len(place) == 2)


def _is_particle(parse: Parse, verb: int, i: int) -> bool:
    """Whether a word can be the separated part of this verb."""
    head, language = parse.heads[i], parse.language
    if is_preposition(parse, i) or parse.roles[i] == s.MARKER:
        return False
    if language.infinitive_infix:
        # In front of its verb it would be joined to it, so a parser that hangs it there is wrong.
        if i < verb:
            return i + 1 == verb and parse.forms[i] != language.infinitive_infix
        if head > i:
            return True
    return head in (verb, i) or not parse.is_verb(head)


def _is_member(parse: Parse, match: Match, position: int, words: Words) -> bool:
    """Whether a word that is neither verb nor link is what the entry has in that place."""
    entry, (i, *_) = match.entry, match.places[position]
    member, role, language = entry.members[position], parse.roles[i], parse.language
    outside = parse.heads[i] not in words
    if member.kind == e.REFLEXIVE:
        return role not in _SUBJECTS and role != s.POSSESSOR
    if outside and (role in _BEFORE_NOUN or role in _HELPERS or role == s.MARKER):
        # The `it` of "make it rain" is a subject; the `time` of "make time machines" a modifier.
        return position + 1 < len(entry.members) and i + 1 in words
    if outside and role in _SUBJECTS and parse.heads[i] > i > min(words):
        return False
    if entry.has_slot(e.OWNER, position):
        return any(ends_owner(parse, c) for c in (i - 1, *parse.children[i])) or not (
            language.fixed_order
        )
    if entry.has_slot(e.ARTICLE, position):
        return not parse.is_verb(i) or parse.forms[i - 1] in language.indefinite_articles
    if member.inflects:
        return True
    if parse.is_verb(i) and language.fixed_order and not entry.is_guessed and not entry.slots:
        return i - 1 in words  # "Make us do it" is no `make do`.
    # `take place` is not in "took the place of", nor in "took his place".
    return not any(
        c not in words
        and (
            parse.roles[c] == s.POSSESSOR
            or parse.forms[c] in language.determiners
            or parse.forms[c] in language.indefinite_articles
        )
        and parse.classes[i] in _NOMINALS
        and c < i
        for c in parse.children[i]
    )
