"""What the rest of the program may ask of a game."""

from __future__ import annotations

import traceback
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from fightcard.core.dice import Dice, ScriptError
from fightcard.core.faults import Faults, Problem
from fightcard.core.measure import DAMAGE, Measure
from fightcard.core.text import printable, shorten
from fightcard.rulebook.crowd import Crowd
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import FightLog, Setup
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.law import Law
from fightcard.rulebook.orders import OrdersFormat
from fightcard.rulebook.transcript import Hit, Transcript

# These are invented fighters, enough for the largest match.
SAMPLE_NAMES = (
    *("Anvil", "Briar", "Cinder", "Dune", "Ember", "Flint", "Gale", "Haze"),
    *("Iris", "Jet", "Kite", "Lark", "Moss", "Nettle", "Onyx", "Pike"),
)


@dataclass(frozen=True, slots=True)
class Starter:
    """What a new tournament of a game starts from. Tables are plain data, ready for a TOML writer."""

    # These are the lines of a [house_rules] table, without its heading: every key at its default, commented out.
    house_rules: str
    # These are the game's own lines of a roster file, as an example to follow.
    entry: str
    # These are invented fighters for a practice tournament, as roster tables by id.
    roster: Mapping[str, Mapping[str, Any]]
    # These legal open orders files are dealt out among them, if the game takes orders.
    orders: Sequence[Mapping[str, Any]] = ()
    bouts_per_session: int | None = None
    # These scores, none of them level, are dealt out if the game takes reports.
    scores: Sequence[tuple[int, int]] = ()


class Package(NamedTuple):
    """Where a game that is not built in comes from."""

    name: str
    version: str
    # The earlier versions whose fights it plays exactly as they did.
    replays: Sequence[str] = ()

    def __str__(self) -> str:
        return f"{self.name}=={self.version}"


class GameFailure(Faults):
    """Raised when a game's own code fails, or gives nonsense."""


class EndlessGame(GameFailure):
    """Raised when a game asks for more turns than it has declared."""


def explain(error: BaseException) -> str:
    """Say what a game's code raised, and the last line of its own that it ran."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(str(frame.f_globals.get("__name__")), line) for frame, line in frames]
    own = [
        f" (in {name}, line {line})"
        for name, line in places
        if not name.startswith(("fightcard.", "importlib", "runpy"))
    ]
    return printable(shorten(f"{type(error).__name__}: {error}", 300)) + "".join(own[-1:])


class Rulebook(ABC):
    """A game under one set of house rules. The registry has it under the usual ones, and `under` gives the rest."""

    id: str
    title: str
    # Results record this version. A change to the engine that changes any result needs a new version beside the old.
    rules_version = 1
    package: Package | None = None
    house_rules_model: type[HouseRules] = HouseRules
    # These are the [[stages]] of a tournament that lists none.
    default_stages: Sequence[Mapping[str, Any]] = ({"format": "round-robin", "advance": 4}, {"format": "knockout"})
    # The name of its GamePages class, which the site loads.
    pages = "fightcard.site.game_pages:GamePages"
    measure: Measure = DAMAGE
    # A match of it may have any of these numbers of sides.
    sides = range(2, 3)
    # Its tournaments write at least this format.
    record_format = 2
    throws_dice = False
    # Such dice come from the draw's beacon round until the first turn is revealed, and then from each turn's.
    throws_dice_each_turn = False
    # A game that asks says what each side may hand in as the fight goes on, in `FightLog.asked`.
    asks = False
    # Each side's score is then its points in a table.
    ranks_by_score = False
    score_name = "Score"
    crowd: Crowd | None = None
    # The league learns only the score of such a game, from its players or the host.
    is_played_elsewhere = False
    # The words of a link from a recap to a match's page.
    details_link = "Blow by blow"

    def __init__(self) -> None:
        self.house_rules = self.house_rules_model.model_construct()

    def under(self, house_rules: HouseRules) -> Self:
        game = object.__new__(type(self))
        vars(game).update(vars(self), house_rules=house_rules)
        return game

    @property
    def entry_model(self) -> type[Entry]:
        return Entry

    @property
    def orders(self) -> OrdersFormat | None:
        """Return the format of the game's orders, or None if it takes none."""
        return None

    @property
    def orders_format(self) -> OrdersFormat:
        """Return the format of the game's orders, for a caller who knows that it takes some."""
        assert self.orders
        return self.orders

    @property
    @abstractmethod
    def starter(self) -> Starter: ...

    @abstractmethod
    def play(self, setup: Setup, dice: Dice) -> FightLog: ...

    @abstractmethod
    def narrate(self, fight: FightLog, entries: Sequence[Entry]) -> Transcript:
        """Put a fight into words, with the names in the two sides' roster files."""

    def describe_build(self, entry: Entry) -> str:
        """Describe a fighter's build in a few words, which may hold a player's text."""
        return ""

    def biggest_hit(self, fight: FightLog) -> Hit | None:
        """Return the earliest of the heaviest blows, if any was dealt."""
        return None

    @property
    def remedy(self) -> str:
        """Return the remedy that goes with a GameFailure."""
        name, version = self.package[:2] if self.package else ("fightcard", "")
        return f"tell its author, and install a mended {name}" + (version and f' whose `replays` lists "{version}"')

    @property
    def takes_sides(self) -> str:
        least, most = self.sides[0], self.sides[-1]
        return f"{self.title} takes {least if least == most else f'{least} to {most}'} sides"

    @property
    def has_odds(self) -> bool:
        """Tell whether public facts and dice alone decide a fight."""
        return self.throws_dice and self.orders is None

    def require_played_here(self) -> None:
        """Raise Faults if the game is played elsewhere."""
        if self.is_played_elsewhere:
            message = "this game is played elsewhere, so fightcard can neither fight it nor give its odds"
            raise Faults.one("", message, "to enter a match's score, use `fightcard result`")

    def require_orders_ahead(self) -> None:
        """Raise Problem if a whole fight cannot be played from what is given at its start."""
        if self.asks:
            raise Problem(f"{self.title} asks its players for their moves", f"play it by hand: fightcard try {self.id}")

    def narrate_so_far(self, setup: Setup, dice: Dice, entries: Sequence[Entry]) -> Transcript | None:
        """Narrate the part of a fight that scripted dice reach before they run out, or return None if that is nothing.

        Unless a game can be stopped half way, that is all of it or none.
        """
        with suppress(ScriptError):
            return self.narrate(self.play(setup, dice), entries)
        return None

    def facts(self, fight: FightLog) -> Mapping[str, Any]:
        """Return what this game adds to an outcome in JSON."""
        return {}

    def law(self, fight: FightLog) -> Law | None:
        """Return the law that a fight was under, if any."""
        return None
