"""The packaged model for other languages, and the way to it."""

import json
import pickle
import subprocess
import sys

import onnxruntime
import pytest

import frameid
from frameid.annotation.annotator import MULTILINGUAL
from frameid.records import Record, Target

SALES = {
    "de": ("Anna verkaufte das Haus an Maria.", "Anna", "das Haus", "an Maria"),
    "it": ("Anna ha venduto la casa a Maria.", "Anna", "la casa", "a Maria"),
    "es": ("Ana vendió la casa a María.", "Ana", "la casa", "a María"),
    "fr": ("Anne a vendu la maison à Marie.", "Anne", "la maison", "à Marie"),
    "nl": ("Anna verkocht het huis aan Maria.", "Anna", "het huis", "aan Maria"),
    "en": ("Anna sold the house to Maria.", "Anna", "the house", "to Maria"),
}
MIXED = [{"text": text, "lang": lang} for lang, (text, *_) in SALES.items()]


@pytest.fixture(scope="module")
def annotator():
    return frameid.load()


def by_words(record):
    return {target.words(record.text): target for target in record.targets}


@pytest.mark.parametrize("lang", SALES)
def test_one_event_has_the_same_frame_and_roles_in_every_language(annotator, lang):
    text, *fillers = SALES[lang]
    (sale,) = (target for target in annotator(text, lang=lang).targets if target.frame == "Commerce_sell")
    assert sale.fillers(text) == dict(zip(["Seller", "Goods", "Buyer"], fillers, strict=True))
    assert sale.guessed == (lang != "en")


def test_a_separated_particle_belongs_to_its_verb(annotator):
    target = by_words(annotator(text := "Sie gab das Haus auf.", lang="de"))["gab auf"]
    assert target.lu == "aufgeben.v" and list(target.fillers(text).values()) == ["Sie", "das Haus"]


def test_a_mixed_stream_gives_what_each_text_gives_alone(annotator):
    alone = [annotator(record) for record in MIXED]
    assert list(annotator.pipe(MIXED * 12)) == alone * 12
    assert list(pickle.loads(pickle.dumps(annotator)).pipe(MIXED)) == alone
    assert frameid.load(MULTILINGUAL)(MIXED[0]) == alone[0]


def test_listed_only_keeps_to_the_generated_lexicon(annotator):
    text = "Die Soldaten bombardierten die Stadt."
    every, listed = (by_words(annotator(text, lang="de", listed_only=only)) for only in (False, True))
    assert "Stadt" in listed and all(target.lu for target in listed.values())
    assert listed == {words: target for words, target in every.items() if target.lu}


def test_the_users_lexicon_adds_and_rules_out_words(tmp_path):
    (path := tmp_path / "own.csv").write_text("frame,lu,keep\nContacting,simsen.v,yes\nBuildings,Haus.n,no\n")
    found = by_words(frameid.load(lexicon=path)("Sie simste mir aus dem Haus.", lang="de"))
    assert (found["simste"].frame, found["simste"].guessed) == ("Contacting", False)
    assert "Buildings" not in {target.frame for target in found.values()}


def test_a_given_target_keeps_its_span(annotator):
    given = Record("Der Finanzminister trat zurück.", [Target(((10, 18),))], {"lang": "German"})
    (target,) = annotator(given).targets
    assert (target.spans, target.frame) == (((10, 18),), "Leadership")


def test_another_model_does_not_hand_over():
    with pytest.raises(frameid.FrameIdError, match="no language 'de', only: en"):
        frameid.load(MULTILINGUAL.parents[1] / "tests/annotation/format-1")("Sie kauft.", lang="de")


def test_the_english_networks_wait_for_english_text_and_open_once(monkeypatch):
    opened, session = [], onnxruntime.InferenceSession
    monkeypatch.setattr(
        onnxruntime, "InferenceSession", lambda path, *rest: opened.append(path) or session(path, *rest)
    )
    annotator = frameid.load(threads=4)
    annotator(SALES["de"][0], lang="de")
    assert {path.parent for path in opened} == {MULTILINGUAL}
    opened.clear()
    list(annotator.pipe([SALES["en"][0]] * 200))
    assert sorted(path.name for path in opened) == ["encoder.0.onnx", "roles.onnx", "words.onnx"]


@pytest.mark.parametrize(("lang", "opened"), [("en", False), ("it", True)])
def test_the_command_opens_it_only_when_needed_and_never_needs_torch(lang, opened):
    script = f"""
import atexit, sys
from frameid.cli.app import main
paths = []
sys.addaudithook(lambda event, args: event == "open" and paths.append(str(args[0])))
atexit.register(lambda: print(any({str(MULTILINGUAL)!r} in p for p in paths), "torch" in sys.modules))
main()"""
    command = ["annotate", "--lang", lang, "--text", SALES[lang][0], "--format", "jsonl"]
    output = subprocess.run(
        [sys.executable, "-c", script, *command], capture_output=True, text=True, check=True
    )
    record, checks = output.stdout.splitlines()
    assert "Commerce_sell" in {target["frame"] for target in json.loads(record)["targets"]}
    assert checks == f"{opened} False"


def test_a_dutch_plural_ending_is_no_target(annotator):
    found = by_words(annotator("De regio’s en de auto's groeien.", lang="nl"))
    assert "regio" in found and "s" not in found
