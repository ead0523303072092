"""A game's own lines of commentary, as a transcript with a result."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from fightcard.api._game import MARKS, Moment
from fightcard.core.spans import Span, SpanKind
from fightcard.games.contract import Fight
from fightcard.games.transcript import Beat, Gauge, Readings, Round, Transcript, Weight
from fightcard.games.wording import fighters, figure, fill


def narrate(fight: Fight, names: tuple[str, str]) -> Transcript:
    moments: Sequence[Moment] = fight.events
    score, winner = fight.outcome.score or (0, 0), fight.outcome.winner
    named = dict(zip(MARKS, fighters(names), strict=True))
    start: Readings = ((0,), (0,))
    rounds, bars = [], start
    for number, group in groupby(enumerate(moments, 1), key=lambda item: item[1].round):
        title = f"Round {number}" if number else "Before the fight" if moments[-1].round else "The fight"
        rounds.append(Round(number, title, []))
        for beat, (_, text, so_far, by, is_big, rolls) in group:
            line = tuple(
                named.get(part) or Span(SpanKind.TEXT, part) for part in re.split(f"([{MARKS}])", text) if part
            )
            bars = ((so_far[0],), (so_far[1],)) if so_far else bars
            rounds[-1].beats.append(Beat(beat, line, rolls, (), bars, Weight.BIG if is_big else Weight.ORDINARY, by))

    first = winner or 0
    slots = {"a": named[MARKS[first]], "b": named[MARKS[1 - first]]}
    slots |= {"high": figure(score[first]), "low": figure(score[1 - first])}
    headline = fill("{a} and {b} draw" if winner is None else "{a} beats {b}", slots)
    summary = fill("The score was {high} to {low}.", slots)
    closing = fill("It ends {high} all." if winner is None else "{a} wins, {high} to {low}.", slots)
    untold = fight.rolls[sum(len(moment.rolls) for moment in moments) :]
    end = Beat(len(moments) + 1, closing, untold, (), ((score[0],), (score[1],)), Weight.BIG, winner)
    most = max(1, *score, *(max(moment.score) for moment in moments if moment.score))
    gauges = (Gauge("score", "Score", round(most)),)
    return Transcript(names, headline, summary, gauges, start, [*rounds, Round(0, "The result", [end])])
