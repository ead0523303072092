"""The state of one tournament: everything that pages, reports and the gate read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from fightcard.core.faults import Fault
from fightcard.core.ids import MatchId
from fightcard.core.text import listing
from fightcard.core.times import NEVER
from fightcard.formats.bracket import Bracket
from fightcard.formats.contract import ByTable, Fixture, Slot, TableFormat
from fightcard.formats.dutch import DutchRound
from fightcard.formats.layout import Layout, StageLayout
from fightcard.formats.open_play import Open
from fightcard.formats.table import Row
from fightcard.league.model import Tournament
from fightcard.league.rulings import Arrival, Bye, Pair, Revoke, Substitute, TiebreakRuling, Withdraw
from fightcard.referee.evidence import Inquiry
from fightcard.referee.ladder import Ladder
from fightcard.referee.match import CLOSING_MARGIN, Cause, Match, Wait
from fightcard.rulebook.orders import OrdersFormat


@dataclass(frozen=True)
class Draw:
    """A tournament's draw. `record` is what draw.toml holds."""

    fighters: tuple[str, ...]
    layout: Layout
    deadlines: tuple[datetime, ...]
    # This is None if no lot was needed.
    randomness: str | None
    beacon_rounds: frozenset[int]
    record: dict[str, Any]


@dataclass(eq=False)
class Stage:
    """One of the tournament's [[stages]], as far as it has come. `number` counts from 1."""

    number: int
    layout: StageLayout
    # The entrants are in the order of their seeds, once they are known.
    entrants: list[Slot] | None = None
    # These are the reserves for whom room was made, by seed.
    latecomers: dict[int, Slot] = field(default_factory=dict)
    # These withdrew in time to give their place in this stage to the next in the table before.
    gave_up_place: set[str] = field(default_factory=set)
    # There is one table for each group. A bracket has none.
    tables: list[list[Row]] = field(default_factory=list)
    tiebreaks: list[TiebreakRuling] = field(default_factory=list)
    # These are level across a qualifying line, or for the title, so what follows waits for the host.
    tie: tuple[str, ...] = ()
    # These left so early that their matches here count for nobody.
    voided: set[str] = field(default_factory=set)
    # This says why each bout that was paired from the table was paired so.
    reasons: dict[MatchId, str] = field(default_factory=dict)
    # These are the seeds in each such bout. Only a ruling changes a pairing that was published.
    paired: dict[MatchId, list[int]] = field(default_factory=dict)
    # These are the host's byes and pairs in a Swiss.
    byes: list[Bye] = field(default_factory=list)
    fixed_pairs: list[Pair] = field(default_factory=list)
    # This says that its next matchday is due, and has no legal pairing.
    is_stuck: bool = False
    bracket: Bracket | None = None

    @property
    def is_table(self) -> bool:
        return isinstance(self.layout.format, TableFormat)

    @property
    def is_swiss(self) -> bool:
        return isinstance(self.layout.format, TableFormat) and self.layout.format.is_paired_in_rounds

    @property
    def last_paired(self) -> int:
        """Return the last matchday that was paired from the table, or the one before the stage's first."""
        return max(self.paired).matchday if self.paired else self.layout.matchdays[0] - 1

    @property
    def fighters(self) -> list[str]:
        return [slot for slot in self.entrants or () if isinstance(slot, str)]


class LibraryRound(NamedTuple):
    """A matchday that a library pairs: what it is asked, and what the matchday's record holds."""

    dutch: DutchRound
    record: dict[str, Any]


class Notice(NamedTuple):
    """Something about a player's file that is no fault."""

    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path} is void: {self.reason}."


class Unneeded(Notice):
    """A file with nothing wrong in it, for a match that will not be fought."""

    def __str__(self) -> str:
        return f"{self.path} is no longer needed: {self.reason}."


class Transaction(NamedTuple):
    """A line in a fighter's Roost Points."""

    match: MatchId
    what: str
    amount: int
    balance: int


