"""A head that reads an MWE as a chain of links, each from a member to the next.

A link is scored for any two words near each other, so chains have gaps and share words freely.
A word linked to itself ends the chain.
"""

from collections.abc import Iterator, Sequence

import numpy
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu, layer_norm, pad

REACH = 20
_HIDDEN = 128
# The selector gains from doubtful proposals too.
_MIN_SCORE = 0.005
_MAX_PER_WORD, _MAX_MEMBERS = 4, 12
FIRST, NEXT = 0, 1
_UPPER_WEIGHT = 0.6


class LinkHead(nn.Module):
    """Takes the word vectors of several segments in a row, with the segments' lengths."""

    def __init__(self, width: int, categories: Sequence[str], dropout: float = 0) -> None:
        super().__init__()
        self.categories, self.dropout = list(categories), dropout
        self.ends = nn.Linear(width, 4 * _HIDDEN)
        self.distances = nn.Parameter(torch.zeros(REACH, _HIDDEN))
        self.links = nn.Linear(2 * _HIDDEN, 2)
        self.category = nn.Linear(width, 1 + len(categories))
        with torch.no_grad():
            self.links.bias.copy_(torch.tensor([-6.0, -3.0]))
            self.category.bias[0] = 4.0

    def forward(self, vectors: Tensor, lengths: Sequence[int]) -> tuple[Tensor, Tensor]:
        """Logits for a first and a later link of each length, and for each word's category."""
        pairs, categories = self.read(vectors)
        return self.within_segments(self.links(pairs), lengths), categories

    def read(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        """A vector for each word with each of the next, and logits for each word's category."""
        vectors = dropout(layer_norm(vectors, vectors.shape[1:]), self.dropout, self.training)
        left, right = self.ends(vectors).chunk(2, dim=1)
        right = pad(right, (0, 0, 0, REACH - 1)).unfold(0, REACH, 1).transpose(1, 2)
        add_left, times_left = left[:, None].chunk(2, 2)
        add_right, times_right = right.chunk(2, 2)
        pairs = [gelu(add_left + add_right + self.distances), times_left * times_right]
        return torch.cat(pairs, dim=2), self.category(vectors)

    @staticmethod
    def within_segments(links: Tensor, lengths: Sequence[int]) -> Tensor:
        """Rule out the links that would pass the end of a segment."""
        words_left = torch.cat([torch.arange(n, 0, -1) for n in lengths])
        outside = (torch.arange(REACH) >= words_left[:, None]).to(links.device)
        return links.masked_fill(outside[:, :, None], -30.0)


class Ensemble(nn.Module):
    """The heads of several runs, and the scaling of the vectors that they read."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, width: int, categories: Sequence[str], size: int = 0) -> None:
        super().__init__()
        self.categories = list(categories)
        self.heads = nn.ModuleList(LinkHead(width, categories) for _ in range(size))
        # A few dimensions of an encoder are a hundred times larger than the rest.
        self.register_buffer("mean", torch.zeros(2, width))
        self.register_buffer("deviation", torch.ones(2, width))

    def scale_lower(self, lower: Tensor) -> Tensor:
        return (lower - self.mean[0]) / self.deviation[0]

    def mix(self, scaled_lower: Tensor, upper: Tensor) -> Tensor:
        """What a head reads."""
        return scaled_lower + _UPPER_WEIGHT * (upper - self.mean[1]) / self.deviation[1]

    @torch.no_grad()
    def propose(
        self, vectors: Tensor, lengths: Sequence[int]
    ) -> Iterator[tuple[tuple[int, ...], str, float]]:
        """The rows, category and probability of each chain that is not very unlikely."""
        if not self.heads:
            return
        links, categories = zip(
            *(head.eval()(vectors, lengths) for head in self.heads), strict=True
        )
        chances = torch.stack(links).sigmoid().mean(0).cpu().numpy()
        kinds = torch.stack(categories).mean(0)[:, 1:].log_softmax(1).cpu().numpy()
        for start in (chances[:, :, FIRST].max(1) >= _MIN_SCORE).nonzero()[0].tolist():
            for score, words in _chains(chances, start):
                yield words, self.categories[kinds[list(words)].sum(0).argmax()], score


def _chains(chances: numpy.ndarray, start: int) -> list[tuple[float, tuple[int, ...]]]:
    """The likeliest chains from one word, by beam search."""
    done: list[tuple[float, tuple[int, ...]]] = []
    beam: list[tuple[float, tuple[int, ...]]] = [(1.0, (start,))]
    for step in range(_MAX_MEMBERS):
        longer = []
        for score, words in beam:
            scores = score * chances[words[-1], :, NEXT if step else FIRST]
            for distance in (scores >= _MIN_SCORE).nonzero()[0].tolist():
                if distance:
                    longer.append((float(scores[distance]), (*words, words[-1] + distance)))
                else:
                    done.append((float(scores[0]), words))
        beam = sorted(longer, reverse=True)[:_MAX_PER_WORD]
    return sorted(done, reverse=True)[:_MAX_PER_WORD]
