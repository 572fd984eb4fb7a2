"""Fitting a corrector: what a corpus adds to a pipeline's finds, and which of them it rejects."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy
from scipy.sparse import csr_matrix, hstack
from spacy.training import Example

from spacy_mwe.doc.notes import notes_of
from spacy_mwe.doc.parse import Parse
from spacy_mwe.doc.records import Record, read_records, write_records
from spacy_mwe.identify.corrector import Corrector, Find, describe_finds, log_odds
from spacy_mwe.identify.feature_rows import Weights
from spacy_mwe.identify.ruler import DEFAULT_CATEGORY
from spacy_mwe.lexicon.entry import Entry
from spacy_mwe.regression import fit_weights
from spacy_mwe.training.parts import Part, split_into_parts
from spacy_mwe.training.selector import fit_selector

# An addition should be more likely right than wrong.
_THRESHOLD = 0.5
# How firmly each template of `CORRECTIONS` is held at 0. All are weak, so that one example
# suffices. The weakest takes the blame first: a rival reading, then the expression in any context.
_PENALTIES = numpy.array([0.003, 0.03, 0.25, 0.25, 0.25, 0.25, 0.25])
# A category counts as marked if the corpus agrees with this share of its finds.
_LEAST_AGREEMENT = 0.1
# The other categories are left alone if they make up this many expressions, and this share of the
# finds. Fewer are more likely mistakes that the user has struck out.
_MANY_EXPRESSIONS, _MANY_FINDS = 5, 0.15


def unmarked_categories(examples: Sequence[Example]) -> set[str]:
    """The categories of the pipeline's finds that the corpus seems not to mark at all."""
    finds: list[Record] = []
    named: set[str] = set()
    agreed: Counter[str] = Counter()
    for example in examples:
        gold, own = _by_tokens(read_records(example.reference)), read_records(example.predicted)
        finds += own
        named.update(_family(record.category) for record in gold.values())
        agreed.update(_family(record.category) for record in own if record.indices in gold)
    found = Counter(_family(record.category) for record in finds)
    marked = named | {
        family for family, n in found.items() if agreed[family] >= _LEAST_AGREEMENT * n
    }
    others = [record for record in finds if _family(record.category) not in marked]
    is_many = len({record.lemma for record in others}) >= _MANY_EXPRESSIONS
    # A corpus without any MWE can only be meant as a list of mistakes.
    if named and is_many and len(others) >= _MANY_FINDS * len(finds):
        return {label for label in {r.category for r in finds} if _family(label) not in marked}
    return set()


def fit_corrector(
    corrector: Corrector,
    examples: Sequence[Example],
    unmarked: Collection[str],
    dictionary: Iterable[Entry] = (),
    threshold: float | None = None,
) -> list[str]:
    """Returns the lemmas of the finds that the corpus rejects, the most often rejected first.

    A find in an `unmarked` category is not rejected by being absent from the corpus.
    """
    corrector.relabelled = _relabelled(examples)
    parts = split_into_parts(map(_missed, examples))
    fit_selector(corrector, parts, dictionary, _THRESHOLD if threshold is None else threshold)

    part = Part(examples, ())
    finds, right = [], []
    for find in corrector.take_finds(part.predicted):
        verdict = part.is_right(find.words)
        is_open = not verdict and find.record is not None and find.record.category in unmarked
        # A new candidate that is not in the lexicon is the selector's alone to judge.
        if find.lemma and verdict is not None and not is_open:
            finds.append(find)
            right.append(verdict)
    if finds:
        corrector.corrections = _fit_corrections(part.predicted, finds, numpy.array(right))
    rejected = (f.lemma for f, ok in zip(finds, right, strict=True) if f.record and not ok)
    return [lemma for lemma, _ in Counter(rejected).most_common()]


def _missed(example: Example) -> Example:
    """The example less what the pipeline finds. A second lexicon entry for an idiom that it knows
    would match the literal uses, which it has learned to pass over."""
    predicted, reference = example.predicted.copy(), example.reference.copy()
    found = _by_tokens(read_records(predicted))
    write_records(predicted, [])
    write_records(reference, [r for r in read_records(reference) if r.indices not in found])
    notes_of(reference)["mwe_settled"] = list(found)
    return Example(predicted, reference)


def _fit_corrections(parse: Parse, finds: Sequence[Find], right: numpy.ndarray) -> Weights:
    owners, numbers, values = describe_finds(parse, finds)
    distinct, first, columns = numpy.unique(numbers, return_index=True, return_inverse=True)
    # The starting odds are a last column, whose weight is held at 1.
    table = hstack([csr_matrix((values, (owners, columns))), log_odds(finds)[:, None]], "csr")
    prior = numpy.append(numpy.zeros(len(distinct)), 1)
    penalties = numpy.append(_PENALTIES[first % len(_PENALTIES)], 1e9)
    fitted = fit_weights(table, right, prior, penalties, tolerance=1e-8)[:-1]
    return Weights(distinct[fitted != 0], fitted[fitted != 0])


def _relabelled(examples: Sequence[Example]) -> dict[tuple[str, str], str]:
    """The corpus's usual category for each expression that the pipeline labels otherwise."""
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for example in examples:
        gold = _by_tokens(read_records(example.reference))
        for record in read_records(example.predicted):
            if (same := gold.get(record.indices)) and same.category != DEFAULT_CATEGORY:
                votes[record.lemma, record.category][same.category] += 1
    usual = {key: max(sorted(counts), key=counts.__getitem__) for key, counts in votes.items()}
    return {key: new for key, new in usual.items() if votes[key][new] > votes[key][key[1]]}


def _by_tokens(records: Iterable[Record]) -> dict[tuple[int, ...], Record]:
    return {record.indices: record for record in records}


def _family(category: str) -> str:
    """`VPC` for `VPC.full`."""
    return category.partition(".")[0]
