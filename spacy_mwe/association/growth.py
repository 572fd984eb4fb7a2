"""Growing a pair into its whole expression, from the words that nearly always come with it."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from spacy_mwe.association.relations import RELATIONS, kind_of
from spacy_mwe.association.samples import PHRASES
from spacy_mwe.association.voting import Ballot, Piece, Sample
from spacy_mwe.lang import Profile
from spacy_mwe.lang.contractions import inner_preposition
from spacy_mwe.lang.guess import is_stop_word
from spacy_mwe.lang.particles import particle_verb
from spacy_mwe.lexicon import entry as e
from spacy_mwe.lexicon.citation import verbal_headword

# The share of the samples that must have a word. The first is low, as parsers attach many wrongly.
USUAL, NEARLY_ALWAYS = 0.55, 0.8
# How many samples must have it. A function word is more often there by chance.
FEW, SEVERAL = 2, 4
MAX_SPAN = 6  # Words that are printed as one unbroken run.
MAX_NEIGHBOURS = 3
SINGULAR_SHARE = 0.2  # A nominal is cited in the singular unless that is rarer than this.
ODD_DETERMINER = 0.15  # The vote of `no` or `such`, which is printed only if it is all there is.

# Kinds of piece, in the order in which a dictionary prints them.
OBJECT, ADVERB, PHRASE, LINK, REFLEXIVE = range(5)


class Expression(NamedTuple):
    text: str
    examples: list[tuple[Sample, list[int]]]  # The samples that show it, and its words in them.
    share: float  # How many of the pair's occurrences are of this expression.


def grow(
    verb: str, relation: str, noun: str, samples: list[Sample], language: Profile
) -> Expression:
    kind, ballot = kind_of(relation), Ballot(samples, language)
    if RELATIONS[kind].word_class == e.VERB:
        return _verbal(ballot, verb, kind, noun)
    return _verbless(ballot, noun if RELATIONS[kind].word_class == e.NOUN else None)


def _verbal(ballot: Ballot, verb: str, kind: str, noun: str) -> Expression:
    language, place = ballot.language, OBJECT if kind == "obj" else PHRASE
    has_noun = RELATIONS[kind].sides[1] == "NOUN"
    while ballot.adopt_usual(partial(_phrases, language), USUAL, FEW):
        pass
    if kind != "verb-prep":
        ballot.adopt_usual(partial(_links, language), USUAL, SEVERAL)
    elif all(s.noun not in p.places for s, pieces in ballot.agreeing[:1] for p in pieces):
        ballot.adopt([Piece(LINK, noun, (sample.noun,)) for sample, _ in ballot.agreeing])
    # `me` and `ons` are as often plain objects; only `zich` shows that a verb is reflexive.
    forms = {sample.word(sample.companions.get("reflexive")) for sample, _ in ballot.agreeing}
    if language.fixed_order or language.reflexive in forms or len(forms - {""}) > 1:
        ballot.adopt_usual(_reflexives, USUAL, FEW)
    ballot.adopt_usual(_adverbs, NEARLY_ALWAYS, SEVERAL)
    if has_noun:
        ballot.adopt_usual(partial(_conjuncts, place), USUAL, FEW)
        ballot.adopt_usual(partial(_modifiers, place), NEARLY_ALWAYS, FEW)
    share = ballot.share
    if has_noun:
        _adopt_noun_phrase(ballot, place)
    pieces = ballot.agreeing[0][1]
    order = sorted(range(len(pieces)), key=lambda n: (pieces[n].kind, pieces[n].places))
    text = verbal_headword(
        particle_verb(verb, verb, noun, language.code) if kind == "particle" else verb,
        language,
        is_reflexive=any(piece.kind == REFLEXIVE for piece in pieces),
        middle=[
            ballot.spell(lambda some, n=n: some[n].places)  # type: ignore[misc]
            for n in order
            if pieces[n].kind < LINK
        ],
        ends=[piece.key for piece in pieces if piece.kind == LINK],
    )
    examples = [
        (s, [s.verb, s.noun, s.companions.get("particle", s.verb), *_places(taken)])
        for s, taken in ballot.agreeing
    ]
    return Expression(text, examples, share)


def _places(pieces: list[Piece]) -> list[int]:
    return [place for piece in pieces for place in piece.places]


def _run(kind: int, sample: Sample, first: int, last: int) -> Piece:
    places = tuple(range(first, last + 1))
    return Piece(kind, " ".join(filter(None, map(sample.word, places))), places)


def _phrases(language: Profile, sample: Sample) -> Iterator[Piece]:
    """Another object or prepositional phrase: the `olie` of `olie op het vuur gooien`."""
    for name in ("object", *PHRASES):
        last = sample.companions.get(f"{name}_end", -1)
        first = sample.companions.get(name, sample.noun)  # A verb's preposition opens its own.
        is_bare = first == last and name != "object"
        is_apart = not (first <= sample.verb <= last or first < sample.noun <= last)
        if 0 <= last - first < MAX_SPAN and is_apart and not is_bare:
            piece = _run(OBJECT if name == "object" else PHRASE, sample, first, last)
            words = ["" if word in language.possessives else word for word in piece.key.split()]
            yield piece._replace(key=" ".join(words))


def _links(language: Profile, sample: Sample) -> Iterator[Piece]:
    """A preposition whose noun varies: `have an impact on`."""
    for name in PHRASES:
        if word := sample.word(place := sample.companions.get(name, -1)):
            yield Piece(LINK, inner_preposition(word, language) or word, (place,))


def _reflexives(sample: Sample) -> Iterator[Piece]:
    if "reflexive" in sample.companions:
        yield Piece(REFLEXIVE, "", (sample.companions["reflexive"],))


def _adverbs(sample: Sample) -> Iterator[Piece]:
    for name in ("first_adverb", "last_adverb"):
        place = sample.companions.get(name)
        if place is not None and place != sample.companions.get("particle"):
            yield _run(ADVERB, sample, place, place)


def _conjuncts(kind: int, sample: Sample) -> Iterator[Piece]:
    last = sample.companions.get("conjunct", -1)
    if 0 < last - sample.noun < MAX_SPAN:
        yield _run(kind, sample, sample.noun + 1, last)


def _modifiers(kind: int, sample: Sample) -> Iterator[Piece]:
    place = sample.companions.get("modifier", -2)
    if abs(place - sample.noun) == 1:
        yield _run(kind, sample, place, place)


def _adopt_noun_phrase(ballot: Ballot, kind: int) -> None:
    """The noun with its usual preposition, determiner and number.

    `play an important role` votes for `play a role`, but that wins only if a sample has just that.
    """
    language = ballot.language
    votes: dict[str, float] = Counter()  # type: ignore[assignment]
    options = []
    for sample, pieces in ballot.agreeing:
        preposition, article = (sample.companions.get(n) for n in ("preposition", "article"))
        own = {sample.noun, preposition, article} - {None}
        determiner, vote = sample.word(article), 1.0
        if "possessor" in sample.companions or determiner in language.other_possessives:
            determiner = "[owner]"
        elif determiner in language.indefinite_articles:
            determiner = "[a]"
        elif determiner and language.determiners and determiner not in language.determiners:
            vote = ODD_DETERMINER
        choice = f"{sample.word(preposition)} {determiner} {sample.word(sample.noun)}"
        votes[choice] += vote
        # A fixed adjective stands inside the phrase, and is printed with it.
        inside = [p for p in pieces if p.places == (sample.noun - 1,) and p.kind == kind]
        own |= set(_places(inside))
        first, last = min(own), max(own)  # type: ignore[type-var]
        piece, extra = _run(kind, sample, first, last), last - first + 1 - len(own)  # type: ignore[arg-type, operator]
        if last - first >= MAX_SPAN or first < sample.verb < last:  # type: ignore[operator]
            piece = Piece(kind, choice, tuple(sorted(own)))  # type: ignore[arg-type, type-var]
        is_cited = determiner != "[owner]" or sample.word(article) in (
            language.possessives | language.entry_possessives
        )
        options.append((extra, choice, not is_cited, piece, inside))
    _, _, _, best, _ = min(options, key=lambda o: (o[0], -votes[o[1]], o[2]))
    for (_, pieces), (*_, inside) in zip(ballot.agreeing, options, strict=True):
        pieces[:] = [piece for piece in pieces if piece not in inside]
    ballot.adopt([piece if piece.key == best.key else None for *_, piece, _ in options])


def _verbless(ballot: Ballot, lemma: str | None) -> Expression:
    """The shortest run from one word to the other. `lemma` is that of a nominal's head."""
    samples = [sample for sample, _ in ballot.agreeing]
    runs = [_run(OBJECT, s, min(s.verb, s.noun), max(s.verb, s.noun)) for s in samples]
    votes = Counter(run.key for run in runs)
    is_singular = [sample.word(sample.noun) == lemma for sample in samples]
    wants_singular = sum(is_singular) >= SINGULAR_SHARE * len(samples)

    def faults(n: int) -> tuple[object, ...]:
        is_rare = votes[runs[n].key] < SINGULAR_SHARE * max(votes.values())
        is_plural = wants_singular and not is_singular[n]
        return is_rare, len(runs[n].places), is_plural, -votes[runs[n].key]

    best = runs[min(range(len(runs)), key=faults)]
    if len(best.places) > MAX_SPAN:
        runs = [run._replace(places=(run.places[0], run.places[-1])) for run in runs]
    ballot.adopt([run if run.key == best.key else None for run in runs])
    before = ballot.share
    for step in (-1, 1):
        _adopt_neighbours(ballot, step, may_end_in_link=lemma is None and step > 0)
    examples = [(sample, _places(pieces)) for sample, pieces in ballot.agreeing]
    return Expression(ballot.spell(_places), examples, ballot.share / before)


def _adopt_neighbours(ballot: Ballot, step: int, may_end_in_link: bool) -> None:
    """The words on one side that are always there: `gross` domestic product, ten koste `van`."""
    language, kept = ballot.language, ballot.agreeing
    edges = {id(s): (max if step > 0 else min)(_places(pieces)) for s, pieces in ballot.agreeing}

    def neighbour(distance: int, sample: Sample) -> Iterator[Piece]:
        place = edges[id(sample)] + step * distance
        if (word := sample.word(place)).replace("-", "a").isalpha():
            yield Piece(OBJECT, inner_preposition(word, language) or word, (place,))

    for distance in range(1, MAX_NEIGHBOURS + 1):
        if not ballot.adopt_usual(partial(neighbour, distance), NEARLY_ALWAYS, SEVERAL):
            break
        word = ballot.agreeing[0][1][-1].key
        is_link = may_end_in_link and distance == 1 and word in language.prepositions
        if is_link or not (word == "-" or is_stop_word(word, language.code)):
            kept = ballot.agreeing
    ballot.agreeing = kept
