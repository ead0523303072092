from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from fightcard.adapters.disk import find_league
from fightcard.adapters.git import Repository, git
from fightcard.cli import console
from fightcard.cli.options import Directory, Json, Now, clock, read_now
from fightcard.core.faults import Faults, reading
from fightcard.core.ids import parse_login
from fightcard.gate.pull_request import CommitGate
from fightcard.gate.review import HEADLINES, Answer, Review
from fightcard.gate.submission import Author
from fightcard.github import runner
from fightcard.github.replies import review_markdown


def command(
    base: Annotated[str, typer.Argument(metavar="BASE", help="The league's branch, or any commit of it.")],
    head: Annotated[str, typer.Argument(metavar="HEAD", help="The branch or commit that is handed in.")],
    author: Annotated[str, typer.Option(metavar="LOGIN", help="The GitHub account that hands it in.")],
    author_id: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="That account's numeric id, which is trusted over the login.")
    ] = None,
    directory: Directory = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    with reading("--author"):
        login = parse_login(author)
    repository = Repository.holding(_league_root(directory))
    gate = CommitGate(repository, repository.commit(base), clock())
    gate.now = read_now(now, gate.league.settings.timezone)
    review = gate.review(repository.commit(head), Author(login, author_id))
    if as_json:
        console.say_json(review.to_data())
    else:
        tell_review(review, repository.prefix)
    raise typer.Exit(review.answer is not Answer.ACCEPTED)


def _league_root(directory: Path | None) -> Path:
    try:
        return find_league(directory)
    except Faults:
        # A bare clone, or one with nothing checked out, holds its league only as objects.
        folder = directory or Path()
        if git(folder, "rev-parse", "--git-dir").returncode:
            raise
        return folder


def tell_review(review: Review, prefix: str) -> None:
    """Print a review. In GitHub Actions, also give it as annotations and as the job's summary."""
    with runner.guarded_log():
        console.say(HEADLINES[review.answer])
        for hand_in in review.hand_ins if review.answer is Answer.ACCEPTED else ():
            console.say(f"  {hand_in.describe()}")
        for caption, faults in review.sections():
            console.say("\n\n".join([f"\n{caption}", *map(console.describe, faults)]))
    if runner.is_running():
        runner.annotate("error", review.faults, prefix)
        runner.annotate("warning", [*review.early, *review.warnings], prefix)
        runner.summarise(review_markdown(review))
