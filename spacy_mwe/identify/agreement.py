"""Whether matched words really form a listed expression, judged from the tree alone.

The ruler has no training data, so it goes by what holds in any language and label scheme.
"""

from collections.abc import Sequence

from spacy_mwe.identify.dictionary_form import main_verb
from spacy_mwe.identify.matching import Place
from spacy_mwe.identify.parse import Parse
from spacy_mwe.identify.patterns import Pattern
from spacy_mwe.lang import relations
from spacy_mwe.lang.inflection import infinitives
from spacy_mwe.lang.particles import joins_particles
from spacy_mwe.lang.words import INDEFINITE_ARTICLES

_UNDERGOER = relations.OBJECT | relations.PASSIVE_SUBJECT
_VERB_CHAIN = frozenset({"xcomp", "oc"})
_NO_BOND = relations.CONJUNCT | {"parataxis", "punct"}
_MAX_CONJUNCTS = 10


def members_of_match(parse: Parse, pattern: Pattern, places: Sequence[Place]) -> list[int] | None:
    """The words of the expression, or None if these words only happen to share a sentence."""
    typed = list(dict.fromkeys(i for place in places for i in place))
    if pattern.starts_with_verb and not parse.is_verb(typed[0]):
        return None
    for (i, *_), key in zip(places, pattern.keys, strict=True):
        guessed = parse.forms[i] != key and key in infinitives(parse.forms[i], parse.lang)
        if guessed and key != parse.lemmas[i] and not parse.is_verb(i):
            return None
    articles = _articles(parse, typed) if pattern.has_article else []
    words = sorted(typed + articles)
    in_order = typed == sorted(typed)
    unbroken = in_order and words[-1] - words[0] < len(words)
    if pattern.has_owner and not _has_owner(parse, words):
        return None
    verb = main_verb(parse, words)
    if verb is None or pattern.is_fixed:
        if pattern.is_fixed and not all(
            parse.forms[p[0]] == key for p, key in zip(places, pattern.keys, strict=True)
        ):
            return None
        if pattern.has_article and not articles:  # `a lot of` is not in "the lot of the mall".
            return None
        spread = pattern.has_slot and in_order and _is_connected(parse, pattern, words, typed)
        return words if (unbroken and not pattern.noun_is_object) or spread else None
    if _is_other_verb(parse, verb, words, places) or _is_compound(parse, words):
        return None
    if unbroken and not pattern.noun_is_object:
        return words
    return words if _is_connected(parse, pattern, words, typed) else None


def _articles(parse: Parse, words: Sequence[int]) -> list[int]:
    forms = INDEFINITE_ARTICLES[parse.lang]
    below = {c for i in words for c in parse.children[i]}
    before = {i - 1 for i in words if i}
    return [i for i in below | before if parse.forms[i] in forms and i not in words]


def _has_owner(parse: Parse, words: Sequence[int]) -> bool:
    below = (parse.deps[c] for i in words for c in parse.children[i])
    return parse.lang != "en" or any("poss" in dep for dep in below)


def _is_other_verb(parse: Parse, verb: int, words: Sequence[int], places: Sequence[Place]) -> bool:
    """`legt ... af` is a form of `afleggen`, not of `leggen`; `bel op straat` is no `opbellen`."""
    if not joins_particles(parse.lang):
        return False
    particles = [c for c in parse.children[verb] if parse.deps[c] in relations.PARTICLE]
    if particles and not any(particle in words for particle in particles):
        return True
    separated = (place for place in places if len(place) == 2)
    return any(
        _is_preposition(parse, particle)
        or (parse.heads[particle] != head and parse.is_verb(parse.heads[particle]))
        for head, particle in separated
    )


def _is_compound(parse: Parse, words: Sequence[int]) -> bool:
    """Members that a hyphen joins make a noun or an adjective: a `sold-out` show."""
    return any(
        b == a + 2 and parse.forms[a + 1] == "-" and not parse.doc[parse.positions[a]].whitespace_
        for a, b in zip(words, words[1:], strict=False)
    )


def _is_connected(parse: Parse, pattern: Pattern, words: Sequence[int], typed: list[int]) -> bool:
    reached, queue = {words[0]}, [words[0]]
    while queue:
        a = queue.pop()
        for b in words:
            if b not in reached and (
                _depends(parse, pattern, a, b, words, typed)
                or _depends(parse, pattern, b, a, words, typed)
            ):
                reached.add(b)
                queue.append(b)
    return len(reached) == len(words)


