"""Loads a league from a snapshot, and collects every fault on the way."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from fightcard.beacon.chain import PRACTICE
from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, KeyPath, Problem, Problems, did_you_mean
from fightcard.core.ids import MatchId
from fightcard.core.progress import track
from fightcard.core.remedies import Call, Way
from fightcard.league.config import Config, is_live
from fightcard.league.document import Document
from fightcard.league.hand_ins import INPUT_FILES
from fightcard.league.model import Filed, League, Tournament
from fightcard.league.pairs import PairsRecord
from fightcard.league.paths import FIGHTERS_KINDS, LEAGUE_FILE, PLAYERS_KINDS, FileKind, Place, place_of
from fightcard.league.progress import Progress
from fightcard.league.reader import Files, Reader
from fightcard.league.rulings import BuildKeys, RulingsFile
from fightcard.league.seeds import Beacons
from fightcard.league.settings import NEWEST_RECORDS, Settings, parse_accounts, stated_zone
from fightcard.league.snapshot import Snapshot
from fightcard.rulebook.registry import check_package

_STAND_IN = {"name": "-", "signups_close": "2000-01-01 00:00", "schedule": {"deadlines": "2000-01-02 00:00"}}


@dataclass(frozen=True, kw_only=True)
class PartialSnapshot(Snapshot):
    """A snapshot that takes its set-aside tournaments, and the beacon rounds already checked, from an earlier league.

    The league that is loaded from it has the class of `kept`, and whatever else that class holds.
    """

    kept: League


def load(snapshot: Snapshot) -> League:
    """Return the league, or raise Faults with everything that is wrong in its files."""
    league, faults = load_what_is_sound(snapshot)
    if faults:
        raise Faults(faults)
    return league


def load_what_is_sound(snapshot: Snapshot) -> tuple[League, list[Fault]]:
    """Return the league without its faulty tournaments, so that the others can be checked further in the same pass."""
    loader = _Loader(snapshot)
    files = loader.sort_files()
    names = {place.owner for place in files if place.kind is FileKind.TOURNAMENT} | snapshot.set_aside
    settings = loader.settings(files.pop(Place(FileKind.LEAGUE), None), names)
    accounts = loader.accounts(files.pop(Place(FileKind.ACCOUNTS), None))
    seeds = {place: path for place, path in files.items() if place.kind in (FileKind.CHAIN, FileKind.ROUND)}
    rounds = loader.beacons.read(seeds)
    can_go_further = not any(fault.path.startswith(("seeds/", LEAGUE_FILE)) for fault in loader.faults)

    folders: defaultdict[str, Files] = defaultdict(dict)
    for place, path in files.items():
        if place not in seeds:
            folders[place.owner][place] = path
    loaded = {name: loader.tournament(name, own) for name, own in track(sorted(folders.items()), "Reading")}
    kept = snapshot.kept if isinstance(snapshot, PartialSnapshot) else None
    if kept:
        rounds = kept.rounds | rounds
        loaded |= {name: kept.tournaments[name] for name in snapshot.set_aside}
    tournaments = loader.followed_first(dict(sorted(loaded.items())))
    league = League(settings, accounts, tournaments if can_go_further else {}, rounds)
    return replace(kept, **vars(league)) if kept else league, loader.faults


class _Loader(Reader):
    """Turns the files into the league's settings and its tournaments."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self.beacons = Beacons(self)

    def sort_files(self) -> Files:
        files: Files = {}
        for path in sorted(self.snapshot.files):
            with self.reading(path):
                if (place := place_of(path)) and files.setdefault(place, path) != path:
                    message = f"this is the same file as {files[place]}, but for case or spaces"
                    raise Problem(message, "keep one of them")
        return files

    def settings(self, path: str | None, tournaments: set[str]) -> Settings:
        """Read league.toml. If it is faulty, return stand-in settings."""
        with self.reading(LEAGUE_FILE):
            if path is None:
                way = Way("to start a league afresh", Call("init"), "DIR")
                raise Problem("this file is missing", 'create it with the line name = "My League"', ways=(way,))
            # Even if the rest is faulty, read the other files' times in the right zone, or they would seem wrong too.
            with suppress(Problem):
                self.timezone = stated_zone(self.document(path))
            filed = self.model(path, Settings)
            for index, ranking in enumerate(filed.value.rankings):
                for name in sorted(set(ranking.tournaments) - tournaments)[: limits.FAULTS_IN_A_FILE]:
                    remedy = did_you_mean(name, tournaments, "write its folder's name, or list it once it is started")
                    at = ("rankings", index, "tournaments")
                    self.faults.append(filed.document.fault(f"there is no tournament `{name}`", remedy, *at))
            return filed.value
        return Settings.parse({"name": "League"})

    def accounts(self, path: str | None) -> dict[str, int]:
        if path:
            with self.reading(path):
                document = self.document(path, may_be_empty=True)
                with document.blamed():
                    return parse_accounts(dict(document.table))
        return {}

    def tournament(self, name: str, files: Files) -> Tournament | None:
        """Read one tournament, or return None if any of its files is faulty."""
        faults_before, path = len(self.faults), files.get(Place(FileKind.TOURNAMENT, name))
        if path is None:
            folder = "/".join(next(iter(files.values())).split("/")[:3])
            remedy = "move its files to the right tournament's folder"
            way = Way("to start this one", Call("new").taking(id=name), "…")
            self.faults.append(Fault(folder, "this folder has no tournament.toml", remedy, ways=(way,)))
            return None
        draw = None
        if draw_path := files.pop(Place(FileKind.DRAW, name), None):
            with self.reading(draw_path):
                draw = self.document(draw_path)
        if (draw and not self._is_installed(draw)) or (filed := self._config(path)) is None:
            return None

        config, folder = filed.value, path.rpartition("/")[0]
        if config.is_seeded_by_rating and draw and draw.table.get("format") in (1, 2):
            config = config.model_copy(update={"seeding": (config.seeding,)})  # the word was a fighter's id then
        if config.beacon not in self.beacons.chains:
            remedy = did_you_mean(
                config.beacon, self.beacons.chains, f"describe it in seeds/{config.beacon}/beacon.toml"
            )
            self.faults.append(filed.document.fault(f"there is no beacon `{config.beacon}`", remedy, "beacon"))
        chain = self.beacons.chains.get(config.beacon)
        tournament = Tournament(name, folder, config, filed.document, chain or PRACTICE, self.timezone)
        tournament.stored_draw = draw and self._record(tournament, draw)
        fighters = {place.name for place in files if place.kind is FileKind.ROSTER}
        earlier = self._earlier(tournament, fighters)
        for place, path in files.items():
            if not (earlier and tournament.take_over(earlier, place, path, self.snapshot.files[path])):
                with self.reading(path):
                    self._add(tournament, place, path, fighters)
        tournament.find_reserves()
        self.faults += _shared_members(tournament)
        return tournament if chain and len(self.faults) == faults_before else None

    def _earlier(self, tournament: Tournament, fighters: set[str]) -> Tournament | None:
        """Return the tournament as it was last loaded, if a match's file that was sound then must be sound still."""
        kept = self.snapshot.kept.tournaments if isinstance(self.snapshot, PartialSnapshot) else {}
        earlier = kept.get(tournament.id)
        return (
            earlier if earlier and earlier.has_settings_of(tournament) and earlier.roster.keys() <= fighters else None
        )

    def _is_installed(self, draw: Document) -> bool:
        """Tell whether the game's package is installed, if the draw names one."""
        with self.reading(draw.path), draw.blamed("package"):
            if "package" in draw.table:
                check_package(*map(draw.table.get, ("game", "package", "version")))
            return True
        return False

    def _config(self, path: str) -> Filed[Config] | None:
        with self.reading(path):
            document, zone = self.document(path), self.timezone
            with suppress(Problem):
                zone = stated_zone(document, zone)
            return Filed(document.model(Config, zone), document.spent())
        # While the game and its house rules are known, the players' files can still be checked.
        with suppress(Faults, Problems):
            table = self.document(path).plain_table
            known = {key: value for key, value in table.items() if key in ("game", "house_rules")}
            if is_live(table) and table.get("game") == "reported":
                return Filed(Config.parse({"name": "-", "schedule": {"pace": "live"}} | known), Document(path, b"", {}))
            return Filed(Config.parse(_STAND_IN | known), Document(path, b"", {}))
        return None

    def _add(self, tournament: Tournament, place: Place, path: str, fighters: set[str]) -> None:
        if place.kind is FileKind.TOURNAMENT:
            seeded = ((fighter, ("seeding",)) for fighter in tournament.config.top_seeds)
            _check_names(tournament.document, seeded, fighters)
        elif place.kind is FileKind.ROSTER:
            tournament.roster[place.name] = self.model(path, tournament.game.entry_model, limits.PLAYER_FILE_BYTES)
        elif place.kind is FileKind.PROGRESS:
            if not tournament.config.is_live:
                raise Problem("this tournament was started live, and now has deadlines", 'put back pace = "live"')
            tournament.progress = self.model(path, Progress, zone=tournament.schedule_zone).value
        elif place.kind is FileKind.RULINGS:
            self._add_rulings(tournament, self.model(path, RulingsFile, zone=tournament.schedule_zone), fighters)
        elif place.kind is FileKind.PAIRS:
            document = self._record(tournament, self.document(path))
            tournament.stored_pairs[place.turn] = Filed(document.model(PairsRecord, self.timezone), document)
        elif place.match and place.kind is FileKind.RESULT:
            tournament.stored_results[place.match] = self._record(tournament, self.document(path)).shelved()
        elif place.match and place.kind is FileKind.TURN:
            turns = tournament.stored_turns.setdefault(place.match, {})
            turns[place.turn] = self._record(tournament, self.document(path)).shelved()
        elif place.match:
            self._add_input(tournament, place, place.match, path, fighters)

    def _record(self, tournament: Tournament, document: Document) -> Document:
        for key, known in (("format", NEWEST_RECORDS), ("rules", tournament.game.rules_version)):
            if type(version := document.table.get(key)) is int and version > known:
                message = f"this was written with {key} = {version}, which is newer than this fightcard can read"
                self.faults.append(document.fault(message, "upgrade fightcard, and run it again", key))
        return document

    def _add_rulings(self, tournament: Tournament, filed: Filed[RulingsFile], fighters: set[str]) -> None:
        rulings, document = filed.value.rulings, filed.document
        tournament.rulings, tournament.rulings_document = rulings, document
        for index, ruling in enumerate(rulings):
            for key, keys in ruling.builds.items():
                with self.reading(document.path), document.blamed("rulings", index):
                    _check_build(tournament, key, keys)
        named = ((name, ("rulings", index, key)) for index, one in enumerate(rulings) for key, name in one.fighters)
        _check_names(document, named, fighters)

    def _add_input(self, tournament: Tournament, place: Place, match: MatchId, path: str, fighters: set[str]) -> None:
        file = INPUT_FILES[place.kind]
        file.check_wanted(tournament.config)
        if place.turn > 1 and not tournament.config.schedule.turn:
            remedy = "delete this file: orders for the whole fight go in orders/<match>/<fighter>.toml"
            raise Problem("this tournament is not played round by round", remedy)
        if place.kind in FIGHTERS_KINDS and place.name not in fighters:
            remedy = "name this file as the fighter's in roster/, or delete it"
            raise Problem(f"`{place.name}` is not on the roster", did_you_mean(place.name, fighters, remedy))
        most_bytes = limits.PLAYER_FILE_BYTES if place.kind in PLAYERS_KINDS else limits.HOST_FILE_BYTES
        document = self.document(path, most_bytes)
        filed = Filed(file.read(document, tournament.config, tournament.schedule_zone), document.spent())
        if place.turn > 1:
            tournament.later_orders.setdefault(match, {}).setdefault(place.turn, {})[place.name] = filed
        else:
            tournament.inputs.setdefault(place.kind, {}).setdefault(match, {})[place.name] = filed
        _check_names(document, file.fighters_named(filed.value), fighters)

    def followed_first(self, loaded: dict[str, Tournament | None]) -> dict[str, Tournament]:
        ordered: dict[str, Tournament] = {}
        for name in loaded:
            line: list[Tournament] = []
            step: str | None = name
            while step and step not in ordered and (tournament := loaded.get(step)):
                if any(tournament is other for other in line):
                    message = "this tournament follows itself, directly or through others"
                    self.faults.append(tournament.document.fault(message, "name an earlier one", "follows"))
                    break
                line.append(tournament)
                step = tournament.config.follows
            if step is None or step in ordered:
                ordered.update((tournament.id, tournament) for tournament in reversed(line))
            elif step not in loaded:
                remedy = did_you_mean(step, loaded, "write the name of that tournament's folder")
                self.faults.append(line[-1].document.fault(f"there is no tournament `{step}`", remedy, "follows"))
        return ordered


