"""The score of a match that was played elsewhere: entering it, and correcting one that has stood."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated

from fightcard.actions.arguments import Fighter, Requires, ScoreOrNone
from fightcard.actions.finding import require_contestants, require_standing
from fightcard.actions.ladder import record_match, reported_match, require_unfinished, takes_new_matches
from fightcard.actions.live import start_way, what_it_opened
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import REPLACE, Context, Filing, Plan, plan_filings, with_records
from fightcard.actions.ruling_plan import CorrectionTerms, plan_ruling
from fightcard.core import scores
from fightcard.core.described import About
from fightcard.core.faults import Problem, WrongCall
from fightcard.core.remedies import Call, Way
from fightcard.core.text import listing
from fightcard.core.times import display
from fightcard.core.values import Parsed, Words
from fightcard.league.hand_ins import HOSTS_SCORES
from fightcard.league.writing import to_toml
from fightcard.referee.inputs.scores import HOST, check_score, score_in_words, scores_for, spelled
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import Closed, why_closed
from fightcard.reports.stages import by_name

_CHANGED = "If the old score was published, the audit will say that it changed after the reveal."

_SCORE = About("Score", "Each fighter’s. Write a half as 0.5.", metavar="FIGHTER=SCORE")
Score = Annotated[Sequence[tuple[Fighter, int | float]], scores.Score(), _SCORE]
ScoreOrNames = Annotated[Sequence[tuple[Fighter, int | float | None]], ScoreOrNone(), _SCORE]
Games = Annotated[
    list[tuple[float, float]] | None,
    Parsed(
        scores.parse_games,
        Words(pattern=r"[^a-z]*[0-9][^a-z]*[0-9][^a-z]*", pattern_in_words="two numbers for each game"),
    ),
    About("Games", 'Each game or set, in the order of the names: "21-18 15-21 21-10". The score is the games won.'),
]
Scores = Mapping[str, int | float]


def require_reports(state: TournamentState) -> None:
    """Raise Problem unless this tournament's game is played elsewhere."""
    if not state.tournament.game.is_played_elsewhere:
        message = f"{state.id} is a {state.tournament.game.title}, whose matches fightcard plays itself"
        raise Problem(message, "to decide one yourself, use the ruling `award`")


Reported = Annotated[TournamentState, Requires(require_reports)]


def _takes_score(state: TournamentState, match: Match) -> bool:
    return state.tournament.game.is_played_elsewhere and match.contestants is not None and not match.is_decided


def _lacks_score(state: TournamentState, match: Match) -> bool:
    """Tell whether the host has entered no score, or only one that leaves the match waiting."""
    return _takes_score(state, match) and (
        bool(match.wait and match.wait.is_for_host) or HOST not in scores_for(state, match, require_contestants(match))
    )


def _lacks_games(state: TournamentState, match: Match) -> bool:
    counts_games = len(match.pairing) == 2 and not state.tournament.config.house_rules.scale.is_lowest_best
    return counts_games and _lacks_score(state, match)


@offered(
    Offer("Enter the score", "match", _lacks_score, is_main=True, folds=["source"], omits=["games", "replace"]),
    Offer(
        "Record a match",
        "tournament",
        takes_new_matches,
        is_main=True,
        folds=["source"],
        omits=["match", "games", "replace"],
    ),
    Offer(
        "Change the score",
        "match",
        lambda state, match: _takes_score(state, match) and not _lacks_score(state, match),
        is_main=True,
        folds=["source"],
        omits=["games"],
        gives={"replace": ["true"]},
    ),
    Offer(
        "Enter it game by game",
        "match",
        _lacks_games,
        help="For sets, legs or frames.",
        needs=["games"],
        folds=["source"],
        omits=["score", "replace"],
    ),
)
def result(
    context: Context,
    tournament: Reported,
    match: Annotated[Match | None, "Such as day1-bout2. Default: the open match between those whom the score names."],
    score: ScoreOrNames,
    *,
    games: Games = None,
    source: Annotated[str | None, "A link to the game, or how you know the score."] = None,
    replace: Annotated[bool, "Replace the score that you entered, if it is no result yet."] = False,
) -> Plan:
    files, by_game = tournament.tournament, _by_game(tournament, score, games)
    given = _each_once(_completed(score, by_game))
    require_unfinished(tournament)
    if files.is_open and not (match := match or reported_match(tournament, given)):
        return record_match(context, tournament, given, source)
    match = match or _match_between(tournament, given)
    old, path = files.file_of(HOSTS_SCORES, match.id), files.path_of(HOSTS_SCORES, match.id)
    entered = old.value.score if old and source in (None, old.value.source) else None
    if given == (_standing_score(match) if match.stood_at or match.corrections else entered) and not match.superseded:
        return plan_filings(context, [Filing(path, None, f"{match.id}: {score_in_words(tournament, match, given)}")])
    _require_no_result(tournament, match, given)
    fighters = require_contestants(match)
    check_score(match, given)
    others = scores_for(tournament, match, fighters)
    # A score that leaves the match waiting is there to be replaced.
    if HOST in others and not (replace or (match.wait and match.wait.is_for_host)):
        message = f"you have entered {score_in_words(tournament, match, others[HOST].score)} for {match.id} already"
        raise Problem(message, "", ways=(REPLACE,))

    summary = f"{match.id}: {score_in_words(tournament, match, given)}"
    if overruled := [name for name, report in others.items() if report.score != given]:
        whose = {name: f"{tournament.names([name])}’s report" if name else "your earlier score" for name in overruled}
        said = (f"{whose[name]} ({score_in_words(tournament, match, others[name].score)})" for name in overruled)
        summary += f", in place of {' and '.join(said)}"
    table = {**({"source": source} if source else {}), "score": {fighter: given[fighter] for fighter in fighters}}
    table |= {"games": by_game} if by_game else {}
    if files.config.scores_stand_at_once:
        written, after = with_records(context, tournament, {path: to_toml({"entered": context.now, **table}).encode()})
        return Plan(written, [f"{summary}."], tasks=what_it_opened(tournament, after))
    if tournament.now < match.reveal:
        summary += f". It stands from its reveal, {display(match.reveal, files.timezone)}, whatever the players report"
    warnings = [_CHANGED] if old and tournament.now >= match.reveal else []
    return plan_filings(context, [Filing(path, to_toml(table).encode(), summary)], warnings)


