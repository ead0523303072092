"""Tools from npm that only the tests use, installed when a test first needs them."""

import json
import os
import shutil
import subprocess
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NoReturn

import pytest
from filelock import FileLock

HERE = Path(__file__).parent


def unavailable(reason: str) -> NoReturn:
    """Skip the test, except in CI, where a skip would go unnoticed."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def node() -> str:
    return shutil.which("node") or unavailable("Node.js is not installed")


def node_modules() -> Path:
    """The folder that holds tlock-js, axe-core and @octokit/openapi."""
    if failure := _install():
        unavailable(failure)
    return HERE / "node_modules"


def crypto_bundle() -> Path:
    """The browser's cryptography, which an editable install leaves in the checkout."""
    bundle = HERE.parents[1] / "theme" / "static" / "js" / "fightcard-crypto.js"
    return (
        bundle
        if bundle.is_file()
        else unavailable("no bundle: run `npm ci` and `npm run build` in pipeline/browser-crypto")
    )


def run_script(name: str, request: object, *arguments: object):
    """Run one of this folder's scripts, with JSON in and JSON out."""
    command = [node(), str(HERE / name), *map(str, arguments)]
    done = subprocess.run(command, input=json.dumps(request), capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@cache
def _install() -> str | None:
    """Why the tools cannot be had, if they cannot."""
    wanted = sha256((HERE / "package-lock.json").read_bytes()).hexdigest()
    stamp = HERE / "node_modules" / ".installed"
    # pytest-xdist's workers all arrive here at once.
    with FileLock(HERE / ".install.lock"):
        if stamp.is_file() and stamp.read_text(encoding="ascii") == wanted:
            return None
        npm = shutil.which("npm")
        if npm is None:
            return "Node.js and npm are not installed"
        command = [npm, "ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--fetch-retries=0"]
        try:
            done = subprocess.run(command, cwd=HERE, capture_output=True, timeout=300)
        except subprocess.TimeoutExpired:
            return "`npm ci` in tests/node did not finish in five minutes"
        if done.returncode:
            return f"`npm ci` failed in tests/node: {done.stderr.decode(errors='replace').strip()[:500]}"
        stamp.write_text(wanted, encoding="ascii")
    return None
