"""Everything that counts say about each pair: frequencies, measures and signs of fixedness."""

import polars as pl
from polars import col

from spacy_mwe.association.counts import PAIR, Counts
from spacy_mwe.association.measures import MEASURES, Frequencies
from spacy_mwe.association.pairs import OBJECT_RELATION
from spacy_mwe.association.substitution import find_substitutes

# Signs that a pair is an expression. For each, higher is more so.
PAIR_EVIDENCE = {
    "frequent": "log count",
    "attracted": "the words meet more often than by chance",
    "close": "verb and noun stand close together",
    "fixed_order": "they keep one order",
    "active": "the pair resists the passive",
    "unmodified": "the noun takes no modifier",
    "fixed_number": "the noun keeps one form",
    "odd_number": "that form is not its usual one",
    "fixed_determiner": "the noun keeps one determiner",
    "odd_determiner": "that determiner is not its usual one",
    "fixed_noun": "similar nouns do not take its place",
    "fixed_verb": "similar verbs do not take its place",
    "inflecting_verb": "the verb varies, unlike in boilerplate",
}
# What its words do in the whole corpus, which says much where the pair itself is rare.
WORD_EVIDENCE = {
    "active_noun": "the noun is seldom passive with any verb",
    "specific_noun": "the noun does not pair with everything",
    "idiomatic_noun": "the noun often has an odd determiner",
    "transitive_verb": "the verb mostly has an object",
    "choosy_verb": "the verb repeats its objects",
    "plain_objects": "its objects take no phrase or clause",
    "short_words": "the words are short, everyday ones",
}
FREQUENCY_COLUMNS = [f"{name}_count" for name in Frequencies._fields]
# A share is pulled toward the corpus's as if by this many more occurrences, so that what a rare
# pair happens to do counts for little.
PRIOR = 2
# From about this share of the corpus on, a noun is common enough to pair with any verb.
COMMON_NOUN_SHARE = 3e-4
SHORT = 4  # Letters. Anything shorter is as often a fragment as an everyday word.

_count = col("count")


def gather_evidence(counts: Counts) -> pl.DataFrame:
    """A row a pair. Objects are compared with objects, and prepositional pairs with theirs."""
    kinds = counts.variants.with_columns(kind=col("relation") == OBJECT_RELATION).partition_by(
        "kind"
    )
    return pl.concat(_describe(variants, counts) for variants in kinds).sort(PAIR)


def _describe(variants: pl.DataFrame, counts: Counts) -> pl.DataFrame:
    pairs = variants.group_by(PAIR).agg(col(pl.Int64).sum()).sort(PAIR)
    pairs = _add_frequencies(pairs, counts)
    frequencies = Frequencies(*(pairs[name].cast(float).to_numpy() for name in FREQUENCY_COLUMNS))
    pairs = pairs.with_columns(**{name: measure(frequencies) for name, measure in MEASURES.items()})
    for trait in ("noun_form", "determiner", "verb_form"):
        pairs = pairs.join(_habits(variants, trait), on=PAIR, maintain_order="left")
    pairs = pairs.join(_usual_phrase(variants), on=PAIR, maintain_order="left")
    for side, other in (("noun", "verb"), ("verb", "noun")):
        pairs = pairs.hstack(_substitution(pairs, counts, side, other))
    first = _share("noun_first")
    verb_extended = _share("extended", over="verb")
    letters = col("verb").str.len_chars().clip(SHORT) * col("noun").str.len_chars().clip(SHORT)
    return pairs.with_columns(
        frequent=_count.log(),
        attracted=col("npmi") * (1 - 1 / _count),
        fixed_order=pl.max_horizontal(first, 1 - first),
        active=1 - _share("passive"),
        close=-_share("distance").log(),
        fixed_number="noun_form_same",
        odd_number="noun_form_odd",
        fixed_determiner="determiner_same",
        odd_determiner="determiner_odd",
        unmodified=1 - (_share("modified") + _share("extended")) / 2,
        inflecting_verb=1 - col("verb_form_same"),
        active_noun=1 - _share("passive", over="noun"),
        specific_noun=-(col("corpus_noun_count") / counts.tokens / COMMON_NOUN_SHARE).log1p(),
        idiomatic_noun=(col("determiner_odd") * _count).sum().over("noun")
        / (_count.sum().over("noun") + 2 * PRIOR),
        transitive_verb=(col("verb_count") / col("corpus_verb_count")).log(),
        choosy_verb=(_count.sum() / pl.len()).over("verb").log(),
        plain_objects=1 - verb_extended,
        short_words=-letters.log(),
    )


