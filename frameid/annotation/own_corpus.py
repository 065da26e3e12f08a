"""Training on a user's own corpus and frame inventory."""

import logging
import math
import os
import shutil
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from frameid.annotation.building.export import export, to_parts
from frameid.annotation.building.extending import extended
from frameid.datasets.splits import text_key
from frameid.errors import FrameIdError
from frameid.files import atomic_folder
from frameid.inventory import BUNDLED, Lexicon
from frameid.model.folder import MANIFEST, ModelFolder, Parts
from frameid.records import Record, Target
from frameid.text.candidates import FormTable
from frameid.text.languages import language
from frameid.text.words import phrase
from frameid.training.data import TrainingData, completed
from frameid.training.frames.run import EncoderTraining
from frameid.training.recipe import ENGLISH_BASE, MULTILINGUAL_BASE, FrameRecipe, RoleRecipe
from frameid.training.roles.fitting import train_roles

log = logging.getLogger(__name__)

_FEWEST_FOR_DEV = 200  # sentences; a smaller corpus is all needed for training
_FEWEST_STEPS, _CHARACTERS_PER_STEP = 150, 3000
_MOST_REPEATS = 40


def _with_units(records: Iterable[Record], base: ModelFolder | None) -> list[Record]:
    """Only the targets with a frame. One without `lu` takes the base's for its frame, or its spelling."""
    forms = base.forms(base.languages[0]) if base else FormTable({}, {})
    numbers = base.numbers if base else {}

    def unit(target: Target, text: str) -> str:
        form, frame = phrase(target.words(text)), numbers.get(target.frame or "")
        lus = forms.forms.get(form, [])
        return next(
            (lu for lu in lus if any(frame == f for f, _ in forms.units[lu])),
            lus[0] if len(lus) == 1 else form,
        )

    return [
        replace(
            r.check(), targets=[replace(t, lu=t.lu or unit(t, r.text)) for t in r.targets or () if t.frame]
        )
        for r in records
    ]


def _inventory(lexicon: Lexicon, records: list[Record]) -> Lexicon:
    whole = completed(lexicon, records)
    _refuse_variants("frames", [frame.name for frame in whole.frames])
    for frame in whole.frames:
        if frame.roles != tuple(lexicon.roles_of.get(frame.name, {}).values()):
            _refuse_variants(f"roles of {frame.name}", [role.name for role in frame.roles])
    if lexicon.frames and whole != lexicon:
        added = len(whole.units) - len(lexicon.units), len(whole.frames) - len(lexicon.frames)
        log.info("The corpus adds %d units and %d frames to the lexicon.", *added)
    return whole


def _refuse_variants(kind: str, names: Iterable[str]) -> None:
    spellings: dict[str, str] = {}
    for name in names:
        if (other := spellings.setdefault(phrase(name.replace("_", " ")), name)) != name:
            raise FrameIdError(f"The {kind} {other!a} and {name!a} differ only in spelling; use one of them.")
        if "\t" in name or "\n" in name:
            raise FrameIdError(f"Of the {kind}, {name!a} has a tab or a line end in its name; take it out.")


def _check_output(folder: Path) -> None:
    """The folder will be replaced whole, so it may hold nothing but an earlier model."""
    if folder.exists() and not folder.is_dir():
        raise FrameIdError(f"{folder} is a file; give a new folder for the model.")
    if present := {path.name for path in folder.glob("*")}:
        earlier = {MANIFEST, *ModelFolder.open(folder).files} if MANIFEST in present else set()
        if other := present - earlier:
            raise FrameIdError(
                f"{folder} holds {min(other)}, which training would delete; give a new folder."
            )


def _model(base: str | os.PathLike[str] | None) -> ModelFolder | None:
    """The model that `base` names; None for a pretrained encoder."""
    if base == "bundled":
        return ModelFolder.open(BUNDLED)
    return ModelFolder.open(Path(base)) if base and (Path(base) / MANIFEST).exists() else None


