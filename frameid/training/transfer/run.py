"""One run of transfer, from an English teacher and a pretrained multilingual encoder to finished weights."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from tokenizers import Tokenizer
from torch import Tensor

from frameid.hardware import torch_device
from frameid.inventory import Unit, split_lu
from frameid.network.pretrained import load_pretrained
from frameid.records import Record
from frameid.text.candidates import FormTable
from frameid.text.forms import build_forms
from frameid.text.languages import language
from frameid.text.windows import ONE_PASS, Splitter
from frameid.text.words import word_spans
from frameid.training.data import TrainingData
from frameid.training.frames.examples import Source
from frameid.training.recipe import FrameRecipe, RoleRecipe, TransferRecipe
from frameid.training.roles.bridge import behind
from frameid.training.roles.fitting import train_roles
from frameid.training.transfer import vocabulary
from frameid.training.transfer.lessons import Lesson, build_lessons
from frameid.training.transfer.pairs import Pair, most_varied
from frameid.training.transfer.projection import Side, project
from frameid.training.transfer.student import Student, train_student
from frameid.training.transfer.switching import Snippet, Switcher, Translation, snippets
from frameid.training.transfer.taught import Taught
from frameid.training.weights import FrameWeights, RoleWeights

_LONGEST_FOR_ROLES = 32  # words; the links of longer sentences seldom carry every element

type Bridge = dict[str, Tensor]
"""The `weight` and `bias` that lead from the student's states to the teacher's."""


@dataclass(frozen=True)
class Transfer:
    """`data` is English. Of `parallel` only a part is used, and `written` is used several times."""

    data: TrainingData
    translations: Mapping[str, Sequence[Translation]]
    parallel: Sequence[Pair]
    written: Sequence[Pair]
    dev: Sequence[Pair]
    recipe: TransferRecipe

    @cached_property
    def forms(self) -> dict[str, FormTable]:
        tables = {self.data.lang: self.data.forms}
        for lang, entries in self.translations.items():
            units = [Unit(entry.lu, entry.frame, score=entry.score) for entry in entries]
            tables[lang] = replace(build_forms(units, self.data.frames, lang, ()), open_class=True)
        return tables

    def _sides(self, tokenizer: Tokenizer) -> dict[str, Side]:
        return {
            lang: Side(language(lang), forms, Splitter(tokenizer, language(lang), forms.spellings, ONE_PASS))
            for lang, forms in self.forms.items()
        }

    def _varied(self, pairs: Sequence[Pair], words: int) -> list[Pair]:
        by_language = ([pair for pair in pairs if pair.lang == lang] for lang in self.translations)
        return [pair for own in by_language for pair in most_varied(own, words)]

    def _words(self) -> Counter[str]:
        texts = [pair.text for pair in (*self.parallel, *self.written) if pair.lang in self.translations]
        texts += [record.text for record in (*self.data.fulltext, *self.data.exemplars[::8])]
        texts += [split_lu(entry.lu)[0] for entries in self.translations.values() for entry in entries]
        return Counter(text[start:end] for text in texts for start, end in word_spans(text, 0, len(text)))

    def _own(self, pairs: Sequence[Pair]) -> list[Pair]:
        return [pair for pair in pairs if pair.lang in self.translations]

    @cached_property
    def _for_frames(self) -> list[Pair]:
        varied = self._varied(self.parallel, self.recipe.parallel_words)
        return varied + self._own(self.written) * self.recipe.written_repeats

    @cached_property
    def _for_roles(self) -> list[Pair]:
        short = [pair for pair in self.parallel if pair.text.count(" ") < _LONGEST_FOR_ROLES]
        return self._varied(short, self.recipe.role_words) + self._own(self.written) * 2

    @cached_property
    def _fulltext(self) -> list[str]:
        return [record.text for record in self.data.fulltext if record.targets]

    def _snippets(self, chance: random.Random) -> dict[tuple[str, str], list[Snippet]]:
        return snippets(self.data.exemplars, chain.from_iterable(self.translations.values()), chance)

    def english(self, seed: int) -> tuple[list[str], list[str]]:
        """The texts of which the teacher is to give every word, and those of which the roles."""
        shown = (snippet.text for own in self._snippets(random.Random(seed)).values() for snippet in own)
        return (
            [*(pair.english for pair in self._for_frames), *shown, *self._fulltext],
            [pair.english for pair in (*self._for_roles, *self._own(self.dev))],
        )

    def _lessons(self, taught: Taught, tokenizer: Tokenizer, seed: int) -> Iterator[Lesson]:
        shown = self._snippets(chance := random.Random(seed))
        same = (Pair("en", text, text, [(at, at) for at in taught.words[text]]) for text in self._fulltext)
        yield from (Lesson(pair, Source.FULLTEXT) for pair in (*self._for_frames, *same))
        for lang, entries in self.translations.items():
            pairs = (pair for pair in (*self.parallel, *self.written) if pair.lang == lang)
            switch = Switcher(language(lang), entries, self.forms[lang], pairs, tokenizer)
            switched = switch(shown, taught, self.data.frames, self.recipe.switched, chance)
            yield from (Lesson(pair, Source.EXEMPLAR, glosses) for pair, glosses in switched)

    def frames(
        self, taught: Taught, recipe: FrameRecipe, checkpoints: Path, device: str
    ) -> tuple[FrameWeights, Bridge]:
        transformer, tokenizer = vocabulary.cut(
            *load_pretrained(recipe.base), self._words(), self.recipe.vocabulary, self.recipe.layers
        )
        lessons, sides = list(self._lessons(taught, tokenizer, recipe.seed)), self._sides(tokenizer)
        examples, labels = build_lessons(lessons, taught, sides)
        student = Student(transformer, taught).to(torch_device(device))
        train_student(student, examples, labels, taught, recipe, checkpoints / "student.safetensors")
        weights = FrameWeights(transformer.shape, [student.member()], tokenizer)
        bridge = {name: tensor.cpu() for name, tensor in student.bridge.state_dict().items()}
        return weights.rounded_if_faithful(pair.text for pair, *_ in lessons), bridge

    def projected(
        self, pairs: Sequence[Pair], tagged: Mapping[str, Record], tokenizer: Tokenizer
    ) -> list[Record]:
        """The pairs' texts, model-labelled through their English."""
        sides = self._sides(tokenizer)
        return [project(pair, tagged[pair.english], sides[pair.lang]) for pair in self._own(pairs)]

    def roles(
        self,
        taught: Taught,
        encoder: FrameWeights,
        bridge: Bridge,
        recipe: RoleRecipe,
        checkpoints: Path,
        device: str,
    ) -> RoleWeights | None:
        """The teacher's labeller, put behind the bridge, goes on learning on the student's states."""
        if not taught.labeller:
            return None
        count = min(self.recipe.role_exemplars, len(self.data.exemplars))
        data = replace(
            self.data,
            fulltext=[
                *self.data.fulltext,
                *self.projected(self._for_roles, taught.tagged, encoder.tokenizer),
            ],
            exemplars=random.Random(recipe.seed).sample(self.data.exemplars, count),
        )
        start = taught.labeller._replace(network=behind(taught.labeller.network, **bridge))
        return train_roles(data, encoder, recipe, checkpoints, device, start)
