"""The `fightcard` command: finds the module of a command, and turns faults into exit codes."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from fightcard import __version__
from fightcard.adapters.cores import collect_garbage_rarely
from fightcard.cli import console
from fightcard.cli.progress import showing_progress
from fightcard.core.faults import Fault, Faults

# Each module has `command`, a function or a Typer of subcommands, and imports its heavy parts only when run.
COMMANDS = {
    "init": "init",
    "new": "new",
    "run": "run",
    "resolve": "resolve",
    "build": "build",
    "serve": "serve",
    "check": "check",
    "status": "status",
    "verify": "verify",
    "audit": "audit",
    "seal": "seal",
    "hand-in": "hand_in",
    "poll": "poll",
    "rule": "rule",
    "import": "import_csv",
    "recap": "recap",
    "fight": "fight",
    "odds": "odds",
    "review": "review",
    "intake": "intake",
    "ci": "ci",
}
_PLAIN: dict[str, Any] = {
    "add_completion": False,
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 110},
}


class _LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        command = import_module(f"fightcard.cli.{COMMANDS[cmd_name]}").command
        if isinstance(command, typer.Typer):
            return typer.main.get_command(command)
        single = typer.Typer(**_PLAIN)
        single.command(cmd_name)(command)
        return typer.main.get_command(single)


app = typer.Typer(cls=_LazyCommands, no_args_is_help=True, **_PLAIN)


def _show_version(asked: bool) -> None:
    if asked:
        console.say(f"fightcard {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Publish a forum game's tournaments from a folder of TOML files, with dice that anyone can check.

    Try it: fightcard init demo --demo, then fightcard run -C demo
    """


def call(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit code: 0 fine, 1 a fault or a failed check, 2 a wrong call."""
    if len(arguments) > 2 and arguments[0] == "-C":  # as git takes it, before the command
        arguments = [*arguments[2:], *arguments[:2]]
    try:
        with showing_progress():
            app(list(arguments), prog_name="fightcard")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except Faults as error:
        console.report(error.faults)
        return 1
    except OSError as error:
        remedy = "see that the path is right, that you may write there and that the disk has room"
        console.report([Fault(str(error.filename or ""), error.strerror or str(error), remedy)])
        return 1
    return 0


def main() -> None:
    collect_garbage_rarely()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        code = call(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 1
    gc.freeze()  # or Python would walk every object once more on its way out
    sys.exit(code)
