"""Every task of the project. `nox` runs the checks that CI runs, and `nox --list` shows the rest."""

import os
import shutil
from pathlib import Path

import nox

nox.options.sessions = ["lint", "types", "workflows", "tests"]
nox.options.reuse_venv = "yes"

PROJECT = nox.project.load_toml("pyproject.toml")
OTHER_PYTHONS = ("3.11", "3.12", "3.13")
# The quick tier is these folders of tests/, without the tests that are marked slow.
QUICK = ("actions", "formats", "games", "gate", "league", "records", "referee", "reports")


def install(session: nox.Session, *requirements: str) -> None:
    session.install("--constraint", "constraints.txt", *requirements)


def install_project(session: nox.Session, *groups: str) -> None:
    install(session, "--editable", ".", *nox.project.dependency_groups(PROJECT, *groups))


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all code."""
    install(session, "ruff")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")


@nox.session
def types(session: nox.Session) -> None:
    """Run strict mypy on the source, and import-linter on its layers."""
    install_project(session, "types")
    session.run("mypy")
    session.run("lint-imports")


@nox.session
def workflows(session: nox.Session) -> None:
    """Check this repository's workflows, and those that `init` writes, with zizmor and actionlint."""
    install_project(session, "workflows")
    league = Path(session.create_tmp()) / "league"
    shutil.rmtree(league, ignore_errors=True)
    session.run("fightcard", "init", str(league), silent=True)
    files = [str(path) for root in (Path(), league) for path in sorted(root.glob(".github/workflows/*.yml"))]
    session.run("zizmor", "--offline", *files)
    if not shutil.which("actionlint") and not os.environ.get("CI"):
        session.skip("zizmor passed, and actionlint is not installed")
    session.run("actionlint", *files, external=True)


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests. Arguments after -- go to pytest."""
    install_project(session, "test")
    session.run("pytest", "--numprocesses=auto", "--dist=worksteal", "--max-worker-restart=0", *session.posargs)


@nox.session
def quick(session: nox.Session) -> None:
    """Run the tests that cost little, in under a minute. Arguments after -- go to pytest."""
    install_project(session, "test")
    chosen = ("-m", "not slow", *(f"tests/{folder}" for folder in QUICK), "tests/test_old_leagues.py")
    report = ("-rfE", "--durations=5", "--durations-min=2")
    session.run("pytest", *chosen, "--numprocesses=auto", "--dist=worksteal", *report, *session.posargs)


@nox.session
def package(session: nox.Session) -> None:
    """Build the sdist, and the wheel from it, into dist/."""
    install(session, "build")
    session.run("python", "-m", "build")


@nox.session
def pythons(session: nox.Session) -> None:
    """Show that Python 3.11 to 3.13, each of which must be on the PATH, write the same bytes."""
    install_project(session, "test")
    interpreters = []
    for version in OTHER_PYTHONS:
        folder = Path(session.create_tmp(), version).resolve()
        session.run(f"python{version}", "-m", "venv", str(folder), external=True)
        interpreters.append(str(folder / ("Scripts" if os.name == "nt" else "bin") / "python"))
        session.run(interpreters[-1], "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", ".", external=True)
    session.run("pytest", "tests/test_same_bytes.py", env={"FIGHTCARD_TEST_PYTHONS": os.pathsep.join(interpreters)})


@nox.session
def bench(session: nox.Session) -> None:
    """Time whole runs against Hugo, and the desk. Needs `hugo` on the PATH; try `-- --help`."""
    # Not editable: users run compiled bytecode from an installed package.
    install(session, *nox.project.dependency_groups(PROJECT, "bench"), ".")
    install(session, "--force-reinstall", "--no-deps", ".")
    session.run("python", "-m", "tools.bench", *session.posargs)


@nox.session
def fuzz(session: nox.Session) -> None:
    """Fuzz each of our own parsers, or those named after --. Needs Linux."""
    install_project(session, "fuzz")
    session.run("python", "tools/fuzz.py", *session.posargs)


@nox.session
def odds(session: nox.Session) -> None:
    """Simulate the site's table of odds again. It takes minutes."""
    install_project(session)
    session.run("python", "-c", "from fightcard.games.deathmatch.pages.odds_table import regenerate; regenerate()")


@nox.session
def pin(session: nox.Session) -> None:
    """Move constraints.txt to the newest versions, for every system and Python."""
    session.install("uv")
    groups = [f"--group={group}" for group in PROJECT["dependency-groups"] if group != "fuzz"]
    quiet = ("--quiet", "--no-annotate", "--custom-compile-command=nox -s pin")
    resolve = ("--universal", "--python-version=3.11", "--upgrade", "--output-file=constraints.txt")
    session.run("uv", "pip", "compile", "pyproject.toml", *groups, *resolve, *quiet)
    session.notify("lock")


@nox.session
def lock(session: nox.Session) -> None:
    """Pin what a league's workflows install, with hashes, at the versions in constraints.txt."""
    session.install("uv")
    options = ("--universal", "--python-version=3.11", "--generate-hashes", "--no-annotate", "--no-header")
    heading = "# Written by fightcard: what it needs, at the versions that its tests ran. Do not edit."
    for name, wanted in {
        "dependencies": ["pyproject.toml", "--group=backends"],
        "installer": ["--group=installer"],
    }.items():
        command = ("uv", "pip", "compile", *wanted, "--constraint=constraints.txt", *options)
        pins = session.run(*command, silent=True, stderr=None)
        for folder in ("pipeline/fightcard/github/scaffold", ".github"):
            Path(folder, f"{name}.txt").write_text(f"{heading}\n{pins}", encoding="utf-8", newline="\n")
