"""A checkpoint -> the folder of weights that discovery/reader loads."""

import shutil
import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx.numpy_helper import from_array, to_array
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from discovery.english.lexicon import base_verb
from discovery.reader import weights
from discovery.reader.inputs import PATH_FEATURES, VERSION, WORD_FEATURES, Pieces
from discovery.reader.passage import Passage
from training.base import tokenizer
from training.corpus import Example
from training.damping import damp
from training.fit import Plan
from training.network import Network

# A name that few labels use says little about a vector.
_FEWEST_USES = 3
_TRIGGERS = 25
_DAMPED_ON = 60


def _graphs(network: Network) -> dict[str, tuple[nn.Module, dict[str, Any], list[str]]]:
    """Each part, with inputs to trace it on and the names of its outputs."""

    def integers(*shape: int) -> torch.Tensor:
        return torch.ones(1, *shape, dtype=torch.int64)

    words = torch.zeros(1, 20, network.first_round.shape[0])
    encoder = {
        "pieces": integers(25),
        "features": integers(25, WORD_FEATURES),
        "edges": integers(20, 2),
    }
    branch = {"words": words, "trigger": integers(), "paths": integers(20, PATH_FEATURES)}
    mentions = {
        "words": words,
        "states": words.clone(),
        "spans": integers(5, 2),
        "overlap": torch.zeros(1, 5, 5),
    }
    return {
        "encoder": (network.encoder, encoder, ["encoded", "triggers"]),
        "branch": (network.branch, branch, ["states", "kind", "standing", "marks", "span_odds"]),
        "mentions": (network.mentions, mentions, ["roles", "traits", "pairs"]),
    }


def restored(checkpoint: dict[str, Any]) -> Network:
    """The network with the running mean of its weights, which reads better than the last ones."""
    plan = Plan(**checkpoint["plan"])
    network = Network(plan.base, plan.branch_layers).eval()
    averaged = checkpoint["average"]
    network.load_state_dict({name: averaged[f"module.{name}"] for name in network.state_dict()})
    return network


def _triggers(examples: Sequence[Example], kinds: Sequence[str]) -> list[str]:
    """For each kind, the base forms of its commonest triggers."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        for line in example.lines:
            words = (example.passage.lower[at] for at in line.triggers)
            uses[line.kind].update(base_verb(word) for word in words if word.isalpha())
    return [" ".join(word for word, _ in uses[kind].most_common(_TRIGGERS)) for kind in kinds]


def write_graph(
    part: nn.Module, inputs: dict[str, Any], outputs: list[str], file: Path, *, int8: bool = True
) -> None:
    lengths = {key: [1] for key in inputs if key != "trigger"} | {"overlap": [1, 2]}
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        traced = Path(scratch) / "float.onnx"
        torch.onnx.export(
            part,
            tuple(inputs.values()),
            traced,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={
                key: {axis: f"{key}_{axis}" for axis in axes}
                for key, axes in lengths.items()
                if key in inputs
            },
            opset_version=20,
            dynamo=False,
        )
        (_quantize if int8 else shutil.copyfile)(traced, file)


def write_graphs(
    network: Network, base: str, passages: Sequence[Passage], folder: Path, *, int8: bool = True
) -> None:
    if int8:
        damp(network, Pieces(tokenizer(base)), passages[:: 1 + len(passages) // _DAMPED_ON])
    for name, (part, inputs, outputs) in _graphs(network).items():
        write_graph(part, inputs, outputs, folder / f"{name}.onnx", int8=int8)


def export(
    checkpoint_file: Path, examples: Sequence[Example], folder: Path, *, int8: bool = True
) -> None:
    checkpoint = torch.load(checkpoint_file)
    base = checkpoint["plan"]["base"]
    folder.mkdir(parents=True, exist_ok=True)
    for shortcut in (weights.SKIMMER, weights.SCOUT):  # They fit only the weights before these.
        (folder / shortcut).unlink(missing_ok=True)
    passages = [example.passage for example in examples]
    write_graphs(restored(checkpoint), base, passages, folder, int8=int8)
    tokenizer(base).save(str(folder / weights.TOKENIZER), pretty=False)
    names = {}
    for sort in ("kinds", "roles"):
        known = checkpoint[sort]
        kept = sum(uses >= _FEWEST_USES for uses in known["uses"].values())
        names[sort] = np.array(known["names"][:kept])
        names[f"{sort}_vectors"] = known["vectors"][:kept].half().numpy()
    names["triggers"] = np.array(_triggers(examples, names["kinds"].tolist()))
    np.savez_compressed(folder / weights.NAMES, allow_pickle=False, **names)
    weights.write_manifest(folder, weights.Manifest(inputs=VERSION, base=base))


def _quantize(source: Path, target: Path) -> None:
    graph = onnx.load(source).graph
    # The runtime has no int8 product with a table for each head.
    tables = {each.name for each in graph.initializer if len(each.dims) > 2}
    quantize_dynamic(
        source,
        target,
        nodes_to_exclude=[node.name for node in graph.node if tables.intersection(node.input)],
        op_types_to_quantize=["MatMul", "Gather"],
        per_channel=True,
        # Seven bits, as eight overflow on processors without VNNI and give other results there.
        reduce_range=True,
        weight_type=QuantType.QInt8,
    )
    _halve(target, tables)


def _halve(file: Path, tables: set[str]) -> None:
    """Store the tables in 16 bits. The runtime widens them once, as it loads the graph."""
    model = onnx.load(file)
    for each in (each for each in model.graph.initializer if each.name in tables):
        name, widened = each.name, f"{each.name}_widened"
        each.CopyFrom(from_array(to_array(each).astype(np.float16), name))
        for node in model.graph.node:
            node.input[:] = [widened if own == name else own for own in node.input]
        cast = onnx.helper.make_node("Cast", [name], [widened], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, cast)
    onnx.save(model, file)
