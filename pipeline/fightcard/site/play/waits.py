"""Why a fighter has no match to play just now, and when that will change."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from fightcard.core.text import plural
from fightcard.formats.contract import ByTable, Vacancy
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


class Pause(NamedTuple):
    """A time with nothing to play. If `until` is given, it completes `why`."""

    headline: str
    why: str
    until: datetime | None = None
    matchday: int | None = None


class Pauses:
    """The pauses in a tournament that is not over. What is the same for every fighter is worked out once."""

    def __init__(self, state: TournamentState) -> None:
        self._state = state
        ahead = [match for match in state.current_matches if not match.is_decided]
        # A match that waits for the host does not keep the others on its matchday.
        timely = [match for match in ahead if match.is_live or not match.wait] or ahead
        self._today = min((match.id.matchday for match in timely), default=0)
        self._of_today = [match for match in state.current_matches if match.id.matchday == self._today]
        self._in_play = [match for match in ahead if match.contestants]
        self._unpaired = next((match for match in ahead if not any(match.fighters)), None)
        self._reserves = set(state.reserves)

    def of(self, fighter: str, has_match_ahead: bool) -> Iterator[Pause]:
        state = self._state
        if fighter in state.refused:
            return
        if fighter in self._reserves:
            yield Pause("You are a reserve", "You play if the host lets you in.")
        elif state.draw is None:
            yield self._before_draw()
        elif (fighter in state.withdrawn or fighter in state.replaced) and not has_match_ahead:
            yield Pause("You have left this tournament", "If that is a mistake, tell the host.")
        elif state.ladder:
            yield Pause("Play anyone you like", "Then report the match, and it counts once another side agrees.")
        else:
            if free_day := self._free_day(fighter):
                yield free_day
            if not has_match_ahead:
                yield self._before_pairing(fighter)

    def _before_draw(self) -> Pause:
        state, headline = self._state, "The draw is not out yet"
        if state.tournament.is_open:
            return Pause("The ladder has not begun", "You can report a match once it has.")
        if state.tournament.config.is_live:
            return Pause(headline, "Your first match appears here when the host starts the tournament.")
        if state.draw_wait:
            return Pause(headline, f"It waits, because {state.draw_wait.reason}.")
        return Pause(headline, "Your first match appears here after", state.tournament.config.draw_time)

    def _free_day(self, fighter: str) -> Pause | None:
        """Tell of a matchday that others are playing, and on which this fighter has no opponent."""
        playing = [match for match in self._of_today if match.contestants and not match.is_decided]
        own = next((match for match in self._of_today if fighter in match.fighters), None)
        if not playing:
            return None
        if own is None:
            stage = self._state.stage_of(self._today)
            given = (bye for bye in stage.byes if (bye.fighter, bye.matchday) == (fighter, self._today))
            if bye := next(given, None):
                return Pause("You have a bye", f"The host gives you {plural(bye.points, 'point')}.", None, self._today)
            is_resting = stage.is_table and fighter in stage.fighters
            return Pause("You sit this one out", "You have no opponent.", None, self._today) if is_resting else None
        if own.result or own.outcome is None or own.winner != fighter:
            return None
        points = plural(own.outcome.points[own.fighters.index(fighter)], "point")
        why = "You go through without playing." if own.in_bracket else f"You get {points} without playing."
        return Pause("You have a bye" if Vacancy.NOBODY in own.pairing else "You win unplayed", why, None, self._today)

    def _before_pairing(self, fighter: str) -> Pause:
        state, following = self._state, self._unpaired
        stage = state.stage_of(following.id.matchday) if following else None
        if following and stage and stage.entrants is None and fighter in state.stages[stage.number - 2].fighters:
            return self._once_played("The table decides who goes on", "The next stage begins", following)
        is_by_table = following is not None and isinstance(state.fixture(following.id).sides[0], ByTable)
        if following and stage and is_by_table and fighter in stage.fighters:
            return self._once_played("Your next opponent is not known yet", "The pairings come", following)
        return Pause("You have no more matches", "The final places come when the others have played.")

    def _once_played(self, headline: str, what: str, following: Match) -> Pause:
        state, day = self._state, following.id.matchday
        before = [match for match in self._in_play if match.id.matchday < day]
        if not before:
            word = "gives the word" if following.is_live and not state.tie else "has settled what is open"
            return Pause(headline, f"Every score is in. {what} when the host {word}.", None, day)
        if following.is_live or any(match.wait for match in before):
            return Pause(headline, f"{what} once every result is in, with {len(before):,} still to come.", None, day)
        return Pause(headline, f"{what} with the last results, after", max(match.reveal for match in before), day)