def _by_game(state: TournamentState, score: ScoreOrNames, games: Games) -> dict[str, list[int | float]]:
    """Return each named fighter's score in every game."""
    if not games:
        return {}
    if state.tournament.config.house_rules.scale.is_lowest_best:
        raise Problem("here the lowest score wins, and not the most games", "give each one's total", field="games")
    if not len(score) == len(dict(score)) == 2:
        raise WrongCall("name the two fighters, in the order of each game's scores", field="games")
    return {fighter: [game[side] for game in games] for side, (fighter, _) in enumerate(score)}


def _completed(score: ScoreOrNames, by_game: Mapping[str, Sequence[int | float]]) -> Sequence[tuple[str, int | float]]:
    """Give a fighter who was named alone the games that they won."""
    won, completed = scores.score_by_games(by_game) if by_game else {}, []
    for fighter, typed in score:
        if (own := won.get(fighter, typed)) is None:
            raise WrongCall(f"`{fighter}` has no score: write it as two parts with = between", field="score")
        if typed not in (None, own):
            message = f"{fighter} won {own} of these games, and the score says {typed}"
            raise Problem(message, "write each game in the order of the names", field="games")
        completed.append((fighter, own))
    return completed


def _each_once(score: Sequence[tuple[str, int | float]]) -> Scores:
    if len(dict(score)) < max(len(score), 2):
        raise Problem(
            "a score names each of the match's fighters once", "give each one's, with 0 for none", field="score"
        )
    return dict(score)


def _standing_score(match: Match) -> Scores | None:
    score = match.result.outcome.score if match.result else None
    return dict(zip(match.result.fighters, score, strict=True)) if match.result and score else None


def _match_between(state: TournamentState, score: Scores) -> Match:
    """Find the first open match between these fighters; or else their latest, whose refusal says most."""
    if state.draw is None:
        ways = (start_way(state),) if state.tournament.config.is_live else ()
        raise Problem(f"{state.id} has had no draw yet", "its matches exist once the draw is made", ways=ways)
    meetings = [match for match in state.current_matches if set(match.fighters) == score.keys()]
    if found := next((match for match in meetings if not match.is_decided), None):
        return found
    if meetings:
        return meetings[-1]
    own = (match for match in state.current_matches if not match.is_decided and score.keys() & set(match.fighters))
    ahead = [by_name(state, match) for match in own if match.contestants][: len(score)]
    remedy = f"see to the names: the open matches include {listing(ahead)}" if ahead else "wait until they are paired"
    raise Problem(f"{state.names(score)} have no match against each other", remedy, field="score")


def _require_no_result(state: TournamentState, match: Match, score: Scores) -> None:
    require_standing(state, match)
    if match.award and match.is_decided:
        raise Problem(f"{match.id} has been awarded", "to give it a score, revoke that ruling first")
    # The players' score stands from the reveal, whenever the next run comes. A slip of the host's can still be fixed.
    is_players = match.result is not None and HOST not in scores_for(state, match, match.result.fighters)
    if is_players or why_closed(state, match) is Closed.PLAYED:
        stands = f" ({score_in_words(state, match, standing)})" if (standing := _standing_score(match)) else ""
        call = Call("rule score").taking(tournament=state.id, match=str(match.id))
        way = Way("to correct it by a public ruling", call.taking(score=[spelled(score, [one]) for one in score]))
        raise Problem(f"{match.id} has a result{stands}, and results are never rewritten", "", ways=(way,))


def _can_be_corrected(state: TournamentState, match: Match) -> bool:
    return _standing_score(match) is not None and state.tournament.game.is_played_elsewhere and not match.superseded


@offered(Offer("Correct the score", "match", _can_be_corrected, is_main=True))
def correct(context: Context, tournament: Reported, match: Match, score: Score, *, terms: CorrectionTerms) -> Plan:
    given, match = _each_once(score), tournament.current(match.id)
    if given == _standing_score(match) and not match.superseded:
        raise Problem(f"{match.id} has that score already", "there is nothing to do", field="score")
    return plan_ruling(context, tournament, terms, {"kind": "score", "match": str(match.id), "score": dict(given)})
