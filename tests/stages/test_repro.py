import subprocess
import sys
from pathlib import Path
from threading import Barrier

import networkx
import pytest
from dvc.repo import Repo

from frameid.errors import FrameIdError
from frameid.files import write_json
from stages import repro

# Each of two stages waits until the other has started, while both hold DVC's lock on their input.
MEET = """
import pathlib, sys, time
mine, other = map(pathlib.Path, sys.argv[1:])
mine.write_text(pathlib.Path("source").read_text())
for _ in range(1200):
    if other.exists():
        sys.exit()
    time.sleep(0.1)
sys.exit(1)
"""


def test_a_stage_waits_for_its_inputs_and_the_longest_chain_starts_first():
    started = []
    repro.run_in_order(networkx.DiGraph({"a": ["end"], "b": ["c"], "c": ["end"]}), started.append, 1)
    assert started == ["b", "a", "c", "end"]


def test_after_a_failure_the_running_stage_finishes_and_none_starts():
    both, finished = Barrier(2, timeout=60), []

    def work(stage):
        both.wait()
        if stage == "bad":
            raise FrameIdError(stage)
        finished.append(stage)

    with pytest.raises(FrameIdError, match="bad"):
        repro.run_in_order(networkx.DiGraph({"bad": ["end"], "good": ["end"]}), work, 2)
    assert finished == ["good"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(repro, "cores", lambda: 2)
    subprocess.run(["git", "init", "-q"], check=True)
    Repo.init().close()


def test_two_stages_run_at_once_and_dvc_knows_both(project):
    Path("meet.py").write_text(MEET)
    stages = {
        "source": {"cmd": "printf x > source"},
        "left": {"cmd": f'"{sys.executable}" meet.py left right', "deps": ["source"]},
        "right": {"cmd": f'"{sys.executable}" meet.py right left', "deps": ["source"]},
        "both": {"cmd": "cat left right > both", "deps": ["left", "right"]},
    }
    write_json(Path("dvc.yaml"), {"stages": {name: s | {"outs": [name]} for name, s in stages.items()}})
    repro.main(None)
    assert Path("both").read_text() == "xx"
    assert not repro.stale_stages()
    Path("left").unlink()
    assert set(repro.stale_stages()) == {"left", "both"}


def test_a_failed_stage_and_a_broken_pipeline_are_named(project, capfd):
    write_json(Path("dvc.yaml"), {"stages": {"broken": {"cmd": "true", "deps": ["absent.txt"]}}})
    with pytest.raises(FrameIdError, match="The stage broken failed"):
        repro.main(None)
    assert "absent.txt" in capfd.readouterr().err
    write_json(Path("dvc.yaml"), {"stages": {"broken": {"command": "true"}}})
    with pytest.raises(FrameIdError, match="DVC cannot read the pipeline"):
        repro.main(None)
