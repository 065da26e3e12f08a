"""The contextual models."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, NonNegativeFloat, model_validator

from frameid.settings import Settings
from frameid.training.recipe import CompressionRecipe, FrameRecipe, RoleRecipe, TransferRecipe, WordRecipe
from stages.params.corpora import GERMAN, CorpusName
from stages.params.fields import Device, Name


class Release(Settings):
    """The bundled model of a commit. `sha256` is of its model.json, which has the checksums of the rest."""

    commit: str = Field(pattern="^[0-9a-f]{40}$")
    sha256: str


class TransferParams(TransferRecipe):
    threshold: float = Field(default=0.4, ge=0, le=1)
    """The chance from which a target is kept. On dev, F1 is level from 0.25 to 0.45."""


class Contextual(Settings):
    corpus: CorpusName | Literal["salsa"]
    labels: Path
    teacher: Release | None
    """The model learns its labels too, and its role labeller starts from the teacher's."""
    release: Release | None
    """Its encoder is taken in place of `recipe`, and its word network unless there are `words`.
    Its role labeller goes on learning."""
    visual: bool
    languages: tuple[str, ...]
    """Besides the corpus's: those whose generated lexicons go into the model."""
    transfer: TransferParams | None
    """With it, the model learns its `languages` from `teacher`, or else the package's English model."""
    scored_as: Name
    recipe: FrameRecipe
    roles: RoleRecipe | None
    soup: tuple[RoleRecipe, ...]
    """Further labellers, each trained from the same start. Their weights are averaged with the first's."""
    words: WordRecipe | None

    @model_validator(mode="before")
    @classmethod
    def _suits_its_corpus(cls, given: Any) -> Any:
        """The teacher and the generated lexicons have FrameNet's frames, and SALSA has its own."""
        match given:
            case {"corpus": corpus} if corpus == GERMAN:
                return {**given, "transfer": None, "teacher": None, "languages": ()}
            case {"corpus": corpus, "transfer": dict()} if corpus != "fn17":
                raise ValueError("`transfer` needs the corpus fn17, whose frames its teacher has")
        return given

    @model_validator(mode="after")
    def _has_a_start_for_its_soup(self) -> Self:
        if self.soup and not (self.roles and (self.teacher or self.release)):
            raise ValueError("`soup` needs `roles`, and a `teacher` or `release` whose labeller is the start")
        return self


class Compression(Settings):
    teachers: dict[str, NonNegativeFloat] = Field(min_length=1)
    """Models under `contextual`, each with its share in the roles. The first is pruned to give the start."""
    recipe: CompressionRecipe


class EncoderParams(Settings):
    contextual: dict[str, Contextual]
    compression: Compression
    contextual_device: Device
    multilingual_gold: dict[str, Path]
