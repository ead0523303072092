"""What can be handed in now. The gate has the last word: this only decides which forms to offer."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from fightcard.referee.inputs.kinds import kinds_of
from fightcard.referee.ledger import may_shop, shop_closes
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import why_closed

_MOST_LISTED = 32


class Shop(NamedTuple):
    match: Match
    fighter: str
    closes: datetime | None


class Openings(NamedTuple):
    """`matches` are those that are due first. `later` counts the open ones that are left out."""

    state: TournamentState
    sign_ups: bool
    matches: list[Match]
    later: int
    shops: list[Shop]


def openings(state: TournamentState) -> Openings | None:
    every = sorted((match for match in state.matches if is_open(state, match)), key=lambda match: match.deadline)
    next_days = list(dict.fromkeys(match.id.matchday for match in every))[:2]
    matches = [match for match in every if match.id.matchday in next_days][:_MOST_LISTED]
    shops = list(open_shops(state).values())[-_MOST_LISTED:]
    sign_ups = state.takes_sign_ups
    return Openings(state, sign_ups, matches, len(every) - len(matches), shops) if sign_ups or every or shops else None


def is_open(state: TournamentState, match: Match) -> bool:
    """For players' hand-ins."""
    has_forms = any(kind.is_from_players(state.tournament) for kind in kinds_of(state.tournament))
    return has_forms and match.pair is not None and why_closed(state, match) is None


def open_shops(state: TournamentState) -> dict[Match, Shop]:
    """Only a fighter's latest fight can have left the shop open."""
    if not state.tournament.config.items:
        return {}
    fought = sorted((match for match in state.matches if match.played), key=lambda match: match.deadline)
    last_deadline = {fighter: match.deadline for match in fought for fighter in match.fighters}
    shops = (
        Shop(match, fighter, shop_closes(state, match, fighter))
        for match in fought
        if (fighter := match.winner) and match.deadline == last_deadline[fighter] and may_shop(match, fighter)
    )
    return {shop.match: shop for shop in shops if shop.closes is None or state.now < shop.closes}
