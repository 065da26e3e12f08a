"""What ships in the package is what the locked stages made."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest
from ruamel.yaml import YAML

ROOT = Path(__file__).parents[2]


def checksum(folder):
    """As DVC computes it for a folder."""
    files = sorted(path for path in folder.iterdir() if path.name != "README.md")
    listing = [{"md5": hashlib.md5(path.read_bytes()).hexdigest(), "relpath": path.name} for path in files]
    return hashlib.md5(json.dumps(listing, sort_keys=True).encode()).hexdigest() + ".dir"


@pytest.mark.parametrize(
    ("lock", "stage", "output", "packaged"),
    [
        ("stages/training/dvc.lock", "export@bundled", "data/models/bundled", "frameid/bundled"),
        (
            "stages/training/dvc.lock",
            "export@multilingual",
            "data/models/multilingual",
            "frameid/multilingual",
        ),
        ("dvc.lock", "suggest-tables", "data/lexicon/suggest", "frameid/lexicon/data"),
    ],
)
def test_a_packaged_folder_is_the_locked_one(lock, stage, output, packaged):
    # The committed lock, since a rerun on another processor rounds otherwise and rewrites the file.
    outs = YAML(typ="safe").load(committed(lock))["stages"][stage]["outs"]
    assert {out["path"]: out["md5"] for out in outs}[output] == checksum(ROOT / packaged)


def committed(path):
    shown = subprocess.run(["git", "show", f"HEAD:{path}"], cwd=ROOT, capture_output=True, text=True)
    return shown.stdout or (ROOT / path).read_text("utf-8")
