"""What is handed in for a match: orders, a poll, a ballot, a purchase."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field, PlainValidator

from fightcard.beacon.envelope import Envelope, read_envelope
from fightcard.core import limits
from fightcard.core.faults import Problem, Problems
from fightcard.core.fields import AS_LIST, Id, Time, Url, parse_string, parse_whole
from fightcard.core.ids import parse_id
from fightcard.core.schema import NOT_A_KEY, FileModel, plain_key
from fightcard.games.contract import Game, Orders
from fightcard.league.config import Item
from fightcard.league.document import Document
from fightcard.league.settings import parse_numbers_by_name


def _parse_votes(table: object) -> dict[str, int]:
    for key, value in table.items() if isinstance(table, dict) else ():
        if plain_key(key) in ("source", "entered") and not str(value).strip().replace(".", "").isdigit():
            raise Problem(f"`{key}` {NOT_A_KEY}", "remove it: the poll has one above", (key,))
    return parse_numbers_by_name(table, parse_id, lambda value: parse_whole(value, 0, limits.VOTES))


class Poll(FileModel):
    source: Url | None = None
    entered: Time | None = None
    votes: Annotated[dict[str, int], PlainValidator(_parse_votes)] = Field(examples=["{ dante = 7, wiz = 3 }"])


class Ballot(FileModel):
    fighter: Id = Field(alias="for", examples=['"dante"'])


class Purchase(FileModel):
    items: Annotated[tuple[Item, ...], AS_LIST] = Field(examples=['[{ name = "Cape", price = 3000 }]'])

    @property
    def cost(self) -> int:
        return sum(item.price for item in self.items)


def read_orders(document: Document, game: Game) -> Orders | Envelope:
    """Open orders, or the envelope of sealed ones. Raises Faults."""
    key = next((key for key in document.table if plain_key(key) == "sealed"), None)
    try:
        if key is None:
            return game.read_orders(document.table)
        if other := next((other for other in document.table if other != key), None):
            raise Problem("sealed orders have the single key `sealed`", "remove the rest: anyone can read it", (other,))
        try:
            return read_envelope(parse_string(document.table[key]))
        except Problem as problem:
            raise problem.under(key) from None
    except (Problem, Problems) as error:
        raise document.faults(error) from None
