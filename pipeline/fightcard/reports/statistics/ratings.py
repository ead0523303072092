"""A rating across tournaments: openskill's Plackett-Luce model, on a scale where everyone starts at 1500."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from openskill.models import PlackettLuce

from fightcard.reports.statistics.history import Fought

START = 1500
SETTLED_AFTER = 5
_MU, _SIGMA, _SCALE = 25.0, 25 / 3, 40
# Maths libraries differ in their last bits. Rounding after every fight keeps that from ever reaching a page.
_PLACES = 5


class Rating(NamedTuple):
    mu: float = _MU
    sigma: float = _SIGMA
    fights: int = 0

    @property
    def points(self) -> int:
        return round(START + _SCALE * (self.mu - _MU))

    @property
    def deviation(self) -> int:
        return round(_SCALE * self.sigma)

    @property
    def is_provisional(self) -> bool:
        return self.fights < SETTLED_AFTER


class Ratings(NamedTuple):
    """`upsets` are the wins over a higher rating, each with the gap in points."""

    by_fighter: dict[str, Rating]
    upsets: list[tuple[int, Fought]]


def rate(fought: Iterable[Fought]) -> Ratings:
    """Only fights count, the earliest first. One that has no winner counts as a draw."""
    model, ratings = PlackettLuce(mu=_MU, sigma=_SIGMA), Ratings({}, [])
    for bout in fought:
        before = [ratings.by_fighter.get(fighter, Rating()) for fighter in bout.fighters]
        winner = bout.fight.outcome.winner
        if winner is not None and (gap := before[1 - winner].points - before[winner].points) > 0:
            ratings.upsets.append((gap, bout))
        teams = [[model.rating(rating.mu, rating.sigma)] for rating in before]
        after = model.rate(teams, ranks=[float(winner == 1), float(winner == 0)])
        for fighter, old, (new,) in zip(bout.fighters, before, after, strict=True):
            ratings.by_fighter[fighter] = Rating(round(new.mu, _PLACES), round(new.sigma, _PLACES), old.fights + 1)
    return ratings
