"""The reader's network, in the three parts that discovery/reader/network.py runs."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize, pad
from transformers import AutoModel

from discovery.reader.inputs import PATH_BUCKETS, WORD_BUCKETS
from discovery.reader.reports import WIDEST_SPAN, Standing
from training.base import PIECES, Layer, distances

NAME_SIZE = 384
_PATH_SIZE = 96
_SPAN_SIZE = 64
_PAIR_SIZE = 128
# They learn little that is new, and leaving them alone saves a fifth of the training time.
_FROZEN_LAYERS = 4


def zeroed(layer: nn.Linear | nn.Embedding) -> Any:
    """So that an addition leaves the pretrained encoder as it was, at first."""
    for parameter in layer.parameters():
        nn.init.zeros_(parameter)
    return layer


class Encoder(nn.Module):
    """Runs once for a passage, and gives each word's state and its odds of being a trigger."""

    def __init__(self, embeddings: Any, layers: list[Layer]) -> None:
        super().__init__()
        normed = embeddings.LayerNorm(embeddings.word_embeddings.weight[:PIECES])
        self.pieces = nn.Embedding.from_pretrained(normed.detach(), freeze=True)
        self.frozen = nn.ModuleList(layers[:_FROZEN_LAYERS]).requires_grad_(False)
        size = self.pieces.embedding_dim
        self.features = zeroed(nn.Embedding(WORD_BUCKETS, size, padding_idx=0))
        self.layers = nn.ModuleList(layers[_FROZEN_LAYERS:])
        self.trigger = nn.Sequential(nn.Linear(size, size), nn.GELU(), nn.Linear(size, 1))
        self.trigger[-1].bias.data.fill_(-3.5)  # type: ignore[operator]

    def forward(
        self,
        pieces: Tensor,
        features: Tensor,
        edges: Tensor,
        padding: Tensor | None = None,
        shift: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        states, apart = self.pieces(pieces), distances(pieces.shape[1])
        for layer in self.frozen:
            states = layer(states, apart, padding)
        states = states + self.features(features).sum(-2)
        if shift is not None:
            states = states + shift
        for layer in self.layers:
            states = layer(states, apart, padding)
        first_pieces = torch.arange(pieces.shape[0])[:, None, None] * pieces.shape[1]
        words = nn.functional.embedding(edges + first_pieces, states.flatten(0, 1)).mean(-2)
        return words, self.trigger(words)[..., 0].float()


class Seen(NamedTuple):
    """What the branch makes of one trigger. All but `states` and `kind` are log odds."""

    states: Tensor
    kind: Tensor
    standing: Tensor
    # For each word: it lies in an argument; it is a trigger of the very same reports.
    marks: Tensor
    # By first word and width.
    spans: Tensor


class Branch(nn.Module):
    """Runs once for a trigger, and knows each word's path to it."""

    def __init__(self, size: int, layers: list[Layer]) -> None:
        super().__init__()
        self.paths = nn.Embedding(PATH_BUCKETS, _PATH_SIZE, padding_idx=0)
        self.paths.weight.data *= 0.2
        self.paths_in, self.paths_out = nn.Linear(_PATH_SIZE, size), nn.Linear(_PATH_SIZE, size)
        self.paths_in.weight.data *= 0.3
        self.tell = zeroed(nn.Linear(size, size))
        self.layers = nn.ModuleList(layers)
        self.kind = nn.Linear(3 * size, NAME_SIZE)
        self.standing = nn.Linear(3 * size, len(Standing))
        self.mix = nn.Linear(3 * size, size)
        self.marks = nn.Linear(size, 2)
        self.marks.bias.data.fill_(-2.5)
        self.edges = nn.Linear(size, 3 * _SPAN_SIZE)
        self.widths = nn.Parameter(torch.zeros(WIDEST_SPAN, _SPAN_SIZE))
        self.span = nn.Linear(_SPAN_SIZE, 1)
        self.span.bias.data.fill_(-5)

    def forward(
        self, words: Tensor, trigger: Tensor, paths: Tensor, padding: Tensor | None = None
    ) -> Seen:
        def at_trigger(states: Tensor) -> Tensor:
            return states.gather(1, trigger[:, None, None].expand(-1, 1, states.shape[2]))

        routes = self.paths(paths).sum(-2)
        states = words + self.tell(at_trigger(words)) + self.paths_in(routes)
        apart = distances(words.shape[1])
        for layer in self.layers:
            states = layer(states, apart, padding)
        mixed = self.mix(torch.cat([states, words, states * at_trigger(states)], -1))
        own = gelu(mixed + self.paths_out(routes))
        marks = self.marks(own).float()
        # The arguments help to tell the kind: "launch" takes a rocket or a phone.
        shares = marks[..., :1].detach().sigmoid()
        if padding is not None:
            shares = shares * (padding[:, 0, 0, :, None] == 0)
        arguments = (shares * states).sum(1, keepdim=True) / (shares.sum(1, keepdim=True) + 1)
        event = torch.cat([at_trigger(words), at_trigger(states), arguments], -1)[:, 0]
        kind = normalize(self.kind(event).float(), dim=-1)
        return Seen(own, kind, self.standing(event).float(), marks, self._spans(own))

    def _spans(self, states: Tensor) -> Tensor:
        first, last, within = self.edges(states).float().chunk(3, -1)
        sums = within.cumsum(1)
        lasts = torch.arange(states.shape[1])[:, None] + torch.arange(WIDEST_SPAN)
        later = pad(torch.cat([last, sums], -1), (0, 0, 0, WIDEST_SPAN))
        at_last, to_last = later.index_select(1, lasts.flatten()).chunk(2, -1)
        shape = (-1, WIDEST_SPAN)
        inside = to_last.unflatten(1, shape) - (sums - within)[:, :, None]
        inside = inside / torch.arange(1.0, WIDEST_SPAN + 1).sqrt()[:, None]
        hidden = first[:, :, None] + at_last.unflatten(1, shape) + inside + self.widths
        with torch.autocast("cpu", enabled=False):
            odds: Tensor = self.span(hidden.relu())[..., 0]
        return odds


class Mentions(nn.Module):
    """Takes a trigger's chosen spans together.

    Gives each one's role; its odds of being date words, and an entity's fullest mention; and each
    pair's odds of being one entity, and of belonging to different reports.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.mention = nn.Linear(3 * size, size)
        self.role = nn.Linear(size, NAME_SIZE)
        self.traits = nn.Linear(size, 2)
        self.sides = nn.Linear(2 * size, 2 * _PAIR_SIZE)
        self.shared_words = nn.Linear(1, _PAIR_SIZE)
        self.pair = nn.Linear(_PAIR_SIZE, 2)

    def forward(
        self, words: Tensor, states: Tensor, spans: Tensor, overlap: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        position = torch.arange(states.shape[1])
        first, last = spans[..., :1], spans[..., 1:]
        inside = ((position >= first) & (position <= last)).float()
        inside = inside / inside.sum(-1, keepdim=True)
        pools = inside, (position == first).float(), (position == last).float()
        mention = gelu(self.mention(torch.cat([pool @ states for pool in pools], -1)))
        added, multiplied = self.sides(torch.cat([mention, inside @ words], -1)).chunk(2, -1)
        pairs = added[:, :, None] + added[:, None] + multiplied[:, :, None] * multiplied[:, None]
        pairs = self.pair(gelu(pairs + 3 * self.shared_words(overlap[..., None])))
        role = normalize(self.role(mention).float(), dim=-1)
        return role, self.traits(mention).float(), pairs.float()


class Network(nn.Module):
    def __init__(self, base: str, branch_layers: int) -> None:
        super().__init__()
        pretrained = AutoModel.from_pretrained(base)
        size, encoder = pretrained.config.hidden_size, pretrained.encoder
        layers = [Layer(layer, encoder.get_rel_embedding()) for layer in encoder.layer]
        self.encoder = Encoder(pretrained.embeddings, layers[:-branch_layers])
        self.branch = Branch(size, layers[-branch_layers:])
        self.mentions = Mentions(size)
        # Marks the first round's passages, so that their conventions are not taken for today's.
        self.first_round = nn.Parameter(torch.zeros(size))
