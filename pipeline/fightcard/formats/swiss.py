"""Swiss: each matchday pairs those with like points who have not met. docs/formats.md gives the rules."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, NamedTuple

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.core.text import plural
from fightcard.core.values import OneOf, Whole
from fightcard.formats.contract import ByTable, Fixture, Paired, TableFormat, Tiebreaks, TooFew
from fightcard.formats.table import Row
from fightcard.formats.tiebreaks import Unplayed

_LOT_BYTES = 6
_UNPLAYED = {"basic": Unplayed.AS_SCORED, "points": Unplayed.DROPOUTS_DRAW, "fide": Unplayed.BY_FIDE}


class _Player(NamedTuple):
    fighter: str
    # Points are counted in halves.
    points: int
    met: frozenset[str | None]
    # This is 0 for the first in line for the bye, and None for one who may not have it.
    turn_for_bye: int | None


class Swiss(TableFormat):
    noun = "Swiss"
    rules = (
        "The top half of the draw starts against the bottom half. After that, nobody meets twice if that can be "
        "avoided, gaps in points are as small as they can be, and lots decide the rest. The bye goes to the lowest in "
        "the table who has had none, and scores as a walkover. A pairing stands, whatever is ruled later. "
        "A Swiss may instead be paired by FIDE’s Dutch system, and its table then says so."
    )
    draws_lots = True
    is_paired_in_rounds = True
    starter = "# matchdays = 5                   # without this: 3 for up to 8 fighters, 4 for 16, 5 for 32 …\n"

    tiebreaks: Tiebreaks = ("buchholz", "sonneborn-berger")
    matchdays: Annotated[
        int | None,
        Whole(1, limits.SWISS_FIGHTERS - 1),
        About("Matchdays", "Without it: 3 for up to 8 fighters, 4 for 16, 5 for 32, and so on.", since=2),
    ] = None
    pairing: Annotated[
        str,
        OneOf(
            {
                "points": "By points, and then by lot",
                "fide": "FIDE’s Dutch system, with colours",
                "basic": "By points, with no allowance for walkovers or dropouts",
            }
        ),
        About("Pairing", "It also decides how tie-breaks count the matchdays that were not played."),
    ] = "basic"

    @property
    def unplayed(self) -> Unplayed:
        return _UNPLAYED[self.pairing]

    def fixtures(self, field: int, first_matchday: int) -> list[Fixture]:
        days = range(first_matchday, first_matchday + (self.matchdays or (field - 1).bit_length()))
        return [
            Fixture(MatchId(day, bout), (ByTable(), ByTable()), f"Matchday {day}", is_bye=2 * bout > field)
            for day in days
            for bout in range(1, (field + 1) // 2 + 1)
        ]

    def check_field(self, field: int) -> None:
        if field > limits.SWISS_FIGHTERS:
            message = f"this Swiss has {field:,} fighters, and the most allowed is {limits.SWISS_FIGHTERS}"
            raise Problem(message, "put a round-robin with `groups` before it, or split the field", ("format",))
        if self.matchdays and self.matchdays > (most := field - 1 + field % 2):
            message = f"{field} fighters have all met after {plural(most, 'matchday')}, and this has {self.matchdays}"
            remedy = f"play {plural(most, 'matchday')} or fewer, or let more fighters in"
            raise TooFew(self.matchdays + 1 - self.matchdays % 2, message, remedy, ("matchdays",))

    def particulars(self) -> str:
        return f" over {plural(self.matchdays, 'matchday')}" if self.matchdays else ""

    def pair(self, table: Sequence[Row], lot: str) -> list[Paired]:
        if len(table) < 2:
            return []
        if not any(row.tally.meetings for row in table):
            return _first_matchday(table)
        byes = [self._byes(row) for row in table]
        in_line = [index for index in reversed(range(len(table))) if byes[index] == min(byes) and len(table) % 2]
        players = [
            _Player(
                row.fighter,
                round(2 * row.tally.points),
                frozenset(opponent for meeting in row.tally.meetings for opponent in meeting.opponents),
                in_line.index(index) if index in in_line else None,
            )
            for index, row in enumerate(table)
        ]
        partner = _best_pairing(tuple(players), lot)
        place = {row.fighter: index for index, row in enumerate(table)}
        pairs = []
        for index, player in enumerate(players):
            if (other := partner.get(player.fighter)) and place[other] > index:
                # Whoever has been named first less often is first now: White, in chess.
                first, second = sorted((table[index], table[place[other]]), key=_times_first)
                why = _why(players[place[first.fighter]], players[place[second.fighter]], players)
                pairs.append(Paired((first.fighter, second.fighter), why))
        return pairs + [Paired((each.fighter,), _why_bye(each)) for each in players if each.fighter not in partner]

    def _byes(self, row: Row) -> int:
        if self.pairing == "basic":
            return sum(meeting.is_bye for meeting in row.tally.meetings)
        return sum(one.is_free_win for one in row.tally.card)


def _first_matchday(table: Sequence[Row]) -> list[Paired]:
    half = len(table) // 2
    why = "Seed {} meets seed {}: the top half starts against the bottom half."
    halves = zip(table[:half], table[half:], strict=False)
    pairs = [Paired((top.fighter, low.fighter), why.format(top.rank, low.rank)) for top, low in halves]
    return pairs + [Paired((row.fighter,), "The bye goes to the last seed.") for row in table[2 * half :]]


def _times_first(row: Row) -> int:
    return sum(1 - 2 * meeting.side for meeting in row.tally.meetings if not meeting.is_bye)


# The referee asks again each time that it is given more evidence.
@lru_cache(maxsize=512)
def _best_pairing(field: tuple[_Player, ...], lot: str) -> dict[str, str]:
    """Return each fighter's opponent, by a matching of least cost.

    Fighters stand in a line, by points and then by lot. A pair's cost is, with each term outweighing all that follow: a
    repeat; the bye's turn; the squared gap in points; the distance along the line; and a lot of its own. That last
    leaves one best answer, so no version of the library can find another.
    """
    import rustworkx  # slow to import, and only a Swiss needs it

    def drawn(*names: str) -> int:
        return int.from_bytes(sha256(":".join([lot, *names]).encode()).digest()[:_LOT_BYTES])

    line = sorted(field, key=lambda player: (-player.points, drawn(player.fighter), player.fighter))
    size = len(line)
    per_step = size << 8 * _LOT_BYTES
    per_gap = per_step * size * size
    per_turn = per_gap * size * ((line[0].points - line[-1].points) ** 2 + 1)
    per_repeat = per_turn * size
    # Two who are further apart than this have a pair between them with whom they could swap, for less.
    reach = 4 * max(len(player.met) for player in line) + 2
    costs = [
        (
            index,
            index + step,
            per_repeat * (other.fighter in player.met)
            + per_gap * (player.points - other.points) ** 2
            + per_step * step
            + drawn(player.fighter, other.fighter),
        )
        for index, player in enumerate(line)
        for step, other in enumerate(line[index + 1 : index + 1 + reach], 1)
    ]
    turns = enumerate(player.turn_for_bye for player in line)
    costs += [(index, size, per_turn * turn) for index, turn in turns if turn is not None]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(costs)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: 2 * per_repeat - cost)
    pairs = [(line[one].fighter, line[other].fighter) for one, other in matching if size not in (one, other)]
    return dict(pairs) | {other: one for one, other in pairs}


def _why(first: _Player, second: _Player, field: Sequence[_Player]) -> str:
    """Say why two were paired. It is read beside their names, so it gives their points in the same order."""
    higher, lower = sorted((first, second), key=lambda player: -player.points)
    one, two, high, low = (f"{player.points / 2:g}" for player in (first, second, higher, lower))
    points = f"Both on {one} {'point' if one == '1' else 'points'}" if one == two else f"On {one} and {two} points"
    if lower.fighter in higher.met:
        return f"{points}. They meet again, because no pairing of this matchday avoids every repeat."
    if high == low:
        return f"{points}, and they had not met."
    for player, score in ((higher, high), (lower, low)):
        level = [other.fighter for other in field if other.points == player.points and other is not player]
        if not level:
            return f"{points}: nobody else was on {score}."
        if player.met.issuperset(level):
            return f"{points}: one had met everyone else on {score}."
    if sum(player.points == higher.points for player in field) % 2:
        return f"{points}: an odd number were on {high}."
    return f"{points}: this keeps the whole matchday's gaps in points as small as they can be."


def _why_bye(player: _Player) -> str:
    whom = "has had the fewest" if None in player.met else "has had none"
    skipped = ", and without whom the rest can best avoid a repeat" if player.turn_for_bye else ""
    return f"The bye goes to the lowest in the table who {whom}{skipped}."
