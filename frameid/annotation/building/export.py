"""From trained weights to the parts of a model folder, and that folder calibrated as it will really run."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from frameid.annotation.annotator import Annotator
from frameid.annotation.building.calibration import JudgedGuess, calibrate
from frameid.inventory import Lexicon
from frameid.model.calibration import Calibration
from frameid.model.folder import ModelFolder, Parts
from frameid.model.head import Head
from frameid.network.export import roles_to_onnx, words_to_onnx
from frameid.network.role_table import RoleTable
from frameid.records import Record
from frameid.text.candidates import FormTable
from frameid.training.weights import FrameWeights, RoleWeights, WordWeights


def to_parts(
    lexicon: Lexicon,
    forms: Mapping[str, FormTable],
    about: dict[str, Any],
    encoder: FrameWeights,
    roles: RoleWeights | None = None,
    words: WordWeights | None = None,
) -> Parts:
    head = Head.mean([(member.table.numpy(), member.detectors.numpy()) for member in encoder.members])
    int8 = encoder.int8 and not encoder.by_piece  # such states are too uneven for one scale
    return Parts(
        encoder.encoders(),
        head,
        encoder.tokenizer,
        lexicon,
        forms,
        about,
        (roles_to_onnx(roles.network, int8=int8), RoleTable.of(roles.vectors.numpy(), lexicon))
        if roles
        else None,
        words_to_onnx(words.network, int8=int8) if words else None,
    )


def export(
    path: Path,
    parts: Parts,
    dev: Sequence[Record],
    *,
    judged: Sequence[JudgedGuess] = (),
    start: Calibration | None = None,
    device: str = "cpu",
) -> None:
    """Write the model into the empty folder `path`. What `dev` does not settle stays as in `start`."""
    folder = ModelFolder.create(path, parts, start)
    replace(folder, calibration=calibrate(Annotator(path, device), dev, judged)).write_manifest()
