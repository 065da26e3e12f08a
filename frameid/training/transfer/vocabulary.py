"""Cutting a multilingual encoder down to the word pieces of a few languages, and to its lower layers."""

import json
import math
import unicodedata
from collections import Counter

import torch
from tokenizers import Tokenizer

from frameid.network.quantisation import to_nibbles
from frameid.network.transformer import Transformer

_PRIOR_WORDS = 3e6  # the tokenizer's own frequencies count as a text of this size; they stand for names


def _is_latin(piece: str) -> bool:
    return all(
        ord(letter) < 0x250 or unicodedata.category(letter)[0] == "P" or letter in "▁€" for letter in piece
    )


def cut(
    transformer: Transformer, tokenizer: Tokenizer, words: Counter[str], pieces: int, layers: int
) -> tuple[Transformer, Tokenizer]:
    """Keeps the `pieces` that `words` use most. Any other word in their script is spelt in smaller ones.

    Only a unigram tokenizer, as XLM-R has, can lose pieces so; another stays whole. The embeddings are
    rounded to 4 bits before any training, since twice the pieces are worth more than their precision.
    """
    tokenizer.no_padding()
    stored, weights = json.loads(tokenizer.to_str()), transformer.state_dict()
    if (model := stored["model"])["type"] == "Unigram":
        uses: Counter[int] = Counter()
        spelt = tokenizer.encode_batch_fast([f" {word}" for word in words], add_special_tokens=False)
        for encoding, count in zip(spelt, words.values(), strict=True):
            for piece in encoding.ids:
                uses[piece] += count
        marks = max(model["unk_id"], *tokenizer.encode("").ids)  # these keep their numbers

        def worth(piece: int) -> float:
            text, score = model["vocab"][piece]
            if piece <= marks or (_is_latin(text) and len(text.lstrip("▁")) <= 1):
                return math.inf
            return uses[piece] + _PRIOR_WORDS * math.exp(score) * (score < 0 and _is_latin(text))

        kept = sorted(sorted(range(len(model["vocab"])), key=worth, reverse=True)[:pieces])
        model["vocab"] = [
            (text, round(score, 3)) for text, score in (model["vocab"][piece] for piece in kept)
        ]
        weights["words"] = torch.from_numpy(to_nibbles(weights["words"][kept].numpy()))
        stored["added_tokens"] = [token for token in stored["added_tokens"] if token["id"] <= marks]
    shape = transformer.shape._replace(
        vocabulary=len(weights["words"]), layers=min(layers, transformer.shape.layers)
    )
    dropped = tuple(f"layers.{layer}." for layer in range(shape.layers, transformer.shape.layers))
    weights = {name: weight for name, weight in weights.items() if not name.startswith(dropped)}
    return Transformer.from_weights(shape, weights), Tokenizer.from_str(json.dumps(stored))
