"""Bringing a finished tournament in from another program's file."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from hashlib import sha256
from typing import Annotated, Any

from fightcard.actions.arguments import Pairs, Pasted, Upload
from fightcard.actions.configuring import Keys, read_keys
from fightcard.actions.importing import Columns, Encoding
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import Context, Plan
from fightcard.actions.recognising import Acquaintances
from fightcard.actions.starting import Address, Title
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem, reading_field
from fightcard.core.fields import parse_choice, parse_words
from fightcard.core.ids import MatchId
from fightcard.core.text import first_few, folded, listing, plural, shorten
from fightcard.core.times import display
from fightcard.core.values import Instant, OneOf
from fightcard.league.editing import with_keys
from fightcard.league.history import PastMatch
from fightcard.league.past.columns import KEYS
from fightcard.league.past.dates import ORDERS, Dates
from fightcard.league.past.model import Game, Past
from fightcard.league.past.read import read_past
from fightcard.league.paths import TOURNAMENTS, FileKind, Place, is_clutter, place_of
from fightcard.league.presets import PRESETS
from fightcard.league.progress import Progress
from fightcard.league.settings import FORMAT
from fightcard.league.sheets.grid import Sheet
from fightcard.league.writing import to_toml
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.entry import Entry

_GAME = "reported"
# Only these keys of a preset describe a game that is over.
_DESCRIBING = ("game_name", "words", *(f"house_rules.{key}" for key in ("points", "sides", "best", "forfeit_score")))
_PLAYED_ELSEWHERE = {name: preset.label for name, preset in PRESETS.items() if preset.game == _GAME}


class _Day(Instant):
    """The hour of a past tournament hardly matters, so a bare date means its noon."""

    def read(self, value: object, zone_name: str = "UTC") -> datetime:
        is_bare = re.fullmatch(r"\d{4}-\d\d-\d\d", str(value))
        return super().read(f"{value} 12:00" if is_bare else value, zone_name)


File = Annotated[
    Upload, Pasted(limits.HOST_FILE_BYTES), About("Results", "A CSV sheet, a TRF file or Challonge’s JSON.")
]
Played = Annotated[
    str | None, OneOf(_PLAYED_ELSEWHERE), About("What was played", "It gives the words and the points.", metavar="NAME")
]
When = Annotated[datetime | None, _Day("past"), About("Date", "When it was played, if the file does not say.")]
DateOrder = Annotated[
    str | None, OneOf(ORDERS), About("Dates begin with", "For a file whose dates could be either.", metavar="ORDER")
]
Known = Annotated[
    Pairs,
    About("Who is who", "A name in the file, and who that is here, or the word `new`.", metavar="NAME=WHO"),
]


@offered(
    Offer(
        "Bring in a past tournament",
        "league",
        help="From a sheet, a chess program or Challonge. It counts in ratings and rankings.",
        omits=["keys"],
        folds=["date", "dates", "player", "column", "encoding"],
    )
)
def import_results(
    context: Context,
    id_: Address,
    file: File,
    keys: Keys = (),
    *,
    name: Title = None,
    preset: Played = None,
    date: When = None,
    dates: DateOrder = None,
    player: Known = (),
    column: Columns = (),
    encoding: Encoding = None,
) -> Plan:
    context.require_readable()
    folder = f"{TOURNAMENTS}/{id_}/"
    if any(path.lower().startswith(folder) and not is_clutter(path) for path in context.snapshot.files):
        raise Problem(f"there is a tournament `{id_}` already", "choose another id", field="id")
    if date and date > context.now:
        raise Problem("this date is still to come", "give the day on which it was played", field="date")
    with reading_field("column"):
        named = {parse_choice(key, KEYS): heading for key, heading in column}
    sheet, past = read_past(*file, Dates(context.league.settings.timezone, dates, date), named, encoding)
    if (preset or past.preset) == "chess":
        past.games = list(map(_as_in_chess, past.games))
    known = Acquaintances(context.league, past.players.values(), dict(player))
    ids, roster = _roster(id_, sheet, past, known)
    history, (first, last) = _history(id_, sheet, past, ids, context.now)
    sheet.require_sound()

    title = name or shorten(past.name, limits.NAME_LENGTH) or id_.replace("-", " ").title()
    files = {**_settings(id_, title, past, preset, read_keys(keys)), **roster, **history}
    files[Place(FileKind.PROGRESS, id_).path()] = Progress.begin(first, sha256(file.data).hexdigest()).to_bytes()
    places = {ids[key]: place for key, place in past.places.items()}
    finish = {"kind": "finish", "date": last, "reason": f"It was imported from {past.source}.", "places": places}
    # The finish lists the matches that came before it, so that none can be slipped in afterwards.
    finish["after"] = [str(place.match) for path in history if (place := place_of(path))]
    files[Place(FileKind.RULINGS, id_).path()] = to_toml({"rulings": [finish]}).encode()
    league_state = context.state_with(files)
    state = league_state.states[id_]
    preview = [*_summary(state, past, first), *_who_is_who(past, ids, known)]
    plan = Plan({**files, **league_state.new_files(id_)}, preview, sheet.notes)
    return plan.in_words(state.tournament.words.keeping(one.name for one in past.players.values()))


def _as_in_chess(game: Game) -> Game:
    """Read 0-0 as an arbiter means it: both forfeited, and neither earns the half point of a draw."""
    return game._replace(score=(), is_forfeit=True) if game.score == (0, 0) and not game.points else game


def _settings(
    tournament: str, title: str, past: Past, preset: str | None, given: Mapping[str, Any]
) -> dict[str, bytes]:
    path, chosen = Place(FileKind.TOURNAMENT, tournament).path(), preset or past.preset
    usual = {
        key: value for key, value in (PRESETS[chosen].keys if chosen else {}).items() if key.startswith(_DESCRIBING)
    }
    stage = {"format": "open", "imported": past.source}
    base = {"format": FORMAT, "name": title, "game": _GAME, "schedule": {"pace": "live"}, "stages": [stage]}
    size = {"max_fighters": max(len(past.players), 2)}
    return {path: with_keys(path, to_toml(base | size).encode(), {**usual, **past.keys, **given})}


def _roster(tournament: str, sheet: Sheet, past: Past, known: Acquaintances) -> tuple[dict[str, str], dict[str, bytes]]:
    """Return each player's id by their key in the file, and their roster files."""
    ids, files = {}, {}
    for key, player in past.players.items():
        with sheet.at(player.line):
            name = parse_words(player.name, limits.NAME_LENGTH)
            fighter = ids[key] = known.id_for(player._replace(name=name))
            table = known.returning(fighter) or {"name": name}
            entry = Entry.parse(table | ({"rating": player.rating} if player.rating else {}))
            path = Place(FileKind.ROSTER, tournament, name=fighter).path()
            files[path] = to_toml(entry.model_dump(exclude_defaults=True)).encode()
    return ids, files


