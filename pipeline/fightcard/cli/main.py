"""The `fightcard` command: finds the module of a command, and turns faults into exit codes."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from fightcard import __version__
from fightcard.actions.registry import ACTIONS, GROUPS, load_action
from fightcard.adapters.cores import collect_garbage_rarely
from fightcard.cli import console
from fightcard.cli.progress import showing_progress
from fightcard.core.faults import Fault, Faults, Problem, WrongCall
from fightcard.core.text import printable

# Each names a module's `command`, or module:name: a function or a Typer that imports its heavy parts only when run.
# An action needs none: its command is made from its arguments.
COMMANDS = {
    "init": "init",
    "run": "running:run",
    "resolve": "running:resolve",
    "build": "running:build",
    "serve": "serve",
    "check": "running:check",
    "status": "status",
    "verify": "verify",
    "audit": "audit",
    "seal": "seal",
    "hand-in": "hand_in",
    "recap": "recap",
    "fight": "fight",
    "odds": "odds",
    "review": "review",
    "intake": "ci:intake",
    "ci": "ci",
}
_PLAIN: dict[str, Any] = {
    "add_completion": False,
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 110},
}


class _LazyCommands(TyperGroup):
    """The top level, or one of the actions' groups."""

    @property
    def _prefix(self) -> str:
        return f"{self.name} " if self.name in GROUPS else ""

    def list_commands(self, ctx: Any) -> list[str]:
        names = (name for name in ("init", *ACTIONS, *COMMANDS) if name.startswith(self._prefix))
        return list(dict.fromkeys(name.removeprefix(self._prefix).split()[0] for name in names))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """An action is only named here, for the list in `--help`. It is loaded once it is chosen."""
        name = self._prefix + cmd_name
        if name in COMMANDS:
            module, _, function = COMMANDS[name].partition(":")
            command = getattr(import_module(f"fightcard.cli.{module}"), function or "command")
            return typer.main.get_command(command) if isinstance(command, typer.Typer) else _single(name, command)
        if name in GROUPS:
            return _LazyCommands(name=name, help=GROUPS[name], no_args_is_help=True, rich_markup_mode=None)
        return TyperCommand(cmd_name, help=ACTIONS[name].summary) if name in ACTIONS else None

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        word, command, rest = super().resolve_command(ctx, args)
        name = f"{self._prefix}{word}"
        if name in ACTIONS and name not in COMMANDS:
            from fightcard.cli.acting import command_for

            command = _single(str(word), command_for(load_action(name)))
        return word, command, rest


def _single(name: str, function: Callable[..., None]) -> Any:
    single = typer.Typer(**_PLAIN)

    @single.command(name)
    @wraps(function)
    def command(**arguments: Any) -> None:
        try:
            function(**arguments)
        except WrongCall as error:
            raise typer.BadParameter(printable(error.message), param_hint=error.argument) from None
        except Problem as problem:
            raise Faults.one("", problem.message, problem.remedy) from None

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
        console.warn_all(getattr(error, "__notes__", ()))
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
