"""The steps of a league's workflows, so that their logic is here and not in YAML."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from fightcard.adapters.disk import find_league
from fightcard.adapters.git import Repository
from fightcard.adapters.installation import has_bundle
from fightcard.adapters.store import locked, write_files
from fightcard.cli import console, options
from fightcard.cli.init import SourceOption
from fightcard.cli.main import Command, call
from fightcard.cli.options import Directory, Now, SiteUrl, read_now
from fightcard.cli.review import tell_review
from fightcard.cli.running import post_faults, tell_results
from fightcard.cli.session import Session, open_session, resolved
from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, Problem, reading
from fightcard.core.text import listing, plural
from fightcard.core.times import iso
from fightcard.discord import announcing
from fightcard.discord.memory import FOLDER as ANNOUNCED
from fightcard.discord.webhook import Webhook
from fightcard.gate.pull_request import CommitGate
from fightcard.github import holds, idle, publishing, reminders, runner
from fightcard.github.api import ATTEMPTS, ApiError, connect
from fightcard.github.branch import Branch
from fightcard.github.intake import Intake
from fightcard.github.issues import Issues
from fightcard.github.memory import Memory
from fightcard.github.pulls import Pull
from fightcard.github.report import IntakeReport
from fightcard.github.source import choose_source
from fightcard.github.starter import REQUIREMENTS, github_files
from fightcard.league.document import read_text
from fightcard.league.load import load
from fightcard.league.paths import LEAGUE_FILE
from fightcard.referee.league_state import LeagueState, new_matches
from fightcard.referee.match import Cause

command = typer.Typer(name="ci", no_args_is_help=True, add_completion=False, rich_markup_mode=None)
step = partial(command.command, cls=Command)


@contextmanager
def _guarded() -> Iterator[None]:
    """Print faults inside the log's guard, since they quote players' text, and then again as annotations."""
    with runner.guarded_log():
        try:
            yield
            return
        except Faults as error:
            faults = error.faults
            console.report(faults)
    runner.annotate("error", faults)
    raise typer.Exit(1)


@step()
def update(directory: Directory = None, source: SourceOption = None) -> None:
    """Write the league's workflows afresh, and pin them to this fightcard."""
    session = open_session(directory)
    root = session.root
    if own := [fault for fault in session.faults if fault.path.lower() == LEAGUE_FILE]:
        raise Faults(own)
    with reading("--source"):
        pinned = choose_source(source, root)
    file = root / REQUIREMENTS
    old = read_text(REQUIREMENTS, file.read_bytes(), limits.HOST_FILE_BYTES) if file.is_file() else ""
    files = github_files(session.league.settings.branch, pinned, old)
    changed = {
        path: data for path, data in files.items() if not (root / path).is_file() or (root / path).read_bytes() != data
    }
    write_files(root, changed)
    for wheel in (root / ".github").glob("fightcard-*-py3-none-any.whl"):
        if f".github/{wheel.name}" not in files:
            wheel.unlink()
    console.say(pinned.explanation)
    console.say(f"Wrote {listing(changed)}. See `git diff`, then commit and push." if changed else "Nothing changed.")
    if in_posts := post_faults(session):
        heading = "The site cannot be built until these are mended:"
        console.warn("\n\n".join([heading, *map(console.describe, in_posts)]))


@step()
def check(directory: Directory = None) -> None:
    """Review the pull request that started this run. It fails only for what the author can mend."""
    path = runner.variable("GITHUB_EVENT_PATH")
    try:
        pull = Pull.read(json.loads(Path(path).read_bytes())["pull_request"])
    except (ValueError, KeyError, TypeError):
        remedy = "on your own computer, use `fightcard review`"
        raise Faults.one(path, "this is no pull request's event", remedy) from None
    repository = Repository.holding(find_league(directory))
    if not Branch(repository).fetch_pull(pull.number, pull.head):
        console.say("The pull request has changed since this run was queued. Its newer run will answer.")
        return
    # The time is GitHub's, since this run may have waited for hours.
    gate = CommitGate(repository, repository.commit("HEAD"), pull.updated_at)
    review = gate.review(pull.head, pull.author)
    if not review.is_hand_in:
        review.faults = gate.faults_after(pull.head)
    tell_review(review, repository.prefix)
    raise typer.Exit(bool(review.faults))


