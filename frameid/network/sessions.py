"""Opening an ONNX graph. This module and `encoding` need no torch."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

type Graph = Callable[..., list[np.ndarray]]
"""From a graph's inputs, in order, to its outputs. Threads may call it at once."""


def open_graph(model: Path | bytes, *, fold_constants: bool = False) -> Graph:
    import onnxruntime

    options, levels = onnxruntime.SessionOptions(), onnxruntime.GraphOptimizationLevel
    options.intra_op_num_threads = 1  # a call per core scales better than all cores on one sentence
    # Higher levels add SkipLayerNormalization, which is five times slower than the two operators it replaces.
    options.graph_optimization_level = levels.ORT_ENABLE_BASIC if fold_constants else levels.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    names = [given.name for given in session.get_inputs()]
    return lambda *inputs: session.run(None, dict(zip(names, inputs, strict=True)))


def by_sentence(
    graph: Path, device: str, kind: Literal["roles", "words"]
) -> Callable[[Sequence[Sequence[np.ndarray]]], Sequence[Sequence[np.ndarray]]]:
    """From each sentence's inputs to its outputs: onnxruntime on the CPU, torch on a GPU."""
    if device == "cpu":
        one = open_graph(graph, fold_constants=True)
        return lambda inputs: [one(*each) for each in inputs]
    from frameid.network.batched import BatchedRoles, BatchedWords

    return (BatchedRoles if kind == "roles" else BatchedWords)(graph.read_bytes(), device)
