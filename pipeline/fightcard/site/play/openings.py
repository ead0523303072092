"""What can be handed in now. The gate has the last word: this only decides which forms to offer."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from fightcard.referee.bans import bans
from fightcard.referee.inputs.kinds import takes_hand_ins
from fightcard.referee.inputs.scores import awaits_reports
from fightcard.referee.league_state import LeagueState
from fightcard.referee.ledger import may_shop, shop_closes
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import why_closed


class Shop(NamedTuple):
    match: Match
    fighter: str
    closes: datetime | None


class Openings(NamedTuple):
    """What one tournament takes now.

    `due_first` are the open matches that are due next, in order, and `later` counts the other open ones. `polled` are
    those with the next deadline whose votes the host is still to bring from a poll.
    """

    state: TournamentState
    sign_ups: bool
    is_full: bool
    barred: frozenset[str]
    due_first: list[Match]
    later: int
    polled: list[Match]
    shops: list[Shop]


def openings(league_state: LeagueState, state: TournamentState) -> Openings | None:
    every = [match for match in state.matches if is_open(state, match)]
    due_first = _due_first(state, every)
    polled = _soonest([match for match in state.matches if is_polled(state, match)])
    shops, sign_ups = list(open_shops(state).values()), state.takes_sign_ups
    if not (sign_ups or every or polled or shops):
        return None
    barred = frozenset(barred_from(league_state, state))
    return Openings(state, sign_ups, state.is_full, barred, due_first, len(every) - len(due_first), polled, shops)


def _soonest(matches: list[Match]) -> list[Match]:
    deadline = min((match.deadline for match in matches), default=None)
    return [match for match in matches if match.deadline == deadline]


def _due_first(state: TournamentState, matches: list[Match]) -> list[Match]:
    """Return the matches due first.

    The rest of a matchday goes with its first deadline, and so does whatever should be handed in again.
    """
    timely = [match for match in matches if match.is_live or not match.wait]
    matchday = max((match.id.matchday for match in _soonest(timely)), default=0)
    again = {match_id for match_id, _ in state.early_seals} | {match.id for match in matches if match.wait}
    listed = (match for match in matches if match.id.matchday <= matchday or match.id in again)
    return sorted(listed, key=lambda match: match.deadline)


def barred_from(league_state: LeagueState, state: TournamentState) -> dict[str, str | None]:
    """Return the fighters whom the tournament before bars from this one, each with their account."""
    followed = league_state.followed(state.tournament)
    return {ban.fighter: followed.tournament.entry(ban.fighter).login for ban in bans(followed)} if followed else {}


def is_polled(state: TournamentState, match: Match) -> bool:
    """Tell whether people can still vote on a match, in a poll that the host keeps elsewhere."""
    tournament = state.tournament
    is_hosts = tournament.game.crowd is not None and tournament.config.voting != "ballots"
    is_ahead = match.contestants is not None and not match.is_decided and state.now < match.deadline
    return is_hosts and is_ahead and match.id not in tournament.polls


def is_open(state: TournamentState, match: Match) -> bool:
    """Tell whether a match takes players' hand-ins now."""
    is_in_time = why_closed(state, match) is None or awaits_reports(match)
    return takes_hand_ins(state.tournament) and match.contestants is not None and is_in_time


def open_shops(state: TournamentState) -> dict[Match, Shop]:
    """Return the open shops.

    Only a fighter's latest fight can have left one open, and only if they can buy something there.
    """
    if not (items := state.tournament.config.items):
        return {}
    cheapest = min(item.price for item in items)
    fought = sorted((match for match in state.matches if match.result), key=lambda match: match.deadline)
    last_deadline = {fighter: match.deadline for match in fought for fighter in match.fighters}
    shops = (
        Shop(match, fighter, shop_closes(state, match, fighter))
        for match in fought
        if (fighter := match.winner) and match.deadline == last_deadline[fighter] and may_shop(match, fighter)
        if fighter not in state.withdrawn and state.balance(fighter) >= cheapest
    )
    return {shop.match: shop for shop in shops if shop.closes is None or state.now < shop.closes}
