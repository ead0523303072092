"""rulings.toml: the host's decisions, made in public."""

from __future__ import annotations

from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainValidator, ValidationInfo

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.fields import parse_choice, parse_whole
from fightcard.core.ids import parse_id
from fightcard.core.schema import FileModel, plain_key
from fightcard.core.times import iso
from fightcard.core.values import (
    AS_LIST,
    Flag,
    Halves,
    Id,
    Length,
    MatchRef,
    Prose,
    Time,
    Whole,
    each_once,
    must,
)
from fightcard.league.hand_ins import parse_scores
from fightcard.league.settings import parse_numbers_by_name
from fightcard.rulebook.entry import Entry

Matchday = Annotated[int, Whole(1, limits.MATCHES)]
# These are the game's own keys of a roster file.
BuildKeys = dict[str, Any]

_NAMES_SOMEONE = must(len, "this order names nobody", "list the fighters who are level, the highest first")
_NAMES_TWO = must(lambda pair: len(pair) == 2, "a pair is two fighters", "name both")
_MOVES = must(lambda by: by.amount, "this moves nothing", 'write a length of time such as "7d"')


def build_keys(entry: Entry) -> BuildKeys:
    return entry.model_dump(mode="json", exclude=set(Entry.model_fields), exclude_none=True)


class Ruling(FileModel):
    kind: Annotated[str, PlainValidator(lambda kind: parse_choice(kind, _MODELS))] = Field(examples=['"award"'])
    date: Time = Field(examples=["2027-02-21T09:00:00Z"])
    reason: Prose = Field(examples=['"Why, for everyone to read."'])
    # These matches were waiting past their reveal when the ruling was made. No later input plays them before it.
    waiting: Annotated[tuple[MatchRef, ...], AS_LIST] | None = None
    # Where scores stand at once, these are the matches whose scores stood since the ruling before this one.
    after: Annotated[tuple[MatchRef, ...], AS_LIST] | None = None

    def __hash__(self) -> int:
        return hash((self.kind, self.date, self.reason))

    @property
    def fighters(self) -> list[tuple[str, str]]:
        """Return the fighters whom the ruling names, each after its key."""
        named = [(key, value) for key, value in self if key in ("fighter", "replaces", "winner") and value]
        return named + [
            (key, fighter) for key in ("order", "score", "places", "pair") for fighter in getattr(self, key, ())
        ]

    @property
    def builds(self) -> dict[str, BuildKeys]:
        """Return the builds that the ruling records, by key."""
        return {key: value for key, value in self if key in ("was", "build")}


class TiebreakRuling(Ruling):
    order: Annotated[tuple[Id, ...], AS_LIST, each_once(), _NAMES_SOMEONE] = Field(examples=['["briar", "anvil"]'])


class FighterRuling(Ruling):
    fighter: Id = Field(examples=['"anvil"'])


class Withdraw(FighterRuling):
    from_matchday: Matchday = Field(examples=["3"])


class Arrival(FighterRuling):
    """A ruling that brings in a reserve. The game says which keys their `build` needs, which may be none."""

    build: BuildKeys = Field(default_factory=dict)


class Enter(Arrival):
    """A ruling that brings a reserve in wherever there is room."""

    # In a Swiss, they meet someone who is idle on this matchday, which is paired already. Without it they wait.
    matchday: Matchday | None = None


class Bye(FighterRuling):
    """A ruling that leaves a fighter out of one matchday of a Swiss, or gives points for one that they missed."""

    matchday: Matchday = Field(examples=["3"])
    points: Annotated[int | float, Halves(limits.MATCH_POINTS)] = 0
    # The draw leaves them out of its own pairing.
    before_draw: Flag = False


class Pair(Ruling):
    """A ruling that makes one pair of a Swiss by hand. The first who is named has the first side."""

    pair: Annotated[tuple[Id, ...], AS_LIST, each_once(), _NAMES_TWO] = Field(examples=['["briar", "anvil"]'])
    matchday: Matchday = Field(examples=["3"])


