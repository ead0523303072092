"""Entering a match's poll, so that nobody does it knowing the dice."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated

from fightcard.actions.arguments import TOURNAMENT_HELP, Argument, ArgumentKind, MatchArgument
from fightcard.actions.plan import Context, Filing, Plan, plan_filings
from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.text import listing
from fightcard.core.times import display
from fightcard.league.hand_ins import POLLS
from fightcard.league.sheets.cells import parse_count
from fightcard.league.writing import to_toml
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.status import versus


def require_polls(state: TournamentState) -> None:
    """Raises Problem unless the host enters this tournament's votes, and it has matches."""
    tournament = state.tournament
    if not tournament.game.takes_votes:
        raise Problem(f"{state.id} is a {tournament.game.title}, which has no polls", "name another tournament")
    if tournament.config.voting == "ballots":
        remedy = f'to enter polls yourself, set voting = "host" in {tournament.document.path}'
        raise Problem(f"the votes of {state.id} are cast by ballot", remedy)
    if state.draw is None:
        raise Problem(f"{state.id} has had no draw yet", "its matches exist once `fightcard run` has made it")


Polled = Annotated[TournamentState, Argument(ArgumentKind.TOURNAMENT, TOURNAMENT_HELP, check=require_polls)]
Votes = Annotated[
    Sequence[tuple[str, int]],
    Argument(
        ArgumentKind.NUMBER,
        "Both fighters: dante=7 wiz=3.",
        "FIGHTER=VOTES",
        keys=ArgumentKind.FIGHTER,
        parse=lambda text: parse_count(text, limits.VOTES),
    ),
]
Source = Annotated[str | None, Argument(ArgumentKind.URL, "Where anyone can see the poll.")]
Replace = Annotated[bool, Argument(ArgumentKind.FLAG, "Replace the poll that the match has.")]


def poll(
    context: Context,
    tournament: Polled,
    match: MatchArgument,
    votes: Votes,
    *,
    source: Source = None,
    replace: Replace = False,
) -> Plan:
    if len(dict(votes)) < len(votes):
        raise Problem("a fighter is named twice", "give each one's votes once")
    return plan_filings(context, [file_poll(tournament, match, dict(votes), source, replace)])


def file_poll(
    state: TournamentState, match: Match, votes: Mapping[str, int], source: str | None, replace: bool
) -> Filing:
    """Raises Problem."""
    tournament = state.tournament
    old, path = tournament.file_of(POLLS, match.id), tournament.path_of(POLLS, match.id)
    if old and old.value.votes == votes and source in (None, old.value.source):
        return Filing(path, None, f"{match.id}: {_counts(old.value.votes)}")
    fighters = _open_pair(state, match)
    if stranger := next((fighter for fighter in votes if fighter not in fighters), None):
        raise Problem(f"{stranger} is not in {match.id}", f"give the votes of {listing(fighters)}")
    if missing := [fighter for fighter in fighters if fighter not in votes]:
        raise Problem(f"the poll of {match.id} leaves out {listing(missing)}", "give both counts, with 0 for none")
    if old and old.value.votes.keys() != set(fighters):
        source = source or ""  # that poll was of other fighters, and no longer counts
    elif old and not replace:
        raise Problem(f"{match.id} has a poll already: {_counts(old.value.votes)}", "to replace it, add --replace")

    ordered = {fighter: votes[fighter] for fighter in fighters}
    source = old.value.source if old and source is None else source
    table = {**({"source": source} if source else {}), "entered": state.now, "votes": ordered}
    summary = f"{match.id}: {_counts(ordered)}" + (f", in place of {_counts(old.value.votes)}" if old else "")
    if state.now > match.scheduled:
        reveal = display(state.now + tournament.config.schedule.grace.span, tournament.timezone)
        summary += f". Its deadline has passed, so its dice move to {reveal}"
    return Filing(path, to_toml(table).encode(), summary)


def _open_pair(state: TournamentState, match: Match) -> tuple[str, str]:
    if match.rematch:
        raise Problem(f"{match.id} has given way to a rematch", f"enter the poll for {state.current(match.id).id}")
    if match.is_locked:
        # A new stamp would move the dice, and so let a host who has seen them throw again.
        how = "has been played" if match.played else "is past its reveal, and its dice are known"
        remedy = "its votes stand. If they were wrong, use `fightcard rule rematch`, and enter a poll for that"
        raise Problem(f"{match.id} {how}", remedy)
    if match.is_decided:
        raise Problem(f"{match.id} was settled without a fight", "it needs no poll")
    if match.pair is None:
        remedy = "enter the poll once `fightcard run` has resolved the matches before it"
        raise Problem(f"the fighters of {match.id} are not known yet: it is {versus(match)}", remedy)
    return match.pair


def _counts(votes: Mapping[str, int]) -> str:
    return listing(f"{fighter} {count:,}" for fighter, count in votes.items())
