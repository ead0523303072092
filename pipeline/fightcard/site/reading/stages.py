"""A tournament's tables and brackets, arranged for its pages and images."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from fightcard.core.ids import MatchId
from fightcard.core.measure import SCORE
from fightcard.core.outcome import Number
from fightcard.core.text import listing, ordinal
from fightcard.formats.contract import Fixture, TableFormat
from fightcard.formats.ratings import Rating
from fightcard.formats.table import BY_DEAD_HEAT, BY_RULING, BY_WITHDRAWAL, Row
from fightcard.formats.tiebreaks import TIEBREAKS, Unplayed, in_own_words
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import Stage
from fightcard.reports.stages import is_final_heat, series_score, table_title, tiebreak_columns
from fightcard.site.cards import Card, card
from fightcard.site.tournament_view import TournamentView


class CrossedMatch(NamedTuple):
    """A match in a crosstable, or with no `match` a bye that the host gave."""

    match: MatchId | None
    # This is "won", "drew", "lost", or empty until it is decided.
    went: str
    points: float
    # These are the opponents' lines in the table, from 1. Places may be shared, and lines never are.
    opponents: tuple[int, ...] = ()
    side: str = ""
    is_forfeit: bool = False
    # In a match of several sides, a place says more than a list of opponents.
    place: int | None = None


class TableView:
    def __init__(self, view: TournamentView, stage: Stage, index: int) -> None:
        state, settings = view.state, stage.layout.format
        assert isinstance(settings, TableFormat)
        self._view, self._state, self.stage = view, state, stage
        self.title = table_title(state, stage, index)
        self.rows = stage.tables[index]
        self.tiebreaks = [TIEBREAKS[in_own_words(code, view.game.measure)] for code in settings.tiebreaks]
        self.columns = tiebreak_columns(state, stage)
        self.lines = {row.fighter: line for line, row in enumerate(self.rows, 1)}
        self.side_names = view.config.house_rules.side_names
        self.is_by_fide = settings.unplayed is Unplayed.BY_FIDE
        self.is_of_heats = settings.has_many_sides and not settings.is_open
        self.following = next(iter(state.stages[stage.number :]), None)
        gone = self.following.gave_up_place if self.following else ()
        places = settings.going_on(stage.layout.field)[index] if self.following else 0
        # These fighters qualify as the table stands.
        self.through = [row.fighter for row in self.rows if row.fighter not in gone][:places]
        # Where not everyone meets, the crosstable has a column for each matchday and not for each opponent.
        self.matchdays = stage.layout.matchdays if stage.reasons or state.ladder else None

    @cached_property
    def passed_over(self) -> list[str]:
        """Return the fighters above the line who have withdrawn, and so make room for the next."""
        above = takewhile(lambda row: row.fighter != self.through[-1], self.rows) if self.through else ()
        return [row.fighter for row in above if row.fighter not in self.through]

    @property
    def headings(self) -> list[tuple[str, str]]:
        """Return the short and the long heading of each of a row's `figures`. The table is ranked by the last."""
        if self.is_of_heats:
            return [("P", "Played"), ("Score", "Total score"), ("Pts", "Points")]
        difference = self._view.game.measure.difference.replace("the ", "").capitalize()
        last = ("Rating", "Rating") if self._state.is_ranked_by_rating else ("Pts", "Points")
        return [("P", "Played"), ("W", "Won"), ("D", "Drawn"), ("L", "Lost"), ("±", difference), last]

    def figures(self, row: Row) -> list[Number]:
        tally, ladder = row.tally, self._state.ladder
        if self.is_of_heats:
            return [tally.played, tally.score_for, tally.points]
        is_rated = ladder is not None and self._state.is_ranked_by_rating
        last = ladder.ratings.get(row.fighter, Rating()).points if ladder and is_rated else tally.points
        return [tally.played, tally.wins, tally.draws, tally.losses, tally.difference, last]

    @property
    def leads_to(self) -> str:
        """Name the stage that follows, as in "the knockout"."""
        assert self.following
        noun = self.following.layout.format.noun
        if is_final_heat(self._state, self.following):
            return "the final"
        return f"the next {noun}" if noun == self.stage.layout.format.noun else f"the {noun}"

    @property
    def key(self) -> list[str]:
        """Explain how points are earned, and what the short headings mean."""
        game, house = self._state.tournament.game, self._state.tournament.config.house_rules
        headings = f"P, W, D and L are played, won, drawn and lost. ± is {game.measure.difference}."
        summed = ["Points: the sum of the scores. A win without play counts as the winner’s average score."]
        if self.is_of_heats:
            points = getattr(self.stage.layout.format, "place_points", ())
            by_place = listing(f"{ordinal(place)} {worth}" for place, worth in enumerate(points, 1))
            earning = [f"Points by place: {by_place}. Those who tie share the points of their places."]
            return [*(earning if points else summed * game.ranks_by_score), "P is heats played."]
        if self._view.imported or game.ranks_by_score:
            return [*summed * game.ranks_by_score, headings]
        usual = {"win": house.unfought_win} | ({"draw": 1} if game.measure is SCORE else {})
        listed, scale = house.model_dump().get("points", usual), house.scale
        worth = ", ".join(f"a {name} {points}" for name, points in listed.items() if name not in ("loss", "bye"))
        by_score = f", and counts as a score of {scale.forfeit_score} to nil" if scale.forfeit_score else ""
        bye = f" A bye is {scale.bye}." if self.matchdays and scale.bye != scale.win else ""
        unfought = "a forfeit, a walkover or a bye" if self.matchdays and not bye else "a forfeit or a walkover"
        return [
            f"Points: {worth}, a loss {scale.loss}. A win by {unfought} is {scale.win}{by_score}.{bye}"
            + " The lowest score wins." * scale.is_lowest_best,
            headings,
        ]

    def note(self, row: Row) -> str:
        """Say why the row stands where it does, if its points do not say."""
        if row.fighter in self.stage.voided:
            return "Left before playing half: these matches count for nobody"
        if row.fighter in self.stage.tie:
            return f"Level {'across the line' if self.following else 'for the title'}: the host decides"
        if row.fighter in self.passed_over:
            return "Gives up the place to the next in the table"
        if row.placed_by == BY_WITHDRAWAL:
            return "Placed below those who finished"
        if row.placed_by == BY_DEAD_HEAT or row.placed_by in self.columns:
            return ""  # the shared place or the tie-break's own column shows it
        return f"Tied; placed by {row.decider('−')}" if row.placed_by and row.tally.meetings else ""

    def is_placed_by_ruling(self, row: Row) -> bool:
        """Tell whether the row's note is about a ruling, which a page links to."""
        has_other_note = row.fighter in (*self.stage.voided, *self.stage.tie, *self.passed_over)
        return row.placed_by == BY_RULING and bool(row.tally.meetings) and not has_other_note

    def cells(self, row: Row) -> list[list[CrossedMatch]]:
        return [self._entries.get((row.fighter, key), []) for key in self.matchdays or range(1, len(self.rows) + 1)]

    @cached_property
    def _entries(self) -> dict[tuple[str, int], list[CrossedMatch]]:
        ranks, entries = self.lines, defaultdict(list)
        for fixture in self.stage.layout.fixtures:
            match = self._state.current(fixture.id) if fixture.id in self._state.bouts else None
            for side, fighter in enumerate(holders := self._state.holders(match) if match else ()):
                if match and fighter and fighter in ranks:
                    others = tuple(ranks[other] for other in holders if other and other != fighter and other in ranks)
                    for column in (match.id.matchday,) if self.matchdays else others:
                        entries[fighter, column].append(_entry(match, side, others, self._view.side_name(match, side)))
        for bye in self.stage.byes:
            given = CrossedMatch(None, "drew" if bye.points else "lost", bye.points)
            entries[self._state.holder(bye.fighter), bye.matchday].append(given)
        return entries


