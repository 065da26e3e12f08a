"""A stand-in for an encoder, several hundred times as fast: a text is the weighted sum of its word pieces."""

from collections.abc import Callable, Sequence
from copy import copy
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from frameid.embeddings.vectors import Vectors, normalise
from frameid.lexicon.sparse import incidence, scale_rows
from frameid.lexicon.vectors.embedders import Embedder

type Tokenize = Callable[[Sequence[str]], list[list[int]]]

_FADING = 0.35
"""A piece at position p weighs p to the minus this: a gloss names its word and its kind first."""
_COMMON = 3e-3
"""The relative frequency at which a piece weighs half."""


def word_pieces(model: str) -> tuple[Tokenize, np.ndarray]:
    """An encoder's tokenizer, and its input vector for each piece."""
    import torch

    from frameid.embeddings import hub

    tokenizer, network = hub.load(model, torch.device("cpu"))
    plain = copy(tokenizer.backend_tokenizer)  # it is faster, and threads can share it
    plain.no_padding()
    plain.no_truncation()
    return (
        lambda texts: [text.ids for text in plain.encode_batch_fast(list(texts), add_special_tokens=False)],
        network.get_input_embeddings().weight.detach().float().numpy(),
    )


class StaticEncoder:
    """The pieces' vectors are fitted to `examples`: first one linear map of the encoder's input vectors,
    which also serves pieces that no example has, then a correction for each piece."""

    def __init__(self, examples: Vectors, tokenize: Tokenize, inputs: np.ndarray) -> None:
        from sklearn.linear_model import Ridge

        self._tokenize, self._inputs = tokenize, normalise(inputs)
        counts = self._counts(examples.keys)
        self._rarity = _COMMON / (_COMMON + counts.sum(axis=0) / counts.sum())
        pieces = self._weighted(counts)
        summed = pieces @ self._inputs
        linear = Ridge(1.0).fit(summed, examples.matrix)
        correction = Ridge(0.5, fit_intercept=False, solver="sparse_cg", max_iter=10)
        correction.fit(pieces, examples.matrix - linear.predict(summed))
        self._table = (self._inputs @ linear.coef_.T + correction.coef_.T).astype(np.float32)
        self._bias = linear.intercept_

    def _counts(self, texts: Sequence[str]) -> csr_array:
        ids = self._tokenize(texts)
        lengths = np.array([len(row) for row in ids])
        rows = np.repeat(np.arange(len(ids)), lengths)
        positions = 1 + np.arange(len(rows)) - (lengths.cumsum() - lengths)[rows]
        columns = np.fromiter(chain.from_iterable(ids), np.int64)
        return incidence(rows, columns, (len(ids), len(self._inputs)), positions**-_FADING)

    def _weighted(self, counts: csr_array) -> csr_array:
        pieces = counts.multiply(self._rarity[None]).tocsr()
        return scale_rows(pieces, 1 / np.maximum(np.linalg.norm(pieces @ self._inputs, axis=1), 1e-6))

    def __call__(self, texts: Sequence[str], model: str = "") -> np.ndarray:
        return self._weighted(self._counts(texts)) @ self._table + self._bias


def with_static_encoder(embedder: Embedder) -> Embedder:
    """The stored vectors stay exact; other texts get those of a `StaticEncoder` fitted to them."""
    return Embedder(
        embedder.stored, embedder.model, StaticEncoder(embedder.stored, *word_pieces(embedder.model))
    )
