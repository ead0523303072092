"""One JSON fight a line in, one JSON outcome a line out."""

from __future__ import annotations

import codecs
import json
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO

from fightcard.cli import console
from fightcard.core import limits
from fightcard.core.dice import Dice, ScriptedDice, ScriptError, SeededDice
from fightcard.core.faults import Fault, Faults, Problem, Problems, attempt
from fightcard.core.fields import parse_flag, parse_whole
from fightcard.core.schema import plain_key, sort_keys
from fightcard.core.text import plural, shown
from fightcard.rulebook.contract import GameFailure, Rulebook
from fightcard.rulebook.fight import Corner, Setup
from fightcard.rulebook.registry import GAMES, parse_game

SEED = re.compile(r"[0-9a-f]{64}")
_SOURCE = "standard input"
_EXAMPLE = 'write one fight on each line, such as {"game": …, "fighters": [{…}, {…}]}'
_KEYS = ("game", "fighters", "house_rules", "to_the_death", "seed", "rolls")


def play_lines() -> None:
    """Answer each line of input, and raise Faults at the end if any was bad.

    A bad line gets an `error` object, so that lines in and out stay in step.
    """
    if sys.stdin.isatty():
        console.warn("Reading one JSON fight a line. For a friendly, press Ctrl-C and name two fighters.")
    faults: list[Fault] = []
    for number, raw in enumerate(_lines(sys.stdin.buffer), 1):
        if not raw.strip():
            continue
        try:
            answer = _play(_decode(raw))
        except (Problem, Problems) as error:
            found = [Fault(_SOURCE, _placed(problem), problem.remedy, number) for problem in error.problems]
            faults += found
            answer = {"line": number, "error": "; ".join(fault.message for fault in found)}
        if unused := answer.get("unused_rolls"):
            console.warn(f"{_SOURCE}:{number}: the fight ended with {plural(len(unused), 'roll')} left over")
        console.say(json.dumps(answer))
    if faults:
        raise Faults(faults)


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield the stream's lines. An overlong one is cut just past the limit, so that memory stays bounded."""
    while raw := stream.readline(limits.HOST_FILE_BYTES + 1):
        rest = raw
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(limits.HOST_FILE_BYTES)
        yield raw.removeprefix(codecs.BOM_UTF8)


def _placed(problem: Problem) -> str:
    path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in problem.at).removeprefix(".")
    return f"{path[:100]}: {problem.message}" if path else problem.message


def _decode(raw: bytes) -> Mapping[str, Any]:
    if len(raw) > limits.HOST_FILE_BYTES:
        raise Problem(f"this line is longer than {limits.HOST_FILE_BYTES:,} bytes", _EXAMPLE)
    try:
        data = json.loads(raw.decode())
    except UnicodeDecodeError:
        raise Problem("this line is not UTF-8", "save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise Problem(f"this is not JSON: {error.msg.lower()} (column {error.pos + 1})", _EXAMPLE) from None
    except (ValueError, RecursionError):
        raise Problem("this line is nested too deeply, or holds an enormous number", _EXAMPLE) from None
    if isinstance(data, dict) and "fight" in data:  # a known answer, with its `expect` beside it
        data = data["fight"]
    if not isinstance(data, dict):
        raise Problem(f"{shown(data)} is not a fight", _EXAMPLE)
    return data


def _play(data: Mapping[str, Any]) -> dict[str, Any]:
    values, problems = sort_keys(data, dict.fromkeys(_KEYS))
    if "game" not in values:
        raise Problems([*problems, Problem("`game` is missing", f"add it: {' or '.join(GAMES)}")])
    game_id = attempt(problems, ("game",), parse_game, values["game"])
    if game_id is None:
        raise Problems(problems)
    game = GAMES[game_id]
    if game.is_played_elsewhere:
        raise Problem(f"a {game.title} is not one that fightcard can play", "name another game")
    game.require_orders_ahead()
    house_rules = attempt(problems, ("house_rules",), game.house_rules_model.parse, values.get("house_rules", {}))
    game = game.under(house_rules or game.house_rules)
    corners = attempt(problems, ("fighters",), _corners, game, values.get("fighters"))
    to_the_death = attempt(problems, ("to_the_death",), parse_flag, values.get("to_the_death", False))
    dice = attempt(problems, (), _dice, values) if game.throws_dice else ScriptedDice(())
    if problems or corners is None or house_rules is None or dice is None:
        raise Problems(problems)
    try:
        fight = game.play(Setup(corners, house_rules, bool(to_the_death)), dice)
    except GameFailure as error:
        raise Problem(error.faults[0].message, error.faults[0].remedy) from None
    except ScriptError as error:
        faces = ", ".join(map(str, error.die.faces))
        raise Problem(str(error), f"give every roll in the order thrown; a {error.die.name} shows {faces}") from None
    outcome = fight.outcome
    answer = {
        "winner": outcome.winner,
        "ending": outcome.ending,
        "rounds": fight.rounds,
        game.measure.key: getattr(outcome, game.measure.key),
        "points": outcome.points,
        **game.facts(fight),
    }
    if game.throws_dice:
        answer["rolls"] = [roll.face for roll in fight.rolls]
    if isinstance(dice, ScriptedDice) and dice.unused:
        answer["unused_rolls"] = dice.unused
    return answer


def _corners(game: Rulebook, fighters: object) -> tuple[Corner, Corner]:
    if not (isinstance(fighters, list) and len(fighters) == 2 and all(isinstance(one, dict) for one in fighters)):
        raise Problem("a fight needs two fighters", 'write "fighters": [{…}, {…}]')
    problems: list[Problem] = []
    first, second = (_corner(game, fighters[side], side, problems) for side in (0, 1))
    if problems:
        raise Problems(problems)
    return first, second


def _corner(game: Rulebook, fighter: Mapping[str, Any], side: int, problems: list[Problem]) -> Corner:
    given = {plain_key(key): key for key in fighter}
    table = dict(fighter) if "name" in given else {"name": "AB"[side], **fighter}
    orders = votes = None
    if game.orders:
        written = table.pop(given.get("orders", "orders"), [])
        orders = attempt(problems, (side, "orders"), game.orders.read_json, written)
    if game.crowd:
        written = table.pop(given.get("votes", "votes"), 0)
        votes = attempt(problems, (side, "votes"), parse_whole, written, 0, limits.VOTES)
    entry = attempt(problems, (side,), game.entry_model.parse, table)
    return Corner(entry.build if entry else {}, orders or (), votes or 0)


def _dice(values: Mapping[str, Any]) -> Dice:
    seed, rolls = values.get("seed"), values.get("rolls")
    if (seed is None) == (rolls is None):
        raise Problem("this fight needs either `seed` or `rolls`", "give one of them, and not both")
    if rolls is None:
        if not (isinstance(seed, str) and SEED.fullmatch(seed.strip().lower())):
            raise Problem(f"{shown(seed)} is not a seed", "write 64 hex digits, such as a SHA-256", ("seed",))
        return SeededDice(seed.strip().lower())
    if not isinstance(rolls, list):
        raise Problem(f"{shown(rolls)} is not a list of rolls", "write the faces in order: [12, 30, 6]", ("rolls",))
    problems: list[Problem] = []
    faces = [attempt(problems, ("rolls", at), parse_whole, face, 0, 100) or 0 for at, face in enumerate(rolls)]
    if problems:
        raise Problems(problems)
    return ScriptedDice(faces)
