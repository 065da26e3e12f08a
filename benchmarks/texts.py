"""Raw text on which nothing was tuned."""

import re
from itertools import cycle, islice

from frameid.datasets.fetching.locate import locate


def reuters(count: int) -> list[str]:
    stories = (path.read_text("latin-1") for path in sorted((locate("reuters") / "training").iterdir()))
    sentences = (s for story in stories for s in re.split(r"(?<=[a-z]\.) (?=[A-Z])", " ".join(story.split())))
    return list(islice(cycle(sentences), count))


def europarl(language: str, count: int) -> list[str]:
    files = sorted((locate("europarl_raw") / language).iterdir())
    lines = (line for path in files for line in path.read_text("utf-8").splitlines() if line.strip())
    return list(islice(cycle(lines), count))
