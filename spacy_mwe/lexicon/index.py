"""Entries, filed under their words. An index is built once, and saved as it is."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from spacy_mwe.lang import profile
from spacy_mwe.lang.inflection import inflections, lemma_table
from spacy_mwe.lang.spelling import normalize
from spacy_mwe.lexicon.entry import FIXED, FREE, HEAD, Entry
from spacy_mwe.lexicon.headwords import separate_particles
from spacy_mwe.lexicon.packed import PackedList, PackedTable

# Stands for the second or third key of an entry that has fewer.
END = ""
# With fewer, the table knows a word as a noun at best.
_FEWEST_FORMS = 3


class Index:
    """`keys[key]` is two trees, each leading by a second and third key to numbers of entries.

    In the first, the entries are unbroken and start with those keys. In the second, they may have
    gaps, and those are their longest keys, which tend to be the rarest.
    """

    def __init__(self, lang: str, stored: Mapping[str, Any] | None = None) -> None:
        self.language, stored = profile(lang), stored or {}
        self._entries = PackedList(stored.get("entries", b""), Entry.from_plain)
        self.keys = PackedTable(stored.get("keys"))
        # The keys that each inflected form stands for.
        self.forms = PackedTable(stored.get("forms"))
        # The first parts of its separable verbs, such as `kennen` of `kennenlernen`.
        self.particles = self.language.particles.union(stored.get("particles", ()))
        # The verbs that the inflection table lacks, whose forms have to be guessed.
        self.unlisted: set[str] = set(stored.get("unlisted", ()))
        self.categories: set[str] = set(stored.get("categories", ()))
        self._verbs: set[str] = set()
        self._uninflected: set[str] = set()
        self._agreeing: set[str] = set()

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, number: int) -> Entry:
        return self._entries[number]

    def add(self, entry: Entry, *, inflect: bool = True) -> int:
        """File an entry, and return its number. Without `inflect`, its forms are not looked up."""
        number, keys = len(self), entry.keys
        self._entries.append(entry)
        self.categories.update(filter(None, [entry.category]))
        for key in keys:
            self.keys.setdefault(key, [{}, {}])
        self._filed_with(entry).append(number)
        for member in entry.members if inflect else ():
            if member.inflects:
                self._uninflected.add(member.key)
                if member.kind != HEAD and entry.freedom == FIXED:
                    self._agreeing.add(member.key)
                if entry.freedom != FIXED and (member.kind == HEAD or entry.freedom == FREE):
                    self._verbs.add(member.key)
        return number

    def withdraw(self, number: int) -> None:
        """Stop matching an entry."""
        self._filed_with(self[number]).remove(number)

    def _filed_with(self, entry: Entry) -> list[int]:
        keys, unbroken = entry.keys, entry.freedom == FIXED and not entry.slots
        filed = keys if unbroken else sorted(set(keys), key=lambda key: (-len(key), key))
        first, second, third = (*filed, END, END)[:3]
        return self.keys[first][not unbroken].setdefault(second, {}).setdefault(third, [])

    def complete(self) -> None:
        """Look up the forms of the entries added so far, in one pass over the inflection table."""
        if not self._uninflected:
            return
        language, table = self.language, lemma_table(self.language.code)
        # For each word whose forms are wanted: what to put before them, and the key they give.
        wanted: dict[str, list[tuple[str, str]]] = {key: [("", key)] for key in self._uninflected}
        for key in self._agreeing:  # `roter Faden` is listed with an inflected adjective.
            wanted.setdefault(normalize(table.get(key, key)), []).append(("", key))
        for key in self._verbs:
            for particle in separate_particles(key, language):
                verb = key.removeprefix(particle)
                self.particles |= {particle}
                wanted.setdefault(verb, []).extend([("", verb), (particle, key)])
                self._add_form(particle + language.infinitive_infix + verb, key)
        found = set(inflections(wanted, language))
        known = Counter(word for word, _ in found)
        self.unlisted.update(key for key in self._verbs if known[key] < _FEWEST_FORMS)
        for word, form in sorted(found.union(zip(wanted, wanted, strict=True))):
            for prefix, key in wanted[word]:
                self._add_form(prefix + form, key)
        self._uninflected, self._verbs, self._agreeing = set(), set(), set()

    def _add_form(self, form: str, key: str) -> None:
        if form != key and key not in (keys := self.forms.setdefault(form, [])):
            keys.append(key)

    def to_dict(self) -> dict[str, Any]:
        self.complete()
        tables: dict[str, Any] = {"forms": self.forms, "entries": self._entries, "keys": self.keys}
        packed = {name: table.pack() for name, table in tables.items()}
        sets = {
            "particles": self.particles,
            "unlisted": self.unlisted,
            "categories": self.categories,
        }
        return packed | {name: sorted(found) for name, found in sets.items()}
