"""Making one league of what was done at the desk and what was published meanwhile."""

from __future__ import annotations

from collections.abc import Container
from datetime import datetime

from fightcard.adapters.settle import Mode, settle, settle_snapshot
from fightcard.league.load import load
from fightcard.league.snapshot import Snapshot
from fightcard.league.writing import record_bytes
from fightcard.referee.compare import differences


def amendments(now: datetime, merged: Snapshot, unpublished: Container[str]) -> dict[str, bytes]:
    """Return the records to write again so that the merged league is sound, or raise Faults.

    A record lists every report of its match, and a player may have sent one to GitHub while the host entered the
    score here. A record that is not yet published takes that report in, provided that nothing else in it changes.
    """
    files = {}
    for state in settle(load(merged), now, Mode.RESOLVE).states.values():
        for match_id, stored in state.tournament.stored_results.items():
            played = match.result_after(0) if stored.path in unpublished and (match := state.match(match_id)) else None
            changed = list(differences(stored.table, played.record)) if played else []
            if played and changed and all("reported" in difference.at for difference in changed):
                files[stored.path] = record_bytes(played.record)
    settle_snapshot(merged.changed(files), now, Mode.RESOLVE)
    return files
