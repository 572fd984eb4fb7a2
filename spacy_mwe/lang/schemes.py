"""What tags and relations mean: Universal Dependencies, and spaCy's English and German schemes."""

from functools import lru_cache

# Plain integers, because NumPy compares them faster than enum members.
OTHER = 0

# Word classes.
NOUN, VERB, AUXILIARY, ADPOSITION, ADJECTIVE, ARTICLE, NAME, PRONOUN, ADVERB = range(1, 10)
CONJUNCTION, PUNCTUATION = range(10, 12)
VERBS = frozenset({VERB, AUXILIARY})

_TAGS = {
    NOUN: "NOUN N S",  # Treebanks from before UD have N, and Italian ones S.
    AUXILIARY: "AUX",
    ADPOSITION: "ADP",
    ADJECTIVE: "ADJ NUM",
    ARTICLE: "DET",
    NAME: "PROPN",
    PRONOUN: "PRON",
    ADVERB: "ADV",
    CONJUNCTION: "CCONJ",
    PUNCTUATION: "PUNCT",
}

# Roles: what a word is to its head.
OBJECT, SUBJECT, PASSIVE_SUBJECT, PASSIVE_AUXILIARY, VERB_COMPLEMENT, PARTICLE = range(1, 7)
CASE, OBLIQUE, AFTER_PREPOSITION, CONJUNCT, COORDINATOR = range(7, 12)
DETERMINER, POSSESSOR, MODIFIER, CLAUSE, RELATIVE_CLAUSE = range(12, 17)
HELPER, MARKER, PREDICATE, LOOSE = range(17, 21)

_LABELS = {
    OBJECT: "obj dobj oa obj:lvc",
    SUBJECT: "nsubj sb",
    PASSIVE_SUBJECT: "nsubj:pass nsubjpass",
    PASSIVE_AUXILIARY: "aux:pass auxpass",
    HELPER: "aux",  # Any other auxiliary verb, and `to` in spaCy's English.
    VERB_COMPLEMENT: "oc",  # In spaCy's German, a main verb hangs from its auxiliary.
    PREDICATE: "xcomp oprd",
    PARTICLE: "compound:prt prt svp preverb",
    # In UD a preposition hangs from its noun; in the other schemes the noun hangs from it.
    CASE: "case",
    # Dutch treebanks make the noun of `tot stand (komen)` a `fixed` dependent of the preposition.
    AFTER_PREPOSITION: "pobj pcomp nk fixed",
    OBLIQUE: "obl nmod prep dative mo op cvc mnr ag pg",
    MARKER: "mark pm",
    CONJUNCT: "conj cj",
    COORDINATOR: "cd",
    DETERMINER: "det",
    POSSESSOR: "nmod:poss det:poss poss",
    MODIFIER: "amod nummod compound",
    CLAUSE: "acl",
    RELATIVE_CLAUSE: "acl:relcl relcl rc",
    LOOSE: "parataxis punct",
    OTHER: "obl:agent",
}

_CLASSES = {tag: word_class for word_class, tags in _TAGS.items() for tag in tags.split()}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split()}


@lru_cache(maxsize=10_000)
def role_of(label: str) -> int:
    """The role of a dependency label; an unknown subtype (`obl:arg`) has its main type's."""
    label = label.lower()
    return _ROLES.get(label, _ROLES.get(label.partition(":")[0], OTHER))


def class_of(tag: str) -> int:
    """The class of a universal tag. Other tagsets start their verb tags with V as well."""
    return _CLASSES.get(tag.upper(), VERB if tag[:1] == "V" else OTHER)


def is_number(tag: str) -> bool:
    """Numerals have the class of adjectives, since they stand where those do."""
    return tag.upper() == "NUM"
