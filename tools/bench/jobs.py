"""What the benchmark times, in groups whose jobs take turns, and the ratios that it reports."""

from __future__ import annotations

import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from fightcard.core.times import iso
from tools.bench.leagues import GROWTH, KINDS, LADDER, NOW, SIZES, generated
from tools.bench.measure import Job

_FIGHTCARD = Path(sys.executable).with_name("fightcard")
_AT_NOW = ("--now", iso(NOW))
_SCORE, _EDIT = "a score at the desk, to the new bracket", "an edit under `serve`, to the new page"


def _tool(module: str, *arguments: str | Path) -> list[str | Path]:
    return [sys.executable, "-m", f"tools.bench.{module}", *arguments]


def _runs(league: Path, out: Path, runs: int = 1) -> tuple[Job, Job]:
    """Return a first run, whose cache folder is empty as on a runner, and a later one with what that left there."""
    run: list[str | Path] = ["env", f"XDG_CACHE_HOME={out / 'first/cache'}", _FIGHTCARD, "run", "-C", league]
    run += () if league.name == "demo" else _AT_NOW
    return (
        Job([*run, "--output", out / "first/site"], out / "first", runs),
        Job([*run, "--output", out / "later"], out / "later", runs),
    )


def _sized(work: Path, size: int) -> Path:
    return generated(work, f"{size} matches", SIZES[size])


def against_hugo(size: int, runs: int, work: Path, out: Path) -> dict[str, Job]:
    league, source = _sized(work, size), out / "hugo-source"
    subprocess.run(_tool("peers", "hugo-site", league, source), check=True)
    first, later = _runs(league, out, runs)
    hugo = Job(["hugo", "--quiet", "--source", source, "--destination", out / "hugo"], out / "hugo", runs)
    jobs = {
        "a first `run`": first._replace(is_weighed=True),
        "Hugo": hugo,
        "a later `run`": later._replace(runs=runs - 1),
    }
    if size == 1_000:
        jobs["`verify`"] = Job([_FIGHTCARD, "verify", "-C", league, *_AT_NOW], runs=runs)
        jobs["the seals alone, on one core"] = Job(_tool("peers", "unwrap", league, out), times_itself=True)
        bare = _tool("peers", "baseline", league, out / "bare")
        jobs["the match pages alone, in a bare Jinja loop"] = Job(bare, out / "bare", times_itself=True)
    return {f"{size:,} matches: {name}": job for name, job in jobs.items()}


def at_the_desk(work: Path, out: Path) -> dict[str, Job]:
    def served(what: str, league: Path) -> Job:
        return Job(_tool("desk", what, league, out / "desk"), out / "desk", times_itself=True)

    return {
        f"1,000 matches: {_SCORE}": served("score", _sized(work, 1_000)),
        "1,000 matches: the same, in a git clone": served("score-in-a-clone", _sized(work, 1_000)),
        f"10,000 matches: {_SCORE}": served("score", _sized(work, 10_000)),
        f"1,000 matches: {_EDIT}": served("edit", _sized(work, 1_000)),
        f"1,000 {LADDER}: a score at the desk": served(
            "ladder", generated(work, f"1,000 {LADDER}", GROWTH[LADDER][1_000])
        ),
    }


def growing(work: Path, out: Path) -> dict[str, Job]:
    leagues = {f"{count:,} {what}": plans for what, sizes in GROWTH.items() for count, plans in sizes.items()} | KINDS
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        roots = dict(zip(leagues, pool.map(partial(generated, work), leagues, leagues.values()), strict=True))
    return {f"{name}: a first `run`": _runs(root, out)[0] for name, root in roots.items()}


def on_the_demo(work: Path, out: Path) -> dict[str, Job]:
    demo, runs = out / "demo", 3
    for name in ("content", "seeds"):
        shutil.copytree(name, demo / name)
    _commit_a_sign_up(demo)
    review: list[str | Path] = [_FIGHTCARD, "review", "HEAD~", "HEAD", "--author", "bench", "-C", demo, *_AT_NOW]
    return {
        "the demo: a first `run`": _runs(demo, out, runs)[0],
        "the demo: `status`": Job([_FIGHTCARD, "status", "-C", demo], runs=runs),
        "the demo: `review`": Job(review, runs=runs),
        "`--help`": Job([_FIGHTCARD, "--help"], runs=runs),
        "FIDE’s pairing of 64: round 1, with the import": Job(_tool("chess", "first"), runs=runs, times_itself=True),
        "FIDE’s pairing of 64: the slowest later round": Job(_tool("chess", "later"), runs=runs, times_itself=True),
    }


def _commit_a_sign_up(demo: Path) -> None:
    git = ["git", "-C", str(demo), "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"]
    subprocess.run([*git, "init", "-q"], check=True)
    for message in ("The league", "A sign-up"):
        if message == "A sign-up":
            entry = demo / "content/tournaments/lantern-open/roster/bench.toml"
            entry.write_text('name = "Bench"\ngithub = "bench"\ncombos = []\n', encoding="utf-8")
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", message], check=True)


# Each is given a folder that keeps the leagues, and an empty one for all else.
GROUPS: dict[str, Callable[[Path, Path], dict[str, Job]]] = {
    "demo": on_the_demo,
    "1000": partial(against_hugo, 1_000, 3),
    "10000": partial(against_hugo, 10_000, 2),
    "desk": at_the_desk,
    "growth": growing,
}


class Ratio(NamedTuple):
    """One job's wall time over another's, and the most that it should be."""

    label: str
    job: str
    over: str
    aim: float | None = None


def _tenfold(what: str, small: int, large: int) -> Ratio:
    jobs = (f"{count:,} {what}: a first `run`" for count in (large, small))
    return Ratio(f"{large:,} ÷ {small:,} {what}", next(jobs), next(jobs), 11)


_LATER = "1,000 matches: a later `run`"
RATIOS = [
    Ratio("a first `run` ÷ Hugo, 10,000 matches", "10,000 matches: a first `run`", "10,000 matches: Hugo", 0.9),
    Ratio("a later `run` ÷ Hugo, 10,000 matches", "10,000 matches: a later `run`", "10,000 matches: Hugo"),
    Ratio("a first `run` ÷ Hugo, 1,000 matches", "1,000 matches: a first `run`", "1,000 matches: Hugo", 1.5),
    Ratio("a score at the desk ÷ a later `run`, 1,000 matches", f"1,000 matches: {_SCORE}", _LATER, 0.1),
    Ratio("an edit under `serve` ÷ a later `run`, 1,000 matches", f"1,000 matches: {_EDIT}", _LATER, 0.33),
    _tenfold("matches", 1_000, 10_000),
    *(_tenfold(what, *sizes) for what, sizes in GROWTH.items()),
]
