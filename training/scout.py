"""Trains the scout to foretell what the branch will make of a trigger."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as loss_of
from torch.nn.functional import dropout, gelu
from torch.nn.utils.rnn import pad_sequence

from discovery.parsing.parse import ParsedSentence
from discovery.reader.events import Event, events_in
from discovery.reader.inputs import path_features
from discovery.reader.network import View
from discovery.reader.pairing import split
from discovery.reader.passage import passages
from discovery.reader.reading import Reader
from discovery.reader.weights import SCOUT
from discovery.tuples import FIRM
from discovery.vectors import Vector
from training.agreement import ASSERTED
from training.export import write_graph
from training.network import zeroed
from training.skimmer import worth

_PATH_ROWS = 4096
_SIZE = 64
_EPOCHS = 6
_BATCH = 32
_RATE = 3e-3

Batch = TypeVar("Batch")


class Sighting(NamedTuple):
    """A trigger, what its event was worth, and how far each word was needed to read it."""

    words: Tensor
    trigger: int
    paths: Tensor
    worth: float
    needed: Tensor


def _worth(reader: Reader, event: Event) -> float:
    passage, found = event.passage, 0.0
    for entities in split(event):
        probabilities = reader.weigh(event, entities)
        firm = (e for e, p in zip(entities, probabilities, strict=True) if p >= FIRM)
        spans = (event.spans[m] for each in firm if not event.is_date(each) for m in each.mentions)
        if any(tag[:3] in ("NNP", "CD") for a, b in spans for tag in passage.tags[a : b + 1]):
            found = max(found, reader.probability(event, entities, probabilities))
    return worth(found, event.status in ASSERTED)


def _needed(view: View) -> Vector:
    needed = view.inside.copy()
    for first, width in zip(*np.nonzero(view.spans > 0.05), strict=True):
        own = needed[first : first + width + 1]
        np.maximum(own, view.spans[first, width], out=own)
    return needed


def sightings(reader: Reader, sentences: Sequence[ParsedSentence]) -> Iterator[Sighting]:
    for passage in passages(sentences):
        encoded = reader.network.encode(passage)
        words = torch.from_numpy(encoded.words).half()
        for views, event in events_in(reader.network, encoded):
            own = _worth(reader, event) if event else 0
            for view in views:
                paths = torch.from_numpy(path_features(passage, view.trigger)).short()
                yield Sighting(words, view.trigger, paths, own, torch.from_numpy(_needed(view)))


class Retouch(nn.Module):
    """Shifts each word's state, to make up for the words that the branch will not be shown."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.word, self.context = nn.Linear(size + _SIZE, 2 * _SIZE), nn.Linear(size, 2 * _SIZE)
        self.shift = zeroed(nn.Linear(2 * _SIZE, size))

    def forward(self, words: Tensor, scouted: Tensor, context: Tensor) -> Tensor:
        hidden = self.word(torch.cat([words, scouted], -1)) + self.context(context)
        retouched: Tensor = words + self.shift(gelu(hidden))
        return retouched


class Scout(nn.Module):
    """Gives the log odds that a trigger's event is worth reading, and that each word is needed."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.paths = nn.Embedding(_PATH_ROWS, _SIZE // 2, padding_idx=0)
        self.paths.weight.data *= 0.1
        self.word, self.trigger = nn.Linear(size, 2 * _SIZE), nn.Linear(size, 3 * _SIZE)
        self.mix = nn.Linear(_SIZE // 2 + _SIZE, _SIZE)
        self.around = nn.Linear(3 * _SIZE, _SIZE)
        self.needed = nn.Linear(_SIZE, 1)
        self.worth = nn.Sequential(nn.Linear(3 * _SIZE, _SIZE), nn.GELU(), nn.Linear(_SIZE, 1))
        self.retouch = Retouch(size)

    def forward(self, words: Tensor, trigger: Tensor, paths: Tensor) -> tuple[Tensor, ...]:
        worth, needed, states = self.survey(words, trigger, paths)
        return worth, needed, self.retouch(words, states, words.mean(1, keepdim=True))

    def survey(
        self, words: Tensor, trigger: Tensor, paths: Tensor, present: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        at_trigger = words.gather(1, trigger[:, None, None].expand(-1, 1, words.shape[2]))
        added, key = self.word(words).chunk(2, -1)
        shift, query, own = self.trigger(dropout(at_trigger, 0.3, self.training)).chunk(3, -1)
        routes = self.paths(paths % _PATH_ROWS).sum(-2)
        states = gelu(added + shift + self.mix(torch.cat([routes, key * query], -1)))
        if present is not None:
            states = states * present[..., None]
        wide = nn.functional.pad(states, (0, 0, 1, 1))
        states = gelu(self.around(torch.cat([wide[:, :-2], states, wide[:, 2:]], -1)))
        needed = self.needed(states)
        shares = needed.detach().sigmoid() * (1 if present is None else present[..., None])
        pools = (shares * states).sum(1) / (shares.sum(1) + 1), (shares * states).amax(1)
        return self.worth(torch.cat([gelu(own[:, 0]), *pools], -1))[:, 0], needed[..., 0], states


def descend(
    part: nn.Module,
    batches: Sequence[Batch],
    loss: Callable[[Batch], Tensor],
    epochs: int,
    rate: float,
) -> None:
    optimizer = torch.optim.AdamW(part.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, epochs * len(batches) + 1)
    for epoch in range(epochs):
        total = 0.0
        for at in torch.randperm(len(batches)).tolist():
            own = loss(batches[at])
            own.backward()
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            total += own.item()
        print(
            f"{type(part).__name__}, epoch {epoch + 1}: loss {total / len(batches):.4f}", flush=True
        )


def _loss(scout: Scout, batch: Sequence[Sighting]) -> Tensor:
    words, triggers, paths, worths, needs = zip(*batch, strict=True)
    present = pad_sequence([torch.ones(len(each)) for each in words], True)
    worth_odds, needed_odds, _ = scout.survey(
        pad_sequence(list(words), True).float(),
        torch.tensor(triggers),
        pad_sequence(list(paths), True).long(),
        present,
    )
    of_words = loss_of(needed_odds, pad_sequence(list(needs), True), present)
    return of_words + 0.1 * loss_of(worth_odds, torch.tensor(worths).float())


def fit_scout(seen: Sequence[Sighting]) -> Scout:
    torch.manual_seed(0)
    ordered = sorted(seen, key=lambda each: (len(each.words), each.trigger))
    batches = [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
    scout = Scout(ordered[0].words.shape[1])
    descend(scout, batches, lambda batch: _loss(scout, batch), _EPOCHS, _RATE)
    return scout.eval()


def write_scout(scout: Scout, traced_on: Sighting, folder: Path) -> None:
    inputs = {
        "words": traced_on.words.float()[None],
        "trigger": torch.tensor([traced_on.trigger]),
        "paths": traced_on.paths.long()[None],
    }
    write_graph(scout, inputs, ["worth", "needed", "retouched"], folder / SCOUT)
