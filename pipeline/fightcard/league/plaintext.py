"""What is inside a seal. This grammar is frozen with the rules: a kinder parser would turn old forfeits into fights."""

from __future__ import annotations

from enum import StrEnum
from typing import Any

from fightcard.core.faults import Problems
from fightcard.core.ids import MatchId
from fightcard.games.contract import Game, Orders
from fightcard.league import toml_text

_PADDED_BYTES = 1024
_MOST_BYTES = 16 * 1024


class Dud(StrEnum):
    """Why a seal gave its fighter no orders. Results record these words."""

    UNOPENABLE = "unopenable"
    MALFORMED = "malformed"
    OTHER_MATCH = "other-match"
    OTHER_FIGHTER = "other-fighter"
    ILLEGAL = "illegal"

    @property
    def explanation(self) -> str:
        return {
            Dud.UNOPENABLE: "the seal did not open with its beacon round",
            Dud.MALFORMED: "the seal opened to something that is not an orders file",
            Dud.OTHER_MATCH: "the seal held orders for another match",
            Dud.OTHER_FIGHTER: "the seal was a copy of another fighter's",
            Dud.ILLEGAL: "the seal held illegal orders",
        }[self]


def write_plaintext(tournament: str, match: MatchId, fighter: str, orders: Orders) -> bytes:
    """Padded, so that its length tells nothing."""
    text = f'tournament = "{tournament}"\nmatch = "{match}"\nfighter = "{fighter}"\n'
    text += "".join(f"[[rounds]]\nsegments = {[list(segment) for segment in segments]}\n" for segments in orders)
    return text.encode().ljust(_PADDED_BYTES, b"\n")


def read_plaintext(plaintext: bytes | None, tournament: str, match: MatchId, fighter: str, game: Game) -> Orders | Dud:
    if plaintext is None:
        return Dud.UNOPENABLE
    table = _strict_table(plaintext)
    if table.keys() != {"tournament", "match", "fighter", "rounds"} or not isinstance(table["rounds"], list):
        return Dud.MALFORMED
    if not all(isinstance(item, dict) and item.keys() == {"segments"} for item in table["rounds"]):
        return Dud.MALFORMED
    if (table["tournament"], table["match"]) != (tournament, str(match)):
        return Dud.OTHER_MATCH
    if table["fighter"] != fighter:
        return Dud.OTHER_FIGHTER
    return strict_orders([item["segments"] for item in table["rounds"]], game)


def strict_orders(rounds: object, game: Game) -> Orders | Dud:
    """Orders from lists of integer triples, and from nothing else."""
    if not isinstance(rounds, list) or not all(type(item) is list and all(map(_is_triple, item)) for item in rounds):
        return Dud.MALFORMED
    orders = tuple([tuple(map(tuple, segments)) for segments in rounds])
    try:
        game.check_orders(orders)
    except Problems:
        return Dud.ILLEGAL
    return orders


def _is_triple(value: object) -> bool:
    return type(value) is list and len(value) == 3 and type(value[0]) is type(value[1]) is type(value[2]) is int


def _strict_table(plaintext: bytes) -> dict[str, Any]:
    if len(plaintext) > _MOST_BYTES or plaintext.startswith(b"\xef\xbb\xbf"):
        return {}
    try:
        return toml_text.parse(plaintext.decode(), "1.0.0")
    except (UnicodeDecodeError, toml_text.Unreadable):
        return {}
