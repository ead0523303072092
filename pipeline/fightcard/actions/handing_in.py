"""Filing orders that came in a private message."""

from __future__ import annotations

from typing import Annotated

from fightcard.actions.arguments import TOURNAMENT_HELP, Argument, ArgumentKind, Upload
from fightcard.actions.finding import pick_match, pick_state
from fightcard.actions.plan import Context, Plan
from fightcard.actions.slot import Slot
from fightcard.beacon.envelope import Envelope, armour
from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, Problem
from fightcard.games.contract import Orders
from fightcard.league.drafts import Address, Draft
from fightcard.league.paths import FileKind, place_of
from fightcard.league.snapshot import Snapshot
from fightcard.league.writing import sealed_bytes, to_toml
from fightcard.reports.proof.verification import tournament_of

TournamentName = Annotated[str, Argument(ArgumentKind.TEXT, TOURNAMENT_HELP, "TOURNAMENT")]
MatchName = Annotated[str, Argument(ArgumentKind.TEXT, "Such as day1-bout2.", "MATCH")]
FighterName = Annotated[str, Argument(ArgumentKind.TEXT, "Whose orders they are.", "FIGHTER")]
Message = Annotated[Upload, Argument(ArgumentKind.FILE, "The message's text.", most=limits.PLAYER_FILE_BYTES)]
Open = Annotated[bool, Argument(ArgumentKind.FLAG, "File open orders as they are, for anyone to read.")]
Replace = Annotated[bool, Argument(ArgumentKind.FLAG, "Replace the orders that are already filed.")]


def hand_in(
    context: Context,
    tournament: TournamentName,
    match: MatchName,
    fighter: FighterName,
    message: Message,
    *,
    open_: Open = False,
    replace: Replace = False,
) -> Plan:
    address, draft = Address.of(tournament, match, fighter), Draft.read(*message)
    if clash := draft.address.clash(address):
        words = "these orders say that their {} is {}, and not {}".format(*clash)
        raise Faults.one(draft.path, words, "see that it is the right message, or ask its sender")
    slot = find_slot(context, address)
    orders = draft.orders(slot.state.tournament.config)
    data, how = _contents(slot, orders, open_)
    path = filed_at(context.snapshot, address) or slot.path
    old = context.snapshot.files.get(path)
    if old == data:
        return Plan({}, [f"These are already filed in {path}."])
    if old is not None and not replace:
        raise Faults.one(path, f"{slot} are already filed", "to file these in their place, add --replace")
    try:
        context.state_with({path: data})
    except Faults as error:
        # A fault in the new file is told against the message that it came from, since the file is never written.
        raise Faults(
            Fault(draft.path, fault.message, f"ask {slot.fighter} to {fault.remedy}") if fault.path == path else fault
            for fault in error.faults
        ) from None
    due = [] if slot.is_revealed else [f"Publish them before {slot.time(slot.match.reveal)}."]
    replaced = {"/".join(address): old} if old else {}
    return Plan({path: data}, [f"{slot}: {path}", how, *due], _doubts(slot, orders), replaced=replaced)


def _contents(slot: Slot, orders: Orders | Envelope, leave_open: bool) -> tuple[bytes, str]:
    """The file, and what to tell the host of it."""
    if isinstance(orders, Envelope):
        return sealed_bytes(armour(orders)), "They came sealed, so what they hold is checked only at the reveal."
    game = slot.state.tournament.game
    read_as = "\n  ".join(["They were read as:", *game.describe_orders(orders)])
    if leave_open or slot.is_revealed:
        table = game.orders_file(orders)
        return to_toml(table).encode(), f"{read_as}\nThey are open: anyone can read them once they are pushed."
    return slot.seal(orders), f"{read_as}\nThey have been sealed for filing. {slot.secrecy()}"


def _doubts(slot: Slot, orders: Orders | Envelope) -> list[str]:
    doubts = slot.doubts(orders) if isinstance(orders, Envelope) else []
    if slot.is_revealed and not slot.is_practice:
        doubts.append(
            f"The reveal was at {slot.time(slot.match.reveal)}, so the opponent's orders can be read by now. "
            "`fightcard audit` will report that these arrived late."
        )
    return doubts


def address_of(path: str) -> Address | None:
    """If this path in a league is the place for someone's orders."""
    try:
        place = place_of(path)
    except Problem:
        return None
    return Address.of(place.owner, place.match, place.name) if place and place.kind is FileKind.ORDERS else None


def filed_at(snapshot: Snapshot, address: Address) -> str | None:
    """The file that holds these orders already, however its name is spelled."""
    return next((path for path in snapshot.files if address_of(path) == address), None)


def find_slot(context: Context, address: Address) -> Slot:
    """Raises Faults. A fault in the file that is to be replaced, or in another tournament, is no obstacle."""
    if filed := filed_at(context.snapshot, address):
        context = Context.of(context.snapshot.changed({filed: None}), context.now)
    faults = context.faults
    if faults and address.tournament not in context.league.tournaments:
        raise Faults([fault for fault in faults if tournament_of(fault) == address.tournament] or faults)
    state = pick_state(context.readable_state, address.tournament)
    if state.draw is None and state.faults:
        raise Faults(state.faults)
    return Slot.find(state, pick_match(state, address.match), address.fighter)