class Resize(Ruling):
    """A ruling that adds matchdays to a Swiss, or drops its last ones."""

    matchdays: Annotated[int, Whole(1, limits.SWISS_FIGHTERS - 1)] = Field(examples=["6"])


class Substitute(Arrival):
    replaces: Id = Field(examples=['"briar"'])


class Mend(FighterRuling):
    was: BuildKeys = Field(examples=["{ weapon = 8, armour = 12 }"])
    build: BuildKeys = Field(examples=["{ weapon = 12, armour = 8 }"])


class Revoke(Ruling):
    # This is the revoked ruling's position in the file, from 1.
    ruling: Annotated[int, Whole(1, limits.LIST_LENGTH)] = Field(examples=["3"])
    before_draw: Flag = False


def _parse_places(table: object) -> dict[str, int]:
    return parse_numbers_by_name(table, parse_id, lambda place: parse_whole(place, 1, limits.FIGHTERS))


class Finish(Ruling):
    """An open tournament ends. `places` outrank its table, as the final places of imported history do."""

    places: Annotated[dict[str, int], PlainValidator(_parse_places)] = Field(default_factory=dict)


class MatchRuling(Ruling):
    match: MatchRef = Field(examples=['"day1-bout1"'])


class Award(MatchRuling):
    winner: Id | None = None


class Correction(MatchRuling):
    """A score that has stood is corrected. The old one stays on record, and on show."""

    score: Annotated[dict[str, int | float], PlainValidator(parse_scores)] = Field(examples=["{ anvil = 2, dusk = 1 }"])


class Repeat(MatchRuling):
    """No more orders came for a match that waited for them, so the house rule on missing orders applies."""


def _lies_ahead(deadline: datetime, info: ValidationInfo) -> datetime:
    if (date := info.data.get("date")) and deadline <= date:
        raise Problem(f"the new deadline is not after the ruling's own date, {iso(date)}", "choose a later one")
    return deadline


NewDeadline = Annotated[Time, AfterValidator(_lies_ahead)]


class Rematch(MatchRuling):
    """A new match between whoever now holds the bout."""

    # Only live play has none.
    deadline: NewDeadline | None = None


class Postpone(MatchRuling):
    """A ruling that moves one match. In a fight by turns it moves the next turn and those after it."""

    deadline: NewDeadline = Field(examples=["2027-02-28T18:00:00Z"])
    turn: Annotated[int, Whole(1, limits.TURNS)] | None = None


class Holiday(Ruling):
    """The other form of "postpone": every deadline from a matchday on moves."""

    from_matchday: Matchday = Field(examples=["3"])
    by: Annotated[Length, _MOVES] = Field(examples=['"7d"'])
    # These matches stay where they are, because they were played or due by the ruling's date. In a fight by turns, only
    # the turns that are still to come move.
    played: Annotated[tuple[MatchRef, ...], AS_LIST] = ()


_MODELS: dict[str, type[Ruling]] = {
    "tiebreak": TiebreakRuling,
    "withdraw": Withdraw,
    "postpone": Postpone,
    "award": Award,
    "score": Correction,
    "rematch": Rematch,
    "repeat": Repeat,
    "enter": Enter,
    "bye": Bye,
    "pair": Pair,
    "matchdays": Resize,
    "substitute": Substitute,
    "mend": Mend,
    "revoke": Revoke,
    "finish": Finish,
}


def _parse_ruling(table: object, info: ValidationInfo) -> Ruling:
    keys = {plain_key(key): value for key, value in table.items()} if isinstance(table, dict) else {}
    if "kind" not in keys:
        raise Problem("this ruling has no `kind`", f"add one: {', '.join(_MODELS)}")
    try:
        model = _MODELS[parse_choice(keys["kind"], _MODELS)]
    except Problem as problem:
        raise problem.under("kind") from None
    if model is Postpone and "match" not in keys and keys.keys() & {"from_matchday", "by"}:
        model = Holiday
    return model.parse(table, (info.context or {})["timezone"])


class RulingsFile(FileModel):
    rulings: Annotated[tuple[Annotated[Ruling, PlainValidator(_parse_ruling)], ...], AS_LIST] = ()
