"""The rules for params.yaml. Every stage checks the whole file before it starts."""

import difflib
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML, YAMLError

from frameid.errors import FrameIdError
from stages.params.corpora import CorpusParams
from stages.params.encoder import EncoderParams
from stages.params.experiment import ExperimentParams
from stages.params.imagined import ImaginedParams
from stages.params.lexicon import LexiconParams
from stages.params.senses import SenseParams
from stages.params.vectors import VectorParams


class Params(
    CorpusParams, SenseParams, VectorParams, ImaginedParams, ExperimentParams, LexiconParams, EncoderParams
):
    """All of params.yaml."""


def _allowed_keys(place: tuple[Any, ...]) -> list[str]:
    """The keys of the section at `place`."""
    kind: Any = Params
    for key in place:
        if get_origin(kind) in (dict, tuple):
            kind = get_args(kind)[get_origin(kind) is dict]
        else:
            kind = kind.model_fields[key].annotation
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
    return list(kind.model_fields) if isinstance(kind, type) and issubclass(kind, BaseModel) else []


def _explain(problem: Any) -> str:
    place = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        allowed = _allowed_keys(problem["loc"][:-1])
        near = difflib.get_close_matches(str(problem["loc"][-1]), allowed, 1)
        hint = f" (did you mean {near[0]}?)" if near else ""
        return f"{place}: unknown key{hint}; allowed: {', '.join(allowed)}"
    got = "" if isinstance(problem["input"], dict) else f"; got {problem['input']!r}"
    return f"{place or 'the file'}: {problem['msg'].removeprefix('Value error, ')}{got}"


def load(path: Path = Path("params.yaml")) -> Params:
    try:
        return Params.model_validate(YAML(typ="safe").load(path))
    except (OSError, YAMLError) as error:
        raise FrameIdError(f"{path} cannot be read: {error}") from error
    except ValidationError as error:
        raise FrameIdError("\n".join(f"{path}: {_explain(item)}" for item in error.errors())) from error


def run(stage: Callable[..., None]) -> None:
    """Call `stage(params, *command-line arguments)`; a user's mistake ends in a message, not a traceback."""
    import gc
    import logging
    import sys

    gc.set_threshold(100_000)  # stages build millions of small objects, and hardly any cycles
    logging.basicConfig(format="%(message)s")
    logging.getLogger("frameid").setLevel(logging.INFO)
    try:
        stage(load(), *sys.argv[1:])
    except FrameIdError as error:
        sys.exit(f"Error: {error}")
