"""Growing a pair into its whole expression, from the words that nearly always come with it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from spacy_mwe.association.relations import RELATIONS, kind_of
from spacy_mwe.association.samples import PHRASES
from spacy_mwe.association.voting import ODD_DETERMINER, Ballot, Piece, Sample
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
    return _verbless(ballot, kind, noun if RELATIONS[kind].word_class == e.NOUN else None)


def _verbal(ballot: Ballot, verb: str, kind: str, noun: str) -> Expression:
    language, place = ballot.language, OBJECT if kind == "obj" else PHRASE
    has_noun = RELATIONS[kind].sides[1] == "NOUN"
    while ballot.adopt_usual(_phrases, USUAL, FEW):
        ballot.settle_wording()
    if kind in ("prep", "verb-prep"):
        ballot.adopt_usual(_first_prepositions, USUAL, 1)
    if kind != "verb-prep":
        ballot.adopt_usual(partial(_links, language), USUAL, SEVERAL)
    else:
        _adopt_own_preposition(ballot, noun)
        ballot.adopt_usual(_second_prepositions, USUAL, 1)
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
        has_reflexive=any(piece.kind == REFLEXIVE for piece in pieces),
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


def _adopt_own_preposition(ballot: Ballot, name: str) -> None:
    """As a link, unless it opens a phrase that was adopted: `in aanmerking komen`."""
    inside = [(s, pieces) for s, pieces in ballot.agreeing if s.noun in _places(pieces)]
    if inside:
        ballot.agreeing = inside
    else:
        ballot.adopt([Piece(LINK, name, (sample.noun,)) for sample, _ in ballot.agreeing])


def _places(pieces: list[Piece]) -> list[int]:
    return [place for piece in pieces for place in piece.places]


def _run(kind: int, sample: Sample, first: int, last: int) -> Piece:
    places = tuple(range(first, last + 1))
    return Piece(kind, " ".join(filter(None, map(sample.word, places))), places)


def _phrases(sample: Sample) -> Iterator[Piece]:
    """Another object or prepositional phrase: the `olie` of `olie op het vuur gooien`."""
    for name in ("object", *PHRASES):
        last = sample.companions.get(f"{name}_end", -1)
        first = sample.companions.get(name, sample.noun)  # A verb's preposition opens its own.
        is_bare = first == last and name != "object"
        is_apart = not (first <= sample.verb <= last or first < sample.noun <= last)
        if 0 <= last - first < MAX_SPAN and is_apart and not is_bare:
            piece = _run(OBJECT if name == "object" else PHRASE, sample, first, last)
            # The samples need not agree on what stands between the preposition and the noun.
            opening = "" if name == "object" else sample.word(first)
            yield piece._replace(key=f"{opening} {sample.word(last)}")


def _first_prepositions(sample: Sample) -> Iterator[Piece]:
    """The first of two in a row, where the pair has the second: `fall out of favor`."""
    place = sample.companions.get("preposition", sample.noun) - 1
    if place == sample.companions.get("phrase_before"):
        yield _run(PHRASE, sample, place, place)


def _second_prepositions(sample: Sample) -> Iterator[Piece]:
    """The second of two in a row, where the pair is a verb and the first: `run out of`."""
    if sample.companions.get("phrase_after") == sample.noun + 1:
        yield _run(LINK, sample, sample.noun + 1, sample.noun + 1)


def _links(language: Profile, sample: Sample) -> Iterator[Piece]:
    """A preposition whose noun varies: `have an impact on`."""
    for name in PHRASES:
        place = sample.companions.get(name, -1)
        # Just before the noun it would be that noun's own, whatever the parser says.
        if (word := sample.word(place)) and place != sample.noun - 1:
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


class _Wording(NamedTuple):
    """How one sample writes its noun phrase."""

    piece: Piece
    choice: str  # Its preposition, kind of determiner and noun, which is what samples vote on.
    vote: float
    extra_words: int
    has_odd_owner: (
        bool  # Such as `meine` or `John's`, where a dictionary prints `seine` or `one's`.
    )


def _adopt_noun_phrase(ballot: Ballot, kind: int) -> None:
    """The noun with its usual preposition, determiner and number.

    `play an important role` votes for `play a role`, but that wins only if a sample has just that.
    """
    wordings, votes = [], defaultdict[str, float](float)
    for sample, pieces in ballot.agreeing:
        # A fixed adjective stands inside the phrase, and is printed with it.
        inside = [p for p in pieces if p.places == (sample.noun - 1,) and p.kind == kind]
        pieces[:] = [piece for piece in pieces if piece not in inside]
        wordings.append(_wording(sample, kind, _places(inside), ballot.language))
        votes[wordings[-1].choice] += wordings[-1].vote
    best = min(wordings, key=lambda w: (w.extra_words, -votes[w.choice], w.has_odd_owner))
    ballot.adopt([w.piece if w.piece.key == best.piece.key else None for w in wordings])


def _wording(sample: Sample, kind: int, fixed: list[int], language: Profile) -> _Wording:
    preposition, article = (sample.companions.get(name) for name in ("preposition", "article"))
    own = sorted({at for at in (preposition, article, sample.noun, *fixed) if at is not None})
    determiner, vote, has_odd_owner = sample.word(article), 1.0, False
    if "possessor" in sample.companions or determiner in language.other_possessives:
        has_odd_owner = determiner not in language.possessives | language.entry_possessives
        determiner = "[owner]"
    elif determiner in language.indefinite_articles:
        determiner = "[a]"
    elif determiner and language.determiners and determiner not in language.determiners:
        vote = ODD_DETERMINER
    choice = f"{sample.word(preposition)} {determiner} {sample.word(sample.noun)}"
    length = own[-1] - own[0] + 1
    if length > MAX_SPAN or own[0] < sample.verb < own[-1]:
        piece = Piece(kind, choice, tuple(own))
    else:
        piece = _run(kind, sample, own[0], own[-1])
        if (
            language.possessive
            and length == len(own)
            and sample.word(article) in language.possessives
        ):
            piece = piece._replace(key=choice)  # `his way` and `her way` are printed alike.
    return _Wording(piece, choice, vote, length - len(own), has_odd_owner)


def _verbless(ballot: Ballot, kind: str, lemma: str | None) -> Expression:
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
    if kind == "pp":
        ballot.adopt_usual(partial(_openers, ballot.language), USUAL, SEVERAL)
    for step in (1,) if kind == "pp" else (-1, 1):  # A preposition opens its phrase.
        _adopt_neighbours(ballot, step, may_end_in_link=lemma is None and step > 0)
    examples = [(sample, _places(pieces)) for sample, pieces in ballot.agreeing]
    return Expression(ballot.spell(_places), examples, ballot.share / before)


def _openers(language: Profile, sample: Sample) -> Iterator[Piece]:
    """A word that makes one preposition with the phrase's own: `out of town`, `up to date`."""
    place = min(sample.verb, sample.noun) - 1
    if (word := sample.word(place)) in language.adverbs or word in language.prepositions:
        yield _run(OBJECT, sample, place, place)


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
