"""The pretrained DeBERTa encoder, cut down so that it ships small and runs fast on a CPU."""

import json
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from torch import Tensor, nn
from torch.nn.functional import gelu

# The commonest of its 128,000 word pieces. All of them would take 49 MB.
PIECES = 40_000
# Pieces that lie farther apart than this are all equally far.
_REACH = 32
_FARTHEST = 128


def tokenizer(base: str) -> Tokenizer:
    """Its pieces keep their ids. A word is given with the space before it, if it has one."""
    pretrained = json.loads(Path(hf_hub_download(base, "tokenizer.json")).read_bytes())["model"]
    vocabulary = [(piece, round(score, 3)) for piece, score in pretrained["vocab"][:PIECES]]
    cut = Tokenizer(models.Unigram(vocabulary, pretrained["unk_id"]))
    cut.normalizer = normalizers.NFKC()
    cut.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never")
    return cut


def distances(length: int) -> Tensor:
    """For each pair of places, the column of its distance in a layer's tables."""
    places = torch.arange(length)
    return (places[:, None] - places).clamp(-_REACH, _REACH) + _REACH


def _by_distance(embeddings: Tensor) -> Tensor:
    middle = len(embeddings) // 2
    before = embeddings[middle - _FARTHEST : middle - _REACH + 1].mean(0, keepdim=True)
    after = embeddings[middle + _REACH : middle + _FARTHEST + 1].mean(0, keepdim=True)
    return torch.cat([before, embeddings[middle - _REACH + 1 : middle + _REACH], after])


class Layer(nn.Module):
    """Attention is plain products, which train fastest on a CPU. The tables stay fixed."""

    distance_keys: Tensor
    distance_queries: Tensor

    def __init__(self, pretrained: Any, distance_embeddings: Tensor) -> None:
        super().__init__()
        attention, output = pretrained.attention.self, pretrained.attention.output
        self.shape = 3, attention.num_attention_heads, attention.attention_head_size
        self.scale: float = (3 * attention.attention_head_size) ** -0.5
        parts = attention.query_proj, attention.key_proj, attention.value_proj
        self.project = nn.Linear(output.dense.in_features, 3 * output.dense.in_features)
        self.project.weight.data = torch.cat([part.weight.data for part in parts])
        self.project.bias.data = torch.cat([part.bias.data for part in parts])
        tables = self.project(_by_distance(distance_embeddings)).detach().unflatten(-1, self.shape)
        self.register_buffer("distance_queries", self.scale * tables[:, 0].transpose(0, 1))
        self.register_buffer("distance_keys", tables[:, 1].permute(1, 2, 0).contiguous())
        self.attended, self.attended_norm = output.dense, output.LayerNorm
        self.widen, self.narrow = pretrained.intermediate.dense, pretrained.output.dense
        self.norm = pretrained.output.LayerNorm

    def forward(self, states: Tensor, apart: Tensor, padding: Tensor | None) -> Tensor:
        query, key, value = self.project(states).unflatten(-1, self.shape).permute(2, 0, 3, 1, 4)
        query, key = query * self.scale, key.transpose(2, 3).contiguous()
        scores = query @ key
        apart = apart.expand_as(scores)
        scores += (query @ self.distance_keys).gather(3, apart)
        scores += (self.distance_queries @ key).gather(2, apart)
        if padding is not None:
            scores += padding
        mixed = (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)
        states = self.attended_norm(states + self.attended(mixed))
        result: Tensor = self.norm(states + self.narrow(gelu(self.widen(states))))
        return result
