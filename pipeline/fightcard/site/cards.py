"""A match at a glance, as lists, brackets and the versus screen show it."""

from __future__ import annotations

from typing import NamedTuple

from fightcard.core.outcome import Ending, Outcome, SideResult, Verdict
from fightcard.core.text import ordinal
from fightcard.formats.contract import ByTable, LoserOf, Seed, Source, Vacancy, WinnerOf
from fightcard.formats.groups import group_name
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.stages import heat_title
from fightcard.rulebook.law import Law
from fightcard.rulebook.wording import figure
from fightcard.site.tournament_view import TournamentView

ENDINGS = {ending: ending.value.replace("-", " ").capitalize() for ending in Ending} | {
    Ending.SUDDEN_DEATH: "Sudden Death",
    Ending.TIME: "Time up",
}
_NOBODY = "No opponent"


class Side(NamedTuple):
    """One side of a card.

    With no `fighter`, `name` says why not. `score` is the game's own, or damage dealt. `mark` is "won", "lost", "out",
    "through" for one who goes on after a draw, or empty.
    """

    fighter: str | None
    name: str
    score: str = ""
    mark: str = ""


class Card(NamedTuple):
    sides: tuple[Side, ...]
    # This says how the match ended, or that it waits. It is empty while the match is only scheduled.
    status: str
    law: Law | None
    # A heat is shown as a finishing order, and any other match as one side against another.
    is_heat: bool = False
    outcome: Outcome | None = None

    @property
    def in_order(self) -> list[tuple[int, Side, SideResult | None]]:
        """List each side with its number and its result, from the first place to the last once there are places."""
        if self.outcome is None:
            return [(number, side, None) for number, side in enumerate(self.sides)]
        return [(number, self.sides[number], self.outcome.sides[number]) for number in self.outcome.finishing_order]


def card(view: TournamentView, match: Match) -> Card:
    if match.rematch:
        status = "Superseded"
    elif not match.is_needed:
        status = "Not needed"
    elif view.state.ladder and match.award and not match.award.winner:
        status = "Struck out"
    elif view.state.ladder and not match.outcome and match.id not in view.state.bouts:
        status = "Not agreed"
    else:
        status = ENDINGS[match.outcome.ending] if match.outcome else "Waiting" if match.wait else ""
    if match.result and match.result.fight and view.config.has_hosts_dice:
        status += ", host’s dice"
    law = view.game.law(match.result.fight) if match.result and match.result.fight else None
    sides = tuple(_side(view, match, side) for side in range(len(match.pairing)))
    is_heat = len(sides) > 2
    if is_heat and match.result and match.outcome and not match.superseded and match.result.fight:
        status = "Result" if view.state.ladder else heat_title(view.state, match)
    return Card(sides, status, law, is_heat, match.outcome)


def _side(view: TournamentView, match: Match, side: int) -> Side:
    fighter, outcome = match.pairing[side], match.outcome
    if not isinstance(fighter, str):
        return Side(None, _NOBODY if fighter is Vacancy.NOBODY else _to_come(view, match, side))
    if outcome is None:
        return Side(fighter, view.names[fighter])
    score = figure(outcome.sides[side].score).text if outcome.has_score or any(outcome.damage_taken) else ""
    if match.rematch or not match.is_needed:
        mark = ""
    elif fighter == (match.winner or match.advances):
        mark = "won" if match.winner else "through"
    elif outcome.verdict(side) is Verdict.DREW:
        mark = ""
    else:
        mark = "lost" if 1 in outcome.places else "out"
    return Side(fighter, view.names[fighter], score, mark)


def _past_byes(source: Source, field: int, state: TournamentState) -> Source:
    """Follow a bye back to where its one fighter comes from, since a bracket may not show the bye."""
    if isinstance(source, WinnerOf) and (feeder := state.fixture(source.bout)).is_bye:
        filled = (side for side in feeder.sides if not _is_nobody(side, field, state))
        return next((_past_byes(side, field, state) for side in filled), source)
    return source


def _is_nobody(source: Source, field: int, state: TournamentState) -> bool:
    if isinstance(source, WinnerOf):
        return all(_is_nobody(side, field, state) for side in state.fixture(source.bout).sides)
    if isinstance(source, LoserOf):
        return state.fixture(source.bout).is_bye
    return isinstance(source, Seed) and source.place > field


def _to_come(view: TournamentView, match: Match, side: int) -> str:
    state = view.state
    fixture, stage = state.fixture(match.id), state.stage_of(match.id.matchday)
    source = _past_byes(fixture.sides[side], stage.layout.field, state)
    if (first := state.series(match.id)[:1]) and first[0] is not match and (holder := first[0].fighters[side]):
        return f"{view.names[holder]}, if needed"
    if isinstance(source, ByTable):
        return "To be paired"
    if isinstance(source, Seed):
        if source.place > stage.layout.field:
            return _NOBODY
        before = state.stages[stage.number - 2].layout
        group, place = before.seeding[source.place - 1]
        return f"{ordinal(place + 1)} in {group_name(group, len(before.tables)) or 'the table'}"
    feeder = state.fixture(source.bout)
    if feeder.is_final:
        return "If needed"
    role = "Winner" if isinstance(source, WinnerOf) else "Loser"
    if feeder.section == fixture.section:
        return f"{role} of bout {feeder.id.bout}"
    return (
        f"{role} of the {feeder.heading.lower()}"
        if feeder.ends_section
        else f"{role} of {feeder.heading.lower()}, bout {feeder.id.bout}"
    )
