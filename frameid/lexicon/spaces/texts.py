"""The running text that semantic spaces are built from by default."""

import re
from collections.abc import Iterable, Iterator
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


def nltk_texts(lang: str, folder: Path | None = None, corpora: Iterable[str] = ()) -> Iterator[str]:
    """A text for each file. A few hold stray bytes of other encodings, which are left out."""
    for corpus in corpora or NLTK_TEXTS[lang]:
        for path in sorted(locate(corpus, folder).glob(NLTK_TEXTS[lang][corpus])):
            text = path.read_text(encoding="utf-8", errors="ignore")
            yield _TAG.sub("", text) if corpus == "brown" else text
