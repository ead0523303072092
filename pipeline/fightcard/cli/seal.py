from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from fightcard.actions.finding import pick_match
from fightcard.actions.plan import Context
from fightcard.actions.slot import OrdersPlace, filed_paths, state_for_filing, without_broken_hand_ins
from fightcard.adapters.disk import find_league
from fightcard.adapters.drafts import exposures, keep
from fightcard.adapters.store import locked, write_files
from fightcard.beacon.envelope import Envelope
from fightcard.cli import console
from fightcard.cli.options import STANDARD_STREAM, Directory, Now, read_file
from fightcard.cli.session import open_session
from fightcard.core import limits
from fightcard.core.faults import Faults, Problem, WrongCall
from fightcard.core.text import listing
from fightcard.league.drafts import Address, Draft, is_sealed
from fightcard.league.paths import FileKind, place_of

File = Annotated[Path, typer.Argument(metavar="FILE", help="Open orders, as TOML or as on a forum; - reads them in.")]
Tournament = Annotated[str, typer.Option("--tournament", metavar="ID", help="For a draft kept anywhere.")]
Match = Annotated[str, typer.Option("--match", metavar="ID", help="Such as day1-bout2.")]
Fighter = Annotated[str, typer.Option("--fighter", metavar="FIGHTER", help="Whose orders they are: an id or a name.")]
Turn = Annotated[
    int | None, typer.Option("--turn", metavar="N", min=1, help="In a duel round by round. Default: the next.")
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here and not into the league; - prints the seal."),
]


def command(
    file: File,
    tournament: Tournament = "",
    match: Match = "",
    fighter: Fighter = "",
    turn: Turn = None,
    output: Output = None,
    directory: Directory = None,
    now: Now = None,
) -> None:
    draft = Draft.read(*read_file(file, limits.PLAYER_FILE_BYTES))
    if draft.envelope:
        raise _already_sealed(draft)
    root = _find_league(directory, file)
    inside = file.resolve().relative_to(root).as_posix() if file.resolve().is_relative_to(root) else ""
    address = _address(draft, Address.of(tournament, match, fighter, turn), inside)
    context = open_session(root, now)
    slot = _find_slot(context, address, inside)
    orders = slot.read(draft)
    if isinstance(orders, Envelope):
        raise _already_sealed(draft)
    slot.require_open()

    # A seal cannot be opened to check it. With `-o -` the standard output is the seal alone.
    tell = console.warn if output == STANDARD_STREAM else console.say
    tell("\n".join(["The orders were read as:", *slot.described(orders)]))
    sealed = slot.seal(orders)
    path = filed_paths(context.snapshot).get(slot.place) or slot.place.path(slot.state.tournament.folder)
    target = output or root / path
    if target == STANDARD_STREAM:
        console.say(sealed.decode().rstrip())
        console.warn(f"Sealed {slot}. {slot.secrecy()}\n{_by_message(slot)}")
    else:
        is_taken = output and output.exists() and output.resolve() != file.resolve()
        if is_taken and not (target.is_file() and is_sealed(target.read_bytes())):
            raise Faults.one(str(output), "this exists, and is not an earlier seal", "give --output a new file's name")
        _write(root, target, sealed, slot)
        next_step = _by_message(slot) if output else _by_pull_request(slot, path)
        console.say(f"{slot.secrecy()}\n{next_step}")
    console.warn_all([warning for one in (file, target) if one != STANDARD_STREAM for warning in exposures(root, one)])


def _already_sealed(draft: Draft) -> Faults:
    remedy = "hand it in as it is. To change the orders, or after a postponement, seal your open draft again"
    return Faults.one(draft.path, "this is already sealed", remedy)


def _find_league(directory: Path | None, file: Path) -> Path:
    if directory is None:
        with suppress(Faults):
            return find_league(file.parent)
    return find_league(directory)


def _address(draft: Draft, flags: Address, inside: str) -> Address:
    """Work out whose orders these are, and for which match.

    Flags override the draft's own keys, but a file in a match's folder is for that match alone.
    """
    address = flags.filled_from(draft.address)
    if placed := _address_of(inside):
        if clash := placed.clash(address):
            message = "this file's place says that the {} is {}, but it is given as {}".format(*clash)
            raise Faults.one(draft.path, message, "make them agree, or move the draft out of the league")
        return placed
    if missing := [f"--{part}" for part, value in address._asdict().items() if not value and part != "turn"]:
        why = "the draft does not say, and does not lie in a match's folder under orders/"
        raise WrongCall(f"give {listing(missing)}: {why}")
    return address


def _address_of(path: str) -> Address | None:
    """Return the address of a path in a league, if it is the place for someone's orders."""
    with suppress(Problem):
        if (place := place_of(path)) and place.kind is FileKind.ORDERS:
            return Address.of(place.owner, place.match, place.name, place.turn)
    return None


def _find_slot(context: Context, address: Address, inside: str) -> OrdersPlace:
    """Find where the orders go. A draft that lies `inside` the league does not count as already handed in."""
    if inside in context.snapshot.files:
        context = Context.of(context.snapshot.changed({inside: None}), context.now)
    state = state_for_filing(without_broken_hand_ins(context), address.tournament)
    return OrdersPlace.find(state, pick_match(state, address.match), address.fighter, int(address.turn or 0))


def _write(root: Path, target: Path, sealed: bytes, slot: OrdersPlace) -> None:
    """Write the sealed file, after keeping a copy of any open text that it replaces."""
    with locked(root):
        old = target.read_bytes() if target.is_file() else None
        name = f"{slot.state.id}/{slot.match.id}/{slot.fighter}" + (f"-turn{slot.window.turn}" * (slot.window.turn > 1))
        kept = keep(root, name, old) if old and not is_sealed(old) else None
        write_files(target.parent, {target.name: sealed})
    console.say(f"Sealed {slot} in {target}" + (", in place of an earlier seal" if old and not kept else ""))
    if kept:
        console.say(f"The open text that was there is kept where git will not take it: {kept}")


def _by_message(slot: OrdersPlace) -> str:
    return f"Send all of the sealed text to the host before {slot.time(slot.window.deadline)}. Anyone may see it."


def _by_pull_request(slot: OrdersPlace, path: str) -> str:
    if slot.is_closed:
        return "Its deadline has passed: `fightcard run` plays the match once both fighters have orders."
    return (
        f"Hand it in before {slot.time(slot.window.deadline)}. In the league's folder:\n"
        f"  git add {path}\n"
        f'  git commit -m "Orders of {slot.fighter} for {slot.match.id}"\n'
        "Then push, and open a pull request. Without GitHub, send the file's text to the host."
    )
