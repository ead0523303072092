"""Whether a match's inputs allow it to be played at its deadline."""

from __future__ import annotations

from datetime import datetime

from fightcard.beacon.envelope import Envelope
from fightcard.core.text import listing
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.season import Season
from fightcard.referee.votes import count_votes


def is_complete(season: Season, match: Match, fighters: tuple[str, str]) -> bool:
    """Everything is in, and no seal shows that it was made for a later deadline."""
    tournament = season.tournament
    if tournament.game.takes_votes and count_votes(season, match, fighters) is None:
        return False
    if not tournament.game.takes_orders:
        return True
    filed = [tournament.orders.get(match.id, {}).get(fighter) for fighter in fighters]
    return all(
        orders and not (isinstance(orders.value, Envelope) and orders.value.round > match.beacon_round)
        for orders in filed
    )


def was_polled_by(season: Season, match: Match, moment: datetime) -> bool:
    """A poll's stamp is the one input that says when it came."""
    poll = season.tournament.polls.get(match.id)
    return poll is not None and poll.value.entered is not None and poll.value.entered < moment


def paired_late(season: Season, match: Match, fighters: tuple[str, str]) -> Wait | None:
    if match.paired_at is not None:
        is_late = match.paired_at >= match.deadline
    else:
        # A draw made within the first deadline's grace harms nobody who handed in all the same.
        is_late = season.tournament.config.draw_time >= match.deadline and not is_complete(season, match, fighters)
    return Wait(Cause.PAIRED_LATE, "its fighters became known only after its deadline", fighters) if is_late else None


def missing_input(season: Season, match: Match, fighters: tuple[str, str], session_has_orders: bool) -> Wait | None:
    tournament = season.tournament
    if tournament.game.takes_votes and count_votes(season, match, fighters) is None:
        return Wait(Cause.POLL, "the host has not entered its poll")
    # A forfeit that is on record stands, even if an account has since been taken off the roster.
    if match.id in tournament.stored_results or not (missing := season.missing_orders(match)):
        return None
    if not session_has_orders:
        return Wait(Cause.NO_ORDERS, "nobody has handed in orders for any match with this deadline", fighters)
    if by_message := tuple(fighter for fighter in missing if not tournament.entry(fighter).github):
        reason = f"the host has not filed orders for {listing(by_message)}, who cannot hand in without a GitHub account"
        return Wait(Cause.HOST_HAS_ORDERS, reason, by_message)
    return None
