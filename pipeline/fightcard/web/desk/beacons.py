"""Fetching beacon rounds for the desk, on a thread of their own, so that a room with no internet never waits."""

from __future__ import annotations

import threading
from collections.abc import Collection
from time import monotonic

from fightcard.adapters.relays import RelayError, Relays
from fightcard.beacon.chain import Chain
from fightcard.league.paths import round_path
from fightcard.league.writing import round_bytes
from fightcard.referee.league_state import LeagueState

_SECONDS_BETWEEN_FAILURES = 20
_SECONDS_THAT_AN_ACT_WAITS = 2


class RoundFetcher:
    def __init__(self) -> None:
        self._fetched: dict[str, bytes] = {}
        self._resting_until = 0.0
        self._thread = threading.Thread()
        self._lock = threading.Lock()

    def wanted_files(self, league_state: LeagueState, awaited: Collection[str]) -> dict[str, bytes]:
        """Return the files of the rounds that the referee wants and that have come, and send for the others.

        A round that one of the `awaited` tournaments wants is given a moment to arrive.
        """
        waiting = [state for state in league_state.states.values() if state.plays_new and state.inquiry.wanted_rounds]
        wanted = {
            round_path(state.tournament.chain.name, number): (state.tournament.chain, number)
            for state in waiting
            for number in sorted(state.inquiry.wanted_rounds)
        }
        with self._lock:
            if wanted.keys() - self._fetched and not self._thread.is_alive() and monotonic() >= self._resting_until:
                self._thread = threading.Thread(target=self._fetch, args=(wanted,), daemon=True)
                self._thread.start()
        if self._thread.is_alive() and any(state.id in awaited for state in waiting):
            self._thread.join(_SECONDS_THAT_AN_ACT_WAITS)
        return {path: self._fetched[path] for path in wanted if path in self._fetched}

    def _fetch(self, wanted: dict[str, tuple[Chain, int]]) -> None:
        relays = Relays()
        try:
            for path, (chain, number) in wanted.items():
                if path not in self._fetched:
                    self._fetched = self._fetched | {path: round_bytes(number, relays.fetch(chain, number))}
        except RelayError:
            self._resting_until = monotonic() + _SECONDS_BETWEEN_FAILURES
