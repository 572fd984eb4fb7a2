"""Training the heads, and fine-tuning the upper layers under them."""

import random
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate, chain, islice

import torch
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from torch import Tensor, nn
from tqdm import tqdm

from spacy_mwe.corpus.sentence import Annotation
from spacy_mwe.transformer.cache import Cache
from spacy_mwe.transformer.component import MWETransformer, Proposals, set_proposals, set_tensor
from spacy_mwe.transformer.head import Ensemble, LinkHead
from spacy_mwe.transformer.segments import Words, segments

Weights = dict[str, Tensor]
Labelled = dict[Words, list[Annotation]]

_STEP_WORDS, _SORTED_SEGMENTS = 200, 400
# Most sentences have no MWE. An epoch has this many words of those for each word of the others.
_PLAIN_WORDS = 0.7
# The head first learns alone, which is far cheaper, and spares the layers its first errors.
_HEAD_EPOCHS, _HEAD_WORDS, _HEAD_RATE = 16, (150_000, 700_000), 0.001
_WARMUP, _HEAD_DECAY = 0.1, 0.1
_SAMPLE_DOCS = 60


class Tuner:
    """Trains a component several times over, each time from the pretrained weights."""

    def __init__(self, component: MWETransformer, docs: Sequence[Doc], seed: int = 0) -> None:
        """`docs` are all the Docs with MWEs that the runs will train on or predict."""
        self.component, self.encoder = component, component.encoder
        self.random = random.Random(seed)
        categories = sorted({mwe.category for doc in docs for mwe in doc._.mwes})
        self.ensemble = Ensemble(self.encoder.width, categories).to(self.encoder.device)
        component.ensemble = self.ensemble
        sample = _labelled(self.random.sample(list(docs), min(len(docs), _SAMPLE_DOCS)))
        encoded = map(self.encoder, self.encoder.batches(sample))
        vectors = torch.cat([torch.stack([found.lower, found.upper], 1) for found in encoded])
        self.ensemble.mean.copy_(vectors.mean(0))
        self.ensemble.deviation.copy_(vectors.std(0, correction=0) + 1e-3)
        self.cache = Cache(self.encoder, self.ensemble)
        self.cache.add(_labelled(docs), for_head=True)
        self.layers = self.encoder.tuned_layers()
        self._pretrained = self._weights()

    def set_tensors(self, docs: Sequence[Doc]) -> None:
        self.cache.add((s.words for doc in docs for s in segments(doc)), for_head=False)
        for doc in docs:
            set_tensor(doc, self.cache.lower, self.encoder.width)

    def set_proposals(self, docs: Sequence[Doc]) -> None:
        proposals: Proposals = {}
        for batch in self.encoder.batches({s.words: None for doc in docs for s in segments(doc)}):
            proposals |= self.component.propose(batch, self.cache.tuned(batch))
        for doc in docs:
            set_proposals(doc, proposals)

    def fit_folds(
        self, folds: Sequence[Sequence[Example]], extra: Sequence[Doc], max_words: int | None
    ) -> None:
        """Give each fold the proposals of a run on the others, then combine the runs."""
        heads, runs = [], []
        for n, held_out in enumerate(folds, 1):
            docs = [eg.reference for fold in folds if fold is not held_out for eg in fold]
            heads.append(self.fit([*docs, *extra], f"{n} of {len(folds)}", max_words))
            runs.append(self._weights())
            self.set_proposals([example.predicted for example in held_out])
        self.ensemble.heads = nn.ModuleList(heads)
        # Runs from one starting point end close together, so their weights can be averaged.
        mean = {name: torch.stack([run[name] for run in runs]).mean(0) for name in runs[0]}
        self.layers.load_state_dict(mean)

    def fit(self, docs: Sequence[Doc], title: str, max_words: int | None = None) -> LinkHead:
        """Train a new head and the upper layers on annotated Docs."""
        settings, labelled = self.component.tuning, _labelled(docs)
        self.layers.load_state_dict(self._pretrained)
        head = LinkHead(self.encoder.width, self.ensemble.categories).to(self.encoder.device)
        self.ensemble.heads = nn.ModuleList([head])
        if not (epoch := _STEP_WORDS * len(self._epoch(labelled))):
            return head
        fewest, most = _HEAD_WORDS
        words = min(max(fewest, _HEAD_EPOCHS * epoch), most, 4 * (max_words or most))
        alone = {"params": list(head.parameters()), "lr": _HEAD_RATE, "weight_decay": _HEAD_DECAY}
        self._train(head, labelled, self.cache.untuned, [alone], words, f"Head {title}")
        words = min(settings["epochs"] * epoch, settings["max_words"], max_words or sys.maxsize)
        if layers := list(self.layers.parameters()):
            together = [
                {"params": layers, "lr": settings["learn_rate"]},
                {"params": list(head.parameters()), "lr": _HEAD_RATE / 5},
            ]
            read = partial(self.cache.tuned, is_train=True)
            self._train(head, labelled, read, together, words, f"Upper layers {title}")
        return head

    def _train(
        self,
        head: LinkHead,
        labelled: Labelled,
        read: Callable[[Sequence[Words]], Tensor],
        groups: list[dict],
        words: int,
        title: str,
    ) -> None:
        count = int(words) // _STEP_WORDS
        optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, partial(_rate, count))
        steps = islice(chain.from_iterable(iter(lambda: self._epoch(labelled), None)), count)
        head.train()
        for batch in tqdm(steps, desc=title, total=count, unit="step", mininterval=1):
            lengths = list(map(len, batch))
            mwes = [
                Annotation(tuple(start + i for i in indices), category)
                for segment, start in zip(batch, [0, *accumulate(lengths)], strict=False)
                for indices, category, _ in labelled[segment]
            ]
            head.loss(read(batch), lengths, mwes).backward()
            nn.utils.clip_grad_norm_([p for group in groups for p in group["params"]], 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()

    def _epoch(self, labelled: Labelled) -> list[list[Words]]:
        marked = [words for words, mwes in labelled.items() if mwes]
        plain = [words for words, mwes in labelled.items() if not mwes]
        share = _PLAIN_WORDS * sum(map(len, marked)) / max(1, sum(map(len, plain)))
        chosen = marked + [words for words in plain if self.random.random() < share]
        self.random.shuffle(chosen)
        # Sorted a part at a time, so that a segment meets others in each epoch.
        parts = minibatch(chosen, _SORTED_SEGMENTS)
        found = [batch for part in parts for batch in self.encoder.batches(part, _STEP_WORDS)]
        self.random.shuffle(found)
        return found

    def _weights(self) -> Weights:
        return {name: value.clone() for name, value in self.layers.state_dict().items()}


def _rate(steps: int, step: int) -> float:
    """The share of the learning rate: up during the warm-up, then down to zero."""
    done = (step + 1) / (steps + 2)
    return min(done / _WARMUP, (1 - done) / (1 - _WARMUP))


def _labelled(docs: Iterable[Doc]) -> Labelled:
    """The Docs' segments with their MWEs."""
    labelled: Labelled = {}
    for doc in docs:
        mwes = doc._.mwes
        for words, positions in segments(doc):
            rows = {position: row for row, position in enumerate(positions)}
            labelled[words] = [
                Annotation(tuple(rows[i] for i in mwe.indices), mwe.category)
                for mwe in mwes
                if rows.keys() >= set(mwe.indices)
            ]
    return labelled
