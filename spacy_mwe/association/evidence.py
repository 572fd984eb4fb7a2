"""Everything that counts say about each pair: frequencies, measures and signs of fixedness."""

import polars as pl
from polars import col

from spacy_mwe.association.contexts import weigh_contexts
from spacy_mwe.association.counts import KIND, PAIR, Counts
from spacy_mwe.association.features import EVIDENCE_OF, FEATURES
from spacy_mwe.association.measures import MEASURES, Frequencies
from spacy_mwe.association.pairs import PREPOSITION_PREFIX
from spacy_mwe.association.relations import RELATIONS
from spacy_mwe.association.sampled_text import SampledText
from spacy_mwe.association.substitution import find_substitutes
from spacy_mwe.association.surroundings import describe_surroundings

FREQUENCY_COLUMNS = [f"{name}_count" for name in Frequencies._fields]
# A share is pulled toward the corpus's as if by this many more occurrences, so that what a rare
# pair happens to do counts for little.
PRIOR = 2
# From about this share of the corpus on, a noun is common enough to pair with any verb.
COMMON_NOUN_SHARE = 3e-4
SHORT = 4  # Letters. Anything shorter is as often a fragment as an everyday word.

_count = col("count")


def measure_pairs(counts: Counts) -> pl.DataFrame:
    """The pairs with their number `pair`, their frequencies and their measures.

    Each relation is a list of its own, so objects are compared only with objects.
    """
    kinds = counts.pairs.with_row_index("pair").with_columns(KIND).partition_by("kind")
    return pl.concat(_add_measures(_add_frequencies(pairs, counts)) for pairs in kinds)


def gather_evidence(counts: Counts) -> pl.DataFrame:
    """The same in alphabetical order, with every kind of evidence."""
    pairs = measure_pairs(counts).sort(PAIR)
    text = SampledText.of(counts)
    in_text = weigh_contexts(counts, text).hstack(describe_surroundings(text))
    pairs = pairs.hstack(in_text[pairs["pair"]])
    return pl.concat(_describe(some, counts) for some in pairs.partition_by("kind")).sort(PAIR)


def _add_measures(pairs: pl.DataFrame) -> pl.DataFrame:
    frequencies = Frequencies(*(pairs[name].cast(float).to_numpy() for name in FREQUENCY_COLUMNS))
    return pairs.with_columns(**{name: measure(frequencies) for name, measure in MEASURES.items()})


def _describe(pairs: pl.DataFrame, counts: Counts) -> pl.DataFrame:
    variants = counts.variants.join(pairs.select("pair", "relation", "noun"), on="pair")
    for trait in ("noun_form", "determiner", "verb_form"):
        pairs = pairs.join(_habits(variants, trait), on="pair", maintain_order="left")
    pairs = pairs.join(_usual_phrase(variants), on="pair", maintain_order="left")
    pairs = pairs.join(_plain_nouns(variants), on="pair", maintain_order="left")
    for side, other in (("noun", "verb"), ("verb", "noun")):
        pairs = pairs.hstack(_substitution(pairs, counts, side, other))
    first = _share("noun_first")
    verb_extended = _share("extended", over="verb")
    letters = col("verb").str.len_chars().clip(SHORT) * col("noun").str.len_chars().clip(SHORT)
    # The words of `pomme de terre` are never neighbours, which says nothing against it.
    neighbours = pl.when(col("relation") == col("kind")).then(
        ((col("neighbouring") + 0.5) / (_count + 1)).log()
    )
    described = pairs.with_columns(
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
        pronominal=_share("pronominal"),
        verb_needs_it=(_count / (col("corpus_verb_count") + 2 * PRIOR)).sqrt(),
        noun_needs_it=(_count / (col("corpus_noun_count") + 2 * PRIOR)).sqrt(),
        singular=_share("as_lemma"),
        bare=_share("no_determiner"),
        varied_gap=col("gaps").log(),
        side_by_side=neighbours.fill_null(neighbours.mean()).fill_null(0),
        ends_phrase=_share("ends", among="samples"),
        opens_phrase=_share("after_function_word", among="samples"),
        formal_verb=_share("length", over="verb", among="samples"),
        formal_noun=_share("length", over="noun", among="samples"),
        final_noun=_share("ends", over="noun", among="samples"),
        hyphenated_noun=_share("hyphenated", over="noun", among="samples"),
        classified_noun=_share("after_content_word", over="noun", among="samples"),
        bare_noun=_share("no_determiner", over="noun"),
        sole_modifier=1 - _share("modified", over="verb"),
        long_modifier=col("verb").str.len_chars().clip(1).log(),
        rare_modifier=-(col("corpus_verb_count") / counts.tokens).log(),
    ).with_columns(
        attractive_verb=_of_other_pairs("attracted", "verb"),
        attractive_noun=_of_other_pairs("attracted", "noun"),
        shifting_noun=_of_other_pairs("odd_number", "noun"),
        figurative_noun=_of_other_pairs("odd_context_verb", "noun"),
    )
    used = EVIDENCE_OF[RELATIONS[pairs["kind"][0]].ranked_like]
    unused = {name: pl.lit(None, pl.Float64) for name in FEATURES if name not in used}
    return described.with_columns(**unused)


