"""Training the role labeller on the states of a finished encoder."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import torch
from torch import Tensor

from frameid.hardware import torch_device
from frameid.network.roles import RoleArchitecture, RoleNetwork
from frameid.records import Record, has_roles
from frameid.text.languages import language
from frameid.text.windows import Splitter
from frameid.training.checkpoint import Checkpoint, signature
from frameid.training.data import TrainingData
from frameid.training.loop import adamw, optimise
from frameid.training.recipe import RoleRecipe
from frameid.training.roles.batches import make_role_batch, plan_roles
from frameid.training.roles.bridge import behind, bridged
from frameid.training.roles.examples import RoleExamples, role_examples
from frameid.training.roles.loss import role_loss
from frameid.training.roles.vectors import RoleVectors
from frameid.training.states import encode_all
from frameid.training.weights import FrameWeights, RoleWeights

_VECTOR_RATE = 12  # times the network's: a role's own features are seldom updated
_FINISHING_RATE = 0.15
_WORDS_PER_TARGET = 19
_LONG = 160  # characters; a longer exemplar costs more to encode, and has no more roles


def _few_of_each_unit(exemplars: list[Record], recipe: RoleRecipe) -> list[Record]:
    if recipe.per_unit is None:
        return exemplars
    by_unit = defaultdict(list)
    for record in random.Random(recipe.seed).sample(exemplars, len(exemplars)):
        if record.targets and has_roles(target := record.targets[0]):
            by_unit[target.lu, target.frame].append(record)
    short_first = (sorted(own, key=lambda record: len(record.text) > _LONG) for own in by_unit.values())
    return [record for own in short_first for record in own[: recipe.per_unit]]


def train_roles(
    data: TrainingData,
    encoder: FrameWeights,
    recipe: RoleRecipe,
    checkpoints: Path,
    device_name: str,
    start: RoleWeights | None = None,
    *,
    vectors_only: bool = False,
    teacher: FrameWeights | None = None,
    taught: Sequence[Record] = (),
) -> RoleWeights | None:
    """None, if the data has no roles. Training goes on from `start`, if that is given.

    `teacher` is the encoder whose states `start` reads, where that is not `encoder`.
    `taught` has another model's labels, which are learnt once in each epoch.
    """
    device, splitter = (
        torch_device(device_name),
        cache(lambda lang: Splitter(encoder.tokenizer, language(lang))),
    )
    examples = role_examples(
        data.fulltext,
        taught,
        _few_of_each_unit(data.exemplars, recipe),
        data.lexicon,
        lambda record: splitter(record.extra.get("lang") or data.lang),
    )
    if not any(one.fillers for found in examples.annotations for one in found):
        return start
    states = encode_all(
        next(encoder.encoders()), examples.windows, splitter(data.lang).marks, checkpoints, str(device)
    )
    torch.manual_seed(recipe.seed)
    sizes = recipe.sentence_width, recipe.sentence_layers, recipe.width, recipe.target_layers
    network = start.network if start else RoleNetwork(RoleArchitecture(states.rows.shape[1], *sizes))
    if start and teacher:
        network, states = bridged(network, teacher, states, examples.windows, data.fulltext)
    examples.windows.clear()
    vectors = RoleVectors(data.lexicon, network.architecture.width, start.vectors if start else None).to(
        device
    )
    network.to(device).requires_grad_(not vectors_only)
    dense = [vectors.exemplar, *(weight for weight in network.parameters() if weight.requires_grad)]

    def fit(examples: RoleExamples, plan: RoleRecipe, checkpoint: Checkpoint | None) -> None:
        steps, scale = plan_roles(examples, states.lengths, plan), _WORDS_PER_TARGET / plan.batch_words

        def losses(step: int) -> Iterator[Tensor]:
            for slices in steps[step]:
                batch = make_role_batch(examples, states, slices, device)
                roles, present = vectors(batch.frames, slices.exemplars)
                words = network.read(batch.states, batch.cases, plan.dropout).index_select(0, batch.sentences)
                yield (
                    role_loss(network, words, batch.marks, roles, present, batch.fillers, plan.dropout)
                    * scale
                )

        sparse = [{"params": [vectors.features], "peak": plan.learning_rate * _VECTOR_RATE}]
        optimisers = [
            adamw([(dense, plan.learning_rate)], plan.weight_decay),
            torch.optim.SparseAdam(sparse, betas=(0.8, 0.98), eps=1e-5),
        ]
        # oneDNN's LSTM compiles anew for every shape of batch, and hardly two batches here have the same.
        with torch.backends.mkldnn.flags(enabled=False, allow_tf32=None):
            optimise(
                losses,
                len(steps),
                optimisers,
                seed=plan.seed,
                checkpoint=checkpoint,
                label="Learning roles",
                clip=5,
            )

    run = signature(
        [recipe, states.signature, states.cases, examples.annotations, data.lexicon, vectors.base, *dense]
    )
    fit(examples, recipe, Checkpoint(checkpoints / f"roles-{run[:12]}.safetensors", run))
    if recipe.finishing:
        gentle = {
            "exemplars": (0.0,) * recipe.finishing,
            "learning_rate": recipe.learning_rate * _FINISHING_RATE,
        }
        fit(replace(examples, taught=examples.fulltext), recipe.model_copy(update=gentle), None)
    if states.standard:
        network = behind(network.cpu(), states.standard[0].diag(), states.standard[1])
    return RoleWeights(network.cpu(), vectors.table().cpu())
