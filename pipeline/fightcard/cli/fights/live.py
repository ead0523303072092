"""A fight with real dice. Each answer replays it from the start, so that undo is only a shorter list of faces."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, NoReturn

import typer

from fightcard.cli import console
from fightcard.cli.fights.booking import Booking
from fightcard.cli.fights.screen import Screen
from fightcard.core.dice import D10, D100, Die, ScriptedDice, ScriptError
from fightcard.core.faults import Problem
from fightcard.core.text import plural, printable, shown
from fightcard.rulebook.fight import FightLog

if TYPE_CHECKING:
    from fightcard.cli.fights.broadcast import Broadcast

_HELP = "Type each face as it falls, or several with spaces between. `u` undoes a roll, and `q` stops."
_UNDO, _QUIT = ("u", "undo"), ("q", "quit")
_INTERRUPTED = 130


def read_face(word: str, die: Die) -> int:
    face = int(word) if word.isascii() and word.isdigit() and len(word) <= 3 else None
    if face in die.faces:
        return face
    if die is D100:
        remedy = "type the tens die as it reads: 00, 10, 20 … 90"
    else:
        remedy = f"type {die.faces[0]} to {die.faces[-1]}" + (", with 0 for a 10" if die is D10 else "")
    raise Problem(f"a {die.name} has no face {shown(word)}", remedy)


class LiveFight:
    def __init__(self, booking: Booking, rolls: str, broadcast: Broadcast | None = None) -> None:
        """Set up the fight. `rolls` are faces that were thrown before, to go on from."""
        self._game, self._setup, self._entries = booking
        self._typed = rolls.replace(",", " ").split()
        self._faces: list[int] = []
        self._screen = Screen()
        self._beats_told = 0
        self._broadcast = broadcast
        # Spectators have had the moments of the faces that were thrown before.
        self._is_catching_up = bool(self._typed)

    def play(self) -> FightLog:
        """Ask for dice until the fight is over. If the host leaves before that, end the command."""
        sides = zip(self._entries, self._setup.corners, strict=True)
        with_votes = (f"{entry.name} ({plural(corner.votes, 'vote')})" for entry, corner in sides)
        versus = " vs ".join(with_votes if self._game.crowd else (entry.name for entry in self._entries))
        console.say(versus)
        console.say(_HELP)
        if self._broadcast:
            self._broadcast.begin(versus, self._is_catching_up)
        try:
            while True:
                self._narrate()
                try:
                    fight = self._game.play(self._setup, ScriptedDice(self._faces))
                except ScriptError as wanted:
                    self._ask(wanted)
                else:
                    if self._stands():
                        return fight
        except (EOFError, KeyboardInterrupt) as error:
            console.say()
            self._stop(_INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1)
        finally:
            if self._broadcast:
                self._broadcast.end()

    def _stop(self, code: int) -> NoReturn:
        console.warn(f"Stopped after {plural(len(self._faces), 'roll')}, before the fight was over.")
        if self._faces:
            console.warn(f'To go on, run it again with: --rolls "{" ".join(map(str, self._faces))}"')
        raise typer.Exit(code)

    def _narrate(self) -> None:
        transcript = self._game.narrate_so_far(self._setup, ScriptedDice(self._faces), self._entries)
        beats = len(transcript.beats) if transcript else 0
        if transcript and beats > self._beats_told:
            self._screen.tell(transcript, self._beats_told)
            if self._broadcast and not self._is_catching_up:
                self._broadcast.tell(transcript, self._beats_told)
        elif self._broadcast and beats < self._beats_told:
            self._broadcast.take_back()
        self._beats_told = beats

    def _ask(self, wanted: ScriptError) -> None:
        thrower = "" if wanted.side is None else f"{self._entries[wanted.side].name}, "
        while not self._typed:
            self._is_catching_up = False
            self._typed = _words(f"Roll {wanted.number}: {thrower}{wanted.purpose} ({wanted.die.name})> ")
        word = self._typed.pop(0)
        if word in _QUIT:
            self._stop(1)
        if word in _UNDO:
            self._undo()
            return
        try:
            self._faces.append(read_face(word, wanted.die))
        except Problem as problem:
            ignored = " The rest of that line was ignored." if self._typed else ""
            self._typed = []
            console.say(f"Sorry, {problem.message}: {problem.remedy}.{ignored}")

    def _undo(self) -> None:
        if self._faces:
            console.say(f"Took back roll {len(self._faces)}, which was {self._faces.pop()}.")
        else:
            console.say("There is no roll to undo.")

    def _stands(self) -> bool:
        """Ask whether the result stands, since the last roll can be mistyped too."""
        try:
            words = self._typed or _words("Press Enter for the recap, or `u` to undo the last roll> ")
        except EOFError:
            console.say()
            return True
        if words and words[0] in _UNDO:
            self._typed = words[1:]
            self._undo()
            return False
        if self._typed:
            console.say(f"The fight was over, so {shown(' '.join(words))} was not used.")
        return True


def _words(prompt: str) -> list[str]:
    try:
        answer = input(printable(prompt))
    except UnicodeDecodeError:
        answer = "?"
    if not sys.stdin.isatty():
        console.say(answer)  # as a terminal would have echoed it
    return answer.lower().replace(",", " ").split()
