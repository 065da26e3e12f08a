"""Training the word network on the states of a finished encoder."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from frameid.hardware import torch_device
from frameid.inventory import Unit
from frameid.network.scale import SCALE
from frameid.network.words import WordArchitecture, WordNetwork
from frameid.progress import progress
from frameid.records import Record
from frameid.text.languages import ENGLISH
from frameid.text.windows import Case, Splitter, Window
from frameid.text.word_classes import IN_HEADLINE, case_features
from frameid.training.checkpoint import Checkpoint, signature
from frameid.training.data import TrainingData
from frameid.training.loop import adamw, optimise
from frameid.training.recipe import WordRecipe
from frameid.training.states import States, encode_all
from frameid.training.weights import FrameWeights, WordWeights
from frameid.training.words import examples as word_examples
from frameid.training.words.examples import Sentence, Shares
from frameid.wordnet.graph import WordNet

_UNKNOWN = -100  # what torch's cross-entropy passes over
_KEPT = 4  # frames of a sense
_RECASED = (
    0.06  # the share of sentences that are shown all in lower case, and twice that of those in capitals
)
_COMMON = 30  # beyond so many uses, those of a lemma count less and less


@dataclass(frozen=True)
class SenseText:
    """`links` has the frames of each synset, and `induced` those of each word."""

    semcor: Path
    wordnet: WordNet
    links: Mapping[str, Shares]
    induced: Sequence[Unit]


@dataclass(frozen=True)
class _Labels:
    """A row for each word. The last of its `frames` is "none"; a word without a sense has no `weights`."""

    classes: np.ndarray
    frames: np.ndarray
    shares: np.ndarray
    weights: np.ndarray


def _sentences(data: TrainingData, senses: SenseText, recipe: WordRecipe) -> list[Sentence]:
    chance = random.Random(recipe.seed)
    semcor = list(word_examples.from_semcor(senses.semcor, senses.wordnet, senses.links))
    named = list(word_examples.with_disguised_names(semcor, chance))
    return [
        *semcor,
        # A capital says nothing at the start of a sentence, where a common word is seldom a name.
        *([first._replace(word_class=None), *rest] for first, *rest in named),
        *word_examples.as_headlines(semcor + named, chance),
        *word_examples.from_wordnet(senses.wordnet, senses.links),
        *word_examples.from_fulltext(data.fulltext),
        *word_examples.from_exemplars(data.exemplars, recipe.exemplars, chance),
        *word_examples.from_exemplars(data.exemplars, recipe.substituted, chance, senses.induced),
    ]


def _labelled(
    sentences: Sequence[Sentence], frames: Sequence[str], splitter: Splitter
) -> tuple[list[Window], _Labels]:
    number = {name: index for index, name in enumerate(frames)}
    uses = Counter(token.lemma for sentence in sentences for token in sentence if token.sense is not None)
    classes: list[int] = []
    windows, sensed = [], {}
    for sentence in progress(sentences, "Preparing words"):
        starts = np.cumsum([0, *(len(token.text) + 1 for token in sentence)]).tolist()
        tokens = {
            (start, start + len(token.text)): token for start, token in zip(starts, sentence, strict=False)
        }
        for window in splitter(Record(" ".join(token.text for token in sentence))):
            for span, key in zip(window.spans, window.keys, strict=True):
                token = tokens.get(span)
                if token and token.sense is not None and key not in ENGLISH.function_words:
                    sensed[len(classes)] = token
                classes.append(_UNKNOWN if not token or token.word_class is None else token.word_class)
            window.spans, window.cases = (), case_features(window.cases)  # type: ignore[assignment]
            windows.append(window)
    rows, shares = (
        np.full((len(classes), _KEPT + 1), len(frames), np.int32),
        np.zeros((len(classes), _KEPT + 1), np.float32),
    )
    weights = np.zeros(len(classes), np.float32)
    for word, token in sensed.items():
        best = sorted(
            ((share, number[f]) for f, share in (token.sense or {}).items() if f in number), reverse=True
        )
        for place, (share, frame) in enumerate(best[:_KEPT]):
            shares[word, place], rows[word, place] = share, frame
        weights[word] = min(_COMMON / uses[token.lemma], 1) ** 0.5
    shares[:, -1] = np.maximum(1 - shares.sum(1), 0)
    return windows, _Labels(np.array(classes), rows, shares, weights)


def _plan(states: States, recipe: WordRecipe) -> list[tuple[np.ndarray, ...]]:
    """For each step, three arrays of words, each of sentences of one length."""
    chance, lengths, order = np.random.default_rng(recipe.seed), states.lengths, []
    for _ in range(recipe.epochs):
        by_length = defaultdict(list)
        for window in chance.permutation(len(lengths)).tolist():
            by_length[lengths[window]].append(window)
        batches = [
            states.starts[part][:, None] + np.arange(length)
            for length, windows in by_length.items()
            for part in np.array_split(
                windows, min(-(-3 * length * len(windows) // recipe.batch_words), len(windows))
            )
        ]
        order += [batches[index] for index in chance.permutation(len(batches))]
    return list(batched(order, 3))


def recased(cases: Tensor) -> Tensor:
    draws, letters = torch.rand(len(cases), 1, device=cases.device), cases != Case.NONE
    return cases.masked_fill(letters & (draws < _RECASED), Case.LOWER).masked_fill(
        letters & (draws > 1 - _RECASED / 2), IN_HEADLINE
    )


def _start_as_the_encoder(network: WordNetwork, table: Tensor, states: States) -> None:
    """At first a word's senses are the encoder's own frames, a little less sure."""
    width = table.shape[1]
    length = np.linalg.norm(states.rows[:2000, width:].astype(np.float32), axis=1).mean()
    with torch.no_grad():
        network.frames.weight.zero_()[:, :width] = torch.eye(width)
        network.table.weight.zero_()[:-1] = table * SCALE / 2 / float(length)
        network.table.bias.zero_()[-1] = SCALE / 4


def train_words(
    data: TrainingData,
    senses: SenseText,
    encoder: FrameWeights,
    recipe: WordRecipe,
    checkpoints: Path,
    device_name: str,
) -> WordWeights:
    device, splitter = torch_device(device_name), Splitter(encoder.tokenizer)
    windows, labels = _labelled(_sentences(data, senses, recipe), data.frames, splitter)
    states = encode_all(next(encoder.encoders()), windows, splitter.marks, checkpoints, str(device))
    torch.manual_seed(recipe.seed)
    network = WordNetwork(WordArchitecture(states.rows.shape[1], len(data.frames)))
    _start_as_the_encoder(network, encoder.members[0].table, states)
    network.to(device)
    steps = _plan(states, recipe)

    def losses(step: int) -> Iterator[Tensor]:
        for words in steps[step]:
            rows, cases = states.take(words, device)
            read, sensed = network.read(rows, recased(cases), recipe.dropout), labels.weights[words] > 0
            classes = torch.from_numpy(labels.classes[words]).to(device)
            frames, shares, weights = (
                torch.from_numpy(array[words[sensed]]).to(device)
                for array in (labels.frames, labels.shares, labels.weights)
            )
            logits = network.senses(rows[sensed], read[sensed], recipe.dropout).log_softmax(1)
            loss = functional.cross_entropy(
                network.classes(read).flatten(0, 1), classes.flatten(), reduction="sum"
            )
            yield (loss - (logits.gather(1, frames.long()) * shares).sum(1) @ weights) / recipe.batch_words

    slow = [*network.frames.parameters(), network.table.weight]
    fast = [weight for weight in network.parameters() if all(weight is not other for other in slow)]
    run = signature(
        [recipe, states.signature, states.cases, encoder.members[0].table, *vars(labels).values()]
    )
    optimise(
        losses,
        len(steps),
        [adamw([(fast, recipe.learning_rate), (slow, recipe.learning_rate / 3)])],
        seed=recipe.seed,
        checkpoint=Checkpoint(checkpoints / "words.safetensors", run),
        label="Learning words",
    )
    return WordWeights(network.cpu())
