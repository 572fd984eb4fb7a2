"""What the head learns from corpora that each mark only some of what we want.

A corpus with a guideline of its own gets a layer that adds to the head's output. What it marks
teaches the shared layers, but where it disagrees with the main corpus, its own layer takes the
difference. Where annotators judged only one phrase, the sentence's other words teach nothing.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, logsigmoid

from spacy_mwe.corpus.sentence import Annotation
from spacy_mwe.transformer.head import FIRST, NEXT, REACH, LinkHead

_CATEGORY_WEIGHT = 0.5
_UNKNOWN = -100


class Labels(NamedTuple):
    """What is known of a segment. `judged` and `guideline` are as in a `Sentence`."""

    mwes: list[Annotation]
    judged: tuple[int, ...] | None = None
    guideline: str = ""


class Loss(nn.Module):
    """A head, with the layers for other guidelines, which only training needs."""

    def __init__(self, head: LinkHead, guidelines: Iterable[str]) -> None:
        super().__init__()
        self.head, self.guidelines = head, sorted(set(guidelines) - {""})
        kinds, width = head.links.weight.shape
        self.weights = nn.Parameter(torch.zeros(len(self.guidelines), width, kinds))
        self.biases = nn.Parameter(torch.zeros(len(self.guidelines), kinds))

    def forward(self, vectors: Tensor, lengths: Sequence[int], labels: Sequence[Labels]) -> Tensor:
        """The mean loss a word, for the vectors of several segments in a row."""
        pairs, categories = self.head.read(vectors)
        links = self.head.links(pairs)
        if any(known.guideline for known in labels):
            parts = zip(pairs.split(list(lengths)), labels, strict=True)
            links = links + torch.cat([self._shift(part, known.guideline) for part, known in parts])
        links = self.head.within_segments(links, lengths)

        right, counted = torch.zeros(links.shape), torch.zeros(links.shape)
        kinds = torch.full((len(vectors),), _UNKNOWN)
        rejected, start = [], 0
        for length, (mwes, judged, guideline) in zip(lengths, labels, strict=True):
            if judged is None:
                counted[start : start + length, :, FIRST] = 1
                kinds[start : start + length] = _UNKNOWN if guideline else 0
            elif judged and not mwes:
                rejected.append(_chain([start + i for i in judged]))
            for mwe in mwes:
                words = [start + i for i in mwe.indices]
                known = mwe.category in self.head.categories
                kinds[words] = 1 + self.head.categories.index(mwe.category) if known else _UNKNOWN
                for word, distance, kind in _chain(words):
                    counted[word, :, kind] = 1
                    right[word, distance : distance + 1, kind] = 1
            start += length
        right, counted, kinds = (x.to(vectors.device) for x in (right, counted, kinds))

        loss = binary_cross_entropy_with_logits(links, right, counted, reduction="sum")
        for chain in rejected:
            # Only the whole chain is wrong: a literal `pick up the pieces` still holds `pick up`.
            if all(distance < REACH for _, distance, _ in chain):
                chance = logsigmoid(torch.stack([links[link] for link in chain])).sum().exp()
                loss = loss - torch.log1p(1e-4 - chance)
        wrong_kinds = cross_entropy(categories, kinds, ignore_index=_UNKNOWN, reduction="sum")
        return (loss + _CATEGORY_WEIGHT * wrong_kinds) / len(vectors)

    def _shift(self, pairs: Tensor, guideline: str) -> Tensor:
        if not guideline:
            return pairs.new_zeros(*pairs.shape[:2], self.biases.shape[1])
        number = self.guidelines.index(guideline)
        return pairs @ self.weights[number] + self.biases[number]


def _chain(words: Sequence[int]) -> list[tuple[int, int, int]]:
    """The word, distance and kind of each link."""
    steps = enumerate(zip(words, (*words[1:], words[-1]), strict=True))
    return [(word, after - word, NEXT if step else FIRST) for step, (word, after) in steps]
