"""The files that a new tournament starts from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, time, timedelta
from itertools import cycle
from typing import Any
from zlib import crc32

from fightcard.core.ids import MatchId
from fightcard.core.times import Duration, iso, zone
from fightcard.formats.contract import TableFormat
from fightcard.formats.registry import FORMATS
from fightcard.formats.tiebreaks import tiebreaks_for
from fightcard.league.model import Tournament
from fightcard.league.paths import FileKind, Place, place_of
from fightcard.league.settings import FORMAT
from fightcard.league.writing import to_toml
from fightcard.rulebook.contract import Rulebook

# The stages are as tournament.toml holds them.
Stages = Sequence[Mapping[str, Any]]

DEFAULT_SEED = "pick your own words"
_EVENING = time(18)
_TURN_LENGTHS = ("1d", "12h", "6h", "3h", "2h", "60m", "30m", "10m")
# A practice tournament is a bracket of four with its last place free. A bye keeps its bout's number and each seed has
# one path, so the sample files fit whoever takes that place, whatever the orders and the seed.
_SAMPLE_FIGHTERS = 3
_FREE_BOUT, _OTHER_BOUT, _FINAL = MatchId(1, 1), MatchId(1, 2), MatchId(2, 1)
# Each has two underscores, so that it can be nobody's GitHub account.
_VOTERS = tuple(f"sample_fan_{number}" for number in range(1, 7))

_REAL = """\
# The draw is made when sign-ups close, and freezes all of this but names, voters, spectators and items.
# After that, `fightcard rule` moves deadlines. A line that starts with # is switched off.
format = {format}
{name}
game = "{game}"
# description = "A line or two for the top of its page."

# A time with no Z or offset is in the league's time zone, which is {zone}.
signups_close = {close}
# max_fighters = 64               # for those who sign up themselves
# seeding = ["anvil", "briar"]    # these lead the draw, and the rest follow by lot
# beacon = "practice"             # for a rehearsal: it works offline, and anyone can foresee it
# spectators = ["A Name"]         # outsiders who have signed up to watch
{dice}{votes}
[schedule]
first = {first}
every = "7d"                      # m, h, d or w. In place of these two lines: deadlines = [ …, … ]
grace = "1h"                      # from each deadline to its reveal
{turn}{sessions}

{stages}
[house_rules]
{house_rules}
# Each fighter is a file in roster/, such as roster/anvil.toml. Players sign up on the site, or
# `fightcard import {id} sign-ups.csv` writes the files, or you do:
#
{entry}
"""
_LIVE = """\
# This is live play: `fightcard start {id}` closes sign-ups and makes the draw, and every score counts at once.
# The draw freezes all of this but names. A line that starts with # is switched off.
format = {format}
{name}
game = "{game}"
# description = "A line or two for the top of its page."
# max_fighters = 64               # for those who sign up themselves
# seeding = ["anvil", "briar"]    # these lead the draw, and the rest follow by lot

[schedule]
pace = "live"

{stages}
[house_rules]
{house_rules}"""
_TIEBREAKS = """\
# A tie across a qualifying line that the tie-breaks do not settle waits for your ruling. The choices:
# {}
# tiebreaks = ["head-to-head", "wins"]
"""
_DICE = '# dice = "host"                   # you throw real dice, and players take your word for them\n'
_TURN = '# With orders = "each-round" under [house_rules], add the time from one turn to the next: turn = "1d"\n'
_VOTES = """\
# follows = "last-season"         # You Fail It! in that tournament bars a fighter from this one
# voting = "ballots"              # players vote on the site. Without this, you enter them: `fightcard poll`
# voters = ["a-login"]            # GitHub accounts that may cast a ballot, beside those on the roster
# items = [{ name = "Cape", price = 3000 }]   # the shop, in Roost Points
"""
_PRACTICE = """\
# A practice tournament: its fighters are invented, its deadlines have passed, and it needs no network.
#   fightcard run --preview    plays it and keeps nothing, so you can change any file and look again
#   fightcard run              plays it and keeps the results; delete results/ to start afresh
#
{advice}
format = {format}
{name}
game = "{game}"

# Every die and lot follows from this text, so the same seed gives the same results.
{seed}
signups_close = {close}
seeding = [{seeding}]
{votes}
[schedule]
first = {first}
every = "1d"
{sessions}

