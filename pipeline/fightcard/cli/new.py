from typing import Annotated

import typer

from fightcard.cli import console
from fightcard.cli.hosting import shell_for
from fightcard.cli.options import Directory, Now, read_argument, read_now
from fightcard.core import limits
from fightcard.core.faults import Faults
from fightcard.core.ids import parse_id

NewId = Annotated[str, typer.Argument(metavar="ID", help="Its folder's name, in a-z, 0-9 and -, such as winter-cup.")]
GameId = Annotated[str, typer.Option("--game", metavar="GAME", help="The game: duel or deathmatch.")]
Title = Annotated[
    str | None, typer.Option("--name", metavar="TEXT", help="Its name on the site. Default: from the id.")
]
Practice = Annotated[
    bool, typer.Option("--practice", help="With a chosen seed, past dates and sample fighters, ready to run offline.")
]
Seed = Annotated[str | None, typer.Option("--seed", metavar="TEXT", help="The chosen seed. Implies --practice.")]


def command(
    new_id: NewId,
    game: GameId,
    name: Title = None,
    practice: Practice = False,
    seed: Seed = None,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """Start a tournament, from a commented tournament.toml."""
    from fightcard.adapters.disk import find_league, read_snapshot
    from fightcard.adapters.store import locked, write_files
    from fightcard.core.fields import parse_choice, parse_words
    from fightcard.games.registry import GAMES
    from fightcard.league import starter
    from fightcard.league.load import load_what_is_sound
    from fightcard.league.paths import LEAGUE_FILE, TOURNAMENTS, FileKind, Place, is_clutter

    tournament = read_argument("ID", parse_id, new_id)
    chosen = GAMES[read_argument("--game", parse_choice, game, GAMES)]
    title = read_argument("--name", parse_words, name or tournament.replace("-", " ").title(), limits.NAME_LENGTH)
    if practice or seed is not None:
        seed = read_argument("--seed", parse_words, starter.DEFAULT_SEED if seed is None else seed, limits.TEXT_LENGTH)
    root = find_league(directory)
    path = Place(FileKind.TOURNAMENT, tournament).path()
    with locked(root):
        snapshot = read_snapshot(root)
        league, faults = load_what_is_sound(snapshot)
        if in_the_way := [fault for fault in faults if fault.path.lower() == LEAGUE_FILE or fault in snapshot.faults]:
            raise Faults(in_the_way)
        folder = f"{TOURNAMENTS}/{tournament}/"
        there = {file.lower() for file in snapshot.files if file.lower().startswith(folder) and not is_clutter(file)}
        if path in there or (there and seed):
            raise Faults.one(folder, f"there is a tournament `{tournament}` already", "choose another id")
        moment = read_now(now, league.settings.timezone)
        if seed:
            write_files(root, starter.practice_tournament(tournament, title, chosen, moment, seed))
        else:
            write_files(root, starter.new_tournament(tournament, title, chosen, moment, league.settings.timezone))

    if seed:
        console.say(f"Wrote a practice tournament. The top of {path} says how to add a fighter of your own.")
        console.say(f"Play it:\n  {shell_for(directory, now).spell(('run', '--preview'))}")
    else:
        console.say(f"Wrote {path}. Sign-ups close in two weeks: open it to set the dates and the rules.")
        console.say("Then commit and push, and the site takes sign-ups.")
