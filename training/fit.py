"""The training loop. It saves as it goes, and takes up new labels when it is started again."""

import csv
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

import torch
from msgspec import Struct, structs
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from discovery.reader.inputs import Pieces
from training.base import tokenizer
from training.batches import Batch, Batcher
from training.corpus import Example
from training.losses import losses
from training.names import Names
from training.network import Network

CHECKPOINT = "checkpoint.pt"

_BATCH = 8
# Parts of a batch, each with a thread. That is faster than two threads within each product.
_SHARDS = 2
# Passages between two checkpoints, and two points of the learning curve.
_STRETCH = 2400
_WARM_UP = 800
# A passage that comes again is mostly cut to its opening, which tells the main events at half
# the cost.
_OPENING_SHARE = 0.6
_OPENING_WORDS = 20, 70
# How often a passage of the first round comes, beside the others.
_FIRST_ROUND_SHARE = 0.5
_CURVE_PASSAGES = 160
_AVERAGE_EVERY = 8
_AVERAGE_DECAY = 0.96
_RATES = {"pretrained": 1.1e-4, "new": 8e-4, "paths": 8e-3}


class Plan(Struct, frozen=True, kw_only=True):
    base: str = "cross-encoder/nli-deberta-v3-xsmall"
    branch_layers: int = 3
    # Passages to train on, repeats counted. The rate falls to nothing from `cool_from` on.
    passages: int = 55_200
    cool_from: int = 34_000


def _optimizer(network: Network) -> torch.optim.AdamW:
    def group(name: str) -> str:
        if name == "branch.paths.weight":
            return "paths"
        return "pretrained" if ".layers." in name else "new"

    trained = [(name, each) for name, each in network.named_parameters() if each.requires_grad]
    groups = [{"params": [p for name, p in trained if group(name) == key]} for key in _RATES]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)


def _shards(batch: list[Example]) -> list[list[Example]]:
    """Parts with about as many events each, and so as much work."""
    shards: list[list[Example]] = [[] for _ in range(_SHARDS)]
    for example in sorted(batch, key=lambda each: -len(each.lines)):
        min(shards, key=lambda shard: sum(2 + len(each.lines) for each in shard)).append(example)
    return [shard for shard in shards if shard]


