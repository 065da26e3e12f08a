"""A small network that weighs the features of each option of a mention."""

from collections.abc import Collection, Sequence

import numpy as np
import torch
from torch import nn

from frameid.disambiguation.features import FEATURES
from frameid.hardware import one_thread

_HIDDEN = 32
_STEPS = 500
_BATCH = 1024


class Scorer(nn.Module):
    """`hidden` names the features that it may not see."""

    seen: torch.Tensor

    def __init__(self, hidden: Collection[str] = ()) -> None:
        super().__init__()
        self.register_buffer("seen", torch.tensor([float(name not in hidden) for name in FEATURES]))
        with torch.random.fork_rng([]):
            torch.manual_seed(0)
            self.layers = nn.Sequential(nn.Linear(len(FEATURES), _HIDDEN), nn.SiLU(), nn.Linear(_HIDDEN, 1))

    def forward(self, features: np.ndarray, bounds: np.ndarray) -> torch.Tensor:
        """Log-probabilities among the rows from each bound to the next."""
        scores = self.layers(torch.from_numpy(features) * self.seen)[:, 0]
        owners = torch.from_numpy(np.repeat(np.arange(len(bounds) - 1), np.diff(bounds)))
        scores = scores - torch.from_numpy(np.maximum.reduceat(scores.detach().numpy(), bounds[:-1]))[owners]
        totals = torch.zeros(len(bounds) - 1).index_add(0, owners, scores.exp())
        return scores - totals.log().index_select(0, owners)

    @one_thread()
    def fit(self, features: np.ndarray, bounds: np.ndarray, answers: np.ndarray) -> None:
        """`answers[i]` is the position of the right option among those of mention i."""
        optimiser = torch.optim.AdamW(self.parameters(), lr=0.03)
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, _STEPS)
        sizes = np.diff(bounds)
        for batch in np.random.default_rng(0).integers(len(sizes), size=(_STEPS, min(_BATCH, len(sizes)))):
            inner = np.append(0, np.cumsum(sizes[batch]))
            rows = np.arange(inner[-1]) + np.repeat(bounds[batch] - inner[:-1], sizes[batch])
            loss = -self(features[rows], inner)[inner[:-1] + answers[batch]].mean()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()


def vote(scorers: Sequence[Scorer], features: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """The mean of the scorers' probabilities for each row."""
    with torch.inference_mode(), one_thread():
        return np.mean([scorer(features, bounds).exp().numpy() for scorer in scorers], axis=0)


def best_rows(scores: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """The row of the highest score from each bound to the next; of equals, the first."""
    return np.lexsort((-scores, np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))))[bounds[:-1]]
