"""The referee's way in: a tournament, the evidence at hand and a time go in, and a season comes out."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

from fightcard.core.faults import Fault
from fightcard.core.text import listing
from fightcard.formats.knockout import Vacancy
from fightcard.league.model import Tournament
from fightcard.league.rulings import Ruling
from fightcard.referee.draw import make_draw
from fightcard.referee.evidence import Evidence
from fightcard.referee.ledger import keep_ledgers
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.season import Draw, Season
from fightcard.referee.timeline import Timeline


def judge(
    tournament: Tournament, evidence: Evidence, now: datetime, followed: Season | None = None, plays_new: bool = True
) -> Season:
    """If the season still `wants` something, fetch what can be had and ask again."""
    season = Season(tournament, now, evidence, plays_new)
    make_draw(season, followed)
    if season.draw is None:
        return season
    timeline = Timeline(season, season.draw)
    timeline.play_through()
    if season.draw.layout.table:
        timeline.pairer.rank_table()
    season.faults += _conflicts(season)
    _explain_unpaired(season, season.draw)
    _crown(season, season.draw)
    keep_ledgers(season)
    return season


def _conflicts(season: Season) -> Iterator[Fault]:
    """Results and awards that stand in a bout which other fighters now hold."""
    for *_, match in season.bouts.values():
        if match.outcome:
            continue
        if match.award:
            if Vacancy.UNKNOWN not in match.pairing:
                message = f"{match.id} is awarded to {match.award.winner}, but it is between {match.between}"
                yield _ruling_fault(
                    season, match.award, message, "award it to one of them, or rule a rematch", "winner"
                )
        elif match.played:
            change = "may change" if Vacancy.UNKNOWN in match.pairing else "changes"
            message = f"this {change} who fights {match.id}, which {listing(match.played.fighters)} have already played"
            remedy = f"rule on {match.id} too, first or at the same time: a rematch, or an award"
            yield _ruling_fault(season, match.rulings[-1], message, remedy, "kind")


def _ruling_fault(season: Season, ruling: Ruling, message: str, remedy: str, key: str) -> Fault:
    index, filed = next(item for item in enumerate(season.tournament.rulings) if item[1].value is ruling)
    return filed.document.fault(message, remedy, "rulings", index, key)


def _explain_unpaired(season: Season, draw: Draw) -> None:
    unpaired: list[Match] = [match for *_, match in season.bouts.values() if Vacancy.UNKNOWN in match.pairing]
    for match in unpaired:
        if season.tie and match.id.matchday == draw.layout.bracket_start:
            match.wait = Wait(Cause.TIE, f"{listing(season.tie)} are level across the qualifying line", season.tie)
        elif match.reveal <= season.now:
            match.wait = Wait(Cause.EARLIER_MATCH, "the matches that decide its fighters are not all settled")


def _crown(season: Season, draw: Draw) -> None:
    matches = [bout[-1] for bout in season.bouts.values()]
    season.finished = all(match.outcome for match in matches)
    if season.finished and draw.layout.qualifiers:
        season.champion = matches[-1].advances
    elif season.finished:
        season.champion = next((row.fighter for row in season.table if row.fighter not in season.withdrawn), None)
