"""Leagues of any size, played to the end on the practice beacon. The same size always gives the same fights."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from fightcard.adapters.settle import Mode, settle_snapshot
from fightcard.beacon.chain import PRACTICE
from fightcard.beacon.seals import seal
from fightcard.games.contract import Orders
from fightcard.games.registry import GAMES
from fightcard.league.paths import LEAGUE_FILE, TOURNAMENTS
from fightcard.league.plaintext import Label, write_plaintext
from fightcard.league.snapshot import Snapshot
from fightcard.league.writing import sealed_bytes, to_toml
from fightcard.referee.match import Match

NOW = datetime(2026, 1, 1, tzinfo=UTC)
_START = datetime(2010, 1, 3, 18, tzinfo=UTC)
_LEAGUE = {"name": "Benchmark League", "url": "https://example.github.io/bench/", "repository": "example/bench"}
_POOL = [
    f"{first} {last}"
    for first in ("Iron", "Ash", "Storm", "Night", "Jade", "Salt", "Rust", "Frost", "Bog", "Sun")
    for last in ("Heron", "Fox", "Warden", "Moth", "Viper", "Monk", "Golem", "Crow", "Lancer", "Eel")
]


class Plan(NamedTuple):
    game: str
    fighters: int
    sealed: bool = False


_THOUSAND = [Plan("duel", 16, True), Plan("duel", 16), *[Plan("deathmatch", 64)] * 4] * 2
SIZES = {
    100: [Plan("duel", 8, True), Plan("duel", 6), Plan("deathmatch", 32), Plan("deathmatch", 16)],
    1_000: _THOUSAND,
    10_000: _THOUSAND * 10,
}


def generate(root: Path, size: int, seals: bool) -> None:
    """Without `seals` the league is the same, but that every order is open."""
    for number, plan in enumerate(SIZES[size], 1):
        for path, data in _tournament(number, plan._replace(sealed=plan.sealed and seals)).items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(data)


def _tournament(number: int, plan: Plan) -> dict[str, bytes]:
    chance, name = Random(number), f"{plan.game}-{number}"
    folder, close = f"{TOURNAMENTS}/{name}", _START + timedelta(weeks=4 * number)
    config: dict[str, Any] = {"name": name.title(), "game": plan.game, "beacon": "practice", "signups_close": close}
    config["schedule"] = {"first": close + timedelta(weeks=1), "every": "7d"}
    if plan.game == "duel":
        table = {"format": "round-robin", "tiebreaks": ["head-to-head", "damage-difference", "damage-dealt"]}
        config["stages"] = [table, {"format": "knockout"}]
    else:
        config["schedule"]["bouts_per_session"] = 4
    files = {LEAGUE_FILE: to_toml(_LEAGUE).encode(), f"{folder}/tournament.toml": to_toml(config).encode()}
    for fighter in chance.sample(_POOL, plan.fighters):
        path = f"{folder}/roster/{fighter.lower().replace(' ', '-')}.toml"
        files[path] = to_toml({"name": fighter, **_build(plan, fighter, chance)}).encode()

    while True:
        league_state = settle_snapshot(Snapshot(files), NOW, Mode.RESOLVE)
        files |= league_state.new_files()
        ready = [match for match in league_state.states[name].matches if match.pair and not match.is_decided]
        if not ready:
            return files
        for match in ready:
            files |= {f"{folder}/{path}": data for path, data in _inputs(plan, name, match, chance).items()}


def _build(plan: Plan, fighter: str, chance: Random) -> dict[str, Any]:
    if plan.game == "duel":
        weapon = chance.randint(3, 17)
        return {"weapon": weapon, "armour": 20 - weapon}
    numbers = Random(fighter).sample(range(100), 2)
    return {"combos": [{"number": numbers[0], "name": f"{fighter} Rush"}, {"number": numbers[1], "name": "Last Word"}]}


def _inputs(plan: Plan, tournament: str, match: Match, chance: Random) -> dict[str, bytes]:
    fighters = match.pair or ()
    if plan.game != "duel":
        votes = {fighter: chance.randint(0, 12) for fighter in fighters}
        return {f"polls/{match.id}.toml": to_toml({"votes": votes}).encode()}
    files = {}
    for fighter in fighters:
        orders: Orders = (_round(chance), _round(chance))
        if plan.sealed:
            data = sealed_bytes(
                seal(
                    PRACTICE,
                    match.beacon_round,
                    write_plaintext(Label(tournament, match.id, fighter), orders, GAMES["duel"]),
                )
            )
        else:
            rounds = [{"segments": ["A{} D{} P{}".format(*segment) for segment in segments]} for segments in orders]
            data = to_toml({"rounds": rounds}).encode()
        files[f"orders/{match.id}/{fighter}.toml"] = data
    return files


def _round(chance: Random) -> tuple[tuple[int, ...], ...]:
    first, second = chance.randint(26, 42), chance.randint(26, 42)
    segments = []
    for total in (first, second, 100 - first - second):
        attack, power = total * chance.randint(20, 50) // 100, total * chance.randint(15, 45) // 100
        segments.append((attack, total - attack - power, power))
    return tuple(segments)
