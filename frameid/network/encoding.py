"""From windows to a state for each of their words: onnxruntime on the CPU, torch on a GPU."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

import numpy as np

from frameid.hardware import torch_device
from frameid.network.sessions import open_graph
from frameid.text.windows import ONE_PASS, Window, cut_up

type PieceEncoder = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""From the piece ids of several passes, end to end, and the length of each, to a row of states per piece."""

_REMEMBERED = 1024  # passes


def device_named(name: str) -> str:
    """The device that "auto" stands for here; any other name as it is."""
    return name if name != "auto" else str(torch_device()) if find_spec("torch") else "cpu"


def _in_torch(model: bytes, device_name: str) -> PieceEncoder:
    import torch

    from frameid.network.graph import from_onnx

    device = torch_device(device_name)
    transformer = from_onnx(model).to(device)

    @torch.inference_mode()
    def encode(flat: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        ids = np.full((len(lengths), lengths.max()), -1)
        ids[np.arange(ids.shape[1]) < lengths[:, None]] = flat
        padded = torch.from_numpy(ids).to(device)
        return torch.cat(transformer(padded), 2)[padded >= 0].cpu().numpy()

    return encode


def piece_encoder(model: Path | bytes, device: str) -> PieceEncoder:
    if device != "cpu":
        return _in_torch(model if isinstance(model, bytes) else model.read_bytes(), device)
    graph = open_graph(model)
    return lambda ids, lengths: graph(ids, lengths)[0]


def remembering(encoder: PieceEncoder) -> PieceEncoder:
    """The same encoder, which does not run its latest passes again."""
    known: dict[bytes, np.ndarray] = {}

    def encode(flat: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        passes = [ids.tobytes() for ids in np.split(flat, lengths.cumsum()[:-1])]
        own = {key: rows for key in passes if (rows := known.get(key)) is not None}
        if new := [key for key in dict.fromkeys(passes) if key not in own]:
            sizes = np.array([len(key) // flat.itemsize for key in new], np.int64)
            states = encoder(np.frombuffer(b"".join(new), flat.dtype), sizes)
            own.update(zip(new, np.split(states, sizes.cumsum()[:-1]), strict=True))
            known.update(own)
            for key in list(known)[:-_REMEMBERED]:
                known.pop(key, None)
        return np.concatenate([own[key] for key in passes])

    return encode


def sum_rows(rows: np.ndarray, places: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The sums of `rows[places]`, taken `sizes` at a time. Most sizes are 1, so this beats `reduceat`."""
    firsts = sizes.cumsum() - sizes
    sums = rows[places[firsts]]
    for step in range(1, sizes.max(initial=0)):
        longer = np.flatnonzero(sizes > step)
        sums[longer] += rows[places[firsts[longer] + step]]
    return sums


def encode_words(
    encoder: PieceEncoder, windows: Sequence[Window], marks: Sequence[int]
) -> tuple[np.ndarray, np.ndarray]:
    """For each word of each window: the sum of its pieces' states, and their number.

    A window that is too long for the encoder takes several overlapping passes.
    """
    ids: list[int] = []
    lengths: list[int] = []
    places: list[int] = []
    for window in windows:
        pieces = window.pieces
        for start, end, own in cut_up(pieces, ONE_PASS):
            first = len(ids) + 1 + sum(map(len, pieces[start : own.start]))
            places += range(first, first + sum(map(len, pieces[own.start : own.stop])))
            one = [marks[0], *chain.from_iterable(pieces[start:end]), marks[1]]
            ids += one
            lengths.append(len(one))
    sizes = np.array([len(word) for window in windows for word in window.pieces], np.intp)
    states = encoder(np.array(ids, np.int64), np.array(lengths, np.int64))
    return sum_rows(states, np.array(places, np.intp), sizes), sizes
