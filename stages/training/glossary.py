"""The lexicons of other languages, corrected by model-written translations and model-labelled frames."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from frameid.inventory import split_lu
from frameid.training.data import TrainingData
from frameid.training.transfer.switching import Translation
from stages.training.lexicons import generated_units, labelled_units

GLOSSARY = Path(__file__).with_name("glossary.tsv")
"""Model-written: English words, each with the common verbs and nouns that mainly mean it."""
_TRANSLATED = 0.85  # the share of a word's uses that its translations stand for
_INDUCED, _GENERATED = 0.6, 0.5  # the trust in an induced frame, and in a generated one beside the glossary's
_LEAST = 0.05

Senses = Mapping[str, Mapping[str, float]]
"""For each English lemma.pos, its frames with their shares of its uses."""


def english_senses(data: TrainingData) -> Senses:
    """FrameNet's frames by their counts in the full text; else the labelled ones; else the induced."""
    seen = Counter((target.lu, target.frame) for record in data.fulltext for target in record.targets or ())
    listed, labelled, induced = (defaultdict[str, dict[str, float]](dict) for _ in range(3))
    for unit in data.lexicon.units:
        listed[unit.lu][unit.frame] = 1 + seen[unit.lu, unit.frame]
    for unit in labelled_units("en"):
        labelled[unit.lu] |= {unit.frame: unit.score or 0} if unit.frame else {}
    for unit in generated_units("en", data.lexicon):
        induced[unit.lu][unit.frame] = _INDUCED * (unit.score or 0)
    shares = {lu: {frame: n / sum(own.values()) for frame, n in own.items()} for lu, own in listed.items()}
    return {**induced, **labelled, **shares}


def _translated(lang: str, senses: Senses) -> Iterator[Translation]:
    meanings = defaultdict(list)
    for row in csv.DictReader(GLOSSARY.read_text("utf-8").splitlines(), delimiter="\t"):
        for lemma in row.get(lang, "").split():
            meanings[f"{lemma}.{split_lu(row['en'])[1]}"].append(row["en"])
    for lu, sources in meanings.items():
        for source in sources:
            for frame, share in senses.get(source, {}).items():
                yield Translation(lu, frame, _TRANSLATED * share / len(sources), source)


def corrected(lang: str, generated: Sequence[Translation], senses: Senses) -> list[Translation]:
    """The glossary outweighs a word's generated entries, and labelled frames replace both.

    Labels hold for a lemma under any part of speech. A labelled entry takes the source of its best other one.
    """
    translated = list(_translated(lang, senses))
    doubted = {entry.lu for entry in translated}
    others = translated + [
        entry._replace(score=entry.score * _GENERATED) if entry.lu in doubted else entry
        for entry in generated
        if entry.source
    ]
    others.sort(key=lambda entry: entry.score)
    best = {(entry.lu, entry.frame): entry for entry in others}
    sources = {entry.lu: entry.source for entry in others}
    labels = [Translation(unit.lu, unit.frame, unit.score or 0, "") for unit in labelled_units(lang)]
    lemmas = {split_lu(entry.lu)[0] for entry in labels}
    verbs = [entry for entry in generated if not entry.source and split_lu(entry.lu)[0] not in lemmas]
    settled = {entry.lu for entry in verbs}
    kept = [
        entry
        for entry in best.values()
        if entry.score >= _LEAST and entry.lu not in settled and split_lu(entry.lu)[0] not in lemmas
    ]
    labelled = [
        entry._replace(source=sources.get(entry.lu, "")) for entry in (*verbs, *labels) if entry.frame
    ]
    return sorted(kept + labelled)
