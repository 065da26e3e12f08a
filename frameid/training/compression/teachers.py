"""What the teachers say together of a lesson's candidates, and of the roles of its likely targets."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from frameid.errors import FrameIdError
from frameid.inventory import Lexicon
from frameid.network.role_table import FEWEST_WORDS
from frameid.training.compression.parser import Parser, Weights, by_word
from frameid.training.compression.sentences import Lesson
from frameid.training.frames.distillation import TeacherLabels
from frameid.training.frames.network import FrameNetwork, Output, pooled
from frameid.training.roles.loss import Fillers, with_none

_LEXICON_BONUS = 4.0  # less than usual, since a teacher that was itself taught has learnt the lexicon
_UNLIKELY = 0.15  # the share of unlikely targets whose roles are learnt, since a user may give any
_FILLERS = 16


class Labels(NamedTuple):
    candidates: TeacherLabels
    sentences: Tensor  # (targets,), as is `frames`
    marks: Tensor  # (targets, words)
    frames: Tensor
    fillers: Fillers


class Teachers:
    """Their frames count alike, and their roles by `shares`. The first one's pieces are the student's.

    One with no share needs no labeller. A labeller reads the first of its model's networks.
    """

    def __init__(
        self, models: Sequence[Weights], shares: Sequence[float], lexicon: Lexicon, device: torch.device
    ) -> None:
        if not (shares[0] and (first_words := models[0].words)):
            raise FrameIdError("The first teacher needs a word network (`words`), and a share in the roles.")
        self.networks = [
            [FrameNetwork.of_member(encoder.architecture, member).to(device) for member in encoder.members]
            for encoder, _, _ in models
        ]
        self.parsers: dict[int, Parser] = {}
        for number, (_, roles, words) in enumerate(models):
            if len((frames := self.networks[number][0]).table) != len(lexicon.frames):
                raise FrameIdError("A teacher has other frames than the lexicon; train all on one corpus.")
            if shares[number]:
                if not roles:
                    raise FrameIdError("A teacher has no role labeller; train it with `roles`, or give it 0.")
                self.parsers[number] = Parser(frames, roles, words and words.network, lexicon).to(device)
        self.first, self.lexicon = self.parsers[0], lexicon
        self.shares = [share / sum(shares) for share in shares]
        self.words, tokenizers = first_words.network, [model.encoder.tokenizer for model in models]
        self.tokenizer = tokenizers[0]
        pieces = sorted(numbers := self.tokenizer.get_vocab(), key=numbers.__getitem__)
        ids = [[tokenizer.token_to_id(piece) for piece in pieces] for tokenizer in tokenizers]
        if any(None in own for own in ids):
            raise FrameIdError("The teachers have different word pieces; give them bases of one vocabulary.")
        self._ids = [torch.tensor([*own, -1], device=device) for own in ids]
        for own, tokenizer in zip(self._ids, tokenizers, strict=True):
            own[self.tokenizer.encode("").ids] = own.new_tensor(tokenizer.encode("").ids)

    @torch.no_grad()
    def label(self, lesson: Lesson, chance: torch.Generator) -> Labels:
        batch, outputs, states = lesson.batch, [], []
        for networks, ids in zip(self.networks, self._ids, strict=True):
            pieces = [network.encode(ids[batch.ids]) for network in networks]
            each = [n.judge(pooled(own, batch), batch) for n, own in zip(networks, pieces, strict=True)]
            outputs.append(Output.mean(each))
            states.append(by_word(pieces[0], lesson))
        output = Output.mean(outputs)
        candidates = TeacherLabels.of(output, _LEXICON_BONUS)
        listed = output.frames.masked_fill(~output.offered, -1e4)
        sentences, marks, frames, chances = map(
            torch.cat,
            zip(*self._targets(lesson, states[0], listed.argmax(1), candidates.evokes), strict=True),
        )
        kept = torch.rand(len(chances), generator=chance).to(chances.device) < chances
        kept[chances.argmax()] = True
        marks = functional.pad(marks[kept], (0, max(FEWEST_WORDS - marks.shape[1], 0)))
        sentences, frames = sentences[kept], frames[kept]
        return Labels(
            candidates, sentences, marks, frames, self._fillers(lesson, states, sentences, marks, frames)
        )

    def _targets(self, lesson: Lesson, states: Tensor, frames: Tensor, evokes: Tensor) -> list[list[Tensor]]:
        """The sentences, marks, frames and chances of the candidates, and of guesses for the other words."""
        batch, (count, length) = lesson.batch, states.shape[:2]
        places = torch.arange(len(batch.pieces), device=states.device)
        owners = torch.searchsorted(batch.piece_starts, places, right=True) - 1
        marks = states.new_zeros(len(frames), length)
        marks[owners, lesson.words.flatten()[batch.pieces]] = 1
        sentences = batch.pieces[batch.piece_starts] // batch.ids.shape[1]
        unlisted = states.new_zeros(count, length).index_add(0, sentences, marks).flatten() == 0
        others = lesson.content[lesson.content < count * length]
        others = others[unlisted[others]]
        senses = self.words.logits(states, lesson.seen_cases[:count], others)[1].softmax(1)
        guessed, own = senses[:, :-1].max(1), torch.eye(length, device=states.device)[others % length]
        return [
            [sentences, marks, frames, evokes.float() + _UNLIKELY],
            [others // length, own, guessed.indices, guessed.values + _UNLIKELY],
        ]

    def _fillers(
        self, lesson: Lesson, states: Sequence[Tensor], sentences: Tensor, marks: Tensor, frames: Tensor
    ) -> Fillers:
        spans, shares = [], []
        for number, parser in self.parsers.items():
            roles, present = parser.roles_of(frames)
            firsts, lasts, logits = parser.labeller.propose(
                parser.read_for_roles(states[number], lesson)[sentences], marks, roles
            )
            spans.append(firsts * marks.shape[1] + lasts)
            shares.append(self.shares[number] * with_none(logits, present).softmax(2)[:, :, 1:])
        each = torch.cat(shares, 1)
        best, most = each.flatten(1).topk(min(_FILLERS, each[0].numel())), each.shape[2]
        return Fillers(torch.cat(spans, 1).gather(1, best.indices // most), best.indices % most, best.values)
