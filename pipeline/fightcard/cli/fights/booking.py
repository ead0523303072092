"""Sets up a fight between two of a league's fighters."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import typer

from fightcard.actions.finding import pick_tournament
from fightcard.cli.options import read_file
from fightcard.cli.session import Session
from fightcard.core import limits
from fightcard.core.faults import Faults, Problems, did_you_mean, reading
from fightcard.core.ids import slug
from fightcard.core.text import folded, listing, shorten
from fightcard.games.contract import Corner, Entry, Game, HouseRules, Orders, Setup
from fightcard.league.document import Document
from fightcard.league.model import Tournament
from fightcard.referee.league_state import LeagueState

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
    game: Game
    setup: Setup
    entries: Sequence[Entry]


class _Signed(NamedTuple):
    tournament: Tournament
    fighter: str

    @property
    def entry(self) -> Entry:
        return self.tournament.entry(self.fighter)

    @property
    def names(self) -> set[str]:
        """As shown and as filed, which differ for two fighters of one name."""
        return {folded(self.entry.name), folded(self.tournament.roster[self.fighter].value.name)}


def book(session: Session, wishes: Wishes) -> Booking:
    """Raises Faults."""
    session.require_readable()
    pair = _pair(session, wishes)
    game = pair[0].tournament.game
    game.require_played_here()
    for option, given, fits in (
        ("--votes", wishes.votes, game.takes_votes),
        ("--law", wishes.law is not None, "law" in game.house_rules_model.model_fields),
        ("--orders", wishes.orders, game.takes_orders),
        ("--to-the-death", wishes.to_the_death, game.takes_orders),
    ):
        if given and not fits:
            raise typer.BadParameter(f"it has no meaning in a {game.title}", param_hint=option)
    orders: Sequence[Orders] = ((), ())
    if wishes.orders:
        orders = [_read_orders(game, file) for file in wishes.orders]
    elif game.takes_orders:
        league_state = session.stored_state()
        orders = [_last_orders(league_state, signed) for signed in pair]
    votes = (wishes.votes or _VOTES) if game.takes_votes else (0, 0)
    first, second = (Corner(pair[side].entry.build, orders[side], votes[side]) for side in (0, 1))
    setup = Setup((first, second), _house_rules(pair[0].tournament, wishes.law), wishes.to_the_death)
    return Booking(game, setup, [signed.entry for signed in pair])


def _pair(session: Session, wishes: Wishes) -> tuple[_Signed, _Signed]:
    """From the latest tournament that has both, or else from two tournaments of one game."""
    known = session.league.tournaments
    eligible = list(known.values()) if wishes.tournament is None else [pick_tournament(known, wishes.tournament)]
    tournaments = sorted(eligible, key=lambda one: (one.config.signups_close, one.id), reverse=True)
    firsts, seconds = (_signings(tournaments, name) for name in wishes.fighters)
    pairs = [(a, b) for a in firsts for b in seconds if a.tournament.game.id == b.tournament.game.id]
    if not pairs:
        raise Faults.one("", "these two fighters play different games", "name two who play the same one")
    pairs.sort(key=lambda pair: (pair[0].tournament.game.takes_reports, pair[0].tournament is not pair[1].tournament))
    playable = [pair for pair in pairs if pair[0].tournament.game.throws_dice or not wishes.live]
    if not playable:
        pairs[0][0].tournament.game.require_played_here()
        raise Faults.one("", f"a {pairs[0][0].tournament.game.title} has no dice to throw", "leave out --live")
    return playable[0]


def _signings(tournaments: Sequence[Tournament], name: str) -> list[_Signed]:
    """A fighter's entries, by id or else by name."""
    everyone = [_Signed(tournament, fighter) for tournament in tournaments for fighter in tournament.roster]
    wanted = folded(name)
    found = [signed for signed in everyone if signed.fighter == wanted]
    found = found or [signed for signed in everyone if wanted in signed.names]
    ids = sorted({signed.fighter for signed in found})
    if len(ids) > 1:
        raise Faults.one("", f"several fighters are called `{name}`", f"write {listing(ids, 'or')}")
    if not found:
        otherwise = "give the name of the fighter's file in roster/, without .toml"
        remedy = did_you_mean(slug(name), {signed.fighter for signed in everyone}, otherwise)
        where = f" in {tournaments[0].id}" if len(tournaments) == 1 else ""
        raise Faults.one("", f"there is no fighter `{shorten(name, 60)}`{where}", remedy)
    return found


def _house_rules(tournament: Tournament, law: str | None) -> HouseRules:
    house_rules = tournament.config.house_rules
    kept = house_rules.model_dump(exclude_defaults=True, exclude={"laws"})
    with reading("--law"):
        return house_rules if law is None else house_rules.parse({**kept, "law": law})


def _read_orders(game: Game, file: Path) -> Orders:
    document = Document.read(*read_file(file, limits.PLAYER_FILE_BYTES), limits.PLAYER_FILE_BYTES)
    if "sealed" in document.table:
        raise Faults.one(document.path, "these orders are sealed", "name a file of open orders")
    try:
        return game.read_orders(document.table)
    except Problems as error:
        raise document.faults(error) from None


def _last_orders(league_state: LeagueState, signed: _Signed) -> Orders:
    """Only from a match that was played, so that a friendly gives away no coming one."""
    for match in reversed(list(league_state.states[signed.tournament.id].matches)):
        fight = match.played.fight if match.played else None
        if fight and match.pair and signed.fighter in match.pair:
            return fight.setup.corners[match.pair.index(signed.fighter)].orders
    message = f"{signed.fighter} has fought no match in {signed.tournament.id} to take orders from"
    raise Faults.one("", message, "name a file of orders for each side: --orders FILE FILE")
