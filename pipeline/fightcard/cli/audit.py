import json
from pathlib import Path
from typing import Annotated

import typer

from fightcard.adapters.store import write_files
from fightcard.cli import console
from fightcard.cli.options import Directory, Json, Now
from fightcard.cli.session import open_session
from fightcard.core.faults import Faults
from fightcard.gate.audit.audit import audit
from fightcard.gate.audit.report import AuditReport, report_lines

Since = Annotated[
    str | None, typer.Option("--since", metavar="COMMIT", help="Also prove that today's history extends this commit.")
]
Ci = Annotated[
    bool,
    typer.Option("--ci", help="Fail only for a real result that was changed or removed, or for too little history."),
]
AskGitHub = Annotated[
    bool, typer.Option("--github", help="Date commits by GitHub's record of pushes, and check each receipt with it.")
]
ReportFile = Annotated[
    Path | None, typer.Option("--report", metavar="FILE", help="Write the findings here, for `build --audit`.")
]


def command(
    directory: Directory = None,
    since: Since = None,
    now: Now = None,
    as_json: Json = False,
    ci: Ci = False,
    report_file: ReportFile = None,
    github: AskGitHub = False,
) -> None:
    try:
        session = open_session(directory, now)
        if github:
            from fightcard.github.audit import audit_with_github

            report = audit_with_github(session.root, session.snapshot, session.league, session.now, since, ci)
        else:
            report = audit(session.root, session.snapshot, session.league, session.now, since)
    except Faults as error:
        if not as_json:
            raise
        report = AuditReport(gaps=[f"{fault.message}; {fault.remedy}" for fault in error.faults])

    if report_file:
        write_files(report_file.parent, {report_file.name: f"{json.dumps(report.to_data(), indent=2)}\n".encode()})
    if as_json:
        console.say_json(report.to_data())
    else:
        console.say("\n".join(report_lines(report)))
        if ci and not report.ok:
            console.say(
                "The league stops until that is mended."
                if report.stops
                else "That does not stop the league, and this run goes on."
            )
    raise typer.Exit(int(report.stops if ci else not report.ok))
