"""The audit's way in: a league's folder goes in, and a report comes out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache
from pathlib import Path

from fightcard.adapters.git import Repository
from fightcard.adapters.history import Commit, published_line
from fightcard.adapters.settle import settle
from fightcard.core.faults import Faults
from fightcard.core.ids import MatchId
from fightcard.core.text import listing, plural, shorten
from fightcard.core.times import iso
from fightcard.gate.audit.archive import CLOCK_SKEW, Archive, Step, audited_place
from fightcard.gate.audit.inputs import Inputs, purchase_findings
from fightcard.gate.audit.occasions import occasions
from fightcard.gate.audit.past import Past, zones
from fightcard.gate.audit.records import result_findings, ruling_findings
from fightcard.gate.audit.report import DRAW, AuditReport, Finding, FindingKind
from fightcard.gate.audit.settings import setting_findings
from fightcard.gate.audit.steps import Changes, committed_steps, differing_files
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


def audit(
    root: Path,
    snapshot: Snapshot,
    league: League,
    now: datetime,
    since: str | None = None,
    date: Callable[[list[Commit]], None] | None = None,
) -> AuditReport:
    """`snapshot` is the working tree, and `league` as much of it as could be loaded.

    `date` may give the published commits better dates than their own.
    """
    try:
        repository = Repository.holding(root)
    except Faults as error:
        return AuditReport(
            gaps=[f"There is no history to audit: {fault.message}; {fault.remedy}." for fault in error.faults]
        )
    head = repository.ask("rev-parse", "--verify", "--quiet", "HEAD^{commit}")
    line = published_line(repository, head) if head else []
    if date:
        date(line)
    steps = committed_steps(repository, line, league) if line else []
    if not any(changes for _, changes in steps):
        return AuditReport(head, gaps=["There is no history to audit: no commit holds this league. Commit its files."])

    auditor = _Auditor(repository, snapshot, settle(league, now))
    report = auditor.report
    report.head, report.commits, report.whole_history = head, len(steps), not repository.is_shallow()
    if not report.whole_history:
        report.gaps.append(
            "This clone is shallow, so its earlier history cannot be audited. "
            "Run `git fetch --unshallow`; in a workflow, check out with `fetch-depth: 0`."
        )
    auditor.examine(steps)
    if since is not None:
        auditor.compare_with(since, steps)
    report.findings = sorted(dict.fromkeys(report.findings), key=_order)
    report.notes = sorted(dict.fromkeys(report.notes), key=_order)
    return report


def _order(finding: Finding) -> tuple[str, tuple[int, ...]]:
    match = () if finding.match is None else (0,) if finding.match == DRAW else MatchId.parse(finding.match)
    return finding.tournament or "", match


class _Auditor:
    def __init__(self, repository: Repository, snapshot: Snapshot, today: LeagueState) -> None:
        self.repository = repository
        self.snapshot = snapshot
        self.today = today
        self.report = AuditReport()
        self._real_matches = 0
        self._practice_without_history: list[str] = []
        self._state_at = cache(self._settle_commit)

    def examine(self, steps: list[tuple[Step, Changes]]) -> None:
        report = self.report
        uncommitted = differing_files(steps, self.snapshot)
        report.uncommitted = len(uncommitted)
        report.findings += _dates_that_run_backwards(steps)
        for past in self._pasts(steps, uncommitted):
            self._examine_tournament(past)
        if self._practice_without_history and not self._real_matches:
            names = listing(self._practice_without_history)
            report.gaps.append(
                f"There is nothing here to audit yet, as in any demo: {names} came into the history already played, "
                "as a practice. An audit follows matches that are committed week by week."
            )

    def compare_with(self, since: str, steps: list[tuple[Step, Changes]]) -> None:
        report = self.report
        try:
            report.since = earlier = self.repository.commit(since)
        except Faults:
            report.gaps.append(
                f"There is no commit `{shorten(since, 60)}` in this clone. Either that is mistyped, or the history "
                "that held it has been rewritten. Run the audit in the clone where you noted it, after `git fetch`."
            )
            return
        if any(step.id == earlier for step, _ in steps):
            return
        if not self.repository.is_ancestor(earlier, str(report.head)):
            message = f"today's history does not extend commit {earlier[:7]}: it has been rewritten, or is another"
            report.findings.append(Finding(FindingKind.REWRITTEN, message, commit=earlier))
        # A merge can keep a commit in the history and drop all that it held, so its records are compared too.
        old = committed_steps(self.repository, published_line(self.repository, earlier), self.today.league)
        for past in self._pasts(old, differing_files(old, self.snapshot), f"since commit {earlier[:7]}"):
            found = (*result_findings(past, self._never_verified), *ruling_findings(past, None))
            report.findings += (one for one in found if one.commit is None and one.kind is not FindingKind.BACKDATED)

    def _pasts(self, steps: list[tuple[Step, Changes]], last: Changes, label: str = "") -> list[Past]:
        archive = Archive()
        for step, changes in steps:
            archive.add(step, changes)
        archive.add(Step(len(steps), max(self.today.now, steps[-1][0].time), None, label), last)
        timeline = zones(archive)
        return [Past(archive, folder, timeline) for folder in (*archive.replaced, *archive.folders.values())]

    def _examine_tournament(self, past: Past) -> None:
        name, report = past.folder.id, self.report
        settings = past.folder.versions(FileKind.TOURNAMENT)
        exists = bool(settings) and settings[-1].data is not None
        state = self.today.states.get(name) if exists else None
        only_practice = bool(past.settings) and all(setting.is_practice for setting in past.settings)
        if only_practice and not exists:
            report.notes.append(Finding(FindingKind.PRACTICE, "this practice tournament has been removed", name))
            return
        report.findings += (*result_findings(past, self._never_verified), *ruling_findings(past, state))
        if not exists:
            report.findings += _removal(past, settings[-1].step) if settings else ()
        elif state is None or state.faults:
            report.gaps.append(f"{name} has faults, so its reveals are uncertain: run `fightcard check`.")
        if exists and past.settings:
            self._examine_inputs(past, only_practice)

    def _examine_inputs(self, past: Past, only_practice: bool) -> None:
        name, report, inputs = past.folder.id, self.report, Inputs(past, self.today.states.get(past.folder.id))
        all_occasions = list(occasions(past, self.today.states.get(name)))
        found = [*setting_findings(past, all_occasions), *(f for one in all_occasions for f in inputs.findings(one))]
        found += purchase_findings(past)
        report.findings += (finding for finding in found if finding.kind is not FindingKind.PUNCTUAL)
        report.notes += (finding for finding in found if finding.kind is FindingKind.PUNCTUAL)
        is_practice = past.settings[-1].is_practice
        if is_practice:
            note = _PRACTICE_ELSEWHERE if past.settings[-1].config.game_played.takes_reports else _PRACTICE
            report.notes.append(Finding(FindingKind.PRACTICE, note, name))
        if past.settings[-1].config.has_hosts_dice:
            report.notes.append(Finding(FindingKind.HOSTS_DICE, _HOSTS_DICE, name))

        first = past.folder.names[0][0]
        due = [one for one in all_occasions if one.written or (one.match and one.reveal <= self.today.now)]
        unseen = [one for one in due if one.is_past(first) or one.written is first]
        seen = sum(one.id is not None for one in due) - sum(one.id is not None for one in unseen)
        report.matches += seen
        self._real_matches += 0 if is_practice else seen
        if not (unseen and report.whole_history):
            return
        message = f"the tournament first appears {first.when}, so the history cannot show what was handed in on time"
        if only_practice:
            self._practice_without_history.append(name)
            report.notes.append(Finding(FindingKind.NO_HISTORY, message, name, commit=first.id))
        else:
            report.findings += (
                Finding(FindingKind.NO_HISTORY, message, name, one.name, commit=first.id) for one in unseen
            )

    def _never_verified(self, step: Step, path: str, match: MatchId | None) -> bool:
        place = audited_place(path)
        if step.id is None or place is None:
            return False
        state = self._state_at(step.id, place.owner).states.get(place.owner)
        if state is None or state.draw is None:
            return False  # it cannot be replayed, which shows nothing against it
        if match is None:
            stored = state.tournament.stored_draw
            return stored is not None and stored.table != state.draw.record
        turn, found = place.turn if place.kind is FileKind.TURN else 0, state.match(match)
        stored = state.tournament.record_of(match, turn) if turn else state.tournament.stored_results.get(match)
        if found and found.wait and found.wait.cause is Cause.BEACON:
            return False
        played = found.played_to(turn) if found else None
        return stored is not None and not (played and played.record == stored.table)

    def _settle_commit(self, commit: str, tournament: str) -> LeagueState:
        return settle(load_what_is_sound(self.repository.snapshot(commit))[0], self.today.now, reopened=[tournament])


def _removal(past: Past, step: Step) -> list[Finding]:
    """A tournament that is gone has no matches to name. Its results, if it had any, are reported one by one."""
    if not past.settings or step.time < past.settings[-1].config.draw_time:
        return []
    message = f"the tournament was removed {step.when}, after the draw was due"
    return [Finding(FindingKind.CHANGED_SETTING, message, past.folder.id, commit=step.id)]


def _dates_that_run_backwards(steps: list[tuple[Step, Changes]]) -> Iterator[Finding]:
    for step, changes in steps:
        if step.commit and changes and step.time - step.commit.date > CLOCK_SKEW:
            message = (
                f"a commit that changes {plural(len(changes), 'file')} of the league is dated "
                f"{iso(step.commit.date)}, but {step.proof}"
            )
            yield Finding(FindingKind.BACKDATED, message, path=min(changes), commit=step.id)
