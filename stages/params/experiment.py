"""The models and evaluation of the multimodal paper."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from frameid.papers.mlp.settings import MlpSettings
from frameid.settings import Settings
from stages.params.corpora import GERMAN
from stages.params.fields import Name

Models = dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$")], MlpSettings]
_TAKEN = {"data", "lexicon", "data-lexicon", "baselines", "bundled", "encoder", "ensemble"}


class Study(Settings):
    """Each model names the settings in which it differs from `training`."""

    models: Models


class Experiment(Study):
    corpora: list[Name] = Field(min_length=1)


class Ablations(Study):
    """`settings` hold for all of these models."""

    corpora: list[Name]
    settings: MlpSettings


class LearningCurve(Settings):
    """Each model of the experiment again, on these percentages of its training data."""

    corpora: list[Name]
    percents: list[Annotated[int, Field(gt=0, lt=100)]]
    seeds: int = Field(ge=1, le=1000)

    def of(self, models: dict[str, MlpSettings]) -> dict[str, MlpSettings]:
        return {
            f"{name}-{percent}": model.model_copy(
                update={
                    "share": percent / 100,
                    "seeds": self.seeds,
                    "against": model.against and f"{model.against}-{percent}",
                }
            )
            for percent in self.percents
            for name, model in models.items()
        }


class Evaluation(Settings):
    resamples: int = Field(ge=100, le=1_000_000)


class ExperimentParams(Settings):
    training: MlpSettings
    experiment: Experiment
    ablations: Ablations
    learning_curve: LearningCurve
    german: Study
    evaluation: Evaluation

    def _resolve(self, study: Study) -> dict[str, MlpSettings]:
        shared = self.training.changed(study.settings) if isinstance(study, Ablations) else self.training
        return {name: shared.changed(variant) for name, variant in study.models.items()}

    def models_of(self, corpus: str) -> dict[str, MlpSettings]:
        """The full settings of each model that is trained on `corpus`."""
        if corpus == GERMAN:
            return self._resolve(self.german)
        studies = [study for study in (self.experiment, self.ablations) if corpus in study.corpora]
        models = {name: settings for study in studies for name, settings in self._resolve(study).items()}
        if corpus in self.learning_curve.corpora:
            models |= self.learning_curve.of(self._resolve(self.experiment))
        return models

    @model_validator(mode="after")
    def _names_fit(self) -> Self:
        for section in ("experiment", "ablations", "german"):
            for name, settings in self._resolve(getattr(self, section)).items():
                if name.removesuffix("-clean") in _TAKEN:
                    raise ValueError(f"{section}.models.{name}: that name is taken; choose another")
                if name.endswith("-clean") != (settings.protocol == "clean"):
                    raise ValueError(
                        f"{section}.models.{name}: a name ends in -clean exactly when the protocol is clean; "
                        "add a model such as uni-clean: {modalities: [words], protocol: clean}"
                    )
        if self.ablations.corpora and (twice := self.experiment.models.keys() & self.ablations.models.keys()):
            raise ValueError(f"{', '.join(sorted(twice))}: in both experiment and ablations; rename one")
        return self

    @model_validator(mode="after")
    def _comparisons_are_fair(self) -> Self:
        for corpus in (*self.experiment.corpora, GERMAN):
            models = self.models_of(corpus)
            for name, model in models.items():
                alike = [other for other in models if other != name and models[other].data == model.data]
                if model.against and model.against not in alike:
                    raise ValueError(
                        f"{name}.against: {model.against} is not another model with the same protocol, "
                        f"sentences and share; allowed: {', '.join(alike) or 'none'}"
                    )
        return self

    @model_validator(mode="after")
    def _corpora_exist(self) -> Self:
        for section, allowed in (
            ("experiment", getattr(self, "corpora", {})),
            ("ablations", self.experiment.corpora),
            ("learning_curve", self.experiment.corpora),
        ):
            if unknown := ", ".join(sorted(set(getattr(self, section).corpora) - set(allowed))):
                raise ValueError(
                    f"{section}.corpora: cannot train on {unknown}; allowed: {', '.join(allowed)}"
                )
        return self
