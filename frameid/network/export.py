"""The networks for roles and for words as ONNX graphs, and back.

torch traces the graph, so each network is written once. The weights keep their names inside it: large
matrices as int8 where the caller allows, and the rest in half precision.
"""

import io
import json
import warnings
from collections.abc import Collection
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from frameid.network.graph import RUNTIME
from frameid.network.integer_lstm import in_integers
from frameid.network.quantisation import WEIGHT_STEPS, quantise
from frameid.network.roles import RoleArchitecture, RoleNetwork
from frameid.network.words import WordArchitecture, WordNetwork

_PER_TARGET = "views."


def _trace(network: nn.Module, inputs: dict[str, tuple[Tensor, int]], outputs: list[str]) -> onnx.ModelProto:
    """`inputs` has an example of each, and how many of its first axes vary."""
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # of deprecation; the newer exporter unrolls an LSTM
        torch.onnx.export(
            network,
            tuple(example for example, _ in inputs.values()),
            file,  # type: ignore[arg-type]
            export_params=False,
            do_constant_folding=False,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: list(range(axes)) for name, (_, axes) in inputs.items()},
            opset_version=18,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())


def _with_weights(model: onnx.ModelProto, network: Any, int8: Collection[str]) -> bytes:
    """`int8` are the beginnings of the names of the layers that compute in integers."""
    graph, weights = model.graph, {name: w.cpu().numpy() for name, w in network.state_dict().items()}
    matrices = {name for name, w in weights.items() if w.ndim == 2 and name.startswith(tuple(int8))}
    transposed = {
        n.output[0]: n.input[0] for n in graph.node if n.op_type == "Transpose" and n.input[0] in matrices
    }
    stored, nodes = {}, []
    for name, weight in weights.items():
        if name in transposed.values():
            rows, stored[f"{name}.scale"] = quantise(weight, WEIGHT_STEPS)
            stored[f"{name}.int8"] = rows.T
        else:
            stored[f"{name}.half"] = weight.astype(np.float16)
            nodes.append(helper.make_node("Cast", [f"{name}.half"], [name], to=TensorProto.FLOAT))
    for node in graph.node:
        if node.op_type == "MatMul" and (matrix := transposed.get(node.input[1])):
            inputs = [node.input[0], f"{matrix}.int8", f"{matrix}.scale"]
            nodes.append(helper.make_node("DynamicQuantizeMatMul", inputs, node.output, domain=RUNTIME))
        elif node.op_type == "LSTM" and (layer := node.name.replace("/", ".")[1:-5]).startswith(tuple(int8)):
            nodes += in_integers(node, layer, weights, pinned=layer.startswith(_PER_TARGET))
        elif node.output[0] not in (*transposed, *weights):  # torch makes equal weights copies of one
            nodes.append(node)
    whole = helper.make_graph(
        nodes,
        type(network).__name__,
        [given for given in graph.input if given.name not in weights],
        graph.output,
        [numpy_helper.from_array(value, name) for name, value in stored.items()],
        doc_string=json.dumps(network.architecture),
    )
    opsets = [*model.opset_import, helper.make_opsetid(RUNTIME, 1)]
    return helper.make_model(whole, opset_imports=opsets, ir_version=9).SerializeToString()


def _stored(model: bytes) -> tuple[list[Any], dict[str, Tensor]]:
    graph = onnx.load_from_string(model).graph
    stored = {tuple(item.name.rsplit(".", 1)): numpy_helper.to_array(item) for item in graph.initializer}
    weights = {
        name: torch.tensor(value if kind == "half" else (value * stored[name, "scale"]).T).float()
        for (name, kind), value in stored.items()
        if kind != "scale"
    }
    return json.loads(graph.doc_string), weights


def roles_to_onnx(network: RoleNetwork, *, int8: bool) -> bytes:
    """No target's rounding depends on another: their LSTMs are pinned, and their other layers stay float."""
    states, width = network.architecture.states, network.architecture.width
    inputs = {
        "states": (torch.zeros(5, states), 1),
        "word_cases": (torch.zeros(5, dtype=torch.int64), 1),
        "marks": (torch.ones(2, 5), 2),
        "roles": (torch.zeros(2, 3, width), 2),
    }
    model = _trace(network.cpu(), inputs, ["firsts", "lasts", "logits"])
    return _with_weights(model, network, ("join.", "sentence.", "narrow.", _PER_TARGET) if int8 else ())


def roles_from_onnx(model: bytes) -> RoleNetwork:
    sizes, weights = _stored(model)
    network = RoleNetwork(RoleArchitecture(*sizes))
    network.load_state_dict(weights)
    return network


def words_to_onnx(network: WordNetwork, *, int8: bool) -> bytes:
    numbers = torch.zeros(5, dtype=torch.int64)
    inputs = {
        "states": (torch.zeros(5, network.architecture.states), 1),
        "word_cases": (numbers, 1),
        "asked": (numbers[:2], 1),
    }
    model = _trace(network.cpu(), inputs, ["word_classes", "senses"])
    return _with_weights(model, network, ("project.", "sense.", "frames.", "table.") if int8 else ())


def words_from_onnx(model: bytes) -> WordNetwork:
    sizes, weights = _stored(model)
    network = WordNetwork(WordArchitecture(*sizes))
    network.load_state_dict(weights)
    return network
