"""Fits the second opinions to the labels, in a few minutes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, dropout

from discovery.reader import cues
from discovery.reader.cues import Cues
from discovery.reader.opinions import cue_id, weighted
from discovery.reader.reports import Standing
from discovery.reader.weights import OPINIONS, KnownNames
from training.corpus import Example

# Cues and their class, of one example.
Cases = Callable[[Example], Iterator[tuple[Cues, int]]]

_EPOCHS = 3
_BATCH = 256
_DROPPED = 0.3
_FEWEST_USES = 3
_BYSTANDERS_A_LINE = 4
# A word that is a trigger so often shows, where it is not marked, what is no event.
_USUAL_TRIGGER = 5


def _kind_cases(kinds: Sequence[str]) -> Cases:
    index = {name: at for at, name in enumerate(kinds)}

    def cases(example: Example) -> Iterator[tuple[Cues, int]]:
        for line in example.lines:
            if line.kind in index:
                yield cues.of_kind(example.passage, line.triggers), index[line.kind]

    return cases


def _standing_cases(examples: Sequence[Example]) -> Cases:
    uses = Counter(e.passage.lower[at] for e in examples for x in e.lines for at in x.triggers)

    def cases(example: Example) -> Iterator[tuple[Cues, int]]:
        passage = example.passage
        marked = {at: Standing(line.status) for line in example.lines for at in line.triggers}
        for at, standing in marked.items():
            yield cues.of_standing(passage, at), list(Standing).index(standing)
        others = [w for w in range(len(passage)) if uses[passage.lower[w]] >= _USUAL_TRIGGER]
        others = [word for word in others if word not in marked]
        chances = [uses[passage.lower[word]] for word in others]
        for at in set(Random(example.key).choices(others, chances, k=4) if others else ()):
            yield cues.of_standing(passage, at), len(Standing)

    return cases


def _role_cases(roles: Sequence[str]) -> Cases:
    index = {name: at for at, name in enumerate(roles)}

    def cases(example: Example) -> Iterator[tuple[Cues, int]]:
        passage, random = example.passage, Random(example.key)
        heads = [
            word
            for word, tag in enumerate(passage.tags)
            if tag.startswith(("NN", "CD")) and passage.deps[word] != "compound"
        ]
        for line in example.lines:
            links = cues.routes_from(passage, line.triggers)
            # Lines that share a trigger differ only in how they pair their participants.
            taken = {
                word
                for other in example.lines
                if not set(other.triggers).isdisjoint(line.triggers)
                for each in other.participants
                for first, last in each.mentions
                for word in range(first, last + 1)
            }
            found = [
                (cues.head_of(passage, span), index[each.role])
                for each in line.participants
                if each.role in index
                for span in each.mentions
            ]
            if others := [word for word in heads if word not in taken]:
                # Mostly those that could be mistaken for a participant.
                chances = [
                    (1 + 3 * (w in links)) * (1 + 3 * bool(passage.names[w])) for w in others
                ]
                bystanders = set(random.choices(others, chances, k=_BYSTANDERS_A_LINE))
                found += [(word, len(roles)) for word in sorted(bystanders)]
            for head, role in found:
                yield cues.of_role(passage, line.kind, links, head), role

    return cases


def _fit(
    examples: Sequence[Example], cases: Cases, classes: int, most_cues: int, width: int
) -> dict[str, Any]:
    uses = Counter(
        cue for e in examples for own, _ in cases(e) for group in own for cue in sorted(group)
    )
    ids = sorted({cue_id(cue) for cue, n in uses.most_common(most_cues) if n >= _FEWEST_USES})
    rows = {id_: row for row, id_ in enumerate(ids)}
    data = [(*weighted(own, rows), wanted) for each in examples for own, wanted in cases(each)]
    torch.manual_seed(0)
    table, top = (
        nn.EmbeddingBag(len(ids), width, mode="sum", sparse=True),
        nn.Linear(width, classes),
    )
    nn.init.normal_(table.weight, std=0.02)
    optimizers = (
        torch.optim.SparseAdam(table.parameters(), 1e-2),
        torch.optim.AdamW(top.parameters(), 8e-3),
    )
    rates = [each.param_groups[0]["lr"] for each in optimizers]
    for epoch in range(_EPOCHS):
        Random(epoch).shuffle(data)
        for start in range(0, len(data), _BATCH):
            found, weights, wanted = zip(*data[start : start + _BATCH], strict=True)
            starts = torch.tensor(np.cumsum([0, *map(len, found[:-1])]), dtype=torch.int32)
            kept = dropout(torch.from_numpy(np.concatenate(weights)), _DROPPED)
            states = table(torch.from_numpy(np.concatenate(found)), starts, kept)
            cross_entropy(top(dropout(states, _DROPPED / 2)), torch.tensor(wanted)).backward()
            for optimizer, rate in zip(optimizers, rates, strict=True):
                optimizer.param_groups[0]["lr"] = rate * (1 - (epoch + start / len(data)) / _EPOCHS)
                optimizer.step()
                optimizer.zero_grad()
    scale = table.weight.detach().abs().amax(0) / 127
    counts = np.bincount([wanted for *_, wanted in data], minlength=classes) + 1
    return {
        "cues": np.array(ids, np.uint32),
        "table": (table.weight.detach() / scale).round().char().numpy(),
        "classes": (top.weight.detach() * scale).numpy(),
        "bias": top.bias.detach().numpy(),
        "prior": np.log(counts / counts.sum()).astype(np.float32),
    }


def fit_opinions(examples: Sequence[Example], folder: Path) -> None:
    """Adds them to an exported reader. Their sizes keep the folder within 50 MB."""
    examples = [each for each in examples if not each.label.is_held_out]
    kinds, roles = (KnownNames(folder, sort).names for sort in ("kinds", "roles"))
    fitted = {
        "kinds": _fit(examples, _kind_cases(kinds), len(kinds), 20_000, 64),
        "standings": _fit(examples, _standing_cases(examples), len(Standing) + 1, 30_000, 6),
        "roles": _fit(examples, _role_cases(roles), len(roles) + 1, 50_000, 40),
    }
    arrays = {f"{sort}_{key}": array for sort, own in fitted.items() for key, array in own.items()}
    np.savez_compressed(folder / OPINIONS, allow_pickle=False, **arrays)
