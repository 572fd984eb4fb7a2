"""How counts spell words. Python is called once for each distinct spelling, not for each word.

Names are categorical, so that copying and comparing them costs no more than for numbers.
"""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np
import polars as pl

from spacy_mwe.association import pairs
from spacy_mwe.association.distinct import distinct_rows
from spacy_mwe.lang import schemes as t


class Spellings:
    """A name for each of some rows of a word table."""

    def __init__(
        self, size: int, rows: np.ndarray, columns: list[pl.Series], name: Callable[..., str]
    ) -> None:
        """`columns` hold the arguments of `name`, with an item for each of `rows`."""
        table = pl.DataFrame({str(n): column for n, column in enumerate(columns)})
        firsts, places = distinct_rows(table)
        arguments = table[firsts].to_dict(as_series=False).values()
        self._names = pl.Series(list(map(name, *arguments)), dtype=pl.Categorical)
        self._places = np.zeros(size, np.uint32)
        self._places[rows] = places

    def __getitem__(self, rows: np.ndarray) -> pl.Series:
        return self._names.gather(self._places[rows])

    def count(self, rows: np.ndarray) -> pl.DataFrame:
        """The `word` and `count` of these rows. A word may stand more than once."""
        counts = np.bincount(self._places[rows], minlength=len(self._names))
        return pl.DataFrame({"word": self._names, "count": counts}).filter(counts > 0)


class Forms:
    """Every word of a table as it is written, in lower case."""

    def __init__(self, forms: pl.Series) -> None:
        firsts, self._places = distinct_rows(forms, expected=100_000)
        # The last one stands for position -1, which is no word.
        self._forms = pl.concat([forms.gather(firsts).str.to_lowercase(), pl.Series([""])])
        self._forms = self._forms.cast(pl.Categorical).rechunk()

    def __getitem__(self, rows: np.ndarray) -> pl.Series:
        return self._forms.gather(np.where(rows < 0, len(self._forms) - 1, self._places[rows]))

    def test(self, rows: np.ndarray, passes: Callable[[str], bool]) -> np.ndarray:
        used = np.bincount(self._places[rows], minlength=len(self._forms)) > 0
        used[used] = list(map(passes, self._forms.filter(used).to_list()))
        return used[self._places[rows]]

    def run(self, first: np.ndarray, last: np.ndarray) -> pl.Series:
        """The words from `first` up to but without `last`, with spaces between."""
        longest = int((last - first).max(initial=1))
        words = [self[np.where(first + n < last, first + n, -1)] for n in range(longest)]
        firsts, places = distinct_rows(pl.DataFrame({str(n): w for n, w in enumerate(words)}))
        joined = pl.concat_str([word.gather(firsts) for word in words], separator=" ")
        return pl.select(joined.str.strip_chars_end(" ").cast(pl.Categorical)).to_series()[places]

    def count(self, rows: np.ndarray) -> pl.DataFrame:
        counts = np.bincount(self._places[rows], minlength=len(self._forms))
        return pl.DataFrame({"word": self._forms, "count": counts}).filter(counts > 0)


class Names:
    """The names of a table's words: their lemmas, or with `by_form` their forms."""

    def __init__(
        self, words: pl.DataFrame, word_class: np.ndarray, lang: str, by_form: bool
    ) -> None:
        self._form, self._lemma = words["form"], words["form" if by_form else "lemma"]
        self._class, self._lang, self._by_form = word_class, lang, by_form
        self.forms = Forms(self._form)

    def _spell(self, rows: np.ndarray, name: Callable[..., str], *more: pl.Series) -> Spellings:
        columns = [self._form.gather(rows), self._lemma.gather(rows), *more]
        return Spellings(len(self._class), rows, columns, name)

    def verbs(self, rows: np.ndarray, particle: np.ndarray) -> Spellings:
        return self._spell(rows, partial(pairs.verb_name, self._lang), self.forms[particle])

    @cached_property
    def nouns(self) -> Spellings:
        rows = (self._class == t.NOUN).nonzero()[0]
        return self._spell(rows, partial(pairs.noun_name, self._lang))

    def adjectives(self, rows: np.ndarray) -> Spellings:
        """A participle goes by its form, since `boiling point` is not `boiled point`."""
        form = self._form.gather(rows)
        lemma = self._lemma.gather(rows).zip_with(pl.Series(self._class[rows] != t.VERB), form)
        name = partial(pairs.noun_name, self._lang)
        return Spellings(len(self._class), rows, [form, lemma], name)

    def prepositions(self, rows: np.ndarray, prefix: str = "") -> pl.Series:
        lang = "" if self._by_form else self._lang

        def name(form: str, lemma: str) -> str:
            return prefix + pairs.preposition_name(lang, form, lemma)

        return self._spell(rows, name)[rows]
