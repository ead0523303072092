"""A match's votes, from the host's poll or from ballots."""

from __future__ import annotations

from datetime import datetime

from fightcard.core.ids import MatchId
from fightcard.core.text import listing, plural
from fightcard.formats.contract import Vacancy
from fightcard.league.document import Document
from fightcard.league.hand_ins import POLLS
from fightcard.league.model import Tournament
from fightcard.referee.inputs.contract import InputKind, Taken, with_matches
from fightcard.referee.match import Cause, Count, Match, Wait
from fightcard.referee.tournament_state import Notice, TournamentState

_NO_POLL = Wait(Cause.POLL, "the host has not entered its poll")


class Votes(InputKind):
    at_deadline = "Voting closes"

    def applies(self, tournament: Tournament) -> bool:
        return tournament.game.crowd is not None

    def is_from_players(self, tournament: Tournament) -> bool:
        return tournament.config.voting == "ballots"

    def take(self, state: TournamentState, match: Match, taken: Taken) -> Wait | None:
        taken.count = count = count_votes(state, match, taken.fighters)
        if count is None:
            return _NO_POLL
        for side, votes in enumerate(count.votes):
            taken.give(side, votes=votes)
            taken.record.of_sides[side]["votes"] = votes
        if state.tournament.config.voting == "ballots":
            ballots = {"match": str(count.source), "uncounted": list(count.uncounted), "counted": count.counted}
            taken.record.of_match["ballots"] = ballots
        return None

    def deadline(self, tournament: Tournament, match: MatchId, scheduled: datetime) -> datetime:
        """Move the deadline to when a late poll was entered, so that nobody enters votes knowing the dice."""
        return max(scheduled, _entered(tournament, match) or scheduled)

    def wait(self, state: TournamentState, match: Match, fighters: tuple[str, ...], others_in: bool) -> Wait | None:
        return None if count_votes(state, match, fighters) else _NO_POLL

    def was_in_by(self, state: TournamentState, match: Match, moment: datetime) -> bool:
        """Tell whether the votes were in by then. A poll with no stamp cannot show when it came."""
        entered = _entered(state.tournament, match.id)
        return state.tournament.config.voting == "ballots" or (entered is not None and entered < moment)

    def place(self, state: TournamentState) -> None:
        tournament = state.tournament
        for match, _, poll in with_matches(state, tournament.filed(POLLS)):
            _check_poll(state, match, set(poll.value.votes), poll.document)
        for match, login, ballot in with_matches(state, tournament.ballots):
            if reason := _why_uncounted(state, match, login, ballot.value.fighter):
                state.void.append(Notice(ballot.document.path, reason))
        for _ in with_matches(state, tournament.purchases):
            pass  # the ledgers judge those that have a match

    def progress(self, state: TournamentState, match: Match) -> str:
        if match.contestants is None:
            return ""
        count = count_votes(state, match, match.contestants)
        if count is None:
            return "no poll yet"
        if state.tournament.config.voting == "ballots":
            return f"{plural(sum(count.votes), 'ballot')} so far"
        borrowed = "" if count.source == match.id else f", from {count.source}"
        return "votes " + " to ".join(f"{votes:,}" for votes in count.votes) + borrowed


def _entered(tournament: Tournament, match: MatchId) -> datetime | None:
    poll = tournament.polls.get(match)
    return poll.value.entered if poll else None


def count_votes(state: TournamentState, match: Match, fighters: tuple[str, ...]) -> Count | None:
    """Count a match's votes, or return None while the host's poll is missing.

    A rematch of the same two with no votes of its own takes their last.
    """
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
            return Count(tuple(poll.value.votes[fighter] for fighter in fighters), source, {})
    return None


def _count_ballots(state: TournamentState, match: Match, source: MatchId, fighters: tuple[str, ...]) -> Count:
    counted, uncounted = {}, []
    for login, filed in state.tournament.ballots.get(source, {}).items():
        if filed.value.fighter in fighters and _had_a_vote(state, match, source, login):
            counted[login] = filed.value.fighter
        else:
            uncounted.append(login)
    cast = list(counted.values())
    return Count(tuple(map(cast.count, fighters)), source, counted, tuple(uncounted))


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
    return state.may_vote(login, match.fighters)


def _check_poll(state: TournamentState, match: Match, named: set[str], document: Document) -> None:
    fought_by = set(match.result.fighters) if match.result else None
    if Vacancy.UNKNOWN in match.pairing or named in (set(match.fighters), fought_by):
        return
    if match.contestants is None or (len(named) == len(match.pairing) and named <= match.ever_held_by):
        state.void.append(Notice(document.path, f"{match.id} is now between {match.between}"))
        return
    stranger = min(named - set(match.contestants), default=None)
    cause = f"{stranger} is not in {match.id}" if stranger else "this poll leaves a fighter out"
    remedy = f"give the votes of {listing(match.contestants)}, with 0 for none"
    state.faults.append(document.fault(cause, remedy, "votes", stranger or ""))


def _why_uncounted(state: TournamentState, match: Match, login: str, choice: str) -> str:
    if state.tournament.config.voting != "ballots":
        return "the host enters this tournament's votes"
    count = match.result.count if match.result else None
    if count and count.source == match.id and login in count.counted:
        return ""
    if choice not in match.fighters:
        return "" if Vacancy.UNKNOWN in match.pairing else f"{choice} is not in {match.id}"
    if count or not state.may_vote(login, match.fighters):
        return f"{login} has no vote in {match.id}"
    return ""
