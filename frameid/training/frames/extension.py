"""Teaching a finished model a few new frames and sentences, while it keeps what it knows.

Only the upper half of the encoder and the new frames' rows learn. Every word that the user did not mark is
held to its old state, in their sentences and in the lexicon's definitions. So no unmarked word counts as
"no target".
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, batched, chain
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from frameid.hardware import torch_device
from frameid.inventory import Lexicon
from frameid.network.scale import SCALE
from frameid.network.transformer import Transformer
from frameid.records import Record
from frameid.text.candidates import FormTable
from frameid.text.languages import language
from frameid.text.windows import ONE_PASS, Splitter, Window
from frameid.text.words import phrase
from frameid.training.data import TrainingData
from frameid.training.loop import adamw, optimise
from frameid.training.weights import FrameWeights, Member

_AT_ONCE = 10  # windows of each kind in a step
_FEWEST_STEPS = 200
_REHEARSED, _REHEARSED_PER_FORM = (
    600,
    12,
)  # definitions at random, and definitions that hold one of the new words
_HOLD = 30.0  # the weight of keeping the old states
_ENCODER_RATE, _TABLE_RATE = 1e-4, 2e-3


class _Marked(NamedTuple):
    pieces: list[int]
    frame: int
    rivals: tuple[int, ...]  # the frames that the lexicon lists for the words


class _Example(NamedTuple):
    ids: list[int]
    targets: list[_Marked]


def _example(
    window: Window, record: Record, frames: dict[str, int], forms: FormTable, marks: Sequence[int]
) -> _Example:
    firsts, targets = list(accumulate(map(len, window.pieces), initial=1)), []
    for number, words in window.given:
        pieces = [piece for word in words for piece in range(firsts[word], firsts[word + 1])]
        frame = frames[(record.targets or [])[number].frame or ""]
        targets.append(_Marked(pieces, frame, (frame, *forms.of_words(window, words).frames)))
    return _Example([marks[0], *chain(*window.pieces), marks[1]], targets)


def _rehearsal(old: Lexicon, records: Sequence[Record], chance: random.Random) -> list[Record]:
    """Text in which the old model's answers stand, above all for the words that the user has marked."""
    texts = [record.text for record in TrainingData(old, [], []).definitions()]
    texts += [role.definition[:240] for frame in old.frames for role in frame.roles if role.definition]
    chance.shuffle(texts)
    room = {phrase(t.words(r.text))[:5]: _REHEARSED_PER_FORM for r in records for t in r.targets or ()}
    chosen = texts[:_REHEARSED]
    for text in texts:
        if held := [
            stem for stem in {word.strip(":,.")[:5] for word in text.lower().split()} if room.get(stem)
        ]:
            room |= {stem: room[stem] - 1 for stem in held}
            chosen += [text] * 2
    return [Record(text) for text in chosen]


def _padded(examples: Sequence[_Example], device: torch.device) -> Tensor:
    ids = [torch.tensor(example.ids) for example in examples]
    return nn.utils.rnn.pad_sequence(ids, batch_first=True, padding_value=-1).to(device)


def _vectors(states: Tensor, examples: Sequence[_Example]) -> Tensor:
    sums = [
        states[row, target.pieces].sum(0)
        for row, example in enumerate(examples)
        for target in example.targets
    ]
    return functional.normalize(torch.stack(sums))


def extend_frames(
    encoder: FrameWeights,
    old: Lexicon,
    data: TrainingData,
    forms: FormTable,
    epochs: int,
    seed: int,
    device_name: str,
) -> FrameWeights:
    """`data.lexicon` begins with the frames of `old`, and `forms` has its units."""
    device, chance, (member,) = torch_device(device_name), random.Random(seed), encoder.members
    splitter = Splitter(encoder.tokenizer, language(data.lang), forms.spellings, ONE_PASS)
    frames, known = {name: number for number, name in enumerate(data.frames)}, set(old.units)
    new = Lexicon(
        data.lexicon.frames[len(old.frames) :], tuple(u for u in data.lexicon.units if u not in known)
    )
    shown = [*data.fulltext, *data.exemplars]
    taught, rehearsed = (
        [
            _example(window, record, frames, forms, splitter.marks)
            for record in records
            for window in splitter(record)
        ]
        for records in ([*shown, *TrainingData(new, [], []).definitions()], _rehearsal(old, shown, chance))
    )
    rehearsed.sort(key=lambda example: len(example.ids))
    before, network = (
        Transformer.from_weights(encoder.architecture, member.encoder).to(device) for _ in range(2)
    )
    before.requires_grad_(False)
    upper = network.layers[encoder.architecture.middle :]
    table, detector = member.table.to(device), member.detectors[0].to(device)
    sums = torch.zeros(len(frames), table.shape[1], device=device)
    for some in batched(taught, 64):
        owners = torch.tensor([target.frame for example in some for target in example.targets], device=device)
        sums.index_add_(0, owners, _vectors(before(_padded(some, device))[1], some))
    rows = nn.Parameter(functional.normalize(sums[len(table) :]))

    def losses(step: int) -> Iterator[Tensor]:
        first = chance.randrange(max(len(rehearsed) - _AT_ONCE, 1))
        for some in (chance.sample(taught, min(_AT_ONCE, len(taught))), rehearsed[first : first + _AT_ONCE]):
            ids = _padded(some, device)
            middle, was = before(ids)
            states, held = network.upper(middle, ids), ids >= 0
            targets = [(row, target) for row, example in enumerate(some) for target in example.targets]
            for row, target in targets:
                held[row, target.pieces] = False
            drift = _HOLD * (1 - torch.cosine_similarity(states[held], was[held])).mean()
            if targets:
                yield drift + _target_loss(
                    _vectors(states, some),
                    torch.cat([table, functional.normalize(rows)]),
                    detector,
                    [t for _, t in targets],
                )
            else:  # no new frame may outbid the old ones on an old word
                words = functional.normalize(was[held])
                bids = SCALE * (
                    words @ functional.normalize(rows).T - (words @ table.T).amax(1, keepdim=True)
                )
                yield drift + functional.softplus(bids + 2).sum(1).mean()

    steps = max(_FEWEST_STEPS, epochs * len(taught) // _AT_ONCE)
    optimiser = adamw([(upper.parameters(), _ENCODER_RATE), ([rows], _TABLE_RATE)], weight_decay=0)
    optimise(losses, steps, [optimiser], seed=seed, label="Learning frames")
    weights = {name: weight.cpu() for name, weight in network.state_dict().items()}
    whole = torch.cat([table, functional.normalize(rows.detach())]).cpu()
    return replace(encoder, members=[Member(weights, whole, member.detectors)])


def _target_loss(vectors: Tensor, table: Tensor, detector: Tensor, targets: Sequence[_Marked]) -> Tensor:
    """Cross-entropy over all frames and over the lexicon's, and for being a target."""
    cosines, listed = (
        vectors @ table.T,
        torch.zeros(len(targets), len(table), dtype=torch.bool, device=table.device),
    )
    for row, target in zip(listed, targets, strict=True):
        row[list(target.rivals)] = True
    gold = torch.tensor([target.frame for target in targets], device=table.device)
    among_listed = cosines.masked_fill(~listed, -1)
    evokes = vectors @ detector[:-2] + among_listed.detach().amax(1) * detector[-2] + detector[-1]
    frames = sum(functional.cross_entropy(SCALE * each, gold) for each in (cosines, among_listed))
    return frames + functional.softplus(-evokes).mean()
