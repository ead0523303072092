"""What the desk does to the league. One act runs at a time, under the lock that every command takes too."""

from __future__ import annotations

import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from fightcard.actions.applying import Applied, apply
from fightcard.actions.arguments import Action
from fightcard.actions.plan import Context, Plan
from fightcard.adapters.clone import Clone
from fightcard.adapters.folder import Folder
from fightcard.adapters.store import Busy, locked
from fightcard.core import limits
from fightcard.core.faults import Faults, Problem
from fightcard.discord import memory
from fightcard.gate.review import Answer, Gate
from fightcard.gate.submission import Author, Submission, players_place
from fightcard.league.paths import TOURNAMENTS, FileKind
from fightcard.league.snapshot import FOLDERS
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState
from fightcard.web.desk.beacons import RoundFetcher
from fightcard.web.desk.keys import Holder, Keys
from fightcard.web.desk.merging import amendments
from fightcard.web.showing import Showing

_PUBLISH_ATTEMPTS = 3
# These are the folders that are published and backed up.
OWN_FOLDERS = (*FOLDERS, "theme", memory.FOLDER)


class Taken(NamedTuple):
    """A hand-in that the gate accepted. A sign-up from a new phone also gets the `key` of its `fighter`."""

    plan: Plan
    fighter: str | None = None
    key: str | None = None


