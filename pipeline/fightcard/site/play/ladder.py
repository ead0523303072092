"""The page from which a ladder's players report a new match."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from fightcard.core import limits
from fightcard.core.times import iso
from fightcard.league.paths import FileKind
from fightcard.referee.inputs.scores import scores_for
from fightcard.referee.ladder import date_of
from fightcard.referee.tournament_state import TournamentState
from fightcard.site import addresses as at
from fightcard.site.game_pages import Data
from fightcard.site.model import Site
from fightcard.site.page import Page
from fightcard.site.play.match_forms import league_data
from fightcard.site.tournament_view import TournamentView

# A page may be read long after it was built, so it knows this many deadlines past the last match.
_MATCHDAYS_AHEAD = 100
_RECENT_MATCHES = 200


def report_pages(site: Site, view: TournamentView) -> Iterator[Page]:
    state = view.state
    if state.tournament.is_open:
        form = _form(site, state) if state.ladder and not state.ladder.ended_by else None
        context = {"view": view, "state": state, "form": form}
        yield Page(at.report(view.id), "play/report.html", f"Report a match · {view.name}", context)


def _form(site: Site, state: TournamentState) -> Data:
    tournament = state.tournament
    entries = {fighter: tournament.entry(fighter) for fighter in state.field if fighter not in state.withdrawn}
    fighters = [
        {"id": fighter, "name": entry.name, "login": " or ".join(entry.logins) or None}
        for fighter, entry in sorted(entries.items(), key=lambda item: item[1].name.casefold())
    ]
    waiting = [
        {"id": str(match.id), "by": name, "score": report.score}
        for match in state.unagreed
        for name, report in scores_for(state, match, match.contestants or ()).items()
    ]
    return league_data(site, state) | {
        "fighters": fighters,
        "waiting": waiting,
        "settled": [str(match) for match in list(state.bouts)[-_RECENT_MATCHES:]],
        "folder": f"{tournament.folder}/{FileKind.REPORT}",
        "most": limits.SCORE,
        "most_sides": limits.SIDES,
        "longest_source": limits.TEXT_LENGTH,
        "lowest_wins": tournament.config.house_rules.scale.is_lowest_best,
        **_calendar(state),
    }


def _calendar(state: TournamentState) -> Data:
    """Return what the form needs to number a match by the time at which it is reported."""
    tournament = state.tournament
    if tournament.config.is_live:
        return {"first_day": date_of(tournament, 1).isoformat(), "zone": tournament.schedule_zone}
    deadlines = tournament.config.schedule.take(
        state.stages[0].layout.matchdays[-1] + _MATCHDAYS_AHEAD, tournament.schedule_zone
    )
    periods = enumerate(pairwise([state.began, *deadlines]), 1)
    return {"matchdays": [[day, iso(start), iso(end)] for day, (start, end) in periods if end > state.now]}
