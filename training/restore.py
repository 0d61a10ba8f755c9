"""A folder of weights -> the network again, as near as int8 allows. No checkpoint is needed."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array

from discovery.reader import weights
from training.fit import Plan
from training.network import Network


def _parameters(file: Path) -> dict[str, torch.Tensor]:
    graph = onnx.load(file).graph
    found = {each.name: to_array(each).astype(np.float32) for each in graph.initializer}
    for name in [n.removesuffix("_quantized") for n in found if n.endswith("_quantized")]:
        steps = found[f"{name}_quantized"] - found[f"{name}_zero_point"]
        found[name] = steps * found[f"{name}_scale"]
    # A product's weights are nameless and transposed. Its node is named as "/layers.0/widen/…".
    for node in graph.node:
        if (
            node.op_type.startswith("MatMul")
            and (table := node.input[1].removesuffix("_quantized")) in found
        ):
            path = node.name.split("/")[1:-1]
            if len(path) > 1 and path[1].startswith(f"{path[0]}."):
                del path[0]
            found[".".join([*path, "weight"])] = found[table].T
    for name in [n.removesuffix(".damping") for n in found if n.endswith(".damping")]:
        found[f"{name}.weight"] = found[f"{name}.weight"] * found[f"{name}.damping"]
    return {name: torch.tensor(values) for name, values in found.items()}


def network_in(folder: Path) -> Network:
    network = Network(weights.read_manifest(folder).base, Plan().branch_layers)
    for name in weights.GRAPHS:
        part, found = network.get_submodule(name), _parameters(folder / f"{name}.onnx")
        part.load_state_dict({key: found[key] for key in part.state_dict()})
    return network.eval().requires_grad_(False)
