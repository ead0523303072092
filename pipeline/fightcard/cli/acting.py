"""The command of any action: made from the action's own arguments, it shows the plan and writes its files."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter, Signature
from itertools import pairwise
from os.path import commonpath
from pathlib import Path
from typing import Annotated, Any

import typer

from fightcard.actions.applying import Applied, apply
from fightcard.actions.arguments import Action, Field, Given, Pasted, Upload
from fightcard.actions.plan import Context, Plan
from fightcard.adapters.folder import Folder
from fightcard.cli import console
from fightcard.cli.options import Directory, DryRun, Now, read_file, shell_for
from fightcard.cli.session import writing_session
from fightcard.core.faults import Problem, WrongCall
from fightcard.core.text import plural

# A form needs no such help, as it offers a list to choose from.
_SPELLING = {"tournament": "The name of the tournament's folder.", "match": "Such as day1-bout2."}

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
# A script may give it to any action.
_NeedlessYes = Annotated[bool, typer.Option("--yes", "-y", hidden=True)]


def command_for(action: Action) -> Callable[..., None]:
    def command(directory: Path | None, now: str | None, dry_run: bool, yes: bool = False, **typed: Any) -> None:
        given = {field.name: as_given(field, typed[field.key]) for field in action.fields}
        _give_back_pairs(action.fields, given)
        perform(action, given, directory, now, dry_run, yes)

    command.__doc__ = action.summary
    declare(command, action.fields, [("yes", Yes if action.needs_confirming else _NeedlessYes, False)])
    return command


def _give_back_pairs(fields: Sequence[Field], given: dict[str, Sequence[Given]]) -> None:
    """Let an id be left out before a list of pairs, whose first word the parser will have taken for it."""
    for field, following in pairwise(fields):
        is_optional_id = field.type.kind == "match" and not (field.is_required or field.is_option)
        is_first_of_two = bool(given.get("games")) and len(given[following.name]) == 1
        is_pair = any("=" in str(word) for word in given[field.name])
        if is_optional_id and following.keys and (is_first_of_two or is_pair):
            given[field.name], given[following.name] = [], [*given[field.name], *given[following.name]]


def declare(command: Callable[..., None], fields: Sequence[Field], others: Sequence[tuple[str, Any, Any]]) -> None:
    """Give a command the signature that Typer reads. Each of the `others` is a parameter's name, type and default."""
    shared = [("dry_run", DryRun, False), ("directory", Directory, None), ("now", Now, None)]
    declared = [*map(_parameter, fields), *others, *shared]
    parameters = [
        Parameter(key, Parameter.KEYWORD_ONLY, annotation=hint, default=value) for key, hint, value in declared
    ]
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {key: hint for key, hint, _ in declared}


def _parameter(field: Field) -> tuple[str, Any, Any]:
    kind, words = field.type.kind, field.about.help or _SPELLING.get(field.type.kind, f"{field.about.label}.")
    if kind == "flag":
        return field.key, Annotated[bool, typer.Option(field.label, help=words)], False
    if kind == "file":
        words += " With -, it is read in."
    if field.is_option:
        declaration = typer.Option(field.label, metavar=field.metavar, help=words)
    else:
        declaration = typer.Argument(metavar=field.metavar, help=words)
    hint = list[str] | None if field.takes_several else str | None
    return field.key, Annotated[hint, declaration], Parameter.empty if field.is_required else None


def as_given(field: Field, typed: str | list[str] | bool | None) -> Sequence[Given]:
    if isinstance(typed, bool) or typed is None:
        return ["true"] if typed else []
    texts = [typed] if isinstance(typed, str) else typed
    if isinstance(field.type, Pasted):
        return [Upload(*read_file(Path(text), field.type.most)) for text in texts]
    return texts


def perform(
    action: Action,
    given: Mapping[str, Sequence[Given]],
    directory: Path | None,
    now: str | None,
    dry_run: bool,
    yes: bool = False,
) -> Plan:
    with writing_session(directory, now) as session:
        plan = _plan(action, session, given)
        console.say("\n".join(plan.preview))
        console.warn_all(plan.warnings)
        if dry_run and plan.changes:
            console.say(f"Would {_changes(plan, 'write', 'remove')}. Nothing was written.")
            return plan
        folder = Folder(session.root)
        # Only a command that has --yes asks. What any other writes can be changed again before the next run.
        is_confirmed = yes or not action.needs_confirming or (bool(plan.changes) and _agrees(action))
        applied = apply(plan, folder, is_confirmed=is_confirmed)

    if applied is Applied.NOT_CONFIRMED:
        raise Problem("this was not confirmed, so nothing was written", "answer y, or add --yes")
    if applied is Applied.UNCHANGED:
        console.say("Nothing has changed.")
        return plan
    if len(folder.kept) == 1:
        console.say(f"The old file is kept where git will not take it: {folder.kept[0]}")
    elif folder.kept:
        console.say(f"The old files are kept where git will not take them: {commonpath(folder.kept)}")
    done = _changes(plan, "wrote", "removed")
    console.say(f"{done[0].upper()}{done[1:]}. Commit and push to publish it.")
    for task in plan.tasks:
        console.say("\n".join(["", *shell_for(directory, now).lines(task)]))
    return plan


def _changes(plan: Plan, write: str, remove: str) -> str:
    done = ((verb, list(paths)) for verb, paths in ((write, plan.files), (remove, plan.removed)) if paths)
    return " and ".join(f"{verb} {paths[0] if len(paths) == 1 else plural(len(paths), 'file')}" for verb, paths in done)


def _plan(action: Action, context: Context, given: Mapping[str, Sequence[Given]]) -> Plan:
    """Make the plan. A wrong call names its field as a terminal spells it."""
    try:
        return action.plan(context, given)
    except WrongCall as error:
        label = next((field.label for field in action.fields if field.name == error.field), None)
        raise WrongCall(error.message, label) from None


def _agrees(action: Action) -> bool:
    console.say("Make this ruling? [y/N]" if action.name.startswith("rule ") else "Go ahead? [y/N]")
    answer = sys.stdin.buffer.readline(100) if sys.stdin else b""
    return answer.decode("utf-8-sig", "replace").strip().lower() in ("y", "yes")
