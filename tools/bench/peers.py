"""What fightcard is measured against. Each is a program: `python -m tools.bench.peers NAME ARGUMENT…`."""

from __future__ import annotations

import json
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from py_arkworks_bls12381 import G1Point

from fightcard.adapters.cores import collect_garbage_rarely
from fightcard.adapters.disk import read_snapshot
from fightcard.adapters.settle import settle_snapshot
from fightcard.beacon.curve import read_point
from fightcard.beacon.envelope import Envelope
from fightcard.beacon.seals import _unwrap
from fightcard.core.spans import Line
from fightcard.league.load import load
from fightcard.rulebook.transcript import Beat
from fightcard.site.model import Site
from fightcard.site.page import Page
from fightcard.site.posts import Posts
from fightcard.site.reading.matches import Stretch, match_page
from fightcard.site.renderer import environment
from fightcard.site.theme import Theme
from tools.bench.leagues import NOW

_COMMENTARY = '<div class="commentary">\n'


@contextmanager
def _only_this_counts() -> Iterator[None]:
    """Prints the times that stand for the whole process, whose setting up is not the peer's work."""
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(json.dumps({"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}))


def _resolved(league: Path) -> tuple[dict[str, list[Page]], Callable[[Page], str]]:
    site = Site(settle_snapshot(read_snapshot(league), NOW), Theme(league), Posts())
    pages = {name: [match_page(view, match) for match in view.state.matches] for name, view in site.views.items()}
    template = environment(site).get_template("match.html")
    return pages, lambda page: template.render(page.context, page=page, root=page.root)


def baseline(league: Path, folder: Path) -> None:
    """Our own templates, over fights that are already replayed and narrated."""
    pages, render = _resolved(league)
    with _only_this_counts():
        for page in (page for view in pages.values() for page in view):
            target = folder / page.path
            target.parent.mkdir(parents=True)
            target.write_bytes(render(page).encode())


def unwrap(league: Path, folder: Path) -> None:
    """Decompress, pair and check U for every seal, on one core."""
    loaded = load(read_snapshot(league))
    seals = [
        (filed.value.wrapped_key, read_point(G1Point, loaded.rounds[tournament.chain.name, filed.value.round]))
        for tournament in loaded.tournaments.values()
        for orders in tournament.orders.values()
        for filed in orders.values()
        if isinstance(filed.value, Envelope)
    ]
    with _only_this_counts():
        assert all(signature and _unwrap(key, signature) for key, signature in seals)


def hugo_site(league: Path, folder: Path) -> None:
    """Not a peer, but Hugo's input: each fight's narration as data, and the rest of its page as finished HTML."""
    shutil.copytree(Path(__file__).with_name("hugo"), folder)
    (folder / "assets").mkdir()
    pages, render = _resolved(league)
    for name, view in pages.items():
        data = [_page_data(page, render(page)) for page in view]
        (folder / "assets" / f"{name}.json").write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")


def _page_data(page: Page, html: str) -> dict[str, Any]:
    before, opening, rest = html.partition(_COMMENTARY)
    return {
        "path": page.path.removesuffix("/index.html"),
        "before": before + opening,
        "after": "".join(rest.partition("</div>")[1:]),
        "stretches": list(map(_stretch_data, page.context["stretches"])),
    }


def _stretch_data(stretch: Stretch) -> dict[str, Any]:
    first, last = stretch.rounds[0], stretch.rounds[-1]
    title = first.title if first is last else f"Rounds {first.number} to {last.number}"
    return {
        "folded": f"{title}: nothing lands in {stretch.folded} moments" if stretch.folded else "",
        "rounds": [
            {"number": str(part.number), "title": part.title, "beats": list(map(_beat_data, part.beats))}
            for part in stretch.rounds
        ],
    }


def _beat_data(beat: Beat) -> dict[str, Any]:
    rolls = [
        {
            "class": die.name if side is None else f"{die.name} side-{side}",
            "title": f"{purpose}, {die.name}",
            "face": f"{face:02}" if die.name == "d100" else str(face),
        }
        for _, die, face, purpose, side in beat.rolls
    ]
    return {
        "number": str(beat.number),
        "class": beat.weight if beat.side is None else f"{beat.weight} by-{beat.side}",
        "bars": " ".join(map(str, beat.gauges[0] + beat.gauges[1])),
        "line": _line_data(beat.line),
        "rolls": rolls,
        "sums": list(map(_line_data, beat.arithmetic)),
    }


def _line_data(line: Line) -> list[dict[str, str]]:
    return [{key: value for key, value in span._asdict().items() if value} for span in line]


if __name__ == "__main__":
    collect_garbage_rarely()
    name, *arguments = sys.argv[1:]
    {"baseline": baseline, "unwrap": unwrap, "hugo-site": hugo_site}[name](*map(Path, arguments))
