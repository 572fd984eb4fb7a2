"""Filling the tables of `templates.py` with a batch's candidates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.identify import templates as t
from spacy_mwe.identify.candidates import Candidate
from spacy_mwe.identify.facts import habits, kind_of
from spacy_mwe.identify.feature_rows import Features, Templates, compute
from spacy_mwe.identify.lexicon import Found, Lexicon
from spacy_mwe.identify.shapes import JOINED_VERB, shape_of
from spacy_mwe.identify.statistics import NO_COUNTS
from spacy_mwe.identify.verb_features import reflexive_features, separable_features
from spacy_mwe.lang import schemes

_NO_MATCHES = (0, 0)


def describe(parse: Parse, candidates: Sequence[Candidate], lexicon: Lexicon) -> Features:
    """The features of one or more candidates."""
    tables: dict[Templates, list[tuple]] = defaultdict(list)
    by_word: dict[int, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        if candidate.decoded or candidate.known or candidate.listed or candidate.chance:
            for i in candidate.words:
                by_word[i].append(candidate)
    for number, candidate in enumerate(candidates):
        rivals = [c for i in candidate.words for c in by_word.get(i, ()) if c is not candidate]
        _View(parse, lexicon, tables, number, candidate).add_rows(rivals)
    return compute(tables.items())


class _View:
    """A candidate in its sentence."""

    def __init__(
        self,
        parse: Parse,
        lexicon: Lexicon,
        tables: dict[Templates, list[tuple]],
        number: int,
        candidate: Candidate,
    ) -> None:
        self.parse, self.lexicon, self.tables = parse, lexicon, tables
        self.number, self.candidate = number, candidate
        self.words = words = candidate.words
        self.known, self.size = candidate.known is not None, min(len(words), 4)
        self.close, self.shape = parse.closeness(words), shape_of(parse, words)
        self.head = head = ([i for i in words if parse.classes[i] in schemes.VERBS] or words)[0]
        self.others = [i for i in words if i != head]
        self.places = places = self._places(words)
        self.between = [i for i in range(places[0], places[-1]) if i not in places]
        self.flags: set[tuple] = set()  # Features of value 1 that fit no table.

    def _places(self, words: Words) -> Sequence[int]:
        """A coordinated noun is judged as if it stood in the place of the first."""
        first = self.parse.first_conjunct
        return words if first.keys().isdisjoint(words) else sorted({first.get(i, i) for i in words})

    def add_rows(self, rivals: Sequence[Candidate]) -> None:
        candidate, number = self.candidate, self.number
        self._add_candidate()
        if self.lexicon.statistics.is_rich:
            self._add_neighbours()
        else:
            self._add_surroundings()
            self._add_members()
        if candidate.known:
            self._add_history(candidate.known)
        if candidate.listed:
            self._add_listed(candidate.listed)
        if self.parse.language.agreement:
            self.flags.update(reflexive_features(self.parse, self.head, self.others))
        is_new = not (candidate.known or candidate.listed)
        if is_new and JOINED_VERB in self.lexicon.statistics.shapes:
            self.flags.update(separable_features(self.parse, self.head, self.others))
        if rivals:
            self.flags.update(self._rivalries(rivals))
        other = self.tables[t.OTHER]
        other += [(number, flag, 1.0) for flag in self.flags]
        if candidate.proposed:
            other += [(number, *pair) for pair in self._confidence(candidate.chance)]

    def _add_candidate(self) -> None:
        parse, candidate, statistics = self.parse, self.candidate, self.lexicon.statistics
        pos, head, gap = parse.pos, self.head, len(self.between)
        first, last = self.places[0], self.places[-1]
        odds = lift_head = lift_other = 0.0
        if candidate.shape:
            counts = statistics.shapes[candidate.shape]
            odds = _log_odds(counts.total() - counts[""], counts[""]) / 2
        if self.size == 2:
            lift_head = log(statistics.lift[parse.lemmas[head]])
            lift_other = log(statistics.lift[parse.lemmas[self.others[0]]])
        self.tables[t.CANDIDATE].append((
            self.number, self.known, candidate.decoded, bool(candidate.decoded),
            bool(candidate.listed), self.close, self.size, self.size == 1, self.shape,
            min(gap, 3) if gap < 6 else gap.bit_length() + 1, min(gap, 3), head == first,
            tuple([pos[i] for i in self.words]), parse.tag(head), pos[head], parse.deps[head],
            parse.lemmas[head], pos[first], pos[first - 1], pos[last], pos[last + 1],
            not candidate.shape, odds, lift_head / 2, lift_other / 2, min(lift_head, lift_other),
        ))  # fmt: skip

    def _add_neighbours(self) -> None:
        parse, known, first, last = self.parse, self.candidate.known, self.words[0], self.words[-1]
        forms, deps = parse.forms, parse.deps
        lemma = known.entry.lemma if known else ""
        category = known.entry.category if known else self.candidate.decoded
        heads, words = parse.heads, self.words
        top = next((i for i in words if heads[i] not in words), self.head)
        top = next((i for i in words if heads[i] == i), top)
        roles = [parse.roles[i] for i in parse.children[top]]
        self.tables[t.NEIGHBOURS].append((
            self.number, lemma, category, bool(self.between), parse.tag(self.head), deps[self.head],
            deps[last], forms[last], forms[first - 1], forms[last + 1], parse.pos[last + 1],
            deps[top], parse.lemmas[heads[top]], schemes.SUBJECT in roles, schemes.OBJECT in roles,
            parse.is_verb(self.head), self.candidate.decoded,
        ))  # fmt: skip

    def _add_surroundings(self) -> None:
        """The words in its gap, and the other dependents of its head."""
        parse, flags, between = self.parse, self.flags, self.between
        pos, deps = parse.pos, parse.deps
        if 0 < len(between) < 12:
            flags.update([("between", self.known, pos[i]) for i in between])
            if len(between) <= 2:
                flags.add(("gap words", *[parse.forms[i] for i in between]))
                flags.add(("gap tags", self.shape, *[pos[i] for i in between]))
        kind = deps[self.others[0]] if self.others else ""
        for child in parse.children[self.head]:
            if parse.first_conjunct.get(child, child) not in self.places:
                flags.add(("beside", kind, deps[child]))

    def _add_members(self) -> None:
        parse, known, head, number = self.parse, self.known, self.head, self.number
        pos, deps, lemmas, forms = parse.pos, parse.deps, parse.lemmas, parse.forms
        statistics, tables = self.lexicon.statistics, self.tables
        if not self.others:
            self.flags.update(("start", known, forms[head][:n]) for n in (2, 3, 4, 5))
            self.flags.update(("end", pos[head], forms[head][-n:]) for n in (2, 3))
        if self.candidate.listed:
            tied, tags = parse.loosest_link(self.words) == 1, [pos[i] for i in self.others]
            self.flags.add(("listed tied", self.known, tied, *sorted([pos[head], *tags])))
            self.flags.add(("listed head", tied, parse.lemmas[head], *tags))
        for i in self.others:
            tables[t.MEMBER].append((number, known, lemmas[i], pos[i], deps[i], lemmas[i][-3:]))
            below = [c for c in parse.children[i] if c not in self.words and deps[c] != "cc"]
            for c in below:
                self.flags.add(("below", known, pos[i], deps[c]))
            if pos[i] == "NOUN":
                article = next((forms[c] for c in below if deps[c] == "det"), "")
                own = self.size, lemmas[head], statistics.is_like_verb(lemmas[i]), article
                tables[t.NOUN].append((number, known, bool(self.candidate.listed), *own))
        for kind, i in {"head" if i == head else pos[i]: i for i in self.words}.items():
            frequency, in_mwes, expressions = statistics.words.get(parse.lemma(i), NO_COUNTS)
            tables[t.WORD_COUNTS].append((
                number, known, kind, self.size == 1, log(1 + sum(expressions.values())),
                log(1 + frequency) / 2, 3 * min(1, in_mwes / (frequency + 1)),
            ))  # fmt: skip

    def _add_history(self, found: Found) -> None:
        parse, words, category = self.parse, self.words, found.entry.category
        annotated, matches, seen = self.lexicon.history[found.number]
        misses = hits = misses_here = hits_here = 0
        for fit, (wrong, right) in matches.items():
            if fit[0] in "12":
                misses, hits = misses + wrong, hits + right
            if int(fit[0]) == self.close:
                misses_here, hits_here = misses_here + wrong, hits_here + right
        own = {*map(parse.lemma, words), *map(parse.forms.__getitem__, words)}
        self.tables[t.HISTORY].append((
            self.number, category, self.close, self.shape, own.issuperset(found.entry.keys),
            log(1 + hits_here), log(1 + misses_here), log(1 + hits), log(1 + misses),
            log(annotated), _log_odds(hits, misses),
        ))  # fmt: skip
        count = min(annotated.bit_length(), 3)
        if seen:
            self.tables[t.HABIT] += [
                (self.number, habit, f"{habit} {value}" in seen, count, category)
                for habit, value in habits(parse, words, self.shape)
            ]

    def _add_listed(self, found: Found) -> None:
        parse, words, head, entry = self.parse, self.words, self.head, found.entry
        pos, deps, forms = parse.pos, parse.deps, parse.forms
        first, last, is_decoded = words[0], words[-1], bool(self.candidate.decoded)
        misses, hits = self.lexicon.history[found.number].matches.get(found.fit, _NO_MATCHES)
        seen = min((hits + misses).bit_length(), 3)
        is_exact = {forms[i] for i in self.others}.issubset(entry.keys)
        capitals = "".join(["A" if parse.text(i)[0].isupper() else "a" for i in (first, last)])
        self.tables[t.LISTED].append((
            self.number, entry.lemma, kind_of(entry), found.fit, self.size, self.known, is_decoded,
            is_exact, min(len(self.between), 3), self.shape, seen, parse.tag(head), deps[head],
            deps[last], forms[first - 1], pos[first - 1], forms[last + 1], pos[last + 1], capitals,
            log(1 + hits), log(1 + misses), _log_odds(hits, misses),
        ))  # fmt: skip
        self.tables[t.TRAIT] += [
            (self.number, trait, entry.word_class, found.fit, seen, is_decoded)
            for trait in entry.traits
        ]

    def _rivalries(self, rivals: Sequence[Candidate]) -> Iterator[tuple]:
        """How it overlaps with other candidates, but for those that it is coordinated with."""
        parse, own = self.parse, set(self.words)
        for rival in rivals:
            other = set(rival.words)
            if rival.chance > max(self.candidate.chance, 0.2):
                yield "likelier rival", self.known, own <= other or other <= own
            match = rival.known or rival.listed
            if not (rival.decoded or match) or list(self._places(rival.words)) == list(self.places):
                continue
            overlap = "within" if own < other else "around" if other < own else "across"
            strong = match is not None and parse.closeness(rival.words) == 1
            same = strong and {parse.lemmas[i] for i in own} == {parse.lemmas[i] for i in other}
            yield "rival", self.known, overlap, bool(rival.decoded), strong, same
            if match:
                misses, hits = self.lexicon.history[match.number].matches.get(
                    match.fit, _NO_MATCHES
                )
                record = round(max(-2, min(2, _log_odds(hits, misses))))
                yield "rival record", overlap, match.fit[0], record, bool(rival.listed)

    def _confidence(self, chance: float) -> Iterator[tuple[tuple, float]]:
        """How sure the transformer is, counted from the least that it ever proposes."""
        strength = log(min(chance, 0.99) / (1 - min(chance, 0.99))) + 5.3
        yield ("transformer",), strength
        yield ("transformer known", self.known), strength
        yield ("transformer close", self.close), strength / 2
        yield ("transformer listed", bool(self.candidate.listed)), strength / 2
        yield ("proposed", self.known, self.candidate.proposed), 1.0


def _log_odds(hits: int, misses: int) -> float:
    return log((hits + 0.5) / (misses + 0.5))
