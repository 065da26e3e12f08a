"""The states of a finished encoder for all training text, computed once and kept on disk.

The networks for roles, word classes and guesses read these states and leave the encoder as it is. So an
epoch costs only their own arithmetic, and nothing that they learn can change a frame.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from frameid.files import write_text
from frameid.hardware import cores
from frameid.network.encoding import encode_words, piece_encoder
from frameid.progress import progress
from frameid.streams import in_order
from frameid.text.windows import Window

_WINDOWS_AT_ONCE = 64


@dataclass(frozen=True, eq=False)
class States:
    """Window `i` has the words `starts[i]:starts[i + 1]`. `signature` stands for the encoder and the text."""

    rows: np.ndarray  # (words, 2 * width) in half precision: the mean of each word's pieces
    cases: np.ndarray  # (words,)
    starts: np.ndarray
    signature: str
    standard: tuple[torch.Tensor, torch.Tensor] | None = None  # a gain and a shift, which `take` applies

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def take(self, words: np.ndarray, device: torch.device) -> tuple[torch.Tensor, torch.Tensor]:
        """The states and the cases of an array of words."""
        states = torch.from_numpy(self.rows[words]).to(device).float()
        if self.standard:
            states = torch.addcmul(self.standard[1].to(device), states, self.standard[0].to(device))
        return states, torch.from_numpy(self.cases[words]).to(device).long()


def encode_all(
    encoder: bytes, windows: Sequence[Window], marks: Sequence[int], folder: Path, device: str
) -> States:
    """`folder` keeps the states, so that a killed run goes on. Those of other text or weights are dropped."""
    starts = np.cumsum([0, *(len(window.keys) for window in windows)])
    pieces = np.fromiter((p for window in windows for word in window.pieces for p in (*word, -1)), np.int32)
    signature = hashlib.sha256(encoder + starts.tobytes() + pieces.tobytes() + device.encode()).hexdigest()
    encode, path, receipt = piece_encoder(encoder, device), folder / "states.npy", folder / "states.txt"

    def means(first: int) -> np.ndarray:
        sums, sizes = encode_words(encode, windows[first : first + _WINDOWS_AT_ONCE], marks)
        return sums / sizes[:, None].astype(np.float32)

    noted = receipt.read_text().split() if receipt.exists() and path.exists() else [""]
    if not (done := int(noted[1]) if noted[0] == signature else 0):
        write_text(receipt, f"{signature} 0")
        np.lib.format.open_memmap(path, "w+", np.float16, (int(starts[-1]), means(0).shape[1]))
    rows, firsts = np.load(path, "r+"), range(done, len(windows), _WINDOWS_AT_ONCE)
    results = in_order(means, firsts, min(cores(), torch.get_num_threads()))
    for count, (first, states) in enumerate(progress(results, "Encoding", len(firsts)), 1):
        rows[starts[first] : starts[first] + len(states)] = states
        if count % 100 == 0 or count == len(firsts):
            rows.flush()
            write_text(receipt, f"{signature} {first + _WINDOWS_AT_ONCE}")
    cases = np.fromiter(chain.from_iterable(window.cases for window in windows), np.int8)
    return States(np.asarray(np.load(path, "r")), cases, starts, signature)
