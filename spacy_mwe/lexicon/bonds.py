"""Whether the tree ties a verbal entry's words to one another."""

from collections.abc import Collection, Sequence

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.lang import schemes as s
from spacy_mwe.lexicon import entry as e
from spacy_mwe.lexicon.entry import Entry

_UNDERGOERS = frozenset({s.OBJECT, s.PASSIVE_SUBJECT})
_MAX_CONJUNCTS, _MAX_ADVERBS = 10, 2


def is_preposition(parse: Parse, i: int) -> bool:
    """Whether the word has a noun of its own, unlike a particle."""
    if parse.roles[i] == s.CASE:
        return True
    below = (parse.roles[c] for c in parse.children[i])
    return parse.classes[i] == s.ADPOSITION and s.AFTER_PREPOSITION in below


def has_object(parse: Parse, pair: Words) -> bool:
    """Whether the word beside a verb has an object: a noun, or the `er` of "er lang op wachten"."""
    if any(is_preposition(parse, i) for i in pair if not parse.is_verb(i)):
        return True
    dependents = (child for i in pair for child in parse.children[i])
    return any(parse.forms[child] in parse.language.stranding for child in dependents)


class Bonds:
    """`at` has the word of each member, and `words` all the words of the expression."""

    def __init__(
        self, parse: Parse, entry: Entry, at: Sequence[int], verb: int, words: Words
    ) -> None:
        self.parse, self.entry, self.at, self.verb, self.words = parse, entry, at, verb, words

    def is_link(self, position: int) -> bool:
        """Whether a word is the entry's particle or preposition, and not that of something else."""
        parse, i = self.parse, self.at[position]
        language, role, head = parse.language, parse.roles[i], parse.heads[i]
        follows = i - 1 in self.words
        if parse.classes[i + 1] == s.CONJUNCTION and parse.forms[i + 2] in language.adverbs:
            return False  # "Up and down" is an adverb of its own.
        if role == s.PARTICLE or parse.forms[i] != self.entry.members[position].key:
            return head in self.words or follows or self._prepositional(position, i)
        if is_preposition(parse, i) or role == s.OBLIQUE and parse.children[i]:
            return self._prepositional(position, i)
        if role in (s.MARKER, s.HELPER) or (parse.is_verb(head) and head > i and not follows):
            # `keep on trying` and `have to go`, but "going to eat" is no `go to`.
            is_infinitive = parse.forms[i] == language.infinitive_marker
            is_bound = follows and not (is_infinitive and self._takes_any_place())
            return is_bound or head in self.words
        if head in self.words:
            return True
        # A parser often hangs a particle from the place after it: "came back home".
        return follows and parse.forms[i] in language.adverbs and role != s.MODIFIER

    def _prepositional(self, position: int, i: int) -> bool:
        """`relies heavily on` is a `rely on`; `gave a talk in Paris` is no `give in`."""
        parse, entry = self.parse, self.entry
        language, key = parse.language, entry.members[position].key
        phrase = parse.heads[i] if parse.roles[i] == s.CASE else i
        owner = parse.heads[phrase]
        if language.fixed_order and not self._is_near(i):
            return False
        if i + 1 in self.words:
            return i - 1 in self.words or owner in self.words  # The `up` of "put up with".
        is_marked = entry.has_slot(e.OBJECT, position + 1) or entry.category == "IAV"
        if not is_marked:
            is_first = position < self.at.index(self.verb)  # `an sein`, unlike `warten auf`.
            if is_first or key in language.adverbs or entry.category.startswith(("VPC", "IVPC")):
                return False
            if len(entry.members) == 2 and key in language.spatial and self._takes_any_place():
                return False
        if not entry.has_slot(e.OBJECT) and self._has_other(self.verb, {s.OBJECT}):
            return False
        return owner in self.words or phrase in self.words or i - 1 in self.words

    def _is_near(self, i: int) -> bool:
        """Whether only adverbs, or the entry's object, keep a preposition from the word before."""
        parse, start = self.parse, max([word for word in self.words if word < i], default=i) + 1
        if self.entry.has_slot(e.OBJECT) or start > i:
            return True
        if parse.classes[start - 1] == s.NOUN and self.verb > start - 1:
            return i - self.verb <= _MAX_ADVERBS  # "Care was taken of".
        between = parse.classes[start:i]
        is_bare = len(between) <= _MAX_ADVERBS and set(between) <= {s.ADVERB, s.ADJECTIVE}
        return is_bare and parse.language.adverbs.isdisjoint(parse.forms[start:i])

    def _takes_any_place(self) -> bool:
        head = self.entry.members[self.at.index(self.verb)]
        return head.key in self.parse.language.place_verbs

    def hold(self) -> bool:
        """Whether all the words but the links are connected."""
        kinds = zip(self.at, self.entry.members, strict=True)
        links = {i for i, member in kinds if member.kind == e.LINK}
        if max(self.words) - min(self.words) < len(self.words) and list(self.at) == sorted(self.at):
            # In a row and in order, they are trusted above the parser, but for a subject.
            return not any(self._is_agent(i) for i in self.at if self.parse.heads[i] == self.verb)
        others = [i for i in self.words if i not in self.at]  # Articles and separated particles.
        reached, queue = {self.verb, *others}, [self.verb]
        while queue:
            a = queue.pop()
            for b in self.at:
                if b not in reached and (b in links or self._are_tied(a, b)):
                    reached.add(b)
                    queue.append(b)
        return reached.issuperset(self.at)

    def _are_tied(self, a: int, b: int) -> bool:
        if self.verb not in (a, b) and abs(a - b) == 1:
            return self.at.index(max(a, b)) - self.at.index(min(a, b)) == 1
        return self._depends(a, b) or self._depends(b, a)

    def _depends(self, word: int, head: int) -> bool:
        """Whether `word` belongs to `head`, if only through a coordination or a clause."""
        parse = self.parse
        heads, roles = parse.heads, parse.roles
        if heads[word] == head and roles[word] in (s.CONJUNCT, s.LOOSE):
            return abs(word - head) <= 2 and parse.is_verb(head) == parse.is_verb(word)
        if heads[word] == head and roles[word] in (s.RELATIVE_CLAUSE, s.CLAUSE):
            # In "the decision that hurt him", the noun is the subject of its clause.
            objects = (c for c in parse.children[word] if roles[c] == s.OBJECT)
            return not any(c > word or parse.classes[c] == s.NOUN for c in objects)
        # Without a profile, only the text shows that a member is a preposition.
        is_link = roles[word] == s.CASE and not parse.language.prepositions
        if is_link and heads[heads[word]] == head and heads[word] not in self.words:
            return not self._has_other(head, {s.OBJECT})
        first = self._first_conjunct(word)
        if heads[first] == head and first != head:
            return head != self.verb or not (self._is_agent(first) or self._is_in_phrase(first))
        if head != self.verb:
            return False
        if roles[head] == s.VERB_COMPLEMENT and heads[head] == heads[first]:
            # In spaCy's German trees, a passive subject hangs from the auxiliary, as may others.
            is_passive = parse.lemmas[heads[head]] == parse.language.passive_auxiliary
            return is_passive or roles[first] != s.SUBJECT
        return roles[first] in _UNDERGOERS and self._shares_object(first)

    def _shares_object(self, noun: int) -> bool:
        """Coordinated and chained verbs share an object that hangs from only one of them."""
        parse, verb, owner = self.parse, self.verb, self.parse.heads[noun]
        if self._has_other(verb, _UNDERGOERS):
            return False
        if parse.roles[verb] in (s.PREDICATE, s.VERB_COMPLEMENT):
            return parse.heads[verb] == owner and not parse.language.fixed_order
        return (
            self._first_conjunct(verb) == self._first_conjunct(owner)
            and not min(verb, owner) < noun < max(verb, owner)
            and not self._has_other(verb, {s.SUBJECT})
        )

    def _is_agent(self, i: int) -> bool:
        """Whether a word is the verb's active subject, though the entry does not have it first."""
        parse, verb = self.parse, self.verb
        if parse.roles[i] != s.SUBJECT or parse.classes[i] != s.NOUN:
            return False
        if any(parse.roles[c] == s.PASSIVE_AUXILIARY for c in parse.children[verb]):
            return False
        is_first = i in self.at and self.at.index(i) < self.at.index(verb)
        return parse.language.verb_last or not is_first or self._has_other(verb, {s.OBJECT})

    def _is_in_phrase(self, i: int) -> bool:
        """ "Spill milk on the beans" has the noun in a phrase that the entry does not have."""
        roles = self.parse.roles
        return roles[i] not in _UNDERGOERS and any(
            roles[c] == s.CASE and c not in self.words for c in self.parse.children[i]
        )

    def _has_other(self, verb: int, roles: Collection[int]) -> bool:
        """Whether the verb has such a dependent outside the expression."""
        parse = self.parse
        return any(parse.roles[c] in roles and c not in self.words for c in parse.children[verb])

    def _first_conjunct(self, i: int) -> int:
        for _ in range(_MAX_CONJUNCTS):
            if self.parse.roles[i] not in (s.CONJUNCT, s.COORDINATOR):
                break
            i = self.parse.heads[i]
        return i
