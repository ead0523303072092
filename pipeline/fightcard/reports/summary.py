"""The league as JSON: `status --json`, and the site's data/league.json. Keys may be added, and never changed."""

from __future__ import annotations

from typing import Any

from fightcard.core.measure import SCORE
from fightcard.core.outcome import Outcome
from fightcard.core.times import iso, iso_or_none
from fightcard.formats.open_play import Open
from fightcard.formats.ratings import Rating
from fightcard.formats.table import Row
from fightcard.league.settings import FORMAT
from fightcard.referee.inputs.scores import scores_for
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Match, Wait
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.rankings import season_tables


def league_summary(league_state: LeagueState) -> dict[str, Any]:
    tournaments = [tournament_summary(state) for _, state in sorted(league_state.states.items())]
    rankings = [
        {"name": table.ranking.name, "rows": [{"fighter": row.fighter, "points": row.points} for row in table.rows]}
        for table in season_tables(league_state)
    ]
    name = league_state.league.settings.name
    return {"format": FORMAT, "name": name, "tournaments": tournaments, "rankings": rankings}


def tournament_summary(state: TournamentState) -> dict[str, Any]:
    tournament = state.tournament
    members = {fighter: names for fighter, filed in tournament.roster.items() if (names := filed.value.member_names)}
    return {
        "id": state.id,
        "name": tournament.config.name,
        "game": tournament.game.id,
        "beacon": None if tournament.config.is_live else tournament.chain.name,
        **(_live(state) if tournament.config.is_live else {}),
        **({"dice": "host"} if tournament.config.has_hosts_dice else {}),
        "signups_close": iso_or_none(tournament.config.signups_close),
        "draw": list(state.draw.fighters) if state.draw else None,
        "waiting": _wait(state.draw_wait or state.title_wait),
        "finished": state.finished,
        "champion": state.champion,
        "champions": list(state.champions),
        "fighters": {fighter: filed.value.name for fighter, filed in tournament.roster.items()},
        **({"members": members} if members else {}),
        "reserves": state.reserves,
        "replaced": {old: ruling.fighter for old, ruling in state.replaced.items()},
        "standings": [_row(state, row) for row in state.table],
        "stages": [_stage(state, index) for index in range(len(tournament.config.stages))],
        "placings": [{"fighter": fighter, "place": place} for fighter, place in state.placings.items()],
        "roost_points": {fighter: state.balance(fighter) for fighter in state.ledgers},
        "matches": [match_summary(state, match) for match in state.matches],
        **({"unagreed": [_unagreed(state, match) for match in state.unagreed]} if tournament.is_open else {}),
        "void": [notice._asdict() for notice in sorted(state.void)],
        "early_seals": [{"match": str(match), "fighter": fighter} for match, fighter in state.early_seals],
    }


def _live(state: TournamentState) -> dict[str, Any]:
    return {"pace": "live", "started": iso_or_none(state.began), "can_move_on": state.can_move_on}


def match_summary(state: TournamentState, match: Match) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "id": str(match.id),
        "matchday": match.id.matchday,
        "stage": state.stage_of(match.id.matchday).number,
        "title": state.title(match.id),
        "fighters": list(match.fighters),
        "deadline": None if match.is_live else iso(match.windows[0].deadline),
        "reveal": None if match.is_live else iso(match.windows[0].reveal),
        "state": match.state.value,
        "winner": match.winner,
        "ending": match.outcome.ending.value if match.outcome else None,
        "superseded": match.superseded,
    }
    if state.tournament.game.measure is SCORE:
        summary["score"] = _score(match.outcome)
    if state.tournament.config.has_many_sides:
        summary["places"] = list(match.outcome.places) if match.outcome else None
    if state.tournament.config.schedule.turn:
        summary |= _turns(state, match)
    if state.tournament.config.has_hosts_dice:
        summary["dice"] = "host"
    if match.in_bracket:
        summary["advances"] = match.advances
    if not match.is_decided:
        summary["waiting"] = _wait(match.wait)
        summary["missing_orders"] = state.missing_orders(match)
    if match.corrections:
        summary["corrected"] = True
    if played := match.result if match.superseded else next((old for _, old in match.corrections), None):
        summary["superseded_result"] = {
            "fighters": list(played.fighters),
            "winner": played.winner,
            "ending": played.outcome.ending.value,
            **({"score": _score(played.outcome)} if played.outcome.score else {}),
        }
    return summary


def _unagreed(state: TournamentState, match: Match) -> dict[str, Any]:
    fighters = match.contestants or ()
    reports = {name: [one.score[side] for side in fighters] for name, one in scores_for(state, match, fighters).items()}
    return {"id": str(match.id), "fighters": list(fighters), "reports": reports, "waiting": _wait(match.wait)}


def _turns(state: TournamentState, match: Match) -> dict[str, Any]:
    turns = [
        {
            "turn": window.turn,
            "deadline": iso(window.deadline),
            "reveal": iso(window.reveal),
            "handed_in": sorted(state.tournament.orders_for(match.id, window.turn).keys() & set(match.fighters)),
        }
        for window in match.turns
    ]
    if match.is_decided:
        return {"turns": turns}
    measure, nothing = state.tournament.game.measure, [0] * len(match.fighters)
    so_far = getattr(match.turn_results[-1].outcome, measure.key) if match.turn_results else nothing
    return {"turns": turns, "turn": match.turn, measure.so_far_key: list(so_far)}


def _stage(state: TournamentState, index: int) -> dict[str, Any]:
    tables = state.stages[index].tables if state.draw else []
    rows = [[_row(state, row) for row in table] for table in tables]
    stage = state.tournament.config.stages[index]
    imported = {"imported": stage.imported} if isinstance(stage, Open) and stage.imported else {}
    return {"format": stage.format, **imported, "tables": rows}


def _score(outcome: Outcome | None) -> list[int | float] | None:
    return list(outcome.score) if outcome and outcome.score else None


def _wait(wait: Wait | None) -> dict[str, Any] | None:
    if wait is None:
        return None
    return {"cause": wait.cause.value, "reason": wait.exported or wait.reason, "fighters": list(wait.fighters)}


def _row(state: TournamentState, row: Row) -> dict[str, Any]:
    tally = row.tally
    return {
        "fighter": row.fighter,
        "points": tally.points,
        "rank": row.rank,
        "played": tally.played,
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        **dict(zip(state.tournament.game.measure.totals, (tally.score_for, tally.score_against), strict=True)),
        "tiebreaks": row.tiebreaks,
        "placed_by": row.placed_by or None,
        "withdrawn": row.fighter in state.withdrawn,
        **({"rating": state.ladder.ratings.get(row.fighter, Rating()).points} if state.ladder else {}),
    }
