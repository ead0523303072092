"""An audit's report in plain words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from fightcard.core.text import first_few, listing, plural
from fightcard.gate.audit.report import AuditReport, Finding, grouped

_MOST_NAMED = 12


def report_lines(report: AuditReport) -> Iterator[str]:
    # With no match to speak of, what is noted of each practice tournament would only bury the reason.
    is_only_practice = report.gaps and report.whole_history and not (report.matches or report.findings)
    for heading, findings in (("Findings", report.findings), ("Notes", [] if is_only_practice else report.notes)):
        if findings:
            yield f"{heading}:"
            yield from _findings(findings)
            yield ""
    yield from report.gaps
    if report.uncommitted:
        yield f"{plural(report.uncommitted, 'file')} changed since the last commit: that counts as done just now."
    if report.commits:
        followed = plural(report.matches, "revealed match", "revealed matches")
        yield f"Read {plural(report.commits, 'commit')}, up to {report.head}, which cover {followed}."
    if report.github:
        dated, receipts = plural(report.dated_by_github, "commit"), plural(report.receipts, "receipt")
        yield f"Dated {dated} by GitHub's record of {report.github}, and held {receipts} against it."
    yield from (f"Could not check {what}." for what in report.unchecked)
    yield from conclusion(report)


def conclusion(report: AuditReport) -> Iterator[str]:
    if report.findings:
        yield f"The audit fails, with {plural(len(grouped(report.findings)), 'finding')}."
    elif report.gaps:
        yield "Nothing wrong was found, but the audit exits with 1 for lack of evidence."
        yield "`fightcard verify` needs no history: it recomputes every result from the files."
    elif not report.matches:
        yield "No findings, but no match has been revealed yet, so there was little to find."
    else:
        yield "No findings: by this history no input changed after its reveal, and no result or ruling was rewritten."
    if report.ok and report.since:
        yield f"Today's history extends commit {report.since[:7]}."
    elif report.ok:
        forged = "" if report.github else "Commit dates can be forged: --github asks for GitHub's own. "
        yield f"{forged}Note the commit above, and give it to --since next time."


def _findings(findings: list[Finding]) -> Iterator[str]:
    for tournament, group in groupby(grouped(findings), key=lambda item: item[0].tournament):
        yield f"  {tournament or 'the history'}"
        for finding, matches in group:
            named = listing(first_few(matches, _MOST_NAMED))
            yield f"    {named}: {finding.message}" if matches else f"    {finding.message}"
            where = [finding.path, finding.commit and f"commit {finding.commit[:7]}"]
            if any(where):
                yield "      " + ", ".join(filter(None, where))
