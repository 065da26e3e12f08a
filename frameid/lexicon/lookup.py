"""Look up a frame or a word in a lexicon, and search its frames."""

import difflib
import re
import shlex
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from frameid.corpora.formats.terminal import printable
from frameid.errors import FrameIdError
from frameid.inventory import CORE_TYPES, Frame, Lexicon, split_lu
from frameid.lexicon.lemmas import Word, bare, parse

_WIDTH = 80
_MOST_WORDS = 6
"""Of one name."""
_CLOSE = ("Inheritance", "Using", "Subframe", "Perspective_on")
type Found = dict[str, list[dict[str, Any]]]


def _frame(frame: Frame, lexicon: Lexicon) -> dict[str, Any]:
    return {
        "frame": frame.name,
        "definition": frame.definition,
        "roles": [
            role._asdict() for role in sorted(frame.roles, key=lambda role: CORE_TYPES.index(role.core_type))
        ],
        "units": sorted(unit.lu for unit in lexicon.units if unit.frame == frame.name),
        "relations": [
            link._asdict() for link in lexicon.relations if frame.name in (link.parent, link.child)
        ],
    }


def _entries(query: str, lexicon: Lexicon) -> Found:
    word = parse(query)
    exact = [frame for frame in lexicon.frames if frame.name == query]
    frames = exact or [frame for frame in lexicon.frames if not word.pos and bare(frame.name) == word.lemma]
    first = "".join(word.lemma.split()[:1])
    units = [
        unit
        for unit in (() if exact else lexicon.units)
        if first in unit.lu.lower()
        and (word in (own := Word.of(unit.lu), own._replace(pos="")) or _spelt_out(unit.lu, word))
    ]
    return {
        "frames": [_frame(frame, lexicon) for frame in frames],
        "units": [
            {"lu": unit.lu, "frame": unit.frame, "definition": unit.definition}
            for unit in sorted(units, key=lambda unit: unit[:2])
        ],
    }


def look_up(query: str, lexicon: Lexicon) -> Found:
    """The frames named `query` and the units of that lemma or lemma.pos, in any letter case.

    A frame's exact name gives the frame alone.
    """
    if not any((found := _entries(query, lexicon)).values()):
        raise _not_found(query, parse(query), lexicon)
    return found


def names_in(words: Sequence[str], lexicon: Lexicon) -> Iterator[str]:
    """Neighbours that make one name, as give and up.v do, are joined. Two frames' names never are."""
    start = 0
    while start < len(words):
        end = start + 1
        for last in range(end + 1, min(start + _MOST_WORDS, len(words)) + 1):
            name, frames = " ".join(words[start:last]), set(words[start:last]) <= lexicon.definitions.keys()
            if not frames and len(name) < 100 and any(_entries(name, lexicon).values()):
                end = last
        yield " ".join(words[start:end])
        start = end


