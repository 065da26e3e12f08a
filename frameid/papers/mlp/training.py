"""Train one network per seed, a seed on each core."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from threading import Event
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from frameid.errors import FrameIdError
from frameid.hardware import side_by_side
from frameid.papers.mlp.nadam import Nadam
from frameid.papers.mlp.networks import Classifier, Examples
from frameid.papers.mlp.settings import MlpSettings
from frameid.progress import progress


class Epoch(NamedTuple):
    epoch: int
    learning_rate: float
    loss: float
    dev_accuracy: float  # in percent, without the lexicon


def _train_epoch(network: Classifier, optimiser: Nadam, examples: Examples, batch_size: int) -> float:
    network.train()
    rows, total = network.shuffled(), examples.labels.new_zeros((), dtype=torch.float32)
    for index, labels in enumerate(examples.labels[rows].split(batch_size)):
        loss = cross_entropy(network(rows[index * batch_size : (index + 1) * batch_size]).float(), labels)
        optimiser.step(loss)
        total += loss.detach() * len(labels)
    if not total.isfinite():
        raise FrameIdError("Training diverged; lower the learning rate or the scales.")
    return total.item() / len(rows)


def fit(
    examples: Examples, settings: MlpSettings, random: np.random.Generator, stop: Event | None = None
) -> tuple[Classifier, list[Epoch]]:
    """The network of the epoch with the best dev accuracy, and the learning curve."""
    network = Classifier(examples, settings, random)
    optimiser = Nadam(network, settings.learning_rate, examples.inputs.dtype)
    gold = examples.labels[examples.dev].cpu().numpy()
    curve: list[Epoch] = []
    best, best_weights, stale = -np.inf, optimiser.weights, 0
    while len(curve) < settings.max_epochs and stale < settings.stop_after:
        if stop and stop.is_set():
            raise CancelledError
        loss = _train_epoch(network, optimiser, examples, settings.batch_size)
        accuracy = 100 * float(np.mean(network.probabilities(examples.dev).argmax(1) == gold))
        curve.append(Epoch(len(curve) + 1, optimiser.rate, round(loss, 4), round(accuracy, 2)))
        stale = 0 if accuracy > best + settings.min_gain else stale + 1
        if accuracy > best:
            best, best_weights = accuracy, optimiser.weights.clone()
        if stale and stale % settings.halve_after == 0:
            optimiser.rate /= 2
    optimiser.restore(best_weights)
    return network, curve


def for_each_seed[T](work: Callable[[int, Event], T], seeds: int) -> list[T]:
    """Call `work(seed, stop)` side by side. `stop` is set once the others' results are not wanted."""
    stop = Event()

    def run(seed: int) -> T:
        torch.set_flush_denormal(True)  # the moments of idle weights decay into the slow range
        return work(seed, stop)

    return list(progress(side_by_side(run, range(seeds), stop=stop), "Seeds", seeds))
