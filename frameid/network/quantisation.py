"""Matrices as integers of 8 bits, or of 4."""

import numpy as np

WEIGHT_STEPS = 63  # 7 bits: processors without VNNI add two products in 16 bits, which 8 would overflow
NIBBLE_STEPS = 7
NIBBLES = (np.stack(np.divmod(np.arange(256), 16), 1) - NIBBLE_STEPS).astype(np.float32)
"""The two integers that each byte of `packed` stands for."""


def quantise(matrix: np.ndarray, steps: int = 127) -> tuple[np.ndarray, np.ndarray]:
    """Integers up to `steps`, and a scale for each row."""
    scale = np.maximum(np.abs(matrix).max(1), 1e-12) / np.float32(steps)
    return np.round(matrix / scale[:, None]).astype(np.int8), scale


def to_nibbles(matrix: np.ndarray) -> np.ndarray:
    """The nearest matrix that `packed` stores without loss."""
    rows, scale = quantise(matrix, NIBBLE_STEPS)
    return rows * scale[:, None]


def packed(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """Two numbers to a byte, and a scale for each row; or None, if that would change the matrix."""
    rows, scale = quantise(matrix, NIBBLE_STEPS)
    if not np.allclose(rows * scale[:, None], matrix, 1e-5, 0):
        return None
    nibbles = (rows + NIBBLE_STEPS).astype(np.uint8)
    return nibbles[:, ::2] * np.uint8(16) + nibbles[:, 1::2], scale
