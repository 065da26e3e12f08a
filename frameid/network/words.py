"""The network that reads each word for itself: its class, and the frames that its context speaks for.

The encoder has learnt FrameNet's lexicon by heart. This network is trained on what the lexicon lacks.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from frameid.network.transformer import drop
from frameid.text.word_classes import IN_HEADLINE, WordClass


class WordArchitecture(NamedTuple):
    states: int
    frames: int
    width: int = 96
    sense_width: int = 384


class WordNetwork(nn.Module):
    def __init__(self, architecture: WordArchitecture) -> None:
        super().__init__()
        self.architecture = architecture
        states, frames, width, sense_width = architecture
        self.cases = nn.Parameter(torch.randn(IN_HEADLINE + 1, width))
        self.project = nn.Linear(states, width)
        self.lstm = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(2 * width, width)
        self.classes = nn.Linear(width, len(WordClass))
        self.sense = nn.Linear(states + width, sense_width)
        self.frames = nn.Linear(states // 2 + sense_width, states // 2)
        self.table = nn.Linear(states // 2, frames + 1)

    def read(self, states: Tensor, cases: Tensor, dropout: float = 0.0) -> Tensor:
        """(sentences, words, states) to (sentences, words, width)."""
        words = self.project(drop(states, dropout)) + functional.embedding(cases, self.cases)
        return functional.gelu(self.mix(torch.cat([words, self.lstm(words)[0]], 2)))

    def senses(self, states: Tensor, words: Tensor, dropout: float = 0.0) -> Tensor:
        """For some words' states and what `read` made of them: the logits of all frames, then of none."""
        hidden = functional.gelu(self.sense(drop(torch.cat([states, words], -1), dropout)))
        last = states[..., self.architecture.states // 2 :]
        return self.table(self.frames(drop(torch.cat([last, hidden], -1), dropout)))

    def logits(self, states: Tensor, cases: Tensor, asked: Tensor) -> tuple[Tensor, Tensor]:
        """Of each word's classes, and of the senses of those `asked`. The sentences' words lie end to end."""
        words = self.read(states, cases).flatten(0, 1)
        own, read = (each.index_select(0, asked)[None] for each in (states.flatten(0, 1), words))
        return self.classes(words), self.senses(own, read)[0]

    def forward(self, states: Tensor, cases: Tensor, asked: Tensor) -> tuple[Tensor, Tensor]:
        """One sentence: the probabilities of each word's classes, and of the senses of the words `asked`."""
        classes, senses = self.logits(states[None], cases[None], asked)
        return classes.softmax(1), senses.softmax(1)
