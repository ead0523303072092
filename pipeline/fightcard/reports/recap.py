"""A match, a matchday or the standings, as a post for a forum."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fightcard.core.outcome import Ending, Outcome
from fightcard.core.spans import Line, Span, SpanKind, joined, line, plain
from fightcard.core.text import listing, ordinal
from fightcard.core.times import display
from fightcard.formats.contract import Slot, Vacancy
from fightcard.formats.ratings import Rating
from fightcard.formats.table import Row
from fightcard.league.rulings import Ruling, Substitute
from fightcard.referee.ledger import purses
from fightcard.referee.match import Match, Played
from fightcard.referee.tournament_state import Stage, TournamentState
from fightcard.reports.narration import in_short, narrate
from fightcard.reports.render.fight import fight_recap
from fightcard.reports.render.text import Block, Bullets, ForumPost, Heading, Table
from fightcard.reports.stages import crown, resting, series_score, table_title, tiebreak_columns
from fightcard.rulebook.wording import figure

_VACANCIES = {Vacancy.UNKNOWN: "to be decided", Vacancy.NOBODY: "nobody"}
_UNFOUGHT = {
    Ending.FORFEIT: (" wins by forfeit: the opponent had no legal orders.", "Both forfeit: neither had legal orders."),
    Ending.BYE: (" has a bye.", "Nobody is left to fight this bout."),
    Ending.WALKOVER: (" wins by walkover: the opponent has withdrawn.", "Nobody wins: no fighter is left in it."),
    Ending.AWARDED: (" is awarded the match.", "The host rules that both forfeit."),
}
_UNFOUGHT_BY_MANY = _UNFOUGHT | {
    Ending.WALKOVER: (" wins by walkover: the others have withdrawn.", "Nobody wins: no fighter is left in it."),
    Ending.AWARDED: (" is awarded the match.", "The host rules that all forfeit."),
}

HOSTS_DICE = "Fought with the host's own dice."


def latest_matchday(state: TournamentState) -> int:
    """Return the last matchday that has had a fight or an award, or else the first."""
    return max((match.id.matchday for match in state.matches if match.latest_result or match.award), default=1)


def standing_note(state: TournamentState, fighter: str) -> str:
    """Say how a fighter came or went, in words to follow their name. For most fighters this is empty."""
    arrival = state.arrivals.get(fighter)
    notes = [] if arrival is None else ["joined late"]
    if isinstance(arrival, Substitute):
        notes = [f"in place of {state.tournament.entry(arrival.replaces).name}"]
    notes += ["replaced"] if fighter in state.replaced else ["withdrawn"] if fighter in state.withdrawn else []
    return f" ({', '.join(notes)})" if notes else ""


class Recap:
    def __init__(self, state: TournamentState, site: str | None) -> None:
        self.state = state
        self._address = f"{site.rstrip('/')}/tournaments/{state.id}/" if site else None
        self._name = state.tournament.config.name
        self._dice_note = [line(HOSTS_DICE)] if state.tournament.config.has_hosts_dice else []

    def match(self, match: Match, sums: bool = True, rounds: bool = True) -> ForumPost:
        """Compose a match's post. Without `rounds`, it tells only how a fight ended, in its last paragraph."""
        place = line(f"{self._name}, {self.state.title(match.id)}{_again(match)}")
        notes = [place, *self._link("On the site", f"{match.id}/")]
        played = match.latest_result
        if not (played and played.fight):
            return self._post(self._versus(match.pairing), notes, list(self._story(match)))
        if match.superseded:
            notes.append(line(Span(SpanKind.STRONG, "This result has been superseded by a ruling.")))
        transcript = narrate(self.state, played)
        sequel = (
            [*self._story(match)][1:]
            if played.is_paused
            else [*self._corrections(match), *self._award(match), *self._sequel(match)]
        )
        afterwards = [span for told in sequel for span in line(" ", *told)][not transcript.summary :]
        transcript = transcript._replace(
            summary=(*transcript.summary, *afterwards), rounds=transcript.rounds if rounds else []
        )
        return fight_recap(transcript, [*notes, *self._dice_note], sums).in_words(self.state.tournament.words)

    def matchday(self, matchday: int) -> ForumPost:
        matches = [match for match in self.state.matches if match.id.matchday == matchday]
        blocks = [self._bouts(matches) if matches else line("None of its bouts was needed.")]
        blocks += [line(self._fighter(one), " rests.") for one in resting(self.state, matches)]
        title = line(f"{self._name}: {self.state.matchday_title(matchday)}")
        return self._post(title, self._link("On the site"), blocks)

    def standings(self) -> ForumPost:
        state = self.state
        blocks = [block for stage in state.stages for block in self._stage_tables(stage)]
        bracket = [match for match in state.current_matches if match.in_bracket]
        for matchday in sorted({match.id.matchday for match in bracket if any(match.fighters)}):
            blocks.append(Heading(line(state.matchday_title(matchday))))
            blocks.append(self._bouts([match for match in bracket if match.id.matchday == matchday], brief=True))
        blocks += self._placings() if state.finished else []
        return self._post(line(f"{self._name}: standings"), self._link("On the site"), blocks)

    def roost_points(self) -> ForumPost:
        rows, notes = [[line(word) for word in ("Rank", "Fighter", "Earned", "Balance")]], []
        for rank, fighter, earned, balance, spending in purses(self.state):
            name = self._fighter(fighter)
            rows.append([line(figure(rank)), line(name.text), line(figure(earned)), line(figure(balance))])
            notes += [line(name, f" {listing(spending)}.")] if spending else []
        blocks = _annotated(Table(rows), notes)
        return self._post(line(f"{self._name}: Roost Points"), self._link("On the site", "roost-points/"), blocks)

    def _post(self, title: Line, notes: Sequence[Line], blocks: Sequence[Block]) -> ForumPost:
        return ForumPost(title, [*notes, *self._dice_note], blocks).in_words(self.state.tournament.words)

    def _link(self, text: str, folder: str = "") -> list[Line]:
        return [line(Span(SpanKind.LINK, text, f"{self._address}{folder}index.html"))] if self._address else []

    def _fighter(self, slot: Slot) -> Span:
        if isinstance(slot, Vacancy):
            return plain(_VACANCIES[slot])
        return Span(SpanKind.FIGHTER, self.state.tournament.entry(slot).name)

    def _versus(self, pairing: Sequence[Slot]) -> Line:
        named, called = [self._fighter(slot) for slot in pairing], self.state.tournament.config.house_rules.side_names
        if called and len(pairing) == 2 and all(isinstance(slot, str) for slot in pairing):
            return line(named[0], f" ({called[0]}) vs ", named[1], f" ({called[1]})")
        return joined(named, " vs ")

    def _bouts(self, matches: Sequence[Match], brief: bool = False) -> Bullets:
        items, more = [], self.state.tournament.game.details_link
        for match in matches:
            fixture = self.state.fixture(match.id)
            is_plain = fixture.title == self.state.matchday_title(match.id.matchday)
            where = "" if is_plain else f"{fixture.heading if match.in_bracket else fixture.section}: "
            title = line(where, *self._versus(match.pairing), _again(match))
            links = self._link(more, f"{match.id}/") if match.latest_result and not brief else []
            items.append([title, *self._story(match, brief), *links])
        return Bullets(items)

    def _story(self, match: Match, brief: bool = False) -> Iterator[Line]:
        if match.turn_results and not match.result:
            yield line(*narrate(self.state, match.turn_results[-1]).headline, ".")
        if played := match.result:
            result = self._result(played, brief)
            if played.fighters != match.pairing:
                result = line(*self._versus(played.fighters), ": ", *result)
            yield line("Superseded: ", *result) if match.superseded else result
        elif match.outcome and not match.award:
            yield self._unfought(match.pairing, match.outcome)
        elif not (match.is_decided or match.award):
            what = f"Orders for turn {match.turn} are due" if match.turn_results else "Deadline:"
            due = f"{what} {display(match.deadline, self.state.tournament.timezone)}."
            due = "Not played yet." if match.is_live else due
            not_yet = f"Turn {match.turn} is not played yet" if match.turn_results else "Not played yet"
            yield line(f"{not_yet}, because {match.wait.reason}." if match.wait else due)
            if reason := self.state.stage_of(match.id.matchday).reasons.get(match.id):
                yield line(reason)
        yield from self._corrections(match)
        yield from self._award(match)
        yield from self._sequel(match, brief)

    def _result(self, played: Played, brief: bool) -> Line:
        if played.fight is None:
            return self._unfought(played.fighters, played.outcome)
        headline, summary = in_short(self.state, played)
        return line(*headline, ".") if brief or not summary else line(*headline, ". ", *summary)

    def _unfought(self, pairing: Sequence[Slot], outcome: Outcome) -> Line:
        won, lost_by_all = (_UNFOUGHT_BY_MANY if len(pairing) > 2 else _UNFOUGHT)[outcome.ending]
        return line(lost_by_all) if outcome.winner is None else line(self._fighter(pairing[outcome.winner]), won)

    def _corrections(self, match: Match) -> Iterator[Line]:
        for ruling, old in match.corrections:
            yield line("The host has corrected this from: ", *self._result(old, brief=True), _because(ruling))

    def _award(self, match: Match) -> Iterator[Line]:
        if award := match.award:
            # The winner may not be seated yet, and only the number of the other sides matters.
            pairing = (award.winner or Vacancy.NOBODY, *match.pairing[1:])
            told = self._unfought(pairing, Outcome.unfought(Ending.AWARDED, 0 if award.winner else None))
            yield line(*told, _because(award))

    def _sequel(self, match: Match, brief: bool = False) -> Iterator[Line]:
        state = self.state
        if match.rematch and (rematch := state.match(match.rematch)):
            yield line("The host has ruled a rematch.", _because(rematch.rulings[0]))
        elif match.outcome and (score := series_score(state, match)):
            first, second = map(self._fighter, match.pairing)
            yield line("Games: ", first, f" {score[0]}, ", second, f" {score[1]}.")
            if match.advances:
                yield line(self._fighter(match.advances), " takes the series.")
        elif match.advances and not match.winner:
            yield line(self._fighter(match.advances), " goes through, as the one placed higher.")
        bracket = state.stages[-1].bracket
        if bracket and state.champion and match.advances and bracket.finals[-1].last == match.id.original and not brief:
            yield line(self._fighter(state.champion), " is the champion.")

    def _placings(self, most: int | None = None) -> list[Block]:
        state = self.state
        named = [self._fighter(fighter) for fighter in state.champions]
        crowned = line(f"{crown(state)}: ", *joined(named, " and ")) if named else line("No champion.")
        # All who share the last place that is shown are named.
        shown = ((fighter, place) for fighter, place in state.placings.items() if place <= (most or place))
        places = [[line(f"{ordinal(place)}: ", self._fighter(fighter))] for fighter, place in shown]
        return [Heading(line("Final placings")), Bullets(places), crowned]

    def _stage_tables(self, stage: Stage) -> list[Block]:
        blocks: list[Block] = []
        for index, table in enumerate(stage.tables):
            title = table_title(self.state, stage, index)
            blocks += [Heading(line(title))] if title else []
            blocks += self._table(stage, table)
        return blocks

    def _table(self, stage: Stage, table: Sequence[Row]) -> list[Block]:
        state = self.state
        totals = state.tournament.game.measure.headings
        rows = [[line(heading) for heading in ("Rank", "Fighter", "P", "W", "D", "L", *totals, "Points")]]
        points_column, columns = len(rows[0]) - 1, tiebreak_columns(state, stage)
        rows[0] += [line(tiebreak.heading) for tiebreak in columns.values()]
        ratings = state.ladder.ratings if state.ladder and state.is_ranked_by_rating else None
        rows[0] += [] if ratings is None else [line("Rating")]
        stake = "for the title" if state.title_wait else "across the qualifying line"
        notes = []
        for row in table:
            tally, name = row.tally, self._fighter(row.fighter)
            sums = tally.score_for, tally.score_against
            numbers = (tally.played, tally.wins, tally.draws, tally.losses, *sums, tally.points)
            fighter = line(name.text, standing_note(state, row.fighter))
            rows.append([line(figure(row.rank)), fighter, *(line(figure(number)) for number in numbers)])
            rows[-1] += [line(Span(SpanKind.NUMBER, one.shown(row.tiebreaks[code]))) for code, one in columns.items()]
            rows[-1] += [] if ratings is None else [line(str(ratings.get(row.fighter, Rating()).points))]
            if row.fighter in stage.tie:
                notes.append(line(name, f": level {stake}, which the host will settle."))
            elif row.fighter in stage.voided:
                notes.append(line(name, ": left before playing half, so their matches count for nobody."))
            elif row.why and tally.meetings:
                notes.append(line(name, f": {row.why}."))
        return _annotated(Table(rows, (0, points_column if ratings is None else -1, 1)), notes)


def _annotated(table: Table, notes: Sequence[Line]) -> list[Block]:
    return [table, Bullets([[note] for note in notes], is_small_print=True)] if notes else [table]


def _again(match: Match) -> str:
    return " (rematch)" if match.id.rematch else ""


def _because(ruling: Ruling) -> str:
    return f" The reason given: {ruling.reason}"