def _depends(
    parse: Parse, pattern: Pattern, word: int, head: int, words: Sequence[int], typed: list[int]
) -> bool:
    """Whether `word` belongs to `head`, if only through a coordination or its own noun."""
    heads, deps = parse.heads, parse.deps
    if _is_preposition(parse, word) and not _governs_member(parse, word, words):
        noun = heads[word] if deps[word] in relations.CASE_MARKER else word
        return heads[noun] == head and _takes_preposition(parse, pattern, head, word, words)
    if heads[word] == head and deps[word] in _NO_BOND:
        return (
            abs(word - head) <= 2
            and word in typed
            and not (parse.is_verb(head) and not parse.is_verb(word))
        )
    if heads[word] == head and deps[word] in relations.RELATIVE_CLAUSE:
        # In "the decision that hurt him", the noun is the subject of its clause.
        return not _has_other(parse, word, relations.OBJECT, words, but_pronouns=True)
    first = _first_conjunct(parse, word)
    if heads[first] == head and first != head:
        return not parse.is_verb(head) or _fits_verb(
            parse, pattern, first, word, head, words, typed
        )
    # In spaCy's German trees, a passive subject hangs from the auxiliary.
    if deps[head] == "oc" and heads[head] == heads[first] and deps[first] == "sb":
        return parse.lemmas[heads[head]] == "werden"
    # Coordinated and chained verbs share an object that hangs from only one of them.
    if (
        deps[first] in _UNDERGOER
        and parse.is_verb(head)
        and not _has_other(parse, head, _UNDERGOER, words)
    ):
        owner = heads[first]
        if deps[head] in _VERB_CHAIN:
            return heads[head] == owner and parse.lang != "en"
        shared = _first_conjunct(parse, head) == _first_conjunct(parse, owner)
        return (
            shared
            and not min(head, owner) < first < max(head, owner)
            and not _has_other(parse, head, relations.ACTIVE_SUBJECT, ())
        )
    return False


def _fits_verb(
    parse: Parse,
    pattern: Pattern,
    first: int,
    word: int,
    verb: int,
    words: Sequence[int],
    typed: list[int],
) -> bool:
    """Whether a dependent has the role that the entry gives it."""
    dep = parse.deps[first]
    if dep in relations.ACTIVE_SUBJECT:
        if any(parse.deps[c] in relations.PASSIVE_AUXILIARY for c in parse.children[verb]):
            return True
        typed_first = word in typed and verb in typed and typed.index(word) < typed.index(verb)
        return (
            typed_first
            and not pattern.noun_is_object
            and not _has_other(parse, verb, relations.OBJECT, words)
        )
    # "Spill milk on the beans" has the noun in a phrase that the entry does not have.
    return not any(
        parse.deps[c] in relations.CASE_MARKER
        and c not in words
        and parse.deps[first] not in _UNDERGOER
        for c in parse.children[first]
    )


def _takes_preposition(
    parse: Parse, pattern: Pattern, head: int, preposition: int, words: Sequence[int]
) -> bool:
    """`relies heavily on` has the entry's preposition; `gave a talk in Paris` is no `give in`."""
    if pattern.category.startswith(("VPC", "IVPC")):
        return False
    return pattern.has_slot or not _has_other(parse, head, relations.OBJECT, words)


def _is_preposition(parse: Parse, i: int) -> bool:
    """Whether the word has a noun of its own, unlike a particle."""
    if parse.deps[i] in relations.CASE_MARKER:
        return True
    below = (parse.deps[c] for c in parse.children[i])
    return parse.pos[i] == "ADP" and any(dep in relations.PREPOSITION_OBJECT for dep in below)


def _governs_member(parse: Parse, preposition: int, words: Sequence[int]) -> bool:
    if parse.deps[preposition] in relations.CASE_MARKER:
        return parse.heads[preposition] in words
    return any(c in words for c in parse.children[preposition])


def _has_other(
    parse: Parse, verb: int, deps: frozenset[str], words: Sequence[int], but_pronouns: bool = False
) -> bool:
    """Whether the verb has such a dependent outside the expression."""
    return any(
        parse.deps[c] in deps
        and c not in words
        and not (but_pronouns and c < verb and parse.pos[c] != "NOUN")
        for c in parse.children[verb]
    )


def _first_conjunct(parse: Parse, i: int) -> int:
    for _ in range(_MAX_CONJUNCTS):
        if parse.deps[i] not in relations.CONJUNCT | {"cd"}:
            break
        i = parse.heads[i]
    return i
