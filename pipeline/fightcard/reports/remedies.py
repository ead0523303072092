"""What waits for the host, and the actions that settle it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from fightcard.core.faults import Problem
from fightcard.core.remedies import Call, Task, Way
from fightcard.core.text import short_listing
from fightcard.core.times import Duration, iso, zone
from fightcard.referee.inputs.scores import check_score, scores_for, spelled
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.tournament_state import TournamentState

_DAY = Duration(1, "d")
_WEEK = Duration(7, "d")
# This is the least time that a suggested deadline leaves the players.
_NOTICE = timedelta(days=3)
_REASONS = {
    Cause.NO_ORDERS: "Nobody had handed in orders.",
    Cause.HOST_HAS_ORDERS: "No orders had reached the host.",
    Cause.SPOILT: "A hand-in was spoilt before the league had read it.",
    Cause.UNCONFIRMED: "GitHub ran the league too late for a ruling to be confirmed.",
    Cause.NO_SCORE: "Nobody had reported a score.",
    Cause.LONE_REPORT: "A score had been reported late, and nobody had agreed to it.",
    Cause.DISPUTED: "The players had reported different scores.",
    Cause.LEVEL_SCORE: "The score was level, and a bracket needs a winner.",
    Cause.PAIRED_LATE: "The fighters became known only after the deadline.",
    Cause.DOUBLE_FORFEIT: "Neither fighter had legal orders.",
}


def fresh_deadline(state: TournamentState, match: Match, after: datetime | None = None) -> datetime:
    """Suggest a deadline at the match's usual time of day, a few days after its old deadline, the present and
    `after`.
    """
    earliest = max(state.now, match.deadline, after or state.now) + _NOTICE
    days = -((match.scheduled - earliest) // _DAY.span)
    return _DAY.after(match.scheduled, state.tournament.timezone, days)


def host_tasks(state: TournamentState) -> list[Task]:
    """Return what waits for the host, the earliest first. Matches that one command settles share a task."""
    if state.draw_wait and state.draw_wait.is_for_host:
        return [_reopen_signups(state, state.draw_wait)]
    disputes = [match for match in state.unagreed if match.wait and match.wait.cause is Cause.DISPUTED]
    groups: defaultdict[tuple[object, ...], list[tuple[Match, Wait]]] = defaultdict(list)
    for match in sorted((*state.matches, *disputes), key=lambda match: (match.deadline, match.id)):
        if (wait := match.wait) and wait.is_for_host and not match.is_decided:
            shared = {
                Cause.TIE: "",
                Cause.NO_PAIRING: "",
                Cause.NO_ORDERS: match.deadline,
                Cause.PAIRED_LATE: match.deadline,
            }
            shared[Cause.SPOILT] = shared[Cause.UNCONFIRMED] = wait.reason
            groups[wait.cause, shared.get(wait.cause, match.id)].append((match, wait))
    tasks = [_task(state, [match for match, _ in group], group[0][1]) for group in groups.values()]
    if wait := state.title_wait:
        tasks.append(Task(f"The title waits for you: {wait.reason}.", (_order_them(state, wait),), wait.fighters))
    if state.can_move_on and (matchday := state.upcoming):
        way = Way(f"Go on to {state.matchday_title(matchday)}", Call("next").taking(tournament=state.id))
        tasks.append(Task("Every score is in.", (way,), matchday))
    return tasks


def _task(state: TournamentState, matches: Sequence[Match], wait: Wait) -> Task:
    ids = tuple(str(match.id) for match in matches)
    what = f"{short_listing(ids)} {'waits' if len(ids) == 1 else 'wait'} for you: {wait.reason}."
    return Task(what, tuple(_ways(state, matches, wait)), (ids, wait.cause, wait.fighters), ids, wait.reason)


def _on(command: str, state: TournamentState, match: Match) -> Call:
    return Call(command).taking(tournament=state.id, match=str(match.id))


def _award(state: TournamentState, match: Match, winners: Sequence[str], reason: str) -> Call:
    """Make the call that awards a match to the one in `winners`, or to nobody if it is empty."""
    return _on("rule award", state, match).taking(winner=winners).with_options(both_forfeit=not winners, reason=reason)


def postponing(state: TournamentState, matches: Sequence[Match], deadline: datetime, reason: str) -> Call:
    call = Call("rule postpone").taking(tournament=state.id, matches=[str(match.id) for match in matches])
    return call.with_options(deadline=iso(deadline), reason=reason)


def _order_them(state: TournamentState, wait: Wait) -> Way:
    call = Call("rule tiebreak").taking(tournament=state.id, order=wait.fighters)
    advice = "Put them in your order, the highest first, and give your reason"
    return Way(advice, call.with_options(reason="The host has settled the tie."))


def _ways(state: TournamentState, matches: Sequence[Match], wait: Wait) -> list[Way]:
    match, is_alone = matches[0], len(matches) == 1
    if wait.cause is Cause.TIE:
        return [_order_them(state, wait)]
    if wait.cause is Cause.NO_PAIRING:
        played = match.id.matchday - state.stage_of(match.id.matchday).layout.matchdays[0]
        reason = "FIDE’s rules allowed no pairing."
        by_hand = Call("rule pair").taking(tournament=state.id).with_options(reason=reason)
        end = Call("rule matchdays").taking(tournament=state.id, count=str(played)).with_options(reason=reason)
        return [
            Way("To pair two by hand, and have the rest tried again", by_hand, "A B"),
            Way("To end the Swiss here", end),
        ]
    if wait.cause is Cause.ROLLS:
        return [
            Way("Throw them, and type each face", _on("fight --live --record", state, match)),
            Way("Or, if they are thrown, list the faces", _on("rolls", state, match), "FACE..."),
        ]
    if wait.cause is Cause.POLL:
        votes = " ".join(f"{fighter}=VOTES" for fighter in match.fighters)
        return [Way("Enter the votes", _on("poll", state, match), votes)]
    if wait.cause is Cause.FIELD:
        return [Way("Strike it out", _award(state, match, (), "Too few were left to play it."))]
    if wait.cause is Cause.GAME_FAILED:
        call = _award(state, match, (), "The game could not play it.")
        return [Way(f"Settle it, or else {state.tournament.game.remedy}", call)]

    if match.is_live or state.ladder:
        return _ways_to_score(state, match, wait.fighters)

    reason = _REASONS[wait.cause]
    postpone = postponing(state, matches, max(fresh_deadline(state, match) for match in matches), reason)
    if wait.cause is Cause.HOST_HAS_ORDERS:
        return [*_ways_to_file(state, match, wait.fighters, reason), Way("Or give more time", postpone)]
    ways = _ways_to_score(state, match, wait.fighters) if state.tournament.game.is_played_elsewhere and is_alone else []
    ways.append(Way("Or set a new deadline" if ways else "Set a new deadline", postpone))
    if wait.cause in (Cause.SPOILT, Cause.UNCONFIRMED) and is_alone:
        ways += (
            Way(f"Or give it to {state.names([one])}", _award(state, match, [one], reason)) for one in wait.fighters
        )
    if wait.cause in (Cause.DOUBLE_FORFEIT, Cause.NO_SCORE):
        advice = "Or put both out" if match.in_bracket else "Or let both lose"
        ways.append(Way(advice, _award(state, match, (), reason)))
    return ways


def _ways_to_file(state: TournamentState, match: Match, fighters: Sequence[str], reason: str) -> list[Way]:
    hand_in, missing = _on("hand-in", state, match), state.missing_orders(match)
    ways = [
        Way(f"If {state.names([fighter])} sent you orders, paste them in", hand_in.taking(fighter=fighter))
        for fighter in fighters
    ]
    advice = "If orders came in time, say when, or the audit will call them late"
    ways.append(Way(advice, hand_in.taking(fighter=fighters[0]), "--received TIME --via WHERE"))
    if any(_has_orders_to_repeat(state, match, fighter) for fighter in missing):
        repeat = _on("rule repeat", state, match).with_options(reason=reason)
        return [*ways, Way("If none came, their last orders are repeated", repeat)]
    ready = [fighter for fighter in match.fighters if fighter and fighter not in missing]
    return [*ways, Way("If none came, it is a forfeit", _award(state, match, ready, reason))]


def _ways_to_score(state: TournamentState, match: Match, fighters: Sequence[str]) -> list[Way]:
    enter, ways = _on("result", state, match), []
    for name, report in scores_for(state, match, tuple(fighters)).items():
        with suppress(Problem):
            check_score(match, report.score)
            score = [spelled(report.score, [fighter]) for fighter in fighters]
            ways.append(Way(f"If {state.names([name])} is right", enter.taking(score=score)))
    lacks = " ".join(f"{fighter}=SCORE" for fighter in fighters)
    return [*ways, Way("Or enter another score" if ways else "Enter the score", enter, lacks)]


def _has_orders_to_repeat(state: TournamentState, match: Match, fighter: str) -> bool:
    tournament = state.tournament
    earlier = (other for other in state.matches if other.reveal < match.reveal and fighter in other.fighters)
    has_some = any(fighter in tournament.orders.get(other.id, {}) for other in earlier)
    return has_some and tournament.config.house_rules.repeats_missing_orders


def _reopen_signups(state: TournamentState, wait: Wait) -> Task:
    tournament = state.tournament
    config, zone_name = tournament.config, tournament.timezone
    weeks = -((config.signups_close - state.now - _NOTICE) // _WEEK.span)

    def moved(moment: datetime) -> str:
        return _WEEK.after(moment, zone_name, weeks).astimezone(zone(zone_name)).isoformat().replace("+00:00", "Z")

    first = config.schedule.first
    listed = f"schedule.deadlines=[{', '.join(map(moved, config.schedule.deadlines))}]"
    call = Call("configure").taking(tournament=state.id).with_options(signups_close=moved(config.signups_close))
    call = call.with_options(first_deadline=moved(first)) if first else call.taking(keys=listed)
    return Task(f"The draw waits for you: {wait.reason}.", (Way("To keep sign-ups open", call),), wait.cause)
