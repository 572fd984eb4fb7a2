"""A user's expressions, typed as in a dictionary, and the keys that they are matched by."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from spacy_mwe.errors import InputError
from spacy_mwe.identify.matching import Keys
from spacy_mwe.lang import words
from spacy_mwe.lang.particles import joined_lemma, joins_particles
from spacy_mwe.lang.spelling import normalize

DEFAULT_CATEGORY = "MWE"
MAX_WORDS = 50


@dataclass(frozen=True, slots=True)
class Pattern:
    """An entry, ready to match."""

    text: str
    category: str
    id: str | None
    keys: Keys
    has_slot: bool = False  # It has a placeholder, such as `something`.
    has_owner: bool = False  # That placeholder is possessive.
    has_article: bool = False  # It has an indefinite article, which the text may lack.
    noun_is_object: bool = False
    starts_with_verb: bool = False
    is_fixed: bool = False  # It matches only as an unbroken phrase.


def compile_entry(
    fields: Mapping[str, str], lang: str, split: Callable[[str], Keys]
) -> list[Pattern]:
    """The readings of an entry. `split` tokenizes one of its words."""
    text = fields.get("pattern") or _pair_text(fields, lang)
    typed = normalize(text).split()
    # The tokenizer must see the capitals, to keep `Mr.` whole.
    spelling = dict(zip(typed, text.split(), strict=True))
    if len(typed) > MAX_WORDS:
        raise InputError(f"the expression has over {MAX_WORDS} words")
    placeholders = words.PLACEHOLDERS.get(lang, frozenset())
    articles = words.INDEFINITE_ARTICLES.get(lang, frozenset())
    slots = [word for word in typed if word.strip("()[]") in placeholders]
    kept = [word for word in typed if word not in slots and word not in articles]
    # One word is enough for `iemand opbellen`, but too little of `a lot` or `something else`.
    if len(kept) < (1 if slots and joins_particles(lang) else 2):
        kept, slots = typed, []
    keys = tuple(key for word in kept for key in split(joined_lemma(spelling[word], lang)))
    if not any(character.isalnum() for key in keys for character in key) and "pattern" in fields:
        raise InputError(f"'{text}' has no word in it")
    pattern = Pattern(
        text,
        fields.get("category", DEFAULT_CATEGORY),
        fields.get("id"),
        keys,
        has_slot=bool(slots),
        has_owner=any(slot.strip("()[]") in words.OWNERS for slot in slots),
        has_article=kept is not typed and any(word in articles for word in typed),
        noun_is_object="pattern" not in fields,
    )
    # The `to` of `to spill the beans` only marks the verb; that of `to and fro` is a member.
    if len(keys) > 2 and keys[0] == words.INFINITIVE_MARKERS.get(lang):
        return [
            replace(pattern, keys=keys[1:], starts_with_verb=True),
            replace(pattern, is_fixed=True),
        ]
    return [pattern]


def _pair_text(fields: Mapping[str, str], lang: str) -> str:
    """The dictionary form of a row that `discover` wrote."""
    preposition = fields.get("relation", "obj").partition(":")[2]
    parts = [preposition, fields["noun"]]
    parts.insert(2 if lang in words.VERB_LAST else 0, fields["verb"])
    return " ".join(filter(None, parts))
