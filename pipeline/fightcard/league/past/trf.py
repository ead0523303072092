"""FIDE's report file, TRF.

gacrux reads each line. It is given them one at a time, since over a whole file it lets two players disagree about
their game, and names no line in its errors.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from decimal import Decimal
from itertools import pairwise
from typing import Any, NamedTuple

from gacrux.gacruxexeptions import GacruxError
from gacrux.scoresystem import scoresystem
from gacrux.trf2json import trf2json

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.outcome import Number, exact
from fightcard.league.past.dates import Dates
from fightcard.league.past.model import Game, Past, Player
from fightcard.league.sheets.grid import Sheet

_NAME, _HEAD = slice(14, 47), 89
_SHAPE = re.compile(
    r"001 [ 0-9]{3}[0-9] .{5}.{33} [ 0-9]{4} .{26} [ 0-9.,]{4} [ 0-9]{4}(  [ 0-9]{4} [wb -] [-+01=wdlufhz ]){0,200}",
    re.IGNORECASE,
)
_SCORES = {"W": 1, "D": 0.5, "L": 0}
_FITTING = {True: ("WL", "LW", "DD", "LL", "DL", "LD"), False: ("WZ", "ZW", "ZZ")}
_EXPORT_AGAIN = "export the file again from the chess program, and do not edit it"


class _Entry(NamedTuple):
    """One round on one player's line. `result` is in gacrux's letters."""

    opponent: int
    is_white: bool
    result: str
    is_played: bool


class _Reader:
    def __init__(self, sheet: Sheet, dates: Dates) -> None:
        self.sheet, self.dates, self.past = sheet, dates, Past("a TRF file", preset="chess")
        self.library = trf2json()
        self.library.scores, self.library.gamescores = scoresystem(), []
        self.cards: dict[int, dict[int, _Entry]] = {}
        self.totals: dict[int, Decimal] = {}

    def read(self) -> Past:
        sheet, players = self.sheet, list(self._lines("001"))
        if len(players) > limits.FIGHTERS:
            raise Problem(f"this has more than {limits.FIGHTERS:,} players", "see that it is the right file")
        for line, text in players:
            with sheet.at(line):
                self._player(line, _aligned(text))
        self.past.name = next((text[4:].strip() for _, text in self._lines("012")), "")
        if next(self._lines("013", "310"), None):
            sheet.notes.append("Its teams were not read: each board's game is a match.")
        if not sheet.faults:
            self._games()
            self._weigh_the_ranks()
        return self.past

    def _weigh_the_ranks(self) -> None:
        places = self.past.places
        ranked = sorted((place, -self.totals[int(key)]) for key, place in places.items())
        if all(above[1] <= below[1] for above, below in pairwise(ranked)):
            return
        if all(key == str(place) for key, place in places.items()):
            self.sheet.notes.append("Its ranks only repeat the starting numbers, so points decide the places.")
            places.clear()
        else:
            self.sheet.notes.append(
                "Its final ranks do not follow the points. They are kept, so see that they are right."
            )

    def _lines(self, *codes: str) -> Iterator[tuple[int, str]]:
        return ((line, text) for line, text in enumerate(self.sheet.lines, 1) if text[:3] in codes)

    def _player(self, line: int, text: str) -> None:
        read: dict[str, Any] = {"gameList": [], "currentRound": 0}
        try:
            self.library.parse_trf_player(read, text)
        except (ValueError, ArithmeticError):
            raise Problem("a number on this player's line cannot be read", _EXPORT_AGAIN) from None
        number = self.library.gamescores[-1]["cid"]
        if number in self.cards:
            raise Problem(f"line {self.past.players[str(number)].line} has number {number} too", _EXPORT_AGAIN)
        found, card = self.library.pcompetitors[number], self.cards.setdefault(number, {})
        rating = found["rating"] and found["rating"]["rating"]
        self.past.players[str(number)] = Player(line, text[_NAME].strip(), rating)
        self.past.places |= {str(number): found["rank"]} if found["rank"] else {}
        self.totals[number] = found["gamePoints"]
        for game in read["gameList"]:
            is_white = "result" in game["white"]
            own, other = (game["white"], game["black"])[:: 1 if is_white else -1]
            card[game["round"]] = _Entry(other["cid"] if other else 0, is_white, own["result"], game["played"])

    def _games(self) -> None:
        extra, worth, dates = self._adjustments(), self._worth(), self._round_dates()
        names = {"W": "win", "D": "draw", "L": "loss", "P": "bye"}
        self.past.keys = {f"house_rules.points.{name}": worth[letter] for letter, name in names.items()}

        def points(number: int, day: int) -> Number:
            return exact(worth[self.cards[number][day].result] + extra[number, day])

        for number, card in self.cards.items():
            line = self.past.players[str(number)].line
            with self.sheet.at(line):
                for day, entry in card.items():
                    if not (sides := self._sides(number, day, entry)):
                        continue
                    game = Game(line, tuple(map(str, sides)), day, f"Round {day}", dates.get(day, dates.get(0)))
                    game = _with_result(game, [self.cards[side][day] for side in sides])
                    self.past.games.append(game._replace(points=tuple(points(side, day) for side in sides)))
                total = exact(sum(points(number, day) for day in card) + extra[number, 0])
                if self.totals[number] and abs(total - float(self.totals[number])) > 0.1:
                    raise Problem(f"these results add up to {total}, and not to {self.totals[number]}", _EXPORT_AGAIN)
        self.past.games.sort(key=lambda game: (game.matchday, len(game.players) == 1))

    def _sides(self, number: int, day: int, entry: _Entry) -> tuple[int, ...]:
        """Return a game's players once, from White's line. A round that was missed for no points has none."""
        if not entry.opponent:
            return (number,) if entry.result != "Z" else ()
        other = self.cards.get(entry.opponent, {}).get(day)
        where = f"in round {day} against number {entry.opponent}"
        if other is None or other.opponent != number or entry.opponent == number:
            raise Problem(f"this has a game {where}, whose own line does not have it", _EXPORT_AGAIN)
        has_colours = entry.is_white != other.is_white
        if entry.result + other.result not in _FITTING[entry.is_played] or (entry.is_played and not has_colours):
            raise Problem(f"the result or colour {where} does not fit what their own line says", _EXPORT_AGAIN)
        is_first = entry.is_white if has_colours else number < entry.opponent
        return (number, entry.opponent) if is_first else ()

    def _worth(self) -> dict[str, Number]:
        """Return what each result earns: as the file declares it, or else as its players' totals show."""
        scores, declared = self.library.scores, list(self._lines("162"))
        for line, text in declared:
            with self.sheet.at(line), _as_problem():
                self.library.parse_trf_gamescore({}, text)
        if not declared:
            # Where no system fits, the usual one shows whose total is wrong.
            with suppress(GacruxError):
                scores.update_gamescore(self.library.chessjson, {}, self.library.gamescores, False)
        scores.score["game"] = scores.fill_default_scoresystem("game")

        def points(letter: Any) -> Number:
            return exact(float(letter)) if isinstance(letter, Decimal) else points(scores.score["game"][letter])

        return {letter: points(letter) for letter in "WDLPZ"}

    def _adjustments(self) -> dict[tuple[int, int], float]:
        """Return the points that no result stands for, by player and round. Round 0 is the whole tournament."""
        extra = defaultdict[tuple[int, int], float](float)
        for line, text in self._lines("299"):
            with self.sheet.at(line), _as_problem():
                self.library.parse_trf_abnormal({"teamTournament": False}, text)
        for found in self.library.aatlist:
            for number in found["teams"] if found["att"] == " " else ():
                day = found["round"] if found["round"] in self.cards[number] else 0
                extra[number, day] += float(found["gamePoints"])
        return extra

    def _round_dates(self) -> dict[int, datetime | None]:
        """Return the first day as round 0, and each round's own if the file has them all in their usual order."""
        ends = [(line, text[4:].strip()) for line, text in self._lines("042", "052") if text[4:].strip()]
        self.dates.learn_order(text for _, text in ends)
        read = []
        for line, text in ends:
            with self.sheet.at(line):
                read.append(self.dates.read(text))
        found = {0: min(filter(None, read), default=self.dates.chosen)}
        for _, text in self._lines("132") if found[0] and not self.dates.chosen else ():
            rounds: dict[str, Any] = {}
            self.library.parse_trf_dates(rounds, text)
            with suppress(Problem):
                days = {each["roundNo"]: self.dates.read(each["startTime"].strip()) for each in rounds["rounds"]}
                found |= days if days.get(1) == found[0] and all(days.values()) else {}
        return found


