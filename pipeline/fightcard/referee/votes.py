"""A match's votes, from the host's poll or from ballots."""

from __future__ import annotations

from fightcard.core.ids import MatchId
from fightcard.referee.match import Count, Match
from fightcard.referee.tournament_state import TournamentState


def count_votes(state: TournamentState, match: Match, fighters: tuple[str, str]) -> Count | None:
    """None while the host's poll is missing. A rematch of the same two with no votes of its own takes their last."""
    tournament = state.tournament
    by_ballot = tournament.config.voting == "ballots"
    for rematch in range(match.id.rematch, -1, -1):
        source = match.id._replace(rematch=rematch)
        if by_ballot:
            count = _count_ballots(state, match, source, fighters)
            before = state.match(source._replace(rematch=rematch - 1)) if rematch else None
            if count.counted or before is None or set(before.pairing) != set(fighters):
                return count
        elif (poll := tournament.polls.get(source)) and poll.value.votes.keys() == set(fighters):
            return Count((poll.value.votes[fighters[0]], poll.value.votes[fighters[1]]), source, {})
    return None


def _count_ballots(state: TournamentState, match: Match, source: MatchId, fighters: tuple[str, str]) -> Count:
    counted, uncounted = {}, []
    for login, filed in state.tournament.ballots.get(source, {}).items():
        if filed.value.fighter in fighters and _had_a_vote(state, match, source, login):
            counted[login] = filed.value.fighter
        else:
            uncounted.append(login)
    cast = list(counted.values())
    return Count((cast.count(fighters[0]), cast.count(fighters[1])), source, counted, tuple(uncounted))


def _had_a_vote(state: TournamentState, match: Match, source: MatchId, login: str) -> bool:
    # Accounts and the list of voters stay editable, so a result keeps who had a vote when it was played.
    stored = state.tournament.stored_results.get(match.id)
    recorded = stored.table.get("ballots") if stored else None
    if isinstance(recorded, dict):
        if recorded.get("match") != str(source):
            return False
        for key, had_a_vote in (("counted", True), ("uncounted", False)):
            if isinstance(recorded.get(key), dict | list) and login in recorded[key]:
                return had_a_vote
    return state.tournament.may_vote(login, match.fighters)
