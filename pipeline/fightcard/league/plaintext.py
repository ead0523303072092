"""What is inside a seal. Both grammars are frozen: a kinder parser would turn old forfeits into fights.

The first holds rounds of triples, and serves a duel's first turn. The second names its turn, and holds orders of any
shape under the key `orders`. A seal's place decides which it must be in.
"""

from __future__ import annotations

from enum import StrEnum
from typing import Any, NamedTuple

from fightcard.beacon.envelope import PLAINTEXT_BYTES
from fightcard.core.faults import Problems
from fightcard.core.ids import MatchId
from fightcard.league import toml_text
from fightcard.league.writing import to_toml
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.orders import Orders, OrdersFormat

# This holds a duel's longest orders, and keeps a sealed message under Discord's limit of 2,000 characters.
PADDED_BYTES = 896
_FIRST_KEYS = {"tournament", "match", "fighter", "rounds"}


class Dud(StrEnum):
    """Why a seal gave its fighter no orders. Results record these words."""

    UNOPENABLE = "unopenable"
    MALFORMED = "malformed"
    OTHER_MATCH = "other-match"
    OTHER_FIGHTER = "other-fighter"
    OTHER_TURN = "other-turn"
    ILLEGAL = "illegal"

    @property
    def explanation(self) -> str:
        return {
            Dud.UNOPENABLE: "the seal did not open with its beacon round",
            Dud.MALFORMED: "the seal opened to something that is not an orders file",
            Dud.OTHER_MATCH: "the seal held orders for another match",
            Dud.OTHER_FIGHTER: "the seal was a copy of another fighter's",
            Dud.OTHER_TURN: "the seal held orders for another turn",
            Dud.ILLEGAL: "the seal held illegal orders",
        }[self]


class Label(NamedTuple):
    """What a seal is for. It says so inside, so that a copy of it is of no use anywhere else."""

    tournament: str
    match: MatchId
    fighter: str
    turn: int = 1

    def is_first_grammar(self, game: Rulebook) -> bool:
        return game.orders_format.has_first_grammar and self.turn == 1


def write_plaintext(label: Label, orders: Orders, game: Rulebook) -> bytes:
    """Return the text to seal, padded so that its length tells nothing."""
    plain = game.orders_format.dump(orders)
    text = f'tournament = "{label.tournament}"\nmatch = "{label.match}"\nfighter = "{label.fighter}"\n'
    if label.is_first_grammar(game):
        text += "".join(f"[[rounds]]\nsegments = {segments}\n" for segments in plain)
    else:
        text += to_toml({"turn": label.turn, "orders": plain})
    data = text.encode()
    return data + b"\n" * (-len(data) % PADDED_BYTES)


def read_plaintext(
    plaintext: bytes | None, label: Label, game: Rulebook, asked: OrdersFormat | None = None
) -> Orders | Dud:
    """Read what a seal opened to. In a game that asks, `asked` is what it wanted of this fighter in this turn."""
    if plaintext is None:
        return Dud.UNOPENABLE
    table = _strict_table(plaintext)
    if table.keys() == _FIRST_KEYS and game.orders_format.has_first_grammar:
        rounds = table["rounds"]
        if not isinstance(rounds, list) or not all(type(one) is dict and one.keys() == {"segments"} for one in rounds):
            return Dud.MALFORMED
        turn, plain = 1, [one["segments"] for one in rounds]
    elif table.keys() == {*Label._fields, "orders"} and not label.is_first_grammar(game):
        turn, plain = table["turn"], table["orders"]
    else:
        return Dud.MALFORMED
    if (table["tournament"], table["match"]) != (label.tournament, str(label.match)):
        return Dud.OTHER_MATCH
    if table["fighter"] != label.fighter:
        return Dud.OTHER_FIGHTER
    if type(turn) is not int or turn != label.turn:
        return Dud.OTHER_TURN
    return strict_orders(plain, asked or game.orders_format)


def strict_orders(plain: object, orders_format: OrdersFormat) -> Orders | Dud:
    """Read orders from the plain data that a seal or a result holds, or return why they are a dud."""
    if not orders_format.has_shape(plain):
        return Dud.MALFORMED
    try:
        return orders_format.load(plain)
    except Problems:
        return Dud.ILLEGAL


def _strict_table(plaintext: bytes) -> dict[str, Any]:
    if len(plaintext) > PLAINTEXT_BYTES or plaintext.startswith(b"\xef\xbb\xbf"):
        return {}
    try:
        return toml_text.parse(plaintext.decode(), "1.0.0")
    except (UnicodeDecodeError, toml_text.Unreadable):
        return {}
