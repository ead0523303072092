from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from fightcard.cli.fights.lines import play_lines
from fightcard.cli.options import Brief, Directory, Markup, Now, Spoiler, check_votes
from fightcard.core.faults import WrongCall

Fighters = Annotated[list[str] | None, typer.Argument(metavar="[FIGHTER FIGHTER]", show_default=False)]
Live = Annotated[bool, typer.Option("--live", help="Throw real dice, and type each face.")]
Record = Annotated[
    bool, typer.Option("--record", help="With --live: name a TOURNAMENT and a MATCH, and keep the faces as its dice.")
]
Announce = Annotated[bool, typer.Option("--announce", help="With --live: post each moment to Discord.")]
Seed = Annotated[
    str | None, typer.Option("--seed", metavar="TEXT", help="The same seed gives the same fight. Default: a new one.")
]
Rolls = Annotated[str, typer.Option("--rolls", metavar="FACES", help="With --live: go on from these faces.")]
Tournament = Annotated[
    str | None,
    typer.Option("--tournament", metavar="ID", help="Whose roster and house rules. Default: the latest with both."),
]
Votes = Annotated[tuple[int, int] | None, typer.Option("--votes", metavar="N N", help="Each side's. Default: 5 5.")]
Law = Annotated[str | None, typer.Option("--law", metavar="LAW", help="A Law of War's number or name, none, or roll.")]
OrdersFiles = Annotated[
    tuple[Path, Path] | None,
    typer.Option("--orders", metavar="FILE FILE", help="Each side's open orders. Default: those they last used."),
]
ToTheDeath = Annotated[bool, typer.Option("--to-the-death", help="Fight as in a knockout stage.")]
Format = Annotated[Markup | None, typer.Option("--format", case_sensitive=False, help="Print a recap for a forum.")]


def command(
    fighters: Fighters = None,
    live: Live = False,
    record: Record = False,
    announce: Announce = False,
    seed: Seed = None,
    rolls: Rolls = "",
    tournament: Tournament = None,
    votes: Votes = None,
    law: Law = None,
    orders: OrdersFiles = None,
    to_the_death: ToTheDeath = False,
    markup: Format = None,
    spoiler: Spoiler = False,
    brief: Brief = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """With no fighters, read one JSON fight a line on standard input, and write one JSON outcome a line."""
    fighters, wants_recap = fighters or [], bool(markup or spoiler or brief)
    sets_terms = to_the_death or any(value is not None for value in (seed, tournament, votes, law, orders))
    if not (fighters or record):
        if live or announce or rolls or sets_terms or wants_recap:
            raise WrongCall("these options need two fighters, as in: fightcard fight dante wiz")
        play_lines()
        return
    if record and not (live and len(fighters) == 2):
        raise WrongCall("name a match to throw for, as in: fightcard fight --live --record roost day1-bout1")
    if record and sets_terms:
        raise WrongCall("a match has its own votes and rules: give only --rolls and the recap's options")
    if len(fighters) != 2:
        raise WrongCall('name two fighters, with quotes round a name that has spaces: "Showa Godzilla"')
    if live and seed is not None:
        raise WrongCall("real dice have no seed: leave out --seed or --live")
    if (rolls or announce) and not live:
        raise WrongCall("it goes with --live", "--rolls" if rolls else "--announce")
    check_votes(votes)

    # These are imported late, since JSON lines need no league.
    from fightcard.cli.fights.booking import Wishes, book
    from fightcard.cli.fights.friendly import RecapOptions, play_friendly, play_live, play_on_record

    post = RecapOptions(markup or Markup.TEXT, spoiler, brief)
    wishes = Wishes(fighters, tournament, live, votes, law, orders, to_the_death)
    broadcast = None
    if announce:
        from fightcard.cli.fights.broadcast import Broadcast

        broadcast = Broadcast()
    if record:
        play_on_record(fighters, rolls, post, broadcast, directory, now)
    elif live:
        play_live(book(directory, wishes), rolls, post, broadcast)
    else:
        play_friendly(book(directory, wishes), seed, post if wants_recap else None)
