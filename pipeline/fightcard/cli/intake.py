from collections import Counter
from datetime import datetime
from pathlib import Path

from fightcard.cli import console, options
from fightcard.cli.ci import run_guarded
from fightcard.cli.options import Directory, Now
from fightcard.core.faults import Faults
from fightcard.core.text import plural
from fightcard.core.times import iso


def command(directory: Directory = None, now: Now = None) -> None:
    """Take the hand-ins and the hosts' commands, from pull requests and issues, through GitHub's API.

    It reads GITHUB_REPOSITORY, GITHUB_TOKEN and GITHUB_API_URL as Actions sets them, and leaves the checkout at
    the branch's tip. Exit 1 means that it could not finish, and that nothing should be resolved.
    """
    fixed = None if now is None else options.read_time(now, "UTC", "--now")
    run_guarded(lambda: _take_hand_ins(directory, fixed))


def _take_hand_ins(directory: Path | None, fixed: datetime | None) -> None:
    from fightcard.adapters.disk import find_league
    from fightcard.adapters.git import Repository
    from fightcard.adapters.store import locked
    from fightcard.github import runner
    from fightcard.github.api import connect
    from fightcard.github.branch import Branch
    from fightcard.github.intake import Intake

    root = find_league(directory)
    with connect() as github, locked(root):
        branch = Branch(Repository.holding(root))
        report = Intake(branch, github, lambda: fixed or options.clock(), console.say).run()

    merged = Counter(outcome.partition(",")[0] for outcome in report.outcomes.values())["merged"]
    total = f"Merged {merged} of {plural(len(report.outcomes) - len(report.issues), 'open pull request')}."
    total += f" Read {plural(len(report.issues), 'issue')}." * bool(report.issues)
    console.say(total)
    runner.summarise("\n".join([total, "", *(f"- #{number}: {text}" for number, text in report.outcomes.items())]))
    if report.failures:
        raise Faults(report.failures)
    runner.set_output("as-of", iso(report.as_of))
