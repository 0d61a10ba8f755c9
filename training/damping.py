"""Damps the few dimensions whose huge values would leave int8 no steps for all the others.

The weights are raised by as much, so the float network computes what it did before. The idea is
that of SmoothQuant (Xiao and others, 2023).
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from discovery.reader.inputs import Pieces, path_features
from discovery.reader.passage import Passage
from training.base import Layer
from training.network import Network

# Dimensions up to this quantile of the peaks are left alone.
_ORDINARY = 0.9
# Raised weights cost steps too, so the excess is shared between the two.
_SHARE = 0.5


class Damped(nn.Linear):
    damping: Tensor

    def __init__(self, plain: nn.Linear, peaks: Tensor) -> None:
        super().__init__(plain.in_features, plain.out_features)
        excess = (peaks / peaks.quantile(_ORDINARY)).clamp(min=1)
        # By powers of two, which floats and whole numbers both take without rounding.
        self.register_buffer("damping", 2 ** -(_SHARE * excess.log2()).round())
        self.weight.data, self.bias = plain.weight.data / self.damping, plain.bias

    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input * self.damping)


@torch.no_grad()
def damp(network: Network, pieces: Pieces, passages: Sequence[Passage]) -> None:
    """Only the layers' feed-forward parts need it. The passages show their peaks."""
    layers = [each for each in network.modules() if isinstance(each, Layer)]
    peaks: dict[nn.Module, Tensor] = {}

    def note(part: nn.Module, inputs: tuple[Tensor]) -> None:
        own = inputs[0].abs().amax((0, 1))
        peaks[part] = torch.maximum(own, peaks.get(part, own))

    for layer in layers:
        layer.widen.register_forward_pre_hook(note)
        layer.narrow.register_forward_pre_hook(note)
    for passage in passages:
        inputs = {name: torch.tensor(own)[None] for name, own in pieces(passage).items()}
        words, odds = network.encoder(**inputs)
        trigger = odds.argmax(1)
        network.branch(words, trigger, torch.tensor(path_features(passage, int(trigger)))[None])
    for layer in layers:
        layer.widen = Damped(layer.widen, peaks[layer.widen])
        layer.narrow = Damped(layer.narrow, peaks[layer.narrow])
