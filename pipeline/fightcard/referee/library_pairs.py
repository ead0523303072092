"""Pairs that a library makes. Its next version might pair otherwise, so each matchday's are kept as a record."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.core.faults import Fault
from fightcard.core.remedies import Call, Way
from fightcard.core.text import listing
from fightcard.formats.dutch import LIBRARY, DutchRound, Pairs, library_version
from fightcard.formats.scorecard import total
from fightcard.league.pairs import PairsRecord
from fightcard.referee.tournament_state import LibraryRound, TournamentState


def pairs_for(state: TournamentState, matchday: int, dutch: DutchRound) -> Pairs | None:
    """Return the recorded pairs if they fit, or else the library's. None means that no pairing is legal."""
    stored = state.tournament.stored_pairs.get(matchday)
    pairs = _listed(stored.value) if stored and not _why_unfit(stored.value, dutch) else dutch.pair()
    if pairs:
        record = {"format": 3, "library": LIBRARY, "version": library_version(), "pairs": pairs}
        state.library_rounds[matchday] = LibraryRound(dutch, record | {"points": _points(dutch)})
    return pairs


def faults_in_pairs(state: TournamentState, pairs_again: bool) -> Iterator[Fault]:
    """Report the first record that does not fit. Those after it would be mere echoes."""
    for matchday, stored in sorted(state.tournament.stored_pairs.items()):
        made, record = state.library_rounds.get(matchday), stored.value
        why = _why_unfit(record, made.dutch) if made else "the results and rulings do not lead to that matchday"
        if made and not why and pairs_again and is_of_this_version(record):
            again = made.dutch.pair() or []
            if again != _listed(record):
                other = next((one for one, old in zip(again, _listed(record), strict=False) if one != old), ())
                example = f", with {' v '.join(other)}" if other else ""
                why = f"{LIBRARY} {record.version} pairs it otherwise{example}"
        if why:
            message = f"the pairs of matchday {matchday} do not verify: {why}"
            way = Way("to change a pair", Call("rule pair").taking(tournament=state.id), "…")
            yield stored.document.fault(message, "put back whichever file was edited", "pairs", ways=(way,))
            return


def is_of_this_version(record: PairsRecord) -> bool:
    return (record.library, record.version) == (LIBRARY, library_version())


def _listed(record: PairsRecord) -> Pairs:
    return [list(pair) for pair in record.pairs]


def _points(dutch: DutchRound) -> dict[str, int | float]:
    return {fighter: total(card) for fighter, card in dutch.cards.items() if fighter in dutch.present}


def _why_unfit(record: PairsRecord, dutch: DutchRound) -> str:
    changed = [fighter for fighter, points in _points(dutch).items() if record.points.get(fighter, points) != points]
    if changed:
        return f"they were made on other points for {listing(changed[:4])}"
    return dutch.why_illegal(_listed(record))
