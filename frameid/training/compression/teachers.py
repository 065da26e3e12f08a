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
from frameid.training.frames.network import FrameNetwork, pooled
from frameid.training.roles.loss import Fillers, with_none

_LEXICON_BONUS = 3.0  # half the usual, since these teachers have learnt the lexicon themselves
_UNLIKELY = 0.15  # the share of unlikely targets whose roles are learnt, since a user may give any
_FILLERS = 16


class Labels(NamedTuple):
    candidates: TeacherLabels
    sentences: Tensor  # (targets,), as is `frames`
    marks: Tensor  # (targets, words)
    frames: Tensor
    fillers: Fillers


class Teachers:
    """Their frames count alike, and their roles by `shares`. The first one's pieces are the student's."""

    def __init__(
        self, models: Sequence[Weights], shares: Sequence[float], lexicon: Lexicon, device: torch.device
    ) -> None:
        self.parsers = [
            Parser(
                FrameNetwork.of_member(e.architecture, e.members[0]), roles, words and words.network, lexicon
            ).to(device)
            for e, roles, words in models
        ]
        self.first, self.lexicon = self.parsers[0], lexicon
        self.shares = [share / sum(shares) for share in shares]
        if not self.first.words:
            raise FrameIdError("The first teacher needs a word network; train it with `words`.")
        self.words, tokenizers = self.first.words, [model.encoder.tokenizer for model in models]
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
        for parser, ids in zip(self.parsers, self._ids, strict=True):
            pieces = parser.frames.encode(ids[batch.ids])
            outputs.append(parser.frames.judge(pooled(pieces, batch), batch))
            states.append(by_word(pieces, lesson))
        candidates = TeacherLabels.of(outputs, _LEXICON_BONUS)
        listed = (
            torch.stack([output.frames for output in outputs]).sum(0).masked_fill(~outputs[0].offered, -1e4)
        )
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
        for parser, own, share in zip(self.parsers, states, self.shares, strict=True):
            roles, present = parser.roles_of(frames)
            firsts, lasts, logits = parser.labeller.propose(
                parser.read_for_roles(own, lesson)[sentences], marks, roles
            )
            spans.append(firsts * marks.shape[1] + lasts)
            shares.append(share * with_none(logits, present).softmax(2)[:, :, 1:])
        each = torch.cat(shares, 1)
        best, most = each.flatten(1).topk(min(_FILLERS, each[0].numel())), each.shape[2]
        return Fillers(torch.cat(spans, 1).gather(1, best.indices // most), best.indices % most, best.values)
