"""From a word table to its counts."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
import polars as pl

from spacy_mwe.association import samples
from spacy_mwe.association.counts import SCHEMAS, Counts, Settings, typed
from spacy_mwe.association.distinct import distinct_rows
from spacy_mwe.association.names import Names, Spellings
from spacy_mwe.association.patterns import Matches
from spacy_mwe.association.relations import RELATIONS
from spacy_mwe.association.syntax import Syntax
from spacy_mwe.corpus.word_table import with_source
from spacy_mwe.doc.tree import Tree
from spacy_mwe.lang import profile
from spacy_mwe.lang import schemes as t
from spacy_mwe.lang.guess import guess_language
from spacy_mwe.lexicon import entry as e

POSSESSIVE = "[poss]"
MAX_DISTANCE = 10
WORDS_TO_GUESS_FROM = 2000
# `on it`, `daarop`, or a stranded `on`.
_IS_PRONOMINAL = np.isin(np.arange(128), [t.PRONOUN, t.ADVERB, t.ADPOSITION])


def tally(words: pl.DataFrame, settings: Settings, lang: str | None = None) -> Counts:
    """The words' counts, with a row for each occurrence until `merge` adds them up.

    Without `lang`, the words tell their language.
    """
    if lang is None:
        some = words["form"].gather_every(words.height // WORDS_TO_GUESS_FROM + 1)
        lang = guess_language(some)
    return _Tally(words, settings, lang).counts()


class _Tally:
    def __init__(self, words: pl.DataFrame, settings: Settings, lang: str) -> None:
        self.words, self.settings, self.lang = words, settings, lang
        (role,) = _encode(words["dep"], t.role_of)
        word_class, is_number = _encode(words["pos"], t.class_of, t.is_number)
        self.tree = Tree(
            words["head"].to_numpy(),
            role,
            word_class,
            forms=lambda rows: words["form"].gather(rows).to_list(),
            lemmas=lambda rows: words["lemma"].gather(rows).to_list(),
        )
        self.names = Names(words, word_class, lang, settings.forms)
        original = words["word"].to_numpy()
        self.is_original = original == np.arange(words.height)
        self.syntax = Syntax(
            self.tree, profile(lang), original, is_number > 0, self.names.forms.test
        )

    def counts(self) -> Counts:
        words, is_original = self.words, self.is_original
        found = pl.concat([self._occurrences(name) for name in self.settings.relations])
        sources = (words if "source" in words else with_source(words, ""))["source"].rle()
        names, heights = sources.struct.field("value"), sources.struct.field("len").to_numpy()
        file = np.repeat(np.arange(len(names), dtype=np.uint32), heights)
        tokens = heights - np.bincount(file[~is_original], minlength=len(names))
        verb, noun = found["verb_at"].to_numpy(), found["noun_at"].to_numpy()
        starts, text, sentence = self._sentences(noun)
        found = found.with_columns(
            pair=np.arange(found.height, dtype=np.uint32),
            count=pl.lit(1, pl.UInt8),
            file=file[noun],
            sentence=sentence,
            verb_at=verb - starts[sentence],
            noun_at=noun - starts[sentence],
        )
        tables = dict.fromkeys(SCHEMAS, found) | {
            "files": pl.DataFrame({"name": names.cast(pl.String), "tokens": tokens}),
            "words": pl.concat(self._frequencies()),
            "conjuncts": pl.concat(self._conjuncts()),
            "sentences": pl.DataFrame({"file": file[starts], "text": text}),
        }
        tables = {name: typed(name, table, loosely=True) for name, table in tables.items()}
        return Counts(self.settings, self.lang, int(tokens.sum()), **tables)

    def _sentences(self, rows: np.ndarray) -> tuple[np.ndarray, pl.Series, np.ndarray]:
        """The starts and texts of the sentences that have these words, and each word's sentence."""
        words = self.words
        # A sentence ends where the next begins, or where its copied words do.
        starts = (words["start"].to_numpy() | ~self.is_original).nonzero()[0]
        lengths = np.diff(starts, append=words.height)
        sentence = np.arange(len(starts), dtype=np.uint32).repeat(lengths)[rows]
        is_used = np.bincount(sentence, minlength=len(starts)) > 0
        kept = is_used.repeat(lengths)
        written = words.get_column("written", default=words["form"]).filter(kept)
        text = samples.write_sentences(written, words["space"].to_numpy()[kept], lengths[is_used])
        return starts[is_used], text, (is_used.cumsum() - 1)[sentence]

    @cached_property
    def _is_verb(self) -> np.ndarray:
        is_verb = self.tree.word_class == t.VERB
        is_verb[self.syntax.verb_noun_pairs.verb] = True
        return is_verb

    @cached_property
    def _verbs(self) -> Spellings:
        rows = self._is_verb.nonzero()[0]
        return self.names.verbs(rows, self.syntax.particle[rows])

    def _occurrences(self, name: str) -> pl.DataFrame:
        s, tree, forms = self.syntax, self.tree, self.names.forms
        found = RELATIONS[name].pattern(s)
        verb, noun = s.original[found.verb], s.original[found.noun]
        filler = noun if found.filler is None else s.original[found.filler]
        if RELATIONS[name].word_class == e.VERB:
            companions, governor = samples.find_companions(s, found), verb
        else:
            companions = dict.fromkeys(samples.COMPANIONS, np.zeros(len(noun), np.int8))
            governor = self._governor(verb, noun)
        determiner = s.determiner[filler]
        # `my`, `her` and `John's` fill the same slot.
        is_other = pl.Series((determiner < 0) | (tree.role[determiner] != t.POSSESSOR))
        possessive = pl.Series([POSSESSIVE], dtype=pl.Categorical)
        return pl.DataFrame(
            {
                "verb": self._side(name, 0, found),
                "relation": self._relation(name, found),
                "noun": self._side(name, 1, found),
                "verb_form": forms[governor],
                "noun_form": forms[filler],
                "determiner": forms[determiner].zip_with(is_other, possessive),
                "passive": (tree.role[found.noun] != t.OBJECT) & (name == "obj"),
                "noun_first": noun < verb,
                "distance": np.minimum(abs(noun - verb), MAX_DISTANCE).astype(np.uint8),
                "modified": s.is_modified(filler, but=verb),
                "extended": s.is_extended(filler, but=verb),
                "pronominal": _IS_PRONOMINAL[tree.word_class[filler]],
                "verb_at": verb,
                "noun_at": noun,
                **companions,
            }
        )

    def _governor(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """What a verbless pair hangs from. If that never varies, the pair is part of something."""
        first, last = np.minimum(one, other), np.maximum(one, other)
        above = other
        for _ in range(3):
            above = np.where((first <= above) & (above <= last), self.tree.head[above], above)
        return above

    def _side(self, name: str, side: int, found: Matches) -> pl.Series:
        """The name of each match's verb (side 0) or noun (side 1)."""
        rows, names = (found.verb, found.noun)[side], self.names
        match RELATIONS[name].sides[side]:
            case "VERB" if name == "particle":
                return names.verbs(rows, np.full(len(rows), -1))[rows]
            case "VERB":
                return self._verbs[rows]
            case "NOUN":
                return names.nouns[rows]
            case "ADJ":
                return self._adjectives[rows]
        if found.filler is not None:
            return names.prepositions(rows)
        return names.forms[rows] if side else names.forms.run(rows, found.noun)

    def _relation(self, name: str, found: Matches) -> pl.Series:
        plain = pl.repeat(name, len(found.noun), dtype=pl.Categorical, eager=True)
        if found.preposition is None:
            return plain
        named = self.names.prepositions(found.preposition, prefix=f"{name}:")
        return named.zip_with(pl.Series(found.preposition >= 0), plain)

    @cached_property
    def _is_adjective(self) -> np.ndarray:
        is_adjective = (self.tree.word_class == t.ADJECTIVE) & ~self.syntax.is_number
        is_adjective[RELATIONS["amod"].pattern(self.syntax).verb] = True
        return is_adjective

    @cached_property
    def _adjectives(self) -> Spellings:
        return self.names.adjectives(self._is_adjective.nonzero()[0])

    def _frequencies(self) -> Iterator[pl.DataFrame]:
        needed = {side for name in self.settings.relations for side in RELATIONS[name].sides}
        tables = {
            "VERB": self._verbs.count(self._is_verb & self.is_original),
            "NOUN": self.names.nouns.count((self.tree.word_class == t.NOUN) & self.is_original),
        }
        if "ADJ" in needed:
            tables["ADJ"] = self._adjectives.count(self._is_adjective & self.is_original)
        if "FORM" in needed:
            tables["FORM"] = self.names.forms.count(self.is_original)
        return (table.with_columns(pos=pl.lit(pos)) for pos, table in tables.items())

    def _conjuncts(self) -> Iterator[pl.DataFrame]:
        first, second = self.syntax.conjuncts
        for pos, names, among in (
            ("VERB", self._verbs, self._is_verb),
            ("NOUN", self.names.nouns, self.tree.word_class == t.NOUN),
        ):
            both = among[first] & among[second]
            words = pl.DataFrame({"word": names[first[both]], "other": names[second[both]]})
            yield words.with_columns(pos=pl.lit(pos), count=1)


def _encode(labels: pl.Series, *codes: Callable[[str], int]) -> list[np.ndarray]:
    firsts, places = distinct_rows(labels, expected=10_000)
    return [np.array(list(map(code, labels.gather(firsts))), np.int8)[places] for code in codes]
