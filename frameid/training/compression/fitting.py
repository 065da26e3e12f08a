"""Training the student, all its networks at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.optim import Optimizer

from frameid.training.checkpoint import Checkpoint, signature
from frameid.training.compression.parser import Parser, by_word
from frameid.training.compression.sentences import Lesson, Sentences
from frameid.training.compression.student import Student
from frameid.training.compression.teachers import Labels, Teachers
from frameid.training.frames.batches import make_batch
from frameid.training.frames.network import pooled
from frameid.training.loop import adamw, optimise
from frameid.training.recipe import CompressionRecipe
from frameid.training.roles.loss import role_loss
from frameid.training.weights import FrameWeights, RoleWeights, WordWeights
from frameid.training.words.fitting import recased

_REPLACED = 0.2  # of a garbled row's pieces, so that the student also meets the words that the text lacks
_SAMPLE = 500  # sentences by which the inner units are chosen
_STATES = 2.0  # the weight of the first teacher's states
_GENTLE = 0.1  # the rate of what is finished or seldom seen, as a share of the recipe's


def lesson_losses(student: Student, teacher: Parser, lesson: Lesson, labels: Labels) -> dict[str, Tensor]:
    """Frames and roles are those of `labels`; states, word classes and senses are `teacher`'s."""
    assert teacher.words and student.words
    batch, again = lesson.batch, lesson.batch.ids[lesson.again]
    replaced = (torch.rand_like(again, dtype=torch.float) < _REPLACED) & (lesson.words[lesson.again] >= 0)
    others = torch.randint_like(again, teacher.frames.transformer.shape.vocabulary)
    ids, cases = torch.cat([batch.ids, others.where(replaced, again)]), recased(lesson.seen_cases)
    with torch.no_grad():
        true = by_word(teacher.frames.encode(ids), lesson)
        expected = [logits.softmax(1) for logits in teacher.words.logits(true, cases, lesson.content)]
    pieces = student.frames.encode(ids)
    states = by_word(pieces, lesson)
    classes, senses = (
        functional.kl_div(logits.log_softmax(1), shares, reduction="sum") / max(len(logits), 1)
        for logits, shares in zip(student.words.logits(states, cases, lesson.content), expected, strict=True)
    )
    words = student.read_for_roles(states, lesson).index_select(0, labels.sentences)
    roles = role_loss(student.labeller, words, labels.marks, *student.roles_of(labels.frames), labels.fillers)
    return {
        "states": _STATES * functional.mse_loss(states, true) / true.var(),
        "frames": labels.candidates.loss(student.frames.judge(pooled(pieces, batch), batch)),
        "classes": classes,
        "senses": senses,
        "roles": roles / len(labels.frames),
    }


def _optimisers(student: Student, recipe: CompressionRecipe) -> list[Optimizer]:
    """Muon for the layers' matrices, which gains most from large batches."""
    groups: dict[str, list[Tensor]] = {"matrices": [], "gentle": [], "rest": []}
    for name, weight in student.named_parameters():
        finished = name.startswith(("words.", "frames.")) and ".transformer." not in name
        matrix = weight.ndim == 2 and ".weight" in name
        groups["gentle" if finished else "matrices" if matrix else "rest"].append(weight)
    rate, decay = recipe.learning_rate, recipe.weight_decay
    return [
        torch.optim.Muon(
            [{"params": groups["matrices"], "peak": rate}], weight_decay=decay, adjust_lr_fn="match_rms_adamw"
        ),
        adamw([(groups["gentle"], rate * _GENTLE), (groups["rest"], rate / 2)]),
    ]


@contextmanager
def _quick_kernels() -> Iterator[None]:
    """cuDNN's attention compiles anew for every shape of batch. A GPU may use TF32."""
    before, kernels = torch.backends.cuda.matmul.allow_tf32, [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
    torch.backends.cuda.matmul.allow_tf32 = True
    try:
        with sdpa_kernel(kernels):
            yield
    finally:
        torch.backends.cuda.matmul.allow_tf32 = before


def compress(
    sentences: Sentences, teachers: Teachers, recipe: CompressionRecipe, checkpoints: Path
) -> tuple[FrameWeights, RoleWeights, WordWeights]:
    """On the teachers' device. A lesson is labelled when it first comes, and stays there with its labels."""
    device, chance = teachers.first.vectors.device, np.random.default_rng(recipe.seed)
    batches = sentences.batches(recipe.batch_pieces, chance)
    order = np.concatenate([chance.permutation(len(batches)) for _ in range(recipe.epochs)]).tolist()
    torch.manual_seed(recipe.seed)
    sample = make_batch(
        sentences.examples, chance.permutation(len(sentences.examples.lengths))[:_SAMPLE], device
    )
    student = Student(teachers, recipe, sample.ids).to(device)

    @cache
    def labelled(number: int) -> tuple[Lesson, Labels]:
        lesson = sentences.lesson(batches[number], device)
        return lesson, teachers.label(lesson, torch.Generator().manual_seed(recipe.seed + number))

    def losses(step: int) -> Iterator[Tensor]:
        share = sentences.examples.lengths[batches[order[step]]].sum() / recipe.batch_pieces
        parts = lesson_losses(student, teachers.first, *labelled(order[step]))
        yield torch.stack([*parts.values()]).sum() * share

    taught = nn.ModuleList(chain(teachers.parsers.values(), *teachers.networks)).parameters()
    run = signature([recipe, teachers.shares, *sentences.examples.arrays(), sentences.words.values, *taught])
    with _quick_kernels():
        optimise(
            losses,
            len(order),
            _optimisers(student, recipe),
            seed=recipe.seed,
            checkpoint=Checkpoint(checkpoints / "student.safetensors", run),
            label="Compressing",
            clip=5,
        )
    assert student.words
    encoder = FrameWeights(student.frames.transformer.shape, [student.frames.member()], teachers.tokenizer)
    vectors = student.role_vectors().detach().cpu()
    return encoder, RoleWeights(student.labeller.cpu(), vectors), WordWeights(student.words.cpu())
