"""Did a file that a match or the draw depends on arrive, change or go after its reveal?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.core.times import iso
from fightcard.gate.audit.archive import Step, Version, audited_place
from fightcard.gate.audit.occasions import Occasion
from fightcard.gate.audit.past import Edit, Past, edits, value_of
from fightcard.gate.audit.records import WELL_BEFORE
from fightcard.gate.audit.report import Finding, FindingKind
from fightcard.gate.audit.roster import SignUps
from fightcard.league.document import Document
from fightcard.league.hand_ins import INPUT_FILES, POLLS, Deliveries, Poll, Purchase
from fightcard.league.paths import FIGHTERS_KINDS, FileKind, Place
from fightcard.records.receipts import Receipt
from fightcard.referee.ledger import wrong_purchases
from fightcard.referee.match import CLOSING_MARGIN
from fightcard.referee.tournament_state import TournamentState

BY_RECEIPT = "by its receipt"


@dataclass(frozen=True, slots=True)
class _Input:
    what: str
    versions: list[Version]
    read: Callable[[Document, Step], object]
    by_pull_request: bool = True
    is_awaited: bool = False


class Inputs:
    """The findings on one tournament's inputs, and among them the notes on punctual hand-ins."""

    def __init__(self, past: Past, state: TournamentState | None) -> None:
        self.past = past
        self.sign_ups = SignUps(past, state)
        self.folder = past.folder
        self.config = past.settings[-1].config
        self.game = self.config.game_played
        self._places: defaultdict[MatchId | None, list[Place]] = defaultdict(list)
        for place in self.folder.files:
            # Polls move their own reveal, and so are looked at apart.
            if (file := INPUT_FILES.get(place.kind)) and file.decides_match and file is not POLLS:
                self._places[place.match].append(place)
        self._edits: dict[int, list[Edit]] = {}

    def findings(self, occasion: Occasion) -> Iterator[Finding]:
        for turn in (occasion, *occasion.later):
            yield from self._of_turn(turn)
        if occasion.id:
            yield from self._polls(occasion, occasion.id)
            yield from self._accounts(occasion)
        else:
            yield from self.sign_ups.omissions()

    def _of_turn(self, occasion: Occasion) -> Iterator[Finding]:
        for one in self._inputs(occasion):
            # Most files come once, and in time, and need not be read at all.
            if one.versions and occasion.is_past(one.versions[-1].step):
                key = id(one.versions)
                if key not in self._edits:
                    self._edits[key] = list(edits(one.versions, one.read))
                yield from self._late(occasion, one, self._edits[key], lambda edit: occasion.is_past(edit.step))

    def _inputs(self, occasion: Occasion) -> Iterator[_Input]:
        versions, played = self.folder.versions, occasion.match.fought if occasion.match else None
        for side, fighter in enumerate(occasion.fighters if occasion.turn == 1 else ()):
            what = f"{fighter}'s build" if occasion.id else f"{fighter}'s sign-up or build"
            if self.sign_ups.is_input(fighter):
                yield _Input(what, versions(FileKind.ROSTER, name=fighter), partial(self.sign_ups.read, fighter))
            if played and played.orders and (source := played.orders[side].repeated_from):
                repeated = Place(FileKind.ORDERS, "", source, fighter)
                yield self._input(repeated, f" for {source}, which this match repeats,")
        for source in _sources_of_votes(occasion):
            for place in self._places[source]:
                is_theirs = place.kind not in FIGHTERS_KINDS or place.name in occasion.fighters
                if is_theirs and place.turn == occasion.turn:
                    yield self._input(place)

    def _input(self, place: Place, remark: str = "") -> _Input:
        noun, is_awaited = INPUT_FILES[place.kind].noun, INPUT_FILES[place.kind].is_awaited
        what = f"{place.name}'s {noun}{remark}" if place.name else f"the {noun}"
        return _Input(
            what, self.folder.files.get(place, []), partial(self._read, place.kind), bool(place.name), is_awaited
        )

    def _late(
        self, occasion: Occasion, one: _Input, history: list[Edit], is_late: Callable[[Edit], bool]
    ) -> Iterator[Finding]:
        late = [edit for edit in history if is_late(edit) and edit.step.index > self.folder.names[0][0].index]
        if one.is_awaited and late and late[0] is history[0] and not occasion.is_resolved(late[0].step):
            late = late[1:]  # the match waited for it
        for edit in late:
            if edit.after == late[0].before:
                continue  # this step puts it back
            restored = history[-1].after == late[0].before
            verb = "arrived" if edit.before is None else "disappeared" if edit.after is None else "changed"
            kind = FindingKind.LATE_INPUT if edit.before is None else FindingKind.CHANGED_INPUT
            message = f"{one.what} {verb} {edit.step.when}, after {occasion.moment}"
            is_first = edit.before is None and edit is late[0]
            if one.by_pull_request and (receipt := _excuse(self.past, edit, occasion, is_first)):
                kind, message, restored = FindingKind.PUNCTUAL, f"{message}, but {receipt}", False
            message += "; that has since been undone" if restored else ""
            yield Finding(kind, message, self.folder.id, occasion.name, edit.path, edit.step.id, restored)

    def _polls(self, occasion: Occasion, match: MatchId) -> Iterator[Finding]:
        scheduled = occasion.match.scheduled if occasion.match else occasion.reveal - self.config.schedule.grace.span

        def read(document: Document, step: Step) -> tuple[dict[str, int], datetime]:
            poll = self._read_poll(document, step)
            return poll.votes, max(poll.entered or scheduled, scheduled)

        def is_late(edit: Edit) -> bool:
            # A later `entered` moves today's reveal, but the poll that it replaces had a reveal of its own.
            had_reveal = isinstance(edit.before, tuple) and edit.step.time >= edit.before[1] + grace
            return had_reveal or occasion.is_past(edit.step)

        grace = self.config.schedule.grace.span
        for source in _sources_of_votes(occasion):
            if versions := self.past.with_zone_changes(self.folder.versions(FileKind.POLL, source)):
                poll = _Input("the poll", versions, read, by_pull_request=False)
                yield from self._late(occasion, poll, list(edits(versions, read)), is_late)
        yield from self._backdated_polls(occasion, self.folder.versions(FileKind.POLL, match))

    def _backdated_polls(self, occasion: Occasion, versions: list[Version]) -> Iterator[Finding]:
        for edit in edits(versions, lambda document, step: self._read_poll(document, step).entered):
            is_first_commit = edit.step.index == self.folder.names[0][0].index
            if isinstance(edit.after, datetime) and edit.step.time - edit.after > WELL_BEFORE and not is_first_commit:
                message = f"the poll is dated {iso(edit.after)}, but arrived only {edit.step.when}"
                yield Finding(FindingKind.BACKDATED, message, self.folder.id, occasion.name, edit.path, edit.step.id)

    def _accounts(self, occasion: Occasion) -> Iterator[Finding]:
        """An account on the roster has a vote. Between the reveal and the result, an edit there changes the count."""
        places = (place for source in _sources_of_votes(occasion) for place in self._places[source])
        voters = {place.name for place in places if place.kind is FileKind.BALLOT}
        for place, versions in self.folder.files.items() if voters else ():
            if place.kind is not FileKind.ROSTER or len(versions) == 1 or not occasion.is_past(versions[-1].step):
                continue
            for edit in edits(versions, lambda document, _: document.model(self.game.entry_model).github or ""):
                in_between = occasion.is_past(edit.step) and not occasion.is_resolved(edit.step)
                if (
                    in_between
                    and edit.before is not None
                    and voters & {edit.before or place.name, edit.after or place.name}
                ):
                    message = f"{place.name}'s account, which has a vote, changed {edit.step.when}, after the reveal"
                    yield Finding(
                        FindingKind.CHANGED_INPUT, message, self.folder.id, occasion.name, edit.path, edit.step.id
                    )

    def _read(self, kind: FileKind, document: Document, step: Step) -> object:
        file = INPUT_FILES[kind]
        try:
            file.check_wanted(self.config)
        except Problem:
            return document.table  # from before the host changed the game
        return file.substance(file.read(document, self.config, self.past.zone_at(step)))

    def _read_poll(self, document: Document, step: Step) -> Poll:
        return document.model(Poll, self.past.zone_at(step))


