"""Starting a tournament."""

from __future__ import annotations

from typing import Annotated

from fightcard.actions.arguments import Argument, ArgumentKind
from fightcard.actions.plan import Context, Plan
from fightcard.core import limits
from fightcard.core.faults import Faults
from fightcard.core.ids import parse_id
from fightcard.core.text import listing
from fightcard.games.registry import GAMES
from fightcard.league import starter
from fightcard.league.paths import LEAGUE_FILE, TOURNAMENTS, FileKind, Place, is_clutter
from fightcard.reports.remedies import Task, Way

NewId = Annotated[
    str, Argument(ArgumentKind.TEXT, "Its folder's name, in a-z, 0-9 and -, such as winter-cup.", "ID", parse=parse_id)
]
GameId = Annotated[str, Argument(ArgumentKind.CHOICE, f"The game: {listing(GAMES, 'or')}.", "GAME", choices=[*GAMES])]
Title = Annotated[
    str | None, Argument(ArgumentKind.TEXT, "Its name on the site. Default: from the id.", most=limits.NAME_LENGTH)
]
Practice = Annotated[
    bool, Argument(ArgumentKind.FLAG, "With a chosen seed, past dates and sample fighters, ready to run offline.")
]
Seed = Annotated[str | None, Argument(ArgumentKind.TEXT, "The chosen seed. Implies --practice.")]


def new(
    context: Context, id_: NewId, *, game: GameId, name: Title = None, practice: Practice = False, seed: Seed = None
) -> Plan:
    snapshot = context.snapshot
    if in_the_way := [one for one in context.faults if one.path.lower() == LEAGUE_FILE or one in snapshot.faults]:
        raise Faults(in_the_way)
    title, seed = name or id_.replace("-", " ").title(), seed or (starter.DEFAULT_SEED if practice else None)
    path, folder = Place(FileKind.TOURNAMENT, id_).path(), f"{TOURNAMENTS}/{id_}/"
    there = {file.lower() for file in snapshot.files if file.lower().startswith(folder) and not is_clutter(file)}
    if path in there or (there and seed):
        raise Faults.one(folder, f"there is a tournament `{id_}` already", "choose another id")
    if seed:
        files = starter.practice_tournament(id_, title, GAMES[game], context.now, seed)
        play = Task(
            f"The top of {path} says how to add a fighter of your own.", (Way("Play it:", ("run", "--preview")),)
        )
        return Plan(files, [f"{title} is a practice tournament."], tasks=[play])
    files = starter.new_tournament(id_, title, GAMES[game], context.now, context.league.settings.timezone)
    return Plan(files, [f"Sign-ups close in two weeks: open {path} to set the dates and the rules."])
