"""Times fightcard beside its peers, and prints the tables of docs/performance.md."""

from __future__ import annotations

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from fightcard.adapters.cores import spare_cores
from fightcard.core.times import iso
from tools.bench.leagues import NOW, SIZES, generate
from tools.bench.measure import Cost, Job, medians

_FIGHTCARD = Path(sys.executable).with_name("fightcard")
_PEERS = (sys.executable, "-m", "tools.bench.peers")
_AT_NOW = ("--now", iso(NOW))
_PAGES_LIMIT = 1e9
_QUICK_RUNS = 3  # times as many, for jobs that take a second


def league_jobs(work: Path, size: int) -> dict[str, Job]:
    sealed, opened, hugo, out = (work / f"{name}-{size}" for name in ("sealed", "open", "hugo", "out"))
    for league in (sealed, opened):
        if not league.exists():
            generate(league, size, seals=league is sealed)
    shutil.rmtree(hugo, ignore_errors=True)
    subprocess.run([*_PEERS, "hugo-site", sealed, hugo], check=True)
    run: list[str | Path] = [_FIGHTCARD, "run", "-C", sealed, *_AT_NOW, "--output"]
    first = out / "first"
    subprocess.run([_FIGHTCARD, "check", "-C", sealed, *_AT_NOW], check=True, capture_output=True)
    return {
        "run": Job([*run, out / "run"], out / "run"),
        # As on a runner, which has verified nothing before, and so opens every seal.
        "run, first": Job(["env", f"XDG_CACHE_HOME={first / 'cache'}", *run, first / "site"], first),
        "Hugo": Job(["hugo", "--quiet", "--source", hugo, "--destination", out / "hugo"], out / "hugo"),
        "floor": Job([*_PEERS, "floor", sealed, out / "floor"], out / "floor", times_itself=True),
        "verify, open": Job([_FIGHTCARD, "verify", "-C", opened, *_AT_NOW]),
        "verify, sealed": Job([_FIGHTCARD, "verify", "-C", sealed, *_AT_NOW]),
        "bare unwrapping": Job([*_PEERS, "unwrap", sealed, out], times_itself=True),
    }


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
        "run": Job([_FIGHTCARD, "run", "-C", demo], demo / "output"),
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
    pages = {name: sorted((out / name).glob("tournaments/*/day*/index.html")) for name in ("run", "hugo", "floor")}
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


def targets(by_size: Mapping[int, Mapping[str, Cost]], demo: Mapping[str, Cost]) -> Iterator[tuple[str, float, float]]:
    """Each one's name, what was measured, and the most that it should be."""
    size = max(by_size)
    costs, run = by_size[size], by_size[size]["run"]
    yield f"`run` on {size:,} ÷ Hugo, wall", run.wall / costs["Hugo"].wall, 1
    yield f"`run` on {size:,} ÷ the floor, CPU", run.cpu / costs["floor"].cpu, 2.5
    yield "`verify` with open orders ÷ `run`, wall", costs["verify, open"].wall / run.wall, 0.5
    added = costs["verify, sealed"].wall - costs["verify, open"].wall
    spread = costs["bare unwrapping"].wall / (spare_cores() + 1)
    yield "what seals add to `verify` ÷ their bare unwrapping over the cores, wall", added / spread, 1.3
    if smaller := by_size.get(size // 10):
        yield f"`run` on {size:,} ÷ on {size // 10:,}, wall", run.wall / smaller["run"].wall, 11
        yield f"`run` on {size:,} ÷ on {size // 10:,}, memory", run.megabytes / smaller["run"].megabytes, 11
    yield f"`run` on {size:,}, MB", run.megabytes, 500
    for name, most in (("run", 3), ("--help", 1), ("status", 1.5), ("review", 1.5)):
        yield f"`{name}` on the demo ÷ one-page Pelican, wall", demo[name].wall / demo["one-page Pelican"].wall, most


def print_costs(title: str, jobs: Mapping[str, Job], costs: Mapping[str, Cost]) -> None:
    print(f"\n| {title} | wall, s | CPU, s | peak MB |\n| --- | ---: | ---: | ---: |")
    for name, cost in costs.items():
        memory = "" if jobs[name].times_itself else f"{cost.megabytes:.0f}"
        print(f"| {name} | {cost.wall:.2f} | {cost.cpu:.2f} | {memory} |", flush=True)


def benchmark(work: Path, sizes: list[int], runs: int) -> None:
    hugo = subprocess.run(["hugo", "version"], capture_output=True, text=True, check=True).stdout.split()[1]
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, Hugo {hugo.split('-')[0]}"
    )
    by_size = {}
    for size in sizes:
        jobs = league_jobs(work, size)
        by_size[size] = medians(jobs, runs)
        print_costs(f"{size:,} matches", jobs, by_size[size])
        print(f"\n{sizes_of(work / f'out-{size}')}")
    jobs = demo_jobs(work)
    demo = medians(jobs, runs * _QUICK_RUNS)
    print_costs("the demo league", jobs, demo)
    print("\n| work | measured | target | |\n| --- | ---: | ---: | --- |")
    for name, measured, most in targets(by_size, demo):
        print(f"| {name} | {measured:.3g} | {most} | {'met' if measured <= most else 'missed'} |")


def main() -> None:
    parser = argparse.ArgumentParser("nox -s bench --", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", choices=list(SIZES), default=list(SIZES))
    parser.add_argument("--runs", type=int, default=5, help="of each job; the median is reported")
    parser.add_argument("--work", type=Path, help="a folder to work in, which keeps the leagues for the next time")
    options = parser.parse_args()
    if not shutil.which("hugo"):
        parser.error("install Hugo 0.146 or later, from conda-forge or Debian, and put it on the PATH")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark((options.work or Path(scratch)).resolve(), options.sizes, options.runs)


if __name__ == "__main__":
    main()
