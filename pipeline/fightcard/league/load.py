"""From a snapshot to a league, with every fault on the way."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, Problem, Problems, did_you_mean
from fightcard.core.progress import track
from fightcard.core.times import parse_zone
from fightcard.league.load_seeds import load_seeds
from fightcard.league.load_tournament import load_tournament
from fightcard.league.model import League, Tournament
from fightcard.league.paths import LEAGUE_FILE, FileKind, Place, place_of
from fightcard.league.reader import Reader
from fightcard.league.settings import Settings, parse_accounts
from fightcard.league.snapshot import Snapshot


def load(snapshot: Snapshot) -> League:
    """Raises Faults."""
    league, faults = load_what_is_sound(snapshot)
    if faults:
        raise Faults(faults)
    return league


def load_what_is_sound(snapshot: Snapshot) -> tuple[League, list[Fault]]:
    """The league without its faulty tournaments, so that the others can be checked further in the same pass."""
    reader = Reader(snapshot)
    places = _sort_files(reader)
    names = {place.owner for place in places if place.kind is FileKind.TOURNAMENT} | snapshot.set_aside
    settings = _load_settings(reader, places.pop(Place(FileKind.LEAGUE), None), names)
    accounts = _load_accounts(reader, places.pop(Place(FileKind.ACCOUNTS), None))
    seeds = {place: path for place, path in places.items() if place.kind in (FileKind.CHAIN, FileKind.ROUND)}
    chains, rounds = load_seeds(reader, seeds)
    can_go_further = not any(fault.path.startswith(("seeds/", LEAGUE_FILE)) for fault in reader.faults)

    by_tournament: defaultdict[str, dict[Place, str]] = defaultdict(dict)
    for place, path in places.items():
        if place not in seeds:
            by_tournament[place.owner][place] = path
    loaded = {
        name: load_tournament(reader, name, files, chains)
        for name, files in track(sorted(by_tournament.items()), "Reading")
    }
    tournaments = _followed_first(reader, loaded)
    return League(settings, accounts, tournaments if can_go_further else {}, rounds), reader.faults


def _sort_files(reader: Reader) -> dict[Place, str]:
    places: dict[Place, str] = {}
    for path in sorted(reader.snapshot.files):
        try:
            place = place_of(path)
            if place in places:
                raise Problem(f"this is the same file as {places[place]}, but for case or spaces", "keep one of them")
        except Problem as problem:
            reader.faults.append(problem.fault(path))
        else:
            if place:
                places[place] = path
    return places


def _load_settings(reader: Reader, path: str | None, tournaments: set[str]) -> Settings:
    stand_in = Settings.parse({"name": "League"})
    if path is None:
        remedy = 'create it with the line name = "My League", or start a league with `fightcard init`'
        reader.faults.append(Fault(LEAGUE_FILE, "this file is missing", remedy))
    elif filed := reader.model(path, Settings):
        reader.timezone = filed.value.timezone
        for index, ranking in enumerate(filed.value.rankings):
            for name in sorted(set(ranking.tournaments) - tournaments)[: limits.FAULTS_IN_A_FILE]:
                remedy = did_you_mean(name, tournaments, "write its folder's name, or list it once it is started")
                at = ("rankings", index, "tournaments")
                reader.faults.append(filed.document.fault(f"there is no tournament `{name}`", remedy, *at))
        return filed.value
    else:
        # Read the other files' times in the right zone all the same, or they would seem to be wrong too.
        with suppress(Faults, Problem):
            reader.timezone = parse_zone(str(reader.read(path).table.get("timezone", "UTC")))
    return stand_in


def _load_accounts(reader: Reader, path: str | None) -> dict[str, int]:
    if path and (document := reader.document(path, may_be_empty=True)):
        try:
            return parse_accounts(document.table)
        except Problems as error:
            reader.faults += document.faults(error).faults
    return {}


def _followed_first(reader: Reader, loaded: dict[str, Tournament | None]) -> dict[str, Tournament]:
    ordered: dict[str, Tournament] = {}
    for name in loaded:
        line: list[Tournament] = []
        step: str | None = name
        while step and step not in ordered and (tournament := loaded.get(step)):
            if any(tournament is other for other in line):
                message = "this tournament follows itself, directly or through others"
                reader.faults.append(tournament.document.fault(message, "name an earlier one", "follows"))
                break
            line.append(tournament)
            step = tournament.config.follows
        if step is None or step in ordered:
            ordered.update((tournament.id, tournament) for tournament in reversed(line))
        elif step not in loaded:
            remedy = did_you_mean(step, loaded, "write the name of that tournament's folder")
            reader.faults.append(line[-1].document.fault(f"there is no tournament `{step}`", remedy, "follows"))
    return ordered
