"""DVC does not trace imports, so the code that each stage lists is compared with what it really uses."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import grimp
import networkx
import pytest
from dvc.repo import Repo
from ruamel.yaml import YAML

from stages.params import Params

ROOT = Path(__file__).parents[2]
# These cannot change a result: they check, name or write things, or find corpora whose checksums are tracked.
UNTRACKED = re.compile(
    r"stages(\.params(\.fields)?|\.paths)?|frameid\.(errors|files|settings|progress|datasets\.fetching\..*)"
)
RUNTIME = re.compile(r"frameid/(model|annotation|cli|web|analysis)\b")
TRAINING = re.compile(r"train|compress$|ablate|sense-model|imagined|induce$")


def stages():
    for file in ("dvc.yaml", "stages/training/dvc.yaml"):
        for name, stage in YAML(typ="safe").load(ROOT / file)["stages"].items():
            yield pytest.param(stage, id=f"{file}:{name}")


@cache
def graph():
    return grimp.build_graph("frameid", "stages", exclude_type_checking_imports=True, cache_dir=None)


def imported(module, seen):
    if module not in seen and not UNTRACKED.fullmatch(module):
        seen.add(module)
        for other in graph().find_modules_directly_imported_by(module):
            imported(other, seen)
    return seen


def params_modules(stage):
    """The modules that give the stage's params their defaults and their meaning."""
    keys = {key.split(".")[0] for key in stage.get("do", stage).get("params", ()) if isinstance(key, str)}
    return {group.__module__ for group in Params.__bases__ if group.model_fields.keys() & keys}


def listed_as(folder, files):
    """A package is listed whole, unless it has packages inside or only one of its modules is used."""
    has_data = any(path.is_file() and path.suffix != ".py" for path in (ROOT / folder).iterdir())
    is_small = folder.parts[0] == "frameid" and not any((ROOT / folder).glob("*/__init__.py"))
    return [folder] if is_small and (len(files) > 1 or has_data) else files


def code_used(stage):
    modules = set()
    for module in (stage.get("do", stage)["cmd"].split()[2], *params_modules(stage)):
        imported(module, modules)
    folders = defaultdict(list)
    for path in (Path(module.replace(".", "/")) for module in modules):
        file = path / "__init__.py" if (ROOT / path / "__init__.py").exists() else path.with_suffix(".py")
        folders[file.parent].append(file)
    return sorted(path.as_posix() for item in folders.items() for path in listed_as(*item))


def is_code(dep):
    return dep.endswith(".py") or (ROOT / dep / "__init__.py").exists()


@pytest.mark.parametrize("stage", list(stages()))
def test_a_stage_lists_the_code_that_it_uses(stage):
    assert sorted(filter(is_code, stage.get("do", stage)["deps"])) == code_used(stage)


def test_the_code_behind_a_stages_params_counts_and_no_other_sections():
    used = code_used({"cmd": "python -m stages.train", "params": ["training"]})
    assert {"stages/params/experiment.py", "frameid/papers/mlp"} <= set(used)
    assert not {"stages/params/lexicon.py", "stages/params/encoder.py", "stages/params/senses.py"} & set(used)


def test_an_edit_to_the_runtime_retrains_nothing():
    with Repo(str(ROOT)) as repository:
        graph = repository.index.graph
    needs = graph.subgraph(stage for stage in graph if not stage.frozen)  # DVC reruns no frozen stage
    trainings = {stage for stage in needs if TRAINING.search(stage.name.partition("@")[0])}
    assert {"train@fn15-uni", "sense-model"} <= {stage.name for stage in trainings}
    involved = trainings.union(*(networkx.descendants(needs, stage) for stage in trainings))
    involved = {stage for stage in involved if stage.name != "teach"}  # whose teacher is the tagger itself
    deps = [(stage.addressing, dep.def_path) for stage in involved for dep in stage.deps]
    assert [(stage, dep) for stage, dep in deps if RUNTIME.match(dep)] == []


def test_the_library_names_no_pipeline_file_and_no_dvc_command():
    sources = set((ROOT / "frameid").rglob("*.py")) - {
        ROOT / "frameid/cli/init.py"
    }  # which lays the pipeline out
    named = re.compile(r"\bdvc\b|params\.yaml|\bdata/\w|make (repro|model)")
    assert [path for path in sources if named.search(path.read_text("utf-8"))] == []
