"""Roost Points: what each fighter has earned, and spent in the shop."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.core.text import listing, plural
from fightcard.league.config import Item
from fightcard.league.hand_ins import Purchase
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import Notice, TournamentState, Transaction


def keep_ledgers(state: TournamentState) -> None:
    tournament = state.tournament
    if not tournament.game.crowd:
        return
    state.ledgers = {fighter: [] for fighter in state.field}
    for match in sorted(state.matches, key=lambda match: (match.reveal, match.id)):
        played = match.result
        if played and played.fight and not match.superseded:
            for side, amount in enumerate(tournament.game.crowd.earnings(played.fight)):
                votes = plural(played.fight.setup.corners[side].votes, "vote")
                what = f"{votes} and the win" if played.outcome.winner == side else votes
                _enter(state, played.fighters[side], match.id, what, amount)
        for fighter, filed in tournament.purchases.get(match.id, {}).items():
            cost, balance = filed.value.cost, state.balance(fighter)
            if not may_shop(match, fighter):
                state.void.append(Notice(filed.document.path, f"{fighter} has no fought win that stands in {match.id}"))
            elif cost > balance:
                state.void.append(Notice(filed.document.path, f"it costs {cost:,}, and {fighter} has {balance:,}"))
            else:
                for item in filed.value.items:
                    _enter(state, fighter, match.id, f"bought {item.name}", -item.price)


class Purse(NamedTuple):
    """One fighter's Roost Points. Equal balances share a `rank`, and `spending` is the ledger's lines for purchases."""

    rank: int
    fighter: str
    earned: int
    balance: int
    spending: list[str]


def purses(state: TournamentState) -> list[Purse]:
    """Return every fighter's purse, the richest first."""
    found: list[Purse] = []
    for fighter in sorted(state.ledgers, key=state.balance, reverse=True):
        ledger, balance = state.ledgers[fighter], state.balance(fighter)
        rank = found[-1].rank if found and found[-1].balance == balance else len(found) + 1
        earned = sum(max(line.amount, 0) for line in ledger)
        found.append(Purse(rank, fighter, earned, balance, [line.what for line in ledger if line.amount < 0]))
    return found


def may_shop(match: Match, fighter: str) -> bool:
    """Tell whether a fighter may shop after this match: only the winner may, and only after the dice."""
    return match.result is not None and not match.superseded and match.winner == fighter


def shop_closes(state: TournamentState, match: Match, fighter: str) -> datetime | None:
    """Return the fighter's next deadline, or None if the shop stays open. A bye or a walkover has no deadline."""
    later = (other for other in state.matches if other.deadline > match.deadline and fighter in other.fighters)
    return min((other.deadline for other in later if other.result or not other.is_decided), default=None)


def wrong_purchases(
    purchase: Purchase, earlier: Purchase | None, shop: Sequence[Item]
) -> Iterator[tuple[Item, Problem]]:
    """Yield the items that a purchase adds to its `earlier` version at a price that the shop does not offer, and
    those that it drops.
    """
    standing = list(earlier.items) if earlier else []
    offers = {item.name.casefold(): item for item in shop}
    for index, item in enumerate(purchase.items):
        listed = offers.get(item.name.casefold())
        if item in standing:
            standing.remove(item)  # at the price paid, whatever the shop asks now
        elif listed is None:
            remedy = f"choose from {listing(item.name for item in shop)}" if shop else "ask the host for some"
            yield item, Problem(f"the shop has no item `{item.name}`", remedy, ("items", index, "name"))
        elif item.price != listed.price:
            message = f"`{listed.name}` costs {listed.price:,}, not {item.price:,}"
            yield item, Problem(message, f"write price = {listed.price}", ("items", index, "price"))
    for item in standing:
        yield item, Problem(f"what was bought stands, and this drops `{item.name}`", "only add to the list", ("items",))


def _enter(state: TournamentState, fighter: str, match: MatchId, what: str, amount: int) -> None:
    state.ledgers[fighter].append(Transaction(match, what, amount, state.balance(fighter) + amount))
