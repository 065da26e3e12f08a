"""A lexical unit's name as a word that WordNet or a corpus can hold."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

from frameid.errors import FrameIdError
from frameid.inventory import Unit, split_lu, without_remarks

if TYPE_CHECKING:
    import numpy as np

    from frameid.wordnet.graph import WordNet

WORDNET_POS = {"n": "n", "v": "v", "a": "a", "adv": "r"}
FRAMENET_POS = {short: tag for tag, short in WORDNET_POS.items()}
_TAGS = {
    **{tag: tag for tag in (*WORDNET_POS, "prep", "num", "idio", "scon", "c", "art", "intj", "pron")},
    **{"noun": "n", "verb": "v", "adj": "a", "adjective": "a", "r": "adv", "adverb": "adv"},
}
"""FrameNet's parts of speech, under their own and other usual names."""
_LONGEST = 200
_UNDECODED = re.compile(r"[\ud800-\udfff]")
_LETTERS = re.compile(r"[^\W\d_]{3,}")
_JOINT = re.compile("[- ]")


def bare(lemma: str) -> str:
    """Lower case, without FrameNet's notes: "pot [cooking]" and "believe (in)" become one word each."""
    return without_remarks(lemma).lower()


def stems(text: str) -> list[str]:
    """Five letters of each word, which joins most inflections and many derivations."""
    return [word[:5].removesuffix("e") for word in _LETTERS.findall(text.lower())]


def fold_of(lemma: str, folds: int) -> int:
    """A lemma's part of the lexicon, the same on every machine and for every part of speech."""
    return zlib.crc32(lemma.encode()) % folds


class Word(NamedTuple):
    lemma: str
    pos: str
    """FrameNet's tag."""

    @classmethod
    def of(cls, lu: str) -> Self:
        lemma, pos = split_lu(lu)
        return cls(bare(lemma), pos)

    def entry(self, wordnet: WordNet) -> tuple[str, str]:
        """WordNet's lemma and part of speech for it, if need be with other joints or without inflection."""
        pos = WORDNET_POS.get(self.pos, "n" if self.pos == "num" else "r")
        if (self.lemma, pos) in wordnet.words:
            return self.lemma, pos
        spellings = (_JOINT.sub(joint, self.lemma) for joint in (r"\g<0>", " ", "-", ""))
        return next((lemma for word in spellings for lemma in wordnet.morphy(word, pos)), ""), pos

    def synsets(self, wordnet: WordNet) -> np.ndarray:
        """Commonest first."""
        return wordnet.synsets_of(*self.entry(wordnet))


def parse(entry: str) -> Word:
    """The part of speech is empty if `entry` names none."""
    text = " ".join(unicodedata.normalize("NFC", entry).split())
    if not text or len(text) > _LONGEST or _UNDECODED.search(text):
        raise FrameIdError(
            f"{entry[:40]!r} is not a word; give 1 to {_LONGEST} characters in UTF-8, such as walk.v."
        )
    lemma, pos = split_lu(text)
    return Word(bare(lemma), _TAGS[pos]) if pos in _TAGS else Word(bare(text), "")


def spelling_of(entry: str) -> str:
    """The lemma of `parse`, in the entry's own letter case."""
    text, word = " ".join(unicodedata.normalize("NFC", entry).split()), parse(entry)
    return without_remarks(split_lu(text)[0] if word.pos else text)


def in_frame_order(units: Iterable[Unit]) -> list[Unit]:
    """Stored tables name a unit by its position here, and a frame by its place among the sorted names."""
    return sorted(units, key=lambda unit: unit.frame)


def frames_by_word(units: Iterable[Unit]) -> dict[Word, set[str]]:
    frames: dict[Word, set[str]] = {}
    for unit in units:
        frames.setdefault(Word.of(unit.lu), set()).add(unit.frame)
    return frames


def words_by_frame(units: Iterable[Unit]) -> dict[str, list[Word]]:
    """Frames in order of name, and their distinct words in order of spelling."""
    words: dict[str, set[Word]] = {}
    for unit in units:
        words.setdefault(unit.frame, set()).add(Word.of(unit.lu))
    return {frame: sorted(words[frame]) for frame in sorted(words)}
