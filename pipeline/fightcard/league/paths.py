"""Where each file of a league lives, and what a path holds."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from fightcard.core.faults import Fault, Problem, closest
from fightcard.core.ids import MatchId, parse_id, parse_login, slug
from fightcard.core.text import shorten
from fightcard.league.snapshot import PELICAN_FOLDERS

LEAGUE_FILE = "content/league.toml"
ACCOUNTS_FILE = "content/accounts.toml"
TOURNAMENTS = "content/tournaments"

_CLUTTER = re.compile(
    r"\.ds_store|thumbs\.db|ehthumbs\.db|desktop\.ini|\.directory|\.gitkeep|\.keep|\.gitignore|\.gitattributes"
    r"|readme(\.md|\.txt)?|\._.*|\.#.*|#.*#|.*~|~\$.*|\.~lock\..*|.*\.(bak|orig|swp|swo|swx|tmp|save|kate-swp)",
    re.DOTALL,
)


class FileKind(StrEnum):
    LEAGUE = "league"
    ACCOUNTS = "accounts"
    TOURNAMENT = "tournament"
    RULINGS = "rulings"
    PROGRESS = "progress"
    ROSTER = "roster"
    POLL = "polls"
    ORDERS = "orders"
    BALLOT = "ballots"
    PURCHASE = "purchases"
    MESSAGES = "messages"
    ROLLS = "rolls"
    REPORT = "reports"
    SCORE = "scores"
    HOLD = "holds"
    HISTORY = "history"
    RESULT = "results"
    TURN = "turns"
    DRAW = "draw"
    PAIRS = "pairings"
    CHAIN = "chain"
    ROUND = "round"


_SHAPES: dict[str, str] = {
    FileKind.TOURNAMENT: "tournament.toml",
    FileKind.RULINGS: "rulings.toml",
    FileKind.PROGRESS: "progress.toml",
    FileKind.ROSTER: "roster/<fighter>.toml",
    FileKind.ORDERS: "orders/<match>/<fighter>.toml",
    FileKind.POLL: "polls/<match>.toml",
    FileKind.BALLOT: "ballots/<match>/<login>.toml",
    FileKind.PURCHASE: "purchases/<match>/<fighter>.toml",
    FileKind.MESSAGES: "messages/<match>.toml",
    FileKind.ROLLS: "rolls/<match>.toml",
    FileKind.REPORT: "reports/<match>/<fighter>.toml",
    FileKind.SCORE: "scores/<match>.toml",
    FileKind.HOLD: "holds/<match>.toml",
    FileKind.HISTORY: "history/<match>.toml",
    FileKind.RESULT: "results/<match>.toml",
}
_LATER_ORDERS = "orders/<match>/turn<k>/<fighter>.toml"
_RECORDS = {
    FileKind.DRAW: "results/draw.toml",
    FileKind.TURN: "results/<match>/turn<k>.toml",
    FileKind.PAIRS: "results/pairings/day<k>.toml",
}
# The pipeline writes these kinds of file once, and never changes them.
RECORD_KINDS = (FileKind.RESULT, *_RECORDS)
# A fighter's owner hands in the first kinds, and any player may hand in the second.
FIGHTERS_KINDS = tuple(FileKind(kind) for kind, shape in _SHAPES.items() if "<fighter>" in shape)
PLAYERS_KINDS = (*FIGHTERS_KINDS, FileKind.BALLOT)


class Place(NamedTuple):
    """What a path means. `owner` is a tournament or a beacon; `name` a fighter, a login or a beacon round."""

    kind: FileKind
    owner: str = ""
    match: MatchId | None = None
    name: str = ""
    # For a record of pairs, this is the matchday.
    turn: int = 1

    def path(self, folder: str = "") -> str:
        """Return where a tournament's file goes. Give `folder` if the tournament's is not spelled as its id."""
        shape = _RECORDS.get(self.kind) or _SHAPES[self.kind]
        if self.kind == FileKind.ORDERS and self.turn > 1:
            shape = _LATER_ORDERS
        inner = (
            re.sub("<fighter>|<login>", self.name, shape)
            .replace("<match>", str(self.match))
            .replace("<k>", str(self.turn))
        )
        return f"{folder or f'{TOURNAMENTS}/{self.owner}'}/{inner}"

    @property
    def inner_path(self) -> str:
        """Return the path relative to the tournament's folder."""
        return self.path(".").removeprefix("./")


def filed_path(files: Iterable[str], path: str) -> str:
    """Return the file that matches `path` whatever its case and spaces, or `path` itself if there is none."""
    wanted = path.lower().replace(" ", "")
    return next((file for file in files if file.lower().replace(" ", "") == wanted), path)


def tournament_of(fault: Fault) -> str | None:
    folder, inside, rest = fault.path.lower().partition(f"{TOURNAMENTS}/")
    return rest.partition("/")[0].strip() if inside and not folder else None


def round_path(beacon: str, number: int) -> str:
    return f"seeds/{beacon}/{number}.toml"


