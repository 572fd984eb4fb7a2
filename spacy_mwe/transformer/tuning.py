"""Training the heads, and fine-tuning the upper layers under them."""

import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

import torch
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from torch import Tensor, nn
from tqdm import tqdm

from spacy_mwe.corpus.sentence import Annotation
from spacy_mwe.doc.mwe import SPANS_KEY
from spacy_mwe.doc.notes import notes_of
from spacy_mwe.transformer.cache import Cache
from spacy_mwe.transformer.component import MWETransformer, Proposals
from spacy_mwe.transformer.head import Ensemble, LinkHead
from spacy_mwe.transformer.loss import Labels, Loss
from spacy_mwe.transformer.segments import Forms

Weights = dict[str, Tensor]
Labelled = dict[Forms, Labels]

_SORTED_STEPS = 40
# Most sentences have no MWE. An epoch has this many words of those for each word of the others.
_PLAIN_WORDS = 0.7
# The head first learns alone, which is far cheaper, and spares the layers its first errors.
_HEAD_EPOCHS, _HEAD_WORDS, _HEAD_RATE = 16, (150_000, 700_000), 0.001
_WARMUP, _HEAD_DECAY = 0.1, 0.1
# Corpora with other guidelines take part in this share of a run. The main one has the last word.
_MIXED_SHARE = 0.45
_SAMPLE_DOCS = 60


