"""The referee's way in: a tournament, the evidence at hand and a time go in, and its state comes out."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

from fightcard.core.faults import Fault
from fightcard.core.text import listing
from fightcard.formats.contract import Vacancy
from fightcard.league.model import Tournament
from fightcard.league.rulings import Ruling
from fightcard.referee.bans import why_barred
from fightcard.referee.draw import make_draw
from fightcard.referee.inputs.kinds import kinds_of
from fightcard.referee.ledger import keep_ledgers
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.roster_rulings import build_faults
from fightcard.referee.timeline import Timeline
from fightcard.referee.tournament_state import Evidence, Notice, TournamentState


def judge(
    tournament: Tournament,
    evidence: Evidence,
    now: datetime,
    followed: TournamentState | None = None,
    plays_new: bool = True,
) -> TournamentState:
    """If the state still `wants` something, fetch what can be had and ask again."""
    state = TournamentState(tournament, now, evidence, plays_new)
    make_draw(state, followed)
    if state.draw is None:
        return state
    Timeline(state, state.draw).play_through()
    state.faults += [*_conflicts(state), *build_faults(state)]
    state.faults += _game_failures(state)
    _explain_unpaired(state)
    keep_ledgers(state)
    return state


def _conflicts(state: TournamentState) -> Iterator[Fault]:
    """Results and awards that stand in a bout which other fighters now hold."""
    for *_, match in state.bouts.values():
        if match.is_decided:
            continue
        if match.award:
            if Vacancy.UNKNOWN not in match.pairing:
                message = f"{match.id} is awarded to {match.award.winner}, but it is between {match.between}"
                yield _ruling_fault(state, match.award, message, "award it to one of them, or rule a rematch", "winner")
        elif match.fought and match.fought.fighters != match.pairing:
            how = "played" if match.played else "begun"
            change = "may change" if Vacancy.UNKNOWN in match.pairing else "changes"
            message = f"this {change} who fights {match.id}, which {listing(match.fought.fighters)} have already {how}"
            remedy = f"rule on {match.id} too, first or at the same time: a rematch, or an award"
            yield _ruling_fault(state, match.rulings[-1], message, remedy, "kind")


def _game_failures(state: TournamentState) -> Iterator[Fault]:
    tournament = state.tournament
    for match in state.matches:
        if match.wait and match.wait.cause is Cause.GAME_FAILED and not match.is_decided:
            remedy = f"{tournament.game.remedy}.\nOr settle the match: `fightcard rule award {state.id} {match.id} …`"
            yield tournament.document.fault(f"{match.id} cannot be played: {match.wait.reason}", remedy, "game")


def _ruling_fault(state: TournamentState, ruling: Ruling, message: str, remedy: str, key: str) -> Fault:
    index, filed = next(item for item in enumerate(state.tournament.rulings) if item[1].value is ruling)
    return filed.document.fault(message, remedy, "rulings", index, key)


def _explain_unpaired(state: TournamentState) -> None:
    after_tie = {stage.layout.matchdays.stop for stage in state.stages if stage.tie}
    unpaired: list[Match] = [match for *_, match in state.bouts.values() if Vacancy.UNKNOWN in match.pairing]
    for match in unpaired:
        if match.id.matchday in after_tie:
            level = "are level across the qualifying line"
            match.wait = Wait(
                Cause.TIE, f"{state.names(state.tie)} {level}", state.tie, f"{listing(state.tie)} {level}"
            )
        elif match.reveal <= state.now:
            match.wait = Wait(Cause.EARLIER_MATCH, "the matches that decide its fighters are not all settled")


def check_placement(state: TournamentState) -> None:
    """Whether each handed-in file belongs to its match.

    A file that never belonged is a fault, since ignoring it would cost someone a match. One that belonged until a
    ruling changed things is void: nothing that the gate accepted may later halt the league.
    """
    tournament = state.tournament
    for fighter in sorted(state.refused):
        state.void.append(Notice(tournament.roster[fighter].document.path, why_barred(state, fighter)))
    if state.draw is None:
        return
    for kind in kinds_of(tournament):
        kind.place(state)
