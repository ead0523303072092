"""`run`, and the commands that are each a part of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from fightcard.adapters.disk import stray_notices
from fightcard.adapters.output import fresh_folder
from fightcard.adapters.settle import Mode
from fightcard.adapters.store import write_files
from fightcard.cli import console
from fightcard.cli.options import Directory, Now, Output, Repository, SiteUrl
from fightcard.cli.session import Session, open_session, writing_session
from fightcard.core.faults import Fault, Faults
from fightcard.core.text import listing, plural
from fightcard.league.starter import is_sample
from fightcard.referee.league_state import LeagueState, new_matches, new_turns
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.stages import crown

_MOST_LISTED = 12

Preview = Annotated[
    bool, typer.Option("--preview", help="What if: play everything afresh, ignore results/, and write only the site.")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would be resolved, and write nothing.")]
Audit = Annotated[
    Path | None, typer.Option("--audit", metavar="FILE", help="Publish what `audit --report FILE` found.")
]


def run(
    directory: Directory = None,
    now: Now = None,
    output: Output = None,
    preview: Preview = False,
    url: SiteUrl = None,
    repository: Repository = None,
) -> None:
    with writing_session(directory, now) as session:
        session.readdress(url, repository)
        league_state = session.resolved_state(preview)
        with _publishing(session, league_state, output, preview):
            if not preview:
                write_files(session.root, league_state.new_files())
            tell_results(session, league_state, "Previewed" if preview else "Resolved")


def resolve(directory: Directory = None, now: Now = None, dry_run: DryRun = False) -> None:
    with writing_session(directory, now) as session:
        league_state = session.resolved_state()
        if not dry_run:
            write_files(session.root, league_state.new_files())
        tell_results(session, league_state, "Would resolve" if dry_run else "Resolved")


def build(
    directory: Directory = None,
    now: Now = None,
    output: Output = None,
    url: SiteUrl = None,
    repository: Repository = None,
    audit: Audit = None,
) -> None:
    with writing_session(directory, now) as session:
        session.readdress(url, repository)
        league_state = session.verified_state()
        with _publishing(session, league_state, output, audit=audit):
            _tell_notices(session, league_state)


def check(directory: Directory = None, now: Now = None) -> None:
    session = open_session(directory, now)
    session.require_readable()
    faults = post_faults(session)
    try:
        league_state = session.verified_state(Mode.RESOLVE)
    except Faults as error:
        raise Faults([*error.faults, *faults]) from None
    if faults:
        raise Faults(faults)
    _tell_notices(session, league_state)
    console.say(f"No faults in {plural(len(league_state.states), 'tournament')}.")


@contextmanager
def _publishing(
    session: Session, league_state: LeagueState, output: Path | None, preview: bool = False, audit: Path | None = None
) -> Iterator[None]:
    """Build the site before the block and swap it in after, so that a fault in either leaves no trace."""
    from fightcard.gate.audit.report import read_report
    from fightcard.site.build import build_site

    report = read_report(str(audit), audit.read_bytes()) if audit else None
    output = output or session.root / "output"
    with fresh_folder(output, session.root) as folder:
        build_site(league_state, session.root, folder, preview=preview, audit=report)
        yield
    console.say(f"The {'preview' if preview else 'site'} is ready: open {output / 'index.html'}")


def post_faults(session: Session) -> tuple[Fault, ...]:
    """Return what a build would refuse in the host's pages and news. These faults hold up no result."""
    from fightcard.site.build import read_posts

    try:
        read_posts(session.root, session.league, session.now)
    except Faults as error:
        return error.faults
    return ()


def tell_results(session: Session, league_state: LeagueState, verb: str = "Resolved") -> None:
    _tell_notices(session, league_state)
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
        if new and state.champions:
            lines.append(f"{crown(state).lower()}: {state.names(state.champions)}")
        lines += _waits(state)
        if lines:
            console.say("\n  ".join([state.id, *map(state.tournament.words.say, lines)]))
    for error in league_state.relay_errors[:3]:
        console.say(error)
    done = [plural(total, "match", "matches")] * bool(total) + [plural(turns, "turn")] * bool(turns)
    console.say(f"{verb} {listing(done)}." if done else "No new match to resolve.")


def _tell_notices(session: Session, league_state: LeagueState) -> None:
    for stray in stray_notices(session.root):
        console.say(stray)
    for state in league_state.states.values():
        for notice in sorted(state.void):
            if not is_sample(state.tournament, notice.path):
                console.say(str(notice))
        for filed in state.tournament.roster.values():
            image = f"content/images/{filed.value.portrait}"
            if filed.value.portrait and not (session.root / image).is_file():
                console.say(f"{filed.document.path} has an emblem for a portrait, until {image} is added.")


def _result_line(match: Match) -> str:
    assert match.result
    fighters, outcome = match.result.fighters, match.result.outcome
    if outcome.winner is None:
        return f"{listing(fighters)}: {outcome.ending}"
    winner, *others = (fighters[side] for side in outcome.finishing_order)
    return f"{winner} beat {listing(others)}: {outcome.ending}"


def _turn_line(match: Match) -> str:
    so_far = match.turn_results[-1]
    if score := so_far.outcome.score:
        return f"after turn {len(match.turn_results)}, {listing(map('{} has {}'.format, so_far.fighters, score))}"
    down = (
        f"{fighter} is down {taken}"
        for fighter, taken in zip(so_far.fighters, so_far.outcome.damage_taken, strict=True)
    )
    return f"after turn {len(match.turn_results)}, {listing(down)}"


def _waits(state: TournamentState) -> list[str]:
    waits = [("the draw", state.draw_wait)] if state.draw_wait else []
    waits += [(str(match.id), match.wait) for match in state.matches if match.wait]
    lines = [f"{name} waits: {wait.reason}" for name, wait in waits if wait.cause is not Cause.EARLIER_MATCH]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED:] = [f"… and {len(lines) - _MOST_LISTED:,} more"]
    if any(wait.is_for_host for _, wait in waits):
        lines.append("`fightcard status` says how to settle what waits for you")
    return lines
