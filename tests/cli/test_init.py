import subprocess
import sys

import pytest

from frameid.cli.init import init
from frameid.errors import FrameIdError


def test_a_new_project_has_all_that_its_stages_depend_on(tmp_path):
    dvc = pytest.importorskip("dvc.repo")
    init(project := tmp_path / "new project")
    with dvc.Repo(str(project)) as repository:
        stages = repository.index.stages
        made = tuple(out.fs_path for stage in stages for out in stage.outs)
        missing = {dep.fs_path for stage in stages for dep in stage.deps if not dep.exists}
    assert "parse@fn17" in {stage.name for stage in stages}
    unmade = {path for path in missing if not any(path.startswith(o) or o.startswith(path) for o in made)}
    assert unmade == set()
    assert (project / ".python-version").is_file()  # the Makefile takes its interpreter from it
    subprocess.run([sys.executable, "-m", "stages.params"], cwd=project, check=True)


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "params.yaml").write_text("mine")
    with pytest.raises(FrameIdError, match="not an empty folder"):
        init(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