def _add_frequencies(pairs: pl.DataFrame, counts: Counts) -> pl.DataFrame:
    for side, pos in zip(("verb", "noun"), RELATIONS[pairs["kind"][0]].sides, strict=True):
        words = counts.words.filter(pos=pos)
        words = words.select(col("word").alias(side), _count.alias(f"corpus_{side}_count"))
        pairs = pairs.join(words, on=side, how="left", maintain_order="left")
    return pairs.with_columns(
        # Several words (`in ieder`) have no frequency but that in pairs.
        corpus_verb_count=col("corpus_verb_count").fill_null(_count.sum().over("verb"))
    ).with_columns(
        # A word that two clauses share stands in more pairs than it occurs.
        *(pl.max_horizontal(f"corpus_{side}_count", _count) for side in ("verb", "noun")),
        pair_count=_count,
        verb_count=_count.sum().over("verb"),
        noun_count=_count.sum().over("relation", "noun"),
        total_count=_count.sum(),
        corpus_total_count=pl.lit(counts.tokens, pl.Int64),
    )


def _share(tally: str, over: str | None = None, among: str = "count") -> pl.Expr:
    """The tally for each occurrence of the pair, or of all pairs with the same verb or noun.

    `among` says of how many occurrences the tally is.
    """
    part, whole = col(tally), col(among)
    usual = part.sum() / whole.sum()
    if over is None:
        return (part + PRIOR * usual) / (whole + PRIOR)
    return (part.sum().over(over) + 2 * PRIOR * usual) / (whole.sum().over(over) + 2 * PRIOR)


def _of_other_pairs(evidence: str, side: str) -> pl.Expr:
    """The mean evidence of the other pairs that have the same verb or noun."""
    value = col(evidence)
    return (value.sum().over(side) - value + PRIOR * value.mean()) / (
        pl.len().over(side) - 1 + PRIOR
    )


def _plain_nouns(variants: pl.DataFrame) -> pl.DataFrame:
    """How often each pair's noun is written as its lemma, and how often it has no determiner."""
    return variants.group_by("pair").agg(
        as_lemma=(_count * (col("noun_form") == col("noun"))).sum(),
        no_determiner=(_count * (col("determiner") == "")).sum(),
    )


def _habits(variants: pl.DataFrame, trait: str) -> pl.DataFrame:
    """`same`: the chance that two occurrences agree in the trait. `odd`: how far the pair departs
    from what its noun does with other verbs, as a Kullback-Leibler divergence."""
    rows = variants.group_by("pair", "noun", trait, maintain_order=True).agg(_count.sum())
    # Where the noun has no other verb, nouns in general stand in for it.
    kind = col(trait) == col("noun") if trait == "noun_form" else col(trait)
    total, elsewhere = col("total"), col("elsewhere")
    anywhere = _count.sum().over(kind) / _count.sum()
    with_other_verbs = _count.sum().over("noun", trait) - _count
    rows = rows.with_columns(total=_count.sum().over("pair")).with_columns(
        elsewhere=(with_other_verbs + PRIOR * anywhere)
        / (_count.sum().over("noun") - total + PRIOR)
    )
    here = (_count + PRIOR * elsewhere) / (total + PRIOR)
    pairs = (
        rows.with_columns(
            odd=_count / total * (here / elsewhere).log(),
            same=_count * (_count - 1) / (total * (total - 1)).clip(1),
        )
        .group_by("pair", maintain_order=True)
        .agg(col("count", "odd", "same").sum())
    )
    seen = _count - 1
    usual = (col("same") * seen).sum() / seen.sum().clip(1)
    return pairs.select(
        "pair",
        ((col("same") * seen + PRIOR * usual) / (seen + PRIOR)).alias(f"{trait}_same"),
        col("odd").clip(0, 3).alias(f"{trait}_odd"),
    )


def _usual_phrase(variants: pl.DataFrame) -> pl.DataFrame:
    """The commonest way to write the noun, with its preposition and determiner."""
    preposition = col("relation").str.strip_prefix(PREPOSITION_PREFIX)
    preposition = pl.when(preposition != col("relation")).then(preposition)
    words = [preposition, col("determiner").replace("", None), col("noun_form")]
    return (
        variants.group_by("pair", usual=pl.concat_str(words, separator=" ", ignore_nulls=True))
        .agg(_count.sum())
        .sort("count", "usual", descending=[True, False])
        .unique("pair", keep="first")
        .drop("count")
    )


def _substitution(pairs: pl.DataFrame, counts: Counts, side: str, other: str) -> pl.DataFrame:
    found = find_substitutes(
        pairs.select("count", word=side, partner=col("relation") + " " + col(other)),
        counts.conjuncts.filter(pos=RELATIONS[pairs["kind"][0]].sides[side == "noun"]).drop("pos"),
    )
    usual = col("attested").sum() / col("neighbours").sum().clip(1)
    replaceable = (col("attested") + PRIOR * usual) / (col("neighbours") + PRIOR)
    return found.select(
        (1 - replaceable).alias(f"fixed_{side}"), col("substitutes").alias(f"other_{side}s")
    )
