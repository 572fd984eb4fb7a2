"""An expression as the matcher needs it, whether a corpus, a dictionary or a user listed it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

# How freely an entry varies.
FIXED = "fixed"  # In order and unbroken. Only members that are marked so inflect.
VERBAL = "verbal"  # In any order and across gaps, with each member in its role.
FREE = "free"  # The same without roles. A trained selector must then judge the matches.

# Word classes. A phrase is any fixed expression of which we know no more.
VERB, NOUN, ADJECTIVE, ADVERB, PREPOSITION = "verb", "noun", "adjective", "adverb", "preposition"
CONJUNCTION, DETERMINER, PRONOUN = "conjunction", "determiner", "pronoun"
INTERJECTION, PHRASE = "interjection", "phrase"

# Kinds of member. A link is a particle, or a preposition whose object is no member.
HEAD, LINK, REFLEXIVE, WORD = "head", "link", "reflexive", "word"

# Kinds of slot: `accuse someone of`, `pull someone's leg`, `make a decision`.
OBJECT, OWNER, ARTICLE = "object", "owner", "article"


class Member(NamedTuple):
    """One word of an entry. `key` is its normalized spelling."""

    key: str
    kind: str = WORD
    inflects: bool = False


class Slot(NamedTuple):
    """A place that the text fills. It stands before the member at `position`, or at the end."""

    position: int
    kind: str


class Entry(NamedTuple):
    """One reading of an expression. A headword of unknown word class may have several."""

    lemma: str  # The citation form.
    members: tuple[Member, ...]
    freedom: str
    word_class: str
    slots: tuple[Slot, ...] = ()
    category: str = ""
    id: str | None = None
    data: Mapping[str, Any] | None = None
    is_guessed: bool = False  # Nobody gave its word class.
    is_also_verbal: bool = False  # Its headword has a verbal reading as well.
    is_name: bool = False  # It needs its capitals.
    is_listed: bool = False  # A dictionary or list has it, not only a corpus.
    traits: tuple[str, ...] = ()  # What the dictionary says of it, for a selector to weigh.

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple([member.key for member in self.members])

    def has_slot(self, kind: str, position: int | None = None) -> bool:
        return any(s.kind == kind and position in (None, s.position) for s in self.slots)

    @classmethod
    def from_plain(cls, fields: Sequence[Any]) -> "Entry":
        """The entry that JSON turned into lists."""
        lemma, members, freedom, word_class, slots, *others, traits = fields
        members, slots = tuple(map(Member._make, members)), tuple(map(Slot._make, slots))
        return cls._make([lemma, members, freedom, word_class, slots, *others, tuple(traits)])
