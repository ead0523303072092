"""Finds files that a match or the draw depends on and that arrived, changed or vanished after the reveal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial

from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.core.times import iso
from fightcard.gate.audit.past import Occasion, Past
from fightcard.gate.audit.records import WELL_BEFORE
from fightcard.gate.audit.report import DRAW, Finding, FindingKind
from fightcard.gate.audit.steps import Edit, Step, Version, edits, value_of, version_at
from fightcard.league.document import Document
from fightcard.league.hand_ins import INPUT_FILES, POLLS, Deliveries, Poll, Purchase, Report
from fightcard.league.paths import FIGHTERS_KINDS, FileKind, Place
from fightcard.league.rulings import Mend
from fightcard.referee.ledger import wrong_purchases
from fightcard.referee.match import CLOSING_MARGIN
from fightcard.rulebook.entry import Build, Entry


class Inputs:
    """The findings on one tournament's inputs, and among them the notes on punctual hand-ins."""

    def __init__(self, past: Past) -> None:
        self.past, state = past, past.state
        self.config = past.settings[-1].config
        self._entry_model = self.config.game_played.entry_model
        self._roster = past.of_kind(FileKind.ROSTER)
        self._drawn = set(state.draw.fighters if state and state.draw else ())
        self._places: defaultdict[MatchId | None, list[Place]] = defaultdict(list)
        for place in past.files:
            # Polls move their own reveal, so they are examined separately.
            if (file := INPUT_FILES.get(place.kind)) and file.decides_match and file is not POLLS:
                self._places[place.match].append(place)
        self._mended: defaultdict[str, list[Build]] = defaultdict(list)
        for mend in state.tournament.rulings if state else ():
            if state and isinstance(mend, Mend):
                self._mended[mend.fighter] += (state.tournament.with_build(keys).build for keys in mend.builds.values())
        self._edits = cache(lambda place: list(edits(past.files[place], partial(self._substance, place))))

    def findings(self, occasion: Occasion) -> Iterator[Finding]:
        for turn in (occasion, *occasion.later):
            for what, place in self._inputs(turn):
                # Most files come once, and in time, and need not be read at all.
                if place in self.past.files and turn.is_past(self.past.files[place][-1].step):
                    history = self._edits(place)
                    yield from self._late(
                        turn, what, place, history, [one for one in history if turn.is_past(one.step)]
                    )
        if occasion.id:
            yield from self._polls(occasion)
            yield from self._backdated_polls(occasion)
            yield from self._accounts(occasion)
        else:
            yield from self._omissions(occasion)

    def _inputs(self, occasion: Occasion) -> Iterator[tuple[str, Place]]:
        """Yield the files that a match or the draw depends on, each with the words that name it in a finding."""
        played = occasion.match.latest_result if occasion.match else None
        for side, fighter in enumerate(occasion.fighters if occasion.turn == 1 else ()):
            if self._was_in_field(fighter):
                what = f"{fighter}'s build" if occasion.id else f"{fighter}'s sign-up or build"
                yield what, Place(FileKind.ROSTER, name=fighter)
            if played and played.orders and (repeated := played.orders[side].repeated_from):
                what = f"{fighter}'s orders for {repeated}, which this match repeats,"
                yield what, Place(FileKind.ORDERS, "", repeated, fighter)
        for source in _sources_of_votes(occasion):
            for place in self._places[source]:
                is_theirs = place.kind not in FIGHTERS_KINDS or place.name in occasion.fighters
                if is_theirs and place.turn == occasion.turn:
                    noun = INPUT_FILES[place.kind].noun
                    yield f"{place.name}'s {noun}" if place.name else f"the {noun}", place

    def _substance(self, place: Place, document: Document, step: Step) -> object:
        """Return the part of a file that must not change after the reveal.

        `rule mend` may change a build, in public.
        """
        if place.kind is FileKind.ROSTER:
            entry = document.model(self._entry_model)
            return entry.reserve, "as mended" if entry.build in self._mended[place.name] else dict(entry.build)
        file = INPUT_FILES[place.kind]
        try:
            file.check_wanted(self.config)
        except Problem:
            return document.table  # this version is from before the host changed the game
        return file.substance(file.read(document, self.config, self.past.zone_at(step)))

    def _late(
        self, occasion: Occasion, what: str, place: Place, history: list[Edit], late: list[Edit]
    ) -> Iterator[Finding]:
        """Report the edits in `late`, which is the part of the file's `history` that came after the reveal."""
        late = [edit for edit in late if edit.step is not self.past.first]
        is_awaited = place.kind in INPUT_FILES and INPUT_FILES[place.kind].is_awaited
        if is_awaited and late and late[0] is history[0] and not occasion.is_resolved(late[0].step):
            late = late[1:]  # the match waited for it
        if place.kind is FileKind.REPORT:
            late = [edit for edit in late if not self._was_awaited(occasion, edit)]
        for edit in late:
            if edit.after == late[0].before:
                continue  # this step puts it back
            verb = "arrived" if edit.before is None else "disappeared" if edit.after is None else "changed"
            message = f"{what} {verb} {edit.step.when}, after {occasion.moment}"
            is_first = edit.before is None and edit is late[0]
            if place.name and (excuse := _excuse(self.past, place, edit.step, occasion, is_first)):
                yield self.past.finding(FindingKind.PUNCTUAL, f"{message}, but {excuse}", occasion.name, edit)
            else:
                kind = FindingKind.LATE_INPUT if edit.before is None else FindingKind.CHANGED_INPUT
                yield self.past.finding(kind, message, occasion.name, edit, history[-1].after == late[0].before)

    def _was_awaited(self, occasion: Occasion, report: Edit) -> bool:
        """Tell whether a late report came to a match that waited, since no score stood from the reports before it."""
        if report.after is None or occasion.is_resolved(report.step):
            return False
        earlier = (self.past.versions(FileKind.REPORT, occasion.id, fighter) for fighter in occasion.fighters)
        said = (value_of(version_at(versions, report.step.index - 1), Document.model, Report) for versions in earlier)
        reports = [one for one in said if isinstance(one, Report)]
        needs_agreeing = len(reports) == 1 and (reports[0].late or self.config.is_open)
        return needs_agreeing or len({frozenset(one.score.items()) for one in reports}) != 1

    def _polls(self, occasion: Occasion) -> Iterator[Finding]:
        grace = self.config.schedule.grace.span
        scheduled = occasion.match.scheduled if occasion.match else occasion.reveal - grace

        def read(document: Document, step: Step) -> tuple[dict[str, int], datetime]:
            poll = document.model(Poll, self.past.zone_at(step))
            return poll.votes, max(poll.entered or scheduled, scheduled)

        def is_late(edit: Edit) -> bool:
            # A later `entered` moves today's reveal, but the poll that it replaces had a reveal of its own.
            had_reveal = isinstance(edit.before, tuple) and edit.step.time >= edit.before[1] + grace
            return had_reveal or occasion.is_past(edit.step)

        for source in _sources_of_votes(occasion):
            history = list(edits(self.past.with_zone_changes(self.past.versions(FileKind.POLL, source)), read))
            yield from self._late(occasion, "the poll", Place(FileKind.POLL), history, list(filter(is_late, history)))

    def _backdated_polls(self, occasion: Occasion) -> Iterator[Finding]:
        past, versions = self.past, self.past.versions(FileKind.POLL, occasion.id)
        for edit in edits(versions, lambda document, step: document.model(Poll, past.zone_at(step)).entered):
            is_backdated = isinstance(edit.after, datetime) and edit.step.time - edit.after > WELL_BEFORE
            if is_backdated and edit.step is not past.first:
                message = f"the poll is dated {iso(edit.after)}, but arrived only {edit.step.when}"
                yield past.finding(FindingKind.BACKDATED, message, occasion.name, edit)

    def _accounts(self, occasion: Occasion) -> Iterator[Finding]:
        """Report changes to who has a vote. Between the reveal and the result, such an edit changes the count."""
        places = (place for source in _sources_of_votes(occasion) for place in self._places[source])
        voters = {place.name for place in places if place.kind is FileKind.BALLOT}
        for place, versions in self._roster.items() if voters else ():
            if len(versions) == 1 or not occasion.is_past(versions[-1].step):
                continue
            for edit in edits(versions, lambda document, _: document.model(self._entry_model).logins):
                in_between = occasion.is_past(edit.step) and not occasion.is_resolved(edit.step)
                has_voted = voters & {*(edit.before or [place.name]), *(edit.after or [place.name])}
                if in_between and has_voted and edit.before is not None:
                    message = f"{place.name}'s account, which has a vote, changed {edit.step.when}, after the reveal"
                    yield self.past.finding(FindingKind.CHANGED_INPUT, message, occasion.name, edit)

    def _was_in_field(self, fighter: str) -> bool:
        """Tell whether a fighter was drawn, or had signed up before the draw.

        A reserve's file is not an input to the draw, and in open play nobody's is.
        """
        if self.config.is_open:
            return False
        if fighter in self._drawn:
            return True
        versions, written = self.past.versions(FileKind.ROSTER, name=fighter), self.past.written(None)
        return any(self._asks_for_place(one) for one in versions if not written or one.step.index < written.index)

    def _omissions(self, draw: Occasion) -> Iterator[Finding]:
        """Report fighters whom the draw left out.

        It replays as if they had come too late, so only the history can tell.
        """
        state, written = self.past.state, draw.written
        if not (state and state.draw and written):
            return
        for fighter in sorted(state.tournament.left_out - state.refused):
            version = version_at(self.past.versions(FileKind.ROSTER, name=fighter), written.index - 1)
            if version and version.step.time < state.tournament.config.draw_time and self._asks_for_place(version):
                message = f"{fighter} had signed up in time, and the draw that was written {written.when} left them out"
                yield Finding(FindingKind.CHANGED_INPUT, message, state.id, DRAW, version.path, written.id)

    def _asks_for_place(self, version: Version) -> bool:
        entry = value_of(version, Document.model, self._entry_model)
        return entry is not None and not (isinstance(entry, Entry) and entry.reserve)


