"""An LSTM of an ONNX graph in integers.

onnxruntime scales a batch's inputs and states to their extremes, so one row would change another's rounding.
A `pinned` LSTM has two further inputs and two further units, which always hold those extremes.
"""

from collections.abc import Mapping

import numpy as np
import onnx
from onnx import helper, numpy_helper

from frameid.network.graph import RUNTIME
from frameid.network.quantisation import WEIGHT_STEPS, quantise

_EXTREME = 8.0  # inputs are normalised, and hardly any is larger
_OPEN = 30.0  # a bias that saturates a gate
_PINS = np.array([[_OPEN, _OPEN], [_OPEN, _OPEN], [_OPEN, _OPEN], [_OPEN, -_OPEN]], np.float32)


def _gates(weights: Mapping[str, np.ndarray], name: str) -> np.ndarray:
    """(directions, gates, units, …). ONNX has the gates in another order than torch."""
    return np.array([np.split(weights[f"{name}_l0{side}"], 4) for side in ("", "_reverse")])[:, [0, 3, 1, 2]]


def in_integers(
    lstm: onnx.NodeProto, name: str, weights: Mapping[str, np.ndarray], *, pinned: bool
) -> list[onnx.NodeProto]:
    """The nodes that take the place of `lstm`, whose torch weights start with `name`."""
    nodes: list[onnx.NodeProto] = []

    def node(kind: str, *inputs: str, **attributes: object) -> str:
        nodes.append(helper.make_node(kind, inputs, [f"{name}/{len(nodes)}"], **attributes))  # type: ignore[arg-type]
        return nodes[-1].output[0]

    def constant(value: object) -> str:
        return node("Constant", value=numpy_helper.from_array(np.asarray(value)))

    more, matrices, scales = 2 * pinned, [], []
    for kind in ("ih", "hh"):
        padded = np.pad(_gates(weights, f"{name}.weight_{kind}"), ((0, 0), (0, 0), (0, more), (0, more)))
        rows, scale = quantise(padded.reshape(-1, padded.shape[3]), WEIGHT_STEPS)
        matrices.append(constant(rows.reshape(2, -1, rows.shape[1]).transpose(0, 2, 1)))
        scales += [constant(scale.reshape(2, -1)), constant(np.zeros_like(scale, np.int8).reshape(2, -1))]
    bias = sum(_gates(weights, f"{name}.bias_{kind}") for kind in ("ih", "hh"))
    units, states = padded.shape[2] - more, lstm.input[0]
    bias = np.concatenate([bias, np.broadcast_to(_PINS[:, :more], (2, 4, more))], 2).reshape(2, -1)
    if pinned:
        extremes = [constant(np.float32(value)) for value in (-_EXTREME, _EXTREME)]
        states = node("Clip", states, *extremes)
        for extreme in extremes:
            states = node("Pad", states, constant([0, 0, 0, 0, 0, 1]), extreme)
    inputs = states, *matrices, constant(np.hstack([bias, 0 * bias])), "", "", "", "", *scales
    output = node(
        "DynamicQuantizeLSTM", *inputs, domain=RUNTIME, direction="bidirectional", hidden_size=units + more
    )
    nodes.append(helper.make_node("Slice", [output, *map(constant, ([0], [units], [3]))], lstm.output[:1]))
    return nodes
