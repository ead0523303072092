"""A sheet with a row for each match."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.fields import parse_halves, parse_whole
from fightcard.core.ids import parse_id
from fightcard.core.outcome import Number
from fightcard.core.scores import parse_score
from fightcard.core.text import folded, listing, plural, shown
from fightcard.league.past.cells import BYE, DRAW, FORFEIT, Told, read_result
from fightcard.league.past.columns import find_columns, is_own
from fightcard.league.past.dates import Dates
from fightcard.league.past.model import Game, Past, Player
from fightcard.league.sheets.grid import MOST_TITLE_ROWS, Sheet, SheetRow
from fightcard.league.sheets.headers import words
from fightcard.league.sheets.rows import parse_rating, parse_yes, plain_number
from fightcard.league.toml_text import Unreadable

_HEADINGS = "head the columns as in `Round, Player 1, Score 1, Player 2, Score 2` or `White, Result, Black`"
_ROUND_NUMBER = re.compile(r"(?:round|rd\.?|r|week|(?:match)?day|heat|race)? ?#?([0-9]{1,4})(?:\.0+)?", re.IGNORECASE)
_FINAL = re.compile(r"(grand )?finals?( reset)?(, game [0-9]+)?", re.IGNORECASE)
_THIRD = re.compile(r"(third|3rd)[- ]place\b.*|bronze.*", re.IGNORECASE)
_UNPLAYED = ("forfeit", "walkover", "awarded")


def read_results(sheet: Sheet, dates: Dates, named: Mapping[str, str]) -> Past:
    _find_table(sheet, named)
    dates.learn_order(sheet.cell(row, "date") for row in sheet.rows)
    return _Rows(sheet, dates).read()


def _find_table(sheet: Sheet, named: Mapping[str, str]) -> None:
    tries = list(_headings(sheet, named))
    if not tries:
        cause = "no row of headings says who played and how it ended" if any(sheet.lines) else "this file is empty"
        raise Unreadable(0, cause, f"{_HEADINGS}; or name each `column`, such as player1, with its heading")
    separator, sheet.headings, sheet.columns = max(tries, key=lambda one: len(one[2]))
    if unknown := [heading for key, heading in named.items() if key not in sheet.columns and heading != "-"]:
        raise Unreadable(sheet.headings.line, f"no column is headed {shown(unknown[0])}", "give its heading, whole")
    rows = list(islice(sheet.split(separator), limits.MATCHES + MOST_TITLE_ROWS))
    sheet.rows = [row for row in rows if row.line > sheet.headings.line and row.cells != sheet.headings.cells]
    if len(sheet.rows) > limits.MATCHES:
        raise Unreadable(0, f"this has more than {limits.MATCHES:,} rows, the most allowed", "split it in two")
    for row in (row for row in rows if row.line < sheet.headings.line):
        if sheet.cell(row, "player1") and sheet.cell(row, "player2"):
            raise Unreadable(row.line, "this row looks like a match, but is above the headings", "move it below them")
        sheet.note_title(row)
    sheet.drop_total()
    if not is_own(sheet.headings.cells):
        sheet.note_unread()


def _headings(sheet: Sheet, named: Mapping[str, str]) -> Iterator[tuple[str, SheetRow, dict[str, int]]]:
    for separator in sheet.separators:
        rows: list[SheetRow] = []
        with suppress(Unreadable):
            rows += islice(sheet.split(separator), MOST_TITLE_ROWS)
        for row in rows:
            try:
                columns = find_columns(row.cells, named)
            except Problem as problem:
                raise Unreadable(row.line, problem.message, problem.remedy, problem.ways) from None
            if {"player1", "player2"} <= columns.keys() and columns.keys() & {"result", "score1", "winner"}:
                yield separator, row, columns
                break


class _Rows:
    def __init__(self, sheet: Sheet, dates: Dates) -> None:
        self.sheet, self.dates, self.is_own = sheet, dates, is_own(sheet.headings.cells)
        self.past = Past("a sheet")
        self.sides = [side for side in range(1, limits.SIDES + 1) if f"player{side}" in sheet.columns]

    def read(self) -> Past:
        sheet, past, label, date, left_out = self.sheet, self.past, "", self.dates.chosen, 0
        if "white" in words(sheet.headings.cells[sheet.columns["player1"]]):
            past.preset = "chess"
        for row in sheet.whole_rows():
            with sheet.at(row.line):
                # A round or a date that stands only on its first row, as a merged cell does, holds until the next.
                label = sheet.cell(row, "round") or label
                date = self.dates.read(sheet.cell(row, "date") or sheet.cell(row, "deadline")) or date
                if self.is_own and not self._counts(row):
                    left_out += 1
                elif len(filled := [cell for cell in row.cells if cell]) == 1 and _ROUND_NUMBER.fullmatch(filled[0]):
                    label = filled[0]
                else:
                    past.games.append(self._game(row)._replace(round=label, date=date))
        if left_out:
            sheet.notes.append(f"It has {plural(left_out, 'row')} with no result that counts, which are left out.")
        self._settle_who_wins()
        self._learn_the_points()
        self._number_the_rounds()
        self._place_the_finalists()
        return past

    def _counts(self, row: SheetRow) -> bool:
        cell = self.sheet.cell
        is_gone = cell(row, "superseded_by") in ("rematch", "not-needed") or not cell(row, "ending")
        return cell(row, "state") == "played" and not is_gone and any(cell(row, f"id{side}") for side in self.sides)

    def _game(self, row: SheetRow) -> Game:
        cell = self.sheet.cell
        names = {side: cell(row, f"player{side}") for side in self.sides}
        present = [side for side, name in names.items() if name and (self.is_own or not BYE.fullmatch(name))]
        players = tuple(self._player(row, side) for side in present)
        if len(set(players)) < len(players):
            raise Problem("this row has the same player twice", "give two players of one name each an initial")
        game = Game(row.line, players, parse_whole(cell(row, "matchday"), 1, limits.MATCHES) if self.is_own else 0)
        game = game._replace(points=self._scores(row, present, "points"))
        if len(players) < 2:
            if not players or not (self.is_own or any(map(BYE.fullmatch, row.cells))):
                raise Problem("this row does not name two players", "fill it in, or write `bye` for the opponent")
            earned = cell(row, f"score{present[0]}") or cell(row, "result").partition("-")[0].strip()
            is_half = self.past.preset == "chess" and earned in ("½", "1/2", "0.5", "0,5", "0")
            return game._replace(points=(parse_score(earned),)) if is_half else game
        return self._own_result(row, game, present) if self.is_own else self._result(row, game, present)

    def _player(self, row: SheetRow, side: int) -> str:
        name, own_id = (self.sheet.cell(row, f"{key}{side}") for key in ("player", "id"))
        key = own_id or folded(" ".join(name.split()))
        if key not in self.past.players:
            rating = parse_rating(self.sheet.cell(row, f"rating{side}"))
            self.past.players[key] = Player(row.line, name, rating, own_id and parse_id(own_id))
        return key

    def _own_result(self, row: SheetRow, game: Game, present: list[int]) -> Game:
        cell = self.sheet.cell
        game = game._replace(winner=self._winner(cell(row, "winner"), game))
        if cell(row, "ending") in _UNPLAYED:
            return game._replace(is_forfeit=True)
        # What one side of a fight has taken is the other's score.
        score = self._scores(row, present, "score") or self._scores(row, present, "taken")[::-1]
        is_telling = game.winner or not score or score.count(max(score)) > 1 or len(score) > 2
        return game._replace(score=score if is_telling else ())

    def _result(self, row: SheetRow, game: Game, present: list[int]) -> Game:
        cell = self.sheet.cell
        told = [Told(self._scores(row, present, "score"))]
        for key in ("result", "verdict", "winner"):
            if text := cell(row, key):
                is_name = folded(text) in game.players or (key == "winner" and not DRAW.fullmatch(text))
                named = self._winner(text, game) if is_name else None
                told.append(Told(winner=game.players.index(named)) if named else read_result(text))
        scores = {one.score for one in told if one.score}
        winners = {one.winner for one in told if one.winner is not None or one.is_draw}
        if len(scores) > 1 or len(winners) > 1 or any(len(score) != len(present) for score in scores):
            raise Problem("this row's cells do not agree on the result", "mend the one that is wrong")
        score, winner, mark = next(iter(scores), ()), next(iter(winners), None), cell(row, "forfeit")
        if None in winners and len(set(score)) > 1:
            raise Problem("this row says both that it was a draw, and that it was not", "mend the cell that is wrong")
        is_forfeit = any(one.is_forfeit for one in told) or bool(mark and (FORFEIT.fullmatch(mark) or parse_yes(mark)))
        if not (score or winners or any(one.is_forfeit and set(cell(row, "result")) <= set("-–−:/ ") for one in told)):
            raise Problem("this row does not say how the match ended", "give its score or winner, or delete the row")
        if is_forfeit and winner is None and len(set(score)) > 1:
            winner = score.index(max(score))
        named = None if winner is None else game.players[winner]
        return game._replace(score=() if is_forfeit else score, winner=named, is_forfeit=is_forfeit)

    def _scores(self, row: SheetRow, present: list[int], kind: str) -> tuple[Number, ...]:
        cells = [self.sheet.cell(row, f"{kind}{side}") for side in present]
        if any(cells) and not all(cells):
            raise Problem("this row has a score for only some of its players", "give one for each")
        return tuple(parse_score(plain_number(cell)) for cell in cells if cell)

    def _winner(self, text: str, game: Game) -> str | None:
        key = folded(" ".join(text.split()))
        if text and key not in game.players:
            names = listing((self.past.players[player].name for player in game.players), "or")
            raise Problem(f"the winner, {shown(text)}, is not in this match", f"write {names}, or `draw`")
        return key or None

    def _settle_who_wins(self) -> None:
        """Where every winner has the lower score, the lowest is best. Otherwise such a row is a slip."""
        told = [game for game in self.past.games if game.winner and len(set(game.score)) > 1]
        won_by = [game.score[game.players.index(game.winner or "")] for game in told]
        behind = [game for game, score in zip(told, won_by, strict=True) if score < max(game.score)]
        lowest_won = all(score == min(game.score) for game, score in zip(told, won_by, strict=True))
        if lowest_won and len(told) > 1:
            self.past.keys["house_rules.best"] = "lowest"
        elif not self.is_own:
            for game in behind:
                self.sheet.fault(game.line, "this row's winner does not have the best score", "mend one or the other")

    def _learn_the_points(self) -> None:
        """Take a win and a draw to be worth what they earned in our own sheet, if that was always the same."""
        pairs = [game for game in self.past.games if len(game.points) == 2 and not game.is_forfeit]
        for key, is_won in (("win", True), ("draw", False)):
            earned = {max(game.points) for game in pairs if bool(game.winner) == is_won}
            if len(earned) == 1:
                with suppress(Problem):
                    self.past.keys[f"house_rules.points.{key}"] = parse_halves(earned.pop(), limits.MATCH_POINTS)

    def _number_the_rounds(self) -> None:
        """Rounds keep their numbers if all have one. Otherwise they count in the order of their dates and rows."""
        games = self.past.games
        numbers = [_ROUND_NUMBER.fullmatch(game.round) for game in games]
        if not self.is_own:
            in_order = sorted(games, key=lambda game: game.date or 0) if all(game.date for game in games) else games
            days = {day: number for number, day in enumerate(dict.fromkeys(map(_round_of, in_order)), 1)}
            is_numbered = all(number and int(number[1]) for number in numbers)
            for index, (game, number) in enumerate(zip(games, numbers, strict=True)):
                label = f"Round {int(number[1])}" if number and not game.round[0].isalpha() else game.round
                day = int(number[1]) if number and is_numbered else days[_round_of(game)]
                games[index] = game._replace(matchday=day, round=label)
        games.sort(key=lambda game: game.matchday)

    def _place_the_finalists(self) -> None:
        games = self.past.games
        for first, title in ((1, _FINAL), (3, _THIRD)):
            deciders = [game for game in games if title.fullmatch(game.round)]
            if len({frozenset(game.players) for game in deciders}) == 1 and len(self.past.places) == first - 1:
                self.past.places |= _places(deciders[-1], first, "house_rules.best" in self.past.keys)


def _round_of(game: Game) -> object:
    return game.round.casefold() or (game.date and game.date.date())


def _places(game: Game, first: int, is_lowest_best: bool) -> dict[str, int]:
    """Return the places that a final decides. Those who are level in it share one."""
    scores = game.score or (0,) * len(game.players)
    sides = zip(game.players, scores, strict=True)
    merit = {player: (player == game.winner, -score if is_lowest_best else score) for player, score in sides}
    return {player: first + sum(other > own for other in merit.values()) for player, own in merit.items()}
