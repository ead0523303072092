"""Plays a booked fight, from a seed or at the table, and prints it."""

from __future__ import annotations

import secrets
from hashlib import sha256
from typing import NamedTuple

import typer

from fightcard.cli import console
from fightcard.cli.fights.booking import Booking
from fightcard.cli.fights.lines import SEED
from fightcard.cli.fights.live import Stopped, Table
from fightcard.cli.fights.screen import Screen
from fightcard.core.dice import SeededDice
from fightcard.core.spans import line
from fightcard.core.text import plural
from fightcard.games.transcript import Transcript
from fightcard.reports.render.fight import fight_recap
from fightcard.reports.render.text import STYLES

_INTERRUPTED = 130


class Post(NamedTuple):
    style: str
    spoiler: bool
    brief: bool

    def write(self, transcript: Transcript, note: str) -> str:
        style = STYLES[self.style]
        return fight_recap(transcript, style, spoiler=self.spoiler, notes=[line(note)], sums=not self.brief)


def play_friendly(booking: Booking, text: str | None, post: Post | None) -> None:
    """A match's own seed replays its dice. Any other text stands for its SHA-256."""
    game, setup, entries = booking
    text = secrets.token_hex(4) if text is None else text
    seed = text.lower() if SEED.fullmatch(text.lower()) else sha256(text.encode(errors="replace")).hexdigest()
    transcript = game.narrate(game.play(setup, SeededDice(seed)), entries)
    note = f"A friendly, from the seed “{text}”." if game.throws_dice else "A friendly."
    if post:
        console.say(post.write(transcript, note))
        return
    screen = Screen()
    screen.show(line(" vs ".join(transcript.names)), "bold")
    screen.show(line(note))
    screen.tell(transcript)


def play_live(booking: Booking, rolls: str, post: Post) -> None:
    game, setup, entries = booking
    try:
        fight = Table(game, setup, entries, rolls.replace(",", " ").split()).play()
    except Stopped as stop:
        console.warn(f"Stopped after {plural(len(stop.faces), 'roll')}, before the fight was over.")
        if stop.faces:
            console.warn(f'To go on, run it again with: --rolls "{" ".join(map(str, stop.faces))}"')
        raise typer.Exit(_INTERRUPTED if stop.interrupted else 1) from None
    console.say("\nThe recap, ready to post:\n")
    console.say(post.write(game.narrate(fight, entries), "Fought with real dice."))
