"""What the desk asks of the host: the evening's next step, and the score of a match that was tapped."""

from __future__ import annotations

from typing import NamedTuple

from fightcard.core.text import plural
from fightcard.referee.inputs.scores import HOST, scores_for
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.wording import figure
from fightcard.site.tournament_view import TournamentView
from fightcard.web.desk.door import Data


class Step(NamedTuple):
    """A few words on where the evening stands. With a `command` for /do, there is a button too."""

    hint: str
    label: str = ""
    command: Data | None = None
    # Whether something waits for the host that no single button settles.
    is_for_host: bool = False


def next_step(state: TournamentState) -> Step | None:
    is_live, command = state.tournament.config.is_live, {"tournament": state.id}
    if state.finished:
        return Step(f"Champion: {state.names([state.champion])}" if state.champion else "It is over")
    waits = [wait for wait in (state.draw_wait, *(match.wait for match in state.matches)) if wait]
    if any(wait.cause is Cause.BEACON for wait in waits):
        return Step("Waiting for the public beacon, which needs the internet")
    if state.draw is None:
        start = ("Start", command | {"action": "start"}) if is_live and len(state.field) > 1 else ()
        return Step(f"{len(state.field)} signed up", *start)
    if state.can_move_on and (matchday := state.upcoming):
        return Step("Every score is in", f"Go on to {state.matchday_title(matchday)}", command | {"action": "next"})
    to_play = sum(match.contestants is not None and not match.is_decided for match in state.current_matches)
    hints = [f"{plural(to_play, 'match', 'matches')} to play"] if is_live and to_play else []
    if for_host := sum(wait.is_for_host for wait in waits):
        hints.append(f"{for_host} for you to settle")
    return Step(", ".join(hints), is_for_host=bool(for_host)) if hints else None


def score_prompt(view: TournamentView, match: Match) -> Data:
    """Return what the dialog for a score shows, or nothing for a match that takes no score now."""
    fighters, state = match.contestants, view.state
    if not (view.game.is_played_elsewhere and fighters) or match.superseded or (match.is_decided and not match.result):
        return {}
    names = [view.names[fighter] for fighter in fighters]

    def spelled(scores: list[float]) -> str:
        return ", ".join(f"{name} {figure(score).text}" for name, score in zip(names, scores, strict=True))

    reports = {} if match.result else scores_for(state, match, fighters)
    quick = [
        (f"{names[0]} wins, 1–0", ["1", "0"]),
        ("A draw, ½–½", ["0.5", "0.5"]),
        (f"{names[1]} wins, 1–0", ["0", "1"]),
    ]
    return {
        "title": state.title(match.id),
        "sides": [{"fighter": fighter, "name": name} for fighter, name in zip(fighters, names, strict=True)],
        "stands": match.result and spelled([side.score for side in match.result.outcome.sides]),
        "reports": [
            f"{'You have entered' if who == HOST else f'{view.names[who]} reports'}: "
            f"{spelled([report.score[fighter] for fighter in fighters])}."
            for who, report in reports.items()
        ],
        "quick": [] if len(fighters) > 2 else quick[:: 2 if match.in_bracket else 1],
    }
