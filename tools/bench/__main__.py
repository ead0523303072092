"""Times fightcard beside its peers, and prints the tables of docs/performance.md."""

from __future__ import annotations

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

from fightcard.core.ids import slug
from fightcard.core.times import iso
from tools.bench.leagues import GROWTH, KINDS, LADDER, NOW, SIZES, SWISS, Plan, generated
from tools.bench.measure import Cost, Job, medians

_FIGHTCARD = Path(sys.executable).with_name("fightcard")
_PEERS = (sys.executable, "-m", "tools.bench.peers")
_AT_NOW = ("--now", iso(NOW))
_PAGES_LIMIT = 1e9
_QUICK_RUNS = 3  # times as many, for jobs that take a second
_FIRST, _LATER = "run, first", "run, later"
_FIDE_ROUNDS = {"FIDE’s first round of 64, with the import": "first", "its slowest later round": "later"}


def run_jobs(league: Path, out: Path, *options: str) -> dict[str, Job]:
    """The first has an empty cache folder, as on a runner. The later one has what the first left there."""
    first = out / "first"
    run: list[str | Path] = ["env", f"XDG_CACHE_HOME={first / 'cache'}", _FIGHTCARD, "run", "-C", league, *options]
    return {
        _FIRST: Job([*run, "--output", first / "site"], first),
        _LATER: Job([*run, "--output", out / "run"], out / "run"),
    }


def sized_leagues(work: Path, size: int) -> tuple[Path, Path]:
    """One with seals, and the same but that every order is open."""
    opened = [plan._replace(sealed=False) for plan in SIZES[size]]
    return generated(work / f"sealed-{size}", SIZES[size]), generated(work / f"open-{size}", opened)


def other_leagues(work: Path) -> dict[str, Path]:
    plans: dict[str, Sequence[Plan]] = dict(KINDS)
    plans |= {f"{count:,} {what}": league for what, leagues in GROWTH.items() for count, league in leagues.items()}
    return {name: generated(work / slug(name), league) for name, league in plans.items()}


def league_jobs(work: Path, size: int) -> dict[str, Job]:
    (sealed, opened), hugo, out = sized_leagues(work, size), work / f"hugo-{size}", work / f"out-{size}"
    shutil.rmtree(hugo, ignore_errors=True)
    subprocess.run([*_PEERS, "hugo-site", sealed, hugo], check=True)
    once = size == max(SIZES)
    return run_jobs(sealed, out, *_AT_NOW) | {
        "Hugo": Job(["hugo", "--quiet", "--source", hugo, "--destination", out / "hugo"], out / "hugo"),
        "baseline": Job(
            [*_PEERS, "baseline", sealed, out / "baseline"], out / "baseline", times_itself=True, once=once
        ),
        "verify, open": Job([_FIGHTCARD, "verify", "-C", opened, *_AT_NOW], once=once),
        "verify, sealed": Job([_FIGHTCARD, "verify", "-C", sealed, *_AT_NOW], once=once),
        "bare unwrapping": Job([*_PEERS, "unwrap", sealed, out], times_itself=True, once=once),
    }


def other_jobs(work: Path) -> dict[str, Job]:
    jobs, leagues, out = {}, other_leagues(work), work / "out"
    for name, league in leagues.items():
        jobs[f"{name}: verify"] = Job([_FIGHTCARD, "verify", "-C", league, *_AT_NOW])
        jobs[f"{name}: {_FIRST}"] = run_jobs(league, out, *_AT_NOW)[_FIRST]
    for command, *options in (("verify",), ("run", "--output", str(out / "run"))):
        pairing: list[str | Path] = [*_PEERS, "pairing", command, "-C", leagues[SWISS], *_AT_NOW, *options]
        jobs[f"{SWISS}: pairing, in {command}"] = Job(pairing, out, times_itself=True, once=True)
    return jobs


def desk_jobs(work: Path, sizes: Sequence[int]) -> dict[str, Job]:
    """Their archives have open orders, since those make `run` the quickest."""
    jobs, out = {}, work / "out-desk"
    for size in sizes:
        archive = generated(work / f"open-{size}", [plan._replace(sealed=False) for plan in SIZES[size]])
        for what in ("score", "score-in-a-clone", "edit"):
            command: list[str | Path] = [sys.executable, "-m", "tools.bench.desk", what, archive, out]
            jobs[f"{size:,} matches: {what}"] = Job(command, out, times_itself=True, once=True)
        if size == 1_000:
            jobs[f"{size:,} matches: run"] = run_jobs(archive, out, *_AT_NOW)[_LATER]
    ladder = generated(work / slug(f"1,000 {LADDER}"), GROWTH[LADDER][1_000])
    command = [sys.executable, "-m", "tools.bench.desk", "ladder", ladder, out]
    jobs["a ladder of 1,000: score"] = Job(command, out, times_itself=True, once=True)
    jobs["a ladder of 1,000: run"] = run_jobs(ladder, out, *_AT_NOW)[_LATER]
    return jobs


def compare_the_desk(work: Path, sizes: Sequence[int], runs: int) -> None:
    jobs = desk_jobs(work, sizes)
    pairs = [
        pair
        for what in ("score", "score-in-a-clone", "edit")
        for pair in (
            (f"1,000 matches: {what}", "1,000 matches: run"),
            (f"10,000 matches: {what}", f"100 matches: {what}"),
        )
    ]
    pairs.append(("a ladder of 1,000: score", "a ladder of 1,000: run"))
    compare("the desk and `serve`", jobs, runs, *(pair for pair in pairs if jobs.keys() >= set(pair)))


