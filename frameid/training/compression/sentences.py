"""Plain text as arrays, and its sentences of one length as tensors."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from frameid.progress import progress
from frameid.records import Record
from frameid.text.candidates import FormTable
from frameid.text.languages import language
from frameid.text.windows import ONE_PASS, Splitter
from frameid.text.word_classes import case_features
from frameid.training.frames.batches import Batch, make_batch
from frameid.training.frames.examples import ExampleColumns, Examples, Ragged, Row, Source

_GARBLED = 4  # one sentence in so many has a second row, for garbling


class Lesson(NamedTuple):
    """`batch.ids` has the sentences, and `again` are those of them that follow once more, garbled."""

    batch: Batch
    again: Tensor
    words: Tensor  # (rows, pieces): the word that each belongs to, or -1
    cases: Tensor  # (rows, words)
    seen_cases: Tensor  # as the word network sees them
    content: Tensor  # places in the flattened words


@dataclass(frozen=True)
class Sentences:
    examples: Examples
    words: Ragged  # per window and word: its number of pieces, its two cases, and whether it has content

    @classmethod
    def of(cls, texts: Iterable[str], forms: FormTable, tokenizer: Tokenizer) -> Self:
        rules, columns, words = language(forms.lang), ExampleColumns(), []
        splitter = Splitter(tokenizer, rules, forms.spellings, ONE_PASS)
        for text in progress(texts, "Preparing sentences"):
            for window in splitter(Record(text)):
                if rows := [Row(candidate) for candidate in forms.candidates(window)]:
                    columns.add(window, splitter.marks, rows, Source.UNANNOTATED)
                    sizes, content = map(len, window.pieces), map(rules.is_content, window.keys)
                    each = [[*sizes], window.cases, case_features(window.cases), [*content]]
                    words.append(np.array(each, np.int8).T)
        return cls(columns.examples(), Ragged(np.concatenate(words), np.cumsum([0, *map(len, words)])))

    def batches(self, pieces: int, chance: np.random.Generator) -> list[np.ndarray]:
        """The windows of a batch have equally many words, since the LSTMs take no padding."""
        lengths, counts = self.examples.lengths, np.diff(self.words.starts)
        order = np.lexsort([chance.random(len(counts)), lengths, counts])
        return [
            chance.permutation(part)
            for same in np.split(order, np.flatnonzero(np.diff(counts[order])) + 1)
            for part in np.array_split(same, min(-(-lengths[same].sum() // pieces), len(same)))
        ]

    def lesson(self, windows: np.ndarray, device: torch.device) -> Lesson:
        batch, again = make_batch(self.examples, windows, device), np.arange(len(windows) // _GARBLED)
        rows = np.concatenate([windows, windows[again]])
        sizes, cases, seen, content = self.words.values[self.words.positions(rows)[0]].T.reshape(
            4, len(rows), -1
        )
        words, places = np.full((len(rows), batch.ids.shape[1]), -1), np.arange(batch.ids.shape[1])
        inside = (places > 0) & (places <= sizes.sum(1, keepdims=True))
        words[inside] = np.repeat(np.indices(sizes.shape)[1], sizes.ravel())
        arrays = again, words, cases, seen, np.flatnonzero(content)
        return Lesson(batch, *(torch.from_numpy(array).to(device).long() for array in arrays))
