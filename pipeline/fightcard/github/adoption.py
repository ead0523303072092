"""A repository that was made from a template learns whose it is, and where it lives."""

from __future__ import annotations

from contextlib import suppress

from fightcard.github.api import ApiError, GitHub
from fightcard.github.starter import pages_url, readme
from fightcard.github.tip import BranchMoved, Tip
from fightcard.league.editing import with_keys
from fightcard.league.paths import ACCOUNTS_FILE, LEAGUE_FILE, filed_path
from fightcard.league.settings import Settings

_STEPS = (
    "In this repository's Settings > Pages, set Source to GitHub Actions.",
    "Under Actions, choose League and then Run workflow. The site is up a few minutes later.",
)
_QUERY = """
query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) {
  nameWithOwner
  templateRepository { nameWithOwner }
  owner { ... on User { login } }
  defaultBranchRef { target { ... on Commit { author { user { login } } } } }
} }"""


def adopt(tip: Tip, github: GitHub) -> str | None:
    """Make an unadopted copy its owner's, and return the new host. A league that was only renamed keeps its hosts."""
    snapshot, settings = tip.gate.snapshot, tip.gate.league.settings
    if not settings.repository or settings.repository.lower() == github.repository.lower():
        return None
    with suppress(ApiError, BranchMoved):  # the next run will do it
        found = github.query(_QUERY)
        template = (found["templateRepository"] or {}).get("nameWithOwner", "").lower()
        # An organisation opens no issues, so its copy goes to whoever made it, who wrote the first commit.
        person = found["owner"] or (found["defaultBranchRef"]["target"]["author"] or {}).get("user")
        if not (person and template) or (settings.hosts and template != settings.repository.lower()):
            return None
        name, host = found["nameWithOwner"], str(person["login"]).lower()
        keys = {"repository": name, "url": pages_url(name), "hosts": [host], "branch": tip.branch.name}
        path = filed_path(snapshot.files, LEAGUE_FILE)
        files = {
            path: with_keys(path, snapshot.files[path], keys),
            "README.md": readme(Settings.parse({"name": name.partition("/")[2], **keys}), steps=_STEPS),
        }
        tip.write(files | dict.fromkeys(snapshot.files.keys() & {ACCOUNTS_FILE}), f"Make {host} the host of this copy")
        return host
    return None
