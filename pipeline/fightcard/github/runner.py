"""This module talks to the Actions runner, which obeys commands in whatever a step prints."""

from __future__ import annotations

import os
import secrets
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path

from fightcard.core.faults import Fault, Faults
from fightcard.core.text import printable

_MOST_ANNOTATIONS = 10


def is_running() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def variable(name: str) -> str:
    if value := os.environ.get(name, "").strip():
        return value
    raise Faults.one("", f"{name} is not set", "run this in the league's workflow, or set it as GitHub Actions does")


@contextmanager
def guarded_log() -> Iterator[None]:
    """Whatever is printed inside is only text. Errors join the output, since two streams keep no order."""
    if not is_running():
        yield
        return
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}", flush=True)
    try:
        with redirect_stderr(sys.stdout):
            yield
    except Exception:
        # A traceback can quote a player's text too.
        traceback.print_exc(file=sys.stdout)
        raise SystemExit(1) from None
    finally:
        print(f"::{token}::", flush=True)


def annotate(level: str, faults: Iterable[Fault], prefix: str = "") -> None:
    """Print faults as annotations, outside any guard. `prefix` is the league's folder in its repository."""
    for fault in list(faults)[:_MOST_ANNOTATIONS] if is_running() else ():
        path = _escape(printable(prefix + fault.path)).replace(":", "%3A").replace(",", "%2C")
        where = f" file={path},line={fault.line or 1}" if fault.path else ""
        words = "\n".join(map(printable, (fault.message, *fault.remedy_with_ways.splitlines())))
        print(f"::{level}{where}::{_escape(words)}", flush=True)


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A").replace("##[", "## [")


def summarise(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown)


def set_output(name: str, value: str) -> None:
    _append("GITHUB_OUTPUT", f"{name}={value}")


def _append(name: str, text: str) -> None:
    if path := os.environ.get(name):
        with Path(path).open("a", encoding="utf-8", newline="\n") as file:
            file.write(f"{text}\n")
