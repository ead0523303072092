"""`desk`: run an event from this machine, in a browser."""

from __future__ import annotations

import signal
import threading
import webbrowser
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from functools import partial
from ipaddress import IPv4Address
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer

from fightcard.adapters.disk import find_league
from fightcard.adapters.store import write_files
from fightcard.cli import console
from fightcard.cli.options import Directory, Now, read_now
from fightcard.cli.serve import Port, tell_faults
from fightcard.cli.session import resolved
from fightcard.core.faults import Faults, WrongCall
from fightcard.discord.webhook import Webhook
from fightcard.github import starter
from fightcard.web.desk.acts import Acts
from fightcard.web.desk.desk import Desk
from fightcard.web.desk.herald import keep_announcing
from fightcard.web.desk.keys import Keys
from fightcard.web.desk.room import local_addresses
from fightcard.web.desk.screens import Screens
from fightcard.web.server import LOOPBACK, listen, serving, url_of
from fightcard.web.showing import Showing, changes

_NOT_ENCRYPTED = (
    "the room's network is not encrypted. Anyone on it can read the site, and someone who listens in could copy a key. "
    "Use a network that you trust, such as your own hotspot."
)

Room = Annotated[bool, typer.Option("--room", help="Let the phones on the local network in too.")]
Address = Annotated[
    str | None,
    typer.Option("--address", metavar="IP", help="With --room: this machine's address on that network."),
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the host's page.")]
NewKeys = Annotated[bool, typer.Option("--new-keys", help="Replace the host's key and every player's.")]


def command(
    directory: Directory = None,
    now: Now = None,
    port: Port = 8000,
    room: Room = False,
    address: Address = None,
    no_browser: NoBrowser = False,
    new_keys: NewKeys = False,
) -> None:
    """In an empty folder it starts a league. With --now, its clock runs on from that time."""
    room_address, webhook = _room_address(room, address), Webhook.from_environment()

    with ExitStack() as stack, suppress(KeyboardInterrupt):
        listeners = [stack.enter_context(listen(LOOPBACK, port))]
        if room_address not in (None, LOOPBACK):
            listeners.append(stack.enter_context(listen(str(room_address), listeners[0].getsockname()[1])))
        room_url = url_of(listeners[-1]) if room_address else None
        root, started = _league_in(directory)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        bursts = changes(root)
        next(bursts)  # the watch is on before the league is read, so that no edit is missed
        desk = _open_desk(root, now, Keys(root, afresh=bool(started) or new_keys))
        if started and desk.clone:
            desk.clone.commit(started, "Start the league")
        stack.enter_context(serving([*Acts(desk, room_url).routes(), *Screens(desk, room_url).routes()], listeners))
        link = f"{url_of(listeners[0])}host/?key={desk.keys.host}"
        console.say(f"The desk is open until Ctrl-C. This is the host's link, so keep it to yourself:\n  {link}")
        if room_url:
            console.say(f"Players open {room_url}join or scan the code that the desk shows.")
            console.warn_all([_NOT_ENCRYPTED])
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        if webhook:
            keep_announcing(desk.showing, webhook, console.warn_all)
        failure = ""
        for paths in bursts:
            if desk.showing.notice(paths):
                tell_faults(desk.showing)
            failure = _keep_up(desk, failure)


def _open_desk(root: Path, now: str | None, keys: Keys) -> Desk:
    started = monotonic()

    def clock(zone: str) -> datetime:
        return read_now(now, zone) + timedelta(seconds=int(monotonic() - started) if now else 0)

    desk = Desk(Showing(root, clock, partial(resolved, is_offline=True)), keys)
    desk.showing.renew()
    tell_faults(desk.showing)
    _keep_up(desk, "")
    return desk


def _keep_up(desk: Desk, last_failure: str) -> str:
    """A full disk must not close the desk. Return the failure, so that it is told only once."""
    try:
        desk.keep_up()
    except OSError as error:
        failure = f"what is due cannot be saved yet: {error.strerror}"
        console.warn_all([failure] if failure != last_failure else [])
        return failure
    return ""


def _league_in(directory: Path | None) -> tuple[Path, list[str]]:
    """Return the league's folder, and the files that were written if it was started just now."""
    folder = (directory or Path()).resolve()
    if folder.is_file() or any(not entry.name.startswith(".") for entry in folder.glob("*")):
        try:
            return find_league(directory), []
        except Faults:
            remedy = "go to a league's folder; or start a league in a new one, as in `fightcard desk -C my-club`"
            raise Faults.one(str(folder), "this is no league, and is not an empty folder", remedy) from None
    files = starter.bare_files(starter.starting_settings({}, folder.name, demo=False))
    files = {path: data for path, data in files.items() if not (folder / path).exists()}
    write_files(folder, files)
    console.say(f"Started a league in {folder}.")
    return folder, list(files)


def _room_address(room: bool, address: str | None) -> str | None:
    if address is not None:
        with suppress(ValueError):
            if room and not IPv4Address(address).is_unspecified:
                return address
        raise WrongCall("give it with --room, as the one address that phones will open: 192.168.1.20", "--address")
    if not room:
        return None
    found = local_addresses()
    if not found:
        console.warn_all(["no phone can reach this machine. Join a Wi-Fi or start a hotspot, and open the desk again."])
        return None
    if others := found[1:]:
        console.say(f"If phones cannot reach {found[0]}, add --address and one of these: {', '.join(others)}")
    return found[0]
