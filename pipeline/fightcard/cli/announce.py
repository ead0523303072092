"""`announce`: post what is new to Discord."""

from __future__ import annotations

from typing import Annotated

import typer

from fightcard.cli import console
from fightcard.cli.options import Directory, Now, SiteUrl
from fightcard.cli.session import open_session
from fightcard.core.text import plural
from fightcard.discord.announcing import announce, unposted
from fightcard.discord.memory import Memory
from fightcard.discord.webhook import HOW_TO_GET_ONE, Webhook

Preview = Annotated[bool, typer.Option("--dry-run", help="Print the messages, and post and remember nothing.")]


def command(directory: Directory = None, now: Now = None, url: SiteUrl = None, dry_run: Preview = False) -> None:
    """The webhook's address is read from FIGHTCARD_DISCORD_WEBHOOK. If Discord fails, that is only a warning."""
    webhook = None if dry_run else Webhook.from_environment()
    if not (webhook or dry_run):
        console.warn_all([f"nothing is posted, since there is no webhook. To make one, {HOW_TO_GET_ONE}."])
        return
    session = open_session(directory, now)
    session.readdress(url)
    league_state = session.verified_state()
    if webhook is None:
        waiting, _ = unposted(league_state, Memory(session.root, session.now))
        console.say("\n\n".join(message.text for message in waiting) or "Nothing is new.")
        return
    posted, warnings, _ = announce(session.root, league_state, webhook)
    console.say(f"Posted {plural(posted, 'message')} to Discord." if posted or warnings else "Nothing is new.")
    console.warn_all(warnings)