def _entry(match: Match, side: int, opponents: tuple[int, ...], called: str) -> CrossedMatch:
    if (outcome := match.outcome) is None:
        return CrossedMatch(match.id, "", 0, opponents, called)
    is_forfeit = bool(opponents) and not (match.result and match.result.fight)
    place = outcome.places[side] if len(opponents) > 1 else None
    return CrossedMatch(match.id, outcome.verdict(side), outcome.points[side], opponents, called, is_forfeit, place)


class Box(NamedTuple):
    """A series in a bracket. `match` is its latest game, and `games` how many it may take."""

    match: Match
    card: Card
    games: int


class Column(NamedTuple):
    """One round of a bracket, with its boxes from the top. None keeps the place of a bout that nobody can reach."""

    title: str
    short_title: str
    boxes: list[Box | None]

    @property
    def is_short(self) -> bool:
        """Tell whether the column is short enough to draw on a page."""
        return len(self.boxes) <= 32


class Section(NamedTuple):
    title: str
    columns: list[Column]
    has_final: bool


def bracket_sections(view: TournamentView) -> Iterator[Section]:
    stage = view.state.stages[-1] if view.state.stages else None
    columns: defaultdict[str, defaultdict[str, list[Fixture]]] = defaultdict(lambda: defaultdict(list))
    for fixture in stage.bracket.series if stage and stage.bracket else ():
        columns[fixture.section][fixture.heading].append(fixture)
    for title, by_heading in columns.items():
        shown = [
            Column(heading, fixtures[0].short_heading or heading, [_box(view, fixture) for fixture in fixtures])
            for heading, fixtures in by_heading.items()
            if not all(fixture.is_bye for fixture in fixtures)
        ]
        if shown := [column for column in shown if any(column.boxes)]:
            yield Section(title, shown, any(fixtures[0].is_final for fixtures in by_heading.values()))


def _box(view: TournamentView, fixture: Fixture) -> Box | None:
    games = view.state.series(fixture.id)
    if not games:
        return None
    paired = [game for game in games if game.contestants] or games[:1]
    match = next((game for game in paired if not game.is_decided), paired[-1])
    glance = card(view, match)
    if (score := series_score(view.state, paired[-1])) and any(score):
        wins = dict(zip(view.state.holders(paired[-1]), score, strict=True))
        first, second = (
            side._replace(score=str(wins[holder]), mark=_mark(side.fighter, match, score[0] == score[1]))
            for side, holder in zip(glance.sides, view.state.holders(match), strict=True)
        )
        glance = glance._replace(sides=(first, second), status="Decided" if match.advances else glance.status)
    return Box(match, glance, len(fixture.games))


def _mark(fighter: str | None, last_game: Match, is_level: bool) -> str:
    if last_game.advances is None:
        return ""
    goes_on, goes_out = ("through", "") if is_level else ("won", "lost")
    return goes_on if fighter == last_game.advances else goes_out