@step()
def resolve(
    directory: Directory = None,
    now: Now = None,
    audit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="If the branch has moved, audit it again and report here.")
    ] = None,
    github: Annotated[bool, typer.Option("--github", help="Have that audit ask GitHub.")] = False,
) -> None:
    """Resolve what is due, commit it and push. A push that loses a race starts again from the new tip."""
    in_utc = None if now is None else iso(read_now(now, "UTC"))
    auditing = ["audit", "--ci", "--report", str(audit), *["--github"] * github] if audit else []
    with _guarded():
        _resolve_and_push(find_league(directory), in_utc, auditing)


def _resolve_and_push(root: Path, now: str | None, auditing: list[str]) -> None:
    branch = Branch(Repository.holding(root))
    audited = branch.repository.commit("HEAD")
    for _ in range(ATTEMPTS):
        tip = branch.catch_up()
        if auditing and tip != audited and call([*auditing, "-C", str(root)]):
            raise Faults.one("", "the branch moved, and its new tip fails the audit", "restore what the audit names")
        session = open_session(root, now)
        league_state, held = _resolve_fairly(session, branch.repository)
        files = held | league_state.new_files()
        played = sum(len(new_matches(state)) for state in league_state.states.values())
        title = f"Resolve {plural(played, 'match', 'matches')}" if played else "Record what is due"
        if not files or branch.push(tip, files, "\n".join([title, "", *list(files)[:100]])):
            if files:
                branch.catch_up()
            tell_results(session, league_state)
            return
        console.say("The branch moved before the push. Starting again from its new tip.")
    raise Faults.one("", "the branch kept moving, so nothing was pushed", "the next run will do it")


def _resolve_fairly(session: Session, repository: Repository) -> tuple[LeagueState, dict[str, bytes]]:
    """Play what is due, except matches that fell due before the site showed them. Also return the holds on those."""

    @cache
    def published() -> LeagueState:
        commit = idle.read_note(repository.top).commit
        is_known = commit and repository.is_ancestor(commit, "HEAD")
        return CommitGate(repository, commit if is_known else "HEAD", session.now).league_state

    now, stakes = max(session.now, options.clock()), list[holds.Stake]()
    league_state = session.resolved_state()
    while unseen := holds.unseen(league_state, published, now):
        stakes += unseen
        snapshot = session.snapshot.changed(holds.hold_files(stakes, cause=Cause.PAIRED_LATE))
        league_state = resolved(load(snapshot), session.now)
    played = {(name, match.id) for name, state in league_state.states.items() for match in new_matches(state)}
    needed = (stake for stake in stakes if (stake.state.id, stake.match.id) not in played)
    return league_state, holds.hold_files(needed, cause=Cause.PAIRED_LATE)


@step()
def remind(directory: Directory = None, now: Now = None) -> None:
    """Mention the players who are due within a day, and the hosts if something waits. Each is told once."""
    with _guarded():
        try:
            with connect(patience=0) as github:
                session = open_session(directory, now)
                memory = Memory.load(Branch(Repository.holding(session.root)))
                reminders.remind(session.stored_state(), Issues(github), memory, console.say)
        except ApiError as error:
            console.say(f"The next run will try again, since not everyone could be told: {error}")
            runner.set_output("pending", "true")


