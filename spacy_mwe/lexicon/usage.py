"""Whether the words of a match really form its entry, judged from tags and tree alone."""

from typing import NamedTuple

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.lang import schemes
from spacy_mwe.lexicon.entry import ARTICLE, FIXED, FREE
from spacy_mwe.lexicon.fixed import is_phrase
from spacy_mwe.lexicon.matcher import Match
from spacy_mwe.lexicon.verbal import has_pronoun, is_construction


class Use(NamedTuple):
    """`words` has the hyphens between members, but not the `articles` that the text may lack."""

    words: Words
    articles: Words


def words_of(parse: Parse, match: Match) -> Use:
    entry, places = match.entry, match.places
    words = sorted(set(sum(places, ())))
    if entry.freedom != FIXED and parse.language.hyphenated_pronouns:
        hyphens = (i + 1 for i in words if i + 2 in words and has_pronoun(parse, i))
        words = sorted({*words, *hyphens})
    if not entry.slots and entry.freedom != FIXED:
        return Use(tuple(words), ())
    if entry.freedom == FIXED:
        if words[-1] - words[0] >= len(words):
            words = sorted(words + [i + 1 for i in words[:-1] if parse.forms[i + 1] == "-"])
        return Use(tuple(words), ())
    articles = {
        i
        for position, kind in entry.slots
        if kind == ARTICLE
        for i in _modifiers(parse, places[position][0])
        if parse.forms[i] in parse.language.indefinite_articles and i not in words
    }
    return Use(tuple(words), tuple(sorted(articles)))


def _modifiers(parse: Parse, i: int) -> Words:
    """The words that may be the article in front of a member, which may be an adjective."""
    noun = parse.heads[i] if parse.roles[i] == schemes.MODIFIER else i
    return (i - 1, *parse.children[noun])


def fits(parse: Parse, match: Match, use: Use) -> bool:
    if match.entry.freedom == FIXED:
        return is_phrase(parse, match.entry, use.words)
    return match.entry.freedom == FREE or is_construction(parse, match, use.words + use.articles)
