"""Leagues of any size, played to the end on the practice beacon. The same name always gives the same fights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from fightcard.adapters.cores import map_on_cores
from fightcard.adapters.settle import Mode, settle_snapshot
from fightcard.beacon.chain import PRACTICE
from fightcard.beacon.seals import seal
from fightcard.core.ids import slug
from fightcard.league.paths import LEAGUE_FILE, TOURNAMENTS
from fightcard.league.plaintext import Label, write_plaintext
from fightcard.league.snapshot import Snapshot
from fightcard.league.writing import sealed_bytes, to_toml
from fightcard.referee.match import Match
from fightcard.rulebook.orders import Orders
from fightcard.rulebook.registry import GAMES

NOW = datetime(2026, 1, 1, tzinfo=UTC)
_START = datetime(2010, 1, 3, 18, tzinfo=UTC)
_LEAGUE = {"name": "Benchmark League", "url": "https://example.github.io/bench/", "repository": "example/bench"}
_POOL = [
    f"{first} {last}"
    for first in ("Iron", "Ash", "Storm", "Night", "Jade", "Salt", "Rust", "Frost", "Bog", "Sun")
    for last in ("Heron", "Fox", "Warden", "Moth", "Viper", "Monk", "Golem", "Crow", "Lancer", "Eel")
]


class Plan(NamedTuple):
    """A tournament. With no `format` it has its game's usual stages."""

    game: str
    fighters: int
    sealed: bool = False
    format: str = ""
    by_turns: bool = False
    holidays: int = 0
    # Open play has this many matches, twenty a day, and heats have this many matchdays.
    length: int = 0


_THOUSAND = [Plan("duel", 16, True), Plan("duel", 16), *[Plan("deathmatch", 64)] * 4] * 2
# By about how many matches they have.
SIZES = {1_000: _THOUSAND, 10_000: _THOUSAND * 10}
LADDER = "matches of a ladder"
KINDS = {
    "a Swiss of 256 duellists": [Plan("duel", 256, format="swiss")],
    "a double elimination of 256": [Plan("deathmatch", 256, format="double-elimination")],
    "a round-robin of 32 at Castles": [Plan("castles", 32, format="round-robin")],
    "a round-robin of 32 duellists, by turns": [Plan("duel", 32, format="round-robin", by_turns=True)],
}
# Each a league, and one with ten times as much of the same.
GROWTH = {
    "entries in a knockout": {count: [Plan("deathmatch", count)] for count in (102, 1_024)},
    "rulings that each move 123 matches": {count: [Plan("duel", 16, holidays=count)] for count in (100, 1_000)},
    LADDER: {count: [Plan("reported", 64, format="open", length=count)] for count in (1_000, 10_000)},
    "heats of four": {2 * count: [Plan("reported", count, format="heats", length=8)] for count in (100, 1_000)},
    "tournaments of four": {count: [Plan("deathmatch", 4)] * count for count in (20, 200)},
}


def generated(work: Path, name: str, plans: Sequence[Plan]) -> Path:
    """A league that is there already is kept. Its league.toml is written last, to show that it is whole."""
    root = work / slug(name)
    if not (root / LEAGUE_FILE).exists():
        for files in map_on_cores(_tournament, list(enumerate(plans, 1)), is_worth_it=True):
            for path in files.keys() - {LEAGUE_FILE}:
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                (root / path).write_bytes(files[path])
        (root / LEAGUE_FILE).write_text(to_toml(_LEAGUE), encoding="utf-8")
    return root


def _tournament(numbered: tuple[int, Plan]) -> dict[str, bytes]:
    number, plan = numbered
    chance, name = Random(number), f"{plan.game}-{number}"
    folder, close = f"{TOURNAMENTS}/{name}", _START + timedelta(weeks=4 * number)
    tables = {LEAGUE_FILE: _LEAGUE, f"{folder}/tournament.toml": _config(name, close, plan)}
    for fighter in _names(plan.fighters, chance):
        path = f"{folder}/roster/{fighter.lower().replace(' ', '-')}.toml"
        tables[path] = {"name": fighter, **_build(plan, fighter, chance)}
    if plan.format == "open":
        tables |= {f"{folder}/{path}": table for path, table in _ladder(plan, list(tables)[2:], close, chance)}
    if plan.holidays:
        tables[f"{folder}/rulings.toml"] = {"rulings": list(_holidays(plan.holidays, close))}
    files = {path: to_toml(table).encode() for path, table in tables.items()}

    while True:
        league_state = settle_snapshot(Snapshot(files), NOW, Mode.RESOLVE)
        files |= league_state.new_files()
        ready = [match for match in league_state.states[name].matches if match.contestants and not match.is_decided]
        if not ready:
            return files
        for match in ready:
            files |= {f"{folder}/{path}": data for path, data in _inputs(plan, name, match, chance).items()}


