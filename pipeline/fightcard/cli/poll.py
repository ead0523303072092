from typing import Annotated

import typer

from fightcard.cli.hosting import DryRun, MatchArgument, TournamentId, pick_fighter, read_pair, write_filings
from fightcard.cli.options import Directory, Now, read_argument
from fightcard.core import limits
from fightcard.core.faults import Faults, Problem

Counts = Annotated[list[str], typer.Argument(metavar="FIGHTER=VOTES...", help="Both fighters: dante=7 wiz=3.")]
Source = Annotated[str | None, typer.Option("--source", metavar="URL", help="Where anyone can see the poll.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace the poll that the match has.")]


def command(
    tournament: TournamentId,
    match: MatchArgument,
    counts: Counts,
    source: Source = None,
    replace: Replace = False,
    dry_run: DryRun = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """Enter a match's votes. Entered after its deadline, they move its dice."""
    from fightcard.adapters.settle import Mode, settle
    from fightcard.cli.session import pick_match, pick_state, writing_session
    from fightcard.core.fields import parse_url
    from fightcard.league.sheets.cells import parse_count
    from fightcard.reports.polling import file_poll, require_polls

    pairs = [read_pair("FIGHTER=VOTES", text, "dante=7") for text in counts]
    numbers = [(name, read_argument("FIGHTER=VOTES", parse_count, number, limits.VOTES)) for name, number in pairs]
    address = None if source is None else read_argument("--source", parse_url, source)
    with writing_session(directory, now) as session:
        state = pick_state(settle(session.league, session.now, Mode.RESOLVE), tournament)
        try:
            require_polls(state)
            votes = {pick_fighter(state, name): number for name, number in numbers}
            if len(votes) < len(numbers):
                raise Problem("a fighter is named twice", "give each one's votes once")
            filing = file_poll(state, pick_match(state, match), votes, address, replace)
        except Problem as problem:
            raise Faults.one("", problem.message, problem.remedy) from None
        write_filings(session, [filing], dry_run)
