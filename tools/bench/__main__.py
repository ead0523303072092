"""Times fightcard beside Hugo, and prints the figures of docs/performance.md."""

from __future__ import annotations

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from fightcard.adapters.cores import collect_garbage_rarely
from tools.bench.jobs import GROUPS, RATIOS
from tools.bench.measure import Cost, medians

_PAGE = Path("docs/performance.md")
_FIGURES = re.compile(r"(?<=^## Figures\n).*?(?=^## )", re.DOTALL | re.MULTILINE)
_PAGES_LIMIT = 1e9
_OLDEST_HUGO = (0, 146)


def site_size(out: Path) -> str:
    """Describe the site, and stop unless Hugo wrote the same match pages as we did."""
    ours, hugos = (
        [page.stat().st_size for page in (out / name).glob("tournaments/*/day*/index.html")]
        for name in ("later", "hugo")
    )
    if len(ours) != len(hugos) or abs(sum(ours) - sum(hugos)) > 0.02 * sum(ours):
        raise SystemExit(
            f"Hugo wrote {len(hugos)} pages of {sum(hugos)} bytes, and we wrote {len(ours)} of {sum(ours)}."
        )
    files = {file: file.stat().st_size for file in (out / "later").rglob("*") if file.is_file()}
    largest, total = max(size for file, size in files.items() if file.suffix == ".html"), sum(files.values())
    return (
        f"The site of {len(ours):,} matches takes {total / 1e6:.0f} MB, so about "
        f"{round(_PAGES_LIMIT * len(ours) / total, -3):,.0f} fit in GitHub Pages' 1 GB. A match's page is\n"
        f"{sum(ours) / len(ours) / 1000:.0f} kB on average, and the largest page is {largest / 1000:.0f} kB."
    )


def tables(costs: Mapping[str, Cost]) -> Iterator[str]:
    yield "| ratio | wall | aim, at most | CPU |\n| --- | ---: | ---: | ---: |"
    for label, job, over, aim in RATIOS:
        if job in costs and over in costs:
            wall, cpu = costs[job].wall / costs[over].wall, costs[job].cpu / costs[over].cpu
            yield f"| {label} | {wall:.2f} | {aim or ''}{', missed' if aim and wall > aim else ''} | {cpu:.2f} |"
    yield "\n| work | wall, s | CPU, s | peak MB |\n| --- | ---: | ---: | ---: |"
    for name, (wall, cpu, megabytes) in costs.items():
        yield f"| {name} | {wall:.2f} | {cpu:.2f} | {round(megabytes) or ''} |"


def figures(groups: Sequence[str], work: Path, hugo: str) -> str:
    costs: dict[str, Cost] = {}
    size = []
    for group in groups:
        print(f"Timing {group}…", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=work) as out:
            costs |= medians(GROUPS[group](work, Path(out)))
            if Path(out, "hugo").exists():
                size = ["", site_size(Path(out))]
    machine = f"{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()} and Hugo {hugo}"
    return "\n".join([f"Measured with {machine}.", "", *tables(costs), *size])


def hugo_version() -> tuple[int, ...]:
    if not shutil.which("hugo"):
        return ()
    said = subprocess.run(["hugo", "version"], capture_output=True, text=True, check=True).stdout
    return tuple(map(int, re.findall(r"\d+", said)[:3]))


def main() -> None:
    parser = argparse.ArgumentParser("nox -s bench --", description=__doc__)
    parser.add_argument("--work", type=Path, help="a folder to work in, which keeps the leagues for the next time")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--only", nargs="+", choices=list(GROUPS), default=list(GROUPS), help="time only these groups")
    either.add_argument("--write", action="store_true", help=f"also put the figures in {_PAGE}")
    options, hugo = parser.parse_args(), hugo_version()
    if hugo < _OLDEST_HUGO:
        parser.error("install Hugo 0.146 or later, as from conda-forge, and put it first on the PATH")
    with tempfile.TemporaryDirectory() as scratch:
        work = (options.work or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        # The user's own cache is neither read nor filled, and modules are compiled once, as an installed package's are.
        os.environ.update(XDG_CACHE_HOME=scratch, PYTHONPYCACHEPREFIX=str(work / "pyc"), PYTHONDONTWRITEBYTECODE="")
        print(text := figures(options.only, work, ".".join(map(str, hugo))))
    if options.write:
        page = _FIGURES.sub(lambda _: f"\n{text}\n\n", _PAGE.read_text(encoding="utf-8"))
        _PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    collect_garbage_rarely()
    main()
