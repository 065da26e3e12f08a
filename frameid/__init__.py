"""Find FrameNet frames and their roles in text, and grow a FrameNet lexicon."""

from __future__ import annotations  # so that `inspect.signature` needs nothing under TYPE_CHECKING

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from frameid.errors import FrameIdError, needs_extra
from frameid.records import Element, Record, Target

if TYPE_CHECKING:
    from frameid.annotation.annotator import Annotator

_HOMES = {
    "Annotator": "annotation.annotator",
    "Lexicon": "inventory",
    "Query": "lexicon.suggestion.query",
    "TaggedCorpus": "analysis.corpus",
    "Workspace": "lexicon.workspace",
    "WriteOptions": "corpora.writing",
    "evaluate": "evaluation.tagging",
    "read_lexicon": "datasets.inventories",
    "read_records": "corpora.reading",
    "save": "corpora.writing",
    "to_dataframe": "corpora.tables",
    "train_on": "annotation.own_corpus",
    "view": "corpora.html",
}
"""Imported on first use, so that each program pays only for what it calls."""

__all__ = ["Element", "FrameIdError", "Record", "Target", "load", *sorted(_HOMES.keys() - {"train_on"})]

type File = str | os.PathLike[str]

# Otherwise onnxruntime stores a device id and reports its use to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'frameid' has no attribute {name!r}")
    with needs_extra("pipeline"):
        return getattr(import_module(f"frameid.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})


def load(
    folder: File | None = None,
    *,
    device: str = "cpu",
    threads: int | None = None,
    lexicon: File | Iterable[File] | None = None,
) -> Annotator:
    """The tagger stored in `folder`, by default the bundled English one.

    `device` is "cpu", "cuda", "cuda:N" or "auto". `threads` limits the cores that `pipe` uses.
    `lexicon` names one or more tables of `frame` and `lu`, whose units are added, or ruled out.
    """
    from frameid.annotation.annotator import Annotator
    from frameid.inventory import BUNDLED

    edits = None
    if lexicon:
        from frameid.datasets.inventories import read_edits

        edits = read_edits([lexicon] if isinstance(lexicon, str | os.PathLike) else lexicon)
    return Annotator(BUNDLED if folder is None else Path(folder).expanduser(), device, threads, edits)
