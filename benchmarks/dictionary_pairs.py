"""The pairs that dictionaries' headwords and corpora's MWEs make: gold lists for `ranking.py`."""

from collections.abc import Iterator
from itertools import permutations, product
from pathlib import Path

import polars as pl

from spacy_mwe.association.counts import PAIR
from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Word
from spacy_mwe.lang import Profile, profile
from spacy_mwe.lang.contractions import inner_preposition
from spacy_mwe.lang.inflection import lemma_table

Pair = tuple[str, str, str]
NAMES = ["pn", "prop", "name"]


def dictionary_pairs(paths: list[Path], lang: str) -> pl.DataFrame:
    """Every pair that a headword could be. Those that it is not do not occur in a corpus."""
    read = (
        pl.read_csv(path, separator="\t", quote_char=None, infer_schema=False) for path in paths
    )
    rows = pl.concat(table.select("entry", pl.col("pos").fill_null("")) for table in read)
    headwords = rows.filter(~pl.col("pos").is_in(NAMES))["entry"].drop_nulls().str.to_lowercase()
    language = profile(lang)
    pairs = {pair for text in headwords.unique() for pair in _pairs(text, language)}
    return pl.DataFrame(sorted(pairs), schema=PAIR, orient="row")


def corpus_pairs(path: Path, lang: str) -> pl.DataFrame:
    """Every verb-noun pair that one of a PARSEME corpus's MWEs could be."""
    language = profile(lang)
    mwes = ([s.words[i] for i in mwe.indices] for s in read_corpus(path) for mwe in s.marked)
    pairs = {pair for words in mwes for pair in _verb_noun_pairs(words, language)}
    return pl.DataFrame(sorted(pairs), schema=PAIR, orient="row")


def _verb_noun_pairs(words: list[Word], language: Profile) -> Iterator[Pair]:
    forms = [word.form.lower() for word in words]
    lemmas = [
        {word.lemma.lower()} if word.lemma else _lemmas(form, language)
        for word, form in zip(words, forms, strict=True)
    ]
    for verb, noun in permutations(range(len(words)), 2):
        before = [form for n, form in enumerate(forms[:noun]) if n != verb][-2:]
        prepositions = filter(None, (_preposition(form, language) for form in before))
        relations = [f"prep:{preposition}" for preposition in prepositions] or ["obj"]
        yield from product(lemmas[verb], relations, lemmas[noun])


def _preposition(word: str, language: Profile) -> str:
    return inner_preposition(word, language) or word * (word in language.prepositions)


def _pairs(text: str, language: Profile) -> Iterator[Pair]:
    skipped = language.objects | {language.reflexive}
    words = [word for word in text.replace("-", " ").split() if word not in skipped]
    if len(words) == 1:
        for particle in language.particles_by_start.get(words[0][:2], ()):
            if words[0].startswith(particle):
                yield words[0].removeprefix(particle), "particle", particle
    elif words:
        yield from _verbless(words, language)
        yield from _verbal(words, language)


def _lemmas(word: str, language: Profile) -> set[str]:
    table = lemma_table(language.code)
    return {word, *(table.get(form, word).lower() for form in (word, word.capitalize()))}


def _verbless(words: list[str], language: Profile) -> Iterator[Pair]:
    for size in range(2, len(words) + 1):
        if language.prepositions.issuperset(words[size:]):  # in spite (of)
            for last in _lemmas(words[size - 1], language):
                yield from ((" ".join(words[: size - 1]), kind, last) for kind in ("pp", "phrase"))
    if len(words) == 2:
        for first in _lemmas(words[0], language):
            for second in _lemmas(words[1], language):
                yield from ((first, kind, second) for kind in ("amod", "compound"))
    elif len(words) == 3 or (len(words) == 4 and words[2] in language.function_words):
        yield from (
            (last, f"compound:{words[1]}", words[0]) for last in _lemmas(words[-1], language)
        )


def _verbal(words: list[str], language: Profile) -> Iterator[Pair]:
    if language.verb_last:
        at = len(words) - 1 - (words[-1] in language.prepositions)
    else:
        at = int(words[0] == language.infinitive_marker and len(words) > 2)
    verbs, rest = [words[at]], words[:at] if language.verb_last else words[at + 1 :]
    if len(words) == 2:
        yield words[at], "particle", words[1 - at]
    if not language.verb_last and rest and rest[0] in language.adverbs:
        verbs, rest = [f"{verbs[0]} {rest[0]}"], rest[1:]
    relation = "obj"
    for word in rest:
        if preposition := _preposition(word, language):
            relation = "prep:te" if preposition in ("ten", "ter") else f"prep:{preposition}"
        elif word not in language.function_words:
            yield from (
                (verb, relation, noun) for verb in verbs for noun in _lemmas(word, language)
            )
