"""One tournament, arranged for reading. Templates know it as `view`."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from fightcard.core.ids import MatchId
from fightcard.core.text import listing
from fightcard.core.times import NEVER, is_never
from fightcard.formats.contract import LoserOf, Vacancy, WinnerOf
from fightcard.formats.open_play import Open
from fightcard.league.hand_ins import REPORTS
from fightcard.league.rulings import BuildKeys, Ruling
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.stages import crown, resting, shape, up_next
from fightcard.site import addresses as at

_BOUTS_A_PAGE = 250
_ROUNDS = 60
# A prompt run takes some minutes, and a browser may keep the old page for ten more.
_RUN_TAKES = timedelta(minutes=20)
_MOST_BOARDS = 16
_LATEST_LIVE = 8


class Matchday(NamedTuple):
    """One matchday.

    `sessions` are its matches by deadline, and those `resting` sit it out in a round-robin with an odd field.
    """

    number: int
    title: str
    sessions: list[tuple[datetime, list[Match]]]
    resting: list[str]


class Ruled(NamedTuple):
    """A ruling and the matches that it touched. `number` is its position in rulings.toml, from 1."""

    number: int
    ruling: Ruling
    touched: list[Match]


class TournamentView:
    def __init__(self, state: TournamentState) -> None:
        self.state = state
        self.id = state.id
        self.config = state.tournament.config
        self.game = state.tournament.game
        self.name = self.config.name
        self.names = {fighter: state.tournament.entry(fighter).name for fighter in state.tournament.roster}
        first = self.config.stages[0]
        self.imported = first.imported if isinstance(first, Open) else None
        self.times_sign_ups = not (self.config.is_live or first.is_open)
        # Imported history is shown round by round, unless it has too many rounds for a table's columns.
        self.is_ladder = bool(state.ladder) and not (self.imported and len(state.stages[0].layout.matchdays) <= _ROUNDS)
        self.is_practice = state.tournament.chain.is_practice
        self.is_live = self.config.is_live
        self.house_rules = self.config.house_rules.in_words()
        self.rules_address = at.own_rules(self.id) if self.house_rules else at.rules(self.game.id)

    @cached_property
    def field(self) -> list[str]:
        return self.state.field

    @property
    def takes_sign_ups(self) -> bool:
        return self.state.takes_sign_ups

    @property
    def crown(self) -> str:
        return crown(self.state)

    @cached_property
    def has_report(self) -> bool:
        """Tell whether it opens with a table that FIDE's report file can hold: two sides, and one game a matchday."""
        if not self.imported:
            return self.config.has_table and not self.config.stages[0].has_many_sides
        games = [(match.id.matchday, fighter) for match in self.state.matches for fighter in match.fighters if fighter]
        return 0 < len(games) == len(set(games)) and all(len(match.pairing) == 2 for match in self.state.matches)

    def side_name(self, match: Match, side: int) -> str:
        """Return what this side is called, such as White. The holder of a bye has no side."""
        names, tournament = self.config.house_rules.side_names, self.state.tournament
        # On a ladder, whoever reports a match stands first in it, so their report does not say who had which side.
        if names and tournament.is_open and match.id in tournament.filed(REPORTS):
            return ""
        return names[side] if names and match.contestants and len(match.contestants) == 2 else ""

    @property
    def is_full(self) -> bool:
        return self.state.is_full

    @cached_property
    def polls_address(self) -> str | None:
        """Return where the host says that the polls are, or else where the latest was."""
        sources = (poll.value.source for _, poll in sorted(self.state.tournament.polls.items(), reverse=True))
        return next(filter(None, sources), None)

    def readiness(self, match: Match) -> str:
        """Return what stands in place of a deadline on a live match that has no result."""
        return "Its score has yet to stand" if match.wait else "To play now" if match.contestants else "To come"

    def held_up_by(self, match: Match) -> Match | None:
        """Return a match that must be decided before this one can be paired, and that a ruling has dated after it."""
        if match.is_live or match.is_decided or Vacancy.UNKNOWN not in match.pairing:
            return None
        last = max(self._feeders(match), key=lambda feeder: feeder.reveal, default=None)
        return last if last and last.reveal >= match.deadline else None

    def _feeders(self, match: Match) -> list[Match]:
        """Return the moved matches that this one depends on, at any remove."""
        earlier = [other for other in self._moved if other.id.matchday < match.id.matchday]
        if not earlier:
            return []
        bouts, sources = set(), list(self.state.fixture(match.id).sides)
        while sources:
            source = sources.pop()
            if not isinstance(source, WinnerOf | LoserOf):
                bouts |= {other.id.original for other in earlier if not other.in_bracket}
            elif source.bout not in bouts:
                bouts |= {source.bout, *self.state.fixture(source.bout).games}
                sources += self.state.fixture(source.bout).sides
        return [other for other in earlier if other.id.original in bouts]

    @cached_property
    def _moved(self) -> list[Match]:
        ahead = (match for match in self.state.matches if not match.is_decided)
        return [match for match in ahead if match.rulings or match.deadline != match.scheduled]

    @cached_property
    def status(self) -> str:
        if self.state.draw is None:
            return "Awaiting the draw" if not self.takes_sign_ups else "Full" if self.is_full else "Sign-ups open"
        return "Finished" if self.state.finished else "Under way"

    @property
    def shape(self) -> str:
        return shape(self.config, self.state.stages)

    @cached_property
    def progress(self) -> tuple[int, int]:
        """Return how many bouts are decided, and how many there are."""
        return sum(match.is_decided for match in self.state.current_matches), len(self.state.bouts)

    @cached_property
    def seeds(self) -> dict[str, int]:
        return {fighter: seed for seed, fighter in enumerate(self.state.qualifiers, 1)}

    @cached_property
    def matchdays(self) -> list[Matchday]:
        days = groupby(self.state.matches, key=lambda match: match.id.matchday)
        return [self._matchday(number, list(matches)) for number, matches in days]

    def _matchday(self, number: int, matches: list[Match]) -> Matchday:
        def due(match: Match) -> datetime:
            return NEVER if match.is_live else match.deadline

        sessions = [(deadline, list(group)) for deadline, group in groupby(sorted(matches, key=due), key=due)]
        return Matchday(number, self.state.matchday_title(number), sessions, resting(self.state, matches))

    @cached_property
    def overdue_at(self) -> datetime | None:
        """Return when this page should have been replaced by one with the next draw or result, if any is to come."""
        state = self.state
        ahead = (match for match in state.matches if match.contestants and not match.is_decided)
        moments = [match.reveal for match in ahead if not match.wait or match.wait.is_for_pipeline]
        if state.draw is None and (not state.draw_wait or state.draw_is_due):
            moments.append(state.tournament.config.draw_time)
        return min((moment + _RUN_TAKES for moment in moments if not is_never(moment)), default=None)

    @cached_property
    def matchdays_a_page(self) -> int:
        if self.state.ladder:
            return max(1, _BOUTS_A_PAGE * len(self._matchday_numbers) // (len(self.state.bouts) or 1))
        return (
            max(1, _BOUTS_A_PAGE // (len(self.field) // 2 or 1)) if self.progress[1] > _BOUTS_A_PAGE else _BOUTS_A_PAGE
        )

    def schedule_address(self, matchday: int) -> str:
        page = bisect_left(self._matchday_numbers, matchday) // self.matchdays_a_page + 1
        return f"{at.paged(at.schedule(self.id), page)}#day{matchday}"

    @cached_property
    def _matchday_numbers(self) -> list[int]:
        """Return the matchdays' numbers, without any whose bouts were not needed."""
        return sorted({bout.matchday for bout in self.state.bouts})

    @cached_property
    def next_up(self) -> list[Match]:
        """Return the matches that share the next deadline, of those whose fighters are known.

        In live play, they are each fighter's first open match.
        """
        if self.is_live:
            return up_next(self.state)
        ahead = [match for match in self.state.matches if match.contestants and not match.is_decided and not match.wait]
        soonest = min((match.deadline for match in ahead), default=None)
        return [match for match in ahead if match.deadline == soonest]

    @property
    def boards(self) -> list[Match]:
        """Return what is next up. A short live round keeps its scored matches too, so that no row moves under a tap."""
        days = {match.id.matchday for match in self.next_up}
        if self.is_live and len(days) == 1 and not self.next_up[0].in_bracket:
            whole = [match for match in self.state.current_matches if match.id.matchday in days and match.contestants]
            if len(whole) <= _MOST_BOARDS:
                return whole
        return self.next_up[:_MOST_BOARDS]

    @property
    def next_titles(self) -> str:
        """Name the matchday that is next up. In live play, matches of several may be open at once."""
        shown = self.next_up if self.is_live else self.next_up[:1]
        return listing(dict.fromkeys(self.state.matchday_title(match.id.matchday) for match in shown))

    @cached_property
    def latest(self) -> list[Match]:
        """Return the matches of the last session that was fought, or in live play the last few, the latest first."""
        played = [match for match in self.state.matches if match.result]
        if self.is_live:
            return sorted(played, key=lambda match: (match.dated, match.id), reverse=True)[:_LATEST_LIVE]
        last = max((match.deadline for match in played), default=None)
        return [match for match in played if match.deadline == last]

    @cached_property
    def waits(self) -> list[tuple[Wait, list[Match]]]:
        """Group the waiting matches by reason.

        One that only waits for an earlier match is left out, unless nothing else waits.
        """
        groups: defaultdict[str, list[Match]] = defaultdict(list)
        for match in self.state.matches:
            if match.wait:
                groups[match.wait.reason].append(match)
        waits = [(matches[0].wait, matches) for matches in groups.values() if matches[0].wait]
        return [item for item in waits if item[0].cause is not Cause.EARLIER_MATCH] or waits

    @cached_property
    def rulings(self) -> list[Ruled]:
        """Return the rulings, the latest first."""
        ruled = [Ruled(number, ruling, []) for number, ruling in enumerate(self.state.tournament.rulings, 1)]
        for match in self.state.matches:
            for ruling in match.rulings:
                ruled[self.number_of(ruling) - 1].touched.append(match)
        return sorted(ruled, key=lambda item: (NEVER if self.is_live else item.ruling.date, item.number), reverse=True)

    def revoked_by(self, ruling: Ruling) -> int | None:
        revoke = self.state.revoked.get(self.number_of(ruling))
        return self.number_of(revoke) if revoke else None

    def build_in(self, keys: BuildKeys) -> str:
        """Describe a build that a ruling records."""
        return self.game.describe_build(self.state.tournament.with_build(keys))

    def number_of(self, ruling: Ruling) -> int:
        return self.state.tournament.number_of(ruling)

    def tiebreak_ruling(self, fighter: str) -> int | None:
        """Return the number of the latest tie-break ruling that names this fighter, or else the latest of all,
        which placed them by leaving them out.
        """
        tiebreaks = [
            item for item in self.rulings if item.ruling.kind == "tiebreak" and not self.revoked_by(item.ruling)
        ]
        holder = self.state.holder
        naming = [item for item in tiebreaks if any(holder(name) == fighter for _, name in item.ruling.fighters)]
        return next((item.number for item in naming + tiebreaks), None)

    @cached_property
    def early_seals(self) -> dict[MatchId, list[str]]:
        owners: dict[MatchId, list[str]] = {}
        for match, fighter in self.state.early_seals:
            owners.setdefault(match, []).append(fighter)
        return owners

    @property
    def richest(self) -> list[str]:
        return sorted(self.state.ledgers, key=self.state.balance, reverse=True)