class Training:
    def __init__(self, plan: Plan, examples: Sequence[Example], folder: Path) -> None:
        torch.manual_seed(0)
        threads = max(1, torch.get_num_threads() // _SHARDS)
        self._pool = ThreadPoolExecutor(_SHARDS, "shard", torch.set_num_threads, (threads,))
        self._plan, self._folder = plan, folder
        self._examples = [each for each in examples if not each.label.is_held_out]
        held_out = [each for each in examples if each.label.is_held_out]
        self._held_out = Random(0).sample(held_out, min(len(held_out), _CURVE_PASSAGES))
        lines = [line for each in examples for line in each.lines]
        self._kinds = Names(Counter(line.kind for line in lines))
        self._roles = Names(Counter(each.role for line in lines for each in line.participants))
        self._pieces = Pieces(tokenizer(plan.base))
        self._batcher = Batcher(self._pieces, self._kinds, self._roles, self._examples)
        self._network = Network(plan.base, plan.branch_layers)
        self._average = AveragedModel(
            self._network, multi_avg_fn=get_ema_multi_avg_fn(_AVERAGE_DECAY)
        )
        self._optimizer = _optimizer(self._network)
        self._times_seen: Counter[str] = Counter()
        self._saved: dict[str, Any] = {
            "network": self._network,
            "average": self._average,
            "optimizer": self._optimizer,
        }
        if (folder / CHECKPOINT).exists():
            checkpoint = torch.load(folder / CHECKPOINT)
            for name, part in self._saved.items():
                part.load_state_dict(checkpoint[name])
            self._times_seen.update(checkpoint["times_seen"])

    def run(self) -> None:
        while (done := self._times_seen.total()) < self._plan.passages:
            started, random = time.monotonic(), Random(done)
            # The least seen come first, so labels that were added later catch up.
            turn = sorted(self._examples, key=lambda e: self._turn(e) + random.random())
            stretch = [
                example.opening(random.randint(*_OPENING_WORDS))
                if self._times_seen[example.key] and random.random() < _OPENING_SHARE
                else example
                for example in turn[: min(_STRETCH, self._plan.passages - done)]
            ]
            total = 0.0
            for step, batch in enumerate(self._batches(stretch, random), 1):
                total += self._step(batch, done + step * _BATCH, random)
                if step % _AVERAGE_EVERY == 0:
                    self._average.update_parameters(self._network)
            self._times_seen.update(example.key for example in stretch)
            self._save()
            self._note(total / len(stretch), time.monotonic() - started)

    def _turn(self, example: Example) -> float:
        return self._times_seen[example.key] / (
            _FIRST_ROUND_SHARE if example.label.part == "first" else 1
        )

    def _batches(self, examples: Sequence[Example], random: Random) -> Iterator[list[Example]]:
        """Passages of like length, which need little padding."""
        ordered = sorted(examples, key=lambda each: len(self._pieces(each.passage)["pieces"]))
        starts = list(range(0, len(ordered), _BATCH))
        random.shuffle(starts)
        return (ordered[start : start + _BATCH] for start in starts)

    def _learn(self, batch: Batch) -> float:
        parts = losses(self._network, batch, self._kinds, self._roles)
        loss = torch.stack(list(parts.values())).sum()
        (loss / _BATCH).backward()
        return loss.item()

    def _step(self, examples: list[Example], done: int, random: Random) -> float:
        plan = self._plan
        left = (plan.passages - done) / max(1, plan.passages - plan.cool_from)
        for group, rate in zip(self._optimizer.param_groups, _RATES.values(), strict=True):
            group["lr"] = rate * max(0.0, min(1.0, done / _WARM_UP, left))
        shards = (self._batcher(shard, random) for shard in _shards(examples))
        loss = sum(self._pool.map(self._learn, shards))
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 5.0, foreach=True)
        self._optimizer.step()
        self._optimizer.zero_grad()
        return loss

    def _save(self) -> None:
        checkpoint = {name: part.state_dict() for name, part in self._saved.items()}
        checkpoint["plan"] = structs.asdict(self._plan)
        checkpoint["times_seen"] = dict(self._times_seen)
        for name, names in (("kinds", self._kinds), ("roles", self._roles)):
            checkpoint[name] = {"uses": dict(names.uses.most_common()), "names": names.names}
            checkpoint[name]["vectors"] = names.vectors
        partial = self._folder / f"{CHECKPOINT}.partial"
        torch.save(checkpoint, partial)
        partial.replace(self._folder / CHECKPOINT)

    @torch.no_grad()
    def _note(self, training_loss: float, seconds: float) -> None:
        """Add a point to the learning curve: the losses of a passage, on held-out ones too."""
        network, held_out = self._average.module.eval(), dict[str, float]()
        assert isinstance(network, Network)
        for examples in self._batches(self._held_out, Random(0)):
            batch = self._batcher(examples, Random(0), disturb=False)
            for name, loss in losses(network, batch, self._kinds, self._roles).items():
                held_out[name] = held_out.get(name, 0) + loss.item() / len(self._held_out)
        point = {
            "passages": self._times_seen.total(),
            "labelled": len(self._examples),
            "seconds": round(seconds),
            "training": round(training_loss, 3),
            "held_out": round(sum(held_out.values()), 3),
        }
        with (self._folder / "curve.csv").open("a", newline="") as curve:
            writer = csv.DictWriter(curve, list(point))
            if not curve.tell():
                writer.writeheader()
            writer.writerow(point)
        print(point, {name: round(loss, 2) for name, loss in held_out.items()}, flush=True)
