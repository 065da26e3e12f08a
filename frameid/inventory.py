"""A frame inventory: frames with their roles, lexical units and relations."""

import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import orjson

from frameid.errors import FrameIdError
from frameid.files import atomic_file

FORMAT = 2
FILE_NAME = "lexicon.json.gz"
_REMARK = re.compile(r"\[.*?\]|\(+.*?\)+|_")
BUNDLED = Path(__file__).parent / "bundled"
"""The model that ships with the package. Its lexicon is FrameNet 1.7's."""


CORE_TYPES = ("Core", "Core-Unexpressed", "Peripheral", "Extra-Thematic")


class Role(NamedTuple):
    """A frame element, as a frame declares it. `core_type` is one of `CORE_TYPES`."""

    name: str
    core_type: str = "Core"
    definition: str = ""


class Frame(NamedTuple):
    name: str
    definition: str = ""
    id: int | None = None
    roles: tuple[Role, ...] = ()


class Unit(NamedTuple):
    """A lexical unit: `lu`, written lemma.pos, in one frame. A generated unit has a `score`."""

    lu: str
    frame: str
    definition: str = ""
    id: int | None = None
    score: float | None = None


class Relation(NamedTuple):
    """`roles` pairs each of the parent's roles with the child's role that it becomes."""

    kind: str
    parent: str
    child: str
    roles: tuple[tuple[str, str], ...] = ()


class Edits(NamedTuple):
    """A user's changes to a model's lexicon. An `lu` without a part of speech stands for any."""

    added: tuple[Unit, ...] = ()
    ruled_out: tuple[Unit, ...] = ()


def split_lu(lu: str) -> tuple[str, str]:
    """The lemma and the part of speech of "give up.v"; the latter is empty in a bare "U.S."."""
    lemma, _, pos = lu.rpartition(".")
    return (lemma, pos.lower()) if lemma and pos.isalpha() else (lu, "")


def without_remarks(lemma: str) -> str:
    """The words of a lemma: "aid [act]" is "aid", "abide_((by))" is "abide", and "_" is a space."""
    return " ".join(_REMARK.sub(" ", lemma).split()) or lemma


@dataclass(frozen=True)
class Lexicon:
    frames: tuple[Frame, ...]
    units: tuple[Unit, ...]
    relations: tuple[Relation, ...] = ()

    def __post_init__(self) -> None:
        for frame in self.frames:
            if len({role.name for role in frame.roles}) < len(frame.roles):
                raise FrameIdError(f"The frame {frame.name} has two roles of one name; keep one of them.")
            for role in frame.roles:
                if role.core_type not in CORE_TYPES:
                    raise FrameIdError(
                        f"The role {frame.name}.{role.name} has the core type {role.core_type!r}; "
                        f"choose one of: {', '.join(CORE_TYPES)}."
                    )

    @classmethod
    def merged(
        cls, frames: Iterable[Frame], units: Iterable[Unit], relations: Iterable[Relation] = ()
    ) -> Self:
        """Each frame, role and unit once, where it first stands. A later frame adds its roles."""
        named: dict[str, Frame] = {}
        for frame in frames:
            old = named.get(frame.name, frame._replace(roles=()))
            new = tuple(role for role in frame.roles if all(role.name != other.name for other in old.roles))
            named[frame.name] = old._replace(
                definition=frame.definition or old.definition, roles=old.roles + new
            )
        distinct: dict[tuple[str, str], Unit] = {}
        for unit in units:
            distinct.setdefault((unit.lu, unit.frame), unit)
        return cls(tuple(named.values()), tuple(distinct.values()), tuple(dict.fromkeys(relations)))

    def __or__(self, other: Lexicon) -> Lexicon:
        return self.merged(
            self.frames + other.frames, self.units + other.units, self.relations + other.relations
        )

    @cached_property
    def roles_of(self) -> dict[str, dict[str, Role]]:
        """The roles of each frame, by name."""
        return {frame.name: {role.name: role for role in frame.roles} for frame in self.frames}

    @cached_property
    def frames_of(self) -> dict[str, tuple[str, ...]]:
        """The frames of each lemma.pos. One with several is ambiguous."""
        frames: dict[str, dict[str, None]] = defaultdict(dict)
        for unit in self.units:
            frames[unit.lu][unit.frame] = None
        return {lu: tuple(names) for lu, names in frames.items()}

    @cached_property
    def definitions(self) -> dict[str, str]:
        return {frame.name: frame.definition for frame in self.frames}

    def save(self, path: Path) -> None:
        fields = {"format": FORMAT, "frames": self.frames, "units": self.units, "relations": self.relations}
        with atomic_file(path) as draft:
            draft.write_bytes(gzip.compress(orjson.dumps(fields, default=tuple), mtime=0))

    @classmethod
    def load(cls, path: Path = BUNDLED / FILE_NAME) -> Self:
        try:
            fields = orjson.loads(gzip.decompress(path.read_bytes()))
            if fields["format"] > FORMAT:
                raise FrameIdError(f"{path} has format {fields['format']}; upgrade frameid to read it.")
            return cls(
                tuple(_frame(*row) for row in fields["frames"]),
                tuple(map(Unit._make, fields["units"])),
                tuple(_relation(*row) for row in fields["relations"]),
            )
        except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
            raise FrameIdError(f"{path} is not a whole frameid lexicon ({error}); copy it again.") from error


def _frame(name: str, definition: str, id: int | None, roles: Iterable[list[str]] = ()) -> Frame:
    """Format 1 has no roles, here or in a relation."""
    return Frame(name, definition, id, tuple(map(Role._make, roles)))


def _relation(kind: str, parent: str, child: str, roles: Iterable[list[str]] = ()) -> Relation:
    return Relation(kind, parent, child, tuple((above, below) for above, below in roles))