def demo_jobs(work: Path) -> dict[str, Job]:
    demo, blog = work / "demo", work / "blog"
    for folder in (demo, blog):
        shutil.rmtree(folder, ignore_errors=True)
    for name in ("content", "seeds"):
        shutil.copytree(name, demo / name)
    (blog / "content").mkdir(parents=True)
    (blog / "content" / "one.md").write_text("Title: One\nDate: 2020-01-01\n\nOne page.\n", encoding="utf-8")
    _commit_a_sign_up(demo)
    pelican: list[str | Path] = [
        _FIGHTCARD.with_name("pelican"),
        blog / "content",
        "--output",
        blog / "output",
        "--quiet",
    ]
    return {
        "one-page Pelican": Job(pelican, blog / "output"),
        **run_jobs(demo, work / "out-demo"),
        **{
            name: Job([sys.executable, "-m", "tools.bench.chess", which], times_itself=True)
            for name, which in _FIDE_ROUNDS.items()
        },
        "--help": Job([_FIGHTCARD, "--help"]),
        "status": Job([_FIGHTCARD, "status", "-C", demo]),
        "review": Job([_FIGHTCARD, "review", "HEAD~", "HEAD", "--author", "bench", "-C", demo, *_AT_NOW]),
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


def sizes_of(out: Path) -> str:
    """Also shows that the peers wrote the same match pages as we did."""
    pages = {name: sorted((out / name).glob("tournaments/*/day*/index.html")) for name in ("run", "hugo", "baseline")}
    total = {name: sum(page.stat().st_size for page in found) for name, found in pages.items()}
    if len({len(found) for found in pages.values()}) > 1 or max(total.values()) > 1.02 * min(total.values()):
        raise SystemExit(f"The peers' pages are not the same as ours. Their bytes: {total}")
    files = {file: file.stat().st_size for file in (out / "run").rglob("*") if file.is_file()}
    largest = max(size for file, size in files.items() if file.suffix == ".html")
    site, matches = sum(files.values()), len(pages["run"])
    return (
        f"{matches:,} match pages of {total['run'] / matches / 1000:.1f} kB on average; the site is "
        f"{site / 1e6:.0f} MB, so {_PAGES_LIMIT * matches / site:,.0f} fit in 1 GB; "
        f"its largest page is {largest / 1000:.0f} kB."
    )


def print_costs(title: str, jobs: Mapping[str, Job], costs: Mapping[str, Cost]) -> None:
    print(f"\n| {title} | wall, s | CPU, s | peak MB |\n| --- | ---: | ---: | ---: |")
    for name, cost in costs.items():
        memory = "" if jobs[name].times_itself or not cost.megabytes else f"{cost.megabytes:.0f}"
        print(f"| {name} | {cost.wall:.2f} | {cost.cpu:.2f} | {memory} |", flush=True)


def print_ratios(costs: Mapping[str, Cost], *pairs: tuple[str, str]) -> None:
    print("\n| ratio | wall | CPU |\n| --- | ---: | ---: |")
    for one, other in pairs:
        wall, cpu = costs[one].wall / costs[other].wall, costs[one].cpu / costs[other].cpu
        print(f"| {one} ÷ {other} | {wall:.2f} | {cpu:.2f} |", flush=True)


def compare(title: str, jobs: Mapping[str, Job], runs: int, *pairs: tuple[str, str]) -> None:
    costs = medians(jobs, runs)
    print_costs(title, jobs, costs)
    print_ratios(costs, *pairs)


def benchmark(work: Path, sizes: list[int], runs: int) -> None:
    hugo = subprocess.run(["hugo", "version"], capture_output=True, text=True, check=True).stdout.split()[1]
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, Hugo {hugo.split('-')[0]}"
    )
    for size in sizes:
        compare(f"{size:,} matches", league_jobs(work, size), runs, *product((_FIRST, _LATER), ("Hugo", "baseline")))
        print(f"\n{sizes_of(work / f'out-{size}')}")
    ratios = [*product((_FIRST, _LATER), ["one-page Pelican"]), *product(_FIDE_ROUNDS, [_LATER])]
    compare("the demo league", demo_jobs(work), runs * _QUICK_RUNS, *ratios)
    growth = [
        (f"{max(leagues):,} {what}: {job}", f"{count:,} {what}: {job}")
        for what, leagues in GROWTH.items()
        for count in sorted(leagues)[:-1]
        for job in ("verify", _FIRST)
    ]
    compare("formats, games and growth", other_jobs(work), runs, *growth)
    compare_the_desk(work, sizes, runs)


def main() -> None:
    parser = argparse.ArgumentParser("nox -s bench --", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", choices=list(SIZES), default=list(SIZES))
    parser.add_argument("--runs", type=int, default=2, help="of each job; the median is reported")
    parser.add_argument("--work", type=Path, help="a folder to work in, which keeps the leagues for the next time")
    parser.add_argument("--desk", action="store_true", help="time only the desk and `serve`")
    options = parser.parse_args()
    if not options.desk and not shutil.which("hugo"):
        parser.error("install Hugo 0.146 or later, from conda-forge or Debian, and put it on the PATH")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch  # so that the user's own cache is neither read nor filled
        work = (options.work or Path(scratch)).resolve()
        (compare_the_desk if options.desk else benchmark)(work, options.sizes, options.runs)


if __name__ == "__main__":
    main()