def is_clutter(path: str) -> bool:
    """Tell whether a system or an editor left this file lying about."""
    return _CLUTTER.fullmatch(path.rpartition("/")[2].lower()) is not None


# The desk sorts a tournament's files again for every score.
@lru_cache(maxsize=8192)
def place_of(path: str) -> Place | None:
    """Return what a path means, or None for clutter and Pelican's content.

    Raises Problem for a file that has no place.
    """
    if is_clutter(path):
        return None
    if path.startswith(PELICAN_FOLDERS):
        if path.lower().endswith((".toml", ".toml.txt")):
            raise Problem("no TOML file is read from this folder", f"move it under {TOURNAMENTS}/<tournament>/")
        return None
    *folders, name = (part.strip() for part in path.lower().split("/"))
    stem, _, ending = name.partition(".")
    if ending != "toml":
        stem = slug(name.removesuffix(".toml")) if name.count(".toml") == 1 and name.endswith(".toml") else stem
        remedy = f"rename it to {stem or '<name>'}.toml; Notepad adds .txt unless you choose “All files” as you save"
        elsewhere = "move it to content/pages/, content/news/ or content/images/, or out of the league"
        is_for_the_site = re.search(r"\.(md|rst|html?|png|jpe?g|gif|webp|avif|svg|pdf|csv|xlsx)$", name)
        is_typed = "toml" in ending or ending in ("", "txt", "tml") or (len(folders) > 3 and not is_for_the_site)
        raise Problem(
            f"only files named <name>.toml are read here, and not `{name}`", remedy if is_typed else elsewhere
        )
    match [*folders, stem.strip()]:
        case ["content", "league" | "accounts" as kind]:
            return Place(FileKind(kind))
        case ["content", "tournaments", tournament, first, *rest]:
            return _in_tournament(parse_id(tournament), [first, *rest])
        case ["seeds", beacon, "beacon"]:
            return Place(FileKind.CHAIN, parse_id(beacon))
        case ["seeds", beacon, number] if re.fullmatch("[1-9][0-9]{0,17}", number):
            return Place(FileKind.ROUND, parse_id(beacon), name=number)
        case ["seeds", *_]:
            raise Problem("this is no beacon round", "seeds/ holds only <beacon>/<round>.toml and <beacon>/beacon.toml")
    raise Problem(
        "this file is in a place where nothing reads it",
        f"the league's settings go in {LEAGUE_FILE}, and a tournament's files under {TOURNAMENTS}/<tournament>/",
    )


def parse_turn(text: str) -> int:
    """Read a turn's number from `turn2` or from a bare number."""
    if found := re.fullmatch("(?:turn[ _-]?)?0*([1-9][0-9]{0,2})", text):
        return int(found[1])
    raise Problem(f"`{shorten(text, 60)}` is not a turn", "write its number, as in turn2")


def _in_tournament(tournament: str, parts: list[str]) -> Place:
    match parts:
        case ["tournament" | "rulings" | "progress" as kind]:
            return Place(FileKind(kind), tournament)
        case ["roster", fighter]:
            return Place(FileKind.ROSTER, tournament, name=parse_id(fighter))
        case ["results", "draw"]:
            return Place(FileKind.DRAW, tournament)
        case ["results", "pairings", day] if found := re.fullmatch("day([1-9][0-9]{0,3})", day):
            return Place(FileKind.PAIRS, tournament, turn=int(found[1]))
        case [kind, match] if _SHAPES.get(kind) == f"{kind}/<match>.toml":
            return Place(FileKind(kind), tournament, MatchId.parse(match))
        case [kind, match, fighter] if _SHAPES.get(kind) == f"{kind}/<match>/<fighter>.toml":
            return Place(FileKind(kind), tournament, MatchId.parse(match), parse_id(fighter))
        case ["results", match, turn] if turn.startswith("turn"):
            return Place(FileKind.TURN, tournament, MatchId.parse(match), turn=parse_turn(turn))
        case ["orders", match, turn, fighter] if turn.startswith("turn"):
            if parse_turn(turn) == 1:
                raise Problem("turn 1 has no folder of its own", f"move this file up, to {_SHAPES[FileKind.ORDERS]}")
            return Place(FileKind.ORDERS, tournament, MatchId.parse(match), parse_id(fighter), parse_turn(turn))
        case ["orders", match, folder, fighter] if number := re.fullmatch(r"(?:round\W?)?0*([2-9]|\d\d)", folder):
            raise Problem(f"`{folder}` is not a turn's folder", f"rename it to turn{number[1]}")
        case ["ballots", match, login]:
            return Place(FileKind.BALLOT, tournament, MatchId.parse(match), parse_login(login))
    meant = closest(parts[0], map(str, _SHAPES))
    shapes = _SHAPES[meant] if meant else "one of " + ", ".join(_SHAPES.values())
    raise Problem(
        "this file is in a place where nothing reads it", f"in {TOURNAMENTS}/{tournament}/, move it to {shapes}"
    )
