"""What the host enters for a match: its poll, or the faces of real dice."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated

from fightcard.actions.arguments import Fighter, Requires, Url
from fightcard.actions.changes import verdict
from fightcard.actions.finding import require_contestants, require_standing
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import REPLACE, Context, Filing, Plan, plan_filings
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem, Problems
from fightcard.core.remedies import Call, Way
from fightcard.core.text import listing, plural
from fightcard.core.times import display
from fightcard.core.values import Parsed, Whole
from fightcard.league.hand_ins import POLLS, ROLLS, Rolls
from fightcard.league.sheets.rows import parse_count
from fightcard.league.writing import to_toml
from fightcard.referee.inputs.contract import Taken
from fightcard.referee.inputs.dice import HostsDice, check_faces, rolls_of
from fightcard.referee.inputs.kinds import kinds_of, takes_hand_ins
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import Closed, why_closed
from fightcard.rulebook.fight import Setup

Votes = Annotated[
    Sequence[tuple[Fighter, int]],
    Parsed(lambda text: parse_count(text, limits.VOTES), Whole(0, limits.VOTES)),
    About("Votes", "Each fighter’s count.", metavar="FIGHTER=VOTES"),
]


def require_polls(state: TournamentState) -> None:
    """Raise Problem unless the host enters this tournament's votes, and it has matches."""
    tournament = state.tournament
    if not tournament.game.crowd:
        raise Problem(f"{state.id} plays {tournament.game.title}, which has no polls", "name another tournament")
    if tournament.config.voting == "ballots":
        remedy = f'to enter polls yourself, set voting = "host" in {tournament.document.path}'
        raise Problem(f"the votes of {state.id} are cast by ballot", remedy)
    if state.draw is None:
        raise Problem(f"{state.id} has had no draw yet", "its matches exist once the draw is made")


def is_polled_by_host(state: TournamentState) -> bool:
    return bool(state.tournament.game.crowd) and state.tournament.config.voting == "host"


def _is_to_be_fought(state: TournamentState, match: Match) -> bool:
    return match.contestants is not None and not (match.is_decided or match.is_locked)


def _has_poll(state: TournamentState, match: Match) -> bool:
    old = state.tournament.file_of(POLLS, match.id)
    return old is not None and old.value.votes.keys() == set(match.fighters)


@offered(
    Offer(
        "Enter the votes",
        "match",
        lambda *its: _is_to_be_fought(*its) and not _has_poll(*its),
        is_main=True,
        folds=["source"],
        omits=["replace"],
    ),
    Offer(
        "Change the votes",
        "match",
        lambda *its: _is_to_be_fought(*its) and _has_poll(*its),
        folds=["source"],
        gives={"replace": ["true"]},
    ),
)
def poll(
    context: Context,
    tournament: Annotated[TournamentState, Requires(require_polls)],
    match: Match,
    votes: Votes,
    *,
    source: Annotated[Url | None, "Where anyone can see the poll."] = None,
    replace: Annotated[bool, "Replace the poll that the match has."] = False,
) -> Plan:
    if len(dict(votes)) < len(votes):
        raise Problem("a fighter is named twice", "give each one's votes once", field="votes")
    return plan_filings(context, [file_poll(tournament, match, dict(votes), source, replace)])


def file_poll(
    state: TournamentState, match: Match, votes: Mapping[str, int], source: str | None, replace: bool
) -> Filing:
    """Return the file that enters a match's poll, or raise Problem."""
    tournament = state.tournament
    old, path = tournament.file_of(POLLS, match.id), tournament.path_of(POLLS, match.id)
    if old and old.value.votes == votes and source in (None, old.value.source):
        return Filing(path, None, f"{match.id}: {_counts(old.value.votes)}")
    require_standing(state, match)
    if match.is_locked:
        # A new stamp would move the dice, and so let a host who has seen them throw again.
        how = "has been played" if match.result else "is past its reveal, and its dice are known"
        raise Problem(f"{match.id} {how}", "its votes stand", ways=(_rematch(state, match, "if they were wrong"),))
    fighters = require_contestants(match)
    if stranger := next((fighter for fighter in votes if fighter not in fighters), None):
        raise Problem(f"{stranger} is not in {match.id}", f"give the votes of {listing(fighters)}")
    if missing := [fighter for fighter in fighters if fighter not in votes]:
        raise Problem(f"the poll of {match.id} leaves out {listing(missing)}", "give both counts, with 0 for none")
    if old and old.value.votes.keys() != set(fighters):
        source = source or ""  # that poll was of other fighters, and no longer counts
    elif old and not replace:
        raise Problem(f"{match.id} has a poll already: {_counts(old.value.votes)}", "", ways=(REPLACE,))

    ordered = {fighter: votes[fighter] for fighter in fighters}
    source = old.value.source if old and source is None else source
    table = {**({"source": source} if source else {}), "entered": state.now, "votes": ordered}
    summary = f"{match.id}: {_counts(ordered)}" + (f", in place of {_counts(old.value.votes)}" if old else "")
    if state.now > match.scheduled:
        reveal = display(state.now + tournament.config.schedule.grace.span, tournament.timezone)
        summary += f". Its deadline has passed, so its dice move to {reveal}"
    return Filing(path, to_toml(table).encode(), summary)


