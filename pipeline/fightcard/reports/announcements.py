"""Posts for a forum that look ahead: who has yet to hand in, and who has signed up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain

from fightcard.core.spans import Line, Span, SpanKind, joined, line
from fightcard.core.text import plural
from fightcard.core.times import display, is_never
from fightcard.league.model import Tournament
from fightcard.referee.inputs.contract import HandedIn
from fightcard.referee.inputs.kinds import asked_of_fighters
from fightcard.referee.match import Cause, Match
from fightcard.referee.windows import why_closed
from fightcard.reports.claims import rival_claim, what_follows
from fightcard.reports.recap import Recap, standing_note
from fightcard.reports.render.text import Block, Bullets, ForumPost, Heading
from fightcard.reports.stages import up_next
from fightcard.rulebook.wording import figure

# Players are reminded this long before a deadline.
NOTICE = timedelta(days=1)
_ASKED = {
    HandedIn.NOT_YET: ": no {} yet",
    HandedIn.AGAIN: ": please hand in your {} again, for the new deadline,",
    HandedIn.NO_NEED: ": no new {} for this turn, so your earlier ones go on",
}


def not_voted_in(tournament: Tournament, fighter: str, matches: Iterable[Match]) -> Iterator[Match]:
    """Yield the matches in which this fighter has a vote and has not used it."""
    voter = tournament.voter(fighter)
    for match in matches:
        if voter not in tournament.ballots.get(match.id, {}) and voter not in tournament.voters_in(
            match.contestants or ()
        ):
            yield match


class Announcements(Recap):
    def missing(self, matchday: int | None = None) -> ForumPost:
        """List who has yet to hand in, for the next deadline or for one matchday, and for matches that await a
        message.
        """
        state, by_deadline = self.state, defaultdict[datetime, list[Match]](list)
        paired = [match for match in state.matches if match.contestants and matchday in (None, match.id.matchday)]
        ahead = [match for match in paired if why_closed(state, match) is None]
        if state.tournament.config.is_live and not matchday:
            ahead = up_next(state)
        soonest = min((match.deadline for match in ahead), default=None)
        overdue = [match for match in paired if match.wait and match.wait.cause is Cause.HOST_HAS_ORDERS]
        for match in (*overdue, *(match for match in ahead if matchday or match.deadline == soonest)):
            by_deadline[match.deadline].append(match)

        blocks: list[Block] = []
        for deadline, matches in sorted(by_deadline.items()):
            blocks.append(Heading(line("To play" if is_never(deadline) else f"Deadline: {self._time(deadline)}")))
            calls = [[call] for call in (*self._not_handed_in(matches), *self._not_voted(matches))]
            blocks.append(Bullets(calls) if calls else line("Nothing is missing."))
        nothing = [line("No match is open for hand-ins.")]
        return self._announcement(line(f"{self._name}: a reminder"), self._link("On the site"), blocks or nothing)

    def roster(self) -> ForumPost:
        state, config = self.state, self.state.tournament.config
        notes = self._link("On the site")
        if state.takes_sign_ups:
            taken = f"{len(state.field):,} of {plural(config.max_fighters, 'place')} taken"
            when = "when the host starts it" if config.is_live else f"on {self._time(config.signups_close)}"
            when = "when it ends" if state.tournament.is_open else when
            notes = [line(f"Sign-ups close {when}, with {taken} so far.")]
            notes += self._link("Sign up", "sign-up/")
        blocks = [self._builds(state.field) if state.field else line("Nobody has signed up yet.")]
        if state.reserves:
            blocks += [Heading(line("Reserves")), self._builds(state.reserves)]
        return self._announcement(line(f"{self._name}: the field"), notes, blocks)

    def _announcement(self, title: Line, notes: Sequence[Line], blocks: Sequence[Block]) -> ForumPost:
        return self._post(title, notes, blocks)._replace(tells_results=False)

    def _builds(self, fighters: Sequence[str]) -> Block:
        tournament, items = self.state.tournament, []
        for fighter in fighters:
            entry = tournament.entry(fighter)
            build = tournament.game.describe_build(entry)
            left = standing_note(self.state, fighter)
            player = f", played by {entry.handle}" if entry.handle else ""
            items.append([line(self._fighter(fighter), left, player, build and f": {build}")])
        return Bullets(items)

    def _not_handed_in(self, matches: Sequence[Match]) -> Iterator[Line]:
        kind = asked_of_fighters(self.state)
        for match in matches:
            for fighter in match.contestants or ():
                form = [span for link in self._link("Hand in", f"{match.id}/") for span in line(" ", *link)]
                if claim := rival_claim(self.state, match, fighter):
                    rival, score = claim
                    sides = (line(", ", self._fighter(one), " ", figure(score[one])) for one in match.contestants or ())
                    _, *said = chain.from_iterable(sides)
                    told = line(": ", self._fighter(rival), " has reported ", *said, ". ")
                    yield line(*self._call(fighter), *told, what_follows(self.state, match), *form)
                elif kind and (words := _ASKED.get(kind.handed_in(self.state, match, fighter))):
                    others = (self._fighter(slot) for slot in match.pairing if slot != fighter)
                    against = line(" against ", *joined(others, ", ", " and "), ".")
                    yield line(*self._call(fighter), words.format(kind.asks_for), *against, *form)

    def _not_voted(self, matches: Sequence[Match]) -> Iterator[Line]:
        tournament = self.state.tournament
        for fighter in self.state.field if tournament.config.voting == "ballots" else ():
            count = len(list(not_voted_in(tournament, fighter, matches)))
            if count and fighter not in self.state.withdrawn and self.state.holder(fighter) == fighter:
                yield line(*self._call(fighter), f": {plural(count, 'vote')} still to cast.")

    def _call(self, fighter: str) -> Line:
        entry, name = self.state.tournament.entry(fighter), self._fighter(fighter)
        called = line(Span(SpanKind.MENTION, entry.handle), " (", name, ")") if entry.handle else line(name)
        return line(Span(SpanKind.PING, "", entry.discord), *called) if entry.discord else called

    def _time(self, moment: datetime) -> str:
        return display(moment, self.state.tournament.timezone)
