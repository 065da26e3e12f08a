"""Vectors of words in their sentences, from a pretrained encoder."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from frameid.embeddings import hub
from frameid.hardware import torch_device

_WINDOW = 128


@dataclass(frozen=True)
class ContextEncoder:
    model: str = hub.DEFAULT_MODEL
    device: str = "auto"

    def texts(self, texts: Sequence[str]) -> np.ndarray:
        return hub.encode(texts, self.model, max_tokens=48, device=self.device)

    def spans(self, texts: Sequence[str], spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean state of each span (rows of text, start, end) and of each text, however long that is."""
        tokenizer, network = hub.load(self.model, torch_device(self.device))
        words = np.zeros((len(spans), network.config.hidden_size), np.float32)
        wholes = np.zeros((len(texts), network.config.hidden_size), np.float32)
        if not len(spans):
            return words, wholes
        windows = tokenizer(
            list(texts),
            truncation=True,
            max_length=_WINDOW,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        ids, offsets, owners = windows.input_ids, windows.offset_mapping, windows.overflow_to_sample_mapping
        spans_of = defaultdict(list)
        for row, text in enumerate(spans[:, 0].tolist()):
            spans_of[text].append(row)
        pieces = np.zeros((len(spans), 1), np.float32)
        for batch, states in hub.last_states(network, ids):
            for window, state in zip(batch, states.float().cpu().numpy(), strict=True):
                rows, (starts, ends) = spans_of[owners[window]], np.array(offsets[window]).T
                inside = ((spans[rows, 1:2] < ends) & (starts < spans[rows, 2:3])).astype(np.float32)
                words[rows] += inside @ state
                pieces[rows] += inside.sum(1, keepdims=True)
                wholes[owners[window]] += state.mean(0)
        words /= np.maximum(pieces, 1)
        return words, wholes / np.bincount(owners).astype(np.float32)[:, None]
