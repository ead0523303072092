"""The demo league gives the same results and the same site on any machine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
MACHINES = [
    {"TZ": "UTC", "LC_ALL": "C", "PYTHONHASHSEED": "1", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    {"TZ": "Pacific/Kiritimati", "LC_ALL": "tr_TR.UTF-8", "PYTHONHASHSEED": "2"},
]
# `nox -s pythons` names the interpreters of other versions here, each with fightcard installed.
OTHER_PYTHONS = [path for path in os.environ.get("FIGHTCARD_TEST_PYTHONS", "").split(os.pathsep) if path]


def tree(root, *folders):
    files = (path for folder in folders for path in (root / folder).rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def run_demo(root, python, machine):
    shutil.copytree(CHECKOUT / "content", root / "content", ignore=shutil.ignore_patterns("results"))
    command = [python, "-m", "fightcard", "run", "-C", root, "--now", "2027-01-01T00:00:00Z"]
    ran = subprocess.run(command, env={**os.environ, **machine}, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    return root


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return run_demo(tmp_path_factory.mktemp("first"), sys.executable, MACHINES[0])


def test_the_committed_results_are_what_a_fresh_run_writes(first):
    assert tree(first, "content", "seeds") == tree(CHECKOUT, "content", "seeds")


@pytest.mark.parametrize("python", [sys.executable, *OTHER_PYTHONS])
def test_another_time_zone_locale_hash_seed_and_python(first, tmp_path, python):
    ours, theirs = (tree(root, ".") for root in (first, run_demo(tmp_path, python, MACHINES[1])))
    assert "output/index.html" in ours
    assert [path for path in sorted(ours | theirs) if ours.get(path) != theirs.get(path)] == []
