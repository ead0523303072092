"""All that there is to tell of a tournament. Each item has a key, which changes only if it must be told again."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from fightcard.core.outcome import Ending
from fightcard.core.spans import Line, line
from fightcard.league.hand_ins import HISTORY
from fightcard.referee.inputs.kinds import not_heard_from
from fightcard.referee.match import Match
from fightcard.reports.announcements import NOTICE, Announcements
from fightcard.reports.recap import latest_matchday
from fightcard.reports.render.text import Bullets, ForumPost
from fightcard.reports.rulings import ruling_headline
from fightcard.reports.stages import up_next

_PLACES_TOLD = 8


class Item(NamedTuple):
    """One thing to tell. Neighbours whose posts have one title are told under it together.

    `is_latest` is true for what a channel that has heard nothing yet should hear.
    """

    key: str
    post: Callable[[], ForumPost]
    is_latest: bool = True


class News(Announcements):
    def items(self) -> Iterator[Item]:
        """Yield everything in the order in which to tell it. Imported history is no news."""
        state = self.state
        if state.tournament.filed(HISTORY):
            return
        if state.takes_sign_ups:
            yield Item(self._key("sign-ups", state.tournament.config.name), self.roster)
        if state.draw is None:
            return
        for number, ruling in enumerate(state.tournament.rulings, 1):
            yield Item(self._key("ruling", ruling.kind, number), partial(self._ruling, number), is_latest=False)
        if any(match.latest_result or match.award for match in state.matches):
            yield from self._results(latest_matchday(state))
            yield from self._tables(latest_matchday(state))
        if state.finished:
            yield Item(self._key("champion", *state.champions or [None]), self._champion)
        yield from self._ahead()

    def _key(self, what: str, *facts: object) -> str:
        digest = sha256(" ".join(map(str, facts)).encode()).hexdigest()[:10]
        return f"{self.state.id} {what} {digest}"

    def _results(self, latest: int) -> Iterator[Item]:
        """Yield each result up to the latest matchday. A walkover may be known long before its own."""
        for match in self.state.matches:
            if match.id.matchday > latest or not (match.is_needed and _has_result(match)):
                continue
            facts = (*match.fighters, match.turn, match.is_decided, match.winner, len(match.corrections))
            post = partial(self._played, match)
            yield Item(self._key(f"result {match.id}", *facts), post, match.id.matchday == latest)

    def _tables(self, latest: int) -> Iterator[Item]:
        """Yield a table that has changed, unless a matchday is half played: it would come after every score."""
        stage = self.state.stage_of(latest)
        if stage.tables and all(match.id.matchday != latest for match in self._playing()):
            rows = [(row.rank, row.fighter, row.tally.played, row.tally.points) for one in stage.tables for row in one]
            post = partial(self._post, line(f"{self._name}: standings"), self._link("On the site"))
            yield Item(self._key("table", stage.number, *rows), lambda: post(self._stage_tables(stage)))

    def _playing(self) -> list[Match]:
        return [match for match in up_next(self.state) if not match.wait or match.is_live]

    def _ahead(self) -> Iterator[Item]:
        state, ahead = self.state, self._playing()
        soonest = min((match.deadline for match in ahead), default=None)
        ahead = [match for match in ahead if match.deadline == soonest]
        days = {match.id.matchday for match in ahead}
        byes = [match for match in state.current_matches if match.id.matchday in days and _is_bye(match)]
        for match in sorted([*ahead, *byes], key=lambda match: match.id):
            if not match.turn_results:
                yield Item(self._key(f"pairing {match.id}", *match.fighters), partial(self._pairing, match, ahead[0]))
        is_near = soonest is not None and soonest - NOTICE <= state.now < soonest
        if is_near and any(not_heard_from(state, match) for match in ahead):
            yield Item(self._key("reminder", ahead[0].deadline.timestamp()), self.missing)

    def _played(self, match: Match) -> ForumPost:
        return self._post(self._title(match, "results"), self._link("On the site"), [self._bouts([match], brief=True)])

    def _pairing(self, match: Match, first: Match) -> ForumPost:
        ((versus, *story),) = self._bouts([match], brief=True).items
        due = [] if first.is_live else [line(f"Deadline: {self._time(first.deadline)}.")]
        told = Bullets([story if _is_bye(match) else [versus]])
        return self._post(self._title(match, "pairings"), [*due, *self._link("On the site")], [told])

    def _title(self, match: Match, what: str) -> Line:
        return line(f"{self._name}, {self.state.matchday_title(match.id.matchday)}: {what}")

    def _ruling(self, number: int) -> ForumPost:
        ruling = self.state.tournament.rulings[number - 1]
        told = [line(ruling_headline(self.state, ruling)), line(f"The reason given: {ruling.reason}")]
        return self._post(line(f"{self._name}: a ruling"), self._link("On the site"), [Bullets([told])])

    def _champion(self) -> ForumPost:
        return self._post(line(f"{self._name} is over"), self._link("On the site"), self._placings(most=_PLACES_TOLD))


def _is_bye(match: Match) -> bool:
    return match.outcome is not None and match.outcome.ending is Ending.BYE and any(match.fighters)


def _has_result(match: Match) -> bool:
    return bool(match.turn_results) or (match.outcome is not None and match.outcome.ending is not Ending.BYE)
