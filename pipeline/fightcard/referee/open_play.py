"""An open tournament played through. Its files make its matches, and none of them waits for another.

Matches count in the order of their ids. Rulings pair nothing here, so they are applied after every score.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.contract import Fixture, Seed, Vacancy
from fightcard.formats.layout import Layout, StageLayout
from fightcard.formats.open_play import Open
from fightcard.formats.ratings import rate
from fightcard.formats.table import Row, in_order_of, rank
from fightcard.formats.tiebreaks import Counting
from fightcard.league.hand_ins import HISTORY, HOSTS_SCORES, REPORTS
from fightcard.league.history import PastMatch
from fightcard.league.rulings import Arrival, Holiday, Postpone, Rematch
from fightcard.records.contents import result_record
from fightcard.referee.bans import why_barred
from fightcard.referee.inputs.contract import Taken
from fightcard.referee.inputs.scores import why_not_at_once
from fightcard.referee.ladder import MAKING_FILES, Ladder, date_of, recorded_ids, start_of
from fightcard.referee.match import Match, Played
from fightcard.referee.play import play
from fightcard.referee.rulings import Rulings
from fightcard.referee.tournament_state import Draw, Stage, TournamentState
from fightcard.referee.windows import date_live_match, new_match
from fightcard.rulebook.fight import FightLog

_DAY = timedelta(days=1)


class OpenTimeline:
    def __init__(self, state: TournamentState, draw: Draw, earlier: TournamentState | None = None) -> None:
        (stage,) = draw.layout.stages
        assert isinstance(stage.format, Open)
        self.state, self.tournament, self.draw, self.format = state, state.tournament, draw, stage.format
        self.ladder = state.ladder = Ladder()
        self._scale = self.tournament.config.house_rules.scale
        self._start_of = cache(lambda matchday: start_of(self.tournament, matchday))
        self._date_of = cache(lambda matchday: f"{date_of(self.tournament, matchday):%d %B %Y}".lstrip("0"))
        self._latest = state.began
        is_alike = earlier and earlier.draw and earlier.draw.record == draw.record
        self._earlier = (
            earlier if earlier and is_alike and earlier.tournament.has_settings_of(self.tournament) else None
        )

    def play_through(self) -> None:
        state = self.state
        self._lay_out()
        unagreed = {match.id for match in state.current_matches if not self._decide(match)}
        self._apply_rulings()
        for match in state.current_matches:
            if match.result or match.award:
                match.outcome, match.wait = self._what_counts(match), None
                date_live_match(match, state.began)
            if match.id in unagreed and not (match.award and match.award.winner):
                self.ladder.unagreed[match.id] = state.bouts.pop(match.id)[0]
        self._require_nothing_after_the_finish()
        self._count()

    def _lay_out(self) -> None:
        state, tournament, draw = self.state, self.tournament, self.draw
        seeds = {fighter: Seed(place) for place, fighter in enumerate(draw.fighters, 1)}
        ids, fixtures, deadlines = recorded_ids(tournament), {}, list(draw.deadlines)
        for position, match_id in enumerate(ids):
            try:
                if position == limits.MATCHES:
                    raise Problem(f"a ladder holds at most {limits.MATCHES:,} matches", "finish it, and start another")
                deadline = self._deadline(match_id, deadlines)
                fighters = self._fighters(match_id)
                if barred := state.refused.intersection(fighters):
                    raise Problem(why_barred(state, min(barred)), "delete this file")
            except Problem as problem:
                state.faults.append(problem.fault(self._path(match_id)))
                state.unneeded.add(match_id)
                continue
            sides = (*map(seeds.__getitem__, fighters), Seed(len(seeds) + 1))[: max(len(fighters), 2)]
            fixture = fixtures[match_id] = Fixture(match_id, sides, self._heading(match_id), is_bye=len(fighters) < 2)
            match = new_match(tournament, match_id, fixture, deadline)
            match.pairing, match.paired_at = fighters if fighters[1:] else (fighters[0], Vacancy.NOBODY), state.began
            match.ever_held_by = frozenset(fighters)
            state.bouts[match_id] = [match]
        stage = StageLayout(self.format, len(seeds), list(fixtures.values()))
        layout = Layout([stage], fixtures, {match_id: match_id.matchday - 1 for match_id in fixtures})
        state.draw = replace(draw, layout=layout, deadlines=tuple(deadlines))
        state.stages = [Stage(1, stage, list(draw.fighters))]

    def _path(self, match_id: MatchId) -> str:
        files = (self.tournament.filed(file).get(match_id, {}) for file in MAKING_FILES)
        return next(filed.document.path for by_name in files for filed in by_name.values())

    def _deadline(self, match_id: MatchId, deadlines: list[datetime]) -> datetime:
        """Return a match's deadline, and lengthen `deadlines` to hold it."""
        if match_id.rematch:
            raise Problem("a ladder has no rematches", "name this for a new match")
        if match_id.matchday > len(deadlines):
            # Taking twice as many keeps a long ladder from counting them all again for each matchday.
            deadlines[:] = self.tournament.config.schedule.take(2 * match_id.matchday, self.tournament.schedule_zone)
        if match_id.matchday > len(deadlines):
            remedy = f"name this for a match of matchday {len(deadlines)} or earlier"
            raise Problem(f"the schedule has no matchday {match_id.matchday}", remedy)
        return deadlines[match_id.matchday - 1]

    def _fighters(self, match_id: MatchId) -> tuple[str, ...]:
        """Return who is in a match: those whom the host names, or else those whom most of its reports do."""
        if past := self.tournament.file_of(HISTORY, match_id):
            return tuple(past.value.fighters)
        if hosts := self.tournament.file_of(HOSTS_SCORES, match_id):
            return tuple(hosts.value.score)
        reports = sorted(self.tournament.filed(REPORTS)[match_id].items())
        named = [tuple(filed.value.score) for name, filed in reports if name in filed.value.score]
        if not named:
            raise Problem(f"this score leaves out {reports[0][0]}", "report only a match of your own")
        times = Counter(map(frozenset, named))
        return max(named, key=lambda fighters: times[frozenset(fighters)])

    def _heading(self, match_id: MatchId) -> str:
        if past := self.tournament.file_of(HISTORY, match_id):
            return past.value.round or f"Matchday {match_id.matchday}"
        if not self.tournament.config.is_live:
            return f"Matchday {match_id.matchday}"
        return self._date_of(match_id.matchday)

    def _decide(self, match: Match) -> bool:
        """Play a match if it is due. Return False if it has only reports that do not make it a match."""
        state, config = self.state, self.tournament.config
        if past := self.tournament.file_of(HISTORY, match.id):
            self._recall(match, past.value)
            return True
        if wait := why_not_at_once(state, match):
            match.wait = wait
            return False
        fighters = match.contestants or ()
        if config.scores_stand_at_once or match.reveal <= state.now or self.tournament.record_of(match.id, 1):
            answer = self._as_before(match) or play(state, match, fighters, {}, config.scores_stand_at_once)
            match.result, match.wait = (answer, None) if isinstance(answer, Played) else (None, answer)
        if match.result and config.scores_stand_at_once:
            hosts = self.tournament.file_of(HOSTS_SCORES, match.id)
            match.stood_at = self._moment(match, hosts.value.entered if hosts else None)
        return True

    def _as_before(self, match: Match) -> Played | None:
        """Return the result that stood at once in the earlier state, if the match has the same files as it had then."""
        old = self._earlier.match(match.id) if self._earlier else None
        if not (self._earlier and old and old.stood_at) or old.corrections:
            return None
        before, now = self._earlier.tournament.inputs, self.tournament.inputs
        is_same = all(before.get(kind, {}).get(match.id) == now.get(kind, {}).get(match.id) for kind in {*before, *now})
        return old.result if is_same else None

    def _moment(self, match: Match, entered: datetime | None) -> datetime:
        """Date a score that stood at once within its matchday, and never before the match that it follows.

        A player's report has no time that can be trusted. The site's form numbers it by the second of the day.
        """
        day = match.id.matchday
        if match.is_live:
            start, end = self._start_of(day), self._start_of(day + 1)
            guess = start + timedelta(seconds=match.id.bout - 1) % _DAY
        else:
            assert self.state.draw
            guess = start = self.state.draw.deadlines[day - 2] if day > 1 else self.state.began
            end = match.reveal
        self._latest = max(self._latest, entered if entered and start <= entered < end else guess)
        return self._latest

    def _recall(self, match: Match, past: PastMatch) -> None:
        outcome = past.outcome(self._scale)
        if past.points:
            sides = zip(outcome.sides, (*past.points, 0), strict=False)
            outcome = replace(outcome, sides=tuple(side._replace(points=points) for side, points in sides))
        else:
            outcome = self.format.with_points(outcome)
        match.outcome, match.stood_at = outcome, past.date
        date_live_match(match)
        if past.is_played:
            taken = Taken.start(self.tournament, past.fighters)
            for side, result in enumerate(outcome.sides):
                taken.give(side, score=result.score)
            setup = taken.setup(self.tournament, match)
            fight = FightLog(setup, outcome, 0, ())
            record = result_record(
                self.tournament, self.draw.record, past.fighters, (), setup, taken.record, outcome, fight
            )
            record["points"] = list(outcome.points)
            match.result = Played(past.fighters, outcome, fight, (), None, (), frozenset(), record)

    def _apply_rulings(self) -> None:
        rulings = Rulings(self.state)
        for ruling in self.tournament.rulings_by_date:
            try:
                if isinstance(ruling, Postpone | Holiday | Rematch):
                    remedy = "record a new match whenever it is played. An award to nobody strikes out an old one"
                    raise Problem("a ladder has no fixtures to move or to play again", remedy, ("kind",))
                if isinstance(ruling, Arrival):
                    raise Problem("anyone on a ladder's roster may play", "sign them up, with no ruling", ("kind",))
                rulings.apply(ruling)
            except Problem as problem:
                self.state.faults.append(self.tournament.ruling_fault(ruling, problem))

    def _what_counts(self, match: Match) -> Outcome | None:
        if not match.award:
            return match.result.outcome if match.result else None
        winner = match.award.winner
        if winner and winner not in match.pairing:
            return None
        side = match.pairing.index(winner) if winner else None
        return self.format.with_points(self._scale.unplayed(Ending.AWARDED, side, len(match.pairing)))

    def _require_nothing_after_the_finish(self) -> None:
        finish, tournament = self.ladder.ended_by, self.tournament
        if finish is None or finish.after is None:
            return
        listed = {
            match for ruling in tournament.rulings[: tournament.number_of(finish)] for match in ruling.after or ()
        }
        for match in self.state.matches:
            if match.stood_at and match.id not in listed:
                problem = Problem(f"{match.id} came after the finish", "delete this file, or revoke the finish first")
                self.state.faults.append(problem.fault(self._path(match.id)))

    def _count(self) -> None:
        state, ladder, stage = self.state, self.ladder, self.state.stages[0]
        counted = []
        for match in state.matches:
            # An award to nobody strikes a match out.
            if match.outcome and not (match.award and not match.award.winner):
                counted.append((match.fighters, match.outcome))
            if match.result and not match.award:
                fighters = match.result.fighters
                before = rate(ladder.ratings, fighters, match.result.outcome.places)
                ladder.moves[match.id] = [(old, ladder.ratings[one]) for old, one in zip(before, fighters, strict=True)]
        orders = [ruling.order for ruling in stage.tiebreaks]
        table = rank(
            self.draw.fighters,
            counted,
            self.format.tiebreaks,
            orders,
            Counting(self._scale, shares_places=self.format.dead_heat != "seed"),
        )
        stage.tables = [self._in_final_order(table)]
        is_over = ladder.ended_by is not None and all(match.is_decided for match in state.matches)
        leaders = tuple(row.fighter for row in stage.tables[0] if row.rank == 1 and row.tally.meetings)
        stage.tie = leaders if is_over and self.format.dead_heat == "host" and len(leaders) > 1 else ()
        state.finished = is_over and not stage.tie
        if state.finished:
            places = ladder.ended_by.places if ladder.ended_by else {}
            state.placings = {
                row.fighter: row.rank for row in stage.tables[0] if row.tally.meetings or row.fighter in places
            }
            first = [fighter for fighter, place in state.placings.items() if place == 1]
            state.champions = tuple(fighter for fighter in first if fighter not in state.withdrawn)

    def _in_final_order(self, table: list[Row]) -> list[Row]:
        """Order the table by what the tournament ranks by. Those who have left, or have not played, stand last."""
        ratings, by_rating = self.ladder.ratings, self.state.is_ranked_by_rating
        places = self.ladder.ended_by.places if self.ladder.ended_by else {}

        def standing(row: Row) -> tuple[int, ...]:
            if row.fighter in places:
                return (0, places[row.fighter])
            rated = -ratings[row.fighter].points if by_rating and row.fighter in ratings else 0
            return (1, row.fighter in self.state.withdrawn, not row.tally.meetings, rated)

        return in_order_of(table, standing, places, keeps_reasons=not (places or by_rating))
