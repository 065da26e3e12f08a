"""The words of a language with their synsets."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from frameid.lexicon.lemmas import FRAMENET_POS
from frameid.wordnet.languages import read_lemmas

type WordSenses = dict[str, dict[int, float]]
"""For each lemma.pos, its synsets and their estimated shares of its use."""

_TRUST = {"wn-data-fra.tab": 0.3}
"""WOLF was built automatically, and gives many words senses of their English translations alone."""


def shares(weights: Mapping[int, float]) -> dict[int, float]:
    total = sum(weights.values())
    return {synset: weight / total for synset, weight in weights.items()}


def read_word_senses(files: Sequence[Path], index: Mapping[str, int], counts: np.ndarray) -> WordSenses:
    """The wordnets give no sense frequencies, so a sense weighs by how many of them list it, and by how
    common its synset is in English. `index` gives each synset's place in the tag `counts`."""
    weight = np.sqrt(1 + counts).tolist()
    words: WordSenses = defaultdict(dict)
    for path in files:
        for key, lemmas in read_lemmas([path]).items():
            if (synset := index.get(key)) is not None:
                for lemma in lemmas:
                    senses = words[f"{lemma}.{FRAMENET_POS[key[-1]]}"]
                    senses[synset] = senses.get(synset, 0) + _TRUST.get(path.name, 1) * weight[synset]
    return {lu: shares(senses) for lu, senses in words.items()}


def sense_table(words: WordSenses) -> pd.DataFrame:
    rows = [(lu, synset, share) for lu, senses in words.items() for synset, share in senses.items()]
    return pd.DataFrame(rows, columns=["lu", "synset", "share"])
