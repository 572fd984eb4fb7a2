"""A spacy-transformers model, divided into frozen lower layers and tuned upper ones.

The lower layers' output never changes, so training computes it once and then skips them.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property
from typing import Any, NamedTuple

import torch
from spacy.tokens import Doc
from spacy.vocab import Vocab
from spacy_transformers.layers.transformer_model import TransformerModel
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import to_numpy
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, layer_norm
from transformers.utils import logging

from spacy_mwe.errors import InputError
from spacy_mwe.transformer import int8
from spacy_mwe.transformer.segments import Forms, Segment, segments

_BATCH_WORDS, _REMEMBERED_SEGMENTS = 600, 100_000
# The same few dimensions are large on any text, so any sentence shows int8 which they are.
_SAMPLE = "She made her mind up , in spite of everything , and took a short walk"


class Encoded(NamedTuple):
    """A batch: a vector a word from either part, and if asked for, the lower part's states."""

    lower: Any  # None where the lower part was skipped.
    upper: Tensor
    states: list[Tensor]


class Encoder:
    """`frozen` and `tuned` are shares of the layers. Any layers above those are not run."""

    def __init__(
        self, vocab: Vocab, name: str, frozen: float, tuned: float, use_int8: bool = True
    ) -> None:
        if not (0 < frozen <= 1 and 0 <= tuned <= 1):
            raise InputError("'frozen' and 'tuned' are shares of the layers; 'frozen' is above 0")
        self.vocab, self.name, self.frozen, self.tuned = vocab, name, frozen, tuned
        self.model = TransformerModel(name, get_doc_spans, {"use_fast": True}, {})
        self.use_int8 = use_int8 and _has_instructions("avx512_vnni")
        self._pieces: dict[Forms, int] = {}
        self._extra_outputs: tuple[None, ...] | None = None

    def load_pretrained(self) -> None:
        # The report of an unused pooler and language-model head would only alarm.
        verbosity = logging.get_verbosity()
        logging.set_verbosity_error()
        try:
            self.model.initialize()
        except (OSError, ValueError) as error:
            cause = str(error).strip().splitlines()[0]
            raise InputError(f"encoder '{self.name}' cannot be loaded: {cause}") from error
        finally:
            logging.set_verbosity(verbosity)
        self.freeze()

    def from_bytes(self, data: bytes) -> None:
        self.model.from_bytes(data)
        vars(self).pop("_parts", None)
        self.freeze()

    def freeze(self) -> None:
        """Take the weights as final, and on a processor that gains from it, compute in int8."""
        frozen, tuned, _ = self._parts
        self.model.transformer.requires_grad_(False)
        if self.use_int8 and self.device.type == "cpu":
            sample = self.distinct_segments([Doc(self.vocab, words=_SAMPLE.split())])
            int8.quantize(frozen + tuned, lambda: self(sample))
        else:
            int8.restore(frozen + tuned)

    @property
    def width(self) -> int:
        return self.model.transformer.config.hidden_size

    @property
    def device(self) -> torch.device:
        return self.model.transformer.device

    @cached_property
    def _parts(self) -> tuple[list[nn.Module], list[nn.Module], list[nn.Module]]:
        """Frozen, tuned and unused layers. An encoder whose layers share weights is all frozen."""
        depth = self.model.transformer.config.num_hidden_layers
        lists = (m for m in self.model.transformer.modules() if isinstance(m, nn.ModuleList))
        layers = next((list(found) for found in lists if len(found) == depth), [])
        low = max(1, round(self.frozen * depth))
        high = low + round(self.tuned * depth)
        return layers[:low], layers[low:high], layers[high:]

    def tuned_layers(self) -> nn.Module:
        """The upper layers, which have gradients from now until `freeze`."""
        int8.restore(self._parts[1])
        return nn.ModuleList(self._parts[1]).requires_grad_(True)

    def segments(self, doc: Doc) -> Iterator[Segment]:
        """Every word of the Doc, in stretches that have no more pieces than there are positions."""
        limit = self.model.tokenizer.model_max_length
        # RoBERTa and its kin keep two positions for themselves.
        if (positions := getattr(self.model.transformer.config, "max_position_embeddings", 0)) > 0:
            limit = min(limit, positions - 2)
        return segments(doc, lambda words: self._count_pieces(words) <= limit)

    def distinct_segments(self, docs: Iterable[Doc]) -> list[Forms]:
        return list(dict.fromkeys(found.words for doc in docs for found in self.segments(doc)))

    def _count_pieces(self, words: Forms) -> int:
        if words not in self._pieces:
            if len(self._pieces) >= _REMEMBERED_SEGMENTS:
                self._pieces.clear()
            pieces = self.model.tokenizer(" ".join(words), verbose=False)["input_ids"]
            self._pieces[words] = len(pieces)
        return self._pieces[words]

    def batches(self, wanted: Iterable[Forms], size: int = _BATCH_WORDS) -> Iterator[list[Forms]]:
        """Segments with as many word pieces together, so that little time goes to padding."""
        batch: list[Forms] = []
        words = shortest = 0
        for length, segment in sorted((self._count_pieces(found), found) for found in wanted):
            if batch and (words >= size or length > 1.5 * shortest + 10):
                yield batch
                batch, words = [], 0
            shortest = shortest if batch else length
            batch.append(segment)
            words += len(segment)
        if batch:
            yield batch

    def __call__(
        self,
        batch: Sequence[Forms],
        states: Sequence[Tensor] = (),
        *,
        upper: bool = True,
        keep_states: bool = False,
        is_train: bool = False,
    ) -> Encoded:
        """Encode segments. With their `states` from an earlier call, the lower part is skipped."""
        frozen, tuned, unused = self._parts
        resumed = torch.cat(list(states)) if states else None
        masks: list[Tensor] = []
        outputs: dict[nn.Module, Tensor] = {}

        def note_mask(module: nn.Module, args: Any, kwargs: Any) -> None:
            masks.append(kwargs["attention_mask"].bool())

        def note_output(layer: nn.Module, args: Any, output: Any) -> Any:
            is_tuple = isinstance(output, tuple)
            self._extra_outputs = (None,) * (len(output) - 1) if is_tuple else None
            outputs[layer] = found = output[0] if is_tuple else output
            if resumed is None or layer is not frozen[-1]:
                return output
            outputs[layer] = found = torch.zeros_like(found)
            found[masks[0]] = resumed.to(found)
            return self._as_output(found)

        with ExitStack() as stack:
            transformer = self.model.transformer
            stack.enter_context(transformer.register_forward_pre_hook(note_mask, with_kwargs=True))
            for layer in frozen + tuned:
                stack.enter_context(layer.register_forward_hook(note_output))
            skipped = [*(frozen if states else ()), *(() if upper else tuned), *unused]
            stack.enter_context(self._skipping(skipped))
            has_bfloat16 = _has_instructions("avx512_bf16", "amx_bf16", "bf16")
            stack.enter_context(torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16))
            output, _ = self.model([self._doc(words) for words in batch], is_train)
        # The lowest layers know little more than the words themselves.
        lower = [outputs[layer] for layer in frozen[len(frozen) // 3 :]]
        lower = lower or [output.model_output.last_hidden_state]
        kept: Sequence[Tensor] = ()
        if keep_states:
            kept = lower[-1].detach()[masks[0]].half().cpu().split(masks[0].sum(1).tolist())
        return Encoded(
            None if states else _pool(lower, output.align),
            _pool([outputs[layer] for layer in tuned] or lower[-1:], output.align),
            list(kept),
        )

    def _doc(self, words: Forms) -> Doc:
        # A space at the end would be a piece that `_count_pieces` has not counted.
        return Doc(self.vocab, words=list(words), spaces=[True] * (len(words) - 1) + [False])

    @contextmanager
    def _skipping(self, layers: Sequence[nn.Module]) -> Iterator[None]:
        """Layers stay in their list, since encoders treat them by position, but do nothing."""
        for layer in layers:
            layer.forward = self._pass_on
        try:
            yield
        finally:
            for layer in layers:
                del layer.forward

    def _pass_on(self, *args: Any, **kwargs: Any) -> Any:
        return self._as_output(args[0] if args else kwargs.get("hidden_states", kwargs.get("x")))

    def _as_output(self, states: Any) -> Any:
        return states if self._extra_outputs is None else (states, *self._extra_outputs)


def _pool(layers: Sequence[Tensor], align: Any) -> Tensor:
    """The mean over the layers, and over each word's pieces."""
    states = torch.stack([layer_norm(x.float(), x.shape[-1:]) for x in layers]).mean(0)
    pieces = torch.as_tensor(to_numpy(align.data).ravel(), device=states.device).long()
    lengths = torch.as_tensor(to_numpy(align.lengths), device=states.device).long()
    rows = states.flatten(0, 1)
    return embedding_bag(pieces, rows, lengths.cumsum(0) - lengths, mode="mean")


@cache
def _has_instructions(*names: str) -> bool:
    """Whether the processor has one of these. An emulated number type is slower than float32."""
    features = torch.cpu.get_capabilities() if hasattr(torch.cpu, "get_capabilities") else {}
    return any(features.get(name) for name in names)
