from pathlib import Path
from typing import Annotated

import typer

from fightcard.adapters.store import write_files
from fightcard.cli import console
from fightcard.core.faults import Faults, reading
from fightcard.github import starter
from fightcard.github.source import choose_source

SourceOption = Annotated[
    str | None,
    typer.Option(
        "--source",
        metavar="SOURCE",
        help="Where CI gets fightcard: git+https://…@COMMIT, a wheel's https address, or `wheel` to carry a copy. "
        "Default: where this one came from if that is public, or else a copy.",
    ),
]


def command(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="The league's folder. It is made if need be.")],
    demo: Annotated[bool, typer.Option("--demo", help="Fill it with the demo's tournaments, ready to run.")] = False,
    name: Annotated[str | None, typer.Option(help="The league's name. Default: the folder's.")] = None,
    repository: Annotated[str | None, typer.Option(metavar="OWNER/NAME", help="Where it will be on GitHub.")] = None,
    host: Annotated[
        list[str] | None, typer.Option(metavar="LOGIN", help="A host; repeat it. Default: the repository's owner.")
    ] = None,
    timezone: Annotated[str | None, typer.Option(metavar="ZONE", help="Such as Europe/London. Default: UTC.")] = None,
    branch: Annotated[str | None, typer.Option(metavar="NAME", help="The default branch. Default: main.")] = None,
    source: SourceOption = None,
    inside: Annotated[Path | None, typer.Option("-C", metavar="DIR", help="Take DIR from this folder.")] = None,
) -> None:
    root = (inside or Path()) / directory
    _require_room(root)
    given = {"name": name, "repository": repository, "hosts": host, "timezone": timezone, "branch": branch}
    stated = {key: value for key, value in given.items() if value is not None}
    with reading(hosts="--host"):
        settings = starter.starting_settings(stated, root.resolve().name, demo)
    with reading("--source"):
        pinned = choose_source(source, root)

    files = starter.league_files(settings, pinned, demo)
    taken = [path for path in files if (root / path).exists() or (root / path).is_symlink()]
    write_files(root, {path: data for path, data in files.items() if path not in taken})

    console.say(f"Started {settings.name} in {root}.")
    for path in taken:
        console.say(f"Kept the {path} that was there already.")
    if starter.REQUIREMENTS not in taken:
        console.say(pinned.explanation)
    first = "fightcard run" if demo else "fightcard new ID --game duel"
    console.say(f"\nNext, in that folder: `{first}`. To publish it:\n")
    for number, step in enumerate(starter.setup_steps(settings, demo), 1):
        console.say(f"{number}. {step}")


def _require_room(root: Path) -> None:
    if root.exists() and not root.is_dir():
        raise Faults.one(str(root), "this is a file, and a league needs a folder", "choose another name")
    if any((root / "content").glob("[Ll]eague.*")):
        remedy = "choose another folder; or, to renew this league's workflows, run `fightcard ci update` in it"
        raise Faults.one(str(root), "there is a league here already", remedy)
