"""The referee's entry point, which takes a tournament, the evidence at hand and a time, and returns its state."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

from fightcard.core.faults import Fault, Problem
from fightcard.core.remedies import Call, Way
from fightcard.core.text import listing
from fightcard.formats.contract import Vacancy
from fightcard.league.model import Tournament
from fightcard.league.rulings import Arrival, Mend
from fightcard.referee.bans import why_barred
from fightcard.referee.compare import mending
from fightcard.referee.draw import make_draw
from fightcard.referee.evidence import Evidence, Inquiry
from fightcard.referee.inputs.kinds import kinds_of
from fightcard.referee.ledger import keep_ledgers
from fightcard.referee.live import LiveTimeline
from fightcard.referee.match import Cause, Wait
from fightcard.referee.open_play import OpenTimeline
from fightcard.referee.swiss_rulings import give_first_byes
from fightcard.referee.timeline import Timeline
from fightcard.referee.tournament_state import Draw, Notice, TournamentState


def judge(
    tournament: Tournament,
    evidence: Evidence,
    now: datetime,
    followed: TournamentState | None = None,
    plays_new: bool = True,
    earlier: TournamentState | None = None,
) -> TournamentState:
    """Work out a tournament's state. If its `inquiry` wants evidence, the caller fetches that and asks again.

    An `earlier` state of the same tournament changes no answer, and may save work.
    """
    state = TournamentState(tournament, now, Inquiry(tournament, evidence), plays_new)
    make_draw(state, followed)
    give_first_byes(state)
    if state.draw is None:
        return state
    if tournament.is_open:
        OpenTimeline(state, state.draw, earlier).play_through()
    else:
        (LiveTimeline if tournament.config.is_live else Timeline)(state, state.draw).play_through()
    state.faults += [*_conflicts(state), *_changed_builds(state, state.draw), *_game_failures(state)]
    _explain_unpaired(state)
    keep_ledgers(state)
    return state


def _conflicts(state: TournamentState) -> Iterator[Fault]:
    """Report results and awards that stand in a bout which other fighters now hold."""
    for match in state.current_matches:
        if match.is_decided:
            continue
        if match.award:
            if Vacancy.UNKNOWN not in match.pairing:
                message = f"{match.id} is awarded to {match.award.winner}, but it is between {match.between}"
                remedy = "award it to one of them, or rule a rematch"
                yield state.tournament.ruling_fault(match.award, Problem(message, remedy, ("winner",)))
        elif match.latest_result and match.latest_result.fighters != match.pairing:
            how = "played" if match.result else "begun"
            change = "may change" if Vacancy.UNKNOWN in match.pairing else "changes"
            message = (
                f"this {change} who fights {match.id}, which {listing(match.latest_result.fighters)} have already {how}"
            )
            remedy = f"rule on {match.id} too, first or at the same time: a rematch, or an award"
            yield state.tournament.ruling_fault(match.rulings[-1], Problem(message, remedy, ("kind",)))


def _game_failures(state: TournamentState) -> Iterator[Fault]:
    tournament = state.tournament
    for match in state.matches:
        if match.wait and match.wait.cause is Cause.GAME_FAILED and not match.is_decided:
            message = f"{match.id} cannot be played: {match.wait.reason}"
            way = Way(
                "or to settle the match", Call("rule award").taking(tournament=state.id, match=str(match.id)), "…"
            )
            yield tournament.document.fault(message, tournament.game.remedy, "game", ways=(way,))


def _changed_builds(state: TournamentState, draw: Draw) -> Iterator[Fault]:
    """Report roster files that no longer have the build which a ruling recorded."""
    tournament, drawn = state.tournament, state.tournament.drawn_builds()
    fixed = {fighter: (drawn[fighter], "the draw") for fighter in draw.fighters}
    for ruling in tournament.rulings_by_date:
        if isinstance(ruling, Arrival | Mend) and (number := tournament.number_of(ruling)) not in state.revoked:
            fixed[ruling.fighter] = tournament.with_build(ruling.build).build, f"ruling {number}"
    for fighter, (build, source) in fixed.items():
        entry, document = tournament.entry(fighter), tournament.roster[fighter].document
        if keys := [key for key in {**entry.build, **build} if entry.build.get(key) != build.get(key)]:
            values = listing(f"{key} = {build.get(key)}" for key in keys)
            message = f"{source} fixed {fighter}'s build, with {values}"
            yield document.fault(message, "put that here", keys[0], ways=(mending(state, fighter),))


def _explain_unpaired(state: TournamentState) -> None:
    after_tie = {stage.layout.matchdays.stop for stage in state.stages if stage.tie}
    unpaired = [match for match in state.current_matches if Vacancy.UNKNOWN in match.pairing]
    stuck = {stage.last_paired + 1 for stage in state.stages if stage.is_stuck}
    for match in unpaired:
        if match.id.matchday in stuck:
            why = "any pairing would repeat a game, give someone a second free win, or give one colour too often"
            match.wait = Wait(Cause.NO_PAIRING, f"FIDE’s rules allow no pairing of this matchday: {why}")
        elif match.id.matchday in after_tie:
            level = "are level across the qualifying line"
            match.wait = Wait(
                Cause.TIE, f"{state.names(state.tie)} {level}", state.tie, f"{listing(state.tie)} {level}"
            )
        elif match.reveal <= state.now:
            match.wait = Wait(Cause.EARLIER_MATCH, "the matches that decide its fighters are not all settled")


def check_placement(state: TournamentState) -> None:
    """Check whether each handed-in file belongs to its match.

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
