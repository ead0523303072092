"""Whatever stops a run, the league verifies, the last good site is there, and the next run gives the same bytes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fightcard.adapters import output
from fightcard.core.times import iso
from tests.support.leagues import END, Sandbox, after


@pytest.fixture
def half_played(league):
    cup = league.deathmatch(seeding=None)
    cup.hand_in(1)
    cup.hand_in(2)
    league.run("run", now=after(0)).ok()
    return league


def finished(league, tmp_path):
    copy = Sandbox(shutil.copytree(league.root, tmp_path / "finished"))
    copy.run("run", now=END).ok()
    return copy.files()


def site_of(files):
    return {path: data for path, data in files.items() if path.startswith("output/")}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the saboteur forks")
@pytest.mark.parametrize(("how", "codes"), [("kill", {137}), ("interrupt", {130}), ("full", {0, 1})])
def test_a_run_that_is_stopped_at_each_write(half_played, tmp_path, how, codes):
    before, expected = half_played.files(), finished(half_played, tmp_path)
    saboteur = [sys.executable, Path(__file__).with_name("saboteur.py"), half_played.root, tmp_path.resolve(), how]
    ran = subprocess.run(saboteur, capture_output=True, text=True, check=True)
    stops = [line.split(" ", 1) for line in ran.stdout.splitlines()]
    assert len(stops) > 10
    assert "Traceback" not in ran.stderr
    for code, root in stops:
        broken = Sandbox(Path(root))
        assert int(code) in codes
        assert site_of(broken.files()) in (site_of(before), site_of(expected))
        assert int(code) or broken.files() == expected
        broken.run("verify").ok()
        broken.run("run", now=END).ok()
        assert broken.files() == expected


def test_two_runs_at_once_both_succeed(half_played, tmp_path):
    expected = finished(half_played, tmp_path)
    command = [sys.executable, "-m", "fightcard", "run", "-C", half_played.root, "--now", iso(END)]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    said = sorted("No new match" in run.communicate()[0] for run in runs)
    assert ([run.returncode for run in runs], said) == ([0, 0], [False, True])
    assert half_played.files() == expected


def test_where_folders_cannot_be_swapped_in_one_step_a_site_left_aside_is_recovered(half_played, tmp_path, monkeypatch):
    monkeypatch.setattr(output, "_exchange", lambda first, second: False)
    before, expected = half_played.files(), finished(half_played, tmp_path)
    site = half_played.root / "output"
    site.rename(site.with_name(".output.fightcard-old"))
    with pytest.raises(KeyboardInterrupt), output.fresh_folder(site, half_played.root):
        raise KeyboardInterrupt
    assert half_played.files() == before
    half_played.run("run", now=END).ok()
    assert half_played.files() == expected


@pytest.mark.parametrize("folder", [".", "..", "content", "content/new", "seeds", "notes", "notes/mine.txt"])
def test_output_never_replaces_what_fightcard_did_not_make(half_played, folder):
    half_played.write("notes/mine.txt", "precious")
    before = half_played.files()
    half_played.run("run", "--output", half_played.root / folder, now=END).refused("--output")
    assert half_played.files() == before


@pytest.fixture
def permissions_bind(monkeypatch):
    """Root may delete from a read-only folder. Nobody else may."""
    unlink = os.unlink

    def bound(path, *, dir_fd=None):
        if not (os.fstat(dir_fd) if dir_fd else Path(path).parent.stat()).st_mode & 0o200:
            raise PermissionError(13, "Permission denied", path)
        unlink(path, dir_fd=dir_fd)

    monkeypatch.setattr(os, "unlink", bound)


def build_in(league):
    with output.fresh_folder(league.root / "output", league.root) as folder:
        (folder / "news").mkdir()
        (folder / "news/index.html").write_text("News")


@pytest.mark.usefixtures("permissions_bind")
def test_a_site_that_was_made_read_only_is_replaced_and_leaves_nothing(league):
    build_in(league)
    for path in (league.root / "output", *(league.root / "output").rglob("*")):
        path.chmod(path.stat().st_mode & ~0o222)
    build_in(league)
    assert sorted(path.name for path in league.root.iterdir()) == ["content", "output"]


def test_a_leftover_that_cannot_be_removed_is_named(league, monkeypatch):
    league.write(".output.fightcard-new/index.html", "Another user's")
    monkeypatch.setattr(shutil, "rmtree", lambda *_, **__: None)
    league.run("run").refused(".output.fightcard-new", "delete this folder")
