"""A stored model with the user's frames, roles and sentences added to it."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import torch

from frameid.annotation.building.export import to_parts
from frameid.annotation.vocabulary import with_units
from frameid.errors import FrameIdError
from frameid.inventory import Lexicon
from frameid.model.folder import WORDS, ModelFolder, Parts
from frameid.text.candidates import FormTable
from frameid.text.languages import language
from frameid.text.words import phrase
from frameid.training.data import TrainingData
from frameid.training.frames.extension import extend_frames
from frameid.training.recipe import RoleRecipe
from frameid.training.roles.fitting import train_roles
from frameid.training.roles.vectors import keys
from frameid.training.weights import FrameWeights, RoleWeights

_NEIGHBOURS = 3  # old frames, from whose vectors a new frame starts
_OLD_ROWS = 0.5  # how far the old roles of a corrected frame follow the few new sentences


def _forms(base: ModelFolder, data: TrainingData) -> FormTable:
    """With the new units, and with every spelling that the sentences show."""
    table = with_units(
        base.forms(data.lang), data.lexicon.units, data.frames, language(data.lang), base.guesses(data.lang)
    )
    spelt, forms = {lu.lower(): lu for lu in table.units}, dict(table.forms)
    for record in (*data.fulltext, *data.exemplars):
        for target in record.targets or ():
            form, lu = phrase(target.words(record.text)), spelt[(target.lu or "").lower()]
            if form and lu not in forms.get(form, ()):
                forms[form] = [*forms.get(form, ()), lu]
    return replace(table, forms=forms)


def _first_vectors(vectors: torch.Tensor, old: Lexicon, new: Lexicon, table: torch.Tensor) -> torch.Tensor:
    """A new role starts at the mean of its namesakes, and a new frame at that of the nearest old ones."""
    rows, namesakes = {key: row for row, key in enumerate(keys(old))}, defaultdict(list)
    for (_, role), row in rows.items():
        namesakes[role].append(row)
    number, count = {frame.name: index for index, frame in enumerate(new.frames)}, len(old.frames)

    def sources(frame: str, role: str) -> list[int]:
        if (frame, role) in rows:
            return [rows[frame, role]]
        if role:
            return namesakes.get(role) or [row for name, own in namesakes.items() if name for row in own]
        nearest = (table[:count] @ table[number[frame]]).topk(min(_NEIGHBOURS, count)).indices
        return [rows[old.frames[index].name, ""] for index in nearest.tolist()]

    return torch.stack([vectors[sources(*key)].mean(0) for key in keys(new)])


def _roles(
    base: ModelFolder,
    data: TrainingData,
    encoder: FrameWeights,
    recipe: RoleRecipe,
    checkpoints: Path,
    device: str,
) -> RoleWeights | None:
    """The frames that the sentences do not show keep their vectors."""
    if not (stored := RoleWeights.from_stored(base.path)):
        return train_roles(data, encoder, recipe, checkpoints, device)
    old = base.lexicon()
    first = _first_vectors(stored.vectors, old, data.lexicon, encoder.members[0].table)
    start = RoleWeights(stored.network, first)
    learnt = train_roles(data, encoder, recipe, checkpoints, device, start, vectors_only=True) or start
    shown, known = (
        {t.frame for r in (*data.fulltext, *data.exemplars) for t in r.targets or ()},
        set(keys(old)),
    )
    pull = torch.tensor(
        [(key[0] in shown) * (_OLD_ROWS if key in known else 1.0) for key in keys(data.lexicon)]
    )
    return RoleWeights(learnt.network, first.lerp(learnt.vectors, pull[:, None]))


def extended(
    base: ModelFolder, data: TrainingData, recipe: RoleRecipe, checkpoints: Path, device: str
) -> Parts:
    """`data.lexicon` is the base's with the user's additions."""
    if len(base.encoders) > 1 or data.lang != base.languages[0]:
        raise FrameIdError(
            f"{base.path} can be extended only if it has one network, and only in its own language, "
            f"{base.languages[0]}. Leave out --base to train a new model."
        )
    encoder, forms = FrameWeights.from_stored(base.path), _forms(base, data)
    encoder = extend_frames(encoder, base.lexicon(), data, forms, len(recipe.exemplars), recipe.seed, device)
    roles = _roles(base, data, encoder, recipe, checkpoints, device)
    all_forms = {lang: forms if lang == data.lang else base.forms(lang) for lang in base.languages}
    return replace(
        to_parts(data.lexicon, all_forms, {"extends": base.fingerprint, "seed": recipe.seed}, encoder, roles),
        words=(base.path / WORDS).read_bytes() if WORDS in base.files else None,
        guesses={lang: guesses for lang in base.languages if (guesses := base.guesses(lang))},
    )
