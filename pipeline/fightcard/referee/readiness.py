"""Whether a match's inputs allow it to be played at its deadline."""

from __future__ import annotations

from datetime import datetime

from fightcard.records.result import turn_key
from fightcard.referee.inputs.contract import HandedIn, InputKind
from fightcard.referee.inputs.kinds import asked_of_fighters, kinds_of
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.tournament_state import TournamentState


def was_ready_by(state: TournamentState, match: Match, fighters: tuple[str, str], moment: datetime) -> bool:
    """Whether the files show that every input was in by `moment`, which is after the reveal."""
    return all(kind.was_in_by(state, match, fighters, moment) for kind in kinds_of(state.tournament))


def missing_fighters(state: TournamentState, match: Match) -> list[str]:
    """Those who have yet to hand in."""
    return [fighter for kind in kinds_of(state.tournament) for fighter in kind.missing(state, match)]


def not_heard_from(state: TournamentState, match: Match) -> list[str]:
    """Those whom a reminder calls, even where the match could be played without them."""
    kind = asked_of_fighters(state)
    return [
        fighter for fighter in match.pair or () if kind and kind.handed_in(state, match, fighter) is HandedIn.NOT_YET
    ]


def found_waiting(state: TournamentState, moment: datetime) -> list[Match]:
    """Those that inputs could still play at a reveal before `moment`. A ruling made then lists them."""
    revealed = (match for match in state.matches if match.pair and match.reveal <= moment)
    return [match for match in revealed if not (match.is_decided or match.is_under_way)]


def recorded_deadline(state: TournamentState, match: Match, turn: int) -> datetime | None:
    stored = state.tournament.record_of(match.id, turn)
    recorded = stored.table.get(turn_key(turn, "deadline")) if stored else None
    return recorded if isinstance(recorded, datetime) and recorded.tzinfo else None


def paired_late(state: TournamentState, match: Match, fighters: tuple[str, str]) -> Wait | None:
    if _settling(state, match, fighters):
        return None
    if match.paired_at is not None:
        is_late = match.paired_at >= match.deadline
    elif match.shown:
        return None
    else:
        # A draw made within the first deadline's grace harms nobody who handed in all the same.
        is_late = state.tournament.config.draw_time >= match.deadline and bool(missing_fighters(state, match))
    return Wait(Cause.PAIRED_LATE, "its fighters became known only after its deadline", fighters) if is_late else None


def missing_input(
    state: TournamentState, match: Match, fighters: tuple[str, str], session_has_orders: bool
) -> Wait | None:
    kinds = _settling(state, match, fighters) or kinds_of(state.tournament)
    return next(filter(None, (kind.wait(state, match, fighters, session_has_orders) for kind in kinds)), None)


def _settling(state: TournamentState, match: Match, fighters: tuple[str, str]) -> list[InputKind]:
    return [kind for kind in kinds_of(state.tournament) if kind.is_settled_by_host(state, match, fighters)]
