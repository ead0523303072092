"""A fight of a game from fightcard.api in words: the game's own lines, and then how it stands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from fightcard.api._fighter import MARKS
from fightcard.api._playing import Story
from fightcard.core.outcome import Outcome
from fightcard.core.spans import Line, Span, SpanKind, joined, line
from fightcard.rulebook.fight import FightLog
from fightcard.rulebook.transcript import Beat, Gauge, Round, Transcript, Weight
from fightcard.rulebook.wording import fighters, figure, fill, finishing_order


def narrate(fight: FightLog, names: tuple[str, ...], score_name: str) -> Transcript:
    (story,) = fight.events
    moments, named = story.moments, fighters(names)
    by_mark = dict(zip(MARKS, named, strict=False))
    # A game that counts down, as with hit points, opens by telling the score that it starts from.
    first = moments[0].score if moments else None
    start = bars = tuple((each,) for each in (first if first and len(set(first)) == 1 else [0] * len(names)))
    rounds = []
    for number, group in groupby(enumerate(moments, 1), key=lambda item: item[1].round):
        title = f"Round {number}" if number else "Before the fight" if moments[-1].round else "The fight"
        rounds.append(Round(number, title, []))
        for beat, (_, text, so_far, by, is_big, rolls) in group:
            parts = re.split(f"([{MARKS}])", text)
            told = tuple(by_mark.get(part) or Span(SpanKind.TEXT, part) for part in parts if part)
            bars = tuple((each,) for each in so_far) if so_far else bars
            rounds[-1].beats.append(Beat(beat, told, rolls, (), bars, Weight.BIG if is_big else Weight.ORDINARY, by))

    untold = fight.rolls[sum(len(moment.rolls) for moment in moments) :]
    if fight.is_paused:
        headline, summary = _standing(story, fight.outcome, named), line()
        if untold:
            end = Beat(len(moments) + 1, line("The dice are thrown."), untold, (), bars, Weight.ORDINARY)
            rounds.append(Round(0, f"Before turn {len(story.turns)}", [end]))
    else:
        headline, summary, closing = _result(story, fight.outcome, names)
        final = tuple((each,) for each in story.score)
        end = Beat(len(moments) + 1, closing, untold, (), final, Weight.BIG, fight.outcome.winner)
        rounds.append(Round(0, "The result", [end]))
    most = max(1, *story.score, *(max(moment.score) for moment in moments if moment.score))
    return Transcript(names, headline, summary, (Gauge("score", score_name, round(most)),), start, rounds)


def _result(story: Story, outcome: Outcome, names: tuple[str, ...]) -> tuple[Line, Line, Line]:
    """Return the headline, the summary and the last line of the commentary."""
    named, order, is_won = fighters(names), outcome.finishing_order, outcome.winner is not None
    slots = {"a": named[order[0]], "b": named[order[1]]}
    slots |= {"high": figure(story.score[order[0]]), "low": figure(story.score[order[1]])}
    if len(named) == 2:
        headline = fill("{a} beats {b}" if is_won else "{a} and {b} draw", slots)
        closing = fill("{a} wins, {high} to {low}." if is_won else "It ends {high} all.", slots)
        return headline, fill("The score was {high} to {low}.", slots), closing
    headline, summary = finishing_order(names, outcome)
    return headline, summary, line(*headline, ".")


def _standing(story: Story, outcome: Outcome, named: Sequence[Span]) -> Line:
    played = len(story.turns) - 1
    if not played:
        return line("No turn has been played yet")
    if not any(moment.score for moment in story.moments):
        return line(f"Turn {played} has been played")
    high, low = (figure(each) for each in sorted(story.score, reverse=True)[:2])
    if len(set(story.score)) == 1:
        return line(f"After turn {played} it is level, at ", high)
    how = (" leads, ", high, " to ", low) if outcome.winner is not None else (" share the lead, at ", high)
    return line(f"After turn {played}, ", *_leaders(outcome, named), *how)


def _leaders(outcome: Outcome, named: Sequence[Span]) -> Line:
    return joined((name for name, place in zip(named, outcome.places, strict=True) if place == 1), ", ", " and ")