{stages}
[house_rules]
{house_rules}"""
_FREE_PLACE = """\
# The bracket has one place free, against {top}. To take it, save this as roster/hero.toml:
#
{entry}
#
"""
_WHOLE_SEASON = "# Its sample files fit this field and these stages. {}"
_PRACTICE_ORDERS = """\
# Then copy orders/{final}/{top}.toml to orders/{free}/hero.toml, and change its numbers. If you win,
# the final needs orders/{final}/hero.toml too. The sample fighters have orders for every bout that
# they might fight."""
_PRACTICE_BALLOTS = """\
# The votes are in ballots/, a file each: for = "hero" in ballots/{free}/{voter}.toml is one for you.
# Every sample fighter has votes in the final, so that any of them can reach it."""
_PRACTICE_REPORTS = """\
# Then delete results/, if it is there, and enter the score: `fightcard result {id} {free} hero=2 {top}=1`.
# If you win, the final waits for its score too."""


def usual_dates(now: datetime, zone_name: str) -> tuple[datetime, datetime]:
    """Return a close of sign-ups in two weeks and a first deadline a week later, as local times with no zone."""
    evening = datetime.combine(now.astimezone(zone(zone_name)).date(), _EVENING)
    return evening + timedelta(weeks=2), evening + timedelta(weeks=3)


def new_tournament(
    tournament: str, name: str, game: Rulebook, stages: Stages, now: datetime, zone_name: str
) -> dict[str, bytes]:
    close, first = (moment.isoformat() for moment in usual_dates(now, zone_name))
    offset = "Z" if zone_name == "UTC" else ""
    text = _REAL.format(
        **_common(name, game),
        id=tournament,
        zone=zone_name,
        close=close + offset,
        first=first + offset,
        dice=_DICE if game.throws_dice and not game.throws_dice_each_turn else "",
        turn=_TURN if "orders" in type(game.house_rules).model_fields else "",
        votes=_VOTES if game.crowd else "",
        stages=_stages(stages, game),
        entry=_commented(f'name = "Anvil"\ngithub = "anvil-player"   # optional\n{game.starter.entry}'),
    )
    return {Place(FileKind.TOURNAMENT, tournament).path(): text.encode()}


def turn_keys(turns: int, every: Duration | None) -> dict[str, str]:
    """Return a schedule's keys for matches of so many turns: a day each, unless `every` leaves less time than that."""
    if turns == 1:
        return {}
    if every is None:
        return {"schedule.turn": "1d", "schedule.every": f"{7 * -(-turns // 7)}d"}
    lengths = [Duration.parse(length) for length in _TURN_LENGTHS]
    turn = next((length for length in lengths if length.span * turns <= every.span), lengths[-1])
    return {"schedule.turn": str(turn)} | ({"schedule.grace": "5m"} if turn.unit == "m" else {})


def live_tournament(tournament: str, name: str, game: Rulebook, stages: Stages) -> dict[str, bytes]:
    text = _LIVE.format(**_common(name, game), id=tournament, stages=_stages(stages, game))
    return {Place(FileKind.TOURNAMENT, tournament).path(): text.encode()}


def practice_tournament(
    tournament: str, name: str, game: Rulebook, stages: Stages, now: datetime, seed: str
) -> dict[str, bytes]:
    """Return a practice tournament's files.

    With `stages`, it has every sample fighter and no file for any match yet. Without them, it is ready to run.
    """
    fighters = list(game.starter.roster)[: None if stages else _SAMPLE_FIGHTERS]
    close = datetime.combine(now.date() - timedelta(days=30), _EVENING, UTC)
    files = {
        Place(FileKind.ROSTER, tournament, name=one).path(): to_toml(game.starter.roster[one]).encode()
        for one in fighters
    }
    files[Place(FileKind.TOURNAMENT, tournament).path()] = _PRACTICE.format(
        **_common(name, game),
        advice=_WHOLE_SEASON.format(_how_to_play(game)) if stages else _how_to_join(tournament, game, fighters[0]),
        seed=to_toml({"seed": seed}).strip(),
        close=iso(close),
        first=iso(close + timedelta(days=1)),
        seeding=_quoted(*fighters),
        votes=f'voting = "ballots"\nvoters = [{_quoted(*_VOTERS)}]\n' if game.crowd else "",
        stages=_stages(stages or [{"format": "knockout"}], game),
    ).encode()
    return files if stages else files | _sample_hand_ins(tournament, game, fighters)


