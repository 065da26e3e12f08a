"""The scorer of roles, on cases that can be worked out by hand from the rules of SemEval-2007."""

import pytest

from frameid import Element, Record, Target
from frameid.evaluation.tagger.roles import score_roles
from frameid.inventory import Frame, Lexicon, Role

ROLES = Role("Theme"), Role("Path"), Role("Time", "Peripheral"), Role("Cause", "Core-Unexpressed")
LEXICON = Lexicon((Frame("Motion", roles=ROLES), Frame("Other", roles=ROLES)), ())


def scores(found, gold, frame="Motion"):
    def record(elements, frame):
        return [
            Record("x" * 30, [Target(((0, 1),), None, frame, elements=tuple(Element(*e) for e in elements))])
        ]

    return score_roles(record([(*e, 0.5) for e in found], frame), record(gold, "Motion"), LEXICON)


@pytest.mark.parametrize(
    ("found", "gold", "exact", "weighted", "semeval"),
    [
        # A core role is worth 1 and another 0.5: 2 * 1 / (1 + 1.5). The frame adds 1 to all three sums.
        ([("Theme", 2, 4)], [("Theme", 2, 4), ("Time", 6, 8)], 66.67, 80, 88.89),
        # Only "Core" is core: 2 * 0.5 / (0.5 + 1.5).
        ([("Cause", 6, 8)], [("Theme", 2, 4), ("Cause", 6, 8)], 66.67, 50, 75),
        # The parts of an element stand or fall together,
        ([("Theme", 2, 4)], [("Theme", 2, 4), ("Theme", 6, 8)], 66.67, 0, 50),
        ([("Theme", 6, 8), ("Theme", 2, 4)], [("Theme", 2, 4), ("Theme", 6, 8)], 100, 100, 100),
        # but not those of a path: 2 * 1 / (1 + 2).
        ([("Path", 2, 4)], [("Path", 2, 4), ("Path", 6, 8)], 66.67, 66.67, 80),
        # A span that is one character off, or has another name, earns nothing.
        ([("Theme", 2, 5), ("Path", 6, 8)], [("Theme", 2, 4), ("Time", 6, 8)], 0, 0, 36.36),
        # A second layer is not scored.
        ([("Theme", 2, 4)], [("Theme", 2, 4), ("Time", 2, 4, None, {"rank": 2})], 100, 100, 100),
    ],
)
def test_f1_follows_the_rules(found, gold, exact, weighted, semeval):
    result = scores(found, gold)
    assert [result[name]["f1"] for name in ("exact", "weighted", "semeval")] == [exact, weighted, semeval]


def test_roles_under_the_wrong_frame_earn_nothing():
    assert scores([("Theme", 2, 4)], [("Theme", 2, 4)], "Other")["semeval"]["f1"] == 0


def test_a_head_word_counts_inside_an_element_of_its_name():
    result = scores([("Theme", 2, 9), ("Path", 10, 20)], [("Theme", 5, 9), ("Time", 12, 14)])
    assert (result["recall_within"], result["cases"], result["calibration_error"]) == (50, 2, 50)
