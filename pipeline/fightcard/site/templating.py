"""The Jinja environment, and what it gives to every template."""

from __future__ import annotations

from datetime import datetime
from functools import cache, partial

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from fightcard.core.text import listing, ordinal, plural
from fightcard.core.times import display, iso
from fightcard.games.wording import figure
from fightcard.reports.render.html import render_html
from fightcard.site import addresses
from fightcard.site.model import Site
from fightcard.site.play.desk import Desk


def environment(site: Site) -> Environment:
    """Ours rather than Pelican's, which falls back to a bundled theme without a word."""
    env = Environment(
        loader=site.theme.loader(),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    zone_name = site.settings.timezone
    env.globals.update(site=site, at=addresses, desk=Desk(site))
    env.filters.update(
        time=cache(partial(_time, zone_name)),
        day=cache(partial(_day, zone_name)),
        iso=iso,
        spans=render_html,
        number=lambda value: figure(value).text,
        plural=plural,
        ordinal=ordinal,
        listing=listing,
    )
    return env


def _time(zone_name: str, moment: datetime) -> Markup:
    return Markup('<time datetime="{}">{}</time>').format(iso(moment), display(moment, zone_name))


def _day(zone_name: str, moment: datetime) -> Markup:
    day = display(moment, zone_name).partition(",")[0].partition(" ")[2]
    return Markup('<time class="day" datetime="{}">{}</time>').format(iso(moment), day)
