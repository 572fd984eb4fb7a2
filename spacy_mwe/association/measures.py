"""Association measures. Each takes arrays, and is finite for any pair that was seen.

Formulas follow the usual contingency table: O is the pair's count, V and N are the verb's and the
noun's, T is the total, and E = V N / T is the count that chance would give. Logarithms are base 2,
but natural in the log-likelihood.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from spacy_mwe.errors import InputError

DEFAULT = "default"  # The name of the ranking that weighs all the evidence.


class Frequencies(NamedTuple):
    """Counts as floats, with an item a pair."""

    pair: np.ndarray
    # Within the list of pairs: the "small" frequencies of De Graaf (2013).
    verb: np.ndarray
    noun: np.ndarray
    total: np.ndarray
    # Within the whole corpus: the "large" ones.
    corpus_verb: np.ndarray
    corpus_noun: np.ndarray
    corpus_total: np.ndarray

    @property
    def expected(self) -> np.ndarray:
        return self.verb * self.noun / self.total

    @property
    def large(self) -> "Frequencies":
        return self._replace(verb=self.corpus_verb, noun=self.corpus_noun, total=self.corpus_total)


def pmi(f: Frequencies) -> np.ndarray:
    """log p(x,y) / (p(x) p(y)) (Church and Hanks 1990)."""
    return np.log2(f.pair / f.expected)


def salience(f: Frequencies) -> np.ndarray:
    """log p(x,y)² / (p(x) p(y)), as in De Graaf (2013)."""
    return np.log2(f.pair**2 / (f.verb * f.noun))


def npmi(f: Frequencies) -> np.ndarray:
    """PMI / -log p(x,y) (Bouma 2009); 1 if there is no other pair."""
    return _ratio(pmi(f), np.log2(f.total / f.pair), otherwise=1)


def t_score(f: Frequencies) -> np.ndarray:
    """(O - E) / √O (Church et al. 1991)."""
    return (f.pair - f.expected) / np.sqrt(f.pair)


def log_likelihood(f: Frequencies) -> np.ndarray:
    """G² = 2 Σ O ln(O / E) over the four cells (Dunning 1993); negative for a pair below chance."""
    other_verbs, other_nouns = f.total - f.verb, f.total - f.noun
    cells = [
        (f.pair, f.verb * f.noun),
        (f.verb - f.pair, f.verb * other_nouns),
        (f.noun - f.pair, other_verbs * f.noun),
        (other_verbs - f.noun + f.pair, other_verbs * other_nouns),
    ]
    g2 = 2 * sum(o * np.log(_ratio(o * f.total, e * (o > 0), otherwise=1)) for o, e in cells)
    return np.sign(f.pair - f.expected) * np.abs(g2)


def log_dice(f: Frequencies) -> np.ndarray:
    """14 + log 2O / (V + N) (Rychlý 2008)."""
    return 14 + np.log2(2 * f.pair / (f.verb + f.noun))


def delta_p(f: Frequencies) -> np.ndarray:
    """p(verb | noun) - p(verb | another noun): how well the noun predicts the verb (Gries 2013)."""
    return f.pair / f.noun - _ratio(f.verb - f.pair, f.total - f.noun, otherwise=0)


def delta_p_noun(f: Frequencies) -> np.ndarray:
    """p(noun | verb) - p(noun | another verb): how well the verb predicts the noun."""
    return delta_p(f._replace(verb=f.noun, noun=f.verb))


def _ratio(top: np.ndarray, bottom: np.ndarray, otherwise: float) -> np.ndarray:
    return np.divide(top, bottom, out=np.full(np.shape(top), float(otherwise)), where=bottom > 0)


MEASURES: dict[str, Callable[[Frequencies], np.ndarray]] = {
    "frequency": lambda f: f.pair,
    "pmi": pmi,
    "pmi_large": lambda f: pmi(f.large),
    "salience": salience,
    "salience_large": lambda f: salience(f.large),
    "npmi": npmi,
    "t_score": t_score,
    "log_likelihood": log_likelihood,
    "log_dice": log_dice,
    "delta_p": delta_p,
    "delta_p_noun": delta_p_noun,
}


def measure_name(typed: str) -> str:
    """The measure that the user means by `logDice`, `t-score` or `pmi_small`."""
    names = {name.replace("_", ""): name for name in (DEFAULT, *MEASURES)}
    key = "".join(filter(str.isalpha, typed.lower())).removesuffix("small")
    if key not in names:
        raise InputError(f"unknown measure '{typed}'; choose from {', '.join(names.values())}")
    return names[key]