def is_trf(sheet: Sheet) -> bool:
    return any(re.match(r"001 [ 0-9]{3}[0-9] ", text) for text in sheet.lines)


def read_trf(sheet: Sheet, dates: Dates) -> Past:
    return _Reader(sheet, dates).read()


def _aligned(text: str) -> str:
    """Return a player's line with each field in its column. Some programs count a name's bytes, and not its letters."""
    data = text.rstrip().encode()
    name, rest = (data[part].decode(errors="ignore") for part in (_NAME, slice(_NAME.stop, None)))
    for line in (text.rstrip(), f"{text[: _NAME.start]}{name:33}{rest}"):
        line = line.ljust(max(_HEAD, len(line) + (_HEAD - len(line)) % 10))
        if _SHAPE.fullmatch(line):
            return line
    raise Problem("this player's line does not have FIDE's columns, or has an unknown result", _EXPORT_AGAIN)


def _with_result(game: Game, entries: list[_Entry]) -> Game:
    results = [entry.result for entry in entries]
    if len(entries) == 1:
        return game
    if entries[0].is_played:
        return game._replace(score=tuple(_SCORES[result] for result in results))
    return game._replace(is_forfeit=True, winner=game.players[results.index("W")] if "W" in results else None)


@contextmanager
def _as_problem() -> Iterator[None]:
    try:
        yield
    except (GacruxError, ValueError, ArithmeticError, IndexError):
        raise Problem("the points on this line cannot be read", _EXPORT_AGAIN) from None
