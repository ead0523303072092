"""A match's page. It reads its own match and tournament, and nothing else of the league."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from fightcard.core.spans import raw_text
from fightcard.referee.match import Match
from fightcard.reports.narration import narrate
from fightcard.reports.stages import heat_title, series_score
from fightcard.rulebook.transcript import Round, Transcript
from fightcard.site import addresses as at
from fightcard.site.cards import card
from fightcard.site.page import Page
from fightcard.site.tournament_view import TournamentView

_LEAST_FOLDED = 4


class Stretch(NamedTuple):
    """A run of rounds. `folded` is how many moments it hides, and 0 if it is on show."""

    rounds: list[Round]
    folded: int


def match_page(view: TournamentView, match: Match) -> Page:
    state, played, glance = view.state, match.so_far, card(view, match)
    transcript = narrate(state, played) if played and played.fight else None
    stage = state.title(match.id)
    title = heat_title(state, match) if glance.is_heat else " vs ".join(side.name for side in glance.sides)
    about = f"{view.name}, {stage}."
    if transcript and not match.superseded and (match.result or not match.is_decided):
        about = f"{raw_text(transcript.headline)}. {about}"
    context = {
        "view": view,
        "state": state,
        "match": match,
        "card": glance,
        "stage": stage,
        "heat_title": title,
        "series": series_score(state, match),
        "reason": state.stage_of(match.id.matchday).reasons.get(match.id),
        "headline": transcript and transcript.headline,
        # A game played elsewhere has a result, and nothing to replay.
        "transcript": transcript if transcript and transcript.rounds else None,
        "stretches": list(_stretches(transcript)) if transcript else [],
    }
    return Page(at.match(view.id, match.id), "match.html", f"{title} · {view.name}", context, about)


def _stretches(transcript: Transcript) -> Iterator[Stretch]:
    for is_dull, group in groupby(transcript.rounds, key=lambda part: bool(part.number) and part.is_dull):
        rounds = list(group)
        moments = sum(len(part.beats) for part in rounds)
        yield Stretch(rounds, moments if is_dull and moments >= _LEAST_FOLDED else 0)
