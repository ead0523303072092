"""Stages and series in words, for pages and recaps alike."""

from __future__ import annotations

from collections.abc import Sequence

from fightcard.core.ids import MatchId
from fightcard.formats.contract import TableFormat, Vacancy
from fightcard.formats.groups import group_name
from fightcard.formats.tiebreaks import TIEBREAKS, Tiebreak, in_own_words
from fightcard.league.config import Config
from fightcard.league.rulings import Enter
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import Stage, TournamentState

_VACANCIES = {Vacancy.UNKNOWN: "?", Vacancy.NOBODY: "nobody"}


def shape(config: Config, played: Sequence[Stage] = ()) -> str:
    """Describe a tournament's stages, as in "Swiss, then a double elimination of 8"."""
    stages = [stage.layout.format for stage in played] or config.stages  # a ruling may have changed their length
    first, *later = stages
    text = first.as_first_stage()
    for before, stage in zip(stages, later, strict=False):
        assert isinstance(before, TableFormat)
        field = sum(before.going_on(config.max_fighters))
        text += f", then {stage.as_later_stage(field, stage is later[-1])}"
    return text[0].upper() + text[1:]


def table_title(state: TournamentState, stage: Stage, index: int) -> str:
    """Return a table's title, such as "Stage 2, Group A". It is empty for a tournament's only table."""
    if len(state.stages) == 2 and is_final_heat(state, state.stages[1]):
        return "Final" if stage.number == 2 else group_name(index, len(stage.layout.tables)) or "Qualifying"
    of_several = sum(each.is_table for each in state.stages) > 1
    parts = (f"Stage {stage.number}" if of_several else "", group_name(index, len(stage.layout.tables)))
    return ", ".join(filter(None, parts))


def is_final_heat(state: TournamentState, stage: Stage) -> bool:
    """Tell whether a stage is the last, and all who are in it play in one heat."""
    layout = stage.layout
    return stage is state.stages[-1] and layout.format.has_many_sides and len(layout.fixtures) == len(layout.matchdays)


def tiebreak_columns(state: TournamentState, stage: Stage) -> dict[str, Tiebreak]:
    """Return a table's tie-breaks by their listed names, without those that every table has a column for."""
    settings, measure = stage.layout.format, state.tournament.game.measure
    listed = settings.tiebreaks if isinstance(settings, TableFormat) else ()
    return {code: TIEBREAKS[code] for code in listed if in_own_words(code, measure) not in measure.tiebreaks}


def crown(state: TournamentState) -> str:
    return "Joint champions" if len(state.champions) > 1 else "Champion"


def heat_title(state: TournamentState, match: Match) -> str:
    """Name a match of several sides, which has too many for "A vs B": "Matchday 2, heat 3", or "Final"."""
    if state.ladder:
        return state.names(filter(None, match.fighters))
    is_alone = match.id.bout == 1 and MatchId(match.id.matchday, 2) not in state.bouts
    return state.title(match.id) + ("" if is_alone else f", heat {match.id.bout}")


def series_score(state: TournamentState, match: Match) -> tuple[int, int] | None:
    """Return the games that each side has won up to and including this match, or None unless it is in a series."""
    if len(state.fixture(match.id).games) < 2 or not (match.contestants and match.is_needed):
        return None
    games = [game for game in state.series(match.id) if game.id.original <= match.id.original]
    winners = [state.holder(game.winner) for game in games if game.winner]
    first, second = (winners.count(state.holder(fighter)) for fighter in match.contestants)
    return first, second


def by_name(state: TournamentState, match: Match) -> str:
    """Name a match by its sides, as in "Anvil v Lady Vex", or "Anvil, Briar, Dusk" if it has more."""
    sides = [state.names([slot]) if isinstance(slot, str) else _VACANCIES[slot] for slot in match.pairing]
    return (" v " if len(sides) < 3 else ", ").join(sides)


def up_next(state: TournamentState) -> list[Match]:
    """Return the matches that can be played now, with each fighter in only the first that is open to them."""
    busy, found = set[str](), []
    for match in state.current_matches:
        if match.contestants and not match.is_decided and busy.isdisjoint(match.contestants):
            busy.update(match.contestants)
            found.append(match)
    return found


def resting(state: TournamentState, matchday: Sequence[Match]) -> list[str]:
    """Return the fighters of a table who are in none of a matchday's matches."""
    if state.ladder or not matchday or any(match.in_bracket or Vacancy.UNKNOWN in match.pairing for match in matchday):
        return []
    number, busy = matchday[0].id.matchday, {fighter for match in matchday for fighter in state.holders(match)}
    idle = (fighter for fighter in state.stage_of(number).fighters if fighter not in busy)
    return [
        fighter for fighter in idle if not (state.has_left(fighter, number) or _came_later(state, fighter, matchday))
    ]


def _came_later(state: TournamentState, fighter: str, matchday: Sequence[Match]) -> bool:
    """Tell whether a fighter arrived after this matchday.

    A latecomer has a match on every matchday from their first, and a substitute only on the days since.
    """
    arrival = state.arrivals.get(fighter)
    return arrival is not None and (isinstance(arrival, Enter) or all(one.deadline <= arrival.date for one in matchday))
