"""Asking the referee, fetching what it wants, and asking again."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from fightcard.adapters.opening import Seal, open_seals
from fightcard.adapters.relays import RelayError, Relays
from fightcard.beacon.chain import Chain
from fightcard.beacon.envelope import Envelope
from fightcard.beacon.signatures import practice_signature
from fightcard.core.faults import Faults
from fightcard.core.progress import track
from fightcard.league.load import load_what_is_sound
from fightcard.league.model import League, Tournament
from fightcard.league.snapshot import Snapshot
from fightcard.referee.compare import Mismatch, mismatches
from fightcard.referee.evidence import Evidence, Reopened
from fightcard.referee.judge import check_placement, judge
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState


class Mode(Enum):
    # Play only the matches that have a result file, as status and the gate do.
    AS_STORED = auto()
    # Play what is due too.
    RESOLVE = auto()
    # Play as stored, and open every seal again.
    VERIFY = auto()
    # Ignore results/, and play everything afresh.
    PREVIEW = auto()


class Judged(NamedTuple):
    tournament: Tournament
    state: TournamentState
    mismatches: list[Mismatch]


@dataclass
class KeptLeague(League):
    """A league that remembers how it was judged, so that only a tournament that is loaded again is refereed again."""

    judged: dict[str, Judged]
    fetched: dict[tuple[str, int], bytes]

    @classmethod
    def of(cls, league_state: LeagueState) -> KeptLeague:
        league = league_state.league
        judged = {
            name: Judged(league.tournaments[name], state, league_state.mismatches[name])
            for name, state in league_state.states.items()
        }
        return cls(league.settings, league.accounts, league.tournaments, league.rounds, judged, league_state.fetched)


def settle(
    league: League,
    now: datetime,
    mode: Mode = Mode.AS_STORED,
    relays: Relays | None = None,
    as_stored: Collection[str] = (),
    reopened: Reopened = (),
) -> LeagueState:
    """Offline unless given `relays`. The tournaments named in `as_stored` play nothing new, whatever the mode.

    A result's word is taken for what its seals held, except in those named in `reopened`.
    The answer may hold faults: see `LeagueState.sound`.
    """
    league_state = LeagueState(league, now, fetched=dict(league.fetched) if isinstance(league, KeptLeague) else {})
    unchanged = still_judged(league)
    reopened = league.tournaments if mode is Mode.VERIFY else reopened
    gatherer = _Gatherer(league_state, Evidence(dict(league.rounds), reopened=reopened), relays)
    seals = [
        gatherer.with_signatures(tournament.chain, played_seals(tournament) if name in reopened else ())
        for name, tournament in league.tournaments.items()
        if name not in unchanged
    ]
    with closing(open_seals(seals)) as openings:
        for name, tournament in track(league.tournaments.items(), "Replaying"):
            if name in unchanged:
                league_state.states[name], league_state.mismatches[name] = (
                    unchanged[name].state,
                    unchanged[name].mismatches,
                )
                continue
            gatherer.evidence.plaintexts |= next(openings)
            if mode is Mode.PREVIEW:
                tournament = replace(tournament, stored_draw=None, stored_results={}, stored_turns={}, stored_pairs={})
                if tournament.config.seed:  # a what-if draws a fighter who was added since, too
                    tournament.find_reserves()
            plays_new = mode in (Mode.RESOLVE, Mode.PREVIEW) and name not in as_stored
            followed = league_state.followed(tournament)
            earlier = league.judged.get(name) if isinstance(league, KeptLeague) else None
            if earlier and _needs_no_replay(earlier, tournament):
                league_state.states[name] = replace(earlier.state, now=now, plays_new=plays_new)
                league_state.mismatches[name] = earlier.mismatches
                continue
            state = judge(tournament, gatherer.evidence, now, followed, plays_new, earlier and earlier.state)
            while gatherer.gather(state):
                state = judge(tournament, gatherer.evidence, now, followed, plays_new)
            check_placement(state)
            league_state.states[name] = state
            # Pairing again is slow, so only `verify` does it for a tournament that is over.
            pairs_again = mode is Mode.VERIFY or (name in reopened and not state.finished)
            league_state.mismatches[name] = mismatches(state, pairs_again)
    return league_state


def _needs_no_replay(earlier: Judged, tournament: Tournament) -> bool:
    """Tell whether a live ladder was loaded again from the same files. Time alone changes nothing in one."""
    config = tournament.config
    is_timeless = tournament.is_open and config.is_live and not config.follows
    return is_timeless and earlier.tournament == tournament


def still_judged(league: League) -> dict[str, Judged]:
    """Return the earlier judgements that still hold. A tournament that follows a changed one has changed too."""
    earlier = league.judged if isinstance(league, KeptLeague) else {}
    unchanged: dict[str, Judged] = {}
    for name, tournament in league.tournaments.items():
        follows = tournament.config.follows
        if name in earlier and earlier[name].tournament is tournament and (follows is None or follows in unchanged):
            unchanged[name] = earlier[name]
    return unchanged


def settle_snapshot(snapshot: Snapshot, now: datetime, mode: Mode = Mode.AS_STORED) -> LeagueState:
    """Load and settle, offline. Raises Faults with every fault that can be found."""
    league, faults = load_what_is_sound(snapshot)
    league_state = settle(league, now, mode)
    if faults:
        raise Faults([*faults, *league_state.faults])
    return league_state.sound()


def played_seals(tournament: Tournament) -> list[Envelope]:
    turns = [(match, turn) for match, records in tournament.stored_turns.items() for turn in records]
    turns += [
        (match, turn) for match in tournament.stored_results for turn in (1, *tournament.later_orders.get(match, ()))
    ]
    filed = (orders for match, turn in dict.fromkeys(turns) for orders in tournament.orders_for(match, turn).values())
    return [orders.value for orders in filed if isinstance(orders.value, Envelope)]


class _Gatherer:
    def __init__(self, league_state: LeagueState, evidence: Evidence, relays: Relays | None) -> None:
        self.league_state = league_state
        self.evidence = evidence
        self.relays = relays
        self._asked: set[tuple[str, int]] = set()

    def gather(self, state: TournamentState) -> bool:
        """Fetch the rounds and open the seals that a state wants, and tell whether anything new was found."""
        chain, evidence = state.tournament.chain, self.evidence
        before = len(evidence.rounds) + len(evidence.plaintexts)
        for number in sorted(state.inquiry.wanted_rounds):
            if signature := self._find_round(chain, number, state.plays_new):
                evidence.rounds[chain.name, number] = signature
        for opened in open_seals([self.with_signatures(chain, state.inquiry.wanted_seals.values())]):
            evidence.plaintexts |= opened
        return len(evidence.rounds) + len(evidence.plaintexts) > before

    def with_signatures(self, chain: Chain, envelopes: Iterable[Envelope]) -> list[Seal]:
        """Pair envelopes with their signatures, leaving out those whose beacon round is not at hand."""
        rounds = self.evidence.rounds
        return [
            (signature, envelope)
            for envelope in envelopes
            if envelope.chain_hash == chain.hash and (signature := rounds.get((chain.name, envelope.round)))
        ]

    def _find_round(self, chain: Chain, number: int, may_fetch: bool) -> bytes | None:
        key = (chain.name, number)
        if chain.is_practice:
            return practice_signature(number)
        if self.relays and may_fetch and key not in self._asked:
            self._asked.add(key)
            try:
                self.league_state.fetched[key] = self.relays.fetch(chain, number)
            except RelayError as error:
                self.league_state.relay_errors.append(str(error))
        return self.league_state.fetched.get(key)
