"""The part that votes play in a game. Such a game also has polls, ballots, Roost Points and a shop."""

from __future__ import annotations

from abc import ABC, abstractmethod

from fightcard.rulebook.fight import FightLog, Setup


class Crowd(ABC):
    @abstractmethod
    def earnings(self, fight: FightLog) -> tuple[int, ...]:
        """Give the Roost Points that each side earned."""

    @abstractmethod
    def plain_matchup(self, votes: tuple[int, ...]) -> tuple[Setup, str]:
        """Set up two fighters who differ only in their votes, and say in words what that assumes."""
