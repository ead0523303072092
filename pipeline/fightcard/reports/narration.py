"""The words for a fight. A site tells each fight in several places, so they are remembered."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from fightcard.core.spans import Line
from fightcard.referee.match import Played
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.transcript import Transcript

# Whole transcripts are too large to keep, so this holds only the latest.
_latest: WeakKeyDictionary[Played, Transcript] = WeakKeyDictionary()
_short: WeakKeyDictionary[Played, tuple[Line, Line]] = WeakKeyDictionary()


def narrate(state: TournamentState, played: Played) -> Transcript:
    """Tell a result that has a fight."""
    assert played.fight
    transcript = _latest.get(played)
    if transcript is None:
        entries = [state.tournament.entry(name) for name in played.fighters]
        transcript = state.tournament.game.narrate(played.fight, entries)
        _latest.clear()
        _latest[played], _short[played] = transcript, (transcript.headline, transcript.summary)
    return transcript


def in_short(state: TournamentState, played: Played) -> tuple[Line, Line]:
    """Return the headline and the summary of a result's transcript."""
    if played not in _short:
        narrate(state, played)
    return _short[played]
