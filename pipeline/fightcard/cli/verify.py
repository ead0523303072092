from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from fightcard.actions.finding import pick_match, pick_tournament
from fightcard.cli import console
from fightcard.cli.options import Directory, Json, Now
from fightcard.cli.session import open_session
from fightcard.core.faults import Faults, Problem, WrongCall
from fightcard.core.ids import MatchId
from fightcard.core.text import listing
from fightcard.league.paths import tournament_of
from fightcard.reports.proof.data import verification_data
from fightcard.reports.proof.verification import Failure, Verification, failures_of, replay
from fightcard.reports.proof.wording import chain_of_evidence, count_results, overview

TournamentName = Annotated[str | None, typer.Argument(metavar="[TOURNAMENT]", help="Only this tournament.")]
MatchName = Annotated[str | None, typer.Argument(metavar="[MATCH]", help="Only this match, with all its evidence.")]


def command(
    tournament: TournamentName = None,
    match: MatchName = None,
    directory: Directory = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    if any(name is not None and not name.strip() for name in (tournament, match)):
        raise WrongCall("a name is empty")
    try:
        verification = _verify(directory, now, tournament and tournament.strip().lower(), match)
    except Faults as error:
        verification = Verification(failures=[Failure(fault, tournament_of(fault)) for fault in error.faults])
    except Problem as problem:
        verification = Verification(failures=[Failure(problem.fault(""))])
    if as_json:
        console.say_json(verification_data(verification))
        raise typer.Exit(1 if verification.failures else 0)
    _tell(verification)


def _verify(directory: Path | None, now: str | None, name: str | None, match: str | None) -> Verification:
    session = open_session(directory, now)
    league, faults = session.league, session.faults
    if name in league.tournaments:
        faults = [fault for fault in faults if tournament_of(fault) in (None, name)]
    elif name and faults:
        raise Faults(faults)
    match_id = MatchId.parse(match) if match else None

    league_state = replay(league, session.now, name, match_id)
    states = [pick_tournament(league_state.states, one) for one in ([name] if name else sorted(league_state.states))]
    failures = [Failure(fault, tournament_of(fault)) for fault in faults]
    failures += [failure for state in states for failure in failures_of(league_state, state, match_id)]
    if match and not (failures and match_id and states[0].match(match_id) is None):
        return Verification(states, failures, pick_match(states[0], match))
    return Verification(states, failures)


def _tell(verification: Verification) -> None:
    agrees, match = not verification.failures, verification.match
    lines = chain_of_evidence(verification.states[0], match, agrees) if match else overview(verification)
    if text := "\n".join(lines):
        console.say(f"{text}\n")
    if not agrees:
        raise Faults(failure.fault for failure in verification.failures)
    if results := [played for state in verification.states for played in verification.verified(state)]:
        beacon = "" if all(state.tournament.config.is_live for state in verification.states) else " and the beacon"
        console.say(f"Verified {listing(count_results(results))} against the files{beacon}.")
        console.say("That does not show when each file was written: `fightcard audit` looks at the history.")
    else:
        console.say("Nothing differs, but there is no result to verify yet.")
