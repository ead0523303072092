"""Settling a league for others to see: no result's word is taken for what a seal held.

Seals are most of the cost of verifying. So this machine remembers, outside the league, which large tournaments it
has verified. The league cannot write there, and a tournament that has changed at all is verified again.
"""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from hashlib import sha256

from fightcard import __version__
from fightcard.adapters.installation import cache_folder
from fightcard.adapters.relays import Relays
from fightcard.adapters.settle import Mode, played_seals, settle, still_judged
from fightcard.league.model import League, Tournament
from fightcard.referee.league_state import LeagueState

# This counts seals. Fewer are opened in a quarter of a second.
WORTH_REMEMBERING = 100


def settle_verified(
    league: League,
    now: datetime,
    mode: Mode,
    relays: Relays | None = None,
    as_stored: Collection[str] = (),
) -> LeagueState:
    """Settle a league, and raise Faults for all that `verify` would refuse."""
    changed = league.tournaments.keys() - still_judged(league).keys()
    large = (one for one in map(league.tournaments.__getitem__, changed) if len(played_seals(one)) >= WORTH_REMEMBERING)
    marks = {one.id: folder / "verified" / _mark(one) for one in large if (folder := cache_folder())}
    known = set()
    with suppress(OSError):
        known = {name for name, mark in marks.items() if mark.exists()}
    reopened = changed - known if mode is not Mode.PREVIEW else set()
    league_state = settle(league, now, mode, relays, as_stored, reopened).sound()
    with suppress(OSError):
        for name in reopened & marks.keys():
            marks[name].parent.mkdir(parents=True, exist_ok=True)
            marks[name].touch()
    return league_state


def _mark(tournament: Tournament) -> str:
    """Digest a tournament's results and rules.

    A result names each seal by its digest, so this fixes all that is claimed of the seals.
    """
    digest = sha256(f"{__version__} {tournament.id} {tournament.chain.hash}".encode())
    turns = (record for records in tournament.stored_turns.values() for record in records.values())
    for document in (tournament.document, *tournament.stored_results.values(), *turns):
        digest.update(f"\n{document.path} {len(document.data)}\n".encode() + document.data)
    return digest.hexdigest()
