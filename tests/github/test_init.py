import json
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata
from types import SimpleNamespace

import pytest
import yaml
from packaging.requirements import Requirement

from fightcard.github.source import choose_source
from fightcard.github.starter import REQUIREMENTS, github_files
from tests.support.cli import fightcard
from tests.support.docs import ROOT, run_page
from tests.support.git import commit_all, git

COMMIT = "a1" * 20
PINNED = f"git+https://github.com/someone/fightcard@{COMMIT}"


def init(folder, *options):
    return fightcard("init", folder, "--source", PINNED, *options)


def requirement(folder):
    return (folder / REQUIREMENTS).read_text().splitlines()[-1]


@pytest.fixture
def installed_from(monkeypatch):
    def pretend(record):
        real = metadata.distribution("fightcard")
        fake = SimpleNamespace(
            read_text=lambda name: json.dumps(record) if "direct_url" in name else real.read_text(name)
        )
        monkeypatch.setattr("fightcard.github.source._distribution", lambda: fake)

    return pretend


def test_a_new_league_is_sound_and_knows_its_address(tmp_path):
    ran = init(tmp_path, "--name", 'The "Best" <League> 🐓', "--repository", "Ann/harbour", "--branch", "trunk").ok()
    assert ran.out.index("user.email") < ran.out.index("git push -u origin trunk") < ran.out.index("Settings > Pages")
    fightcard("check", "-C", tmp_path).ok()
    settings = (tmp_path / "content/league.toml").read_text(encoding="utf-8")
    assert 'hosts = ["ann"]' in settings
    assert "https://ann.github.io/harbour/" in settings
    assert 'ref: "trunk"' in (tmp_path / ".github/workflows/league.yml").read_text()
    assert "\\<League\\>" in (tmp_path / "README.md").read_text(encoding="utf-8")


