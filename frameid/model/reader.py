"""One pass of a stored model over windows. All later steps work from what it keeps."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field

import numpy as np

from frameid.errors import FrameIdError, needs_extra
from frameid.model.folder import WORDS, ModelFolder
from frameid.network.encoding import encode_words, piece_encoder, remembering, sum_rows
from frameid.network.sessions import by_sentence
from frameid.text.candidates import Candidate
from frameid.text.windows import Window
from frameid.text.word_classes import case_features


@dataclass(slots=True)
class Reading:
    """A window with its candidates. `asked` are the words whose senses are wanted; Reader fills the rest."""

    window: Window
    candidates: list[Candidate]
    asked: list[int]
    states: np.ndarray = field(init=False)  # (words, 2 * width), for the role labeller
    vectors: np.ndarray = field(init=False)  # (candidates, width)
    listed: list[list[float]] = field(init=False)  # for each candidate, the logits of its entry's frames
    evokes: list[float] = field(init=False)  # for each candidate, the logit that it is a target
    classes: list[list[float]] = field(default_factory=list)  # for each word, if the model has a word network
    senses: dict[int, np.ndarray] = field(
        default_factory=dict
    )  # by word: the chance of each frame, then of none


class Reader:
    def __init__(self, folder: ModelFolder, device: str) -> None:
        if device != "cpu" and not device.startswith("cuda"):
            raise FrameIdError(f"There is no device '{device}'; choose cpu, cuda or cuda:N.")
        self.head, self._marks = folder.head(), folder.tokenizer.encode("").ids
        with needs_extra("pipeline"):
            self._encoders = [piece_encoder(path, device) for path in folder.encoders]
        self._words = by_sentence(folder.path / WORDS, device, "words") if WORDS in folder.files else None

    def remembering(self) -> Reader:
        twin = copy(self)
        twin._encoders = [remembering(encoder) for encoder in self._encoders]
        return twin

    def __call__(self, readings: Sequence[Reading]) -> None:
        if not readings:
            return
        windows, width = (
            [reading.window for reading in readings],
            self.head.table.shape[1] // self.head.members,
        )
        members = [encode_words(encoder, windows, self._marks) for encoder in self._encoders]
        sums, sizes = members[0]
        last = sums[:, -width:] if len(members) == 1 else np.hstack([each[:, -width:] for each, _ in members])
        starts = np.cumsum([0, *(len(window.keys) for window in windows)]).tolist()
        candidates = [candidate for reading in readings for candidate in reading.candidates]
        places = [
            s + word for s, r in zip(starts, readings, strict=False) for c in r.candidates for word in c.words
        ]
        vectors = sum_rows(
            last, np.array(places, np.intp), np.array([len(c.words) for c in candidates], np.intp)
        )
        self.head.normalise(vectors)
        listed, evokes = self.head(vectors, candidates)
        sums /= sizes[:, None].astype(np.float32)
        first = 0
        for reading, start, end in zip(readings, starts, starts[1:], strict=False):
            own = slice(first, first := first + len(reading.candidates))
            reading.states, reading.vectors = sums[start:end], vectors[own]
            reading.listed, reading.evokes = listed[own], evokes[own]
        if self._words:
            inputs = [
                (
                    r.states,
                    np.array(case_features(r.window.cases), np.int64),
                    np.array(r.asked or [0], np.int64),
                )
                for r in readings
            ]
            for reading, (classes, senses) in zip(readings, self._words(inputs), strict=True):
                reading.classes = classes.tolist()
                reading.senses = dict(zip(reading.asked, senses, strict=False))
