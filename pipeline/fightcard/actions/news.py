"""A piece of news for the site."""

from __future__ import annotations

import re
from typing import Annotated, NoReturn

from fightcard.actions.arguments import Pasted, Upload
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import REPLACE, Context, Plan
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem
from fightcard.core.ids import slug
from fightcard.core.times import zone
from fightcard.core.values import Words
from fightcard.league.document import read_text
from fightcard.league.snapshot import PELICAN_FOLDERS
from fightcard.league.toml_text import Unreadable
from fightcard.reports.post_links import Links, check_brackets

_NO_DESCRIPTION = re.compile(r"""<img\b[^>]*\salt=(?:""|'')""")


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
    local = context.now.astimezone(zone(context.league.settings.timezone))
    name = f"{local:%Y-%m-%d}-{slug(title) or format(local, '%H%M%S')}"
    path = f"content/news/{name}.md"
    if path in context.snapshot.files and not replace:
        raise Problem(f"{path} exists already", "choose another headline", field="title", ways=(REPLACE,))
    page = f"Title: {title}\nDate: {local.isoformat()}\nLinks: checked\n\n{body}\n"
    _check(context, page, body, name)
    return Plan({path: page.encode()}, [f"“{title}” goes on the home page, and at news/{name}/."])


def _check(context: Context, page: str, body: str, name: str) -> None:
    """Refuse what would stop the site from being built, and with it every result from being published."""
    from markdown import markdown

    def refuse(message: str, remedy: str) -> NoReturn:
        raise Problem(message, remedy, field="text")

    try:
        check_brackets(page)
        html = markdown(body, extensions=["extra", "codehilite"], output_format="html")
    except Unreadable as error:
        refuse(error.message, error.remedy)
    except RecursionError:
        refuse("this text is nested too deep", "write it with fewer levels of lists and quotations")
    if _NO_DESCRIPTION.search(html):
        refuse("an image has no description", "describe it for those who cannot see it: ![like this](…)")
    # Other posts are known here by their files alone, since their addresses depend on their headers.
    files = (path.removeprefix("content/") for path in context.snapshot.files if path.startswith(PELICAN_FOLDERS))
    source = f"news/{name}.md"
    Links(context.league, {source: f"news/{name}/index.html"}, files, set()).resolved(html, source, refuse)
