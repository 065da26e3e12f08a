from pathlib import Path

import pytest

from frameid.errors import FrameIdError
from stages.params import load

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "params.yaml").read_text("utf-8")


def values(node):
    if isinstance(node, dict | list | tuple):
        for item in node.values() if isinstance(node, dict) else node:
            yield from values(item)
    elif isinstance(node, str | Path):
        yield str(node)


def test_no_path_leaves_the_project():
    paths = map(Path, values(load(ROOT / "params.yaml").model_dump(exclude_unset=True)))
    assert [path for path in paths if path.is_absolute() or {"..", "~"} & set(path.parts)] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "  seeds: 10",
            "  seds: 10",
            r"training\.seds: unknown key \(did you mean seeds\?\); allowed: .*dropout",
        ),
        ("  dropout: 0.4", "  dropout: 1.4", r"training\.dropout: .*less than.*got 1\.4"),
        ("uni-paper: {modalities", "uni-paper: {modality", r"models\.uni-paper\.modality: .*mean modalities"),
        ("against: uni-paper", "against: uni-papre", r"mm-paper\.against: .*allowed: uni, mm, uni-paper"),
        ("\nevaluation:", "\nevalution:", "did you mean evaluation"),
        ("soup: []", "soup: [{dropot: 0}]", r"student\.soup\.0\.dropot: .*did you mean dropout"),
        ("soup: []", "soup: [{}]", r"contextual\.student: `soup` needs .*`teacher`"),
        ("corpus: fn17", "corpus: fn18", "'fn15' or 'fn17'"),
    ],
)
def test_mistakes_in_params_say_what_is_allowed(tmp_path, old, new, message):
    (tmp_path / "params.yaml").write_text(TEXT.replace(old, new), "utf-8")
    with pytest.raises(FrameIdError, match=message):
        load(tmp_path / "params.yaml")