def _shared_members(tournament: Tournament) -> Iterator[Fault]:
    """Find each account that is in a team, and in another of the tournament's entries too."""
    first: dict[str, str] = {}
    for fighter, filed in tournament.roster.items():
        for login in filed.value.logins:
            other = first.setdefault(login, fighter)
            if other != fighter and (filed.value.team or tournament.roster[other].value.team):
                message = f"{login} is in {other} and in {fighter}, and a team's member may be in no other entry"
                yield filed.document.fault(message, "take that account out of one of them", "members")


def _check_names(document: Document, named: Iterable[tuple[str, KeyPath]], fighters: Collection[str]) -> None:
    """Raise Faults for named fighters who are not on the roster.

    `named` gives each with the key at which they stand.
    """
    strangers = ((fighter, at) for fighter, at in named if fighter not in fighters)
    remedy = "use the name of the fighter's file in roster/"
    if problems := [
        Problem(f"`{fighter}` is not on the roster", did_you_mean(fighter, fighters, remedy), at)
        for fighter, at in islice(strangers, limits.FAULTS_IN_A_FILE + 1)
    ]:
        raise document.faults(Problems(problems))


def _check_build(tournament: Tournament, key: str, keys: BuildKeys) -> None:
    try:
        tournament.with_build(keys)
    except Problems as error:
        unstated = Problem(f"`{key}` is missing", f"add `{key} = {{ … }}`, with the game's keys of the roster file")
        raise Problems([problem.under(key) for problem in error.problems] if keys else [unstated]) from None
