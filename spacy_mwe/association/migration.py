"""Counts of version 1: verb-noun pairs only, each with up to three quoted sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import polars as pl

from spacy_mwe.association.counts import PAIR, Counts, Settings, typed
from spacy_mwe.association.merging import merge
from spacy_mwe.association.pairs import PREPOSITION_PREFIX, preposition_name
from spacy_mwe.association.samples import COMPANIONS, WORD_END
from spacy_mwe.association.tally import POSSESSIVE
from spacy_mwe.lang import Profile, profile
from spacy_mwe.lang.guess import guess_language

_WORD = re.compile(r"(?:\w+(?:-\w+)*['’]?|\S)\s*")
_REACH = 4  # How far before its noun a determiner or preposition is looked for.


def from_version_1(header: dict[str, Any], rows: pl.DataFrame, name: str) -> Counts:
    """The same counts, as if of one file of this `name`."""
    quotes = rows.filter(table="examples")
    lang = guess_language(quotes["text"].gather_every(quotes.height // 200 + 1))
    variants = rows.filter(table="variants").with_row_index("pair")
    # Three quotes are too few to vote on the determiner, so they may show only the usual ones.
    uses = pl.col("count").sum().over(*PAIR, "determiner")
    usual = variants.with_columns(uses=uses).filter(
        2 * pl.col("uses") > pl.col("uses").max().over(PAIR)
    )
    of_pair = usual.group_by(PAIR).agg(pl.col("pair").first(), determiners="determiner")
    quotes = quotes.join(of_pair, on=PAIR, maintain_order="left")
    language = profile(lang)
    samples = pl.DataFrame(
        [_sample(quote, language) for quote in quotes.iter_rows(named=True)],
        schema={"text": pl.String} | dict.fromkeys(["verb_at", "noun_at", *COMPANIONS], pl.Int64),
    )
    samples = samples.fill_null(0).with_columns(quotes["pair"], file=0).with_row_index("sentence")
    if not header["forms"]:
        relations = variants["relation"].unique()
        variants = variants.with_columns(
            pl.col("relation").replace({old: _renamed(old, lang) for old in relations})
        )
    variants = variants.with_columns(file=0, pronominal=0)
    tables = {
        **dict.fromkeys(["pairs", "variants", "spread"], variants),
        **dict.fromkeys(["sentences", "samples"], samples),
        **{table: rows.filter(table=table) for table in ("words", "conjuncts")},
        "files": pl.DataFrame({"name": [name], "tokens": [header["tokens"]]}),
    }
    settings = Settings(header["forms"], ("obj", "prep") if header["prepositions"] else ("obj",))
    tables = {table: typed(table, found) for table, found in tables.items()}
    return merge([Counts(settings, lang, header["tokens"], **tables)])


def _renamed(relation: str, lang: str) -> str:
    """Version 1 kept `zur` and `zu+der` apart from `zu`."""
    word = relation.partition(":")[2].partition("+")[0]
    return PREPOSITION_PREFIX + preposition_name(lang, word, word) if word else relation


def _sample(quote: dict[str, Any], language: Profile) -> dict[str, Any]:
    """A quote has only the verb's and the noun's offsets. Their spelling shows the other words."""
    text = quote["text"].replace(WORD_END, " ")
    spans = [(quote[f"{side}_start"], quote[f"{side}_end"]) for side in ("verb", "noun")]
    starts = {match.start() for match in _WORD.finditer(text)}
    for start, end in spans:
        starts = {at for at in starts if not start < at < end} | {start}
    cuts = sorted(starts | {start for start, _ in spans})
    words = [text[start:end] for start, end in pairwise([*cuts, len(text)])]
    verb, noun = (cuts.index(start) for start, _ in spans)
    found = dict(_companions([w.strip().lower() for w in words], verb, noun, quote, language))
    distances = {name: place - noun for name, place in found.items() if abs(place - noun) < 100}
    return {"text": WORD_END.join([*words, ""]), "verb_at": verb, "noun_at": noun, **distances}


def _companions(
    words: list[str], verb: int, noun: int, quote: dict[str, Any], language: Profile
) -> Iterator[tuple[str, int]]:
    preposition = quote["relation"].partition(":")[2]
    start = noun
    for place in range(noun - 1, max(noun - 1 - _REACH, -1), -1):
        word = words[place]
        if place == verb:
            break
        is_owner = POSSESSIVE in quote["determiners"] and word in language.possessives
        if start == noun and (is_owner or word in quote["determiners"]):
            yield from ((name, place) for name in ["article", "possessor"][: 1 + is_owner])
            start = place
        elif preposition and (
            word.startswith(preposition[:2])
            or preposition_name(language.code, word, word) == preposition
        ):
            yield "preposition", place
            start = place
            break
    if start < noun - 1 and words[noun - 1] not in quote["determiners"]:
        yield "modifier", noun - 1
    for place in range(verb + 1, len(words)):
        particle = words[place]
        is_joined = particle in language.particles and quote["verb"].startswith(particle)
        if quote["verb"].endswith(f" {particle}") or (is_joined and particle not in words[verb]):
            yield "particle", place
            break