def test_the_demo_comes_unplayed_and_plays_to_the_same_results(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    fightcard("init", tmp_path, "--demo").ok()
    assert not [*tmp_path.rglob("results"), *tmp_path.glob("seeds")]
    fightcard("resolve", "-C", tmp_path, "--now", "2999-01-01T00:00:00Z").ok()
    results = list(ROOT.glob("content/tournaments/*/results/*.toml"))
    assert results
    assert all((tmp_path / path.relative_to(ROOT)).read_bytes() == path.read_bytes() for path in results)


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    assert "Kept the README.md" in init(tmp_path).ok().out
    init(tmp_path).refused("a league here already")
    init(tmp_path / "README.md").refused("this is a file")
    assert (tmp_path / "README.md").read_text() == "Mine"


@pytest.mark.parametrize(
    "option",
    [
        ("--source", "fightcard"),
        ("--source", "/home/ann/fightcard"),
        ("--source", "git+file:///home/ann/fightcard@main"),
        ("--source", "git+https://github.com/someone/fightcard"),
        ("--source", "git+https://localhost/fightcard@main"),
        ("--timezone", "Mars/Olympus"),
        ("--repository", "harbour"),
        ("--host", "not a login"),
        ("--branch", 'a"b'),
    ],
)
def test_a_wrong_option_writes_nothing(tmp_path, option):
    ran = fightcard("init", tmp_path / "league", *option)
    assert (ran.code, option[0] in ran.err, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize(
    "url", ["https://ann:secret@github.com/someone/fightcard", "ssh://git@github.com/someone/fightcard"]
)
def test_an_install_from_git_pins_its_commit_without_credentials(tmp_path, installed_from, url):
    installed_from({"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}})
    fightcard("init", tmp_path).ok()
    assert requirement(tmp_path) == f"fightcard @ {PINNED}"


def test_an_install_from_a_clone_pins_only_a_commit_that_its_remote_has(tmp_path, installed_from):
    clone = tmp_path / "clone"
    clone.mkdir()
    commit_all(clone)
    git(clone, "remote", "add", "origin", "git@github.com:someone/fightcard.git")
    installed_from({"url": clone.as_uri(), "dir_info": {}})
    fightcard("init", tmp_path / "league").ok()
    assert requirement(tmp_path / "league").startswith("./.github/fightcard-")
    git(clone, "update-ref", "refs/remotes/origin/main", "HEAD")
    fightcard("ci", "update", "-C", tmp_path / "league").ok()
    assert requirement(tmp_path / "league").endswith(f"someone/fightcard.git@{git(clone, 'rev-parse', 'HEAD')}")
    assert not list((tmp_path / "league").rglob("*.whl"))


def test_the_carried_copy_installs_and_builds_a_site(tmp_path):
    league, target = tmp_path / "league", tmp_path / "installed"
    fightcard("init", league, "--source", "wheel").ok()
    with zipfile.ZipFile(league / requirement(league)) as wheel:
        assert not [name for name in wheel.namelist() if str(ROOT).encode() + b"/pipeline" in wheel.read(name)]
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-index",
        "--no-deps",
        "--target",
        target,
        "-r",
        REQUIREMENTS,
    ]
    subprocess.run(pip, cwd=league, check=True, capture_output=True)
    script = "import fightcard.cli.main as m; print(m.__file__); m.call(['run']); m.call(['init', '../demo', '--demo'])"
    code = f"import sys; sys.path.insert(0, {str(target)!r}); {script}"
    done = subprocess.run([sys.executable, "-c", code], cwd=league, capture_output=True, text=True, check=True)
    assert done.stdout.startswith(str(target))
    assert (league / "output" / "index.html").is_file()
    assert (tmp_path / "demo" / "content" / "tournaments").is_dir()


def test_a_copy_without_the_sealing_script_is_announced_and_never_published(tmp_path, monkeypatch):
    monkeypatch.setattr("fightcard.adapters.installation.theme_folder", lambda: tmp_path / "theme")
    assert "will refuse to publish" in fightcard("init", tmp_path / "league", "--source", "wheel").ok().out
    fightcard("ci", "bundle").refused("not published")


def test_this_repository_has_the_workflows_that_a_league_gets():
    files = github_files("main", choose_source(None, ROOT))
    assert {path: (ROOT / path).read_bytes() for path in files} == files
    assert requirement(ROOT) == "."


def test_only_the_timers_stop_after_a_break():
    workflows = {path.stem: yaml.safe_load(path.read_bytes()) for path in ROOT.glob(".github/workflows/*.yml")}
    # YAML reads the key `on` as true.
    timers = {one["name"]: list(one[True]) for one in workflows.values() if "schedule" in one[True]}
    assert timers == {"Schedule": ["schedule"], "Due": ["schedule"]}
    assert {*timers} < {*workflows["league"][True]["workflow_run"]["workflows"]}


def test_a_league_installs_only_the_versions_that_the_tests_run_and_each_by_its_hash():
    lock = (ROOT / ".github/dependencies.txt").read_text().replace("\\\n", "").splitlines()[1:]
    assert all(re.fullmatch(r"[\w-]+==\S+( ;[^:]+)?( +--hash=sha256:[0-9a-f]{64})+", line) for line in lock)
    pins = dict(line.split()[0].split("==") for line in lock)
    tested = dict(re.findall(r"^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.MULTILINE))
    assert pins == {name: tested.get(name) for name in pins}, "run `nox -s lock`"
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for wanted in map(Requirement, project["project"]["dependencies"] + project["build-system"]["requires"]):
        assert wanted.name.lower() in pins, "run `nox -s lock`"
        assert pins[wanted.name.lower()] in wanted.specifier


@pytest.mark.parametrize(
    "old", [".", "fightcard @ git+https://a.example/f@1", "./.github/fightcard-0.1-py3-none-any.whl"]
)
def test_an_update_brings_a_league_over_and_keeps_its_own_games(tmp_path, old):
    init(tmp_path / "new").ok()
    league = shutil.copytree(tmp_path / "new", tmp_path / "old", ignore=shutil.ignore_patterns(".github"))
    own = ["# Ours", "fightcard-chess @ git+https://a.example/fightcard-chess@1", "./fightcard_go-1-py3-none-any.whl"]
    heading = "# Where the workflows get fightcard. `fightcard ci update` pins it afresh."
    (league / ".github").mkdir()
    (league / REQUIREMENTS).write_bytes("\r\n".join([heading, own[0], old, *own[1:]]).encode("utf-8-sig"))
    assert "schedule.yml" in fightcard("ci", "update", "-C", league, "--source", PINNED).ok().out
    fresh = (tmp_path / "new" / REQUIREMENTS).read_text().splitlines()
    assert (league / REQUIREMENTS).read_text().splitlines() == fresh + own
    assert "Nothing changed" in fightcard("ci", "update", "-C", league, "--source", PINNED).ok().out


def test_the_hosts_tutorial_works(tmp_path):
    assert "No faults in 1 tournament" in run_page("docs/terminal.md", tmp_path)
    assert not git(tmp_path / "harbour", "status", "--porcelain")
