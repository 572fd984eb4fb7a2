"""Whether words in a row are a fixed entry, or only happen to be neighbours."""

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.lang import schemes as s
from spacy_mwe.lang.spelling import clean
from spacy_mwe.lexicon import entry as e
from spacy_mwe.lexicon.entry import Entry, Slot
from spacy_mwe.lexicon.placement import ends_owner

_BEFORE_NOUN = frozenset({s.DETERMINER, s.POSSESSOR, s.MODIFIER})
_ARGUMENTS = frozenset({s.OBJECT, s.SUBJECT, s.PASSIVE_SUBJECT})


def is_phrase(parse: Parse, entry: Entry, words: Words) -> bool:
    first, last = words[0], words[-1]
    if entry.is_name and not _has_capitals(parse, entry, words):
        return False
    if Slot(0, e.OWNER) in entry.slots and not ends_owner(parse, first - 1):
        return False
    if entry.is_name and parse.classes[last + 1] == s.NAME == parse.classes[last]:
        return False  # The start of a longer name.
    if first == last:
        return not (entry.is_also_verbal and parse.is_verb(first))
    if _is_clause(parse, entry, words) or _is_cut(parse, entry, words):
        return False
    if entry.word_class == e.NOUN and not entry.is_guessed:
        return _is_nominal(parse, words)
    return not _lends_its_ends(parse, entry, words)


def _has_capitals(parse: Parse, entry: Entry, words: Words) -> bool:
    written = "".join(clean(parse.text(i)) for i in words)
    needed = [word[0] for word in entry.lemma.split()[1:] if word[0].isupper()]
    return all(letter in written[1:] for letter in needed) and (
        bool(needed) or written[0].isupper()
    )


def _is_clause(parse: Parse, entry: Entry, words: Words) -> bool:
    """Whether a word acts as a verb that the entry does not have as one: "she races horses"."""
    heads, roles = parse.heads, parse.roles
    first, last = words[0], words[-1]
    language = parse.language
    if entry.is_also_verbal and len(words) == 2 and parse.forms[last] in language.prepositions:
        # With a verb, the verbal reading decides. And "a walk in the park" is no `walk in`.
        return parse.is_verb(first) or parse.forms[first] in language.place_verbs
    if entry.word_class != e.NOUN:
        return False
    if any(parse.is_verb(i) and parse.forms[i] not in entry.keys for i in words):
        return True  # The head of a nominal inflects, but not as a verb does.
    if entry.is_guessed:  # It may be a clause of its own, such as `time flies`.
        return len(words) == 2 and parse.is_verb(first) and roles[last] == s.OBJECT
    return any(
        parse.is_verb(i)
        and roles[i] not in _BEFORE_NOUN
        and (heads[i] not in words or heads[i] == i)
        and (i != last or any(roles[c] in _ARGUMENTS or c in words for c in parse.children[i]))
        for i in words
    )


def _is_cut(parse: Parse, entry: Entry, words: Words) -> bool:
    """Whether a hyphen ties a function word at either end to another word: `in-house`."""
    first, last = words[0], words[-1]
    forms, function_words = parse.forms, parse.language.function_words
    if forms[first - 1] == "-" and not parse.has_space(first - 1):
        return entry.word_class != e.NOUN
    is_tied = forms[last + 1] == "-" and not parse.has_space(last) and not parse.has_space(last + 1)
    return is_tied and (forms[last] in function_words or "-" not in forms[first:last])


def _is_nominal(parse: Parse, words: Words) -> bool:
    """One noun phrase, or the start of one. "Gave the dog food" has no `dog food`."""
    tops = {parse.heads[i] for i in words if parse.heads[i] not in words}
    is_split = len(tops) > 1 or (
        sum(parse.heads[i] in tops for i in words) > 1 and any(map(parse.is_verb, tops))
    )
    last = words[-1]
    return not (is_split and len(words) == 2) and parse.classes[last] not in (
        s.ADPOSITION,
        s.ARTICLE,
    )


def _lends_its_ends(parse: Parse, entry: Entry, words: Words) -> bool:
    """Whether the first or last word belongs to a neighbouring phrase: "at all times"."""
    first, last = words[0], words[-1]
    heads, roles, language = parse.heads, parse.roles, parse.language
    if roles[first] == s.PARTICLE and heads[first] not in words and not language.particles:
        return True
    if (
        entry.word_class == e.ADVERB
        and heads[first - 1] == first
        and roles[first - 1] in _BEFORE_NOUN
    ):
        return True  # `sort of` in "a sort of belt".
    if entry.word_class == e.ADJECTIVE and roles[last] in (s.MARKER, s.HELPER):
        return True  # `used to` in "the key used to open it".
    if parse.forms[last + 1] in language.genitives and parse.classes[last] == s.NOUN:
        return entry.word_class in (e.ADVERB, e.ADJECTIVE)  # `in front` in "in front of".
    if parse.classes[last] == s.AUXILIARY and parse.classes[last + 1] != s.PUNCTUATION:
        return heads[last] > last or any(c == last + 1 for c in parse.children[last])
    if roles[last] not in _BEFORE_NOUN or heads[last] <= last:
        return False
    # An adjective or determiner modifies the next noun as a whole, and then so may this one.
    starts_with_link = parse.forms[first] in language.prepositions
    if "-" in parse.forms[first:last] or entry.word_class == e.NOUN:
        return False
    return (starts_with_link and heads[first] not in words[1:]) or (
        entry.word_class in (e.ADVERB, e.CONJUNCTION, e.INTERJECTION)
        and heads[first] == heads[last]
    )
