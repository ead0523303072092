"""The score of a match that was played elsewhere: as its players report it, or as the host enters it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime

from fightcard.core.faults import Fault, Problem
from fightcard.core.scores import THOUSANDS, ambiguous
from fightcard.core.text import listing
from fightcard.formats.contract import Vacancy
from fightcard.league.hand_ins import HOSTS_SCORES, REPORTS, Report
from fightcard.league.model import Filed, Tournament
from fightcard.referee.inputs.contract import HandedIn, InputKind, Taken, with_matches
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.tournament_state import Notice, TournamentState, Unneeded
from fightcard.rulebook.wording import figure

# The host's score is filed under this name.
HOST = ""


class ReportedScore(InputKind):
    asks_for = "score"
    at_deadline = "The score is due"

    def applies(self, tournament: Tournament) -> bool:
        return tournament.game.is_played_elsewhere

    def take(self, state: TournamentState, match: Match, taken: Taken) -> Wait | None:
        standing = _standing(state, match, taken.fighters)
        if isinstance(standing, Wait):
            return standing
        for name, report in scores_for(state, match, taken.fighters).items():
            score = [report.score[fighter] for fighter in taken.fighters]
            if name == HOST:
                taken.record.of_match["hosts_score"] = score
            else:
                taken.record.of_sides[taken.fighters.index(name)]["reported"] = score
        for side, fighter in enumerate(taken.fighters):
            taken.give(side, score=standing.score[fighter])
        return None

    def wait(self, state: TournamentState, match: Match, fighters: tuple[str, ...], others_in: bool) -> Wait | None:
        standing = _standing(state, match, fighters)
        return standing if isinstance(standing, Wait) else None

    def is_settled_by_host(self, state: TournamentState, match: Match, fighters: tuple[str, ...]) -> bool:
        return HOST in scores_for(state, match, fighters)

    def missing(self, state: TournamentState, match: Match) -> list[str]:
        """Return all its fighters or none, since one report is enough."""
        return (
            []
            if match.is_decided or not match.contestants or scores_for(state, match, match.contestants)
            else list(match.contestants)
        )

    def handed_in(self, state: TournamentState, match: Match, fighter: str) -> HandedIn:
        scores = scores_for(state, match, match.contestants) if match.contestants else {}
        return HandedIn.YES if fighter in scores or HOST in scores else HandedIn.NOT_YET

    def was_in_by(self, state: TournamentState, match: Match, moment: datetime) -> bool:
        """Return False, since a score cannot show when it came."""
        return False

    def place(self, state: TournamentState) -> None:
        for file in (REPORTS, HOSTS_SCORES):
            for match, name, filed in with_matches(state, state.tournament.filed(file)):
                _place(state, match, name, filed)

    def progress(self, state: TournamentState, match: Match) -> str:
        if match.contestants is None:
            return ""
        scores = scores_for(state, match, match.contestants)
        if HOST in scores:
            return f"you have entered {spelled(scores[HOST].score, match.contestants)}"
        said = {name: spelled(report.score, match.contestants) for name, report in scores.items()}
        if len(scores) == len(match.pairing) and isinstance(_standing(state, match, match.contestants), Report):
            return f"{'both' if len(scores) == 2 else 'all'} report {said[match.contestants[0]]}"
        return "; ".join(f"{name} reports {score}" for name, score in said.items()) or "no score yet"


def spelled(score: Mapping[str, int | float], fighters: Collection[str]) -> str:
    """Spell a score as `fightcard result` takes it: anvil=2 dusk=1."""
    return " ".join(f"{fighter}={score[fighter]}" for fighter in fighters)


def score_in_words(state: TournamentState, match: Match | None, score: Mapping[str, int | float]) -> str:
    """Write a score in the order of the match's sides, as in "Anvil 2, Lady Vex 1"."""
    sides = match.contestants if match and match.contestants and score.keys() == {*match.contestants} else score
    return ", ".join(f"{state.names([one])} {figure(score[one]).text}" for one in sides)


def scores_for(state: TournamentState, match: Match, fighters: tuple[str, ...]) -> dict[str, Report]:
    """Return the fighters' reports and then the host's score. One that is about other fighters is left out."""
    tournament = state.tournament
    filed = tournament.filed(REPORTS).get(match.id, {}) | tournament.filed(HOSTS_SCORES).get(match.id, {})
    given = ((name, filed[name].value) for name in (*fighters, HOST) if name in filed)
    return {name: report for name, report in given if report.score.keys() == set(fighters)}


