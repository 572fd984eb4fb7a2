"""One word's partners, relation by relation: the work of `spacy-mwe profile`."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from polars import col

from spacy_mwe import lang
from spacy_mwe.association.counting import count_files
from spacy_mwe.association.counts import KIND, PAIR, Counts
from spacy_mwe.association.expressions import cite
from spacy_mwe.association.measures import DEFAULT, MEASURES, Frequencies, measure_name
from spacy_mwe.association.relations import ALL_RELATIONS, RELATIONS, choose_relations
from spacy_mwe.corpus.folders import holds_counts
from spacy_mwe.errors import InputError
from spacy_mwe.lang.inflection import lemma_table, mend_infinitive
from spacy_mwe.lang.spelling import normalize

# What a group of partners is called if the word is the pair's `verb`, and if it is its `noun`.
_GROUPS = {
    "obj": ("objects", "object of"),
    "prep": ("prepositional objects", "prepositional object of"),
    "verb-prep": ("prepositions", "preposition of"),
    "particle": ("particles", "particle of"),
    "amod": ("modifies", "adjectives"),
    "compound": ("modifier in compounds", "head of compounds"),
    "pp": ("in prepositional phrases", "prepositional phrases"),
    "phrase": ("fixed phrases", "fixed phrases"),
}
# A word with this many repeated partners does without those seen once, which are often misparsed.
_ENOUGH_PARTNERS = 20


def profile(
    word: str,
    counts: Counts,
    *,
    top: int = 10,
    min_count: int | None = None,
    measure: str = "log_dice",
) -> pl.DataFrame:
    """The word's best `top` partners in each `group`, or all for 0. The largest group is first.

    `pieces` has the `examples` cut so that every second piece is a word of the expression.
    """
    measure, word = profile_measure(measure), spelling(word)
    own = _pairs_with(word, counts.pairs)
    if own.is_empty():
        raise InputError(f"'{word}' has no partners in this corpus{_suggestion(word, counts)}")
    own = own.with_columns(score=MEASURES[measure](_frequencies(own, counts)))
    if min_count is None:
        min_count = 2 if own.select((col("count") > 1).sum()).item() >= _ENOUGH_PARTNERS else 1
    if (own := own.filter(col("count") >= min_count)).is_empty():
        raise InputError(f"no partner occurs {min_count} times or more; lower --min-count")
    best = own.sort(
        ["group_count", "group", "score", "count", *PAIR],
        descending=[True, False, True, True, False, False, False],
    ).filter(pl.int_range(pl.len()).over("group") < (top or own.height))
    return cite(counts, best, distinct=False).select(
        "group",
        "expression",
        *PAIR,
        "partner",
        "count",
        col("score").round(6),
        "group_count",
        "pos",
        col("examples").list.eval(pl.element().list.join("")),
        "sources",
        pieces="examples",
    )


def counts_for(word: str, paths: list[Path], relations: list[str] | None, **options: Any) -> Counts:
    """As `count_files`. Of one file of saved counts, only what the word's profile needs is read."""
    path = paths[0]
    is_saved = (
        len(paths) == 1 and path.suffix == ".parquet" and path.is_file() and holds_counts(path)
    )
    if not is_saved or options.get("forms"):
        return count_files(paths, relations=relations, **options)
    counts = Counts.load(path, spelling(word))
    return counts.only(counts.settings.choose(choose_relations(relations), ALL_RELATIONS, path))


def profile_measure(typed: str) -> str:
    """The measure's own name. The default ranking would have to weigh the whole corpus first."""
    if (name := measure_name(typed)) == DEFAULT:
        raise InputError(f"a profile is ranked by one of {', '.join(MEASURES)}")
    return name


def spelling(word: str) -> str:
    """The word as counts have it."""
    return " ".join(normalize(word).split())


def _pairs_with(word: str, pairs: pl.DataFrame) -> pl.DataFrame:
    """The pairs that have the word, with their `group` and its size, and the word's `partner`."""
    is_noun = col("noun") == word
    near = pairs.with_row_index("pair").filter(
        is_noun | col("verb").str.contains(word, literal=True)
    )
    # A phrase's `verb` is all its words but the last. Elsewhere, `give up` is not `give`.
    is_inside = KIND.is_in(["pp", "phrase"]) & col("verb").str.split(" ").list.contains(word)
    as_verb, as_noun = (KIND.replace({k: n[side] for k, n in _GROUPS.items()}) for side in (0, 1))
    preposition = col("relation").str.extract(":(.*)")
    return (
        near.filter(is_noun | (col("verb") == word) | is_inside)
        .with_columns(
            KIND,
            is_noun=is_noun,
            group=pl.when(is_noun).then(as_noun).otherwise(as_verb),
            partner=pl.when(is_noun)
            .then(pl.concat_str("verb", preposition, separator=" ", ignore_nulls=True))
            .otherwise(pl.concat_str(preposition, "noun", separator=" ", ignore_nulls=True)),
        )
        .with_columns(group_count=col("count").sum().over("group"))
    )


def _frequencies(own: pl.DataFrame, counts: Counts) -> Frequencies:
    """The word's frequency is that of its whole group, whatever the preposition.

    `discover` takes `by hand` for a word of its own, which here would put rare prepositions first.
    """
    totals = counts.pairs.group_by("relation").agg(col("count").sum())
    found = {"pair": own["count"], "total": _look_up(own, totals.with_columns(KIND), ["kind"])}
    for place, (side, keys) in enumerate({"verb": ["kind"], "noun": ["relation"]}.items()):
        partners = counts.pairs.filter(col(side).is_in(own[side].implode())).with_columns(KIND)
        is_word = own["is_noun"] == (side == "noun")
        found[side] = own["group_count"].zip_with(is_word, _look_up(own, partners, [*keys, side]))
        classes = {name: relation.sides[place] for name, relation in RELATIONS.items()}
        words = own.select(word=side, pos=col("kind").replace(classes))
        listed = counts.words.filter(col("word").is_in(own[side].implode()))
        # Several words (`in ieder`) have no frequency but that in pairs.
        in_corpus = _look_up(words, listed, ["pos", "word"]).fill_null(found[side])
        found[f"corpus_{side}"] = in_corpus.clip(own["count"])
    arrays = {name: column.cast(float).to_numpy() for name, column in found.items()}
    return Frequencies(**arrays, corpus_total=np.full(own.height, float(counts.tokens)))


def _look_up(rows: pl.DataFrame, table: pl.DataFrame, keys: list[str]) -> pl.Series:
    """For each row, the sum of the table's counts that have its `keys`."""
    sums = table.group_by(keys).agg(col("count").sum())
    return rows.select(keys).join(sums, keys, "left", maintain_order="left")["count"]


def _suggestion(word: str, counts: Counts) -> str:
    """The word's lemma, or else words that are spelt much like it."""
    known = pl.concat([counts.pairs["verb"], counts.pairs["noun"]]).unique()
    language = lang.profile(counts.lang or "en")
    table = lemma_table(language.code)
    lemmas = [spelling(table[form]) for form in (word, word.capitalize()) if form in table]
    lemmas.append(mend_infinitive(word, word, language))
    near = [lemma for lemma in lemmas if lemma != word and lemma in known][:1] or get_close_matches(
        word, known.filter(known.str.starts_with(word[:1])).sort().to_list(), cutoff=0.75
    )
    if near:
        return f"; did you mean {' or '.join(map(repr, near))}?"
    return "; for an expression's uses, run `concordance`" if " " in word else ""
