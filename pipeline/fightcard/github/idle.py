"""This script says whether a run has anything to do. `fightcard ci update` copies it to .github/idle.py.

It runs there before anything is installed, so it imports only the standard library. Each full run leaves a note
under a ref of its own, which no clone takes. Whenever there is doubt, there is work.
"""

from __future__ import annotations

import json
import math
import os
import subprocess
import sys
import time
from datetime import datetime
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import Request, urlopen

NOTE = "last-run"
NOTE_REF = f"refs/fightcard/{NOTE}"
PUBLISH = "publish.yml"
_DEPLOY_TRIES = 3
_CREDENTIALS = 'credential.helper=!f() { echo username=x-access-token; echo "password=$GITHUB_TOKEN"; }; f'
TROUBLE = (OSError, HTTPException, subprocess.SubprocessError, ValueError, LookupError)


class Note(NamedTuple):
    """A full run leaves this note for the next runs. Its times are in seconds since 1970."""

    # The commit that the published site was built from, and when time alone will have changed that site.
    commit: str = ""
    stale_at: float = math.inf
    # When a run is next needed, unless `fingerprint` has ceased to give `seen` before then.
    wake_at: float = math.inf
    seen: str = ""
    # When the run that left this note began, and the timers that the league itself has turned off.
    began_at: float = 0
    paused: tuple[str, ...] = ()


def read_note(folder: Path) -> Note:
    try:
        _git(folder, "fetch", "--quiet", "--no-tags", "origin", f"+{NOTE_REF}:{NOTE_REF}")
        return Note(**json.loads(_git(folder, "log", "-1", "--format=%B", NOTE_REF)))
    except (*TROUBLE, TypeError):
        return Note()


def fingerprint(folder: Path, branch: str) -> str:
    """Return a digest that changes with the branch, and with any issue, pull request or comment."""
    refs = _git(folder, "ls-remote", "origin", f"refs/heads/{branch}", "refs/pull/*/head")
    latest = json.loads(_get("issues?state=all&sort=updated&direction=desc&per_page=100"))
    marks = [(one["number"], one["state"], one["updated_at"], one["comments"], one.get("body")) for one in latest]
    return sha256(refs + json.dumps(marks).encode()).hexdigest()


def must_deploy_again(note: Note) -> bool:
    """Say whether a host asked for a deployment, or the last one failed and is worth another try."""
    if os.environ.get("GITHUB_EVENT_NAME") == "workflow_dispatch":
        return True
    # A run that was started by hand is cancelled if another event comes while it waits its turn.
    by_hand = json.loads(_get("actions/workflows/league.yml/runs?event=workflow_dispatch&per_page=1"))["workflow_runs"]
    if any(datetime.fromisoformat(run["created_at"]).timestamp() > note.began_at for run in by_hand):
        return True
    runs = json.loads(_get(f"actions/workflows/{PUBLISH}/runs?per_page={_DEPLOY_TRIES}"))["workflow_runs"]
    failed = [run["conclusion"] not in ("success", None) for run in runs]
    return any(failed[:1]) and sum(failed) < _DEPLOY_TRIES


def _git(folder: Path, *arguments: str) -> bytes:
    command = ["git", "-C", str(folder), "-c", _CREDENTIALS, *arguments]
    return subprocess.run(command, capture_output=True, check=True, timeout=120).stdout


def _get(path: str) -> bytes:
    url = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/{path}"
    request = Request(url, headers={"Authorization": f"Bearer {os.environ['GITHUB_TOKEN']}"})
    with urlopen(request, timeout=30) as response:
        return bytes(response.read())


def main(branch: str) -> None:
    now, note = time.time(), read_note(Path())
    try:
        has_work = fingerprint(Path(), branch) != note.seen or now >= note.wake_at or must_deploy_again(note)
    except TROUBLE:
        has_work = True
    print("There may be something to do." if has_work else "Nothing is new, and nothing is due.")
    with Path(os.environ["GITHUB_OUTPUT"]).open("a", encoding="utf-8") as output:
        output.write(f"work={str(has_work).lower()}\nat={int(now)}\n")


if __name__ == "__main__":
    main(sys.argv[1])
