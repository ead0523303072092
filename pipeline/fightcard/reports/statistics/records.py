"""The league's records. Of two that are equal, the earlier stands first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from fightcard.core.measure import SCORE
from fightcard.core.outcome import Ending, exact
from fightcard.league.model import game_title
from fightcard.reports.statistics.league import Fought, Statistics
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.registry import GAMES

_PLACES = 5


class Feat(NamedTuple):
    """A candidate for a record. `bout` and `beat` say where it happened, if it happened in one place."""

    value: int | float
    fighter: str
    bout: Fought | None = None
    beat: int = 0

    @property
    def opponent(self) -> str | None:
        """Return the best placed of the others in the match."""
        if self.bout is None:
            return None
        in_order = (self.bout.fighters[side] for side in self.bout.fight.outcome.finishing_order)
        return next(fighter for fighter in in_order if fighter != self.fighter)


class Record(NamedTuple):
    title: str
    unit: str
    feats: list[Feat]


def records(statistics: Statistics) -> dict[str, list[Record]]:
    """Return the records of the whole league and then of each game. A record that nobody holds is left out."""
    everyone = statistics.careers.values()
    groups = {
        "The whole league": [
            _best("Most titles", "tournaments won", (Feat(len(each.titles), each.id) for each in everyone)),
            _best("Biggest upset", "rating points behind", _by_winners(statistics.ratings.upsets)),
            _best("Most wins", "matches", (Feat(each.score.wins, each.id) for each in everyone)),
            _best("Longest winning run", "matches in a row", (Feat(each.best_streak, each.id) for each in everyone)),
            _best("Most knockouts", "knockouts", (Feat(each.knockouts, each.id) for each in everyone)),
        ]
    }
    # The built-in games come first, in the registry's order.
    by_game: dict[str, list[Fought]] = {name: [] for name in GAMES}
    for bout in statistics.fought:
        by_game.setdefault(bout.state.tournament.game.id, []).append(bout)
    for name, fought in by_game.items():
        if fought:
            groups[game_title(bout.state.tournament for bout in fought)] = list(_of_game(GAMES[name], fought))
    held = {title: [record for record in group if record.feats] for title, group in groups.items()}
    return {title: group for title, group in held.items() if group}


def _of_game(game: Rulebook, fought: Sequence[Fought]) -> Iterator[Record]:
    if game.measure is SCORE:
        # A score of 1–0 says only who won.
        fought = [bout for bout in fought if set(bout.fight.outcome.score or ()) - {0, 0.5, 1}]
        high = (bout for bout in fought if not bout.state.tournament.config.house_rules.scale.is_lowest_best)
        best = ((max(bout.fight.outcome.score or (0,)), bout) for bout in high)
        yield _best("Highest winning score", "", _by_winners(best))
    hits = ((game.biggest_hit(bout.fight), bout) for bout in fought)
    blows = (Feat(hit.damage, bout.fighters[hit.side], bout, hit.beat) for hit, bout in hits if hit)
    yield _best("Biggest hit", "damage", blows)
    knockouts = _by_winners(
        (bout.fight.rounds, bout) for bout in fought if bout.fight.outcome.ending is Ending.KNOCKOUT
    )
    yield Record("Quickest knockout", "rounds", nlargest(_PLACES, knockouts, key=lambda feat: -feat.value))
    if game.crowd:
        yield _best("Biggest upset in the poll", "votes behind", _by_winners(map(_votes_behind, fought)))
    else:
        yield _best("Widest margin", game.measure.unit, _by_winners(map(_margin, fought)))


def _votes_behind(bout: Fought) -> tuple[int, Fought]:
    winner, corners = bout.fight.outcome.winner or 0, bout.fight.setup.corners
    return max(corner.votes for corner in corners) - corners[winner].votes, bout


def _margin(bout: Fought) -> tuple[int | float, Fought]:
    first, second, *_ = sorted(bout.fight.outcome.sides)
    return exact(abs(first.score - second.score)), bout


def _by_winners(values: Iterable[tuple[int | float, Fought]]) -> Iterator[Feat]:
    return (Feat(value, bout.match.winner, bout) for value, bout in values if bout.match.winner)


def _best(title: str, unit: str, feats: Iterable[Feat]) -> Record:
    return Record(
        title, unit, nlargest(_PLACES, (feat for feat in feats if feat.value > 0), key=lambda feat: feat.value)
    )