def is_sample(tournament: Tournament, path: str) -> bool:
    """Tell whether a file is a practice's sample. There is one for all that may happen, so some always go unused."""
    place = place_of(path)
    return bool(tournament.config.seed and place and place.name in (*tournament.game.starter.roster, *_VOTERS))


def _how_to_play(game: Rulebook) -> str:
    if 2 in game.sides and not game.asks:
        return "To add a fighter, start one without --format."
    return f"To play it yourself: `fightcard try {game.id}`."


def _how_to_join(tournament: str, game: Rulebook, top: str) -> str:
    inputs = {
        _PRACTICE_ORDERS: game.starter.orders,
        _PRACTICE_REPORTS: game.starter.scores,
        _PRACTICE_BALLOTS: game.crowd,
    }
    then = next((advice for advice, applies in inputs.items() if applies), "# Its matches need no other file.")
    entry = _commented(f'name = "Hero"\n{game.starter.entry}')
    return (_FREE_PLACE + then).format(
        id=tournament, top=top, entry=entry, free=_FREE_BOUT, final=_FINAL, voter=_VOTERS[0]
    )


def _sample_hand_ins(tournament: str, game: Rulebook, fighters: list[str]) -> dict[str, bytes]:
    top, *others = fighters
    files: dict[str, bytes] = {}
    if game.starter.orders:
        orders = dict(zip(reversed(fighters), cycle(game.starter.orders)))
        for match, possible in ((_FREE_BOUT, [top]), (_OTHER_BOUT, others), (_FINAL, fighters)):
            files |= {
                Place(FileKind.ORDERS, tournament, match, one).path(): to_toml(orders[one]).encode() for one in possible
            }
    if game.crowd:
        for match, choices in ((_OTHER_BOUT, [*others, others[0]]), (_FINAL, fighters)):
            for voter, fighter in zip(_VOTERS, cycle(choices)):
                files[Place(FileKind.BALLOT, tournament, match, voter).path()] = to_toml({"for": fighter}).encode()
    if game.starter.scores:
        for match, pair in ((_OTHER_BOUT, others), (_FINAL, [top, others[0]])):
            files |= sample_reports(tournament, match, pair, sorted(game.starter.scores[0], reverse=True))
    return files


def sample_reports(tournament: str, match: MatchId, fighters: Sequence[str], score: Sequence[int]) -> dict[str, bytes]:
    """Return one report from each fighter, all with the same score. A heat's is made up, since `score` is a pair."""
    if len(fighters) > len(score):
        score = [crc32(f"{match} {fighter}".encode()) % 100 for fighter in fighters]
    data = to_toml({"score": dict(zip(fighters, score, strict=True))}).encode()
    return {Place(FileKind.REPORT, tournament, match, fighter).path(): data for fighter in fighters}


def _common(name: str, game: Rulebook) -> dict[str, object]:
    size = game.starter.bouts_per_session
    sessions = f"bouts_per_session = {size}" if size else "# bouts_per_session = 4"
    return {
        "format": FORMAT,
        "name": to_toml({"name": name}).strip(),
        "game": game.id,
        "sessions": f"{sessions:34}# a matchday with more bouts takes several deadlines",
        "house_rules": game.starter.house_rules,
    }


def _stages(stages: Stages, game: Rulebook) -> str:
    blocks, tiebreaks = [], _TIEBREAKS.format(", ".join(tiebreaks_for(game.measure)))
    for stage in stages:
        model = FORMATS[stage["format"]]
        hints = model.starter + (tiebreaks if issubclass(model, TableFormat) else "")
        unset = (line for line in hints.splitlines(keepends=True) if line.split()[1] not in stage)
        blocks.append(f"[[stages]]\n{to_toml(stage)}{''.join(unset)}")
    return "\n".join(blocks)


def _commented(text: str) -> str:
    return "\n".join(f"#   {line}" for line in text.splitlines())


def _quoted(*words: str) -> str:
    return ", ".join(f'"{word}"' for word in words)
