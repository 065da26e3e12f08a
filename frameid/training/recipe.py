"""How a contextual model is trained."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from frameid.settings import Settings

ENGLISH_BASE = "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
MULTILINGUAL_BASE = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)

Share = Annotated[float, Field(ge=0, le=1)]


class FrameRecipe(Settings):
    """For the encoder, which learns targets and frames."""

    base: str = ENGLISH_BASE
    """A folder, or a hub name[@revision]: BERT, RoBERTa, XLM-R or MPNet, with safetensors weights."""
    members: PositiveInt = 1
    """How many networks are trained, each from its own seed. Their logits are averaged."""
    exemplars: tuple[NonNegativeInt, ...] = Field(default=(2, 2, 2, 0), min_length=1)
    """One number per epoch: how many exemplars of each unit it draws."""
    repeats: PositiveInt = 1
    """How often an epoch goes through the full text."""
    batch_pieces: int = Field(default=768, ge=128)
    learning_rate: PositiveFloat = 2e-4
    layer_decay: float = Field(default=1.0, gt=0, le=1)
    """Each layer learns at this share of the rate of the layer above."""
    frozen: NonNegativeInt = 0
    """So many of the lowest layers stay as they are. Freezing half saves a third of the time."""
    dropout: float = Field(default=0.1, ge=0, le=0.9)
    lexicon_weight: float = Field(default=0.3, ge=0)
    """The weight of the loss that draws unannotated words towards the frames that the lexicon lists."""
    seed: int = Field(default=0, ge=0, lt=2**31)


class TransferRecipe(Settings):
    """For a model that learns further languages from an English one. Amounts are for each language."""

    layers: PositiveInt = 10
    """How many of the base's layers are kept."""
    vocabulary: int = Field(default=80_000, ge=100)
    """And how many of its word pieces."""
    parallel_words: NonNegativeInt = 200_000
    written_repeats: NonNegativeInt = 4
    """How often the model-written sentences are shown."""
    switched: NonNegativeInt = 7_000
    """Exemplars whose words are swapped for the language's."""
    role_words: NonNegativeInt = 80_000
    """The parallel text from which the role labeller learns."""
    role_exemplars: NonNegativeInt = 20_000
    """And the English exemplars, in all."""


class LabellerSizes(Settings):
    sentence_width: int = Field(default=384, ge=16, multiple_of=8)
    sentence_layers: NonNegativeInt = 1
    """Recurrent layers that read a sentence once, for all its targets."""
    width: int = Field(default=192, ge=16, multiple_of=8)
    target_layers: PositiveInt = 2
    """Recurrent layers that read it for each target."""


class RoleRecipe(LabellerSizes):
    """For the role labeller, which reads the finished encoder's states."""

    exemplars: tuple[Share, ...] = Field(default=(1.0,) * 4, min_length=1)
    """One number per epoch: the share of the exemplars that it draws."""
    per_unit: PositiveInt | None = None
    """With it, no unit has more exemplars than this, which bounds the time for a large encoder's states."""
    repeats: PositiveInt = 1
    """How often an epoch goes through the full text."""
    finishing: int = Field(default=0, ge=0, repr=False)
    """Further epochs on the full text alone, at a low rate. The checkpoint lies before them."""
    batch_words: int = Field(default=1200, ge=32)
    learning_rate: PositiveFloat = 1.5e-3
    weight_decay: float = Field(default=0.01, ge=0)
    dropout: float = Field(default=0.1, ge=0, le=0.9)
    seed: int = Field(default=0, ge=0, lt=2**31)


class WordRecipe(Settings):
    """For the network of word classes and guesses, which reads the same states."""

    exemplars: NonNegativeInt = 20_000
    """How many of FrameNet's exemplars it sees as they are."""
    substituted: NonNegativeInt = 40_000
    """And how many with the target's lemma hidden behind a word of the induced lexicon."""
    epochs: PositiveInt = 3
    batch_words: int = Field(default=1500, ge=32)
    learning_rate: PositiveFloat = 1e-3
    dropout: float = Field(default=0.15, ge=0, le=0.9)
    seed: int = Field(default=0, ge=0, lt=2**31)


class CompressionRecipe(LabellerSizes):
    """For a pruned model that learns from finished ones."""

    layers: int = Field(default=4, ge=2)
    inner: PositiveInt = 512
    """How many of the first teacher's layers are kept, and how many inner units of each."""
    epochs: PositiveInt = 24
    batch_pieces: int = Field(default=24_576, ge=128)
    learning_rate: PositiveFloat = 2e-3
    weight_decay: float = Field(default=0.05, ge=0)
    seed: int = Field(default=0, ge=0, lt=2**31)
