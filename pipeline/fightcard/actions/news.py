"""A piece of news for the site."""

from __future__ import annotations

import re
from posixpath import normpath
from typing import Annotated
from urllib.parse import unquote

from fightcard.actions.arguments import Pasted, Upload
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import REPLACE, Context, Plan
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem
from fightcard.core.ids import slug
from fightcard.core.text import shorten
from fightcard.core.times import zone
from fightcard.core.values import Words
from fightcard.league.document import read_text
from fightcard.league.snapshot import PELICAN_FOLDERS

# In Markdown or in HTML: Pelican's mark, if it has one, and the path of a link that stays on the site.
_LINK = re.compile(
    r"""(?:\]\( ?<?|^ {0,3}\[[^\]^\n]{1,200}\]:[ \t]{0,9}<?|\b(?:href|src)=["']?)"""
    r"""(?!(?!file:)[a-z][a-z0-9+.-]{1,20}:|//)(?:[{|](\w{1,20})[}|])?([^\s)"'<>#?]+)""",
    re.IGNORECASE | re.MULTILINE,
)


@offered(Offer("Post news", "league", help="It goes on the home page.", folds=["replace"]))
def news(
    context: Context,
    title: Annotated[str, Words(200), About("Headline", "Its headline.", metavar="TITLE")],
    text: Annotated[Upload, Pasted(limits.PLAYER_FILE_BYTES), About("Text", "Its text, in Markdown.")],
    *,
    replace: Annotated[bool, "Replace today's piece with this headline."] = False,
) -> Plan:
    body = read_text(*text, limits.PLAYER_FILE_BYTES).strip()
    if not body:
        raise Problem("this piece of news has no text", "write some under its headline", field="text")
    _check_links(context, body)
    local = context.now.astimezone(zone(context.league.settings.timezone))
    name = f"{local:%Y-%m-%d}-{slug(title) or format(local, '%H%M%S')}"
    path = f"content/news/{name}.md"
    if path in context.snapshot.files and not replace:
        raise Problem(f"{path} exists already", "choose another headline", field="title", ways=(REPLACE,))
    page = f"Title: {title}\nDate: {local.isoformat()}\n\n{body}\n"
    return Plan({path: page.encode()}, [f"“{title}” goes on the home page, and at news/{name}/."])


def _check_links(context: Context, body: str) -> None:
    """Refuse what would stop the site from being built, and with it every result from being published."""
    if re.search(r"""!\[\s*\][(\[]|!\[\[|\balt=(""|'')""", body):
        raise Problem("an image has no description", "describe it for those who cannot see it: ![like this](…)")
    for kind, target in _LINK.findall(body):
        path = normpath(f"content/{'' if target.startswith('/') else 'news/'}{unquote(target)}")
        is_published = path in context.snapshot.files and path.startswith(PELICAN_FOLDERS)
        if not is_published or kind not in ("", "filename", "static"):
            raise Problem(
                f"`{shorten(target, 60)}` leads to no file of the league",
                "link to a page as /pages/about.md, to a picture as /images/trophy.png, and elsewhere with https://",
            )
