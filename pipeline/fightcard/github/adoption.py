"""A repository that was made from a template learns whose it is, and where it lives."""

from __future__ import annotations

from fightcard.core.faults import Fault
from fightcard.github.api import ApiError, GitHub
from fightcard.github.report import IntakeReport
from fightcard.github.starter import pages_url, readme
from fightcard.github.tip import BranchMoved, Tip
from fightcard.league.editing import with_keys
from fightcard.league.paths import ACCOUNTS_FILE, LEAGUE_FILE, filed_path
from fightcard.league.settings import Settings

_STEPS = (
    "In this repository's Settings > Pages, set Source to GitHub Actions.",
    "Under Actions, choose League and then Run workflow. The site is up once that run and Publish have ended.",
)
_QUERY = """
query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) {
  nameWithOwner isTemplate
  templateRepository { nameWithOwner }
  owner { ... on User { login } }
  defaultBranchRef { target { ... on Commit { author { user { login } } } } }
} }"""


def adopt(tip: Tip, github: GitHub, report: IntakeReport) -> None:
    """Make a copy its owner's. A league that was only renamed keeps its hosts, and one that has none is warned."""
    settings = tip.gate.league.settings
    why = "no host is named"
    if settings.repository and settings.repository.lower() != github.repository.lower():
        try:
            why = _adopt(tip, github, report)
        except (ApiError, BranchMoved) as error:
            why = f"this copy could not be made its owner's ({error}). The next run will try again"
    if not tip.gate.league.settings.hosts:
        message = f"the league obeys nobody's forms, since {why}"
        report.warn(Fault(LEAGUE_FILE, message, 'to name its host yourself, write hosts = ["your-login"] in this file'))


def _adopt(tip: Tip, github: GitHub, report: IntakeReport) -> str:
    """Return why the copy was not adopted, or nothing if it was."""
    snapshot, settings, found = tip.gate.snapshot, tip.gate.league.settings, github.query(_QUERY)
    template = (found["templateRepository"] or {}).get("nameWithOwner", "").lower()
    if settings.hosts and template != str(settings.repository).lower():
        return "it has only been renamed"
    if found["isTemplate"] and not template:
        return "this repository is the template that others copy"
    # An organisation opens no issues, so its copy goes to whoever made it, who wrote the first commit.
    person = found["owner"] or (found["defaultBranchRef"]["target"]["author"] or {}).get("user")
    if not person:
        return "an organisation owns this copy, and GitHub does not say who made it"
    name, host = found["nameWithOwner"], str(person["login"]).lower()
    keys = {"repository": name, "url": pages_url(name), "hosts": [host], "branch": tip.branch.name}
    path = filed_path(snapshot.files, LEAGUE_FILE)
    files: dict[str, bytes | None] = {path: with_keys(path, snapshot.files[path], keys)}
    if template:  # any other copy's README may be its owner's own work
        files["README.md"] = readme(Settings.parse({"name": name.partition("/")[2], **keys}), steps=_STEPS)
    tip.write(files | dict.fromkeys(snapshot.files.keys() & {ACCOUNTS_FILE}), f"Make {host} the host of this copy")
    report.tell(f"This is a copy of a league, and {host} is now its host.")
    return ""
