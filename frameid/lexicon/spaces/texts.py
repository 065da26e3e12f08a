"""The running text that semantic spaces are built from by default."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from frameid.datasets.fetching.locate import locate

NLTK_TEXTS = {
    "en": {
        "brown": "c[a-r][0-9][0-9]",
        "reuters": "t*/*",
        "europarl_raw": "english/*",
        "gutenberg": "*.txt",
        "abc": "*.txt",
        "movie_reviews": "*/*.txt",
        "state_union": "*.txt",
    },
    "it": {"europarl_raw": "italian/*"},
}
"""For each language, NLTK's corpora and the pattern of their text files."""
_TAG = re.compile(r"/\S+")


def nltk_texts(lang: str, folder: Path | None = None, without: Collection[str] = ()) -> Iterator[str]:
    """A text for each file. A few hold stray bytes of other encodings, which are left out."""
    for corpus, pattern in NLTK_TEXTS[lang].items():
        for path in () if corpus in without else sorted(locate(corpus, folder).glob(pattern)):
            text = path.read_text(encoding="utf-8", errors="ignore")
            yield _TAG.sub("", text) if corpus == "brown" else text
