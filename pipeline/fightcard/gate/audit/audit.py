"""The audit's entry point, which takes a league's folder and returns a report."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache
from pathlib import Path

from fightcard.adapters.git import Commit, Repository
from fightcard.adapters.settle import settle
from fightcard.core.faults import Faults
from fightcard.core.ids import MatchId
from fightcard.core.text import listing, plural, shorten
from fightcard.core.times import iso
from fightcard.gate.audit.inputs import Inputs, purchase_findings
from fightcard.gate.audit.past import Past, occasions, pasts
from fightcard.gate.audit.punctual import as_if_prompt, excuse, receipts_of
from fightcard.gate.audit.records import result_findings, ruling_findings
from fightcard.gate.audit.report import DRAW, AuditReport, Finding, FindingKind
from fightcard.gate.audit.settings import setting_findings
from fightcard.gate.audit.steps import CLOCK_SKEW, Edit, Step, audited_place, committed_steps, uncommitted_step
from fightcard.league.load import load_what_is_sound
from fightcard.league.model import League
from fightcard.league.paths import FileKind
from fightcard.league.snapshot import Snapshot
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Cause

_HOSTS_DICE = "its host throws the dice: this audit shows when their faces were recorded, and not how they fell"
_PRACTICE = (
    "it is on the practice beacon, which anyone can compute: this audit proves nothing about its dice, "
    "and its seals were no secret"
)
_PRACTICE_ELSEWHERE = "it is a practice, whose lots anyone can compute: this audit proves nothing about its draw"
_LIVE = (
    "it is live, with lots from the host's machine and no deadlines: "
    "this audit shows only whether anything changed after its result"
)
_NEEDS = "An audit asks whether anything changed after its reveal, so it needs real matches, committed week by week."
_DEMO = "it is part of the demo, whose matches were invented in one sitting, so it has no history to audit"


def audit(
    root: Path,
    snapshot: Snapshot,
    league: League,
    now: datetime,
    since: str | None = None,
    date: Callable[[list[Commit]], None] | None = None,
) -> AuditReport:
    """Audit a league's history.

    `snapshot` is the working tree, and `league` as much of it as could be loaded. `date` may give the published commits
    better dates than their own.
    """
    try:
        repository = Repository.holding(root)
    except Faults as error:
        return _without_history(snapshot, league, since, f"{error.faults[0].message}; {error.faults[0].remedy}.")
    head = repository.ask("rev-parse", "--verify", "--quiet", "HEAD^{commit}")
    line = repository.published_line(head) if head else []
    if date:
        date(line)
    steps = committed_steps(repository, line, league) if line else []
    if not any(step.changes for step in steps):
        return _without_history(snapshot, league, since, "no commit holds this league. Commit its files.", head)

    report = AuditReport(head, commits=len(steps), whole_history=not repository.is_shallow())
    if not report.whole_history:
        report.gaps.append(
            "This clone is shallow, so its earlier history cannot be audited. "
            "Run `git fetch --unshallow`; in a workflow, check out with `fetch-depth: 0`."
        )
    auditor = _Auditor(repository, snapshot, settle(league, now), report)
    auditor.examine(steps)
    if since is not None:
        auditor.compare_with(since, steps)
    report.findings = sorted(dict.fromkeys(report.findings), key=_order)
    report.notes = sorted(dict.fromkeys(report.notes), key=_order)
    return report


def _without_history(
    snapshot: Snapshot, league: League, since: str | None, why: str, head: str | None = None
) -> AuditReport:
    """Report that there is no history to audit. That fails, except in a sound demo with nothing real in it."""
    is_all_practice = all(one.chain.is_practice for one in league.tournaments.values())
    if league.settings.demo and is_all_practice and since is None and not load_what_is_sound(snapshot)[1]:
        return AuditReport(head, notes=[Finding(FindingKind.DEMO, _DEMO, name) for name in sorted(league.tournaments)])
    return AuditReport(head, gaps=[f"There is no history to audit: {why}"])


def _order(finding: Finding) -> tuple[str, tuple[int, ...]]:
    match = () if finding.match is None else (0,) if finding.match == DRAW else MatchId.parse(finding.match)
    return finding.tournament or "", match


class _Auditor:
    def __init__(self, repository: Repository, snapshot: Snapshot, today: LeagueState, report: AuditReport) -> None:
        self.repository, self.snapshot, self.today, self.report = repository, snapshot, today, report
        self._real_matches = 0
        self._practice_without_history: list[str] = []
        self._state_at = cache(self._settle_commit)

    def examine(self, steps: list[Step]) -> None:
        report, last = self.report, uncommitted_step(steps, self.snapshot, self.today.now)
        report.uncommitted = len(last.changes)
        report.findings += _dates_that_run_backwards(steps)
        receipts = receipts_of(steps)
        prompt = cache(lambda: pasts([*as_if_prompt(steps, receipts), last], self.today.states))
        for index, past in enumerate(pasts([*steps, last], self.today.states)):
            self._examine_tournament(past)
            found = _timing_findings(past)
            if any(finding.commit in receipts for finding in found):
                found = excuse(found, _timing_findings(prompt()[index]), receipts)
            report.findings += (finding for finding in found if finding.kind is not FindingKind.PUNCTUAL)
            report.notes += (finding for finding in found if finding.kind is FindingKind.PUNCTUAL)
        if self._practice_without_history and not self._real_matches:
            names = listing(self._practice_without_history)
            report.gaps.append(
                f"{_NEEDS} There are none here yet: {names} came into the history already played, as a practice."
            )

    def compare_with(self, since: str, steps: list[Step]) -> None:
        report = self.report
        try:
            report.since = earlier = self.repository.commit(since)
        except Faults:
            report.gaps.append(
                f"There is no commit `{shorten(since, 60)}` in this clone. Either that is mistyped, or the history "
                "that held it has been rewritten. Run the audit in the clone where you noted it, after `git fetch`."
            )
            return
        if any(step.id == earlier for step in steps):
            return
        if not self.repository.is_ancestor(earlier, str(report.head)):
            message = f"today's history does not extend commit {earlier[:7]}: it has been rewritten, or is another"
            report.findings.append(Finding(FindingKind.REWRITTEN, message, commit=earlier))
        # A merge can keep a commit in the history and drop all that it held, so its records are compared too.
        old = committed_steps(self.repository, self.repository.published_line(earlier), self.today.league)
        last = uncommitted_step(old, self.snapshot, self.today.now, f"since commit {earlier[:7]}")
        for past in pasts([*old, last], {}):
            found = (*result_findings(past, self._never_verified), *ruling_findings(past))
            report.findings += (one for one in found if one.commit is None and one.kind is not FindingKind.BACKDATED)

    def _examine_tournament(self, past: Past) -> None:
        name, report = past.id, self.report
        only_practice = _was_only_practice(past)
        if only_practice and not past.exists:
            report.notes.append(Finding(FindingKind.PRACTICE, "this practice tournament has been removed", name))
            return
        if past.was_only_live and past.came_to_nothing:
            report.notes.append(Finding(FindingKind.LIVE, "this live tournament was removed before any result", name))
        report.findings += result_findings(past, self._never_verified)
        if past.exists and (past.state is None or past.state.faults):
            report.gaps.append(f"{name} has faults, so its reveals are uncertain: run `fightcard check`.")
        if past.exists and past.settings:
            self._note_limits(past, only_practice)

    def _note_limits(self, past: Past, only_practice: bool) -> None:
        """Count the matches that the history covers, and note what it cannot prove of this tournament."""
        name, report, today = past.id, self.report, past.settings[-1]
        if today.is_practice:
            note = _PRACTICE_ELSEWHERE if today.config.game_played.is_played_elsewhere else _PRACTICE
            report.notes.append(Finding(FindingKind.PRACTICE, note, name))
        elif today.config.is_live:
            report.notes.append(Finding(FindingKind.LIVE, _LIVE, name))
        if today.config.has_hosts_dice:
            report.notes.append(Finding(FindingKind.HOSTS_DICE, _HOSTS_DICE, name))

        first = past.first
        due = [one for one in occasions(past) if one.written or (one.match and one.reveal <= self.today.now)]
        unseen = [one for one in due if one.is_past(first) or one.written is first]
        seen = sum(one.id is not None for one in due) - sum(one.id is not None for one in unseen)
        report.matches += seen
        self._real_matches += 0 if today.is_practice else seen
        # An evening that was run without git arrives whole, and had no deadline to miss.
        if not (unseen and report.whole_history) or past.was_only_live:
            return
        message = f"the tournament first appears {first.when}, so the history cannot show what was handed in on time"
        if only_practice and self.today.league.settings.demo:
            report.notes.append(Finding(FindingKind.DEMO, _DEMO, name))
        elif only_practice:
            self._practice_without_history.append(name)
            report.notes.append(Finding(FindingKind.NO_HISTORY, message, name, commit=first.id))
        else:
            report.findings += (
                Finding(FindingKind.NO_HISTORY, message, name, one.name, commit=first.id) for one in unseen
            )

    def _never_verified(self, edit: Edit) -> bool:
        """Tell whether a record failed to verify in the commit that wrote it.

        One that cannot be replayed, as when its beacon round is missing, does not count as failed.
        """
        place = audited_place(edit.path)
        if edit.step.id is None or place is None:
            return False
        then = self._state_at(edit.step.id, place.owner)
        state = then.states.get(place.owner)
        if state is None or state.draw is None:
            return False
        if place.match is None:
            return any(mismatch.match is None for mismatch in then.mismatches[state.id])
        match = state.match(place.match)
        if match and match.wait and match.wait.cause is Cause.BEACON:
            return False
        return any(mismatch.fault.path == edit.path for mismatch in then.mismatches[state.id])

    def _settle_commit(self, commit: str, tournament: str) -> LeagueState:
        return settle(load_what_is_sound(self.repository.snapshot(commit))[0], self.today.now, reopened=[tournament])


def _was_only_practice(past: Past) -> bool:
    return bool(past.settings) and all(setting.is_practice for setting in past.settings)


def _timing_findings(past: Past) -> list[Finding]:
    """Return the findings that may depend on when a commit was made."""
    if not past.exists:
        is_harmless = _was_only_practice(past) or (past.was_only_live and past.came_to_nothing)
        return [] if is_harmless else [*ruling_findings(past), *_removal(past)]
    if not past.settings:
        return list(ruling_findings(past))
    inputs, all_occasions = Inputs(past), list(occasions(past))
    found = [*ruling_findings(past), *setting_findings(past, all_occasions)]
    return [*found, *(finding for one in all_occasions for finding in inputs.findings(one)), *purchase_findings(past)]


def _removal(past: Past) -> Iterator[Finding]:
    """Report a tournament that was removed after its draw. Its results, if it had any, are reported separately."""
    for gone in past.versions(FileKind.TOURNAMENT)[-1:]:
        if past.settings and gone.step.time >= past.settings[-1].config.draw_time:
            message = f"the tournament was removed {gone.step.when}, after the draw was due"
            yield Finding(FindingKind.CHANGED_SETTING, message, past.id, commit=gone.step.id)


def _dates_that_run_backwards(steps: list[Step]) -> Iterator[Finding]:
    for step in steps:
        if step.commit and step.changes and step.time - step.commit.date > CLOCK_SKEW:
            message = (
                f"a commit that changes {plural(len(step.changes), 'file')} of the league is dated "
                f"{iso(step.commit.date)}, but {step.proof}"
            )
            yield Finding(FindingKind.BACKDATED, message, path=min(step.changes), commit=step.id)
