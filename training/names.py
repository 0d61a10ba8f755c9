"""The labels' names of kinds and roles, and the vectors that the network learns to give them."""

import tomllib
import zlib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoModel, AutoTokenizer

from training.labels import Event, Filler, Label

_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH = 256
# Opposites such as "buyer" and "seller" embed close together. So each name also has a direction
# of its own, which weighs more as examples show that the name is no passing variant.
_OWN_DIRECTION = 0.75
_EXAMPLES_FOR_HALF = 15


def _by_variant(names: Mapping[str, list[str]]) -> dict[str, str]:
    return {variant: name for name, variants in names.items() for variant in variants}


def settled(labels: list[Label], names_file: Path) -> list[Label]:
    """The labels, with one name for each kind and each of its roles."""
    names = tomllib.loads(names_file.read_text("utf-8"))
    kinds = _by_variant(names["kinds"])
    roles = {kind: _by_variant(each) for kind, each in names["roles"].items()}

    def settle(event: Event) -> Event:
        kind = kinds.get(event.kind, event.kind)
        own = roles.get(kind, {})
        fillers = [Filler(own.get(each.role, each.role), each.mentions) for each in event.fillers]
        return Event(kind, event.status, event.triggers, fillers)

    return [Label(x.id, x.part, x.read, list(map(settle, x.events))) for x in labels]


class Names:
    """`vectors` has a row for each of `names`, the commonest first."""

    def __init__(self, uses: Counter[str]) -> None:
        self.uses = uses
        self.names = sorted(uses, key=lambda name: (-uses[name], name))
        self.index = {name: at for at, name in enumerate(self.names)}
        meanings = _embedded(self.names)
        own = torch.stack([_own_direction(name, meanings.shape[1]) for name in self.names])
        counts = torch.tensor([uses[name] for name in self.names])
        weights = _OWN_DIRECTION * counts / (counts + _EXAMPLES_FOR_HALF)
        self.vectors = normalize(meanings + weights[:, None] * own)


def _own_direction(name: str, size: int) -> Tensor:
    seeded = torch.Generator().manual_seed(zlib.crc32(name.encode()))
    return normalize(torch.randn(size, generator=seeded), dim=0)


@torch.no_grad()
def _embedded(names: list[str]) -> Tensor:
    tokenizer = AutoTokenizer.from_pretrained(_EMBEDDER)
    model = AutoModel.from_pretrained(_EMBEDDER).eval()
    parts = []
    for start in range(0, len(names), _BATCH):
        batch = tokenizer(names[start : start + _BATCH], padding=True, return_tensors="pt")
        present = batch.attention_mask[..., None]
        parts.append((model(**batch).last_hidden_state * present).sum(1) / present.sum(1))
    vectors = torch.cat(parts)
    return normalize(vectors - vectors.mean(0))
