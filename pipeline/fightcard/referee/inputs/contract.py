"""What the referee and the reports may ask of a kind of input.

A kind's files are rows of `league/hand_ins.py`, by which the loader, the gate and the audit read them.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, ClassVar, TypeVar

from fightcard.core.dice import Dice, ScriptedDice
from fightcard.core.faults import Fault
from fightcard.core.ids import MatchId
from fightcard.league.model import Filed, Tournament
from fightcard.records.contents import InputsRecord
from fightcard.referee.match import Count, DiceSeed, Match, OrdersUsed, Wait
from fightcard.referee.tournament_state import Notice, TournamentState
from fightcard.rulebook.fight import Corner, Setup

Value = TypeVar("Value")


@dataclass(slots=True)
class Taken:
    """A match's inputs. Each kind adds its own, both for the game and to the record."""

    fighters: tuple[str, ...]
    corners: list[Corner]
    # These are each fighter's matches so far.
    revealed: Mapping[str, Iterable[Match]]

    dice: Dice = field(default_factory=lambda: ScriptedDice(()))
    # These sides lose without a fight.
    forfeits: set[int] = field(default_factory=set)
    beacon_rounds: set[int] = field(default_factory=set)
    record: InputsRecord = field(default_factory=InputsRecord)

    # The orders are listed by turn.
    orders: tuple[tuple[OrdersUsed, ...], ...] = ()
    count: Count | None = None
    seeds: tuple[DiceSeed, ...] = ()

    @classmethod
    def start(
        cls, tournament: Tournament, fighters: tuple[str, ...], revealed: Mapping[str, Iterable[Match]] | None = None
    ) -> Taken:
        return cls(fighters, [Corner(tournament.entry(fighter).build) for fighter in fighters], revealed or {})

    def setup(self, tournament: Tournament, match: Match) -> Setup:
        pause_after = match.turn if match.turn < len(match.windows) else None
        return Setup(tuple(self.corners), tournament.config.house_rules, match.in_bracket, pause_after)

    def give(self, side: int, **values: Any) -> None:
        """Set these values in a side's corner."""
        self.corners[side] = replace(self.corners[side], **values)


class HandedIn(StrEnum):
    """Where one fighter stands with what a match's present window asks of them."""

    NOT_YET = "not-yet"
    YES = "yes"
    # The hand-in still counts, but a postponement has left it readable early.
    AGAIN = "again"
    # Nothing is in for this window, and nothing need be: what they handed in before goes on.
    NO_NEED = "no-need"
    # The game has no question for this fighter in this turn.
    NOT_ASKED = "not-asked"


class InputKind(ABC):
    """A kind of input. The defaults are those of one that nobody hands in."""

    # This is what it asks of each fighter, such as "orders". Its form on the match's page has this id.
    asks_for: ClassVar[str] = ""
    # This says what happens at the deadline, for calendars.
    at_deadline: ClassVar[str] = ""

    @abstractmethod
    def applies(self, tournament: Tournament) -> bool: ...

    def take(self, state: TournamentState, match: Match, taken: Taken) -> Wait | None:
        """Add this input to the match's, at its reveal; or say why that must wait."""
        return None

    def is_from_players(self, tournament: Tournament) -> bool:
        return bool(self.asks_for)

    def deadline(self, tournament: Tournament, match: MatchId, scheduled: datetime) -> datetime:
        """Return the deadline in force, which an input that came late may have moved."""
        return scheduled

    def missing(self, state: TournamentState, match: Match) -> list[str]:
        """Return the fighters who have yet to hand in."""
        return []

    def handed_in(self, state: TournamentState, match: Match, fighter: str) -> HandedIn:
        """Say where a fighter stands in an undecided match, for a kind that `asks_for` something."""
        if (match.id, fighter) in state.early_seals:
            return HandedIn.AGAIN
        return HandedIn.NOT_YET if fighter in self.missing(state, match) else HandedIn.YES

    def wait(self, state: TournamentState, match: Match, fighters: tuple[str, ...], others_in: bool) -> Wait | None:
        """Say why the match could not be played from these files.

        `others_in` means that some match with its deadline has orders.
        """
        return None

    def is_settled_by_host(self, state: TournamentState, match: Match, fighters: tuple[str, ...]) -> bool:
        """Tell whether the host has given this input, so that it no longer matters if the players could."""
        return False

    def was_in_by(self, state: TournamentState, match: Match, moment: datetime) -> bool:
        """Tell whether the files show that this input was in by `moment`, which is after the reveal."""
        return True

    def place(self, state: TournamentState) -> None:  # noqa: B027
        """Add to the state's faults the files that never belonged, and to its void those that no longer do."""

    def progress(self, state: TournamentState, match: Match) -> str:
        """Say what is in so far, in a few words for the host."""
        return ""


def with_matches(
    state: TournamentState, files: Mapping[MatchId, Mapping[str, Filed[Value]]]
) -> Iterator[tuple[Match, str, Filed[Value]]]:
    """Yield each file with its match and its name. A file that has no match is void, or a fault."""
    for match_id, by_name in files.items():
        for name, filed in by_name.items():
            if match := state.match(match_id):
                yield match, name, filed
            elif match_id in state.unneeded:
                state.void.append(Notice(filed.document.path, f"{match_id} was not needed"))
            else:
                remedy = "move it to the right match: the site's schedule gives the ids"
                state.faults.append(Fault(filed.document.path, f"this tournament has no match {match_id}", remedy))
