"""What an audit finds, in words and in the JSON that carries it to the site. Keys may be added, and never changed."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import Any

from fightcard.core.faults import Faults
from fightcard.core.text import first_few, listing, plural
from fightcard.league.settings import FORMAT

DRAW = "draw"
MOST_NAMED = 12


class FindingKind(StrEnum):
    LATE_INPUT = "late-input"
    CHANGED_INPUT = "changed-input"
    CHANGED_SETTING = "changed-setting"
    CHANGED_RESULT = "changed-result"
    REMOVED_RESULT = "removed-result"
    CHANGED_RULING = "changed-ruling"
    REMOVED_RULING = "removed-ruling"
    WRONG_PURCHASE = "wrong-purchase"
    BACKDATED = "backdated"
    NO_HISTORY = "no-history"
    REWRITTEN = "rewritten-history"
    # These two come from GitHub.
    FORCE_PUSH = "force-push"
    UNPROVEN_RECEIPT = "unproven-receipt"
    # These are only ever notes.
    PUNCTUAL = "punctual-hand-in"
    PRACTICE = "practice"
    HOSTS_DICE = "hosts-dice"
    LIVE = "live"
    DEMO = "demo"
    MISSING_ISSUE = "missing-issue"


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that the audit found.

    `match` is a match's id, DRAW, or None for the whole tournament. `commit` is None for uncommitted work.
    """

    kind: FindingKind
    message: str
    tournament: str | None = None
    match: str | None = None
    path: str | None = None
    commit: str | None = None
    restored: bool = False
    # This is true if a result on a real beacon is not as it was written, which stops the league's workflow.
    stops: bool = False
    # If only its commit's receipt makes this a note, this is the finding for when that receipt proves false.
    if_unproven: Finding | None = None


@dataclass
class AuditReport:
    head: str | None = None
    since: str | None = None
    commits: int = 0
    # This counts the matches past their reveal whose files the history followed.
    matches: int = 0
    # This is false for a shallow clone, and where there is no repository or no commit.
    whole_history: bool = False
    uncommitted: int = 0
    findings: list[Finding] = field(default_factory=list)
    # Notes are worth knowing, and are no sign of foul play.
    notes: list[Finding] = field(default_factory=list)
    # Each gap says where evidence is lacking, and what to do about it.
    gaps: list[str] = field(default_factory=list)
    # These are the repository that GitHub was asked about, the commits that it dated, and the receipts held against it.
    github: str | None = None
    dated_by_github: int = 0
    receipts: int = 0
    # Each completes "It could not check …".
    unchecked: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not (self.findings or self.gaps)

    @property
    def is_only_demo(self) -> bool:
        return self.ok and not self.matches and any(note.kind is FindingKind.DEMO for note in self.notes)

    @property
    def stops(self) -> bool:
        return not self.whole_history or any(finding.stops for finding in self.findings)

    def about(self, tournament: str, match: object) -> list[Finding]:
        """Return the findings on one match. Call this only once the report is complete."""
        return self._by_match.get((tournament, str(match)), [])

    @cached_property
    def _by_match(self) -> dict[tuple[str | None, str | None], list[Finding]]:
        found = defaultdict(list)
        for finding in self.findings:
            found[finding.tournament, finding.match].append(finding)
        return found

    def to_data(self) -> dict[str, Any]:
        return {"format": FORMAT, "ok": self.ok, "stops": self.stops, **asdict(self, dict_factory=_exported)}


def _exported(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: value for key, value in fields if key != "if_unproven"}


def grouped(findings: list[Finding]) -> list[tuple[Finding, list[str]]]:
    """Group the findings that differ only in their match, so that one edit is reported once with all its matches."""
    groups: dict[object, tuple[Finding, list[str]]] = {}
    for finding in findings:
        _, matches = groups.setdefault((finding.tournament, finding.message, finding.commit), (finding, []))
        if finding.match:
            matches.append(finding.match)
    return list(groups.values())


