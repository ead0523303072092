"""Runs the `sh` blocks of a page of the docs, in order and in one shell, as a reader would."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tests.support.git import ENVIRONMENT

ROOT = Path(__file__).parents[2]


def blocks(page, language="sh"):
    """`page` is a path from the repository's root."""
    text = (ROOT / page).read_text(encoding="utf-8")
    found = re.finditer(rf"^( *)```{language}\n(.*?)^\1```$", text, re.MULTILINE | re.DOTALL)
    return [re.sub(rf"(?m)^{block[1]}", "", block[2]) for block in found]


def run_shell(script, folder, environment=None):
    """Stops at the first command that fails. The output holds the errors too."""
    if os.name == "nt" or not shutil.which("bash"):
        pytest.skip("this needs bash")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=folder,
        env=os.environ | ENVIRONMENT | {"PATH": path} | (environment or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run_page(page, folder, environment=None):
    """Gives all that the commands printed."""
    script = "\n".join(blocks(page))
    assert script, f"{page} has no sh block"
    done = run_shell(script, folder, environment)
    assert done.returncode == 0, done.stdout
    return done.stdout
