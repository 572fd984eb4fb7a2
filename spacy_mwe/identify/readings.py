"""Choosing between two expressions that match the very same words."""

from collections.abc import Iterable

from spacy_mwe.doc.parse import Parse
from spacy_mwe.identify.lexicon import Found
from spacy_mwe.lexicon.bonds import has_object


def one_reading(parse: Parse, matches: Iterable[Found]) -> Iterable[Found]:
    """The matches, less those whose words are rather another match's."""
    if parse.language.particles:
        return _particle_or_preposition(parse, list(matches))
    if parse.language.clitics:
        return _with_clitic(parse, list(matches))
    return matches


def _particle_or_preposition(parse: Parse, matches: list[Found]) -> list[Found]:
    """`opwachten` or `wachten op`, by whether `op` has an object."""
    pairs = [match for match in matches if len(match.words) == 2 and "v" in match.fit]
    separable = {match.words for match in pairs if len(match.entry.members) == 1}
    both = {m.words for m in pairs if m.entry.category == "IAV" and m.words in separable}
    return [
        match
        for match in matches
        if match.words not in both
        or (match.entry.category == "IAV") == has_object(parse, match.words)
    ]


def _with_clitic(parse: Parse, matches: list[Found]) -> list[Found]:
    """The two tokens of "darse cuenta" also match `dar cuenta`, which leaves `se` unexplained."""
    reflexive = parse.language.reflexive
    with_it = {match.words for match in matches if reflexive in match.entry.keys}
    return [m for m in matches if m.words not in with_it or reflexive in m.entry.keys]
