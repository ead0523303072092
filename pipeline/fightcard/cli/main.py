"""The `fightcard` command: finds the module of a command, and turns faults into exit codes."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from fightcard import __version__
from fightcard.actions.registry import ACTIONS, GROUPS, Listed, load_action
from fightcard.adapters.cores import collect_garbage_rarely
from fightcard.cli import console
from fightcard.cli.progress import showing_progress
from fightcard.core.faults import Fault, Faults, Problem, WrongCall
from fightcard.core.text import printable

# Each is a function or a Typer in this package, which is imported only once it is chosen. Its docstring follows the
# summary in its help. An action needs no entry: its command is made from its arguments.
COMMANDS = {
    "init": Listed("init.command", "Start a league that is ready to push to GitHub. No file is ever overwritten."),
    "run": Listed("running.run", "Check the league, resolve what is due and build the site."),
    "resolve": Listed("running.resolve", "Play the matches that are due, and write their results."),
    "build": Listed("running.build", "Build the site from the results that are stored."),
    "serve": Listed(
        "serve.command",
        "Show the site that `run` would publish, and build it again on each change. Writes nothing in the league.",
    ),
    "desk": Listed("desk.command", "Run an event from this machine, in a browser, with every score counting at once."),
    "check": Listed("running.check", "List every fault in the league's files. Offline, and writes nothing."),
    "status": Listed("status.command", "What is due, who has not handed in, and what waits for you."),
    "verify": Listed("verify.command", "Recompute every result, and name what differs. Offline, and writes nothing."),
    "audit": Listed(
        "audit.command", "From git history: did an input change after its reveal, or a result after it was written?"
    ),
    "seal": Listed("seal.command", "Check open orders, and seal them so that nobody can read them before the reveal."),
    "recap": Listed(
        "recap.command", "A match, a matchday, the standings, the field or a reminder, ready to paste into a forum."
    ),
    "announce": Listed("announce.command", "Post what is new to a Discord channel."),
    "fight": Listed(
        "fight.command", "Play a friendly, or a fight with real dice. Without --record, the league is never touched."
    ),
    "try": Listed("trying.command", "Play a game of your own by hand, at one keyboard. It needs no league."),
    "odds": Listed(
        "odds.command", "Estimate the chances in a deathmatch, or in a whole bracket, by playing it many times."
    ),
    "review": Listed("review.command", "May this account merge these commits now? Offline, from git's objects."),
    "intake": Listed(
        "ci.intake", "Take the hand-ins and the hosts' commands, from pull requests and issues, through GitHub's API."
    ),
    "ci": Listed("ci.command", "The steps of a league's workflows, and `ci update`, which renews them."),
    "hand-in": ACTIONS["hand-in"]._replace(function="hand_in.command"),
}
_PLAIN: dict[str, Any] = {
    "add_completion": False,
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 110},
}


class _LazyCommands(TyperGroup):
    """A list of commands that are imported on demand: the top level, or one of the actions' groups."""

    @property
    def _prefix(self) -> str:
        return f"{self.name} " if self.name in GROUPS else ""

    def list_commands(self, ctx: Any) -> list[str]:
        names = (name for name in ("init", *ACTIONS, *COMMANDS) if name.startswith(self._prefix))
        return list(dict.fromkeys(name.removeprefix(self._prefix).split()[0] for name in names))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Return a command without importing it, which is enough for the list in `--help`."""
        name = self._prefix + cmd_name
        if name in GROUPS:
            return _LazyCommands(name=name, help=GROUPS[name], no_args_is_help=True, rich_markup_mode=None)
        listed = COMMANDS.get(name) or ACTIONS.get(name)
        return TyperCommand(cmd_name, help=listed.summary) if listed else None

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        word, command, rest = super().resolve_command(ctx, args)
        name = f"{self._prefix}{word}"
        if name in COMMANDS:
            module, _, attribute = COMMANDS[name].function.partition(".")
            found = getattr(import_module(f"fightcard.cli.{module}"), attribute)
            command = typer.main.get_command(found) if isinstance(found, typer.Typer) else _single(name, found)
            command.help = f"{COMMANDS[name].summary}\n\n{command.help or ''}".strip()
        elif name in ACTIONS:
            from fightcard.cli.acting import command_for

            command = _single(str(word), command_for(load_action(name)))
        return word, command, rest


class Command(TyperCommand):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except WrongCall as error:
            raise typer.BadParameter(printable(error.message), ctx, param_hint=error.argument) from None
        except Problem as problem:
            raise Faults.one("", problem.message, problem.remedy) from None


def _single(name: str, function: Callable[..., None]) -> Any:
    single = typer.Typer(**_PLAIN)
    single.command(name, cls=Command)(function)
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
