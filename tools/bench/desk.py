"""Times a running desk from a score to the new bracket, and `serve` from an edit to the new page.

Usage: python -m tools.bench.desk score|score-in-a-clone|edit|ladder ARCHIVE SCRATCH. It adds a live double
elimination to a copy of the league, and prints the mean wall time and the server's own CPU time as JSON.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

import psutil

from fightcard.discord.webhook import SECRET
from fightcard.league.paths import TOURNAMENTS
from fightcard.league.writing import to_toml

_FIGHTCARD = Path(sys.executable).with_name("fightcard")
_PLAYERS = [f"player-{number}" for number in range(1, 33)]
_EVENING = {
    "name": "Evening",
    "game": "reported",
    "seeding": _PLAYERS,
    "schedule": {"pace": "live"},
    "stages": [{"format": "double-elimination"}],
}
_FOLDER, _BRACKET = f"{TOURNAMENTS}/evening", "/tournaments/evening/"


class Server(NamedTuple):
    process: psutil.Process
    connection: HTTPConnection
    key: str

    def ask(self, path: str, command: object = None) -> str:
        method, body = ("POST", json.dumps(command)) if command else ("GET", None)
        self.connection.request(method, path, body, {"Authorization": f"Bearer {self.key}"})
        reply = self.connection.getresponse()
        text = reply.read().decode()
        if reply.status != 200:
            raise SystemExit(f"{path} answered {reply.status}: {text}")
        return text

    def cpu(self) -> float:
        """Return the seconds that the server has used, with those of the git commands that it ran."""
        return float(sum(self.process.cpu_times()[:4]))


def with_an_evening(archive: Path, league: Path) -> Path:
    shutil.copytree(archive, league)
    (league / _FOLDER / "roster").mkdir(parents=True)
    (league / _FOLDER / "tournament.toml").write_text(to_toml(_EVENING), encoding="utf-8")
    for player in _PLAYERS:
        _name(league, player, player.title())
    subprocess.run([_FIGHTCARD, "start", "evening", "-C", league], check=True, capture_output=True)
    return league


def _name(league: Path, player: str, name: str) -> None:
    (league / _FOLDER / "roster" / f"{player}.toml").write_text(to_toml({"name": name}), encoding="utf-8")


def _make_a_clone(league: Path) -> None:
    git = ["git", "-C", str(league), "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], ["-c", "gc.auto=0", "commit", "-qm", "The league"], ["gc", "-q"]):
        subprocess.run([*git, *arguments], check=True)


@contextmanager
def running(league: Path, *command: str) -> Iterator[Server]:
    home = dict.fromkeys(("HOME", "XDG_STATE_HOME"), str(league.with_name("home")))
    words: list[str | Path] = [_FIGHTCARD, *command, "-C", league, "--port", "0"]
    with subprocess.Popen(words, env=os.environ | home | {SECRET: ""}, stdout=subprocess.PIPE, text=True) as process:
        try:
            links = (re.search(r"http://([\d.:]+)/(?:\S*key=)?(\S*)", line) for line in process.stdout or ())
            address, key = next(filter(None, links)).groups()
            with closing(HTTPConnection(address)) as connection:
                yield Server(psutil.Process(process.pid), connection, key)
        finally:
            process.terminate()


def _score(server: Server, player: int) -> None:
    score = [f"{_PLAYERS[player]}={70 + player}", f"{_PLAYERS[-1 - player]}=0"]
    server.ask("/do", {"action": "result", "tournament": "evening", "score": score})
    if f"<b>{70 + player}</b>" not in server.ask(_BRACKET):
        raise SystemExit("The bracket does not show the score.")


def _ladder_match(ladder: Path, server: Server, number: int) -> None:
    first, second = sorted(path.stem for path in (ladder / "roster").iterdir())[number : number + 2]
    server.ask(
        "/do", {"action": "result", "tournament": ladder.name, "score": [f"{first}={70 + number}", f"{second}=0"]}
    )
    if f"<b>{70 + number}</b>" not in server.ask(f"/tournaments/{ladder.name}/"):
        raise SystemExit("The ladder does not show the match.")


def _edit(league: Path, server: Server, player: int) -> None:
    _name(league, _PLAYERS[player], name := f"Renamed {player}!")
    while name not in server.ask(_BRACKET):
        time.sleep(0.02)


def mean_cost(server: Server, step: Callable[[Server, int], None], players: Sequence[int]) -> dict[str, float]:
    """The first step is left out, since it compiles the templates."""
    step(server, players[0])
    wall, cpu = time.perf_counter(), server.cpu()
    for player in players[1:]:
        step(server, player)
    steps = len(players) - 1
    return {"wall": (time.perf_counter() - wall) / steps, "cpu": (server.cpu() - cpu) / steps}


def main(what: str, archive: str, scratch: str) -> None:
    league = with_an_evening(Path(archive), Path(scratch, "league"))
    if what == "score-in-a-clone":
        _make_a_clone(league)
    command, step = (["serve"], partial(_edit, league)) if what == "edit" else (["desk", "--no-browser"], _score)
    if what == "ladder":
        step = partial(_ladder_match, league / TOURNAMENTS / "reported-1")
    with running(league, *command) as server:
        print(json.dumps(mean_cost(server, step, range(len(_PLAYERS) // 2))))


if __name__ == "__main__":
    main(*sys.argv[1:])
