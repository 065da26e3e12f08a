"""The record: one text and its targets. It serves as input, output and gold."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Self

from frameid.errors import FrameIdError

type Span = tuple[int, int]
"""Python string offsets, end exclusive."""

_TARGET_FIELDS = frozenset({"spans", "lu", "frame", "score", "guessed", "alternatives", "elements"})
_ELEMENT_FIELDS = frozenset({"name", "start", "end", "score"})


@dataclass(slots=True)
class Element:
    """A stretch of text that fills a role of a target's frame. Those of one name are parts of one filler."""

    name: str
    start: int
    end: int
    score: float | None = None
    extra: dict[str, Any] = field(default_factory=dict, repr=False)

    def words(self, text: str) -> str:
        return text[self.start : self.end]

    def to_dict(self) -> dict[str, Any]:
        fields = {"name": self.name, "start": self.start, "end": self.end, **self.extra}
        if self.score is not None:
            fields["score"] = self.score
        return fields

    @classmethod
    def from_dict(cls, fields: Any) -> Self:
        match fields:
            case {"name": str(name), "start": int(start), "end": int(end)} if name:
                if not isinstance(score := fields.get("score"), int | float | None):
                    raise FrameIdError(f'an element\'s "score" cannot be {score!r:.80}')
                extra = {key: value for key, value in fields.items() if key not in _ELEMENT_FIELDS}
                return cls(name, start, end, score, extra)
        raise FrameIdError(
            f'an element needs a "name", and whole numbers "start" and "end"; got {fields!r:.80}'
        )


@dataclass(slots=True)
class Target:
    """The words that evoke one frame. `extra` holds any other field, such as a corpus's `id`.

    `elements` is None until roles are given or labelled. `guessed` says that no lexicon lists the words for
    the frame.
    """

    spans: tuple[Span, ...]
    lu: str | None = None
    frame: str | None = None
    score: float | None = None
    alternatives: tuple[tuple[str, float], ...] = ()
    extra: dict[str, Any] = field(default_factory=dict, repr=False)
    elements: tuple[Element, ...] | None = None
    guessed: bool = False

    def words(self, text: str) -> str:
        return " ".join(text[start:end] for start, end in self.spans)

    @property
    def first_layer(self) -> tuple[Element, ...]:
        """The elements that are learnt and scored. FrameNet's further layers, with a `rank`, overlap them."""
        return tuple(element for element in self.elements or () if element.extra.get("rank") in (None, 1))

    def fillers(self, text: str) -> dict[str, str]:
        """The words of each role, in the text's order. The parts of a filler are joined by " … "."""
        parts: dict[str, list[str]] = {}
        for element in sorted(self.elements or (), key=lambda element: element.start):
            parts.setdefault(element.name, []).append(element.words(text))
        return {name: " … ".join(words) for name, words in parts.items()}

    def to_dict(self) -> dict[str, Any]:
        fields = {**self.extra, "spans": self.spans, "lu": self.lu, "frame": self.frame}
        if self.score is not None:
            fields["score"] = self.score
        if self.guessed:
            fields["guessed"] = True
        if self.elements is not None:
            fields["elements"] = [element.to_dict() for element in self.elements]
        if self.alternatives:
            fields["alternatives"] = [{"frame": frame, "score": score} for frame, score in self.alternatives]
        return fields

    @classmethod
    def from_dict(cls, fields: Any) -> Self:
        match fields:
            case {"spans": [*spans]} if all(isinstance(span, list | tuple) for span in spans):
                pass
            case _:
                raise FrameIdError(f'a target needs "spans", such as [[4, 8]]; got {fields!r:.80}')
        for name, kind in (
            ("lu", str),
            ("frame", str),
            ("score", int | float),
            ("guessed", bool),
            ("alternatives", list | tuple),
            ("elements", list | tuple),
        ):
            if fields.get(name) is not None and not isinstance(fields[name], kind):
                raise FrameIdError(f'a target\'s "{name}" cannot be {fields[name]!r:.80}')
        alternatives = []
        for item in fields.get("alternatives") or ():
            match item:
                case {"frame": str(frame), "score": int(score) | float(score)}:
                    alternatives.append((frame, float(score)))
                case _:
                    raise FrameIdError(f'an alternative needs a "frame" and a "score"; got {item!r:.80}')
        return cls(
            tuple(map(tuple, spans)),
            fields.get("lu") or None,
            fields.get("frame") or None,
            fields.get("score"),
            tuple(alternatives),
            {name: value for name, value in fields.items() if name not in _TARGET_FIELDS},
            None if fields.get("elements") is None else tuple(map(Element.from_dict, fields["elements"])),
            bool(fields.get("guessed")),
        )


def has_roles(target: Target) -> bool:
    """Whether someone looked for its roles, which is not so for a target without `elements`."""
    return target.elements is not None and target.extra.get("status") != "UNANN"


@dataclass(slots=True, eq=False)
class Record:
    """A text. `targets` is None until they are given or found; `extra` (`id`, `lang`, …) passes through."""

    text: str
    targets: list[Target] | None = None
    extra: dict[str, Any] = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        """By value, so that a tagged record equals a plain one with the same fields."""
        if not isinstance(other, Record):
            return NotImplemented
        return (self.text, self.targets, self.extra) == (other.text, other.targets, other.extra)

    def check(self) -> Self:
        """Refuse targets and elements that do not lie in the text."""
        for target in self.targets or ():
            for span in (*target.spans, *((element.start, element.end) for element in target.elements or ())):
                whole = len(span) == 2 and type(span[0]) is type(span[1]) is int
                if not (whole and 0 <= span[0] < span[1] <= len(self.text)):
                    raise FrameIdError(
                        f"the span {list(span)} does not fit a text of {len(self.text)} characters; "
                        "give [start, end] as whole character offsets, end exclusive"
                    )
            if not target.spans or any(a[1] > b[0] for a, b in pairwise(sorted(target.spans))):
                raise FrameIdError(
                    f"a target needs one or more spans that do not overlap; got {target.spans}"
                )
        return self

    def to_dict(self) -> dict[str, Any]:
        fields = {**self.extra, "text": self.text}
        if self.targets is not None:
            fields["targets"] = [target.to_dict() for target in self.targets]
        return fields

    @classmethod
    def from_dict(cls, fields: Any) -> Self:
        if not isinstance(fields, Mapping) or "text" not in fields:
            raise FrameIdError(f'a record must be an object with a "text" field; got {fields!r:.80}')
        extra = dict(fields)
        text, targets = extra.pop("text"), extra.pop("targets", None)
        if not isinstance(text, str | None):
            raise FrameIdError(f'"text" must be a string; got {text!r:.80}')
        if not isinstance(targets, list | tuple | None):
            raise FrameIdError(f'"targets" must be a list; got {targets!r:.80}')
        targets = None if targets is None else [Target.from_dict(target) for target in targets]
        return cls(text or "", targets, extra).check()