def _history(
    tournament: str, sheet: Sheet, past: Past, ids: Mapping[str, str], now: datetime
) -> tuple[dict[str, bytes], tuple[datetime, datetime]]:
    """Return the matches' files, and the dates of the first and the last."""
    dated = [min(game.date, now) for game in past.games if game.date]
    if not dated:
        sheet.notes.append("The file has no dates, so it is dated today. Ratings take tournaments in order of date.")
    first, bouts, files = min(dated, default=now), Counter[int](), {}
    for game in past.games:
        with sheet.at(game.line):
            # Our own sheet has a match's deadline, and a score may stand before that.
            if game.date and (game.date - now).days > 0 and not past.players[game.players[0]].id:
                raise Problem(f"this is dated {game.date:%Y-%m-%d}, which is still to come", "mend the date")
            if ids.keys() >= set(game.players):
                bouts[game.matchday] += 1
                path = Place(FileKind.HISTORY, tournament, MatchId(game.matchday, bouts[game.matchday])).path()
                files[path] = _match_file(game, ids, min(game.date or first, now))
    return files, (first, max(dated, default=now))


def _match_file(game: Game, ids: Mapping[str, str], date: datetime) -> bytes:
    optional = {
        "round": game.round,
        "score": game.score,
        "winner": game.winner and ids[game.winner],
        "ending": game.is_forfeit and "forfeit",
        "points": game.points,
    }
    table = {"fighters": [ids[player] for player in game.players], "date": date}
    table |= {key: list(value) if isinstance(value, tuple) else value for key, value in optional.items() if value}
    PastMatch.parse(table)
    return to_toml(table).encode()


def _summary(state: TournamentState, past: Past, first: datetime) -> Iterator[str]:
    tournament, scale = state.tournament, state.tournament.config.house_rules.scale
    byes = sum(len(game.players) < 2 for game in past.games)
    forfeits = sum(game.is_forfeit for game in past.games)
    counts = [plural(len(past.players), "fighter"), plural(len(past.games) - byes - forfeits, "match", "matches")]
    counts += [plural(number, noun) for number, noun in ((byes, "bye"), (forfeits, "forfeit")) if number]
    days = plural(len({game.matchday for game in past.games}), "matchday")
    yield f"{tournament.config.name}, from {past.source}: {listing(counts)}, over {days}."
    yield f"It began on {display(first, tournament.timezone)}."
    yield f"A win earns {scale.win}, and a draw {scale.draw}."
    if past.keys.get("house_rules.best"):
        yield "The lowest score wins, as its winners show."
    places = [f"{place}. {tournament.entry(fighter).name}" for fighter, place in state.placings.items()]
    by = "points"
    if past.places:
        by = "the file" if len(past.places) == len(past.players) else "its final, and then points"
    yield f"The places, by {by}: {', '.join(first_few(places, 8))}."


def _who_is_who(past: Past, ids: Mapping[str, str], known: Acquaintances) -> Iterator[str]:
    same, new = list[str](), list[str]()
    for key, fighter in ids.items():
        name, here = past.players[key].name, known.names.get(fighter)
        if here and folded(here) != folded(name):
            yield f"“{name}” is taken to be {here}, who is in the league already."
        else:
            (same if here else new).append(name)
    for names, what in ((same, "In the league already"), (new, "New to the league")):
        if names:
            yield f"{what}: {'; '.join(names)}."