def _rematch(state: TournamentState, match: Match, advice: str) -> Way:
    call = Call("rule rematch").taking(tournament=state.id, match=str(match.id))
    return Way(advice, call, "--deadline TIME --reason TEXT")


def _counts(votes: Mapping[str, int]) -> str:
    return listing(f"{fighter} {count:,}" for fighter, count in votes.items())


def require_hosts_dice(state: TournamentState) -> None:
    """Raise Problem unless the host throws this tournament's dice."""
    tournament = state.tournament
    if not tournament.game.throws_dice:
        raise Problem(f"{state.id} plays {tournament.game.title}, which has no dice", "name another tournament")
    if not tournament.config.has_hosts_dice:
        remedy = f'to throw them yourself, set dice = "host" in {tournament.document.path}, before the draw'
        raise Problem(f"the dice of {state.id} come from its beacon", remedy)


@offered(
    Offer("Enter your dice", "match", lambda state, match: match.wait and match.wait.cause is Cause.ROLLS, is_main=True)
)
def rolls(
    context: Context,
    tournament: Annotated[TournamentState, Requires(require_hosts_dice)],
    match: Match,
    faces: Annotated[Sequence[str], About("Faces", "Every face, in the order thrown: 14 3 60 7.", metavar="FACE")],
) -> Plan:
    setup, game = table_setup(tournament, match), tournament.tournament.game
    try:
        thrown = Rolls.parse({"faces": " ".join(faces)}).faces
    except Problems as error:
        raise error.problems[0] from None
    outcome = check_faces(game, setup, thrown).outcome
    summary = f"{match.id}: {plural(len(thrown), 'roll')}, by which {verdict(tournament, match.fighters, outcome)}"
    if tournament.now < match.reveal:
        summary += f". It is resolved at its reveal, {display(match.reveal, tournament.tournament.timezone)}"
    data = to_toml({"fighters": list(match.fighters), "faces": list(thrown)}).encode()
    return plan_filings(context, [Filing(tournament.tournament.path_of(ROLLS, match.id), data, summary)])


def table_setup(state: TournamentState, match: Match) -> Setup:
    """Return all that decides the match but its dice.

    Raises Problem unless that is final, and they are still to throw.
    """
    require_standing(state, match)
    if why_closed(state, match) is Closed.PLAYED:
        raise Problem(f"{match.id} has been decided", "", ways=(_rematch(state, match, "to have it fought again"),))
    tournament, pair = state.tournament, require_contestants(match)
    if filed := rolls_of(state, match):
        remedy = f"if they were mistyped, delete {filed.document.path} first; once that is published, the audit says so"
        raise Problem(f"{match.id} has its rolls already", remedy)

    others = [kind for kind in kinds_of(tournament) if not isinstance(kind, HostsDice)]
    if state.now < match.reveal and takes_hand_ins(tournament):
        reveal = display(match.reveal, tournament.timezone)
        raise Problem(f"players may still hand in for {match.id}, which would change it", f"throw after {reveal}")
    taken = Taken.start(tournament, pair)
    for kind in others:
        if wait := kind.take(state, match, taken):
            remedy = "enter its votes first" if wait.cause is Cause.POLL else "try again after the league's next run"
            raise Problem(f"{match.id} cannot be fought yet, because {wait.reason}", remedy)
    if taken.forfeits:
        raise Problem(f"{match.id} is a forfeit", "it needs no dice")
    return taken.setup(tournament, match)
