from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from fightcard.cli import console
from fightcard.cli.options import Directory, Json, Now, check_votes
from fightcard.core import limits
from fightcard.core.faults import Faults, did_you_mean
from fightcard.core.text import plural, shorten

if TYPE_CHECKING:
    from fightcard.referee.season import Season
    from fightcard.referee.verdict import Verdict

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
    """Estimate the chances in a deathmatch, or in a whole bracket, by playing it many times.

    Name a tournament for its bracket, a tournament and a match, or two fighters. --votes alone needs no league.
    """
    from fightcard.cli.session import open_session
    from fightcard.games.deathmatch.odds import matchup
    from fightcard.reports.odds import bracket_odds, fight_odds
    from fightcard.reports.odds_table import COMBOS

    words = [word.strip().lower() for word in what or ()]
    _check_call(words, votes)
    seed = seed.encode(errors="replace").decode()
    if not words and votes:
        sides = [(None, "First fighter"), (None, "Second fighter")]
        odds = fight_odds(matchup(votes, (COMBOS, COMBOS)), sides, runs or _FIGHT_RUNS, seed)
        note = f"Standard rules, and Super Combos {COMBOS[0]} and {COMBOS[1]} each."
    elif len(words) == 1:
        season = _deathmatch(open_session(directory, now).verdict(), words[0])
        odds = bracket_odds(season, assume, runs or _BRACKET_RUNS, seed)
        note = f"Results stand. Where no votes are cast yet, each side is given {assume:,}."
    else:
        odds, note = _in_league(open_session(directory, now).verdict(), words, votes, assume, runs or _FIGHT_RUNS, seed)
    if as_json:
        console.say_json(odds)
    else:
        console.say("\n".join([*_table(odds), "", note]))
        console.say(f"From {plural(odds['runs'], 'run')}; ± is the 95% margin of error.")


def _check_call(words: list[str], votes: tuple[int, int] | None) -> None:
    if len(words) > 3 or not (words or votes):
        raise typer.BadParameter("name a tournament, a tournament and a match, or two fighters; or give --votes 7 3")
    check_votes(votes)
    if votes and len(words) == 1:
        raise typer.BadParameter("it is for one fight: for a bracket, give --assume", param_hint="--votes")


def _in_league(
    verdict: Verdict, words: list[str], votes: tuple[int, int] | None, assume: int, runs: int, seed: str
) -> tuple[dict[str, Any], str]:
    from fightcard.cli.session import pick_match
    from fightcard.games.contract import Corner, Setup
    from fightcard.reports.odds import fight_odds, votes_so_far

    if (
        len(words) == 2
        and (words[0] in verdict.seasons or words[1].startswith("day"))
        and not _fights(verdict, words[1])
    ):
        season = _deathmatch(verdict, words[0])
        match = pick_match(season, words[1])
        if not match.pair:
            raise Faults.one("", f"{match.id} does not have two fighters", "name two fighters instead, or the bracket")
        corners, votes = [(season, fighter) for fighter in match.pair], votes or votes_so_far(season, match)
    else:
        named = _deathmatch(verdict, words[0]) if len(words) == 3 else None
        corners = [(_season_of(verdict, named, fighter), fighter) for fighter in words[-2:]]

    entries = [season.tournament.entry(fighter) for season, fighter in corners]
    first, second = (Corner(entry.build, votes=votes[side] if votes else assume) for side, entry in enumerate(entries))
    config = corners[0][0].tournament.config
    sides = [(fighter, entry.name) for (_, fighter), entry in zip(corners, entries, strict=True)]
    note = f"By the rules of {config.name}." + ("" if votes else f" No votes are cast, so each is given {assume:,}.")
    return fight_odds(Setup((first, second), config.house_rules), sides, runs, seed), note


def _deathmatch(verdict: Verdict, name: str) -> Season:
    from fightcard.cli.session import pick_season

    season = pick_season(verdict, name)
    if not season.tournament.game.throws_dice:
        raise Faults.one("", f"{season.id} is played without dice, so it has no odds", "name a deathmatch tournament")
    return season


def _with_dice(verdict: Verdict) -> list[Season]:
    """The latest first."""
    seasons = (season for season in verdict.seasons.values() if season.tournament.game.throws_dice)
    return sorted(seasons, key=lambda season: (season.tournament.config.signups_close, season.id), reverse=True)


def _fights(verdict: Verdict, fighter: str) -> bool:
    return any(fighter in season.tournament.roster for season in _with_dice(verdict))


def _season_of(verdict: Verdict, named: Season | None, fighter: str) -> Season:
    seasons = [named] if named else _with_dice(verdict)
    for season in seasons:
        if fighter in season.tournament.roster:
            return season
    known = {name for season in seasons for name in season.tournament.roster}
    remedy = did_you_mean(fighter, known, "give the name of the fighter's file in roster/, without .toml")
    raise Faults.one("", f"`{shorten(fighter, 60)}` is not in {named.id if named else 'any deathmatch'}", remedy)


def _table(odds: dict[str, Any]) -> list[str]:
    """Names come last, so that wide letters cannot push the figures out of line."""
    is_bracket = "tournament" in odds
    lines = [f"{'title' if is_bracket else 'wins':>13}  {'final' if is_bracket else 'votes':>13}"]
    for side in odds["fighters"]:
        if not is_bracket:
            lines.append(f"{_percent(side)}  {side['votes']:>13,}  {side['name']}")
        elif side["final"]["chance"]:
            lines.append(f"{_percent(side)}  {_percent(side['final'])}  {side['name']}")
    return [*lines, f"{_percent(odds['no_winner'])}  {'':13}  ({'no champion' if is_bracket else 'both disqualified'})"]


def _percent(share: dict[str, Any]) -> str:
    return f"{share['chance']:6.1%} ± {100 * share['margin']:4.1f}"
