"""Plays a booked fight, from a seed or at the table, and prints it."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fightcard.actions.entering import require_hosts_dice, table_setup
from fightcard.actions.finding import pick_match, pick_tournament
from fightcard.actions.registry import load_action
from fightcard.cli import console
from fightcard.cli.acting import perform
from fightcard.cli.fights.booking import Booking
from fightcard.cli.fights.lines import SEED
from fightcard.cli.fights.live import LiveFight
from fightcard.cli.fights.screen import Screen
from fightcard.cli.session import open_session
from fightcard.core.dice import SeededDice
from fightcard.core.faults import Faults
from fightcard.core.spans import line
from fightcard.reports.recap import HOSTS_DICE
from fightcard.reports.render.fight import fight_recap
from fightcard.reports.render.styles import STYLES
from fightcard.rulebook.fight import FightLog
from fightcard.rulebook.transcript import Transcript

if TYPE_CHECKING:
    from fightcard.cli.fights.broadcast import Broadcast


class RecapOptions(NamedTuple):
    style: str
    spoiler: bool
    brief: bool

    def write(self, transcript: Transcript, note: str) -> str:
        return STYLES[self.style].post(fight_recap(transcript, [line(note)], sums=not self.brief), self.spoiler)


def play_friendly(booking: Booking, text: str | None, post: RecapOptions | None) -> None:
    """Play a friendly from a seed. A match's own seed replays its dice, and any other text stands for its SHA-256."""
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


def play_live(booking: Booking, rolls: str, post: RecapOptions, broadcast: Broadcast | None) -> None:
    _print_recap(booking, LiveFight(booking, rolls, broadcast).play(), post, "Fought with real dice.")


def play_on_record(
    names: Sequence[str],
    rolls: str,
    post: RecapOptions,
    broadcast: Broadcast | None,
    directory: Path | None,
    now: str | None,
) -> None:
    """Play a league match with real dice, and record it.

    `names` are the tournament's and the match's. The league is locked only once the last die has been thrown.
    """
    state = pick_tournament(open_session(directory, now).league_state.states, names[0])
    require_hosts_dice(state)
    match = pick_match(state, names[1])
    setup = table_setup(state, match)
    booking = Booking(state.tournament.game, setup, [state.tournament.entry(name) for name in match.contestants or ()])
    fight = LiveFight(booking, rolls, broadcast).play()
    faces = " ".join(str(roll.face) for roll in fight.rolls)
    given = {"tournament": [state.id], "match": [str(match.id)], "faces": [faces]}
    try:
        perform(load_action("rolls"), given, directory, now, dry_run=False)
    except (Faults, OSError):
        console.warn(f'The faces were not recorded. Once that is mended, run it again with: --rolls "{faces}"')
        raise
    _print_recap(booking, fight, post, HOSTS_DICE)


def _print_recap(booking: Booking, fight: FightLog, post: RecapOptions, note: str) -> None:
    console.say("\nThe recap, ready to post:\n")
    console.say(post.write(booking.game.narrate(fight, booking.entries), note))
