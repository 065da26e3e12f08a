"""Gold frames under the names that a model has for them. FrameNet 1.7 renamed 46 frames of 1.5."""

from collections.abc import Callable
from pathlib import Path

from frameid.inventory import Lexicon
from frameid.records import Target

_RENAMED = Path(__file__).with_name("renamed.tsv")


def namer(lexicon: Lexicon) -> Callable[[Target], str]:
    """A frame is matched by its `frame_id`, else by its name, else by the id that its name had."""
    by_id = {str(frame.id): frame.name for frame in lexicon.frames if frame.id is not None}
    rows = [line.split("\t") for line in _RENAMED.read_text("utf-8").splitlines()[1:]]
    ids = {name: number for number, *names in rows for name in names}
    renamed = {(number, name) for number, *names in rows for name in names}

    def name(target: Target) -> str:
        frame, number = target.frame or "", str(target.extra.get("frame_id"))
        if (number, frame) in renamed and number in by_id:
            return by_id[number]
        return frame if frame in lexicon.definitions else by_id.get(ids.get(frame, number), frame)

    return name
