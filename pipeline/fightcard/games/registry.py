"""The one place in shared code that names the games, and the way to those that a host has installed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from fightcard import api
from fightcard.core.faults import Problem, did_you_mean
from fightcard.core.fields import parse_string
from fightcard.core.ids import slug
from fightcard.core.text import listing, shown
from fightcard.games import castles
from fightcard.games.contract import Game, Package
from fightcard.games.deathmatch.game import Deathmatch
from fightcard.games.duel.game import Duel
from fightcard.games.own.game import OwnGame, explain
from fightcard.games.reported.game import Reported

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_GROUP = "fightcard.games"
_PIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}==[A-Za-z0-9.+!-]{1,50}")


class _Games(Mapping[str, Game]):
    """It lists the built-in games. An installed one is loaded only when it is asked for by its id."""

    def __init__(self, *built_in: Game) -> None:
        self._built_in = [game.id for game in built_in]
        self._loaded = {game.id: game for game in built_in}

    def __getitem__(self, name: str) -> Game:
        """Raises Problem for one that is installed and cannot be loaded."""
        if name not in self._loaded:
            self._loaded[name] = _load(name)
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._built_in)

    def __len__(self) -> int:
        return len(self._built_in)


def _installed() -> list[EntryPoint]:
    from importlib.metadata import entry_points  # slow to import, and most leagues never need it

    return list(entry_points(group=_GROUP))


def _load(name: str) -> Game:
    points = [point for point in _installed() if slug(point.name) == name] if name else []
    packages = [Package(_plain(point.dist.name), point.dist.version) for point in points if point.dist]
    if not packages:
        raise KeyError(name)
    if len(packages) > 1:
        raise Problem(f"{listing(map(str, packages))} each have a game `{name}`", "uninstall all but one of them")
    try:
        written = points[0].load()
        if not isinstance(written, api.Game):
            raise TypeError(f"its entry point, {points[0].value}, is not a fightcard.api.Game")
        return OwnGame(name, written, packages[0]._replace(replays=written.replays))
    except (Exception, SystemExit) as error:
        message = f"the game `{name}`, from {packages[0]}, cannot be loaded: {explain(error)}"
        raise Problem(message, f"tell its author, and install a version of {packages[0].name} that works") from None


def _plain(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()


GAMES: Mapping[str, Game] = _Games(Duel(), Deathmatch(), OwnGame("castles", castles.GAME), Reported())
# Every site had these games' pages before a league could be without them, and addresses never change.
FIRST_GAMES = (Duel.id, Deathmatch.id)


def parse_game(value: object) -> str:
    """The id of a game that can be played here. Raises Problem."""
    if (name := slug(parse_string(value))) in GAMES:
        return name
    known = list(dict.fromkeys([*GAMES, *sorted(slug(point.name) for point in _installed())]))
    choices = listing((f'"{game}"' for game in known), "or")
    remedy = did_you_mean(name, known, f"write {choices}, or install the package that has it beside fightcard")
    raise Problem(f"{shown(value)} is not a game that is built in or installed", remedy)


def check_package(name: object, package: object, version: object) -> None:
    """Raises Problem unless the game that a draw records is installed, in a version that plays as that one did."""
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
