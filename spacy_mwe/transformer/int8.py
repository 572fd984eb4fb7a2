"""Linear layers in 8-bit integers, which a processor with VNNI multiplies twice as fast.

A few dimensions of an encoder's states are far larger than the rest, and would leave the others
no precision. So a part of each dimension's size is moved into the weights first (Xiao et al. 2023,
SmoothQuant).
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

import torch
from torch import Tensor, nn

_LARGEST = 127


def quantize(layers: Sequence[nn.Module], run_sample: Callable[[], object]) -> None:
    """Make these layers compute in int8. Their own weights stay, and are what is saved."""
    sizes: dict[nn.Module, Tensor] = {}

    def note_sizes(linear: nn.Module, args: tuple[Tensor]) -> None:
        sizes[linear] = args[0].detach().abs().flatten(0, -2).amax(0).float()

    restore(layers)
    with ExitStack() as stack:
        for linear in _linears(layers):
            stack.enter_context(linear.register_forward_pre_hook(note_sizes))
        run_sample()
    for linear in _linears(layers):
        if linear in sizes:
            linear.forward = _Int8Linear(linear, sizes[linear])  # type: ignore[assignment]


def restore(layers: Sequence[nn.Module]) -> None:
    """Make these layers compute with their own weights again."""
    for linear in _linears(layers):
        vars(linear).pop("forward", None)


def _linears(layers: Sequence[nn.Module]) -> list[nn.Linear]:
    return [part for layer in layers for part in layer.modules() if isinstance(part, nn.Linear)]


class _Int8Linear:
    """Each word piece and each output has a scale of its own, so batching changes no result."""

    def __init__(self, linear: nn.Linear, sizes: Tensor) -> None:
        # The wide states inside a feed-forward block are sparse: one sample says little of them.
        is_wide = linear.in_features > linear.out_features
        moved = torch.ones_like(sizes) if is_wide else sizes.clamp(min=0.01).sqrt()
        self.input_scales = 1 / moved
        weight, scales = _to_int8(linear.weight.detach() * moved)
        self.weight, self.output_scales = weight.t(), scales[:, 0]
        self.bias = torch.zeros(()) if linear.bias is None else linear.bias.detach()

    def __call__(self, states: Tensor) -> Tensor:
        rows, scales = _to_int8(states.flatten(0, -2) * self.input_scales)
        output = torch._int_mm(rows, self.weight).float().mul_(scales)
        torch.addcmul(self.bias, output, self.output_scales, out=output)
        if torch.is_autocast_enabled("cpu"):
            output = output.bfloat16()
        return output.unflatten(0, states.shape[:-1])


def _to_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    """The rows as integers, and the factor that brings each one back. `rows` is overwritten."""
    scales = rows.abs().amax(1, keepdim=True).clamp_(min=1e-6) / _LARGEST
    return rows.div_(scales).round_().to(torch.int8), scales
