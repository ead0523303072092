from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fightcard.cli import console
from fightcard.cli.hosting import STANDARD_STREAM, MatchArgument, TournamentId
from fightcard.cli.options import Directory, Now
from fightcard.core.faults import Fault, Faults

if TYPE_CHECKING:
    from fightcard.actions.slot import Slot
    from fightcard.beacon.envelope import Envelope
    from fightcard.games.contract import Orders
    from fightcard.league.snapshot import Snapshot

Fighter = Annotated[str, typer.Argument(metavar="FIGHTER", help="Whose orders they are.")]
File = Annotated[Path, typer.Argument(metavar="[FILE]", help="The message's text; - reads it in.")]
Open = Annotated[bool, typer.Option("--open", help="File open orders as they are, for anyone to read.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace the orders that are already filed.")]


def command(
    tournament: TournamentId,
    match: MatchArgument,
    fighter: Fighter,
    file: File = STANDARD_STREAM,
    leave_open: Open = False,
    replace: Replace = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """File orders that came in a private message: sealed text, a forum post or TOML."""
    from fightcard.adapters.disk import find_league, read_snapshot
    from fightcard.adapters.drafts import exposures, keep
    from fightcard.adapters.store import locked, write_files
    from fightcard.cli.filing import filed_at, find_slot, read_input, warn_all
    from fightcard.league.drafts import Address, Draft

    root, address = find_league(directory), Address.of(tournament, match, fighter)
    draft = Draft.read(*read_input(file))
    if clash := draft.address.clash(address):
        message = "these orders say that their {} is {}, and not {}".format(*clash)
        raise Faults.one(draft.path, message, "see that it is the right message, or ask its sender")
    with locked(root):
        snapshot = read_snapshot(root)
        slot = find_slot(snapshot, address, now)
        orders = draft.orders(slot.state.tournament.game)
        data, how = _contents(slot, orders, leave_open)
        path = filed_at(snapshot, address) or slot.path
        old = snapshot.files.get(path)
        if old == data:
            console.say(f"These are already filed in {path}, so nothing has changed.")
            return
        if old is not None and not replace:
            raise Faults.one(path, f"{slot} are already filed", "to file these in their place, add --replace")
        _check_league(snapshot.changed({path: data}), slot, path, draft.path)
        kept = keep(root, "/".join(address), old) if old else None
        write_files(root, {path: data})

    console.say(f"Filed {slot} in {path}\n{how}")
    if kept:
        console.say(f"The file that they replace is kept where git will not take it: {kept}")
    console.say("Commit and push it" + ("." if slot.is_revealed else f" before {slot.time(slot.match.reveal)}."))
    may_leak = file != STANDARD_STREAM and not (draft.envelope or leave_open or slot.is_revealed)
    warn_all([*_doubts(slot, orders), *(exposures(root, file) if may_leak else ())])


def _contents(slot: Slot, orders: Orders | Envelope, leave_open: bool) -> tuple[bytes, str]:
    """The file, and what to tell the host of it."""
    from fightcard.beacon.envelope import Envelope, armour
    from fightcard.league.writing import sealed_bytes, to_toml

    if isinstance(orders, Envelope):
        return sealed_bytes(armour(orders)), "They came sealed, so what they hold is checked only at the reveal."
    rounds = ("  " + ", ".join("/".join(map(str, segment)) for segment in segments) for segments in orders)
    read_as = "\n".join(["They were read as, a round to a line:", *rounds])
    if leave_open or slot.is_revealed:
        table = {"rounds": [{"segments": [list(segment) for segment in segments]} for segments in orders]}
        return to_toml(table).encode(), f"{read_as}\nThey are open: anyone can read them once they are pushed."
    return slot.seal(orders), f"{read_as}\nThey have been sealed for filing. {slot.secrecy()}"


def _check_league(snapshot: Snapshot, slot: Slot, path: str, source: str) -> None:
    """A fault in the new file is told against the message that it came from, since the file is never written."""
    from fightcard.adapters.settle import Mode, settle_snapshot

    try:
        settle_snapshot(snapshot, slot.state.now, Mode.RESOLVE)
    except Faults as error:
        raise Faults(
            Fault(source, fault.message, f"ask {slot.fighter} to {fault.remedy}") if fault.path == path else fault
            for fault in error.faults
        ) from None


def _doubts(slot: Slot, orders: Orders | Envelope) -> list[str]:
    from fightcard.beacon.envelope import Envelope

    doubts = slot.doubts(orders) if isinstance(orders, Envelope) else []
    if slot.is_revealed and not slot.is_practice:
        doubts.append(
            f"The reveal was at {slot.time(slot.match.reveal)}, so the opponent's orders can be read by now. "
            "`fightcard audit` will report that these arrived late."
        )
    return doubts
