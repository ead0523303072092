"""What has been reported of a match that was played elsewhere, and what will follow."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum

from fightcard.referee.inputs.scores import HOST, scores_for
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


class Claimed(StrEnum):
    NOTHING = "nothing"
    # One side has reported, and no other has spoken.
    UNANSWERED = "unanswered"
    AGREED = "agreed"
    DISPUTED = "disputed"
    BY_HOST = "by-host"


def claimed(state: TournamentState, match: Match) -> Claimed:
    scores = scores_for(state, match, match.contestants) if match.contestants else {}
    if not scores:
        return Claimed.NOTHING
    if HOST in scores:
        return Claimed.BY_HOST
    first, *others = scores.values()
    if any(other.score != first.score for other in others):
        return Claimed.DISPUTED
    return Claimed.AGREED if len(scores) > 1 else Claimed.UNANSWERED


def _is_late(state: TournamentState, match: Match) -> bool:
    return any(report.late for report in scores_for(state, match, match.contestants or ()).values())


def rival_claim(state: TournamentState, match: Match, fighter: str) -> tuple[str, Mapping[str, int | float]] | None:
    """Return another side and the score that it reported, if this fighter has not reported the same."""
    scores = scores_for(state, match, match.contestants) if match.contestants else {}
    own = scores[fighter].score if fighter in scores else None
    rivals = ((name, report.score) for name, report in scores.items() if report.score != own)
    return None if HOST in scores else next(rivals, None)


def what_follows(state: TournamentState, match: Match) -> str:
    """Say in whole sentences what becomes of an undecided match if nobody does anything more."""
    match claimed(state, match):
        case Claimed.NOTHING if match.is_live:
            return "A score stands once two sides have reported it, or the host enters it."
        case Claimed.NOTHING if match.wait:
            return "The deadline has passed, so a report stands only once another side agrees, or the host enters it."
        case Claimed.NOTHING:
            return "One report is enough, unless another differs from it."
        case Claimed.UNANSWERED if match.is_live or state.ladder or _is_late(state, match):
            return "It stands once another side agrees, or the host enters it."
        case Claimed.UNANSWERED:
            return "It stands after the deadline, unless it is disputed by then."
        case Claimed.DISPUTED:
            return "The reports differ, so none stands. Unless they come to agree, the host decides."
        case Claimed.AGREED:
            return "The reports agree, so it stands after the deadline."
    return "The host’s score stands after the deadline, whatever is reported. If it is wrong, tell the host."