def _sources_of_votes(occasion: Occasion) -> list[MatchId]:
    """Return the matches whose votes this one used. A rematch may borrow the votes of the match before it."""
    count = occasion.match.result.count if occasion.match and occasion.match.result else None
    return [match for match in dict.fromkeys((occasion.id, count.source if count else None)) if match]


def _excuse(past: Past, place: Place, step: Step, occasion: Occasion, is_first: bool) -> str | None:
    """Return why a hand-in that reached the league after the reveal was still punctual, or None.

    The evidence is the host's word, with a time before hand-ins closed and before any result was written.
    It excuses only a first hand-in, because a replacement would be the host's choice.
    """
    closes = occasion.reveal - CLOSING_MARGIN
    if occasion.written and step.index >= occasion.written.index:
        return None
    for version in past.versions(FileKind.MESSAGES, place.match)[-1:] if is_first else ():
        word = value_of(version, Document.model, Deliveries, past.zone_at(version.step))
        for delivery in word.messages if isinstance(word, Deliveries) else ():
            if delivery.file == place.inner_path and delivery.received <= closes:
                came = f"{iso(delivery.received)} ({delivery.via})"
                return f"by the host's word, which nothing proves, it had come by {came}"
    return None


def purchase_findings(past: Past) -> Iterator[Finding]:
    """Report purchases of an item that the shop did not have at the time, or not at that price.

    The gate refuses these, so only a direct commit can bring one. The first commit cannot show earlier prices.
    """
    for place, versions in past.of_kind(FileKind.PURCHASE).items():
        history = list(edits(versions, lambda document, _: document.model(Purchase)))
        earlier = None
        for edit in history:
            if not isinstance(edit.after, Purchase):
                continue
            setting, today = past.setting_at(edit.step), history[-1].after
            if setting and edit.step is not past.first:
                for item, problem in wrong_purchases(edit.after, earlier, setting.config.items):
                    if item not in edit.after.items:
                        continue  # a host may take a wrong purchase out again
                    undone = not (isinstance(today, Purchase) and item in today.items)
                    message = f"{place.name}'s purchase {edit.step.when} broke the shop's rules of that time: {problem}"
                    yield past.finding(FindingKind.WRONG_PURCHASE, message, str(place.match), edit, undone)
            earlier = edit.after
