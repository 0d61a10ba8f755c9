"""Trains the scout's retouching, so that the branch reads a few words as it would read them all."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as loss_of
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from discovery.reader.glimpses import shown_words, unbroken_spans
from training.network import Branch, Network, Seen
from training.scout import Scout, Sighting, descend

_EPOCHS = 2
_BATCH = 12
_RATE = 2e-3


class Glimpse(NamedTuple):
    """Of the shown words alone. `whole` is what the branch makes of them among all the others."""

    words: Tensor
    scouted: Tensor
    paths: Tensor
    is_span: Tensor
    trigger: Tensor
    context: Tensor
    whole: Seen


@torch.no_grad()
def _glimpse(network: Network, scout: Scout, seen: Sighting) -> Glimpse | None:
    words, paths = seen.words.float(), seen.paths.long()
    inputs = words[None], torch.tensor([seen.trigger]), paths[None]
    worth, needed, scouted = (each[0] for each in scout.survey(*inputs))
    triggers = network.encoder.trigger(words)[:, 0].sigmoid()
    shown = shown_words(float(worth), needed.numpy(), triggers.numpy(), seen.trigger)
    if shown is None:
        return None
    states, kind, standing, marks, spans = (each[0] for each in network.branch(*inputs))
    return Glimpse(
        words[shown],
        scouted[shown],
        paths[shown],
        torch.from_numpy(unbroken_spans(shown)),
        torch.tensor(shown.searchsorted(seen.trigger)),
        words.mean(0, keepdim=True),
        Seen(states[shown], kind, standing, marks[shown], spans[shown]),
    )


def _padded(tensors: Sequence[Tensor]) -> Tensor:
    return pad_sequence(list(tensors), True) if tensors[0].ndim else torch.stack(list(tensors))


def _loss(branch: Branch, scout: Scout, batch: Sequence[Glimpse]) -> Tensor:
    *columns, wholes = zip(*batch, strict=True)
    words, scouted, paths, is_span, trigger, context = map(_padded, columns)
    whole = Seen(*map(_padded, zip(*wholes, strict=True)))
    present = is_span[..., :1].float()
    padding = (present[:, None, None, :, 0] - 1) * 1e4
    own = branch(scout.retouch(words, scouted, context), trigger, paths, padding)
    # Roles are read from the states of the arguments' words.
    drift = (own.states - whole.states).square().mean(-1, keepdim=True) / whole.states.var()
    total: Tensor = (
        loss_of(own.spans, whole.spans.sigmoid(), is_span.float(), reduction="sum")
        + 0.3 * loss_of(own.marks, whole.marks.sigmoid(), present, reduction="sum")
        + cross_entropy(own.standing, whole.standing.softmax(-1), reduction="sum")
        + 20 * (1 - (own.kind * whole.kind).sum(-1)).sum()
        + (drift * present * whole.marks[..., :1].sigmoid()).sum()
    )
    return total / len(batch)


def fit_retouching(network: Network, scout: Scout, seen: Sequence[Sighting]) -> None:
    glimpses = [each for sighting in seen if (each := _glimpse(network, scout, sighting))]
    glimpses.sort(key=lambda each: len(each.words))
    batches = [glimpses[start : start + _BATCH] for start in range(0, len(glimpses), _BATCH)]
    descend(scout.retouch, batches, lambda own: _loss(network.branch, scout, own), _EPOCHS, _RATE)
