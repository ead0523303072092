"""This module words what the other sides are told when a score is reported. GitHub notifies whoever is mentioned."""

from __future__ import annotations

from collections.abc import Iterable

from fightcard.core.text import listing
from fightcard.core.times import display, is_never
from fightcard.github.replies import block, link, mentions
from fightcard.league.paths import FileKind, Place
from fightcard.referee.inputs.scores import HOST, score_in_words, scores_for
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.claims import what_follows

_STANDS = "The deadline has passed, so this score stands. If it is wrong, ask the host to correct it."


def tell_opponents(league_state: LeagueState, places: Iterable[Place]) -> list[str]:
    """Return a paragraph for each report among these files to which some other side has not agreed."""
    # The demo's logins may be anyone's.
    reports = () if league_state.league.settings.demo else (one for one in places if one.kind is FileKind.REPORT)
    told = []
    for place in reports:
        state = league_state.states.get(place.owner)
        if state and place.match and (match := state.match(place.match)):
            told.append(_tell(league_state, state, match, place.name))
    return list(filter(None, told))


def _tell(league_state: LeagueState, state: TournamentState, match: Match, reporter: str) -> str:
    tournament, fighters = state.tournament, match.contestants or ()
    scores = scores_for(state, match, fighters)
    if reporter not in scores or HOST in scores or match.is_decided:
        return ""
    silent = [login for one in fighters if one not in scores for login in tournament.entry(one).logins]
    rivals = (one for one, report in scores.items() if report.score != scores[reporter].score)
    disputed = [login for one in rivals for login in tournament.entry(one).logins]
    calls = [f"{mentions(silent)}: a score has been reported for your match."] if silent else []
    calls += [f"{mentions(disputed)}: the score that you reported is disputed."] if disputed else []
    if not calls:
        return ""
    reports = (f"{state.names([one])} reports: {score_in_words(state, match, scores[one].score)}" for one in scores)
    follows = [_STANDS]
    if not match.is_locked:
        follows = [what_follows(state, match)]
        if not (is_never(match.deadline) or state.now >= match.deadline):
            follows.append(f"The deadline is {display(match.deadline, tournament.timezone)}.")
        # A report in open play has no page of its own until it is agreed.
        page = f"tournaments/{state.id}/" + (f"{match.id}/" if match not in state.unagreed else "")
        follows.append(f"Agree to it, or give another score, on {link(league_state.league, 'the site', page)}.")
    lines = [f"{tournament.config.name}: {listing(state.names([one]) for one in fighters)}", *reports]
    return "\n\n".join([" ".join(calls), block(lines), tournament.words.say(" ".join(follows))])
