"""Vectors of words and short texts from a pretrained encoder."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch

from frameid.errors import FrameIdError
from frameid.hardware import fast_dtype, side_by_side, torch_device
from frameid.progress import progress

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH_TOKENS = 1024  # keeps a layer's activations in the processor's cache


def split_revision(model: str) -> tuple[str, str | None]:
    """`owner/name@revision` names one state of a hub model. A folder has no revision, whatever its name."""
    name, _, revision = model.partition("@")
    return (model, None) if Path(model).is_dir() else (name, revision or None)


@lru_cache(maxsize=1)
def load(model: str, device: torch.device) -> tuple[Any, Any]:
    """The tokenizer and the network, in the device's fastest precision."""
    from transformers import AutoModel, AutoTokenizer
    from transformers.utils import logging

    logging.disable_progress_bar()
    name, revision = split_revision(model)
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
        network = AutoModel.from_pretrained(
            name, revision=revision, use_safetensors=True, dtype=fast_dtype(device)
        )
    except (OSError, ValueError) as error:
        raise FrameIdError(
            f"The encoder '{model}' cannot be loaded. Name a hub model or a folder with safetensors "
            f"weights; the first use of a hub model needs the network. ({str(error).splitlines()[0]})"
        ) from error
    return tokenizer, network.to(device).eval()


def batches(lengths: np.ndarray, tokens: int) -> Iterator[np.ndarray]:
    """Rows of one length together, so that nothing is padded."""
    for length in np.unique(lengths[lengths > 0]):
        rows = np.flatnonzero(lengths == length)
        yield from np.array_split(rows, min(len(rows), -(-len(rows) * length // tokens)))


def last_states(network: Any, pieces: Sequence[Sequence[int]]) -> Iterator[tuple[np.ndarray, torch.Tensor]]:
    """For batch after batch of `pieces`: their rows, and their states of shape (rows, pieces, dimensions)."""
    on_gpu = network.device.type == "cuda"

    @torch.inference_mode()
    def run(rows: np.ndarray) -> torch.Tensor:
        return network(input_ids=torch.tensor([pieces[row] for row in rows], device=network.device))[0]

    lengths = np.array([len(row) for row in pieces], dtype=np.int64)
    groups = list(batches(lengths, _BATCH_TOKENS * (32 if on_gpu else 1)))
    states = map(run, groups) if on_gpu else side_by_side(run, groups)
    return zip(groups, progress(states, "Encoding", len(groups)), strict=True)


def encode(
    texts: Sequence[str], model: str = DEFAULT_MODEL, *, max_tokens: int = 128, device: str = "auto"
) -> np.ndarray:
    """The mean of each text's last hidden states, as float32 of shape (texts, dimensions), not normalised.

    A text is cut after `max_tokens` pieces. Texts that the tokenizer cannot tell apart are encoded once.
    """
    tokenizer, network = load(model, torch_device(device))
    distinct: dict[tuple[int, ...], int] = {}
    row_of = np.empty(len(texts), dtype=np.int64)
    for start in range(0, len(texts), 10_000):
        part = list(texts[start : start + 10_000])
        ids = tokenizer(part, truncation=True, max_length=max_tokens, return_attention_mask=False).input_ids
        row_of[start : start + len(part)] = [distinct.setdefault(tuple(row), len(distinct)) for row in ids]
    matrix = np.zeros((len(distinct), network.config.hidden_size), dtype=np.float32)
    for rows, states in last_states(network, list(distinct)):
        matrix[rows] = states.mean(1, dtype=torch.float32).cpu().numpy()
    return matrix[row_of]