@dataclass
class TournamentState:
    tournament: Tournament
    now: datetime
    inquiry: Inquiry
    # False leaves a match that has no result file waiting, as `Cause.DUE`.
    plays_new: bool

    draw: Draw | None = None
    draw_wait: Wait | None = None
    # You Fail It! keeps these sign-ups out of the draw.
    refused: frozenset[str] = frozenset()

    # This holds each bout's matches: the first, and then its rematches. The last is the one that counts.
    bouts: dict[MatchId, list[Match]] = field(default_factory=dict)
    # These matches turned out not to be needed, and have left the schedule.
    unneeded: set[MatchId] = field(default_factory=set)
    stages: list[Stage] = field(default_factory=list)
    withdrawn: dict[str, Withdraw] = field(default_factory=dict)
    # These are the reserves who have come in, the fighters whom they replaced, and the matches that stay with those.
    arrivals: dict[str, Arrival] = field(default_factory=dict)
    replaced: dict[str, Substitute] = field(default_factory=dict)
    kept_by: dict[Match, set[str]] = field(default_factory=dict)
    # Revocations are keyed by the number of the ruling that each undoes.
    revoked: dict[int, Revoke] = field(default_factory=dict)
    # Once there is a draw, this raises Problem unless the ruling of that number could be revoked at that time.
    require_revocable: Callable[[int, datetime], None] | None = field(default=None, compare=False, repr=False)
    # These byes were given before the draw, which leaves their holders out of its pairing.
    first_byes: list[Bye] = field(default_factory=list)
    # In live play, this is the last matchday that the host has let be paired.
    released: int = 1
    # Only an open tournament has this, from its draw on.
    ladder: Ladder | None = None
    finished: bool = False
    # There are several only if they share the title.
    champions: tuple[str, ...] = ()
    library_rounds: dict[int, LibraryRound] = field(default_factory=dict)
    # Once the tournament is finished, this holds every fighter's place, the best first. Places may be shared.
    placings: dict[str, int] = field(default_factory=dict)
    ledgers: dict[str, list[Transaction]] = field(default_factory=dict)

    # These are files that no longer apply, and seals to a round that is now too early, whose owners should hand in
    # again.
    void: list[Notice] = field(default_factory=list)
    early_seals: list[tuple[MatchId, str]] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.tournament.id

    @property
    def champion(self) -> str | None:
        """Return the champion, if there is exactly one."""
        return self.champions[0] if len(self.champions) == 1 else None

    @property
    def title_wait(self) -> Wait | None:
        """Say why a tournament that has been played out waits for the host."""
        tie = self.stages[-1].tie if self.stages else ()
        why = "are level for the title"
        return Wait(Cause.TIE, f"{self.names(tie)} {why}", tie, f"{listing(tie)} {why}") if tie else None

    @property
    def matches(self) -> Iterator[Match]:
        """Yield every match in the order of their ids, superseded ones too."""
        return (match for bout in self.bouts.values() for match in bout)

    @property
    def current_matches(self) -> list[Match]:
        """Return the match that counts in each bout."""
        return [bout[-1] for bout in self.bouts.values()]

    @property
    def signups_end(self) -> datetime:
        """Return the last moment for a sign-up. Players are told `signups_close`, and the grace absorbs delays."""
        return (NEVER if self.tournament.is_open else self.tournament.config.draw_time) - CLOSING_MARGIN

    @property
    def is_roster_closed(self) -> bool:
        """Tell whether the files close the roster, whatever the time: by the draw, or by a ladder's finish."""
        return bool(self.ladder.ended_by) if self.ladder else self.tournament.is_drawn

    @property
    def began(self) -> datetime:
        return self.tournament.began

    def may_pair(self, matchday: int) -> bool:
        """Tell whether a matchday may be paired from a table, or a stage begin with it, once all before is over."""
        return matchday <= self.released or not self.tournament.config.is_live

    @property
    def upcoming(self) -> int | None:
        """Return the matchday of a live tournament that the host will release next, if there is one."""
        days = [stage.layout.matchdays[0] for stage in self.stages]
        days += [bout.matchday for bout in self.bouts if isinstance(self.fixture(bout).sides[0], ByTable)]
        return min((day for day in days if not self.may_pair(day)), default=None)

    @property
    def can_move_on(self) -> bool:
        """Tell whether a live tournament waits for nothing but the host's word to pair its next matchday."""
        if not self.tournament.config.is_live or self.tie or (upcoming := self.upcoming) is None:
            return False
        return all(match.is_decided for match in self.matches if match.id.matchday < upcoming)

    @property
    def takes_sign_ups(self) -> bool:
        return not self.ladder.ended_by if self.ladder else self.draw is None and self.now < self.signups_end

    @property
    def is_full(self) -> bool:
        return len(self.field) >= self.tournament.config.max_fighters

    @property
    def field(self) -> list[str]:
        """Return everyone who has or had a place: in the order of the draw, once there is one, and then as they
        came in.
        """
        if self.draw:
            return [*self.draw.fighters, *self.arrivals]
        return sorted(self.tournament.roster.keys() - self.tournament.left_out - self.refused)

    @property
    def reserves(self) -> list[str]:
        return sorted(self.tournament.left_out - self.refused - self.arrivals.keys())

    def holder(self, fighter: str) -> str:
        """Return who has this fighter's place now."""
        while fighter in self.replaced:
            fighter = self.replaced[fighter].fighter
        return fighter

    def holders(self, match: Match) -> tuple[str | None, ...]:
        """Return the fighters for whom a match counts in the table."""
        return tuple([fighter and self.holder(fighter) for fighter in match.fighters])

    def may_vote(self, login: str, fighters: tuple[str | None, ...]) -> bool:
        """Tell whether a login may vote.

        Each player in the field or among the `voters` has one ballot, but none in their own match.
        """
        tournament = self.tournament
        owned = {fighter for fighter in tournament.roster if login in tournament.voters_of(fighter)}
        has_vote = bool(owned.difference(self.reserves)) or login in tournament.config.voters
        return has_vote and login not in tournament.voters_in(fighters)

    def match(self, match_id: MatchId) -> Match | None:
        """Return the match of this id. In open play that may be a report to which no other side has agreed yet."""
        if self.ladder and match_id in self.ladder.unagreed:
            return self.ladder.unagreed[match_id]
        bout = self.bouts.get(match_id.original, [])
        return bout[match_id.rematch] if match_id.rematch < len(bout) else None

    def current(self, match_id: MatchId) -> Match:
        """Return the match that counts in a bout: its latest rematch, by whichever id it is named."""
        if self.ladder and match_id in self.ladder.unagreed:
            return self.ladder.unagreed[match_id]
        return self.bouts[match_id.original][-1]

    @property
    def begins_with_swiss(self) -> bool:
        stage = self.tournament.config.stages[0]
        return isinstance(stage, TableFormat) and stage.is_paired_in_rounds

    @property
    def is_ranked_by_rating(self) -> bool:
        stage = self.tournament.config.stages[0]
        return isinstance(stage, Open) and stage.rank_by == "rating"

    @property
    def unagreed(self) -> list[Match]:
        """Return the reports in open play that wait for another side to agree, or for the host."""
        return self.ladder.waiting if self.ladder else []

    @property
    def due(self) -> list[Match]:
        """Return the matches that lack only a run, or a relay's answer."""
        return [match for match in self.matches if match.wait and match.wait.is_for_pipeline]

    @property
    def draw_is_due(self) -> bool:
        if self.draw_wait:
            return self.draw_wait.is_for_pipeline
        return self.draw is not None and self.tournament.stored_draw is None

    @property
    def table(self) -> list[Row]:
        """Return the first table of the first stage."""
        return self.stages[0].tables[0] if self.stages and self.stages[0].tables else []

    @property
    def tie(self) -> tuple[str, ...]:
        return tuple(fighter for stage in self.stages for fighter in stage.tie)

    @property
    def qualifiers(self) -> list[str]:
        """Return the bracket's seeds, in order, once they are known."""
        return self.stages[-1].fighters if self.stages and not self.stages[-1].is_table else []

    def stage_of(self, matchday: int) -> Stage:
        return next(stage for stage in self.stages if matchday in stage.layout.matchdays)

    def fixture(self, match_id: MatchId) -> Fixture:
        assert self.draw
        return self.draw.layout.fixtures[match_id.original]

    def matchday_title(self, matchday: int) -> str:
        assert self.draw
        return self.draw.layout.matchday_titles[matchday]

    def title(self, match_id: MatchId) -> str:
        """Return the title of a match's round, such as "Matchday 3", "Lower round 2" or "Final, game 1"."""
        assert self.draw
        # A ruling may still name a match of a matchday that a Swiss has since dropped.
        fixture = self.draw.layout.fixtures.get(match_id.original)
        return fixture.title if fixture else f"Matchday {match_id.matchday}"

    def series(self, match_id: MatchId) -> list[Match]:
        """Return the games that count in this match's series, as far as they may be needed."""
        games = (self.current(game) for game in self.fixture(match_id).games if game in self.bouts)
        return [game for game in games if game.is_needed]

    def has_left(self, fighter: str, matchday: int) -> bool:
        return fighter in self.withdrawn and self.withdrawn[fighter].from_matchday <= matchday

    def names(self, fighters: Iterable[str]) -> str:
        """List fighters by their public names, as in "Anvil and Lady Vex"."""
        return listing(self.tournament.entry(fighter).name for fighter in fighters)

    def missing_orders(self, match: Match) -> list[str]:
        """Return the fighters who have yet to hand in for an undecided match's present turn.

        A game that asks says who they are. In any other, nobody need hand in after the first turn.
        """
        game = self.tournament.game
        if match.is_decided or not game.orders or (match.turn_results and not game.asks):
            return []
        asked = self.asked_now(match) if game.asks else match.fighters
        handed_in = self.tournament.orders_for(match.id, match.turn)
        return [fighter for fighter in asked if fighter and fighter not in handed_in]

    def asked_now(self, match: Match) -> list[str]:
        """Return those whom a game that asks wants to hear from. One who has left, but has a seat, is silent."""
        asked = match.asked_in(match.turn) or ()
        return [each for each in asked if not self.has_left(each, match.id.matchday)]

    def orders_format(self, match: Match, fighter: str, turn: int) -> OrdersFormat | None:
        """Return the format of what a fighter may hand in for a turn, or None if the game asks them nothing then."""
        if (asked := match.asked_in(turn)) is None:
            return self.tournament.game.orders
        names = [self.tournament.entry(each).name for each in match.so_far.fighters] if match.so_far else []
        return asked[fighter].between(names) if fighter in asked else None

    def balance(self, fighter: str) -> int:
        ledger = self.ledgers.get(fighter)
        return ledger[-1].balance if ledger else 0
