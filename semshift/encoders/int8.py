"""Linear layers in 8-bit integers, for x86, with the vectors left unbent.

Plain quantisation fails on these models because a few channels are huge. Here each channel is
first centred and evened out against its weights, and each token gets a scale to itself, so that a
usage's vector does not depend on what shares its batch.

RoBERTa runs 5 times as fast as in float32 on a processor with VNNI instructions. With torch's dynamic
quantisation it is a tenth faster still, but its centred vectors have a cosine of 0.85 with float32's,
where these have 0.996 (benchmarks/routines.py).
"""

import platform
from collections.abc import Callable, Mapping
from functools import partial

import torch
from torch import Tensor, nn

LEAST_COSINE = 0.98
"""Between the vectors before and after, or else the layers stay as they were."""

_LARGEST_WEIGHT = 63
"""Seven bits: AVX2 adds pairs of products in 16 bits, which eight would overflow."""
_LARGEST_INPUT = 127
_INPUT_ZERO = 128
"""Inputs are unsigned, and this stands for zero."""

# Floors for what is divided by.
_LEAST_DEVIATION = 1e-9
_LEAST_INPUT_SIZE = 1e-4
_LEAST_WEIGHT_SIZE = 1e-5
_LEAST_WEIGHT_PEAK = 1e-12
_LEAST_INPUT_PEAK = 1e-6


def _channel_scales(deviations: Tensor, weight: Tensor) -> Tensor:
    """e = sqrt(input size / weight size), (inputs,): in x / e and W e a channel is equally large.

    An input's size is its fourth-power mean over the tokens, each relative to its largest channel.
    A weight's size is its root mean square over the outputs.
    """
    token_peaks = deviations.abs().amax(dim=1, keepdim=True).clamp(min=_LEAST_DEVIATION)
    relative = deviations / token_peaks
    fourth_powers = relative.square().square()
    input_sizes = fourth_powers.mean(dim=0).pow(0.25).clamp(min=_LEAST_INPUT_SIZE)
    weight_sizes = weight.square().mean(dim=0).sqrt().clamp(min=_LEAST_WEIGHT_SIZE)
    return (input_sizes / weight_sizes).sqrt()


class Int8Linear(nn.Module):
    """W x + b, as (W e) ((x - c) / e) + (W c + b), with c the channels' medians and e their scales.

    Each row of W e, and each token's (x - c) / e, is rounded to whole multiples of a step.
    """

    def __init__(self, layer: nn.Linear, seen: Tensor) -> None:
        """`seen` holds some of the layer's inputs, (tokens, channels)."""
        super().__init__()
        weight = layer.weight.data
        medians = seen.median(dim=0).values
        scales = _channel_scales(seen - medians, weight)
        self._input_factor = 1 / scales
        self._input_shift = -medians / scales

        self._bias = weight @ medians
        if layer.bias is not None:
            self._bias += layer.bias.data

        weight = weight * scales
        self._weight_steps = weight.abs().amax(dim=1).clamp(min=_LEAST_WEIGHT_PEAK) / _LARGEST_WEIGHT
        whole_weight = (weight / self._weight_steps[:, None]).round().to(torch.int8)
        self._packed_weight = torch.ops.onednn.qlinear_prepack(whole_weight, None)
        self._weight_zeros = torch.zeros(len(weight), dtype=torch.long)

    def forward(self, inputs: Tensor) -> Tensor:
        """From (..., inputs) to (..., outputs)."""
        tokens = inputs.reshape(-1, inputs.shape[-1])
        tokens = torch.addcmul(self._input_shift, tokens, self._input_factor)
        # Unlike abs(), these two make no copy of the tokens.
        peaks = torch.maximum(tokens.amax(dim=1, keepdim=True), -tokens.amin(dim=1, keepdim=True))
        steps = peaks.clamp(min=_LEAST_INPUT_PEAK) / _LARGEST_INPUT
        tokens.div_(steps)
        tokens.add_(_INPUT_ZERO + 0.5)  # the half makes the cast round
        product = self._times_weight(tokens.to(torch.uint8))
        outputs = torch.addcmul(self._bias, product, steps, out=product)
        return outputs.view(*inputs.shape[:-1], -1)

    def _times_weight(self, whole_tokens: Tensor) -> Tensor:
        return torch.ops.onednn.qlinear_pointwise(
            whole_tokens,
            1.0,  # the inputs' step: oneDNN takes only one, so each token's is applied afterwards
            _INPUT_ZERO,
            self._packed_weight,
            self._weight_steps,
            self._weight_zeros,
            None,  # no bias
            1.0,  # the outputs' step
            0,  # and their zero
            torch.float32,
            "none",  # no activation,
            [],  # so no arguments for one
            "",  # and no algorithm
        )


def int8_is_available() -> bool:
    return platform.machine().lower() in ("x86_64", "amd64") and torch.backends.mkldnn.is_available()


def _record_inputs(layers: Mapping[str, nn.Module], run: Callable[[], Tensor]) -> dict[str, Tensor]:
    """What each layer is given during `run`, (tokens, channels), if it works token by token."""
    seen = {}

    def record(name: str, _: nn.Module, arguments: tuple[Tensor, ...]) -> None:
        inputs = arguments[0]
        if inputs.ndim == 3:  # (passages, tokens, channels)
            seen[name] = inputs.flatten(0, 1)

    hooks = [layer.register_forward_pre_hook(partial(record, name)) for name, layer in layers.items()]
    run()
    for hook in hooks:
        hook.remove()
    return seen


def _is_faithful(exact: Tensor, check: Callable[[], Tensor]) -> bool:
    try:
        quantised = check()
    except AttributeError:  # an architecture that reaches into its layers' weights
        return False
    # Centred, because what all tokens share would make any two vectors look alike.
    mean = exact.mean(dim=0)
    cosines = torch.cosine_similarity(exact - mean, quantised - mean)
    return bool(cosines.mean() >= LEAST_COSINE)


def quantise(model: nn.Module, calibrate: Callable[[], Tensor], check: Callable[[], Tensor]) -> None:
    """Swap the model's linear layers for 8-bit ones, if its vectors then stay put.

    `calibrate` and `check` each run the model on a different text, and return (tokens, dim).
    """
    if not int8_is_available():
        return
    layers = {name: layer for name, layer in model.named_modules() if type(layer) is nn.Linear}
    seen = _record_inputs(layers, calibrate)
    exact = check()
    for name, inputs in seen.items():
        model.set_submodule(name, Int8Linear(layers[name], inputs))
    if not _is_faithful(exact, check):
        for name in seen:
            model.set_submodule(name, layers[name])
