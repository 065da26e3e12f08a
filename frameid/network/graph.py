"""The encoder as an ONNX graph, and back.

The graph loops over the windows of a call and runs each alone. Nothing is padded, Python's lock stays free
for the whole call, and the int8 scales of activations come from one window, so no other changes its frames.
"""

import json
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from frameid.network.quantisation import NIBBLES, WEIGHT_STEPS, packed, quantise
from frameid.network.transformer import Architecture, Transformer

RUNTIME = "com.microsoft"
_FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "Gelu"}


class _Builder:
    def __init__(self, name: str, weights: dict[str, np.ndarray], int8: bool, by_piece: bool) -> None:
        self.name, self.weights, self.int8, self.by_piece = name, weights, int8, by_piece
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: Any, name: str = "") -> str:
        name = name or f"{self.name}/constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def weight(self, name: str) -> str:
        return self.constant(self.weights[name], name)

    def outputs(self, count: int, kind: str, *inputs: str, **attributes: Any) -> list[str]:
        names = [f"{self.name}/{len(self.nodes)}.{index}" for index in range(count)]
        self.nodes.append(
            helper.make_node(kind, inputs, names, domain=RUNTIME * (kind in _FUSED), **attributes)
        )
        return names

    def __call__(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.outputs(1, kind, *inputs, **attributes)[0]

    def embed(self, ids: str) -> str:
        if not self.int8:
            return self("Gather", self.weight("words"), ids)
        if halved := packed(self.weights["words"]):
            rows, scale = halved
            pairs = self("Cast", self("Gather", self.constant(rows, "words"), ids), to=TensorProto.INT32)
            found = self("Flatten", self("Gather", self.constant(NIBBLES), pairs))
        else:
            rows, scale = quantise(self.weights["words"], 127)
            found = self("Cast", self("Gather", self.constant(rows, "words"), ids), to=TensorProto.FLOAT)
        return self("Mul", found, self("Gather", self.constant(scale[:, None], "words.scale"), ids))

    def linear(self, states: str, name: str) -> str:
        matrix, bias = f"{name}.weight", self.weight(f"{name}.bias")
        if not self.int8:
            return self("Add", self("MatMul", states, self.constant(self.weights[matrix].T, matrix)), bias)
        rows, scale = quantise(self.weights[matrix], WEIGHT_STEPS)
        stored = self.constant(rows.T, matrix), self.constant(scale, f"{matrix}.scale")
        if not self.by_piece:
            return self("DynamicQuantizeMatMul", states, *stored, "", bias)
        extremes = self("ReduceMax", self("Abs", states), self.constant([-1]))
        extremes = self("Max", extremes, self.constant(np.float32(1e-6)))
        product = self("DynamicQuantizeMatMul", self("Div", states, extremes), *stored)
        return self("Add", self("Mul", product, extremes), bias)

    def sum_and_norm(self, one: str, other: str, name: str, shape: Architecture) -> str:
        affine = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self("LayerNormalization", self("Add", one, other), *affine, epsilon=shape.epsilon)


def _one_window(node: _Builder, ids: str, shape: Architecture) -> str:
    """(pieces,) ids to (pieces, 2 * width) states: those of the middle layer, then those of the last."""
    length, zero = node("Shape", ids), node.constant([0])
    positions = node("Slice", node.weight("positions"), zero, length)
    states = node.sum_and_norm(node("Unsqueeze", node.embed(ids), zero), positions, "norm", shape)
    bias = []
    if shape.relative:
        corner = node.constant([0, 0]), node("Concat", length, length, axis=0), node.constant([2, 3])
        bias = ["", "", node("Slice", node.weight("distance_bias"), *corner)]
    middle = states
    for index in range(shape.layers):
        layer, middle = f"layers.{index}", states if index == shape.middle else middle
        qkv = node.outputs(3, "Split", node.linear(states, f"{layer}.qkv"), axis=-1, num_outputs=3)
        mixed = node.linear(node("MultiHeadAttention", *qkv, *bias, num_heads=shape.heads), f"{layer}.mix")
        states = node.sum_and_norm(states, mixed, f"{layer}.mix_norm", shape)
        inner = node("Gelu", node.linear(states, f"{layer}.up"))
        states = node.sum_and_norm(states, node.linear(inner, f"{layer}.down"), f"{layer}.down_norm", shape)
    return node("Squeeze", node("Concat", middle, states, axis=2), zero)


def to_onnx(
    shape: Architecture, weights: dict[str, torch.Tensor], *, int8: bool, by_piece: bool = False
) -> bytes:
    """Inputs: `ids`, all windows end to end, and their `lengths`. Output: a row of states for each id.

    `by_piece` gives each piece's activations a scale of their own. It costs a little time, and saves an
    encoder in which a few pieces have far larger ones than the rest.
    """
    tensor, sequence = helper.make_tensor_value_info, helper.make_tensor_sequence_value_info
    outer = _Builder("call", {}, int8, by_piece)
    inner = _Builder("window", {name: weight.numpy() for name, weight in weights.items()}, int8, by_piece)
    windows = outer("SplitToSequence", "ids", "lengths")
    done = inner("SequenceInsert", "before", _one_window(inner, inner("SequenceAt", windows, "turn"), shape))
    state = [tensor("turn", TensorProto.INT64, []), tensor("more", TensorProto.BOOL, [])]
    body = helper.make_graph(
        inner.nodes,
        "window",
        [*state, sequence("before", TensorProto.FLOAT, None)],
        [state[1], sequence(done, TensorProto.FLOAT, None)],
        inner.constants,
    )
    parts = outer("Loop", outer("SequenceLength", windows), "", outer("SequenceEmpty"), body=body)
    states = tensor(
        outer("ConcatFromSequence", parts, axis=0), TensorProto.FLOAT, ["pieces", 2 * shape.width]
    )
    inputs = [tensor("ids", TensorProto.INT64, ["pieces"]), tensor("lengths", TensorProto.INT64, ["windows"])]
    model = helper.make_model(
        helper.make_graph(outer.nodes, "encoder", inputs, [states], doc_string=json.dumps(shape)),
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(RUNTIME, 1)],
        ir_version=9,
    )
    return model.SerializeToString()


def from_onnx(model: bytes) -> Transformer:
    """The stored weights in torch, which runs them on a GPU."""
    graph = onnx.load_from_string(model).graph
    (loop,) = (node for node in graph.node if node.op_type == "Loop")
    stored = {
        constant.name: torch.tensor(numpy_helper.to_array(constant))
        for constant in loop.attribute[0].g.initializer
        if "/" not in constant.name
    }
    if stored["words"].dtype == torch.uint8:
        stored["words"] = torch.from_numpy(NIBBLES[stored["words"].numpy()]).flatten(1)
    weights = {
        name: w * stored.get(f"{name}.scale", 1.0) for name, w in stored.items() if ".scale" not in name
    }
    weights |= {
        name: w.T.contiguous() for name, w in weights.items() if name.endswith(".weight") and w.ndim == 2
    }
    return Transformer.from_weights(Architecture(*json.loads(graph.doc_string)), weights)
