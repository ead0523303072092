"""What `seal` and `hand-in` share: reading the orders, and finding their match."""

from __future__ import annotations

import sys
from pathlib import Path

from fightcard.actions.slot import Slot
from fightcard.adapters.settle import Mode, settle
from fightcard.cli import console
from fightcard.cli.hosting import STANDARD_STREAM, read_file
from fightcard.cli.options import read_now
from fightcard.cli.session import pick_match, pick_state
from fightcard.core import limits
from fightcard.core.faults import Faults, Problem
from fightcard.league.drafts import Address
from fightcard.league.load import load_what_is_sound
from fightcard.league.paths import FileKind, place_of
from fightcard.league.snapshot import Snapshot
from fightcard.reports.proof.verification import tournament_of


def read_input(file: Path) -> tuple[str, bytes]:
    if file == STANDARD_STREAM and sys.stdin.isatty():
        console.warn("Paste the text, then press Ctrl-D on a new line (on Windows: Ctrl-Z, then Enter).")
    return read_file(file, limits.PLAYER_FILE_BYTES, "name the file that holds the orders")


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


def find_slot(snapshot: Snapshot, address: Address, now: str | None) -> Slot:
    """Raises Faults. A fault in the file that is to be replaced, or in another tournament, is no obstacle."""
    filed = filed_at(snapshot, address)
    league, faults = load_what_is_sound(snapshot.changed({filed: None}) if filed else snapshot)
    if faults and address.tournament not in league.tournaments:
        raise Faults([fault for fault in faults if tournament_of(fault) == address.tournament] or faults)
    league_state = settle(league, read_now(now, league.settings.timezone), Mode.RESOLVE)
    state = pick_state(league_state, address.tournament)
    if state.draw is None and state.faults:
        raise Faults(state.faults)
    return Slot.find(state, pick_match(state, address.match), address.fighter)


def warn_all(warnings: list[str]) -> None:
    for warning in dict.fromkeys(warnings):
        console.warn(f"Warning: {warning}")
