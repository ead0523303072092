"""Fetching beacon rounds for the desk. The referee there is offline, so that a room with no internet never waits."""

from __future__ import annotations

from time import monotonic

from fightcard.adapters.relays import RelayError, Relays
from fightcard.league.paths import round_path
from fightcard.league.writing import round_bytes
from fightcard.referee.league_state import LeagueState

_SECONDS_BETWEEN_FAILURES = 20


class RoundFetcher:
    def __init__(self) -> None:
        self._resting_until = 0.0

    def fetch_wanted(self, league_state: LeagueState) -> dict[str, bytes]:
        """Return the files of the rounds that the referee waits for, as far as a relay gives them."""
        wanted = [
            (state.tournament.chain, number)
            for state in league_state.states.values()
            if state.plays_new and monotonic() >= self._resting_until
            for number in sorted(state.inquiry.wanted_rounds)
        ]
        files, relays = {}, Relays()
        # The rest is set first, so that no other thread waits for the same relays meanwhile.
        self._resting_until = monotonic() + _SECONDS_BETWEEN_FAILURES if wanted else self._resting_until
        try:
            for chain, number in wanted:
                files[round_path(chain.name, number)] = round_bytes(number, relays.fetch(chain, number))
                self._resting_until = 0.0
        except RelayError:
            self._resting_until = monotonic() + _SECONDS_BETWEEN_FAILURES
        return files
