"""IMAGINED vectors (Collell et al. 2017): a learned map from word vectors to visual vectors."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import nn

from frameid.embeddings.imagined.settings import ImaginedSettings
from frameid.embeddings.vectors import Vectors, normalise
from frameid.embeddings.words.vocabulary import find
from frameid.errors import FrameIdError
from frameid.hardware import one_thread

type Senses = Mapping[int, list[int]]
"""For a row of the word vectors, the rows of its synsets among the visual vectors."""


def pictured_words(words: Vectors, visual: Vectors, lemmas: Mapping[str, Sequence[str]]) -> Senses:
    """Pair words and pictures by sense. `lemmas` gives the words of each synset, in any one language."""
    senses = defaultdict(set)
    for picture, synset in enumerate(visual.keys):
        for lemma in lemmas.get(synset, ()):
            if (word := find(words, (lemma, lemma.lower()))) >= 0:
                senses[word].add(picture)
    return {word: sorted(senses[word]) for word in sorted(senses)}


def _targets(visual: Vectors, senses: Senses) -> np.ndarray:
    return normalise(np.stack([visual.matrix[pictures].mean(0) for pictures in senses.values()]))


def _map(
    words: Vectors, visual: Vectors, senses: Senses, settings: ImaginedSettings, rows: list[int]
) -> np.ndarray:
    """Fit the map on `senses` by cosine distance, and apply it to the words in `rows`."""
    if not senses:
        raise FrameIdError(
            "Too few words have both a word vector and a pictured synset to learn IMAGINED vectors. "
            "Check that the word vectors are of this language, or give images of more synsets."
        )
    inputs = torch.from_numpy(normalise(words.matrix[list(senses)]))
    targets = torch.from_numpy(_targets(visual, senses))
    with torch.random.fork_rng(devices=[]), one_thread():
        torch.default_generator.manual_seed(settings.seed)
        network = nn.Sequential(
            nn.Linear(words.dim, settings.hidden),
            nn.Tanh(),
            nn.Dropout(settings.dropout),
            nn.Linear(settings.hidden, visual.dim),
        )
        optimiser = torch.optim.Adam(network.parameters(), settings.learning_rate, fused=True)
        for _ in range(settings.epochs):
            for batch in torch.randperm(len(inputs)).split(settings.batch_size):
                optimiser.zero_grad()
                (1 - torch.cosine_similarity(network(inputs[batch]), targets[batch])).mean().backward()
                optimiser.step()
    with torch.no_grad():
        return normalise(network.eval()(torch.from_numpy(normalise(words.matrix[rows]))).numpy())


def imagine(words: Vectors, visual: Vectors, senses: Senses, settings: ImaginedSettings) -> Vectors:
    """A visual vector of length 1 for every word."""
    return Vectors(words.keys, _map(words, visual, senses, settings, list(range(len(words)))))


def check_held_out(
    words: Vectors, visual: Vectors, senses: Senses, settings: ImaginedSettings
) -> dict[str, float]:
    """Hold out synsets with all their words, and see how near those words are mapped to their pictures.

    `top1` and `top10` tell how often a word's own synset is among the nearest held-out ones, in percent.
    """
    pictured = sorted({picture for pictures in senses.values() for picture in pictures})
    shuffled = np.random.default_rng(settings.seed).permutation(pictured)
    held = np.sort(shuffled[: max(1, round(settings.held_out * len(pictured)))])
    unseen = set(held.tolist())
    test = {word: pictures for word, pictures in senses.items() if unseen.intersection(pictures)}
    train = {word: pictures for word, pictures in senses.items() if word not in test}
    mapped = _map(words, visual, train, settings, list(test))
    targets = _targets(visual, test)
    nearest = held[np.argsort(-mapped @ normalise(visual.matrix[held]).T, axis=1, kind="stable")]
    own = np.array([np.isin(row, pictures) for row, pictures in zip(nearest, test.values(), strict=True)])
    return {
        "words": len(senses),
        "held_out_words": len(test),
        "held_out_synsets": len(held),
        "cosine": round(float((mapped * targets).sum(1).mean()), 3),
        "cosine_of_mean_picture": round(
            float((targets @ normalise(_targets(visual, train).mean(0))).mean()), 3
        ),
        "top1": round(100 * float(own[:, 0].mean()), 2),
        "top10": round(100 * float(own[:, :10].any(1).mean()), 2),
    }
