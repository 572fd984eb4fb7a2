"""What we know of a language, from its file in `profiles`. One without a file gets the defaults."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from pathlib import Path

FOLDER = Path(__file__).with_name("profiles")
# In a file, one string with spaces between the words, and `_` for a space inside one.
WordSet = frozenset[str]
# Regular expressions, each with the text that goes with it.
Rules = Sequence[Sequence[str]]


@dataclass(frozen=True, eq=False)
class Profile:
    """Each field is a key of the language's file."""

    code: str

    # How a dictionary prints an expression.
    verb_last: bool = False  # `eine Rolle spielen`
    head_first: bool = False  # The first noun of a nominal inflects: `pommes de terre`.
    capital_nouns: bool = False
    reflexive_form: str = "{verb} {reflexive}"
    elision: str = ""  # The reflexive loses its vowel before a verb that matches: `s'occuper`.
    infinitive_marker: str = ""  # `to spill the beans`
    before_verb: WordSet = frozenset()  # What else may stand in front: `ne pas en revenir`.
    objects: WordSet = frozenset()  # Placeholders, as in `accuse someone of`.
    owners: WordSet = frozenset()  # The same for an owner: `pull someone's leg`.
    owner: str = ""  # The one of those that we print.
    indefinite_article: Rules = ()  # By the start of the noun; the first rule that fits.

    # Function words. An entry's `reflexive` or `possessive` stands for all of its kind.
    reflexive: str = ""
    reflexives: WordSet = frozenset()
    possessive: str = ""
    possessives: WordSet = frozenset()
    entry_possessives: WordSet = frozenset()  # Where `possessive` agrees with its noun.
    other_possessives: WordSet = frozenset()  # Those that are as often other words.
    indefinite_articles: WordSet = frozenset()
    determiners: WordSet = frozenset()
    quantifiers: WordSet = frozenset()
    prepositions: WordSet = frozenset()
    genitives: WordSet = frozenset()  # The prepositions that only ever belong to a noun.
    adverbs: WordSet = frozenset()  # Verb particles that are always written apart.
    particles: WordSet = frozenset()  # Those that a dictionary joins to the verb: `anrufen`.
    stranding: WordSet = frozenset()  # Objects that leave their preposition behind: `er ... op`.
    passive_auxiliary: str = ""  # Only where a label scheme does not mark the passive.

    # Several words written as one.
    contractions: Mapping[str, str] = field(default_factory=dict)
    pronominal_prefixes: WordSet = frozenset()  # `dar` of `darauf`
    clitics: WordSet = frozenset()  # `se` of `darse`
    hyphenated_pronouns: WordSet = frozenset()  # `toi` of `lève-toi`, which spaCy cuts in three.
    clipped_endings: Sequence[str] = ()
    infinitive_infix: str = ""  # `zu` of `anzurufen`

    # Inflection, beyond the table in `inflection.py`.
    agreement: bool = True  # A nominal's adjectives inflect with its head.
    infinitive: str = ""  # What an infinitive looks like; `.` if it can be any word.
    verb_signs: Rules = ()  # Changes that turn an infinitive into a form that only verbs have.
    irregular: Mapping[str, str] = field(default_factory=dict)
    regular_endings: Sequence[str] = ()  # Of verb forms that the table may take for other words.
    participle_prefix: str = ""
    stem_endings: Sequence[str] = ()
    stem_spellings: Rules = ()
    infinitive_endings: Sequence[str] = ()

    # Syntax.
    fixed_order: bool = False  # Only a noun can move in front of its verb.
    place_verbs: WordSet = frozenset()  # They take any phrase that has a `spatial` preposition.
    spatial: WordSet = frozenset()

    @cached_property
    def function_words(self) -> WordSet:
        kinds = [self.indefinite_articles, self.determiners, self.prepositions, self.reflexives]
        return frozenset(self.contractions).union(self.quantifiers, *kinds)

    @cached_property
    def particles_by_start(self) -> dict[str, list[str]]:
        """By their first two letters and longest first, so a verb is tried against few of them."""
        found: dict[str, list[str]] = {}
        for particle in sorted(self.particles, key=lambda word: (-len(word), word)):
            found.setdefault(particle[:2], []).append(particle)
        return found

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return profile, (self.code,)


@cache
def profile(code: str) -> Profile:
    """The profile of a language, by spaCy's code for it."""
    path = FOLDER / f"{code}.toml"
    settings = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
    for name in settings.keys() & {f.name for f in fields(Profile) if f.type == WordSet}:
        settings[name] = frozenset(word.replace("_", " ") for word in settings[name].split())
    return Profile(code, **settings)


def profiles() -> list[Profile]:
    """Those of all the languages that have a file."""
    return [profile(path.stem) for path in sorted(FOLDER.glob("*.toml"))]
