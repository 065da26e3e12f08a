"""Fit the ranker by leaving each word out in turn, and score it on folds that it never saw."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
import torch
from torch import nn

from frameid.hardware import side_by_side
from frameid.inventory import Lexicon
from frameid.lexicon.lemmas import Word, fold_of, frames_by_word
from frameid.lexicon.ranking.comparison import Comparison
from frameid.lexicon.ranking.ranker import MOST_AT_ONCE, Ranker, batches
from frameid.lexicon.ranking.units import ListedUnits
from frameid.lexicon.settings import RankerSettings
from frameid.lexicon.word_senses import senses_of
from frameid.progress import progress

_CANDIDATES = 20
_HIDDEN = (96, 32)
_BATCH = 64
_RATE = 6e-3
_FRAMELESS = 0.15
"""The share of words whose right frames are taken away in each step, to teach when no frame fits."""


@dataclass(frozen=True)
class _Examples:
    features: torch.Tensor  # [senses, candidates, features]
    right: torch.Tensor  # [words, candidates]
    sizes: torch.Tensor  # the number of senses of each word

    @classmethod
    def of(cls, listed: ListedUnits) -> Self:
        frames_of = frames_by_word(listed.units)
        features, shortlists, sizes = [], [], []
        for senses in batches([senses_of(word, listed.wordnet) for word in frames_of]):
            comparison = Comparison(listed, senses)
            shortlists.append(comparison.shortlist(_CANDIDATES))
            features.append(comparison.features(shortlists[-1]))
            sizes.append(np.bincount(senses.item))
        right = [
            [listed.frames[frame] in names for frame in shortlist]
            for names, shortlist in zip(frames_of.values(), np.vstack(shortlists).tolist(), strict=True)
        ]
        return cls(*map(torch.from_numpy, (np.concatenate(features), np.array(right), np.concatenate(sizes))))

    def loss(self, network: nn.Module, words: torch.Tensor, random: torch.Generator) -> torch.Tensor:
        """Minus the log of the chance given to the right frames, or to "no frame" if none is on offer."""
        sizes, right = self.sizes[words], self.right[words]
        item = torch.repeat_interleave(sizes)
        rows = (self.sizes.cumsum(0)[words] - sizes.cumsum(0))[item] + torch.arange(len(item))
        odds = network(self.features[rows])[..., 0].clamp(-40, 40).exp()
        odds = torch.zeros(right.shape).index_add(0, item, odds)
        taken = right & (torch.rand(len(words), 1, generator=random) < _FRAMELESS)
        odds, right = odds * ~taken, right & ~taken
        return ((1 + odds.sum(1)).log() - ((odds * right).sum(1) + ~right.any(1)).log()).mean()


def _layer(inputs: int, outputs: int, random: torch.Generator) -> nn.Linear:
    """torch's own start, but not from its one generator, which the folds would share."""
    layer = nn.Linear(inputs, outputs, device="meta").to_empty(device="cpu")
    for parameter in layer.parameters():
        nn.init.uniform_(parameter, -(inputs**-0.5), inputs**-0.5, random)
    return layer


def _train(examples: _Examples, epochs: int, random: torch.Generator) -> list[nn.Linear]:
    layers = [_layer(*sizes, random) for sizes in pairwise([examples.features.shape[-1], *_HIDDEN, 1])]
    network = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])
    orders = (torch.randperm(len(examples.right), generator=random) for _ in range(epochs))
    steps = [words for order in orders for words in order.split(_BATCH)]
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=0.05, fused=True)
    for step, words in enumerate(steps):
        optimiser.param_groups[0]["lr"] = _RATE * min((step + 1) / 40, 1 - step / len(steps))
        optimiser.zero_grad()
        examples.loss(network, words, random).backward()
        optimiser.step()
    return layers


def fit(listed: ListedUnits, settings: RankerSettings) -> Ranker:
    examples = _Examples.of(listed)
    flat = examples.features.flatten(0, 1)
    mean, spread = flat.mean(0), flat[:: 1 + len(flat) // 50_000].std(0) + 1e-2
    flat.sub_(mean).div_(spread)
    members, random = [], torch.Generator().manual_seed(settings.seed)
    for _ in range(settings.members):
        layers = _train(examples, settings.epochs, random)
        weights, biases = [layer.weight.data.T for layer in layers], [layer.bias.data for layer in layers]
        weights[0] = weights[0] / spread[:, None]  # the first layer takes over the standardisation
        biases[0] = biases[0] - mean @ weights[0]
        members.append(Ranker([w.numpy()[None] for w in weights], [b.numpy()[None] for b in biases]))
    return Ranker.join(members)


def rank_in_folds(
    lexicon: Lexicon,
    listed: ListedUnits,
    words: Sequence[Word],
    frames: Collection[str],
    settings: RankerSettings,
) -> tuple[list[dict[str, float]], Ranker]:
    """The scored `frames` for each of `words`, best first, and the folds' rankers joined.

    A word is compared with the whole lexicon but for its own lemma. The ranker that scores it was fitted on
    a lexicon without its fold, so the word served neither as an example nor as another example's neighbour.
    """
    allowed = np.flatnonzero(np.isin(listed.frames, list(frames)))

    def rank(fold: int) -> tuple[dict[Word, dict[str, float]], Ranker]:
        units = tuple(u for u in lexicon.units if fold_of(Word.of(u.lu).lemma, settings.folds) != fold)
        ranker = fit(ListedUnits(replace(lexicon, units=units), listed.walks, listed.embed), settings)
        held_out = [word for word in words if fold_of(word.lemma, settings.folds) == fold]
        ranked = {}
        for senses in batches([senses_of(word, listed.wordnet) for word in held_out]):
            ranking = ranker.rank(Comparison(listed, senses), allowed)
            for start, best, scores in zip(senses.starts, ranking.frames, ranking.scores, strict=True):
                names = [listed.frames[frame] for frame in best]
                ranked[senses.words[start]] = dict(zip(names, scores.tolist(), strict=True))
        return ranked, ranker

    folds = side_by_side(rank, range(settings.folds), MOST_AT_ONCE)
    ranked, rankers = zip(*progress(folds, "Folds", settings.folds), strict=True)
    return [ranked[fold_of(word.lemma, settings.folds)][word] for word in words], Ranker.join(rankers)
