"""What the selector knows about a candidate. No feature is particular to a language."""

from collections.abc import Iterator, Sequence
from math import log
from typing import Any

from spacy_mwe.identify.candidates import Candidate
from spacy_mwe.identify.lexicon import Entry, Lexicon, closeness, describe
from spacy_mwe.identify.matching import loosest_link
from spacy_mwe.identify.parse import Parse
from spacy_mwe.identify.shapes import shape_of

Feature = tuple[Any, ...]
_MAX_CHILDREN = 50
Values = Iterator[tuple[Feature, float]]


def features(
    parse: Parse, candidate: Candidate, rivals: Sequence[Candidate], lexicon: Lexicon
) -> dict[Feature, float]:
    """Features and their values. `rivals` are the candidates that share a word with this one."""
    view = _View(parse, candidate, lexicon)
    flags = [*view.sources(), *view.structure(), *view.members(), *view.rivalries(rivals)]
    values = dict.fromkeys(flags, 1.0)
    values.update(view.word_statistics())
    if candidate.proposed:
        values.update(view.confidence(candidate.chance))
    if candidate.entry and view.known:
        values.update(view.history(candidate.entry))
    return values


class _View:
    """A candidate in its sentence.

    Most features include `known`, since a training MWE and a new one need different evidence.
    """

    def __init__(self, parse: Parse, candidate: Candidate, lexicon: Lexicon) -> None:
        self.parse, self.candidate, self.lexicon = parse, candidate, lexicon
        self.words = words = candidate.words
        self.known = candidate.entry is not None and candidate.entry.count > 0
        self.close, self.shape = closeness(parse, words), shape_of(parse, words)
        self.size = min(len(words), 4)
        self.head = next((i for i in words if parse.is_verb(i)), words[0])
        self.others = [i for i in words if i != self.head]
        # A coordinated noun is judged as if it stood in the place of the first.
        self.places = sorted({parse.first_conjunct.get(i, i) for i in words})

    def sources(self) -> Iterator[Feature]:
        """Who proposes it."""
        known, close, size, pos = self.known, self.close, self.size, self.parse.pos
        decoded, listed = self.candidate.decoded, self.candidate.listed
        yield ("bias",)
        yield "source", known, bool(decoded)
        yield "source size", known, bool(decoded), size
        yield "close decoded", known, close, bool(decoded)
        yield "decoded", known, decoded
        yield "listed", known, listed, close, size
        yield "listed shape", known, listed, self.shape
        if listed:
            tied = loosest_link(self.parse, self.words) == 1
            yield "listed tied", known, tied, *sorted(pos[i] for i in self.words)
            yield "listed head", tied, self.parse.lemmas[self.head], *(pos[i] for i in self.others)

    def structure(self) -> Iterator[Feature]:
        """How its words stand in the tree and in the sentence."""
        parse, known, shape, head, places = (
            self.parse,
            self.known,
            self.shape,
            self.head,
            self.places,
        )
        pos, deps = parse.pos, parse.deps
        first, last = places[0], places[-1]
        between = [i for i in range(first, last) if i not in places]
        gap = len(between)
        yield "close", known, self.close
        yield "close size", known, self.close, self.size
        yield "gap", known, min(gap, 3) if gap < 6 else gap.bit_length() + 1
        yield "shape", shape
        yield "shape known", known, shape
        yield "shape order", shape, min(gap, 3), head == first
        yield "tags", known, *(pos[i] for i in self.words)
        yield "head tag", known, parse.tag(head), self.size == 1
        yield "head relation", known, deps[head], pos[head]
        yield "next", pos[last], pos[last + 1] if last + 1 < len(pos) else ""
        yield "previous", pos[first], pos[first - 1] if first else ""
        if gap < 12:
            yield from (("between", known, pos[i]) for i in between)
        if 0 < gap <= 2:
            yield "gap words", *(parse.forms[i] for i in between)
            yield "gap tags", shape, *(pos[i] for i in between)
        kind = deps[self.others[0]] if self.others else ""
        for child in parse.children[head][:_MAX_CHILDREN]:
            if parse.first_conjunct.get(child, child) not in places:
                yield "beside", kind, deps[child]

    def members(self) -> Iterator[Feature]:
        """Which words it has."""
        parse, known, head, size = self.parse, self.known, self.head, self.size
        pos, deps, lemmas, forms = parse.pos, parse.deps, parse.lemmas, parse.forms
        yield "head", lemmas[head], self.shape
        yield "head alone", known, lemmas[head]
        if not self.others:
            yield from (("start", known, forms[head][:n]) for n in (2, 3, 4, 5))
            yield from (("end", pos[head], forms[head][-n:]) for n in (2, 3))
        for i in self.others:
            below = [
                c
                for c in parse.children[i][:_MAX_CHILDREN]
                if c not in self.words and deps[c] != "cc"
            ]
            yield "member", lemmas[i], deps[i]
            yield "member known", known, lemmas[i]
            yield "ending", known, pos[i], lemmas[i][-3:]
            yield from (("below", known, pos[i], deps[c]) for c in below)
            if pos[i] == "NOUN":
                action = self.lexicon.is_like_verb(lemmas[i])
                article = next((forms[c] for c in below if deps[c] == "det"), "")
                yield "action", known, action, size
                yield "action head", action, lemmas[head], size
                yield "article", known, article, size
                yield "article head", article, lemmas[head], size
                yield "article listed", article, self.candidate.listed, action, size

    def rivalries(self, rivals: Sequence[Candidate]) -> Iterator[Feature]:
        """How it overlaps with other candidates, but for those that it is coordinated with."""
        parse, own = self.parse, set(self.words)
        for rival in rivals:
            other = set(rival.words)
            if rival.chance > max(self.candidate.chance, 0.2):
                yield "likelier rival", self.known, own <= other or other <= own
            if not (rival.decoded or rival.entry):
                continue
            if sorted({parse.first_conjunct.get(i, i) for i in other}) == self.places:
                continue
            overlap = "within" if own < other else "around" if other < own else "across"
            strong = rival.entry is not None and closeness(parse, rival.words) == 1
            same = strong and {parse.lemmas[i] for i in own} == {parse.lemmas[i] for i in other}
            yield "rival", self.known, overlap, bool(rival.decoded), strong, same

    def confidence(self, chance: float) -> Values:
        """How sure the transformer is, counted from the least that it ever proposes."""
        strength = log(min(chance, 0.99) / (1 - min(chance, 0.99))) + 5.3
        yield ("transformer",), strength
        yield ("transformer known", self.known), strength
        yield ("transformer close", self.close), strength / 2
        yield ("proposed", self.known, self.candidate.proposed), 1.0

    def word_statistics(self) -> Values:
        """How often its shape and each of its words are part of any MWE."""
        parse, lexicon, known = self.parse, self.lexicon, self.known
        if self.candidate.shape:
            counts = lexicon.shapes[self.candidate.shape]
            yield ("shape odds", known), _log_odds(counts.total() - counts[""], counts[""]) / 2
        else:
            yield ("no shape", known), 1.0
        for i in self.words:
            kind = known, "head" if i == self.head else parse.pos[i], self.size == 1
            lemma = parse.lemma(i)
            types = lexicon.expressions[lemma].total() if lemma in lexicon.expressions else 0
            frequency = lexicon.frequency[lemma]
            yield ("types", *kind), log(1 + types)
            yield ("frequency", *kind), log(1 + frequency) / 2
            yield ("share", *kind), 3 * min(1, lexicon.occurrences[lemma] / (frequency + 1))
        if self.size == 2:
            lifts = [log(lexicon.lift[parse.lemmas[i]]) for i in (self.head, self.others[0])]
            yield ("lift head", known, self.shape), lifts[0] / 2
            yield ("lift other", known, self.shape), lifts[1] / 2
            yield ("lift least", known), min(lifts)

    def history(self, entry: Entry) -> Values:
        """How the entry's matches turned out in training, and whether this one is like them."""
        parse, close, facts, category = self.parse, self.close, entry.facts, entry.category

        def matches(closenesses: tuple[int, ...], right: bool) -> int:
            return sum(
                facts["match", c, verb, right] for c in closenesses for verb in (True, False)
            )

        hits, misses = matches((1, 2), True), matches((1, 2), False)
        words = {text for i in self.words for text in (parse.lemma(i), parse.forms[i])}
        yield ("hits here",), log(1 + matches((close,), True))
        yield ("misses here",), log(1 + matches((close,), False))
        yield ("hits near",), log(1 + hits)
        yield ("misses near",), log(1 + misses)
        yield ("count",), log(entry.count)
        yield ("odds", close), _log_odds(hits, misses)
        yield ("category", category), 1.0
        yield ("category close", category, close), 1.0
        yield ("category shape", category, self.shape), 1.0
        yield ("same lemmas", words.issuperset(entry.keys)), 1.0
        for fact in describe(parse, self.words):
            feature = "as before", fact[0], fact in facts
            yield feature, 1.0
            yield (*feature, min(entry.count.bit_length(), 3)), 1.0
            yield (*feature, category), 1.0


def _log_odds(hits: int, misses: int) -> float:
    return log((hits + 0.5) / (misses + 0.5))