def _config(name: str, close: datetime, plan: Plan) -> dict[str, Any]:
    config: dict[str, Any] = {"name": name.title(), "game": plan.game, "beacon": "practice", "signups_close": close}
    config["schedule"] = {"first": close + timedelta(weeks=1), "every": "7d"}
    if plan.format == "open":
        live = {"schedule": {"pace": "live"}, "stages": [{"format": "open", "rank_by": "rating"}]}
        return {"name": name.title(), "game": plan.game, **live}
    if plan.format:
        config["stages"] = [{"format": plan.format, **({"matchdays": plan.length} if plan.length else {})}]
    elif plan.game == "duel":
        table = {"format": "round-robin", "tiebreaks": ["head-to-head", "damage-difference", "damage-dealt"]}
        config["stages"] = [table, {"format": "knockout"}]
    if plan.game == "deathmatch":
        config["schedule"]["bouts_per_session"] = 4
    if plan.by_turns:
        config["schedule"]["turn"], config["house_rules"] = "1d", {"orders": "each-round"}
    return config


def _names(count: int, chance: Random) -> list[str]:
    """Small fields share the pool, so that fighters have careers across tournaments."""
    if count <= len(_POOL):
        return chance.sample(_POOL, count)
    return [f"{_POOL[number % len(_POOL)]} {number // len(_POOL) + 1}" for number in range(count)]


def _ladder(plan: Plan, roster: list[str], start: datetime, chance: Random) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "progress.toml", {"started": start, "lots": "0" * 64}
    for number in range(plan.length):
        day, bout = divmod(number, 20)
        score = {Path(path).stem: chance.randint(0, 3) for path in chance.sample(roster, 2)}
        yield f"scores/day{day + 1}-bout{bout + 1}.toml", {"entered": start + timedelta(days=day), "score": score}


def _holidays(count: int, close: datetime) -> Iterator[dict[str, Any]]:
    """The dearest ruling: each moves every match."""
    for day in range(1, count + 1):
        date = close + timedelta(days=day)
        yield {"kind": "postpone", "date": date, "reason": f"Holiday {day}.", "from_matchday": 1, "by": "1d"}


def _build(plan: Plan, fighter: str, chance: Random) -> dict[str, Any]:
    if plan.game == "duel":
        weapon = chance.randint(3, 17)
        return {"weapon": weapon, "armour": 20 - weapon}
    if plan.game != "deathmatch":
        return {}
    numbers = Random(fighter).sample(range(100), 2)
    return {"combos": [{"number": numbers[0], "name": f"{fighter} Rush"}, {"number": numbers[1], "name": "Last Word"}]}


def _inputs(plan: Plan, tournament: str, match: Match, chance: Random) -> dict[str, bytes]:
    fighters = match.contestants or ()
    if plan.game == "deathmatch":
        votes = {fighter: chance.randint(0, 12) for fighter in fighters}
        return {f"polls/{match.id}.toml": to_toml({"votes": votes}).encode()}
    if plan.game == "reported":
        report = to_toml({"score": {fighter: chance.randint(0, 3) for fighter in fighters}}).encode()
        return {f"reports/{match.id}/{fighter}.toml": report for fighter in fighters[:2]}
    turns = ("", "turn2/") if plan.by_turns else ("",)
    return {
        f"orders/{match.id}/{turn}{fighter}.toml": _orders(plan, Label(tournament, match.id, fighter), match, chance)
        for turn in turns
        for fighter in fighters
    }


def _orders(plan: Plan, label: Label, match: Match, chance: Random) -> bytes:
    if plan.game == "castles":
        sent = chance.choices(range(10), weights=range(1, 11), k=100)
        return to_toml({"soldiers": [sent.count(castle) for castle in range(10)]}).encode()
    orders: Orders = (_round(chance), _round(chance))
    if plan.sealed:
        return sealed_bytes(seal(PRACTICE, match.beacon_round, write_plaintext(label, orders, GAMES["duel"])))
    rounds = [{"segments": ["A{} D{} P{}".format(*segment) for segment in segments]} for segments in orders]
    return to_toml({"rounds": rounds}).encode()


def _round(chance: Random) -> tuple[tuple[int, ...], ...]:
    first, second = chance.randint(26, 42), chance.randint(26, 42)
    segments = []
    for total in (first, second, 100 - first - second):
        attack, power = total * chance.randint(20, 50) // 100, total * chance.randint(15, 45) // 100
        segments.append((attack, total - attack - power, power))
    return tuple(segments)