def read_report(path: str, data: bytes) -> AuditReport:
    """Parse an audit report from its JSON, or raise Faults."""
    from pydantic import TypeAdapter

    try:
        table = json.loads(data)
        if table["format"] == FORMAT and {"findings", "gaps"} <= table.keys():
            return TypeAdapter(AuditReport).validate_json(data)
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise Faults.one(path, "this is not an audit's report", "write one with `fightcard audit --report FILE`")


def report_lines(report: AuditReport) -> Iterator[str]:
    # When no match was audited, the notes on each practice tournament would only bury the reason.
    is_only_practice = report.gaps and report.whole_history and not (report.matches or report.findings)
    notes = [] if is_only_practice or report.is_only_demo else _told_once(report.notes)
    for heading, findings in (("Findings", report.findings), ("Notes", notes)):
        if findings:
            yield f"{heading}:"
            yield from _findings(findings)
            yield ""
    yield from report.gaps
    if report.uncommitted:
        yield f"{plural(report.uncommitted, 'file')} changed since the last commit: that counts as done just now."
    if report.commits:
        read = f"Read {plural(report.commits, 'commit')}, up to {report.head}"
        followed = plural(report.matches, "revealed match", "revealed matches")
        yield f"{read}, which cover {followed}." if report.matches else f"{read}."
    if report.github:
        dated, receipts = plural(report.dated_by_github, "commit"), plural(report.receipts, "receipt")
        yield f"Dated {dated} by GitHub's record of {report.github}, and held {receipts} against it."
    yield from (f"Could not check {what}." for what in report.unchecked)
    yield from _conclusion(report)


def _told_once(notes: list[Finding]) -> list[Finding]:
    """Merge a note that several tournaments share into one under all their names, ahead of the other notes."""
    sharers: defaultdict[Finding, list[str]] = defaultdict(list)
    for note in dict.fromkeys(notes):
        sharers[replace(note, tournament=None)].append(note.tournament or "")
    shared = {note: f"each of {listing(names)}" for note, names in sharers.items() if len(names) > 1}
    own = [note for note in notes if replace(note, tournament=None) not in shared]
    return [*(replace(note, tournament=names) for note, names in shared.items()), *own]


def _conclusion(report: AuditReport) -> Iterator[str]:
    if report.findings:
        yield f"The audit fails, with {plural(len(grouped(report.findings)), 'finding')}."
    elif report.gaps:
        yield "Nothing wrong was found, but the audit exits with 1 for lack of evidence."
        yield "`fightcard verify` needs no history: it recomputes every result from the files."
    elif report.is_only_demo:
        yield "No findings, but this is the demo: its matches were invented in one sitting, so they have no history."
        yield "In a real league, the audit shows whether anything changed after its match was played."
        yield "`fightcard verify` needs no history: it recomputes every result from the files."
    elif not report.matches:
        yield "No findings, but no match has been revealed yet, so there was little to find."
    else:
        yield "No findings: by this history no input changed after its reveal, and no result or ruling was rewritten."
    if report.ok and report.since:
        yield f"Today's history extends commit {report.since[:7]}."
    elif report.ok and not report.is_only_demo:
        forged = "" if report.github else "Commit dates can be forged: --github asks for GitHub's own. "
        yield f"{forged}Note the commit above, and give it to --since next time."


def _findings(findings: list[Finding]) -> Iterator[str]:
    for tournament, group in groupby(grouped(findings), key=lambda item: item[0].tournament):
        yield f"  {tournament or 'the history'}"
        for finding, matches in group:
            named = listing(first_few(matches, MOST_NAMED))
            yield f"    {named}: {finding.message}" if matches else f"    {finding.message}"
            where = [finding.path, finding.commit and f"commit {finding.commit[:7]}"]
            if any(where):
                yield "      " + ", ".join(filter(None, where))
