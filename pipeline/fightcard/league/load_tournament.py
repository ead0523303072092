"""One tournament's folder: each file by itself, and the names by which they refer to each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress

from fightcard.beacon.chain import PRACTICE
from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, Problem, Problems, did_you_mean
from fightcard.core.ids import MatchId
from fightcard.core.schema import plain_key
from fightcard.games.registry import check_package
from fightcard.league.config import Config
from fightcard.league.document import Document
from fightcard.league.hand_ins import INPUT_FILES
from fightcard.league.load_seeds import Chains
from fightcard.league.model import Filed, Tournament
from fightcard.league.paths import FIGHTERS_KINDS, PLAYERS_KINDS, FileKind, Place
from fightcard.league.reader import Reader
from fightcard.league.roster import build_problems, left_out
from fightcard.league.rulings import RulingsFile
from fightcard.league.settings import NEWEST_RECORDS

_STAND_IN = {"name": "-", "signups_close": "2000-01-01 00:00", "schedule": {"deadlines": "2000-01-02 00:00"}}


def load_tournament(reader: Reader, name: str, files: Mapping[Place, str], chains: Chains) -> Tournament | None:
    """None if any of its files is faulty."""
    faults_before = len(reader.faults)
    path = files.get(Place(FileKind.TOURNAMENT, name))
    if path is None:
        folder = "/".join(next(iter(files.values())).split("/")[:3])
        remedy = f"move its files to the right tournament's folder, or start this one with `fightcard new {name}`"
        reader.faults.append(Fault(folder, "this folder has no tournament.toml", remedy))
        return None

    draw = reader.document(draw_path) if (draw_path := files.get(Place(FileKind.DRAW, name))) else None
    if draw and "package" in draw.table:
        try:
            check_package(*map(draw.table.get, ("game", "package", "version")))
        except Problem as problem:
            reader.faults += draw.faults(problem.under("package")).faults
            return None

    filed = reader.model(path, Config)
    tournament = _empty_tournament(reader, name, path, filed, chains)
    if tournament is None:
        return None
    loader = _Loader(reader, tournament, [place.name for place in files if place.kind is FileKind.ROSTER])
    loader.check_names(tournament.document, tournament.config.seeding, "seeding")
    tournament.stored_draw = loader.check_versions(draw)
    for place, file in files.items():
        loader.load(place, file)
    tournament.left_out = left_out(tournament)
    return tournament if len(reader.faults) == faults_before and chains.get(tournament.config.beacon) else None


def _empty_tournament(
    reader: Reader, name: str, path: str, filed: Filed[Config] | None, chains: Chains
) -> Tournament | None:
    if filed is None:
        # While the game and its house rules are known, the players' files can still be checked.
        if (stand_in := _stand_in(reader, path)) is None:
            return None
        filed = Filed(stand_in, Document(path, b"", {}))
    config = filed.value
    if config.beacon not in chains:
        remedy = did_you_mean(config.beacon, chains, f"describe it in seeds/{config.beacon}/beacon.toml")
        reader.faults.append(filed.document.fault(f"there is no beacon `{config.beacon}`", remedy, "beacon"))
    chain = chains.get(config.beacon) or PRACTICE
    folder = path.rpartition("/")[0]
    return Tournament(name, folder, config, filed.document, config.game_played, chain, reader.timezone)


def _stand_in(reader: Reader, path: str) -> Config | None:
    with suppress(Faults, Problems):
        table = {plain_key(key): value for key, value in reader.read(path).table.items()}
        return Config.parse(_STAND_IN | {key: table[key] for key in ("game", "house_rules") if key in table})
    return None


class _Loader:
    def __init__(self, reader: Reader, tournament: Tournament, fighters: Iterable[str]) -> None:
        self.reader = reader
        self.tournament = tournament
        self.fighters = set(fighters)
        self.strangers: Counter[str] = Counter()

    def load(self, place: Place, path: str) -> None:
        tournament, reader = self.tournament, self.reader
        if place.match and place.kind is FileKind.RESULT:
            if record := self.check_versions(reader.document(path)):
                tournament.stored_results[place.match] = record
        elif place.match and place.kind is FileKind.TURN:
            if record := self.check_versions(reader.document(path)):
                tournament.stored_turns.setdefault(place.match, {})[place.turn] = record
        elif place.match:
            self._load_input(place, place.match, path)
        elif place.kind is FileKind.ROSTER:
            if entry := reader.model(path, tournament.game.entry_model, limits.PLAYER_FILE_BYTES):
                tournament.roster[place.name] = entry
        elif place.kind is FileKind.RULINGS and (filed := reader.model(path, RulingsFile, may_be_empty=True)):
            for index, ruling in enumerate(filed.value.rulings):
                tournament.rulings.append(Filed(ruling, filed.document))
                for problem in build_problems(tournament, ruling):
                    reader.faults += filed.document.faults(problem.under("rulings", index)).faults
                for key, fighters in ruling.fighters.items():
                    self.check_names(filed.document, fighters, "rulings", index, key)

    def check_names(self, document: Document, fighters: Iterable[str], *at: str | int) -> None:
        for fighter in fighters:
            if fighter in self.fighters:
                continue
            self.strangers[document.path] += 1
            if self.strangers[document.path] == limits.FAULTS_IN_A_FILE + 1:
                self.reader.faults.append(document.has_more_faults())
            elif self.strangers[document.path] <= limits.FAULTS_IN_A_FILE:
                remedy = did_you_mean(fighter, self.fighters, "use the name of the fighter's file in roster/")
                self.reader.faults.append(document.fault(f"`{fighter}` is not on the roster", remedy, *at))

    def _load_input(self, place: Place, match: MatchId, path: str) -> None:
        tournament, reader, file = self.tournament, self.reader, INPUT_FILES[place.kind]
        most_bytes = limits.PLAYER_FILE_BYTES if place.kind in PLAYERS_KINDS else limits.HOST_FILE_BYTES
        try:
            file.check_wanted(tournament.config)
            if place.turn > 1 and not tournament.config.schedule.turn:
                remedy = "delete this file: orders for the whole fight go in orders/<match>/<fighter>.toml"
                raise Problem("this tournament is not played round by round", remedy)
            if place.kind in FIGHTERS_KINDS and place.name not in self.fighters:
                remedy = "name this file as the fighter's in roster/, or delete it"
                raise Problem(f"`{place.name}` is not on the roster", did_you_mean(place.name, self.fighters, remedy))
            if document := reader.document(path, most_bytes):
                filed = Filed(file.read(document, tournament.config, reader.timezone), document.spent())
                if place.turn > 1:
                    tournament.later_orders.setdefault(match, {}).setdefault(place.turn, {})[place.name] = filed
                else:
                    tournament.inputs.setdefault(place.kind, {}).setdefault(match, {})[place.name] = filed
                for fighter, at in file.fighters_named(filed.value):
                    self.check_names(filed.document, [fighter], *at)
        except Problem as problem:
            reader.faults.append(problem.fault(path))
        except Faults as error:
            reader.faults += error.faults

    def check_versions(self, document: Document | None) -> Document | None:
        for key, known in (("format", NEWEST_RECORDS), ("rules", self.tournament.game.rules_version)):
            version = document.table.get(key) if document else None
            if document and type(version) is int and version > known:
                message = f"this was written with {key} = {version}, which is newer than this fightcard can read"
                self.reader.faults.append(document.fault(message, "upgrade fightcard, and run it again", key))
        return document