class Desk:
    def __init__(self, showing: Showing, keys: Keys) -> None:
        self.showing, self.keys, self.root = showing, keys, showing.root
        self.clone = Clone.holding(self.root)
        self._beacons = RoundFetcher()
        self._acting = threading.Lock()
        # These states are known to have no record that is still to be written.
        self._stored: dict[str, TournamentState] = {}

    def do(self, action: Action, given: Mapping[str, Sequence[str]], is_preview: bool = False) -> Plan:
        """Carry out a host's action, and return its plan. Raises Faults, WrongCall, Busy or OSError."""
        subject = [name.strip().lower() for name in given.get("tournament", ())]
        with self.alone():
            with self.showing.lock:
                context = self._context(subject)
                plan = action.plan(context, given)
                if is_preview:
                    return plan
                plan = self._write(context, plan)
            plan = self._commit(plan, " ".join([f"Carry out `{action.name}`", *(f"in {name}" for name in subject)]))
        with suppress(OSError):  # the act is saved, and the desk's next call of `keep_up` tells of the failure
            self.keep_up(subject)
        return plan

    def hand_in(self, holder: Holder, path: str, data: bytes) -> Taken:
        """Take a player's file if the gate lets this holder hand it in. Raises as `do` does."""
        try:
            place = players_place(path)
        except Problem as problem:
            raise Faults([problem.fault()]) from None
        author = Author("", is_host=holder.is_host, is_at_desk=True, fighter=holder.fighter)
        with self.alone():
            with self.showing.lock:
                known = self.showing.folder.state
                if known and place.owner not in known.states:
                    raise Faults.one("", f"there is no tournament `{place.owner}`", "load the page again")
                context = self._context([place.owner])
                gate = Gate(context.snapshot, context.now)
                review = gate.judge(Submission(author, {path: data}, context.now))
                if review.answer is not Answer.ACCEPTED:
                    raise Faults(review.faults or review.league_faults or review.early)
                (hand_in,) = review.hand_ins
                is_newcomer = place.kind is FileKind.ROSTER and not holder.is_host and place.name != holder.fighter
                # The key is stored first, so that a crash cannot leave an entry that no phone can act for.
                key = self.keys.renew(place.name) if is_newcomer else None
                warnings = [warning.message for warning in review.warnings]
                plan = self._write(context, Plan({path: data} if data != hand_in.old else {}, [], warnings))
            self._commit(plan, hand_in.describe())
        return Taken(plan, place.name if key else holder.fighter, key)

    def keep_up(self, awaited: Collection[str] = ()) -> None:
        """Write what time or an edit has made due. If a command holds the league, that is left for the next call."""
        if (league_state := self.showing.folder.state) is None:
            return
        rounds = self._beacons.wanted_files(league_state, awaited)
        if not (rounds or self._due_records(league_state)):
            self._stored = dict(league_state.states)
            return
        with suppress(Busy), self.alone(patience=0):
            with self.showing.lock:
                changed = [name for name, state in league_state.states.items() if not state.finished]
                changed += [state.id for state in self._unstored(league_state)]
                context = self._context(changed)
                if context.faults:
                    return
                plan = self._write(context, Plan(rounds, []))
            self._commit(plan, "Resolve what is due")

    def publish(self, given_up: Collection[str] = ()) -> None:
        """Pull and push. The network is used outside the lock, so that scores can go on meanwhile."""
        if self.clone is None:
            raise Faults.one("", "this league is in no git clone", "download the site instead")
        for _ in range(_PUBLISH_ATTEMPTS):
            theirs = self.clone.fetch()
            with self.alone():
                self.showing.notice(["content", TOURNAMENTS, "seeds"])
                if self.showing.faults:
                    raise Faults(self.showing.faults)
                self.clone.commit_the_rest(OWN_FOLDERS, "Take in what was edited beside the desk")
                if theirs:
                    self.clone.merge(theirs, partial(amendments, self.showing.now()), given_up)
                    self.showing.notice(["content", TOURNAMENTS, "seeds"])
            if self.clone.push(theirs):
                return
        raise Faults.one("", "the published league keeps changing", "publish again in a minute")

    @contextmanager
    def alone(self, patience: float = limits.DESK_PATIENCE_SECONDS) -> Iterator[None]:
        """Keep every other act and every command out of the league. Raises Busy."""
        with self._acting, locked(self.root, patience=patience):
            yield

    def _context(self, subject: Collection[str]) -> Context:
        """Read the named tournaments from the disk again, so that no act rests on what the watcher has yet to see.

        With none named, the act may touch any tournament, and so the whole league is read.
        """
        showing, folder = self.showing, self.showing.folder
        if folder.reread(["content", *(folder.folders_of(subject) if subject else [TOURNAMENTS])]) or not subject:
            # The command that wrote those files may have stored beacon rounds too.
            folder.reread(["seeds"])
            showing.renew()
        self._forget_leavers()
        return Context.of(folder.snapshot(subject or None), showing.now())

    def _write(self, context: Context, plan: Plan) -> Plan:
        """Write the plan together with the records that it makes due, so that a full disk takes both or neither."""
        with suppress(Faults):  # an action may fix only one of several faults
            after = self.showing.judge(context.snapshot.changed(plan.changes), context.now)
            plan = replace(plan, files={**plan.files, **self._due_records(after)})
        if apply(plan, Folder(self.root), is_confirmed=True) is Applied.WRITTEN:
            self.showing.notice(plan.changes)
        if plan.removed:
            self._forget_leavers()
        return plan

    def _forget_leavers(self) -> None:
        """Drop the keys of those who are on no roster, whether the desk, a command or an editor removed them."""
        if not self.showing.faults and (league_state := self.showing.folder.state):
            self.keys.keep_only({name for one in league_state.league.tournaments.values() for name in one.roster})

    def _commit(self, plan: Plan, subject: str) -> Plan:
        """An act stands even if git fails, so that is only a warning."""
        try:
            if self.clone and plan.changes:
                self.clone.commit(plan.changes, "\n".join([subject, "", *plan.preview[: limits.FAULTS_IN_A_FILE]]))
        except Faults as error:
            warning = f"This is saved, and Publish will commit it. For now {error.faults[0].message}"
            return replace(plan, warnings=[*plan.warnings, warning])
        return plan

    def _unstored(self, league_state: LeagueState) -> list[TournamentState]:
        return [state for name, state in league_state.states.items() if state is not self._stored.get(name)]

    def _due_records(self, league_state: LeagueState) -> dict[str, bytes]:
        return replace(league_state, states={state.id: state for state in self._unstored(league_state)}).new_files()
