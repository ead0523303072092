"""Whether each handed-in file belongs to its match.

A file that never belonged is a fault, since ignoring it would cost someone a match. One that belonged until a
ruling changed things is void: nothing that the gate accepted may later halt the league.
"""

from __future__ import annotations

from fightcard.referee.inputs.kinds import kinds_of
from fightcard.referee.tournament_state import Notice, TournamentState


def check_placement(state: TournamentState) -> None:
    tournament = state.tournament
    for fighter in sorted(state.refused):
        reason = f"You Fail It! in {tournament.config.follows} bars {fighter} from this tournament"
        state.void.append(Notice(tournament.roster[fighter].document.path, reason))
    if state.draw is None:
        return
    for kind in kinds_of(tournament):
        kind.place(state)
