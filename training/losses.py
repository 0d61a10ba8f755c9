"""How far the network is from a batch's labels."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from training.batches import IGNORED, Batch
from training.names import Names
from training.network import Network

# Any sharper, and the network would show its doubt by moving away from all names.
_SHARPNESS = 11
_WEIGHTS = {
    "triggers": 0.5,
    "kind": 0.5,
    "standing": 0.6,
    "marks": 0.08,
    "spans": 0.3,
    "roles": 0.27,
    "traits": 0.08,
    "pairs": 0.08,
}


def _yes_or_no(odds: Tensor, wanted: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(
        odds, wanted.clamp(min=0), (wanted != IGNORED).float(), reduction="sum"
    )


def _naming(vectors: Tensor, wanted: Tensor, names: Names) -> Tensor:
    """Nearer to its own name than to any other, and near it."""
    cosines = vectors @ names.vectors.T
    own = cosines.gather(1, wanted[:, None])
    contrast = cross_entropy(_SHARPNESS * cosines, wanted, reduction="sum")
    return 0.7 * contrast + 1.5 * (1 - own).sum()


def _padding(is_padding: Tensor, dtype: torch.dtype) -> Tensor:
    return (is_padding * -1e4).to(dtype)[:, None, None]


def losses(network: Network, batch: Batch, kinds: Names, roles: Names) -> dict[str, Tensor]:
    """Each is a weighted sum over the batch."""
    # bfloat16 is several times as fast where the processor has it, and far slower elsewhere.
    is_fast = torch.cpu._is_avx512_bf16_supported()
    dtype = torch.bfloat16 if is_fast else torch.float32
    with torch.autocast("cpu", torch.bfloat16, enabled=is_fast):
        words, triggers = network.encoder(
            batch["pieces"],
            batch["features"],
            batch["edges"],
            _padding(batch["pieces"] == 0, dtype),
            batch["is_first_round"][:, None, None] * network.first_round,
        )
        if "passage" not in batch:
            return {"triggers": _WEIGHTS["triggers"] * _yes_or_no(triggers, batch["is_trigger"])}
        size, count = batch["paths"].shape[1], batch["spans"].shape[1]
        words = words[:, :size].index_select(0, batch["passage"])
        padding = _padding(batch["marks"][..., 0] == IGNORED, dtype)
        seen = network.branch(words, batch["trigger"], batch["paths"], padding)
        overlap = batch["overlap"][:, :count, :count]
        vectors, traits, pairs = network.mentions(words, seen.states, batch["spans"], overlap)
    has_role = batch["roles"] != IGNORED
    found = {
        "triggers": _yes_or_no(triggers, batch["is_trigger"]),
        "kind": _naming(seen.kind, batch["kind"], kinds),
        "standing": cross_entropy(seen.standing, batch["standing"], reduction="sum"),
        "marks": _yes_or_no(seen.marks, batch["marks"]),
        "spans": _yes_or_no(seen.spans, batch["is_span"]),
        "roles": _naming(vectors[has_role], batch["roles"][has_role], roles),
        "traits": _yes_or_no(traits, batch["traits"]),
        "pairs": _yes_or_no(pairs, batch["pairs"][:, :count, :count]),
    }
    return {name: _WEIGHTS[name] * loss for name, loss in found.items()}