def check_score(match: Match, score: Mapping[str, int | float]) -> None:
    """Raise Problem unless this match could end with this score."""
    if stranger := next((fighter for fighter in score if fighter not in match.fighters), None):
        message = f"{stranger} is not in {match.id}, which is between {match.between}"
        raise Problem(message, "give their scores, or find the right match on the site", ("score", stranger))
    if missing := [fighter for fighter in match.fighters if fighter and fighter not in score]:
        remedy = "give a score for everyone in it. The host can withdraw one who did not play"
        raise Problem(f"this score leaves out {listing(missing)}, of {match.id}", remedy, ("score",))
    if match.needs_winner and _is_level(score):
        message = f"this score is level, and {match.id} is in a bracket, which needs a winner"
        raise Problem(message, "play on until there is one, and give the score then", ("score",))


def _is_level(score: Mapping[str, int | float]) -> bool:
    return len(set(score.values())) == 1


def _standing(state: TournamentState, match: Match, fighters: tuple[str, ...]) -> Report | Wait:
    scores = scores_for(state, match, fighters)
    reports = [scores[HOST]] if HOST in scores else list(scores.values())
    if not reports:
        return Wait(Cause.NO_SCORE, "nobody has reported its score", fighters)
    if any(report.score != reports[0].score for report in reports):
        return Wait(Cause.DISPUTED, "its players have reported different scores", fighters)
    if match.needs_winner and _is_level(reports[0].score):
        return Wait(Cause.LEVEL_SCORE, "its score is level, and a bracket needs a winner", fighters)
    if HOST not in scores and len(reports) == 1 and reports[0].late:
        return Wait(Cause.LONE_REPORT, "its score was reported late, and no other side has agreed", fighters)
    return reports[0]


def awaits_reports(match: Match) -> bool:
    """Tell whether a match waits for want of a score that can stand. Its players may then report, however late."""
    causes = (Cause.NO_SCORE, Cause.LONE_REPORT, Cause.DISPUTED, Cause.LEVEL_SCORE)
    return match.wait is not None and match.wait.cause in causes


def why_not_at_once(state: TournamentState, match: Match) -> Wait | None:
    """Say why a paired match's score cannot stand now. The host's can, as can two reports that agree."""
    fighters = match.contestants or ()
    scores, standing = scores_for(state, match, fighters), _standing(state, match, fighters)
    if isinstance(standing, Wait):
        return standing
    if HOST in scores or len(scores) > 1:
        return None
    return Wait(Cause.LONE_REPORT, "its score has been reported, and no other side has agreed", fighters)


def _place(state: TournamentState, match: Match, name: str, filed: Filed[Report]) -> None:
    named, document = {name, *filed.value.score} - {HOST}, filed.document
    if match.id not in state.tournament.stored_results and (match.result or not match.is_decided):
        state.faults += _ambiguous_scores(filed)
    if match.result and named == set(match.result.fighters):
        return
    if named == set(match.fighters):
        if match.is_decided and not match.is_locked:
            state.void.append(Unneeded(document.path, f"{match.id} was settled without being played"))
    elif match.contestants and match.paired_at is None and (strangers := named - match.ever_held_by):
        # The draw made this pair, so the file was wrong from the start. Elsewhere, a result may have made it so.
        message = f"{min(strangers)} is not in {match.id}, which is between {match.between}"
        remedy = f"give the score of {listing(match.contestants)}, or move this file to the right match"
        state.faults.append(document.fault(message, remedy, "score"))
    elif Vacancy.UNKNOWN not in match.pairing:
        state.void.append(Notice(document.path, f"{match.id} is between {match.between}"))


def _ambiguous_scores(filed: Filed[Report]) -> Iterator[Fault]:
    """Find a score such as 1.500 in the file's own text, since TOML has read it as a fraction by now."""
    text = filed.document.data.replace(b"\0", b"").decode(errors="replace")
    for fighter in filed.value.score:
        if found := re.search(rf"""(?im)^[^#\n]*?(?<![\w?&-]){fighter}["']?\s*=\s*["']?-?({THOUSANDS})\b""", text):
            yield filed.document.fault_of(ambiguous(found[1]).under("score", fighter))