@step()
def announce(directory: Directory = None, url: SiteUrl = None) -> None:
    """Post what is new to Discord, if the league has a webhook, and push the note of what was posted."""
    with _guarded():
        try:
            webhook = Webhook.from_environment()
        except Problem as problem:
            raise Faults([problem.fault("")]) from None
        if webhook is None:
            return
        session = open_session(directory)
        session.readdress(url)
        try:
            announced = announcing.announce(session.root, session.stored_state(), webhook)
        finally:
            Branch(Repository.holding(session.root)).push_new_files(ANNOUNCED, "Note what was posted to Discord")
        console.say(f"Posted {plural(announced.posted, 'message')} to Discord.")
    runner.annotate("warning", [Fault("", f"on Discord, {warning}", "") for warning in announced.warnings])
    runner.set_output("pending", str(announced.is_worth_retrying).lower())


@step()
def publish(
    since: Annotated[int, typer.Option(metavar="SECONDS", min=0, max=2**35, help="When this run began, since 1970.")],
    directory: Directory = None,
) -> None:
    """Start the deployment of the site that this run built, if it has changed."""
    from fightcard.site.build import read_posts

    with _guarded():
        run = runner.variable("GITHUB_RUN_ID")
        session = open_session(directory, datetime.fromtimestamp(since, UTC).isoformat())
        league_state, branch = session.stored_state(), Branch(Repository.holding(session.root))
        news = read_posts(session.root, session.league, session.now).due
        try:
            with connect() as github:
                is_new = publishing.publish(
                    branch, github, league_state, run, news, (session.root / ANNOUNCED).is_dir()
                )
        except (ApiError, *idle.TROUBLE) as error:
            raise Faults.one("", f"the site may not be published: {error}", "the next run will try again") from None
        console.say("The site is on its way: see the Publish run." if is_new else "The site has not changed.")


@step()
def rest(directory: Directory = None) -> None:
    """Note that nothing is left to do, so that the next runs stop before they install anything."""
    root = find_league(directory)
    may_rest = False
    with runner.guarded_log(), suppress(Faults, *idle.TROUBLE):  # a failure here costs only a full run
        may_rest = publishing.rest(Branch(Repository.holding(root)), lambda: not _take_hand_ins(root, None).owes_answer)
    runner.set_output("rested", str(may_rest).lower())
    console.say("Nothing is left to do." if may_rest else "The next run will look at everything again.")


@step()
def bundle() -> None:
    """Fail unless this fightcard has the script that seals orders in the browser."""
    if not has_bundle():
        message = "this fightcard lacks the script that seals orders in the browser, so the site is not published"
        remedy = (
            "install Node.js, install fightcard again with pip's --no-cache-dir, run `fightcard ci update` and push"
        )
        raise Faults.one("", message, remedy)
    console.say("The site's forms can seal orders.")


@step(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
def guard(arguments: Annotated[list[str], typer.Argument(metavar="COMMAND…")]) -> None:
    """Run another fightcard command, so that the runner obeys nothing that it prints."""
    with runner.guarded_log():
        code = call(arguments)
    raise typer.Exit(code)


def intake(directory: Directory = None, now: Now = None) -> None:
    """It reads GITHUB_REPOSITORY, GITHUB_TOKEN and GITHUB_API_URL as Actions sets them, and leaves the checkout at
    the branch's tip. Exit 1 means that it could not finish, and that nothing should be resolved.
    """
    fixed = None if now is None else read_now(now, "UTC")
    with _guarded():
        report = _take_hand_ins(directory, fixed)
    runner.annotate("warning", report.warnings)


def _take_hand_ins(directory: Path | None, fixed: datetime | None) -> IntakeReport:
    root = find_league(directory)
    with connect() as github, locked(root):
        branch = Branch(Repository.holding(root))
        report = Intake(branch, github, lambda: fixed or options.clock(), console.say).run()

    pulls = plural(len(report.outcomes) - len(report.issues), "open pull request")
    total = f"Merged {len(report.merged)} of {pulls}."
    total += f" Read {plural(len(report.issues), 'issue')}." * bool(report.issues)
    console.say(total)
    runner.summarise("\n".join([total, "", *(f"- #{number}: {text}" for number, text in report.outcomes.items())]))
    if report.failures:
        raise Faults(report.failures)
    runner.set_output("as-of", iso(report.as_of))
    return report
