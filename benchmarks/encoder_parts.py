"""Each hand-written part of the encoder against the stock one, on one core."""

import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.harness import Comparison, time_function
from benchmarks.texts import reuters

Work = Callable[[], float]


def _passes(count: int = 600) -> list[list[int]]:
    from frameid.inventory import BUNDLED
    from frameid.model.folder import ModelFolder

    tokenizer = ModelFolder.open(BUNDLED).tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(128)
    return [encoded.ids for encoded in tokenizer.encode_batch(reuters(count))]


def our_graph() -> Work:
    from frameid.inventory import BUNDLED
    from frameid.network.encoding import piece_encoder

    encode, passes = piece_encoder(BUNDLED / "encoder.0.onnx", "cpu"), _passes()

    def work() -> float:
        for some in (passes[start : start + 32] for start in range(0, len(passes), 32)):
            encode(np.concatenate(some), np.array(list(map(len, some))))
        return len(passes)

    return work


def stock_graph(batch: int) -> Work:
    """The same weights through torch's exporter and onnxruntime's quantiser. A batch shares its scales."""
    import onnxruntime
    import torch
    from onnxruntime.quantization import quantize_dynamic

    from frameid.inventory import BUNDLED
    from frameid.network.graph import from_onnx

    options, passes = onnxruntime.SessionOptions(), sorted(_passes(), key=len)
    options.intra_op_num_threads = 1
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exact, rounded = Path(folder) / "exact.onnx", Path(folder) / "rounded.onnx"
        network, example = (
            from_onnx((BUNDLED / "encoder.0.onnx").read_bytes()),
            torch.ones(2, 5, dtype=torch.int64),
        )
        torch.onnx.export(
            network, (example,), exact, input_names=["ids"], dynamic_axes={"ids": [0, 1]}, dynamo=False
        )
        quantize_dynamic(exact, rounded, per_channel=True, reduce_range=True)
        session = onnxruntime.InferenceSession(rounded, options)

    def work() -> float:
        for some in (passes[start : start + batch] for start in range(0, len(passes), batch)):
            session.run(None, {"ids": np.array([ids + [-1] * (len(some[-1]) - len(ids)) for ids in some])})
        return len(passes)

    return work


def training_part(name: str, ours: bool) -> Work:
    """Forward and backward, on a batch of 32 sentences of 24 pieces."""
    import torch
    from torch.nn import functional

    from frameid.network import transformer

    torch.set_num_threads(1)
    states, bias = torch.randn(32, 12, 24, 32, requires_grad=True), torch.zeros(32, 1, 1, 24)
    drop: Callable[..., torch.Tensor] = transformer.drop if ours else functional.dropout
    attend: Callable[..., torch.Tensor] = (
        transformer._attend if ours else functional.scaled_dot_product_attention
    )

    def work(calls: int = 200) -> float:
        for _ in range(calls):
            (drop(states, 0.1) if name == "Dropout" else attend(states, states, states, bias)).backward(
                states.data
            )
        return calls

    work(2)
    return work


def measure() -> list[Comparison]:
    graph = time_function(our_graph)
    rows = [
        Comparison(
            "The encoder's graph",
            graph,
            time_function(stock_graph, batch),
            f"a stock int8 export, {batch} at a time",
            "sentences",
        )
        for batch in (1, 32)
    ]
    for name in ("Dropout", "Attention"):
        timings = (time_function(training_part, name, ours) for ours in (True, False))
        rows.append(Comparison(f"{name} in training", next(timings), next(timings), "torch's own", "batches"))
    return rows