def _sources_of_votes(occasion: Occasion) -> list[MatchId]:
    """A rematch may borrow the votes of the match before."""
    count = occasion.match.played.count if occasion.match and occasion.match.played else None
    return [match for match in dict.fromkeys((occasion.id, count.source if count else None)) if match]


def _excuse(past: Past, edit: Edit, occasion: Occasion, is_first: bool) -> str | None:
    """For a hand-in that was made in time and reached the league after the reveal, because CI or the host was late.

    What its receipt or the host says, if that is a time before hand-ins closed and no result had been written.
    The host's word excuses only a first hand-in: a replacement would be the host's choice.
    """
    step, closes = edit.step, occasion.reveal - CLOSING_MARGIN
    if occasion.written and step.index >= occasion.written.index:
        return None
    if step.commit and (receipt := Receipt.read(step.commit.message)) and receipt.last_changed <= closes:
        which = f"{receipt.channel.noun} #{receipt.number}"
        return f"{BY_RECEIPT} {which} was punctual, and last changed at {iso(receipt.last_changed)}"
    place = audited_place(edit.path)
    for version in past.folder.versions(FileKind.MESSAGES, place.match)[-1:] if place and is_first else ():
        word = value_of(version, Document.model, Deliveries, past.zone_at(version.step))
        for delivery in word.messages if isinstance(word, Deliveries) else ():
            if place and delivery.file == place.inner_path and delivery.received <= closes:
                came = f"{iso(delivery.received)} ({delivery.via})"
                return f"by the host's word, which nothing proves, it had come by {came}"
    return None


def purchase_findings(past: Past) -> Iterator[Finding]:
    """Those of an item that the shop did not have, or not at that price, at the time.

    The gate refuses these, so only a direct commit can bring one. The first commit cannot show earlier prices.
    """
    for place, versions in past.folder.files.items():
        if place.kind is not FileKind.PURCHASE:
            continue
        history = list(edits(versions, lambda document, _: document.model(Purchase)))
        earlier = None
        for edit in history:
            if not isinstance(edit.after, Purchase):
                continue
            setting, today = past.setting_at(edit.step), history[-1].after
            if setting and edit.step.index > past.folder.names[0][0].index:
                for item, problem in wrong_purchases(edit.after, earlier, setting.config.items):
                    if item not in edit.after.items:
                        continue  # a host may take a wrong purchase out again
                    undone = not (isinstance(today, Purchase) and item in today.items)
                    message = f"{place.name}'s purchase {edit.step.when} broke the shop's rules of that time: {problem}"
                    message += "; that has since been undone" if undone else ""
                    where = past.folder.id, str(place.match), edit.path, edit.step.id
                    yield Finding(FindingKind.WRONG_PURCHASE, message, *where, undone)
            earlier = edit.after
