"""Sets up a fight between two of a league's fighters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from fightcard.actions.finding import Signing, find_signings, latest_first, pick_tournament
from fightcard.beacon.envelope import Envelope
from fightcard.cli.options import read_file
from fightcard.cli.session import open_session
from fightcard.core import limits
from fightcard.core.faults import Faults, Problem, WrongCall, reading
from fightcard.league.document import Document
from fightcard.league.hand_ins import read_orders
from fightcard.league.model import Tournament
from fightcard.referee.league_state import LeagueState
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import Corner, Setup
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.orders import Orders

_VOTES = (5, 5)


class Wishes(NamedTuple):
    fighters: Sequence[str]
    tournament: str | None
    live: bool
    votes: tuple[int, int] | None
    law: str | None
    orders: tuple[Path, Path] | None
    to_the_death: bool


class Booking(NamedTuple):
    game: Rulebook
    setup: Setup
    entries: Sequence[Entry]


def book(directory: Path | None, wishes: Wishes) -> Booking:
    session = open_session(directory)
    session.require_readable()
    pair = _pair(session.league.tournaments, wishes)
    game = pair[0].tournament.game
    game.require_played_here()
    game.require_orders_ahead()
    for option, given, fits in (
        ("--votes", wishes.votes, game.crowd),
        ("--law", wishes.law is not None, "law" in game.house_rules_model.model_fields),
        ("--orders", wishes.orders, game.orders),
        ("--to-the-death", wishes.to_the_death, game.orders),
    ):
        if given and not fits:
            raise WrongCall(f"it has no meaning in a {game.title}", option)
    orders: Sequence[Orders] = ((), ())
    if wishes.orders:
        orders = [_read_orders(pair[0].tournament, file) for file in wishes.orders]
    elif game.orders:
        league_state = session.stored_state()
        orders = [_last_orders(league_state, signing) for signing in pair]
    votes = (wishes.votes or _VOTES) if game.crowd else (0, 0)
    first, second = (Corner(pair[side].entry.build, orders[side], votes[side]) for side in (0, 1))
    setup = Setup((first, second), _house_rules(pair[0].tournament, wishes.law), wishes.to_the_death)
    return Booking(game, setup, [signing.entry for signing in pair])


def _pair(known: Mapping[str, Tournament], wishes: Wishes) -> tuple[Signing, Signing]:
    """Find two fighters in the latest tournament that has both, or else in two tournaments of one game."""
    tournaments = latest_first(known) if wishes.tournament is None else [pick_tournament(known, wishes.tournament)]
    firsts, seconds = (find_signings(tournaments, name) for name in wishes.fighters)
    pairs = [(a, b) for a in firsts for b in seconds if a.tournament.game.id == b.tournament.game.id]
    if not pairs:
        raise Problem("these two fighters play different games", "name two who play the same one")
    pairs.sort(
        key=lambda pair: (pair[0].tournament.game.is_played_elsewhere, pair[0].tournament is not pair[1].tournament)
    )
    playable = [pair for pair in pairs if pair[0].tournament.game.throws_dice or not wishes.live]
    if not playable:
        pairs[0][0].tournament.game.require_played_here()
        raise Problem(f"a {pairs[0][0].tournament.game.title} has no dice to throw", "leave out --live")
    return playable[0]


def _house_rules(tournament: Tournament, law: str | None) -> HouseRules:
    house_rules = tournament.config.house_rules
    kept = house_rules.model_dump(exclude_defaults=True, exclude={"laws"})
    with reading("--law"):
        return house_rules if law is None else house_rules.parse({**kept, "law": law})


def _read_orders(tournament: Tournament, file: Path) -> Orders:
    document = Document.read(*read_file(file, limits.PLAYER_FILE_BYTES), limits.PLAYER_FILE_BYTES)
    orders = read_orders(document, tournament.game.orders_format)
    if isinstance(orders, Envelope):
        raise Faults.one(document.path, "these orders are sealed", "name a file of open orders")
    return orders


def _last_orders(league_state: LeagueState, signing: Signing) -> Orders:
    """Return a fighter's orders from their last played match, so that a friendly gives away no coming one."""
    for match in reversed(list(league_state.states[signing.tournament.id].matches)):
        fight = match.result.fight if match.result else None
        if fight and match.contestants and signing.fighter in match.contestants:
            return fight.setup.corners[match.contestants.index(signing.fighter)].orders
    message = f"{signing.fighter} has fought no match in {signing.tournament.id} to take orders from"
    raise Problem(message, "name a file of orders for each side: --orders FILE FILE")
