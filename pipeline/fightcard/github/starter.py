"""This module makes the files of a new league from those in scaffold/."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

from fightcard.adapters.installation import PACKAGE, demo_content
from fightcard.core.text import printable
from fightcard.github.source import Source
from fightcard.league.paths import LEAGUE_FILE
from fightcard.league.settings import Settings
from fightcard.league.writing import to_toml

REQUIREMENTS = ".github/fightcard.txt"
_WORKFLOWS = ("check", "due", "league", "publish", "schedule")
_HEADING = "# Where the workflows get fightcard. `fightcard ci update` pins it afresh, and keeps any line that you add."
_OUR_LINE = re.compile(
    r"# Where the workflows get fightcard.*|\.|fightcard\s*([@=<>~].*)?|\S*/fightcard(-\d[^/]*|(\.git)?@\S+)"
)
_DEMO = "\n# `fightcard clear-demo` removes the demo, and this line.\ndemo = true\n"
_EXAMPLES = {
    "description": "A line for the front page.",
    "hosts": ["your-login"],
    "repository": "owner/name",
    "url": "https://owner.github.io/name/",
}


def _fill(template: str, **values: str) -> bytes:
    source = (PACKAGE / "github" / "scaffold" / template).read_text(encoding="utf-8")
    return re.sub("%%([a-z]+)%%", lambda found: values[found[1]], source).encode()


def github_files(branch: str, source: Source, old_requirements: str = "") -> dict[str, bytes]:
    """Return the files of .github/. The host's own lines in the requirements, which name their games, are kept."""
    own = [line for line in old_requirements.splitlines() if line.strip() and not _OUR_LINE.fullmatch(line.strip())]
    return source.files | {
        REQUIREMENTS: "\n".join([_HEADING, source.requirement, *own, ""]).encode(),
        ".github/dependencies.txt": _fill("dependencies.txt"),
        ".github/installer.txt": _fill("installer.txt"),
        ".github/idle.py": (PACKAGE / "github" / "idle.py").read_text(encoding="utf-8").encode(),
        ".github/pull_request_template.md": _fill("pull_request_template.md"),
        **{f".github/workflows/{name}.yml": _fill(f"{name}.yml", branch=branch) for name in _WORKFLOWS},
    }


def starting_settings(given: Mapping[str, Any], folder_name: str, demo: bool) -> Settings:
    """Return the given settings over the demo's, or over a name made from the folder's. Raises Problems."""
    name = re.sub(r"[\W_]+", " ", folder_name).strip().title()[:60] or "League"
    defaults = tomllib.loads(demo_content()["league.toml"].decode()) if demo else {"name": name}
    settings = Settings.parse(defaults | dict(given))
    if "repository" not in given or not settings.repository:
        return settings
    own = {"url": pages_url(settings.repository), "hosts": [settings.repository.partition("/")[0]]}
    return Settings.parse(defaults | own | dict(given))


def pages_url(repository: str) -> str:
    owner, _, name = repository.partition("/")
    home = f"{owner.lower()}.github.io"
    return f"https://{home}/" + ("" if name.lower() == home else f"{name}/")


def readme(settings: Settings, demo: bool = False, steps: Sequence[str] = ()) -> bytes:
    """Return the league's README. `steps` are those that remain before the league is published."""
    site = "The site has the schedule, the results and the forms"
    site += (
        f": <{settings.url}>" if settings.url and not demo else ". Its address is under **Deployments**, on this page."
    )
    listed = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    name = re.sub(r"[\\`*_\[\]<>&#|~!$]", r"\\\g<0>", printable(settings.name))  # as text, and not as Markdown
    return _fill("README.md", name=name, site=site, steps=listed)


def league_files(settings: Settings, source: Source, demo: bool) -> dict[str, bytes]:
    """Return a new league's files. league.toml comes last, so that a half-written folder is not a league."""
    content = demo_content() if demo else {"pages/about.md": _fill("about.md")}
    return {
        **{f"content/{path}": data for path, data in content.items() if path != "league.toml"},
        **github_files(settings.branch, source),
        "README.md": readme(settings, demo, setup_steps(settings, demo)),
        **bare_files(settings),
    }


def bare_files(settings: Settings) -> dict[str, bytes]:
    """Return the files of a league that is not on GitHub. league.toml comes last."""
    for_git = {f".{name}": _fill(name) for name in ("gitignore", "gitattributes")}
    return for_git | {LEAGUE_FILE: _league_file(settings)}


def _league_file(settings: Settings) -> bytes:
    lines = {}
    for key in ("name", "description", "hosts", "timezone", "repository", "url", "branch"):
        value = getattr(settings, key)
        line = f"{key} = {json.dumps(value or _EXAMPLES[key], ensure_ascii=False)}"  # JSON's strings are TOML's too
        lines[key] = line if value else f"# {line}"
    rankings = (f"\n[[rankings]]\n{to_toml(ranking.model_dump(exclude_none=True))}" for ranking in settings.rankings)
    return _fill("league.toml", **lines, demo=_DEMO * settings.demo) + "".join(rankings).encode()


def setup_steps(settings: Settings, demo: bool) -> list[str]:
    """Return what the host must click and type, in order."""
    is_placeholder = demo and not settings.hosts
    repository = "OWNER/NAME" if is_placeholder or not settings.repository else settings.repository
    commands = [
        f"git init -b {settings.branch}",
        'git config user.name "YOUR NAME"',
        'git config user.email "YOUR-LOGIN@users.noreply.github.com"',
        "git add .",
        'git commit -m "Start the league"',
        f"git remote add origin https://github.com/{repository}.git",
        f"git push -u origin {settings.branch}",
    ]
    return [
        f"At https://github.com/new, create {repository} as a public repository, with no README.",
        "Let git sign in to GitHub: run `gh auth login` (from cli.github.com). Git for Windows asks by itself.",
        "In the league's folder:\n" + "".join(f"\n       {command}" for command in commands) + "\n",
        "In the repository's Settings > Pages, set Source to GitHub Actions.",
        "In Settings > Actions > General, require approval only for first-time contributors who are new to GitHub.",
        "Under Actions, choose League and then Run workflow. The Publish run that follows shows the site's address.",
    ]