def _points(word: str, lexicon: Lexicon, units_found: dict[str, list[str]]) -> Counter[str]:
    """For each frame, how well it matches one word. A name counts most, then units, texts and a parent."""
    whole = re.compile(
        rf"(?<![^\W_]){re.escape(word)}(?:e?s|ed|(?<=e)d|ing)?(?![^\W_])", re.IGNORECASE
    ).search
    points: Counter[str] = Counter()
    for frame in lexicon.frames:
        parts = frame.name.lower().split("_")
        begun = len(word) > 3 and any(part.startswith(word) for part in parts)
        points[frame.name] = (
            (40 + 40 // len(parts) if whole(frame.name) else 12 * begun)
            + 10 * bool(whole(frame.definition))
            + 6 * any(word in role.name.lower() and whole(role.name) for role in frame.roles)
        )
    for unit in lexicon.units:
        if word in unit.lu.lower() and (whole(split_lu(unit.lu)[0]) or word == unit.lu.lower()):
            points[unit.frame] += 30 if word in (Word.of(unit.lu).lemma, unit.lu.lower()) else 6
            units_found[unit.frame].append(unit.lu)
        elif word in unit.definition.lower() and whole(unit.definition):
            points[unit.frame] += 1
    best = {frame for frame, own in points.items() if own >= 30}
    links = (link[1:3] for link in lexicon.relations if link.kind in _CLOSE)
    points.update({other: 5 for parent, other in links if parent in best})
    return +points


def search(query: str, lexicon: Lexicon) -> list[dict[str, Any]]:
    """The frames whose names, definitions, roles or units hold every word, and their children.

    The best come first, and no words give all. `units` are those that hold one of the words.
    """
    words = dict.fromkeys(query.lower().replace("_", " ").split())
    if len(words) > 20 or len(query) > 500:
        raise FrameIdError("That is a long search; give a few words, such as: money debt.")
    units: dict[str, list[str]] = defaultdict(list)
    points = [_points(word, lexicon, units) for word in words]
    frames = [frame for frame in lexicon.frames if all(frame.name in found for found in points)]
    frames.sort(key=lambda frame: (-sum(found[frame.name] for found in points), frame.name.lower()))
    return [
        {"frame": frame.name, "definition": frame.definition, "units": sorted(set(units[frame.name]))}
        for frame in frames
    ]


def _spelt_out(lu: str, word: Word) -> bool:
    """Whether `word` is "believe in" for the unit "believe (in).v"."""
    return "(" in lu and word in (own := Word.of(lu.replace("(", "").replace(")", "")), own._replace(pos=""))


def _not_found(query: str, word: Word, lexicon: Lexicon) -> FrameIdError:
    names = {name.lower(): name for name in (*lexicon.frames_of, *lexicon.definitions)}
    near = [names[name] for name in difflib.get_close_matches(query.lower(), names, 3, 0.75)]
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    command = shlex.quote(".".join(filter(None, word)))
    return FrameIdError(
        f"The lexicon has no frame or word {query!r}.{hint} For likely frames, run: frameid suggest {command}"
    )


def wrapped(text: str, indent: int = 2, hang: int = 0) -> list[str]:
    """Lines for a terminal of 80 columns."""
    first, rest = " " * indent, " " * (indent + hang)
    return textwrap.wrap(
        printable(text), _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _frame_lines(frame: dict[str, Any]) -> Iterator[str]:
    yield printable(frame["frame"])
    yield from wrapped(frame["definition"])
    yield ""
    for core_type, roles in groupby(frame["roles"], lambda role: role["core_type"]):
        yield f"  {core_type} roles"
        for role in roles:
            yield from wrapped(": ".join(filter(None, (role["name"], role["definition"]))), 4, hang=2)
        yield ""
    yield from wrapped(f"Units ({len(frame['units'])}): {', '.join(frame['units'])}", hang=2)
    related: dict[str, list[str]] = {}
    for link in frame["relations"]:
        side = "child" if link["parent"] == frame["frame"] else "parent"
        related.setdefault(f"{link['kind']}, {side}", []).append(link[side])
    for label, names in sorted(related.items()):
        yield from wrapped(f"{label}: {', '.join(sorted(names))}", hang=2)


def describe(found: Found) -> str:
    """The result of `look_up`, for a terminal of 80 columns."""
    blocks = ["\n".join(_frame_lines(frame)) for frame in found["frames"]]
    units = [
        line
        for unit in found["units"]
        for line in (printable(f"{unit['lu']}  {unit['frame']}"), *wrapped(unit["definition"], 4))
    ]
    return "\n\n".join(filter(None, ["\n".join(units), *blocks]))


def list_frames(frames: list[dict[str, Any]]) -> str:
    """The result of `search`: a line for each frame, and one for its units that match."""
    lines = []
    for frame in frames:
        name = f"{frame['frame']:<28}  "
        room = max(_WIDTH - len(name), 10)
        lines.append(printable(name + textwrap.shorten(frame["definition"], room, placeholder="…")).rstrip())
        lines += wrapped(", ".join(frame["units"]), 30)
    return "\n".join(lines)
