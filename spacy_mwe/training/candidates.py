"""The held-out candidates and their features, as a table to fit the selector's weights on."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy
from scipy.sparse import csr_matrix
from tqdm import tqdm

from spacy_mwe.identify.candidates import Candidate, find_candidates, promise
from spacy_mwe.identify.feature_rows import NUMBERS, Features
from spacy_mwe.identify.features import describe
from spacy_mwe.identify.shapes import JOINED_VERB
from spacy_mwe.lexicon.entry import VERB
from spacy_mwe.training.lexicon import LexiconBuilder
from spacy_mwe.training.parts import Part

_FORGOTTEN_ONE_IN = 8


@dataclass
class CandidateTable:
    """A row for each candidate, and a column for each of the feature `numbers`."""

    numbers: numpy.ndarray
    values: csr_matrix
    candidates: list[Candidate]
    right: numpy.ndarray
    parts: numpy.ndarray
    is_gold: numpy.ndarray
    is_scored: numpy.ndarray
    promises: list[float]


def build_table(
    parts: Sequence[Part], builder: LexiconBuilder, always: Sequence[tuple]
) -> CandidateTable:
    """`always` are features that get a column even if no candidate has them."""
    found = [Features(*(numpy.zeros(0, kind) for kind in ("intp", "uint64", "float64")))]
    kept: list[Candidate] = []
    rows, promises = [], []
    for number, part in enumerate(tqdm(parts, desc="Selector", unit="part", mininterval=1)):
        lexicon, origins = builder.without(number), part.origins
        candidates = find_candidates(part.predicted, lexicon)
        if not (candidates := [c for c in candidates if origins[c.words[0]].is_held_out]):
            continue
        if part.marks_all_separable:
            _forget_some_verbs(candidates)
        owners, numbers, values = describe(part.predicted, candidates, lexicon)
        verdicts = [part.is_right(candidate.words) for candidate in candidates]
        is_judged = numpy.array([verdict is not None for verdict in verdicts])
        used = is_judged[owners] & (values != 0)
        row_of = len(kept) + is_judged.cumsum() - 1
        found.append(Features(row_of[owners[used]], numbers[used], values[used]))
        for candidate, verdict in zip(candidates, verdicts, strict=True):
            if verdict is not None:
                origin = origins[candidate.words[0]]
                kept.append(candidate)
                promises.append(promise(part.predicted, candidate.words, lexicon.statistics))
                rows.append((verdict, number, origin.is_gold, origin.is_scored))
    owners, numbers, values = map(numpy.concatenate, zip(*found, strict=True))
    wanted = numpy.array([NUMBERS[feature] for feature in always], "uint64")
    distinct, columns = numpy.unique(numpy.append(numbers, wanted), return_inverse=True)
    matrix = csr_matrix((values, (owners, columns[: len(numbers)])), (len(kept), len(distinct)))
    right, part_numbers, is_gold, is_scored = numpy.array(rows, int).reshape(-1, 4).T
    return CandidateTable(
        distinct, matrix, kept, right > 0, part_numbers, is_gold > 0, is_scored > 0, promises
    )


def _forget_some_verbs(candidates: Sequence[Candidate]) -> None:
    """Treat some separable verbs as if no list had them.

    The lists have nearly all that a corpus shows. The few unlisted candidates are then mostly the
    parser's errors, from which a selector would learn to reject every new verb.
    """
    for candidate in candidates:
        found = candidate.listed or candidate.known
        if not (found and len(found.entry.members) == 1 and found.entry.word_class == VERB):
            continue
        half, lot = divmod(zlib.crc32(found.entry.lemma.encode()), _FORGOTTEN_ONE_IN)
        if lot == 0 and (candidate.decoded or candidate.shape):
            candidate.known = candidate.listed = None
            if half % 2 and candidate.shape == JOINED_VERB:
                candidate.decoded = None  # The tagger, too, misses more of those that it never saw.
