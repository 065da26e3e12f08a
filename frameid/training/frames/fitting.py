"""Fine-tuning the encoder for targets and frames."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from frameid.network.transformer import Transformer
from frameid.progress import progress
from frameid.training.checkpoint import Checkpoint, signature
from frameid.training.frames.batches import Batch, by_length, draw_exemplars, make_batch, plan
from frameid.training.frames.distillation import Teacher
from frameid.training.frames.examples import UNKNOWN, Examples, Source
from frameid.training.frames.network import FrameNetwork, Output
from frameid.training.loop import adamw, optimise
from frameid.training.recipe import FrameRecipe

_HEAD_RATE, _TURN_RATE = 1e-3, 2e-4
_FIRST_BATCHES = 30
_PRIOR_SHIFT = 0.75  # how far to correct for exemplars showing rare senses as often as common ones


def _mean(losses: Tensor, counted: Tensor) -> Tensor:
    return (losses * counted).sum() / counted.sum().clamp(min=1)


def gold_loss(output: Output, batch: Batch, lexicon_weight: float) -> Tensor:
    """Cross-entropy over all frames, again over the lexicon's (the hard negatives), and for target or not.

    Of a word without a gold frame it is only known that its frame is likely among the lexicon's.
    """
    place = batch.offered_candidate, batch.offered_frame
    logits = output.frames.index_put(place, _PRIOR_SHIFT * batch.shift, accumulate=True)
    gold, known = batch.frame.clamp(min=0)[:, None], batch.frame != UNKNOWN
    allowed = output.offered.scatter(1, gold, output.offered.gather(1, gold) | known[:, None])
    among_all, among_listed = logits.logsumexp(1), logits.masked_fill(~allowed, -1e4).logsumexp(1)
    frames = among_all + among_listed - 2 * logits.gather(1, gold)[:, 0]
    unlabelled = ~known & (batch.evokes == UNKNOWN) & allowed.any(1)
    evokes = functional.binary_cross_entropy_with_logits(
        output.evokes, batch.evokes.float(), reduction="none"
    )
    return (
        _mean(frames, known)
        + _mean(evokes, batch.evokes != UNKNOWN)
        + lexicon_weight * _mean(among_all - among_listed, unlabelled)
    )


@torch.no_grad()
def _start_at_centroids(network: FrameNetwork, examples: Examples, recipe: FrameRecipe) -> None:
    """Each frame starts at the mean of its definitions and of a sample of its targets."""
    chance, table = np.random.default_rng(recipe.seed), network.table
    sample = [np.flatnonzero(examples.source == source) for source in (Source.DEFINITION, Source.FULLTEXT)]
    windows = np.concatenate(
        [sample[0], chance.permutation(sample[1])[:2000], draw_exemplars(examples, 1, chance)]
    )
    sums = torch.zeros(len(table) + 1, table.shape[1], device=table.device)  # the last row takes UNKNOWN
    for some in progress(by_length(examples, windows, recipe.batch_pieces), "Placing frames"):
        batch = make_batch(examples, some, table.device)
        sums.index_add_(0, batch.frame % len(sums), network.vectors(network.states(batch)))
    centroids = functional.normalize(sums[:-1])
    table.copy_(functional.normalize(centroids - centroids.mean(0) * (len(table) > 1)))


@torch.no_grad()
def _start_at_teacher(network: FrameNetwork, batches: Sequence[Batch], teacher: Teacher) -> None:
    candidates = torch.cat([batch.candidates for batch in batches]).cpu().numpy()
    ours = torch.cat([network.vectors(network.states(batch)) for batch in batches])
    network.fit_turn(ours, teacher.vectors(candidates))


def layer_rates(transformer: Transformer, recipe: FrameRecipe) -> list[tuple[Iterable[Tensor], float]]:
    """The weights that learn, from the top down, with their rates. The others are frozen here."""
    blocks = [transformer.norm, *transformer.layers]
    learning = blocks[recipe.frozen + 1 :] if recipe.frozen else blocks
    for block in blocks:
        block.requires_grad_(block in learning)
    return [
        (block.parameters(), recipe.learning_rate * recipe.layer_decay**depth)
        for depth, block in enumerate(reversed(learning))
    ]


def train_frames(
    network: FrameNetwork,
    examples: Examples,
    recipe: FrameRecipe,
    state: Path,
    teacher: Teacher | None = None,
) -> None:
    """Train on the network's device, going on from the checkpoint `state` if it is of this very run."""
    device, rates = network.table.device, layer_rates(network.transformer, recipe)
    rates.append((list(network.parameters(recurse=False)), _HEAD_RATE))
    steps, labels = plan(examples, recipe, taught=bool(teacher)), None
    if teacher:
        teacher.check(network, examples)
        labels = teacher.label(examples.candidates.positions(np.unique(np.concatenate(steps)))[0])
        network.borrow_table(teacher.networks[0].table.detach())
        rates.append(([network.turn], _TURN_RATE))
    run = signature([recipe, *network.state_dict().values(), *examples.arrays(), *(labels or ())])

    def start() -> None:
        if teacher:
            _start_at_teacher(
                network, [make_batch(examples, s, device) for s in steps[:_FIRST_BATCHES]], teacher
            )
        else:
            _start_at_centroids(network, examples, recipe)

    def losses(step: int) -> Iterator[Tensor]:
        batch = make_batch(examples, steps[step], device)
        output = network(batch, recipe.dropout)
        loss = gold_loss(output, batch, recipe.lexicon_weight)
        yield loss + labels.loss(output, batch.candidates) if labels else loss

    optimise(
        losses,
        len(steps),
        [adamw(rates)],
        seed=recipe.seed,
        checkpoint=Checkpoint(state, run),
        label="Learning frames",
        start=start,
    )
