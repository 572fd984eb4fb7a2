"""What an annotated corpus says about its MWEs, as one Counter of tuples.

Training takes a part of the corpus out again by subtraction. The kinds of fact are:

    ("form", form, lemma)            a word
    ("verb", lemma)                  a word that is a verb
    ("shape", shape, category)       words in that shape; the category is empty if they are no MWE
    ("entry", name, aspect, value)   an MWE's category, its citation form, or one of its `habits`
    ("match", number, fit, is_right) a match of the index's entry with that number
    ("kind", kind, category)         the category of a right match of a dictionary's entry
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.identify.shapes import shape_of, shapes
from spacy_mwe.lang import schemes
from spacy_mwe.lang.contractions import split_clitics
from spacy_mwe.lang.inflection import mend_infinitive
from spacy_mwe.lang.particles import bare_verb, particle_verb
from spacy_mwe.lexicon import entry as e
from spacy_mwe.lexicon.citation import (
    citation_form,
    is_reflexive,
    main_verb,
    nominal_head,
    separate_particle,
)
from spacy_mwe.lexicon.entry import Entry, Member
from spacy_mwe.lexicon.verbal import has_pronoun
from spacy_mwe.lexicon.word_classes import word_class_of

Facts = Counter[tuple[Any, ...]]


class Name(NamedTuple):
    """What makes two MWEs of a corpus the same expression."""

    freedom: str
    members: tuple[Member, ...]


class Gold(NamedTuple):
    """An annotated MWE. `lemma` is empty unless the corpus gives headwords."""

    category: str
    lemma: str = ""


def name_of(parse: Parse, words: Words, category: str) -> Name:
    """A verbal MWE is its lemmas in any order. Any other that has no gap is its words in order."""
    word_class, verb = word_class_of(category), main_verb(parse, words)
    is_verbal = word_class == e.VERB or (not word_class and verb is not None)
    if not is_verbal and 1 < len(words) > words[-1] - words[0]:
        return Name(e.FIXED, _fixed_members(parse, words, word_class))
    keys = {i: parse.lemma(i) for i in words}
    if parse.language.particles and verb is not None:
        # A separable verb is one key, whether it is written apart or not.
        form = parse.forms[verb]
        keys[verb] = bare_verb(form, keys[verb], parse.lang)
        if (particle := separate_particle(parse, verb, words)) is not None:
            keys[verb] = particle_verb(form, keys[verb], parse.forms[particle], parse.lang)
            del keys[particle]
    if not parse.language.fixed_order or verb is None:
        return free_name(sorted(k for i, key in keys.items() for k in _keys(parse, i, key, words)))
    # Here particles and prepositions follow their verb, which rules out most chance matches.
    after = parse.language.prepositions | parse.language.adverbs
    links = [keys.pop(i) for i in words if i > verb and keys[i] in after]
    head = Member(keys.pop(verb), e.HEAD, True)
    others = free_name(sorted(keys.values())).members
    return Name(e.FREE, (head, *others, *(Member(key, e.LINK, True) for key in sorted(links))))


def _keys(parse: Parse, i: int, lemma: str, words: Words) -> list[str]:
    """A reflexive is one key in every person, and one of its own even inside `quedarme`."""
    language, form = parse.language, parse.forms[i]
    if i - 1 in words and has_pronoun(parse, i - 1):
        return []  # The hyphen of `lève-toi`.
    if is_reflexive(parse, i, words):
        return [language.reflexive]
    for _, clitics in split_clitics(form, language) if parse.is_verb(i) and " " in lemma else ():
        verb, *pronouns = lemma.split(" ")
        if len(clitics) == len(pronouns):
            return [verb, *(language.reflexive if c in language.reflexives else c for c in clitics)]
    return [lemma]


def free_name(keys: list[str]) -> Name:
    return Name(e.FREE, tuple(Member(key, inflects=True) for key in keys))


def _fixed_members(parse: Parse, words: Words, word_class: str) -> tuple[Member, ...]:
    head = nominal_head(parse, words, word_class)
    members = []
    for i in words:
        agrees = head is not None and parse.classes[i] == schemes.ADJECTIVE
        if i == head or (agrees and parse.language.agreement):
            members.append(Member(parse.lemma(i), e.HEAD if i == head else e.WORD, True))
        elif parse.forms[i] != "-" or i in (words[0], words[-1]):
            members.append(Member(parse.forms[i]))
    return tuple(members)


def habits(parse: Parse, words: Words, shape: str) -> tuple[tuple[str, str], ...]:
    """What is compared between a match and the known occurrences of its entry."""
    forms, pos = parse.forms, parse.pos
    gap = [pos[i] for i in range(words[0], words[-1]) if i not in words]
    return (
        ("forms", " ".join([forms[i] for i in words])),
        ("frozen", " ".join(sorted([forms[i] for i in words if not parse.is_verb(i)]))),
        ("order", " ".join([parse.lemmas[i][:3] for i in words])),
        ("shape", shape),
        ("gap", " ".join(gap)[:24]),
    )


def word_facts(gold: Parse, counted: Sequence[bool]) -> Iterator[tuple]:
    """`counted` says for each word whether it is."""
    for i, form in enumerate(gold.forms):
        if form and counted[i]:
            yield "form", form, gold.lemma(i)
            if gold.is_verb(i):
                yield "verb", gold.lemma(i)


def mwe_facts(gold: Parse, mwes: Mapping[Words, Gold]) -> Iterator[tuple]:
    mend = partial(mend_infinitive, language=gold.language)
    for words, (category, headword) in mwes.items():
        name = name_of(gold, words, category)
        yield "entry", name, "category", category
        if headword:
            yield "entry", name, "headword", headword
        else:
            yield "entry", name, "lemma", citation_form(gold, words, category, mend)
        for habit in habits(gold, words, shape_of(gold, words)):
            yield "entry", name, *habit


def shape_facts(
    predicted: Parse, mwes: Mapping[Words, Gold], counted: Sequence[bool]
) -> Iterator[tuple]:
    """`predicted` parses the corpus as new text would be parsed."""
    for shape, members in shapes(predicted):
        if counted[members[0]]:
            found = mwes.get(tuple(sorted(members)))
            yield "shape", shape, found.category if found else ""


def corpus_entries(facts: Facts) -> dict[Name, Entry]:
    """Each expression, under its commonest category and citation form."""
    best: dict[Name, dict[str, tuple[int, str]]] = {}
    for (kind, name, *rest), n in facts.items():
        if kind == "entry" and rest[0] in ("category", "headword", "lemma"):
            found = best.setdefault(name, {})
            found[rest[0]] = min(found.get(rest[0], (0, "")), (-n, rest[1]))
    entries = {}
    for name, found in sorted(best.items()):
        category, lemma = found["category"][1], (found.get("headword") or found["lemma"])[1]
        word_class = word_class_of(category) or e.PHRASE
        entries[name] = Entry(lemma, name.members, name.freedom, word_class, category=category)
    return entries


def kind_of(entry: Entry) -> str:
    """What a dictionary's entry is like, which tells its category: `verb head link`."""
    kinds = [member.kind for member in entry.members] if entry.word_class == e.VERB else []
    return " ".join([entry.word_class, *kinds[:3], *(slot.kind for slot in entry.slots[:1])])
