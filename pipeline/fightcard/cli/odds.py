from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from fightcard.actions.finding import find_fighter, pick_match, pick_tournament
from fightcard.cli import console
from fightcard.cli.options import Directory, Json, Now, check_votes
from fightcard.cli.session import open_session
from fightcard.core import limits
from fightcard.core.faults import Faults, did_you_mean
from fightcard.core.text import folded, plural, shorten
from fightcard.games.contract import Corner, Game, Setup
from fightcard.games.registry import GAMES
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.odds import bracket_odds, fight_odds, votes_so_far

# Each side's id, if it has one, and its name.
Sides = Sequence[tuple[str | None, str]]
_FIGHT_RUNS = 10_000
_BRACKET_RUNS = 1000
_MOST_RUNS = 1_000_000

What = Annotated[list[str] | None, typer.Argument(metavar="[TOURNAMENT] [MATCH | FIGHTER FIGHTER]", show_default=False)]
Votes = Annotated[
    tuple[int, int] | None, typer.Option("--votes", metavar="N N", help="Each side's votes, over those of the poll.")
]
Assume = Annotated[
    int, typer.Option("--assume", metavar="N", min=0, max=limits.VOTES, help="Each side's votes where none are cast.")
]
Runs = Annotated[
    int | None,
    typer.Option(
        "--runs",
        metavar="N",
        min=1,
        max=_MOST_RUNS,
        help=f"How often to play it. Default: {_FIGHT_RUNS:,} for a fight, {_BRACKET_RUNS:,} for a bracket.",
    ),
]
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
    _check_call(words, votes)
    seed = seed.encode(errors="replace").decode()
    if not words and votes:
        sides: Sides = [(None, "First fighter"), (None, "Second fighter")]
        game, (setup, note) = next((game, plain) for game in GAMES.values() if (plain := game.plain_matchup(votes)))
        odds = fight_odds(game, setup, sides, runs or _FIGHT_RUNS, seed)
    elif len(words) == 1:
        state = _pick_with_dice(open_session(directory, now).stored_state(), words[0])
        game, odds = state.tournament.game, bracket_odds(state, assume, runs or _BRACKET_RUNS, seed)
        note = "Results stand." + f" Where no votes are cast yet, each side is given {assume:,}." * game.takes_votes
    else:
        game, setup, sides, note = _in_league(open_session(directory, now).stored_state(), words, votes, assume)
        odds = fight_odds(game, setup, sides, runs or _FIGHT_RUNS, seed)
    if as_json:
        console.say_json(odds)
    else:
        console.say("\n".join([*_table(odds, game.takes_votes), "", note]))
        console.say(f"From {plural(odds['runs'], 'run')}; ± is the 95% margin of error.")


def _check_call(words: list[str], votes: tuple[int, int] | None) -> None:
    if len(words) > 3 or not (words or votes):
        raise typer.BadParameter("name a tournament, a tournament and a match, or two fighters; or give --votes 7 3")
    check_votes(votes)
    if votes and len(words) == 1:
        raise typer.BadParameter("it is for one fight: for a bracket, give --assume", param_hint="--votes")


def _in_league(
    league_state: LeagueState, words: list[str], votes: tuple[int, int] | None, assume: int
) -> tuple[Game, Setup, Sides, str]:
    if (
        len(words) == 2
        and (words[0] in league_state.states or words[1].startswith("day"))
        and not _fights(league_state, words[1])
    ):
        state = _pick_with_dice(league_state, words[0])
        match = pick_match(state, words[1])
        if not match.pair:
            raise Faults.one("", f"{match.id} does not have two fighters", "name two fighters instead, or the bracket")
        corners, votes = [(state, fighter) for fighter in match.pair], votes or votes_so_far(state, match)
    else:
        named = _pick_with_dice(league_state, words[0]) if len(words) == 3 else None
        corners = [_find(league_state, named, fighter) for fighter in words[-2:]]

    entries = [state.tournament.entry(fighter) for state, fighter in corners]
    first, second = (Corner(entry.build, votes=votes[side] if votes else assume) for side, entry in enumerate(entries))
    config = corners[0][0].tournament.config
    sides = [(fighter, entry.name) for (_, fighter), entry in zip(corners, entries, strict=True)]
    game, note = config.game_played, f"By the rules of {config.name}."
    note += f" No votes are cast, so each is given {assume:,}." if game.takes_votes and not votes else ""
    return game, Setup((first, second), config.house_rules), sides, note


def _pick_with_dice(league_state: LeagueState, name: str) -> TournamentState:
    state = pick_tournament(league_state.states, name)
    state.tournament.game.require_played_here()
    if not state.tournament.game.throws_dice:
        raise Faults.one("", f"{state.id} is played without dice, so it has no odds", "name a deathmatch tournament")
    if state.tournament.game.takes_orders:
        message = f"{state.id} turns on orders that are secret, so it has no odds"
        raise Faults.one("", message, "name a tournament that votes and dice alone decide")
    return state


def _with_dice(league_state: LeagueState) -> list[TournamentState]:
    """The latest first."""
    games = ((state, state.tournament.game) for state in league_state.states.values())
    states = (state for state, game in games if game.throws_dice and not game.takes_orders)
    return sorted(states, key=lambda state: (state.tournament.config.signups_close, state.id), reverse=True)


def _fights(league_state: LeagueState, fighter: str) -> bool:
    return any(fighter in state.tournament.roster for state in _with_dice(league_state))


def _find(league_state: LeagueState, named: TournamentState | None, fighter: str) -> tuple[TournamentState, str]:
    """By id or by name, in the latest tournament that has them."""
    states = [named] if named else _with_dice(league_state)
    for state in states:
        roster = state.tournament.roster
        if folded(fighter) in {*roster, *(folded(filed.value.name) for filed in roster.values())}:
            return state, find_fighter(state, fighter)
    for state in league_state.states.values():
        if folded(fighter) in state.tournament.roster:
            state.tournament.game.require_played_here()
    known = {name for state in states for name in state.tournament.roster}
    remedy = did_you_mean(fighter, known, "give the name of the fighter's file in roster/, without .toml")
    raise Faults.one("", f"`{shorten(fighter, 60)}` is not in {named.id if named else 'any deathmatch'}", remedy)


def _table(odds: dict[str, Any], has_votes: bool) -> list[str]:
    """Names come last, so that wide letters cannot push the figures out of line."""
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
