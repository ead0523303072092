"""What the desk asks of the host: the evening's next step, and the score of a match that was tapped."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from fightcard.core.text import plural
from fightcard.referee.inputs.scores import HOST, score_in_words, scores_for
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.site.play.moves import usual_scores
from fightcard.site.tournament_view import TournamentView
from fightcard.web.desk.door import Data


class Step(NamedTuple):
    """A few words on where the evening stands. With an `action`, there is a button that carries it out."""

    hint: str
    label: str = ""
    action: str = ""
    # Whether something waits for the host that no single button settles.
    is_for_host: bool = False


def next_step(state: TournamentState) -> Step | None:
    is_live = state.tournament.config.is_live
    if state.finished:
        return Step(f"Won by {state.names(state.champions)}" if state.champions else "It is over")
    every_wait = (state.draw_wait, state.title_wait, *(match.wait for match in (*state.matches, *state.unagreed)))
    waits = [wait for wait in every_wait if wait]
    if any(wait.cause is Cause.BEACON for wait in waits):
        return Step("Waiting for the public beacon, which needs the internet")
    if state.draw is None and not state.ladder:
        hint = f"{len(state.field)} signed up"
        return Step(hint, "Start", "start") if is_live and len(state.field) > 1 else Step(hint)
    if state.can_move_on and (matchday := state.upcoming):
        return Step("Every score is in", f"Go on to {state.matchday_title(matchday)}", "next")
    to_play = sum(match.contestants is not None and not match.is_decided for match in state.current_matches)
    hints = [f"{plural(to_play, 'match', 'matches')} to play"] if is_live and to_play else []
    # A lone report most often waits only for the opponent.
    causes = {wait.cause for wait in waits if wait.is_for_host} - {Cause.LONE_REPORT}
    hints += ["something waits for you"] if causes else []
    return Step(", and ".join(hints), is_for_host=bool(causes)) if hints else None


def score_prompt(view: TournamentView, match: Match) -> Data:
    """Return what the dialog for a score shows, or nothing for a match that takes no score now."""
    fighters, state = match.contestants, view.state
    if not (view.game.is_played_elsewhere and fighters) or match.superseded or (match.is_decided and not match.result):
        return {}
    stands = match.result and dict(zip(fighters, (side.score for side in match.result.outcome.sides), strict=True))
    return {
        "title": _title(state, match),
        # A preview or a refusal gives ids, which the dialog replaces by these.
        "names": {state.id: view.name, **view.names, **{str(one.id): _title(state, one) for one in state.matches}},
        "sides": [
            {"fighter": fighter, "name": view.names[fighter], "side": view.side_name(match, side)}
            for side, fighter in enumerate(fighters)
        ],
        "stands": stands and score_in_words(state, match, stands),
        "lowest_wins": view.config.house_rules.scale.is_lowest_best,
        "quick": [*_reported(state, match, fighters), *usual_scores(view, match)],
    }


def _title(state: TournamentState, match: Match) -> str:
    place = "" if state.ladder else f", {'heat' if match.fighters[2:] else 'bout'} {match.id.bout}"
    return state.tournament.words.say(state.title(match.id) + place)


def _reported(state: TournamentState, match: Match, fighters: tuple[str, ...]) -> Iterator[tuple[str, list[float]]]:
    """Yield a label and a score for each report that has not stood, so that one tap confirms it."""
    for who, report in ({} if match.result else scores_for(state, match, fighters)).items():
        source = "you entered" if who == HOST else f"{state.names([who])} reports"
        yield f"As {source}: {score_in_words(state, match, report.score)}", [report.score[one] for one in fighters]
