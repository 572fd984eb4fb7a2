"""From ranked pairs to whole expressions, each listed once, with its examples."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import polars as pl

from spacy_mwe.association.counts import PAIR, Counts
from spacy_mwe.association.growth import grow
from spacy_mwe.association.relations import RELATIONS, kind_of
from spacy_mwe.association.samples import COMPANIONS, WORD_END
from spacy_mwe.association.voting import Sample
from spacy_mwe.lang import Profile, profile
from spacy_mwe.lang.inflection import lemma_table
from spacy_mwe.lexicon.entry import VERB

MAX_EXAMPLES = 3
IDEAL_WORDS = 14
MAX_CONTEXT_WORDS = 25
MAX_WORD_CHARS = 100
# A row is only a part of longer expressions if they have this share of its occurrences.
PART_SHARE = 0.5
_BATCH = 2000
_TEXTS = pl.List(pl.String)
_SCHEMA = {
    "row": pl.Int64,
    "expression": pl.String,
    "pos": pl.String,
    "examples": pl.List(_TEXTS),
    "sources": _TEXTS,
    "parts": pl.List(_TEXTS),
}


class _Listed(NamedTuple):
    words: list[str]
    uses: float
    row: dict[str, Any]


def cite(counts: Counts, rows: pl.DataFrame, top: int = 0, distinct: bool = True) -> pl.DataFrame:
    """The first `top` of some pairs, or all for 0, with the whole `expression` of each.

    `rows` have `pair`, its words and `count`. They gain `pos`, `examples` and those `sources`. An
    example is a list of pieces, of which every second is a word of the expression. With `distinct`,
    a pair that is only a part of an earlier row's expression goes to that row's `parts`.
    """
    language, files = profile(counts.lang), counts.files["name"].to_list()
    listed: list[dict[str, Any]] = []
    by_word: dict[str, list[_Listed]] = defaultdict(list)
    for number, (key, count, samples) in enumerate(_with_samples(counts, rows)):
        verb = key[0] if counts.settings.forms else _mended(key[0], key[1], language)
        found = grow(verb, key[1], key[2], samples, language)
        words, uses = _own_words(found.text, language), count * found.share
        if not any(map(str.isalpha, found.text)):
            continue
        if distinct and words:
            rarest = min(words, key=lambda word: len(by_word[word]))
            wholes = [whole for whole in by_word[rarest] if _is_within(words, whole.words)]
            is_same = any(whole.words == words for whole in wholes)
            if is_same or sum(whole.uses for whole in wholes) >= PART_SHARE * uses:
                max(wholes, key=lambda w: (w.words == words, w.uses)).row["parts"].append(key)
                continue
        best = sorted(found.examples, key=_penalty)[:MAX_EXAMPLES]
        row = {
            "row": number,
            "expression": found.text,
            "pos": RELATIONS[kind_of(key[1])].word_class,
            "examples": [_pieces(*example) for example in best],
            "sources": [files[sample.file] for sample, _ in best],
            "parts": [],
        }
        listed.append(row)
        for word in set(words) if distinct else ():
            by_word[word].append(_Listed(words, uses, row))
        if len(listed) == top:
            break
    cited = pl.DataFrame(listed, schema=_SCHEMA)  # type: ignore[arg-type]
    return rows[cited["row"]].hstack(cited.drop("row"))


def _mended(verb: str, relation: str, language: Profile) -> str:
    """The infinitive of a verb that the corpus's lemmatizer left inflected: `geveegd`."""
    if RELATIONS[kind_of(relation)].word_class != VERB or re.search(language.infinitive, verb):
        return verb
    lemma = lemma_table(language.code).get(verb, verb)
    return lemma if re.search(language.infinitive, lemma) else verb


def _own_words(text: str, language: Profile) -> list[str]:
    """An expression's words, less those by which two citations of it may differ."""
    varying = language.determiners | language.indefinite_articles | language.entry_possessives
    return [w for w in text.lower().split() if w not in varying and w != language.possessive]


def _is_within(words: list[str], others: list[str]) -> bool:
    rest = iter(others)
    return all(word in rest for word in words)


def _with_samples(
    counts: Counts, rows: pl.DataFrame
) -> Iterator[tuple[list[str], int, list[Sample]]]:
    # The batches grow, so that a short list is quick and a long one is not searched too often.
    start, size = 0, _BATCH
    while (batch := rows.slice(start, size)).height:
        start, size = start + size, min(2 * size, 25 * _BATCH)
        chosen = counts.samples.filter(pl.col("pair").is_in(batch["pair"].implode()))
        chosen = chosen.hstack(counts.sentences[chosen["sentence"]]).sort("pair", "text")
        records = chosen.select("pair", "file", "text", "verb_at", "noun_at", *COMPANIONS).rows()
        of_pair = {pair: list(some) for pair, some in groupby(records, lambda record: record[0])}
        for pair, *key, count in batch.select("pair", *PAIR, "count").iter_rows():
            yield key, count, [_sample(*record[1:]) for record in of_pair[pair]]


def _sample(file: int, text: str, verb: int, noun: int, *distances: int) -> Sample:
    companions = {name: noun + d for name, d in zip(COMPANIONS, distances, strict=True) if d}
    return Sample(text.split(WORD_END)[:-1], verb, noun, companions, file)


def _penalty(example: tuple[Sample, list[int]]) -> int:
    """Short sentences with the words close together show an expression best."""
    sample, words = example
    return abs(len(sample.words) - IDEAL_WORDS) + 2 * (max(words) - min(words))


def _pieces(sample: Sample, marked: list[int]) -> list[str]:
    first, last = min(marked) - MAX_CONTEXT_WORDS, max(marked) + MAX_CONTEXT_WORDS
    pieces = [""]
    for place in range(max(first, 0), min(last + 1, len(sample.words))):
        word = sample.words[place][:MAX_WORD_CHARS]
        if place in marked and word.strip():
            pieces += [word.rstrip(), word[len(word.rstrip()) :]]
        else:
            pieces[-1] += word
    pieces[0], pieces[-1] = pieces[0].lstrip(), pieces[-1].rstrip()
    return [re.sub(r"\s+", " ", piece) for piece in pieces]
