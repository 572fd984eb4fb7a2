"""Ruling out, by spelling alone, the sentences that cannot hold an expression.

Parsing a sentence, or even building its Doc, costs hundreds of times as much as searching it for a
few strings. The sieve lets through far more than will match; the matcher has the last word.
"""

from collections import defaultdict

import polars as pl

from spacy_mwe.lexicon.entry import Member
from spacy_mwe.lexicon.index import Index
from spacy_mwe.lexicon.word_keys import indexed_keys, lemma_keys

# A spelling this short must start or end a word, or `up` would be found in `supper`. It need not
# be the whole word: `don't`, `ervan`.
_SHORT = 3
_LONGEST_ENDING = 3


class Sieve:
    """For each entry of an index, a regular expression for each of its words."""

    def __init__(self, index: Index) -> None:
        self._language = language = index.language
        self._forms: dict[str, set[str]] = defaultdict(set)
        pronouns = language.reflexives | language.possessives | language.other_possessives
        for form in pronouns.union(index.forms, language.contractions):
            for key in indexed_keys(form, index) | lemma_keys(form, form, language):
                self._forms[key].add(form)
        self._particles = index.particles
        self._entries = {
            # The longest words tend to be the rarest, and leave least text for the others.
            tuple(map(self._pattern, sorted(index[n].members, key=lambda m: -len(m.key))))
            for n in range(len(index))
        }

    def __call__(self, texts: pl.Series) -> list[int]:
        """The positions of the texts that may hold an entry."""
        table = _fold(texts).alias("text").to_frame().with_row_index()
        passed: set[int] = set()
        for patterns in self._entries:
            left = table
            for pattern in patterns:
                left = left.filter(pl.col("text").str.contains(pattern))
            passed.update(left["index"])
        return sorted(passed)

    def _pattern(self, member: Member) -> str:
        words = {member.key}
        if member.inflects:  # `opbellen` may be written as `bel ... op`.
            words.update(member.key.removeprefix(particle) for particle in self._particles)
            words.discard("")
        spellings = words.union(*(self._forms[word] for word in words))
        if member.inflects:  # A lemmatizer also knows forms that the index lacks.
            stems = {word[: max(_SHORT, len(word) - _LONGEST_ENDING)] for word in words}
            spellings |= stems | {self._language.participle_prefix + stem for stem in stems}
        folded = _fold(pl.Series(sorted(spellings))).str.escape_regex()
        return "|".join(
            rf"(?-u:\b){text}|{text}(?-u:\b)"
            if len(text) <= _SHORT and text.isascii() and text.isalpha()
            else text
            for text in folded
        )


def _fold(texts: pl.Series) -> pl.Series:
    """Without case, accents, invisible characters, or the marks in lemmas such as `op_bellen`."""
    plain = texts.str.normalize("NFKD").str.replace_all(r"[\p{Mn}\p{Cf}_+]", "")
    return plain.str.to_lowercase().str.replace_all("’", "'", literal=True)
