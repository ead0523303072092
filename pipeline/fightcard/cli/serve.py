"""`serve`: the site on this machine, made a page at a time, and following each edit."""

from __future__ import annotations

import signal
from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from fightcard.adapters.disk import find_league
from fightcard.cli import console
from fightcard.cli.options import Directory, Now, read_now
from fightcard.cli.session import resolved
from fightcard.web.pages import Pages
from fightcard.web.server import LOOPBACK, listen, serving, url_of
from fightcard.web.showing import Showing, changes

Port = Annotated[int, typer.Option("--port", "-p", metavar="N", min=0, max=65535, help="0 takes any free port.")]
Preview = Annotated[bool, typer.Option("--preview", help="What if: play everything afresh, and ignore results/.")]


def command(directory: Directory = None, now: Now = None, port: Port = 8000, preview: Preview = False) -> None:
    root = find_league(directory)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listen(LOOPBACK, port) as listener, suppress(KeyboardInterrupt):
        bursts = changes(root)
        next(bursts)  # the watch is on before the league is read, so that no edit is missed
        showing = Showing(root, partial(read_now, now), partial(resolved, preview=preview), preview)
        showing.renew()
        tell_faults(showing)
        with serving(Pages(showing).routes(), [listener]):
            console.say(f"Serving at {url_of(listener)} until Ctrl-C.")
            for paths in bursts:
                if showing.notice(paths) and paths:
                    console.say(f"{paths[0]}{' and more' if paths[1:] else ''} changed.")
                    if not tell_faults(showing):
                        console.say("Built again.")


def tell_faults(showing: Showing) -> bool:
    """Print the faults that stop a newer site, and say whether there are any."""
    if showing.faults:
        console.report(showing.faults)
        console.warn("The last good site stays up." if showing.site_map else "The site is built once that is fixed.")
    return bool(showing.faults)
