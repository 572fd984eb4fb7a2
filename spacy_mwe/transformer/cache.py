"""The encoder's output for the training segments, each computed once."""

from collections.abc import Iterable, Sequence

import numpy
import torch
from torch import Tensor
from tqdm import tqdm

from spacy_mwe.transformer.component import split_rows
from spacy_mwe.transformer.encoder import Encoder
from spacy_mwe.transformer.head import Ensemble
from spacy_mwe.transformer.segments import Forms


class Cache:
    """Holds half-precision numbers: about 2 kB a word, and 5 kB where the head needs the word."""

    def __init__(self, encoder: Encoder, ensemble: Ensemble) -> None:
        self.encoder, self.ensemble = encoder, ensemble
        self.lower: dict[Forms, numpy.ndarray] = {}
        self._states: dict[Forms, Tensor] = {}
        self._untuned: dict[Forms, numpy.ndarray] = {}

    def add(self, wanted: Iterable[Forms], *, for_head: bool) -> None:
        """With `for_head`, the upper layers must still have their pretrained weights."""
        known = self._states if for_head else self.lower
        new = list(self.encoder.batches({words: None for words in wanted if words not in known}))
        for batch in tqdm(new, desc="Encoding", unit="batch", mininterval=1, delay=3):
            encoded = self.encoder(batch, upper=for_head, keep_states=for_head)
            lower = self.ensemble.scale_lower(encoded.lower)
            self.lower |= split_rows(batch, lower)
            if for_head:
                self._states.update(zip(batch, encoded.states, strict=True))
                self._untuned |= split_rows(batch, self.ensemble.mix(lower, encoded.upper))

    def untuned(self, batch: Sequence[Forms]) -> Tensor:
        """What a head reads, from the pretrained layers."""
        return self._join(self._untuned, batch)

    def tuned(self, batch: Sequence[Forms], *, is_train: bool = False) -> Tensor:
        """The same from the upper layers as they are now."""
        encoded = self.encoder(batch, [self._states[words] for words in batch], is_train=is_train)
        return self.ensemble.mix(self._join(self.lower, batch), encoded.upper)

    def _join(self, rows: dict[Forms, numpy.ndarray], batch: Sequence[Forms]) -> Tensor:
        joined = numpy.concatenate([rows[words] for words in batch])
        return torch.from_numpy(joined).to(self.encoder.device).float()
