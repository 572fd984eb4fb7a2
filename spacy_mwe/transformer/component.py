"""The `mwe_transformer` component: word vectors for the parser, and proposals for the selector."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy
import safetensors.torch
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, minibatch_by_words

from spacy_mwe.component import Component
from spacy_mwe.errors import InputError
from spacy_mwe.identify.candidates import PROPOSALS_KEY
from spacy_mwe.transformer.encoder import Encoder
from spacy_mwe.transformer.head import Ensemble
from spacy_mwe.transformer.segments import Forms

# Enough segments to sort into even batches, and few enough that their vectors take little memory.
_WORDS_AT_A_TIME = 10_000
Proposals = dict[Forms, list[tuple[tuple[int, ...], str, float]]]


class MWETransformer(Component):
    """Sets `doc.tensor` from the frozen layers, and leaves the head's proposals in `user_data`.

    Later components use both up, so a finished Doc carries neither.
    """

    def __init__(self, name: str, encoder: Encoder, tuning: dict[str, Any]) -> None:
        super().__init__(name)
        self.encoder, self.tuning = encoder, tuning
        self.ensemble: Ensemble | None = None

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        ensemble = self._trained()
        for docs in minibatch_by_words(stream, _WORDS_AT_A_TIME):
            vectors: dict[Forms, numpy.ndarray] = {}
            proposals: Proposals = {}
            for batch in self.encoder.batches(self.encoder.distinct_segments(docs)):
                encoded = self.encoder(batch, upper=bool(ensemble.heads))
                lower = ensemble.scale_lower(encoded.lower)
                vectors |= split_rows(batch, lower)
                proposals |= self.propose(batch, ensemble.mix(lower, encoded.upper))
            for doc in docs:
                self.set_tensor(doc, vectors)
                self.set_proposals(doc, proposals)
            yield from docs

    def propose(self, batch: Sequence[Forms], vectors: torch.Tensor) -> Proposals:
        lengths = list(map(len, batch))
        starts = [0, *accumulate(lengths)]
        found: Proposals = defaultdict(list)
        for rows, category, score in self._trained().propose(vectors, lengths):
            i = bisect_right(starts, rows[0]) - 1
            found[batch[i]].append((tuple(row - starts[i] for row in rows), category, score))
        return found

    def set_tensor(self, doc: Doc, vectors: Mapping[Forms, numpy.ndarray]) -> None:
        tensor: Any = numpy.zeros((len(doc), self.encoder.width), dtype="float16")
        for words, positions in self.encoder.segments(doc):
            tensor[positions] = vectors[words]
        doc.tensor = tensor

    def set_proposals(self, doc: Doc, proposals: Proposals) -> None:
        found = [
            ([positions[i] for i in members], category, score)
            for words, positions in self.encoder.segments(doc)
            for members, category, score in proposals.get(words, ())
        ]
        if found:
            doc.user_data[PROPOSALS_KEY] = found
        else:
            doc.user_data.pop(PROPOSALS_KEY, None)

    def use_gpu(self, gpu_id: int) -> None:
        """Move the encoder and head. The rest of a pipeline is small, and stays on the CPU."""
        if gpu_id >= torch.cuda.device_count():
            raise InputError(f"no GPU {gpu_id}: torch finds {torch.cuda.device_count()}")
        self.encoder.model.transformer.to(f"cuda:{gpu_id}")
        self.encoder.freeze()
        if self.ensemble is not None:
            self.ensemble.to(self.encoder.device)

    def _trained(self) -> Ensemble:
        if self.ensemble is None:
            raise InputError(f"'{self.name}' is untrained; `spacy-mwe train` builds a trained one")
        return self.ensemble

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        raise InputError("train a transformer pipeline with `spacy-mwe train --transformer`")

    def dump_state(self) -> dict[str, Any]:
        ensemble = self._trained()
        return {
            "encoder": self.encoder.model.to_bytes(),
            "ensemble": safetensors.torch.save(ensemble.state_dict()),
            "categories": ensemble.categories,
            "heads": len(ensemble.heads),
        }

    def load_state(self, state: dict[str, Any]) -> None:
        self.encoder.from_bytes(state["encoder"])
        self.ensemble = Ensemble(self.encoder.width, state["categories"], state["heads"])
        self.ensemble.load_state_dict(safetensors.torch.load(state["ensemble"]))
        self.ensemble.to(self.encoder.device)


def split_rows(batch: Sequence[Forms], vectors: torch.Tensor) -> dict[Forms, numpy.ndarray]:
    parts = vectors.half().cpu().split(list(map(len, batch)))
    return {words: part.numpy() for words, part in zip(batch, parts, strict=True)}
