"""An English model as a teacher: what it makes of every word of some texts, and of their roles."""

from collections.abc import Sequence

import numpy as np

from frameid.annotation.annotator import Annotator
from frameid.annotation.decisions import Decider
from frameid.annotation.options import Options
from frameid.progress import progress
from frameid.records import Record
from frameid.training.transfer.taught import FRAMES_KEPT, Taught, TaughtWord
from frameid.training.weights import RoleWeights

_DOUBTFUL = 0.12  # a word that is no target still has its likeliest frame, if this likely


def teach(teacher: Annotator, texts: Sequence[str], for_roles: Sequence[str]) -> Taught:
    head, fitted = teacher.tagger.reader.head, teacher.folder.calibration
    lenient = fitted._replace(threshold=_DOUBTFUL, guess_threshold=_DOUBTFUL)
    words: dict[str, dict[int, TaughtWord]] = {text: {} for text in texts}
    states, rows = [], 0
    for record, vocabulary, reading in progress(teacher.read(map(Record, list(words))), "Teaching"):
        spans, own = reading.window.spans, words[record.text]
        for place in reading.window.own:
            own[spans[place][0]] = TaughtWord(rows + place, spans[place][1])
        for calibration in (lenient, fitted):
            for found in Decider(head, calibration, vocabulary, Options()).find(reading):
                ranking, first = found.ranking[:FRAMES_KEPT], spans[found.words[0]][0]
                chance = ranking[0][1] if found.guessed else sum(share for _, share in found.ranking)
                for start, end in (spans[place] for place in found.words if spans[place][0] in own):
                    own[start] = TaughtWord(own[start].row, end, first, found.lu, ranking, chance)
        states.append(reading.states.astype(np.float16))
        rows += len(reading.states)
    tagged = {r.text: r for r in progress(teacher.pipe(dict.fromkeys(for_roles).keys()), "Labelling roles")}
    return Taught(
        words, np.concatenate(states), head.table, tagged, RoleWeights.from_stored(teacher.folder.path)
    )
