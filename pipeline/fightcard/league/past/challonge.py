"""Challonge's JSON, in versions 1 and 2.1 of its API. Their shapes are known only from the code of its clients."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from fightcard.core.faults import Problem
from fightcard.core.outcome import Number
from fightcard.core.scores import games_won, parse_score
from fightcard.core.text import plural, shown
from fightcard.league.past.dates import Dates
from fightcard.league.past.model import Game, Past, Player
from fightcard.league.sheets.grid import Sheet
from fightcard.league.toml_text import Unreadable

_DOWNLOAD_AGAIN = "download the tournament again, whole, with its participants and its matches"


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str = ""


class _Participant(_Part):
    name: str | None = None
    display_name: str | None = None
    username: str | None = None
    final_rank: int | None = None
    group_player_ids: list[str] | None = None


class _Match(_Part):
    round: int = 1
    state: str = "complete"
    player1_id: str | None = None
    player2_id: str | None = None
    winner_id: str | None = None
    forfeited: bool | None = None
    group_id: str | None = None
    completed_at: str | None = None
    scores_csv: str | None = None
    score_in_sets: list[tuple[str, str]] | None = None


class _Tournament(_Part):
    name: str | None = None
    tournament_type: str | None = None
    started_at: str | None = None
    participants: list[_Participant] = []
    matches: list[_Match] = []


def is_json(sheet: Sheet) -> bool:
    return bool(re.match(r"\s*(\[\s*)?\{", "\n".join(sheet.lines[:9])))


def read_challonge(sheet: Sheet, dates: Dates) -> Past:
    tournament = _load("\n".join(sheet.lines))
    if not (tournament.participants and tournament.matches):
        lacking = "matches" if tournament.participants else "participants"
        raise Problem(f"this is not a whole tournament from Challonge: it lists no {lacking}", _DOWNLOAD_AGAIN)
    past, keys = Past("Challonge", tournament.name or ""), dict[str, str]()
    for one in tournament.participants:
        past.players[one.id] = Player(0, one.name or one.display_name or one.username or "")
        past.places |= {one.id: one.final_rank} if one.final_rank else {}
        keys |= dict.fromkeys([one.id, *(one.group_player_ids or ())], one.id)
    played = [match for match in tournament.matches if match.state == "complete"]
    if unplayed := len(tournament.matches) - len(played):
        sheet.notes.append(f"It has {plural(unplayed, 'match', 'matches')} that never finished, which are left out.")
    rounds = _Rounds(tournament)
    for match in sorted(played, key=rounds.order):
        sides = [side for side in (match.player1_id, match.player2_id) if side]
        if not sides or not keys.keys() >= set(sides) or match.winner_id not in (None, *sides):
            raise Problem(f"match {shown(match.id)} names someone who is no participant in it", _DOWNLOAD_AGAIN)
        date = dates.read(match.completed_at or tournament.started_at or "")
        game = Game(0, tuple(keys[side] for side in sides), rounds.matchday(match), rounds.label(match), date)
        past.games.append(_with_result(game, match, keys.get(match.winner_id or "")) if sides[1:] else game)
    return past


def _load(text: str) -> _Tournament:
    try:
        return _Tournament.model_validate(_unwrapped(json.loads(text)))
    except json.JSONDecodeError as error:
        raise Unreadable(error.lineno, "this JSON is damaged or cut short", _DOWNLOAD_AGAIN) from None
    except ValidationError as error:
        where = ", ".join(map(str, error.errors()[0]["loc"]))
        raise Problem(f"this is not as Challonge writes it, at {shown(where)}", _DOWNLOAD_AGAIN) from None
    except (TypeError, AttributeError, LookupError, ValueError, RecursionError):
        raise Problem("this JSON is not a tournament from Challonge", _DOWNLOAD_AGAIN) from None


def _unwrapped(data: Any) -> dict[str, Any]:
    """Return the tournament, with plain lists of its participants and its matches."""
    pages = data if isinstance(data, list) else [data]
    if not all("data" in page for page in pages):
        (found,) = (page.get("tournament", page) for page in pages)
        wrappers = {"participants": "participant", "matches": "match"}
        return {**found, **{key: [one.get(name, one) for one in found.get(key, ())] for key, name in wrappers.items()}}
    parts: dict[str, dict[str, Any]] = {"tournament": {}, "participant": {}, "match": {}}
    for item in (item for page in pages for item in _items(page)):
        own = {"id": item["id"], **item["attributes"], **item["attributes"].get("timestamps", {})}
        linked = item.get("relationships") or own.get("relationships") or {}
        scorers = [each["participant_id"] for each in own.get("points_by_participant") or ()]
        for side, scorer in zip(("player1", "player2"), (*scorers, None, None), strict=False):
            own.setdefault(f"{side}_id", (linked.get(side, {}).get("data") or {}).get("id", scorer))
        own.setdefault("completed_at", own.get("updated_at"))
        parts.setdefault(item["type"], {})[item["id"]] = own
    about: dict[str, Any] = next(iter(parts["tournament"].values()), {})
    return {**about, "participants": [*parts["participant"].values()], "matches": [*parts["match"].values()]}


def _items(page: Any) -> Iterator[Any]:
    yield from page["data"] if isinstance(page["data"], list) else [page["data"]]
    yield from page.get("included", ())


class _Rounds:
    """Challonge counts a lower bracket's rounds from -1 down, and calls a match for third place round 0."""

    def __init__(self, tournament: _Tournament) -> None:
        numbers = [match.round for match in tournament.matches if not match.group_id]
        self._last, self._has_lower = max(numbers, default=0), min(numbers, default=0) < 0
        self._is_bracket = self._has_lower or "elimination" in (tournament.tournament_type or "")
        self._days = {key: day for day, key in enumerate(sorted(set(map(self.order, tournament.matches))), 1)}

    def order(self, match: _Match) -> tuple[int, float]:
        if match.group_id:
            return 0, match.round
        if match.round in (0, self._last):
            return 2, match.round
        # Those who lose in the upper bracket's round n drop into the lower bracket's round 2n - 2.
        return 1, 0.5 - match.round if match.round < 0 else 2 * match.round - 2

    def matchday(self, match: _Match) -> int:
        return self._days[self.order(match)]

    def label(self, match: _Match) -> str:
        if match.group_id:
            return f"Groups, round {match.round}"
        if match.round <= 0:
            return f"Lower round {-match.round}" if match.round else "Third place"
        if self._is_bracket and match.round == self._last:
            return "Grand final" if self._has_lower else "Final"
        return f"{'Upper round' if self._has_lower else 'Round'} {match.round}"


def _with_result(game: Game, match: _Match, winner: str | None) -> Game:
    """The winner is trusted over the score, which hosts often leave at 0-0."""
    if match.forfeited:
        return game._replace(winner=winner, is_forfeit=True)
    score = _score(match)
    leader = game.players[score.index(max(score))] if len(set(score)) == 2 else None
    is_telling = leader == winner or (leader is None and any(score))
    return game._replace(winner=winner, score=score if is_telling else ())


def _score(match: _Match) -> tuple[Number, ...]:
    """Return a single game's score, or how many games each side won."""
    sets = match.score_in_sets or []
    for text in filter(None, (match.scores_csv or "").replace(" ", "").split(",")):
        if not (found := re.fullmatch(r"(-?[0-9.]+)-(-?[0-9.]+)", text)):
            raise Problem(f"match {shown(match.id)} has the score {shown(text)}", _DOWNLOAD_AGAIN)
        sets.append((found[1], found[2]))
    games = [(parse_score(first), parse_score(second)) for first, second in sets]
    return games_won(games) if games[1:] else next(iter(games), ())
