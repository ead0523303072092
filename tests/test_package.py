"""The package as a user gets it: from a wheel, from a git URL, or in a clone as the README says."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

import pytest

from tests.support.docs import blocks, run_shell

CHECKOUT = Path(__file__).parents[1]
pytestmark = pytest.mark.package


def sh(*command, cwd):
    ran = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture(autouse=True)
def compile_only_what_is_imported(monkeypatch):
    monkeypatch.setenv("PIP_COMPILE", "false")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The checkout's files as they are now, committed to a repository of their own."""
    root = tmp_path_factory.mktemp("source")
    for name in sh("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, root / name)
    sh("git", "init", "-q", cwd=root)
    sh("git", "add", "-A", cwd=root)
    sh("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Test", cwd=root)
    return root


def install_and_play(requirement, folder):
    sh(sys.executable, "-m", "venv", "venv", cwd=folder)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": folder / "venv"}))
    sh(scripts / "python", "-m", "pip", "install", "-q", "-c", CHECKOUT / "constraints.txt", requirement, cwd=folder)
    command = scripts / "fightcard"
    sh(command, "init", "demo", "--demo", cwd=folder)
    assert not list(folder.glob("demo/content/tournaments/*/results"))
    stored = len(list(CHECKOUT.glob("content/tournaments/*/results/day*.toml")))
    assert f"Resolved {stored} matches" in sh(command, "run", "--now", "2027-01-01T00:00:00Z", cwd=folder / "demo")
    assert f"Verified {stored} results" in sh(command, "verify", cwd=folder / "demo")
    site = folder / "demo" / "output"
    assert (site / "tournaments/harbour-cup/day1-bout1/index.html").is_file()
    if os.environ.get("CI"):
        assert list(site.rglob("fightcard-crypto.js"))


def test_a_wheel_built_from_the_sdist(source, tmp_path):
    sh(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=source)
    (wheel,), (sdist,) = tmp_path.glob("*.whl"), tmp_path.glob("*.tar.gz")
    with zipfile.ZipFile(wheel) as archive, tarfile.open(sdist) as sources:
        assert not any("node_modules" in name for name in [*archive.namelist(), *sources.getnames()])
        assert all(name.startswith("fightcard") for name in archive.namelist())
    install_and_play(wheel, tmp_path)


def test_a_git_url(source, tmp_path):
    install_and_play(f"git+{source.as_uri()}", tmp_path)


def test_the_readmes_first_command_publishes_the_demo_in_a_clone(source, tmp_path):
    """Here theme/ is the league's own, and not the folder that the installed package reads."""
    clone = tmp_path / "clone"
    sh("git", "clone", "-q", source, clone, cwd=tmp_path)
    published = run_shell(blocks("README.md", "console")[0], clone)
    assert published.returncode == 0, published.stdout
    assert (clone / "output/tournaments/roost-exhibition/day1-bout1/index.html").is_file()
    if os.environ.get("CI"):
        assert (clone / "output/theme/js/fightcard-crypto.js").is_file()
    assert run_shell(".venv/bin/fightcard verify", clone).returncode == 0

    result = clone / "content/tournaments/roost-exhibition/results/day1-bout1.toml"
    result.write_bytes(result.read_bytes().replace(b"rolls = [2, 10, 7,", b"rolls = [2, 10, 8,"))
    verified = run_shell(".venv/bin/fightcard verify", clone)
    assert verified.returncode == 1
    assert "day1-bout1" in verified.stdout
    assert "roll 3" in verified.stdout
