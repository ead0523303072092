"""The steps that `run`, `resolve` and `build` share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from fightcard.adapters.disk import stray_notices
from fightcard.adapters.output import fresh_folder
from fightcard.adapters.relays import Relays
from fightcard.adapters.settle import Mode
from fightcard.adapters.verified import settle_verified
from fightcard.cli import console
from fightcard.cli.options import clock, wrong_argument
from fightcard.cli.session import Session
from fightcard.core.faults import Fault, Faults, Problems
from fightcard.core.text import listing, plural
from fightcard.league.model import League
from fightcard.league.settings import Settings
from fightcard.referee.league_state import LeagueState, new_matches, new_turns
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState

_MOST_LISTED = 12


def resolve_due(session: Session, mode: Mode = Mode.RESOLVE) -> LeagueState:
    """Play what is due, with the relays' help. Writes nothing. Raises Faults."""
    ahead = []
    if session.now > clock() and mode is Mode.RESOLVE:
        ahead = [name for name, tournament in session.league.tournaments.items() if not tournament.chain.is_practice]
    if ahead:
        console.say(f"--now is in the future, so nothing is resolved on a real beacon: {listing(ahead)}.")
    return settle_verified(session.league, session.now, mode, Relays(), ahead)


def readdress(session: Session, url: str | None, repository: str | None) -> None:
    """CI knows where the league really lives, so that a host need not write it down."""
    settings = session.league.settings.model_dump(exclude_none=True)
    given = {key: value for key, value in (("url", url), ("repository", repository)) if value}
    try:
        session.league.settings = Settings.parse(settings | given)
    except Problems as error:
        problem = error.problems[0]
        raise wrong_argument(f"--{problem.at[0]}", problem) from None


@contextmanager
def publishing(
    session: Session, league_state: LeagueState, output: Path | None, preview: bool = False, audit: Path | None = None
) -> Iterator[None]:
    """Builds the site before the block and swaps it in after, so that a fault in either leaves no trace."""
    from fightcard.gate.audit.report import read_report
    from fightcard.site.build import build_site

    report = read_report(str(audit), audit.read_bytes()) if audit else None
    output = output or session.root / "output"
    with fresh_folder(output, session.root) as folder:
        build_site(league_state, session.root, folder, preview=preview, audit=report)
        yield
    console.say(f"The {'preview' if preview else 'site'} is ready: open {output / 'index.html'}")


def post_faults(root: Path, league: League, now: datetime) -> tuple[Fault, ...]:
    """What a build would refuse in the host's pages and news. It holds up no result."""
    from fightcard.site.build import read_posts

    try:
        read_posts(root, league, now)
    except Faults as error:
        return error.faults
    return ()


def tell_results(league_state: LeagueState, verb: str = "Resolved") -> None:
    total = turns = 0
    for state in league_state.states.values():
        new = new_matches(state)
        total += len(new)
        lines = [f"{match.id}  {_result_line(match)}" for match in new]
        paused = new_turns(state)
        turns += len(paused)
        lines += [f"{match.id}  {_turn_line(match)}" for match in paused]
        if state.draw and state.plays_new and not state.tournament.stored_draw:
            lines.insert(0, f"the draw: {plural(len(state.draw.fighters), 'fighter')}")
        if len(lines) > _MOST_LISTED:
            lines[4:-4] = [f"… {len(lines) - 8:,} more …"]
        if new and state.champion:
            lines.append(f"champion: {state.tournament.entry(state.champion).name}")
        lines += _waits(state)
        if lines:
            console.say("\n  ".join([state.id, *lines]))
    for error in league_state.relay_errors[:3]:
        console.say(error)
    done = [plural(total, "match", "matches")] * bool(total) + [plural(turns, "turn")] * bool(turns)
    console.say(f"{verb} {listing(done)}." if done else "No new match to resolve.")


def tell_notices(session: Session, league_state: LeagueState) -> None:
    for stray in stray_notices(session.root):
        console.say(stray)
    for state in league_state.states.values():
        for notice in sorted(state.void):
            console.say(str(notice))
        for filed in state.tournament.roster.values():
            if (name := filed.value.portrait) and not (session.root / "content/images" / name).is_file():
                console.say(
                    f"{filed.document.path} has an emblem for a portrait, until content/images/{name} is added."
                )


def _result_line(match: Match) -> str:
    assert match.played
    fighters, outcome = match.played.fighters, match.played.outcome
    if outcome.winner is None:
        return f"{fighters[0]} and {fighters[1]}: {outcome.ending}"
    return f"{fighters[outcome.winner]} beat {fighters[1 - outcome.winner]}: {outcome.ending}"


def _turn_line(match: Match) -> str:
    so_far = match.shown[-1]
    down = (
        f"{fighter} is down {taken}"
        for fighter, taken in zip(so_far.fighters, so_far.outcome.damage_taken, strict=True)
    )
    return f"after turn {len(match.shown)}, {listing(down)}"


def _waits(state: TournamentState) -> list[str]:
    waits = [("the draw", state.draw_wait)] if state.draw_wait else []
    waits += [(str(match.id), match.wait) for match in state.matches if match.wait]
    lines = [f"{name} waits: {wait.reason}" for name, wait in waits if wait.cause is not Cause.EARLIER_MATCH]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED:] = [f"… and {len(lines) - _MOST_LISTED:,} more"]
    if any(wait.is_for_host for _, wait in waits):
        lines.append("`fightcard status` says how to settle what waits for you")
    return lines
