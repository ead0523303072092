from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from fightcard.actions.finding import Signing, called, find_signings, latest_first, pick_match, pick_tournament
from fightcard.cli import console
from fightcard.cli.options import Directory, Json, Now, check_votes
from fightcard.cli.session import open_session
from fightcard.core import limits
from fightcard.core.faults import Problem, WrongCall
from fightcard.core.text import plural
from fightcard.league.model import Tournament
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.odds import bracket_odds, fight_odds, votes_so_far
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.fight import Corner, Setup
from fightcard.rulebook.registry import GAMES

# These are each side's id, if it has one, and its name.
Sides = Sequence[tuple[str | None, str]]
_FIGHT_RUNS = 10_000
_BRACKET_RUNS = 1000
_MOST_RUNS = 1_000_000
_RUNS_HELP = f"How often to play it. Default: {_FIGHT_RUNS:,} for a fight, {_BRACKET_RUNS:,} for a bracket."

What = Annotated[list[str] | None, typer.Argument(metavar="[TOURNAMENT] [MATCH | FIGHTER FIGHTER]", show_default=False)]
Votes = Annotated[
    tuple[int, int] | None, typer.Option("--votes", metavar="N N", help="Each side's votes, over those of the poll.")
]
Assume = Annotated[
    int, typer.Option("--assume", metavar="N", min=0, max=limits.VOTES, help="Each side's votes where none are cast.")
]
Runs = Annotated[int | None, typer.Option("--runs", metavar="N", min=1, max=_MOST_RUNS, help=_RUNS_HELP)]
Seed = Annotated[str, typer.Option("--seed", metavar="TEXT", help="The same seed gives the same figures.")]


def command(
    what: What = None,
    votes: Votes = None,
    assume: Assume = 5,
    runs: Runs = None,
    seed: Seed = "",
    as_json: Json = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """Name a tournament for its bracket, a tournament and a match, or two fighters. --votes alone needs no league."""
    words = [word.strip().lower() for word in what or ()]
    if len(words) > 3 or not (words or votes):
        raise WrongCall("name a tournament, a tournament and a match, or two fighters; or give --votes 7 3")
    check_votes(votes)
    if votes and len(words) == 1:
        raise WrongCall("it is for one fight: for a bracket, give --assume", "--votes")
    seed = seed.encode(errors="replace").decode()
    if not words and votes:
        sides: Sides = [(None, "First fighter"), (None, "Second fighter")]
        game, (setup, note) = next((game, game.crowd.plain_matchup(votes)) for game in GAMES.values() if game.crowd)
        odds = fight_odds(game, setup, sides, runs or _FIGHT_RUNS, seed)
    elif len(words) == 1:
        state = _pick_with_odds(open_session(directory, now).stored_state(), words[0])
        game, odds = state.tournament.game, bracket_odds(state, assume, runs or _BRACKET_RUNS, seed)
        note = "Results stand." + f" Where no votes are cast yet, each side is given {assume:,}." * bool(game.crowd)
    else:
        game, setup, sides, note = _in_league(open_session(directory, now).stored_state(), words, votes, assume)
        odds = fight_odds(game, setup, sides, runs or _FIGHT_RUNS, seed)
    if as_json:
        console.say_json(odds)
    else:
        console.say("\n".join([*_table(odds, bool(game.crowd)), "", note]))
        console.say(f"From {plural(odds['runs'], 'run')}; ± is the 95% margin of error.")


def _in_league(
    league_state: LeagueState, words: list[str], votes: tuple[int, ...] | None, assume: int
) -> tuple[Rulebook, Setup, Sides, str]:
    known = league_state.league.tournaments
    ends_in_fighter = any(words[-1] in one.roster for one in known.values() if one.game.has_odds)
    if len(words) == 2 and (words[0] in known or words[1].startswith("day")) and not ends_in_fighter:
        state = _pick_with_odds(league_state, words[0])
        match = pick_match(state, words[1])
        if not match.contestants:
            raise Problem(f"{match.id} does not have two fighters", "name two fighters instead, or the bracket")
        pair, votes = [Signing(state.tournament, one) for one in match.contestants], votes or votes_so_far(state, match)
    else:
        among = [_pick_with_odds(league_state, words[0]).tournament] if len(words) == 3 else latest_first(known)
        pair = [_last_entered(among, name) for name in words[-2:]]

    first, second = (Corner(pair[side].entry.build, votes=votes[side] if votes else assume) for side in (0, 1))
    config = pair[0].tournament.config
    game, note = config.game_played, f"By the rules of {config.name}."
    note += f" No votes are cast, so each is given {assume:,}." if game.crowd and not votes else ""
    return game, Setup((first, second), config.house_rules), [(one.fighter, one.entry.name) for one in pair], note


def _require_odds(tournament: Tournament) -> None:
    tournament.game.require_played_here()
    if not tournament.game.has_odds:
        how = "turns on orders that are secret" if tournament.game.throws_dice else "is played without dice"
        raise Problem(f"{tournament.id} {how}, so it has no odds", "name a tournament that votes and dice alone decide")


def _pick_with_odds(league_state: LeagueState, name: str) -> TournamentState:
    state = pick_tournament(league_state.states, name)
    _require_odds(state.tournament)
    return state


def _last_entered(tournaments: Sequence[Tournament], name: str) -> Signing:
    """Find a fighter in the first of these tournaments that has both odds and such a fighter."""
    holders = [one for one in sorted(tournaments, key=lambda one: one.game.has_odds, reverse=True) if called(one, name)]
    signing = find_signings(holders[:1] or tournaments, name)[0]
    _require_odds(signing.tournament)
    return signing


def _table(odds: dict[str, Any], has_votes: bool) -> list[str]:
    """Lay out the odds with names last, so that wide letters cannot push the figures out of line."""
    is_bracket = "tournament" in odds
    lines = [f"{'title' if is_bracket else 'wins':>13}  {'final' if is_bracket else 'votes' * has_votes:>13}"]
    for side in odds["fighters"]:
        if not is_bracket:
            lines.append(f"{_percent(side)}  {format(side['votes'], ',') * has_votes:>13}  {side['name']}")
        elif side["final"]["chance"]:
            lines.append(f"{_percent(side)}  {_percent(side['final'])}  {side['name']}")
    return [*lines, f"{_percent(odds['no_winner'])}  {'':13}  ({'no champion' if is_bracket else 'both disqualified'})"]


def _percent(share: dict[str, Any]) -> str:
    return f"{share['chance']:6.1%} ± {100 * share['margin']:4.1f}"