def _add_frequencies(pairs: pl.DataFrame, counts: Counts) -> pl.DataFrame:
    for side in ("verb", "noun"):
        words = counts.words.filter(pos=side.upper())
        words = words.select(col("word").alias(side), _count.alias(f"corpus_{side}_count"))
        pairs = pairs.join(words, on=side, how="left", maintain_order="left")
    return pairs.with_columns(
        # A word that two clauses share stands in more pairs than it occurs.
        *(pl.max_horizontal(f"corpus_{side}_count", _count) for side in ("verb", "noun")),
        pair_count=_count,
        verb_count=_count.sum().over("verb"),
        noun_count=_count.sum().over("relation", "noun"),
        total_count=_count.sum(),
        corpus_total_count=pl.lit(counts.tokens, pl.Int64),
    )


def _share(tally: str, over: str | None = None) -> pl.Expr:
    """The tally for each occurrence of the pair, or of all pairs with the same verb or noun."""
    usual = col(tally).sum() / _count.sum()
    if over is None:
        return (col(tally) + PRIOR * usual) / (_count + PRIOR)
    return (col(tally).sum().over(over) + 2 * PRIOR * usual) / (_count.sum().over(over) + 2 * PRIOR)


def _habits(variants: pl.DataFrame, trait: str) -> pl.DataFrame:
    """`same`: the chance that two occurrences agree in the trait. `odd`: how far the pair departs
    from what its noun does with other verbs, as a Kullback-Leibler divergence."""
    rows = variants.group_by(*PAIR, trait).agg(_count.sum()).sort(*PAIR, trait)
    # Where the noun has no other verb, nouns in general stand in for it.
    kind = col(trait) == col("noun") if trait == "noun_form" else col(trait)
    total, elsewhere = col("total"), col("elsewhere")
    anywhere = _count.sum().over(kind) / _count.sum()
    with_other_verbs = _count.sum().over("noun", trait) - _count
    rows = rows.with_columns(total=_count.sum().over(PAIR)).with_columns(
        elsewhere=(with_other_verbs + PRIOR * anywhere)
        / (_count.sum().over("noun") - total + PRIOR)
    )
    here = (_count + PRIOR * elsewhere) / (total + PRIOR)
    pairs = (
        rows.with_columns(
            odd=_count / total * (here / elsewhere).log(),
            same=_count * (_count - 1) / (total * (total - 1)).clip(1),
        )
        .group_by(PAIR, maintain_order=True)
        .agg(col("count", "odd", "same").sum())
    )
    seen = _count - 1
    usual = (col("same") * seen).sum() / seen.sum().clip(1)
    return pairs.select(
        *PAIR,
        ((col("same") * seen + PRIOR * usual) / (seen + PRIOR)).alias(f"{trait}_same"),
        col("odd").clip(0, 3).alias(f"{trait}_odd"),
    )


def _usual_phrase(variants: pl.DataFrame) -> pl.DataFrame:
    """The commonest way to write the noun, with its preposition and determiner."""
    preposition = col("relation").str.extract(":(.*)")
    words = [preposition, col("determiner").replace("", None), col("noun_form")]
    return (
        variants.group_by(*PAIR, usual=pl.concat_str(words, separator=" ", ignore_nulls=True))
        .agg(_count.sum())
        .sort("count", "usual", descending=[True, False])
        .unique(PAIR, keep="first")
        .drop("count")
    )


def _substitution(pairs: pl.DataFrame, counts: Counts, side: str, other: str) -> pl.DataFrame:
    found = find_substitutes(
        pairs.select("count", word=side, partner=col("relation") + " " + col(other)),
        counts.conjuncts.filter(pos=side.upper()).drop("pos"),
    )
    usual = col("attested").sum() / col("neighbours").sum().clip(1)
    replaceable = (col("attested") + PRIOR * usual) / (col("neighbours") + PRIOR)
    return found.select(
        (1 - replaceable).alias(f"fixed_{side}"), col("substitutes").alias(f"other_{side}s")
    )
