"""The ways in which gold records are tagged."""

import pytest

import frameid
from frameid.evaluation import tagging
from frameid.model import reader
from frameid.network import encoding
from frameid.records import Record, Target

GOLD = [Record(f"Ann bought {n} horses.", [Target(((4, 10),), "buy.v", "Commerce_buy")]) for n in range(70)]


def test_each_sentence_is_encoded_once_and_answered_as_it_is_alone(monkeypatch):
    passes = []

    def counting(path, device):
        encoder = encoding.piece_encoder(path, device)
        return lambda ids, lengths: passes.extend(lengths) or encoder(ids, lengths)

    monkeypatch.setattr(reader, "piece_encoder", counting)
    monkeypatch.setattr(tagging, "_IN_STEP", 16)
    answers = tagging.answer(annotator := frameid.load(threads=1), GOLD)
    assert len(passes) == len(GOLD)
    alone = list(annotator.pipe([record.text for record in GOLD], roles=False))
    assert answers.with_guesses == alone
    monkeypatch.setattr(encoding, "_REMEMBERED", 3)
    assert tagging.answer(annotator, GOLD) == answers
    assert len(passes) > 4 * len(GOLD)


def test_a_bad_record_is_named_by_its_place_in_the_gold(monkeypatch):
    monkeypatch.setattr(tagging, "_IN_STEP", 16)
    unscored, bad = (Record(GOLD[0].text, targets, {"lang": "fi"}) for targets in ([], GOLD[0].targets))
    with pytest.raises(frameid.FrameIdError, match="Record 72: The model has no language 'fi'"):
        tagging.answer(frameid.load(), [unscored, *GOLD, bad])