def _repeats(data: TrainingData, epochs: int) -> int:
    """A small corpus is repeated within each epoch."""
    steps = epochs * sum(len(record.text) for record in data.fulltext + data.exemplars) / _CHARACTERS_PER_STEP
    return min(math.ceil(_FEWEST_STEPS / steps), _MOST_REPEATS)


def _from_scratch(
    data: TrainingData, frames: FrameRecipe, roles: RoleRecipe, checkpoints: Path, device: str
) -> Parts:
    encoder = EncoderTraining(data, frames, device).train(checkpoints)
    if (width := encoder.architecture.width // 16 * 16) < roles.sentence_width:
        roles = roles.model_copy(update={"sentence_width": width, "width": max(width // 2, 32)})
    about = frames.model_dump(mode="json") | {"roles": roles.model_dump(mode="json")}
    labeller = train_roles(data, encoder, roles, checkpoints, device)
    return to_parts(data.lexicon, {data.lang: data.forms}, about, encoder, labeller)


def train_on(
    corpus: Iterable[Record],
    folder: str | os.PathLike[str],
    *,
    lexicon: Lexicon | None = None,
    exemplars: Iterable[Record] = (),
    dev: Iterable[Record] | None = None,
    lang: str | None = None,
    base: str | os.PathLike[str] | None = None,
    epochs: int = 6,
    seed: int = 0,
    device: str = "auto",
) -> None:
    """Write a model to `folder`. Without `dev`, a tenth of the corpus is held out to calibrate the scores.

    `base` is a pretrained encoder; or "bundled" or a model's folder, which the corpus then extends.
    """
    _check_output(folder := Path(folder))
    model = _model(base)
    annotated, shown = (
        [r for r in _with_units(records, model) if r.targets] for records in (corpus, exemplars)
    )
    if not annotated:
        raise FrameIdError('The corpus has no target with a "frame"; docs/own-corpus.md shows the format.')
    if dev is None:  # an extension's sentences may mark only some targets, which would mislead calibration
        large = len(annotated) >= _FEWEST_FOR_DEV and not model
        dev = [r for r in annotated if large and zlib.crc32(text_key(r.text).encode()) % 10 == 0]
    held_out = _with_units(dev, model)
    code = language(lang or Counter(r.extra.get("lang") or "en" for r in annotated).most_common(1)[0][0]).code
    if not code.isalnum():
        raise FrameIdError(f"{code!r} is no language code; give one such as en or de with --lang.")
    known = (model.lexicon() if model else Lexicon((), ())) | (lexicon or Lexicon((), ()))
    data = TrainingData(_inventory(known, annotated + shown), annotated, shown, code).without(held_out)
    if not data.fulltext:
        raise FrameIdError("Every sentence of the corpus is also in the dev data; give other dev sentences.")
    log.info("Training on %d sentences and %d frames.", len(data.fulltext + data.exemplars), len(data.frames))
    checkpoints = folder.resolve().with_name(f".{folder.resolve().name}.frameid-checkpoints")
    repeats = _repeats(data, epochs)
    roles = RoleRecipe(exemplars=(1.0,) * epochs, repeats=max(repeats // 2, 2), batch_words=600, seed=seed)
    if model:
        parts = extended(model, data, roles.model_copy(update={"learning_rate": 5e-4}), checkpoints, device)
    else:
        encoder = str(base or (ENGLISH_BASE if code == "en" else MULTILINGUAL_BASE))
        frames = FrameRecipe(base=encoder, exemplars=(4,) * epochs, repeats=repeats, seed=seed)
        parts = _from_scratch(data, frames, roles, checkpoints, device)
    if not held_out:
        scores = (
            "keep the base model's calibration, and are rough for new frames"
            if model
            else "are not calibrated"
        )
        why = (
            "There is no --dev"
            if len(annotated) >= _FEWEST_FOR_DEV
            else "The corpus is too small to calibrate"
        )
        log.warning("%s, so the scores %s.", why, scores)
    _check_output(folder)
    with atomic_folder(folder) as draft:
        export(draft, parts, held_out, start=model.calibration if model else None)
    shutil.rmtree(checkpoints, ignore_errors=True)
