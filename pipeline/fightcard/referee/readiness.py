"""Whether a match's inputs allow it to be played at its deadline."""

from __future__ import annotations

from datetime import datetime

from fightcard.beacon.envelope import Envelope
from fightcard.core.text import listing
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.votes import count_votes


def was_ready_by(state: TournamentState, match: Match, fighters: tuple[str, str], moment: datetime) -> bool:
    """Whether the files show that every input was in by `moment`, which is after the reveal.

    Open orders and a poll with no stamp cannot show when they came.
    """
    tournament = state.tournament
    if tournament.game.takes_orders:
        return all(fighter in sealed_in_time(state, match) for fighter in fighters)
    poll = tournament.polls.get(match.id)
    entered = poll.value.entered if poll else None
    return tournament.config.voting == "ballots" or (entered is not None and entered < moment)


def sealed_in_time(state: TournamentState, match: Match) -> list[str]:
    """The fighters whose seals were made for this deadline, and not for a later one."""
    filed = state.tournament.orders.get(match.id, {})
    seals = {fighter: orders.value for fighter, orders in filed.items() if isinstance(orders.value, Envelope)}
    return [fighter for fighter, envelope in seals.items() if envelope.round <= match.beacon_round]


def recorded_deadline(state: TournamentState, match: Match) -> datetime | None:
    stored = state.tournament.stored_results.get(match.id)
    recorded = stored.table.get("deadline") if stored else None
    return recorded if isinstance(recorded, datetime) and recorded.tzinfo else None


def paired_late(state: TournamentState, match: Match, fighters: tuple[str, str]) -> Wait | None:
    if match.paired_at is not None:
        is_late = match.paired_at >= match.deadline
    else:
        # A draw made within the first deadline's grace harms nobody who handed in all the same.
        is_late = state.tournament.config.draw_time >= match.deadline and bool(state.missing_orders(match))
    return Wait(Cause.PAIRED_LATE, "its fighters became known only after its deadline", fighters) if is_late else None


def missing_input(
    state: TournamentState, match: Match, fighters: tuple[str, str], session_has_orders: bool
) -> Wait | None:
    tournament = state.tournament
    if tournament.game.takes_votes and count_votes(state, match, fighters) is None:
        return Wait(Cause.POLL, "the host has not entered its poll")
    # A forfeit that is on record stands, even if an account has since been taken off the roster.
    if match.id in tournament.stored_results or not (missing := state.missing_orders(match)):
        return None
    if not session_has_orders:
        return Wait(Cause.NO_ORDERS, "nobody has handed in orders for any match with this deadline", fighters)
    if by_message := tuple(fighter for fighter in missing if not tournament.entry(fighter).github):
        reason = f"the host has not filed orders for {listing(by_message)}, who cannot hand in without a GitHub account"
        return Wait(Cause.HOST_HAS_ORDERS, reason, by_message)
    return None
