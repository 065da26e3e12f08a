"""From one model's weights to its folder, calibrated on dev data."""

import json
from dataclasses import replace
from pathlib import Path

from frameid.annotation.building.calibration import LENGTH_BONUS, JudgedGuess
from frameid.annotation.building.export import export, to_parts
from frameid.datasets.corpus import Corpus
from frameid.files import atomic_folder
from frameid.hardware import torch_device
from frameid.model.calibration import Calibration
from frameid.text.forms import build_forms, build_guesses
from frameid.training.transfer.taught import Taught
from frameid.training.weights import FrameWeights, RoleWeights, WordWeights
from frameid.wordnet.graph import WordNet
from stages import paths
from stages.params import Params, run
from stages.training.inputs import COMPRESSED, WEIGHTS, folder, training_data
from stages.training.lexicons import generated_units, labelled_units
from stages.training.transfer import transfer

JUDGED = Path(__file__).with_name("judged_guesses.tsv")
"""Model-labelled: words in square brackets, with the frames that fit them and those that do not."""


def judged_guesses() -> list[JudgedGuess]:
    judged = []
    for line in JUDGED.read_text("utf-8").splitlines()[1:]:
        fitting, unfitting, marked = line.split("\t")
        text, span = marked.replace("[", "").replace("]", ""), (marked.index("["), marked.index("]") - 1)
        judged.append(JudgedGuess(text, span, frozenset(fitting.split()), frozenset(unfitting.split())))
    return judged


def common_words(wordnet: WordNet) -> set[str]:
    """Every lemma.pos that WordNet writes in lower case."""
    synsets = zip(wordnet.keys, wordnet.lemmas, strict=True)
    return {f"{w}.{key[-1].replace('r', 'adv')}" for key, words in synsets for w in words if w.islower()}


def main(params: Params, name: str) -> None:
    like = next(iter(params.compression.teachers)) if name == COMPRESSED else name
    model, data = params.contextual[like], training_data(params, like)
    steps = {step: folder(name, step) for step in ("frames", "roles", "words")}
    recipes = {step: json.loads((path / "recipe.json").read_bytes()) for step, path in steps.items()}
    encoder = FrameWeights.load(steps["frames"] / WEIGHTS)
    roles = RoleWeights.load(path) if (path := steps["roles"] / WEIGHTS).exists() else None
    words = WordWeights.load(path) if (path := steps["words"] / WEIGHTS).exists() else None
    dev, judged, start = Corpus.load(paths.fulltext(model.corpus)).records("dev"), [], None
    if model.transfer:
        transferring, tagged = transfer(model, model.transfer, data), Taught.load(paths.TAUGHT).tagged
        dev, forms = transferring.projected(transferring.dev, tagged, encoder.tokenizer), transferring.forms
        start = Calibration(threshold=model.transfer.threshold, length_bonus=LENGTH_BONUS)
    else:
        generated = {lang: generated_units(lang, data.lexicon) for lang in model.languages}
        forms = {data.lang: data.forms}
        forms |= {lang: build_forms(units, data.frames, lang, ()) for lang, units in generated.items()}
    parts = to_parts(data.lexicon, forms, {"seed": model.recipe.seed, **recipes}, encoder, roles, words)
    if words:
        induced, known = generated_units("en", data.lexicon), common_words(WordNet.load(paths.WORDNET))
        guesses = build_guesses(induced, data.frames, "en", known, labelled_units("en"))
        parts, judged = replace(parts, guesses={"en": guesses}), judged_guesses()
    device = "cpu" if encoder.int8 else str(torch_device(params.contextual_device))
    with atomic_folder(paths.MODELS / name) as draft:
        export(draft, parts, dev, judged=judged, start=start, device=device)


if __name__ == "__main__":
    run(main)
