"""The league as JSON: `status --json`, and the site's data/league.json. Keys may be added, and never changed."""

from __future__ import annotations

from typing import Any

from fightcard.core.outcome import from_quarters
from fightcard.core.times import iso
from fightcard.formats.table import Row
from fightcard.league.settings import FORMAT
from fightcard.referee.match import Match, Wait
from fightcard.referee.season import Season
from fightcard.referee.verdict import Verdict


def league_summary(verdict: Verdict) -> dict[str, Any]:
    tournaments = [season_summary(season) for _, season in sorted(verdict.seasons.items())]
    return {"format": FORMAT, "name": verdict.league.settings.name, "tournaments": tournaments}


def season_summary(season: Season) -> dict[str, Any]:
    tournament = season.tournament
    return {
        "id": season.id,
        "name": tournament.config.name,
        "game": tournament.game.id,
        "beacon": tournament.chain.name,
        "signups_close": iso(tournament.config.signups_close),
        "draw": list(season.draw.fighters) if season.draw else None,
        "waiting": _wait(season.draw_wait),
        "finished": season.finished,
        "champion": season.champion,
        "fighters": {fighter: filed.value.name for fighter, filed in tournament.roster.items()},
        "standings": [_row(season, row) for row in season.table],
        "roost_points": {fighter: season.balance(fighter) for fighter in season.ledgers},
        "matches": [match_summary(season, match) for match in season.matches],
        "void": [notice._asdict() for notice in sorted(season.void)],
        "early_seals": [{"match": str(match), "fighter": fighter} for match, fighter in season.early_seals],
    }


def match_summary(season: Season, match: Match) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "id": str(match.id),
        "matchday": match.id.matchday,
        "fighters": list(match.fighters),
        "deadline": iso(match.deadline),
        "reveal": iso(match.reveal),
        "state": match.state.value,
        "winner": match.winner,
        "ending": match.outcome.ending.value if match.outcome else None,
        "superseded": match.superseded,
    }
    if match.in_bracket:
        summary["advances"] = match.advances
    if not match.is_decided:
        summary["waiting"] = _wait(match.wait)
        summary["missing_orders"] = season.missing_orders(match)
    if match.superseded and (played := match.played):
        winner = None if played.outcome.winner is None else played.fighters[played.outcome.winner]
        summary["superseded_result"] = {
            "fighters": list(played.fighters),
            "winner": winner,
            "ending": played.outcome.ending.value,
        }
    return summary


def _wait(wait: Wait | None) -> dict[str, Any] | None:
    return {"cause": wait.cause.value, "reason": wait.reason, "fighters": list(wait.fighters)} if wait else None


def _row(season: Season, row: Row) -> dict[str, Any]:
    tally = row.tally
    return {
        "fighter": row.fighter,
        "points": tally.points,
        "rank": row.rank,
        "played": len(tally.meetings),
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "damage_dealt": from_quarters(tally.dealt),
        "damage_taken": from_quarters(tally.taken),
        "placed_by": row.placed_by or None,
        "withdrawn": row.fighter in season.withdrawn,
    }