class Tuner:
    """Trains a component once or several times over, each time from the pretrained weights."""

    def __init__(self, component: MWETransformer, docs: Sequence[Doc], seed: int = 0) -> None:
        """`docs` include every Doc with MWEs that the runs will train on or predict.

        Their notes may give a sentence's judged words and guideline.
        """
        self.component, self.encoder = component, component.encoder
        self.random = random.Random(seed)
        own = (doc for doc in docs if not notes_of(doc).get("mwe_guideline"))
        categories = sorted({mwe.category for doc in own for mwe in doc._.mwes} - {""})
        self.ensemble = Ensemble(self.encoder.width, categories).to(self.encoder.device)
        if earlier := component.ensemble:  # A parser has learned to read the vectors so scaled.
            self.ensemble.mean, self.ensemble.deviation = earlier.mean, earlier.deviation
        else:
            self._fit_scale(self.random.sample(list(docs), min(len(docs), _SAMPLE_DOCS)))
        component.ensemble = self.ensemble
        self.cache = Cache(self.encoder, self.ensemble)
        annotated = [doc for doc in docs if SPANS_KEY in doc.spans]
        self.cache.add(self.encoder.distinct_segments(annotated), for_head=True)

    def _fit_scale(self, sample: Sequence[Doc]) -> None:
        encoded = map(self.encoder, self.encoder.batches(self.encoder.distinct_segments(sample)))
        vectors = torch.cat([torch.stack([found.lower, found.upper], 1) for found in encoded])
        self.ensemble.mean.copy_(vectors.mean(0))
        self.ensemble.deviation.copy_(vectors.std(0, correction=0) + 1e-3)

    def set_tensors(self, docs: Sequence[Doc]) -> None:
        self.cache.add(self.encoder.distinct_segments(docs), for_head=False)
        for doc in docs:
            self.component.set_tensor(doc, self.cache.lower)

    def set_proposals(self, docs: Sequence[Doc]) -> None:
        proposals: Proposals = {}
        for batch in self.encoder.batches(self.encoder.distinct_segments(docs)):
            proposals |= self.component.propose(batch, self.cache.tuned(batch))
        for doc in docs:
            self.component.set_proposals(doc, proposals)

    def fit_folds(
        self, folds: Sequence[Sequence[Example]], extra: Sequence[Doc], max_words: int | None
    ) -> None:
        """Give each fold the proposals of a run on the others, then combine the runs."""
        layers = self.encoder.tuned_layers()
        heads, runs, pretrained = [], [], _weights(layers)
        for n, held_out in enumerate(folds, 1):
            layers.load_state_dict(pretrained)
            docs = [eg.reference for fold in folds if fold is not held_out for eg in fold]
            heads.append(self.fit([*docs, *extra], f" {n} of {len(folds)}", max_words))
            runs.append(_weights(layers))
            self.set_proposals([example.predicted for example in held_out])
        self.ensemble.heads = nn.ModuleList(heads)
        # Runs from one starting point end close together, so their weights can be averaged.
        mean = {name: torch.stack([run[name] for run in runs]).mean(0) for name in runs[0]}
        layers.load_state_dict(mean)
        self.encoder.freeze()

    def fit(self, docs: Sequence[Doc], title: str = "", max_words: int | None = None) -> LinkHead:
        """Train a new head and the upper layers on annotated Docs."""
        settings, labelled = self.component.tuning, self._labelled(docs)
        head = LinkHead(self.encoder.width, self.ensemble.categories, settings["dropout"])
        loss = Loss(head, (known.guideline for known in labelled.values())).to(self.encoder.device)
        self.ensemble.heads = nn.ModuleList([head])
        if not (epoch := sum(len(words) for batch in self._epoch(labelled) for words in batch)):
            return head
        fewest, most = _HEAD_WORDS
        words = min(max(fewest, _HEAD_EPOCHS * epoch), most, 4 * (max_words or most))
        alone = {"params": list(loss.parameters()), "lr": _HEAD_RATE, "weight_decay": _HEAD_DECAY}
        self._train(loss, labelled, self.cache.untuned, [alone], words, f"Head{title}")
        words = min(settings["epochs"] * epoch, settings["max_words"], max_words or sys.maxsize)
        if layers := list(self.encoder.tuned_layers().parameters()):
            together = [
                {"params": layers, "lr": settings["learn_rate"]},
                {"params": list(loss.parameters()), "lr": _HEAD_RATE / 5},
            ]
            read = partial(self.cache.tuned, is_train=True)
            self._train(loss, labelled, read, together, words, f"Upper layers{title}")
        self.encoder.freeze()
        return head

    def _train(
        self,
        loss: Loss,
        labelled: Labelled,
        read: Callable[[Sequence[Forms]], Tensor],
        groups: list[dict],
        words: int,
        title: str,
    ) -> None:
        count = int(words) // self.component.tuning["step_words"]
        optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, partial(_rate, count))
        own = {segment: known for segment, known in labelled.items() if not known.guideline}
        mixed = round(count * _MIXED_SHARE) if len(own) < len(labelled) else 0
        steps = [*islice(self._epochs(labelled), mixed), *islice(self._epochs(own), count - mixed)]
        loss.train()
        for batch in tqdm(steps, desc=title, unit="step", mininterval=1):
            loss(read(batch), list(map(len, batch)), [labelled[s] for s in batch]).backward()
            nn.utils.clip_grad_norm_([p for group in groups for p in group["params"]], 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()

    def _epochs(self, labelled: Labelled) -> Iterator[list[Forms]]:
        while epoch := self._epoch(labelled):
            yield from epoch

    def _epoch(self, labelled: Labelled) -> list[list[Forms]]:
        marked = [words for words, known in labelled.items() if known.mwes or known.judged]
        plain = [words for words, known in labelled.items() if not (known.mwes or known.judged)]
        share = _PLAIN_WORDS * sum(map(len, marked)) / max(1, sum(map(len, plain)))
        chosen = marked + [words for words in plain if self.random.random() < share]
        self.random.shuffle(chosen)
        # Sorted a part at a time, so that a segment meets others in each epoch. A segment has
        # about twenty words.
        size = self.component.tuning["step_words"]
        parts = minibatch(chosen, max(1, _SORTED_STEPS * size // 20))
        found = [batch for part in parts for batch in self.encoder.batches(part, size)]
        self.random.shuffle(found)
        return found

    def _labelled(self, docs: Iterable[Doc]) -> Labelled:
        """The Docs' segments of which something is known. Of two copies, the first counts."""
        labelled: Labelled = {}
        for doc in docs:
            mwes, judged = doc._.mwes, notes_of(doc).get("mwe_judged")
            for words, positions in self.encoder.segments(doc):
                rows = {position: row for row, position in enumerate(positions)}
                if judged is None or rows.keys() >= set(judged):
                    inside = [
                        Annotation(tuple(rows[i] for i in mwe.indices), mwe.category)
                        for mwe in mwes
                        if rows.keys() >= set(mwe.indices)
                    ]
                    own = judged and tuple(rows[i] for i in judged)
                    guideline = notes_of(doc).get("mwe_guideline", "")
                    labelled.setdefault(words, Labels(inside, own, guideline))
        return labelled


def _weights(layers: nn.Module) -> Weights:
    return {name: value.clone() for name, value in layers.state_dict().items()}


def _rate(steps: int, step: int) -> float:
    """The share of the learning rate: up during the warm-up, then down to zero."""
    done = (step + 1) / (steps + 2)
    return min(done / _WARMUP, (1 - done) / (1 - _WARMUP))
