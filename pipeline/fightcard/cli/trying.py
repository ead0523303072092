"""`fightcard try`: a game from fightcard.api, played by hand at one keyboard, with no league."""

from __future__ import annotations

import runpy
import secrets
import sys
from collections.abc import Sequence
from hashlib import sha256
from itertools import count, cycle, islice
from pathlib import Path
from typing import Annotated
from zlib import crc32

import typer

from fightcard.api import Game
from fightcard.cli import console
from fightcard.cli.fights.screen import Screen
from fightcard.core import limits
from fightcard.core.dice import SeededDice
from fightcard.core.faults import Faults, Problem, Problems, WrongCall, reading_field
from fightcard.core.ids import slug
from fightcard.core.spans import line
from fightcard.rulebook.contract import SAMPLE_NAMES, GameFailure, Rulebook, explain
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import Corner, Setup
from fightcard.rulebook.orders import Orders, OrdersFormat
from fightcard.rulebook.registry import GAMES, adapt, parse_game
from fightcard.rulebook.transcript import Beat

Named = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, or a .py file that defines a Game.")]
Rules = Annotated[list[str] | None, typer.Argument(metavar="KEY=VALUE", help="House rules.", show_default=False)]
Sides = Annotated[int | None, typer.Option("--sides", metavar="N", help="Default: the fewest that the game takes.")]
Bots = Annotated[int, typer.Option("--bots", metavar="N", min=0, help="The last N sides play at random.")]
Seed = Annotated[str | None, typer.Option("--seed", metavar="TEXT", help="The same seed gives the same dice and bots.")]

_AT_RANDOM = "?"
_MEND = "mend it, and try again"


def command(game: Named, house_rules: Rules = None, sides: Sides = None, bots: Bots = 0, seed: Seed = None) -> None:
    """Type each side's move. An empty line is silence, and ? is a legal move at random."""
    rulebook = _under(_load(game), house_rules or ())
    try:
        _play(rulebook, sides, bots, seed)
    except GameFailure as failure:
        if not game.endswith(".py"):
            raise
        raise Faults.one(game, failure.faults[0].message, _MEND) from failure


def _play(rulebook: Rulebook, sides: int | None, bots: int, seed: str | None) -> None:
    if (sides := rulebook.sides[0] if sides is None else sides) not in rulebook.sides:
        raise WrongCall(rulebook.takes_sides, field="sides")
    text, screen = secrets.token_hex(4) if seed is None else seed, Screen()
    digest = sha256(text.encode(errors="replace")).hexdigest()
    samples = islice(cycle(rulebook.starter.roster.values()), sides)
    entries = [
        rulebook.entry_model.parse({**one, "name": name}) for one, name in zip(samples, SAMPLE_NAMES, strict=False)
    ]
    screen.show(line(f"{rulebook.title}, from the seed “{text}”."), "bold")
    for entry in entries:
        if build := rulebook.describe_build(entry):
            screen.show(line(f"{entry.name}: {build}"))
    if rulebook.orders and bots < sides:
        screen.show(line(f"An empty line is silence, and {_AT_RANDOM} is a legal move at random."))

    corners, told = [Corner(entry.build) for entry in entries], list[Beat]()
    for turn in count(1):
        if rulebook.orders and not rulebook.asks and turn == 1:
            asked: Sequence[OrdersFormat | None] = [rulebook.orders] * sides
        else:
            fight = rulebook.play(Setup(tuple(corners), rulebook.house_rules, pause_after=turn - 1), SeededDice(digest))
            transcript = rulebook.narrate(fight, entries)
            # The last beat before a pause may only have shown some dice, and gives way to the line that tells of them.
            known = sum(old.line == new.line for old, new in zip(told, transcript.beats, strict=False))
            screen.tell(transcript._replace(headline=()) if fight.is_paused else transcript, known)
            if not fight.is_paused:
                return
            told, asked = transcript.beats, fight.asked
        console.say()
        moves = []
        for side, question in enumerate(asked):
            if question:
                question, luck = question.between(SAMPLE_NAMES), crc32(f"{digest}:{turn}:{side}".encode())
                orders = _at_random(question, luck) if side >= sides - bots else _typed(question, entries[side], luck)
                corners[side] = corners[side].with_orders(turn, orders)
                move = f"plays {'; '.join(question.describe(orders))}" if orders else "is silent"
                moves.append(f"{entries[side].name} {move}")
        for move in moves:  # only now, so that nobody sees a bot's move before choosing
            screen.show(line(move), "dim")


def _load(named: str) -> Rulebook:
    if not named.endswith(".py"):
        with reading_field("game"):
            game = GAMES[parse_game(named)]
        game.require_played_here()
        if game.crowd or (game.orders and not game.asks and not game.orders.prompts):
            raise Problem(f"{game.title} is played between two of a league's fighters", "use `fightcard fight`")
        return game
    file = Path(named)
    if not file.is_file():
        raise Faults.one(named, "there is no such file", "name the .py file that defines your game")
    sys.path.insert(0, str(file.resolve().parent))  # as Python does for a script, so that it finds its neighbours
    try:
        found = runpy.run_path(named, run_name=file.stem)
    except (Exception, SystemExit) as error:
        raise Faults.one(named, f"it cannot be loaded: {explain(error)}", _MEND) from error
    games = [value for value in (found.get("GAME"), *found.values()) if isinstance(value, Game)]
    if not games:
        raise Faults.one(named, "it defines no game", "add: GAME = Game(…)")
    return adapt(slug(file.stem)[: limits.ID_LENGTH], games[0])


def _under(game: Rulebook, pairs: Sequence[str]) -> Rulebook:
    if stray := next((pair for pair in pairs if "=" not in pair), None):
        raise WrongCall(f"`{stray}` is not a house rule: write KEY=VALUE, such as cards=5")
    try:
        return game.under(game.house_rules_model.parse(dict(pair.split("=", 1) for pair in pairs)))
    except Problems as error:
        problem = error.problems[0]
        raise WrongCall(f"{'.'.join(map(str, problem.at))}: {problem.message}; {problem.remedy}") from None


def _at_random(question: OrdersFormat, luck: int) -> Orders | None:
    table = question.sample(luck)
    return table and question.read(table)


def _typed(question: OrdersFormat, entry: Entry, luck: int) -> Orders | None:
    """Ask until the move is legal. None is silence."""
    while True:
        table = {}
        for name, prompt in question.prompts.items():
            table[name] = _read_line(f"{entry.name}: {prompt}")
            if table[name] == _AT_RANDOM:
                return _at_random(question, luck)
        if question.has_defaults and not any(table.values()):
            return None
        try:
            return question.read(table)
        except Problems as error:
            for problem in error.problems:
                console.say(f"  Not legal: {problem.message}; {problem.remedy}.")


def _read_line(prompt: str) -> str:
    console.say(prompt)
    try:
        return input("> " if sys.stdin.isatty() else "").strip()
    except EOFError:
        raise Problem("the moves ran out before the game ended", "give a line for each, or use --bots") from None
