"""The You Fail It! banner, as an image for a forum's signature."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from html import escape

from fightcard.core.text import shorten
from fightcard.core.times import zone
from fightcard.referee.bans import all_bans
from fightcard.site import addresses as at
from fightcard.site.league_view import LeagueView
from fightcard.site.page import Deferred, File
from fightcard.site.pictures import drawable, png

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}">{}</svg>'
_BANNER = """
<pattern id="tape" width="28" height="28" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
<rect width="28" height="28" fill="#171526"/><rect width="14" height="28" fill="#ffc933"/></pattern>
<rect width="468" height="90" fill="url(#tape)"/><rect x="8" y="8" width="452" height="74" fill="#171526"/>
<g text-anchor="middle">
<text x="234" y="50" font-size="40" font-weight="900" fill="#ff4d5e" stroke="#ff4d5e">YOU FAIL IT!</text>
<text x="234" y="72" font-size="13" fill="#eceaf4">{}</text></g>
"""
_LONGEST_NAME = 24


def address(fighter: str) -> str:
    return at.fighter(fighter).removesuffix("index.html") + "you-fail-it.png"


def banners(site: LeagueView) -> Iterator[Deferred]:
    """Yield an image for all who ever lost under that law. Once it is worn out it is blank, so no signature breaks."""
    for fighter in sorted({ban.fighter for state in site.states for ban in all_bans(state)}):
        yield Deferred(address(fighter), partial(_image, site, fighter))


def _image(site: LeagueView, fighter: str) -> File:
    career = site.statistics.careers[fighter]
    if not (worn := career.banner(site.now)):
        return File(address(fighter), png(_SVG.format(1, 1, "")))
    state, ban = worn
    until = ban.banner_until.astimezone(zone(state.tournament.timezone)).date()
    words = f"{shorten(drawable(career.name) or fighter, _LONGEST_NAME)} wears this until {until}"
    return File(address(fighter), png(_SVG.format(468, 90, _BANNER.format(escape(words)))))
