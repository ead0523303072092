"""Finds a game by its id, whether it is built in or a host has installed it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from fightcard.api import Game
from fightcard.core.faults import Problem, did_you_mean
from fightcard.core.fields import parse_string
from fightcard.core.ids import slug
from fightcard.core.text import listing, shown
from fightcard.rulebook.contract import Package, Rulebook, explain

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_GROUP = "fightcard.games"
_PIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}==[A-Za-z0-9.+!-]{1,50}")


# Each is found by its name, as an installed game is, so that no layer imports a game.
_BUILT_IN = {
    "duel": "fightcard.games.duel.game:Duel",
    "deathmatch": "fightcard.games.deathmatch.game:Deathmatch",
    "castles": "fightcard.games.castles:GAME",
    "goofspiel": "fightcard.games.goofspiel:GAME",
    "lowest-bid": "fightcard.games.lowest_bid:GAME",
    "reported": "fightcard.games.reported.game:Reported",
}
# The class that makes a Rulebook of a game written against fightcard.api.
_ADAPTER = "fightcard.games.own.game:OwnGame"


class _Games(Mapping[str, Rulebook]):
    """The games by id. Iterating lists the built-in ones, and each game is loaded when it is first asked for."""

    def __init__(self) -> None:
        self._loaded: dict[str, Rulebook] = {}

    def __getitem__(self, name: str) -> Rulebook:
        """Return a game, or raise Problem for one that is installed and cannot be loaded."""
        if name not in self._loaded:
            self._loaded[name] = _load_built_in(name) if name in _BUILT_IN else _load_installed(name)
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_BUILT_IN)

    def __len__(self) -> int:
        return len(_BUILT_IN)


def _load_built_in(name: str) -> Rulebook:
    found = resolve_name(_BUILT_IN[name])
    return adapt(name, found) if isinstance(found, Game) else found()


def adapt(name: str, written: Game, package: Package | None = None) -> Rulebook:
    """Make a whole game of one that was written against fightcard.api."""
    game: Rulebook = resolve_name(_ADAPTER)(name, written, package)
    return game


def _installed() -> list[EntryPoint]:
    from importlib.metadata import entry_points  # slow to import, and most leagues never need it

    return list(entry_points(group=_GROUP))


def _load_installed(name: str) -> Rulebook:
    points = [point for point in _installed() if slug(point.name) == name] if name else []
    packages = [Package(_plain(point.dist.name), point.dist.version) for point in points if point.dist]
    if not packages:
        raise KeyError(name)
    if len(packages) > 1:
        raise Problem(f"{listing(map(str, packages))} each have a game `{name}`", "uninstall all but one of them")
    try:
        written = points[0].load()
        if not isinstance(written, Game):
            raise TypeError(f"its entry point, {points[0].value}, is not a fightcard.api.Game")
        return adapt(name, written, packages[0]._replace(replays=written.replays))
    except (Exception, SystemExit) as error:
        message = f"the game `{name}`, from {packages[0]}, cannot be loaded: {explain(error)}"
        raise Problem(message, f"tell its author, and install a version of {packages[0].name} that works") from None


def _plain(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()


GAMES: Mapping[str, Rulebook] = _Games()
# Every site had these games' pages before a league could be without them, and addresses never change.
FIRST_GAMES = ("duel", "deathmatch")


def parse_game(value: object) -> str:
    """Read the id of a game that can be played here, or raise Problem."""
    if (name := slug(parse_string(value))) in GAMES:
        return name
    known = list(dict.fromkeys([*GAMES, *sorted(slug(point.name) for point in _installed())]))
    choices = listing((f'"{game}"' for game in known), "or")
    remedy = did_you_mean(name, known, f"write {choices}, or install the package that has it beside fightcard")
    raise Problem(f"{shown(value)} is not a game that is built in or installed", remedy)


def check_package(name: object, package: object, version: object) -> None:
    """Raise Problem unless the game that a draw records is installed, in a version that plays as that one did."""
    pin = f"{package}=={version}"
    if not (isinstance(name, str) and name == slug(name) and _PIN.fullmatch(pin)):
        raise Problem("this does not name a game, its package and a version", "restore it")
    game = GAMES.get(name)
    has = game.package if game else None
    if not (has and has.name == package and version in (has.version, *has.replays)):
        found = f"{has} is installed" if has else "it is not installed"
        remedy = (
            f"if you trust its code, install {pin} beside fightcard, from the address in .github/fightcard.txt or "
            "from its author. On PyPI, the name may be a stranger's"
        )
        raise Problem(f"this tournament was drawn with the game `{name}` from {pin}, and {found}", remedy)
