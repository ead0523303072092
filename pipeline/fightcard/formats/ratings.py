"""Ratings by openskill's Plackett-Luce model, for matches of any number of sides."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

START = 1500
SETTLED_AFTER = 5
_MU, _SIGMA, _SCALE = 25.0, 25 / 3, 40
# Maths libraries differ in their last bits. Rounding after every fight keeps that from ever reaching a page.
_PLACES = 5


class Rating(NamedTuple):
    """A rating on a scale where everyone starts at 1500."""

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


def rate(ratings: dict[str, Rating], fighters: Sequence[str], places: tuple[int, ...]) -> tuple[Rating, ...]:
    """Update `ratings` by one match, and return what its fighters had before it."""
    before = tuple([ratings.get(fighter, Rating()) for fighter in fighters])
    ratings.update(zip(fighters, _after(before, places), strict=True))
    return before


# The desk rates a ladder again after every score, and only its last match is new.
@lru_cache(maxsize=32768)
def _after(before: tuple[Rating, ...], places: tuple[int, ...]) -> tuple[Rating, ...]:
    from openskill.models import PlackettLuce  # most commands rate nobody

    model = PlackettLuce(mu=_MU, sigma=_SIGMA)
    teams = model.rate([[model.rating(rating.mu, rating.sigma)] for rating in before], ranks=list(map(float, places)))
    return tuple(
        Rating(round(new.mu, _PLACES), round(new.sigma, _PLACES), old.fights + 1)
        for old, (new,) in zip(before, teams, strict=True)
    )
