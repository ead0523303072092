from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fightcard.cli import console
from fightcard.cli.hosting import PUBLISH, DryRun, MatchArgument, TournamentId, pick_fighter, read_pair, shell_for
from fightcard.cli.options import Directory, Now, read_argument, read_time
from fightcard.core import limits
from fightcard.core.faults import Faults
from fightcard.core.times import Duration

if TYPE_CHECKING:
    from fightcard.referee.match import Match
    from fightcard.referee.tournament_state import TournamentState
    from fightcard.reports.proposal import Table

command = typer.Typer(
    name="rule",
    help="Make a ruling: see what it changes, then add it to rulings.toml.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
)

Reason = Annotated[str, typer.Option("--reason", metavar="TEXT", help="Why, for everyone to read on the site.")]
Date = Annotated[str | None, typer.Option("--date", metavar="TIME", help="When it was ruled. Default: now.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
AlsoRematch = Annotated[
    list[str] | None,
    typer.Option("--also-rematch", metavar="MATCH=TIME", help="Rematch a later match whose fighters this changes."),
]
AlsoAward = Annotated[
    list[str] | None,
    typer.Option("--also-award", metavar="MATCH=FIGHTER", help="Award a later match whose fighters this changes."),
]


@dataclass(frozen=True)
class _Call:
    """What every kind of ruling takes."""

    tournament: str
    reason: str
    date: str | None
    yes: bool
    dry_run: bool
    directory: Path | None
    now: str | None
    also_rematch: list[str] | None = None
    also_award: list[str] | None = None


@command.command()
def tiebreak(
    tournament: TournamentId,
    order: Annotated[list[str], typer.Argument(metavar="FIGHTER...", help="Those who are level, the highest first.")],
    reason: Reason,
    also_rematch: AlsoRematch = None,
    also_award: AlsoAward = None,
    date: Date = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """Order fighters who are level in the table."""
    call = _Call(tournament, reason, date, yes, dry_run, directory, now, also_rematch, also_award)
    _rule(call, lambda state, _: [{"kind": "tiebreak", "order": [pick_fighter(state, name) for name in order]}])


@command.command()
def withdraw(
    tournament: TournamentId,
    fighter: Annotated[str, typer.Argument(metavar="FIGHTER", help="Who leaves.")],
    reason: Reason,
    from_matchday: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The first that they miss. Default: their next.")
    ] = None,
    also_rematch: AlsoRematch = None,
    also_award: AlsoAward = None,
    date: Date = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """Take a fighter out. Played matches stand, and the rest are walkovers."""
    from fightcard.reports.proposal import next_matchday

    def draft(state: TournamentState, _: datetime) -> list[Table]:
        leaver = pick_fighter(state, fighter)
        if leaver in state.withdrawn and not from_matchday:
            raise Faults.one("", f"{leaver} has withdrawn already", "there is nothing to do")
        return [{"kind": "withdraw", "fighter": leaver, "from_matchday": from_matchday or next_matchday(state, leaver)}]

    _rule(_Call(tournament, reason, date, yes, dry_run, directory, now, also_rematch, also_award), draft)


@command.command()
def postpone(
    tournament: TournamentId,
    reason: Reason,
    matches: Annotated[
        list[str] | None, typer.Argument(metavar="[MATCH]...", help="With none, every deadline ahead moves: a holiday.")
    ] = None,
    deadline: Annotated[str | None, typer.Option(metavar="TIME", help="The matches' new deadline.")] = None,
    by: Annotated[str | None, typer.Option(metavar="LENGTH", help="How far to move, such as 7d or 12h.")] = None,
    from_matchday: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Where a holiday starts. Default: the next matchday.")
    ] = None,
    date: Date = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """Move some matches, or every deadline from a matchday on."""
    from fightcard.reports.proposal import holiday, next_matchday, require_movable

    if bool(deadline) == bool(by) or (from_matchday if matches else deadline):
        raise typer.BadParameter(
            "give MATCH with --deadline or --by; or, for a holiday, --by and perhaps --from-matchday"
        )
    length = read_argument("--by", Duration.parse, by) if by else None

    def draft(state: TournamentState, ruled_at: datetime) -> list[Table]:
        if not matches:
            start = from_matchday or next_matchday(state)
            return [holiday(state, start, str(length), ruled_at, _reason(reason))]
        zone_name, rulings = state.tournament.timezone, []
        for match in dict.fromkeys(_current(state, name) for name in matches):
            require_movable(match, ruled_at)
            if length:
                moved = read_argument("--by", length.after, match.scheduled, zone_name)
            else:
                moved = read_time(deadline or "", zone_name, "--deadline")
            rulings.append({"kind": "postpone", "match": str(match.id), "deadline": moved})
        return [*rulings]

    _rule(_Call(tournament, reason, date, yes, dry_run, directory, now), draft)


@command.command()
def award(
    tournament: TournamentId,
    match: MatchArgument,
    reason: Reason,
    winner: Annotated[str | None, typer.Argument(metavar="[WINNER]", help="Who takes it.")] = None,
    both_forfeit: Annotated[bool, typer.Option("--both-forfeit", help="Nobody takes it.")] = False,
    also_rematch: AlsoRematch = None,
    also_award: AlsoAward = None,
    date: Date = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """Give a match to one fighter, or to neither. A played result stays on show as superseded."""
    if bool(winner) == both_forfeit:
        raise typer.BadParameter("name the WINNER, or else give --both-forfeit")
    call = _Call(tournament, reason, date, yes, dry_run, directory, now, also_rematch, also_award)
    _rule(call, lambda state, _: [_award(state, match, winner)])


@command.command()
def rematch(
    tournament: TournamentId,
    match: MatchArgument,
    deadline: Annotated[str, typer.Option(metavar="TIME", help="The rematch's deadline.")],
    reason: Reason,
    also_rematch: AlsoRematch = None,
    also_award: AlsoAward = None,
    date: Date = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """Have a match fought again, with new orders and dice. The old result stays on show as superseded."""
    call = _Call(tournament, reason, date, yes, dry_run, directory, now, also_rematch, also_award)
    _rule(call, lambda state, _: [_rematch(state, match, deadline, "--deadline")])


def _current(state: TournamentState, name: str) -> Match:
    """The match that counts in the bout, by whichever id it is named."""
    from fightcard.cli.session import pick_match

    return state.bouts[pick_match(state, name).id.original][-1]


def _award(state: TournamentState, match: str, winner: str | None) -> Table:
    named = {"winner": pick_fighter(state, winner)} if winner else {}
    return {"kind": "award", "match": str(_current(state, match).id), **named}


def _rematch(state: TournamentState, match: str, deadline: str, option: str) -> Table:
    moment = read_time(deadline, state.tournament.timezone, option)
    return {"kind": "rematch", "match": str(_current(state, match).id), "deadline": moment}


def _reason(text: str) -> str:
    from fightcard.core.fields import parse_words

    return read_argument("--reason", parse_words, text, limits.TEXT_LENGTH)


def _companions(call: _Call, state: TournamentState) -> list[Table]:
    rematches = (
        read_pair("--also-rematch", text, "day5-bout1=2027-03-07T18:00:00Z") for text in call.also_rematch or ()
    )
    awards = (read_pair("--also-award", text, "day5-bout1=anvil") for text in call.also_award or ())
    return [
        *(_rematch(state, match, deadline, "--also-rematch") for match, deadline in rematches),
        *(_award(state, match, winner) for match, winner in awards),
    ]


def _rule(call: _Call, draft: Callable[[TournamentState, datetime], list[Table]]) -> None:
    from fightcard.adapters.settle import Mode, settle
    from fightcard.adapters.store import write_files
    from fightcard.cli.session import pick_state, writing_session
    from fightcard.reports.proposal import propose

    reason = _reason(call.reason)
    with writing_session(call.directory, call.now) as session:
        # The league need not be sound yet: this may be the ruling that mends it.
        state = pick_state(settle(session.league, session.now, Mode.RESOLVE), call.tournament)
        _require_draw(state)
        date = read_time(call.date, state.tournament.timezone, "--date") if call.date else session.now
        if date > session.now:
            raise typer.BadParameter("a ruling cannot be dated in the future", param_hint="--date")
        drafts = [*draft(state, date), *_companions(call, state)]
        rulings = [{"kind": ruling["kind"], "date": date, "reason": reason, **ruling} for ruling in drafts]
        proposal = propose(session.snapshot, state, rulings)
        console.say("\n  ".join([f"With this ruling, in {state.id}:", *proposal.changes, *proposal.cautions]))
        if call.dry_run:
            console.say("Nothing was written.")
            return
        if not (call.yes or _agrees()):
            raise Faults.one("", "the ruling was not confirmed, so nothing was written", "answer y, or add --yes")
        write_files(session.root, {proposal.path: proposal.data})

    console.say(f"Added to {proposal.path}. {PUBLISH}")
    for task in proposal.tasks:
        console.say("\n".join(["", *shell_for(call.directory, call.now).lines(task)]))


def _require_draw(state: TournamentState) -> None:
    if state.draw:
        return
    remedy = f"until then, edit {state.tournament.document.path} or the roster"
    if state.draw_wait and state.draw_wait.is_for_pipeline:
        remedy = "it is due: `fightcard run` makes it"
    raise Faults(state.faults) if state.faults else Faults.one("", f"{state.id} has had no draw yet", remedy)


def _agrees() -> bool:
    console.say("Make this ruling? [y/N]")
    answer = sys.stdin.buffer.readline(100) if sys.stdin else b""
    return answer.decode("utf-8-sig", "replace").strip().lower() in ("y", "yes")
